//! Lets the matches in memory share their cards. Each log holds its own copy of a card's facts, and
//! a hall plays the same few hundred cards at every table.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use super::card::Printing;
use super::{Card, CardFacts, CardId};

type Printings = HashMap<CardId, Weak<dyn Any + Send + Sync>>;

static IN_MEMORY: LazyLock<Mutex<Printings>> = LazyLock::new(Mutex::default);

/// Replaces each card with an equal one that is already in memory, if there is one.
pub(super) fn share<F: CardFacts>(cards: &mut [Card<F>]) {
    for card in cards {
        let mut printings = IN_MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
        let known = printings.get(card.id()).and_then(|it| it.upgrade()?.downcast().ok());
        match known.map(Card) {
            Some(known) if known == *card => *card = known,
            _ => {
                if printings.len() == printings.capacity() {
                    printings.retain(|_, printing| printing.strong_count() > 0);
                }
                let printing: Weak<Printing<F>> = Arc::downgrade(&card.0);
                printings.insert(card.id().clone(), printing);
            }
        }
    }
}
