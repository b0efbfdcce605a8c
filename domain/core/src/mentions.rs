//! Finds the seats and cards that a value names, by watching it being serialised.
//!
//! A hand-kept list for each action and event could miss a field, and then a card's facts would
//! be absent from the log or a seat would go unchecked. Serde passes no context, hence the
//! thread-local.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{CardId, Seat};

#[derive(Default)]
pub(super) struct Mentions {
    pub seats: Vec<Seat>,
    pub cards: Vec<CardId>,
}

thread_local! {
    static WATCHING: RefCell<Option<Mentions>> = const { RefCell::new(None) };
}

pub(super) fn serialise(value: &impl Serialize) -> (Box<RawValue>, Mentions) {
    WATCHING.set(Some(Mentions::default()));
    let json = raw(value);
    let (mut found, mut seen) = (WATCHING.take().unwrap_or_default(), BTreeSet::new());
    found.cards.retain(|card| seen.insert(card.clone()));
    (json, found)
}

pub(super) fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("the record's types have string keys and derived serialisers")
}

pub(super) fn json_text(value: &impl Serialize) -> String {
    Box::<str>::from(raw(value)).into()
}

pub(super) fn seat(seat: Seat) {
    WATCHING.with_borrow_mut(|watching| match watching {
        Some(found) if !found.seats.contains(&seat) => found.seats.push(seat),
        _ => {}
    });
}

pub(super) fn card(card: &CardId) {
    WATCHING.with_borrow_mut(|watching| {
        if let Some(found) = watching {
            found.cards.push(card.clone());
        }
    });
}
