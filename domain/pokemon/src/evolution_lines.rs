//! Gives each Stage 2 Pokémon the name of its Basic Pokémon, which no card prints. Text that skips
//! the Stage 1 needs it.

use std::collections::HashMap;

use matchbook_core::{Card, name_key};

use crate::facts::{Facts, Stage};

pub fn complete(cards: Vec<Card<Facts>>) -> Vec<Card<Facts>> {
    let mut basics = HashMap::<_, Vec<_>>::new();
    for card in &cards {
        let stage_1 = card.facts().filter(|facts| facts.stage == Some(Stage::One));
        let basic = stage_1.and_then(|facts| facts.evolves_from.clone());
        basics.entry(card.key().clone()).or_default().extend(basic);
    }
    let with_basic = |card: &Card<Facts>| {
        let facts = card.facts().filter(|facts| facts.stage == Some(Stage::Two))?;
        let (first, others) = basics.get(&name_key(facts.evolves_from.as_ref()?))?.split_first()?;
        // A Stage 1 that comes from a Fossil names another one in each period.
        let evolves_from_basic = others.iter().all(|it| it == first).then(|| first.clone());
        let facts = Facts { evolves_from_basic, ..facts.clone() };
        Some(Card::new(card.id().clone(), card.name(), Some(facts)))
    };
    cards.into_iter().map(|card| with_basic(&card).unwrap_or(card)).collect()
}
