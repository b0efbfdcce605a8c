//! What some cards do that a log leaves out. Other cards get the defaults of [`super::origins`].

use std::collections::HashMap;
use std::sync::LazyLock;

use matchbook_core::name_key;
use serde::Deserialize;
use smol_str::SmolStr;

use crate::Modifier;

static CARD_TEXT: LazyLock<HashMap<SmolStr, Vec<Clause>>> = LazyLock::new(|| {
    let groups: Vec<Group> =
        serde_json::from_str(include_str!("card_text.json")).expect("the card text is valid");
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for Group { clause, names } in groups {
        for name in names {
            by_name.entry(name_key(&name)).or_default().push(clause.clone());
        }
    }
    by_name
});

#[derive(Deserialize)]
struct Group {
    #[serde(flatten)]
    clause: Clause,
    /// Cards, attacks and Abilities, in English.
    names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Clause {
    /// Where its first move takes cards from, then its second. The last holds for any more.
    TakesFrom(Vec<Origin>),
    /// Where it finds the opponent's cards. It moves and draws none of its player's own.
    TakesFromOpponent(Vec<Origin>),
    /// The limit that it lifts for itself.
    Lifts(Modifier),
    /// The limit that it lifts for other cards while it is in play.
    LiftsForOthers(Modifier),
    /// The most Prizes that it adds to a Knock Out.
    MorePrizes(u8),
    /// The most Prizes that it gives without a Knock Out.
    TakesPrizes(u8),
    /// Both players discard down to a hand of this size, the opponent first.
    TrimsHands(u16),
    /// The attack can be made from the Bench.
    FromBench,
    /// It can be placed at set-up, though it is no Basic Pokémon.
    Starts,
    /// It evolves into cards that name another Pokémon.
    EvolvesAsAnother,
    /// It can make a Knock Out give fewer Prizes, or none.
    FewerPrizes,
}

/// Where an effect found a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    Deck,
    Hand,
    Discard,
    Prizes,
    Attached,
    /// It was a Pokémon in play.
    Pokemon,
    Stadium,
}

impl Origin {
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Attached | Self::Pokemon | Self::Stadium)
    }
}

/// What the card, attack or Ability with this folded name says.
pub(super) fn clauses(key: &str) -> &'static [Clause] {
    CARD_TEXT.get(key).map_or(&[], Vec::as_slice)
}

pub(super) fn origins(key: &str) -> &'static [Origin] {
    let origins = clauses(key).iter().find_map(|clause| match clause {
        Clause::TakesFrom(origins) | Clause::TakesFromOpponent(origins) => Some(origins),
        _ => None,
    });
    origins.map_or(&[], Vec::as_slice)
}
