//! The texts on cards, and how much of them a game can read.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Catalogue, Game};

/// One text on a card: an attack's, an ability's, or the card's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CardText {
    /// The attack or ability that has the text, or else the card.
    pub name: String,
    /// As printed.
    pub text: String,
    /// What the service understood, in plain words. Null for a text that it cannot read whole.
    #[schema(required)]
    pub reading: Option<String>,
}

/// How much of one set's text is read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct SetTexts {
    pub set: String,
    /// Its distinct texts.
    pub texts: usize,
    /// Those of them that are read whole.
    pub read: usize,
}

/// In order of set. A text that several cards share counts as read if it is read on them all.
pub(super) fn by_set<G: Game>(catalogue: &Catalogue<G::Facts>) -> Vec<SetTexts> {
    let mut sets = BTreeMap::<String, HashMap<String, bool>>::new();
    for card in catalogue.iter() {
        let Some(set) = G::set_of(card) else { continue };
        let texts = sets.entry(set).or_default();
        for CardText { text, reading, .. } in G::texts(card) {
            *texts.entry(text).or_insert(true) &= reading.is_some();
        }
    }
    let count = |(set, texts): (String, HashMap<String, bool>)| SetTexts {
        set,
        texts: texts.len(),
        read: texts.values().filter(|&&is_read| is_read).count(),
    };
    sets.into_iter().map(count).collect()
}
