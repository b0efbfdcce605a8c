//! The theme decks of pokemon-tcg-data, as deck lists.

use std::collections::HashSet;

use matchbook_core::{Card, NamedDeck, name_key};
use serde::Deserialize;

use crate::deck_rules::COPIES;
use crate::energy;
use crate::facts::{Facts, Kind};

#[derive(Deserialize)]
pub(super) struct DeckRow {
    id: String,
    name: String,
    cards: Vec<Copies>,
}

#[derive(Deserialize)]
struct Copies {
    id: String,
    name: String,
    count: u8,
}

/// A deck whose name an earlier one has is told from it by its id.
pub(super) fn lists(rows: &[DeckRow], cards: &[Card<Facts>]) -> Vec<NamedDeck> {
    let is_basic =
        |card: &&Card<Facts>| card.facts().is_some_and(|it| it.kind == Some(Kind::BasicEnergy));
    let basic: HashSet<_> = cards.iter().filter(is_basic).map(|it| it.id().as_str()).collect();
    let line = |Copies { id, name, count }: &Copies| {
        // The data gives some decks' basic Energy the id of the Special Energy of that name.
        let must_be_basic = u32::from(*count) > COPIES && energy::basic_type(name).is_some();
        if must_be_basic && !basic.contains(id.as_str()) {
            format!("{count} {name}\n")
        } else {
            format!("{count} {name} {id}\n")
        }
    };
    let mut taken = HashSet::new();
    let named = |DeckRow { id, name, cards }: &DeckRow| NamedDeck {
        name: if taken.insert(name_key(name)) { name.clone() } else { format!("{name} ({id})") },
        list: cards.iter().map(line).collect(),
    };
    rows.iter().map(named).collect()
}
