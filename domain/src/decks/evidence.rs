//! What is known of a deck, which is all that the rules need to name it.

use std::collections::BTreeMap;
use std::ops::Not;

use matchbook_core::{Exposure, LoggedSighting, Manner, ProfiledCard};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    pub(super) ruleset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) side: Option<String>,
    /// The cards are those of the released list.
    #[serde(skip_serializing_if = "Not::not")]
    pub(super) listed: bool,
    /// By printed name.
    pub(super) cards: BTreeMap<String, Known>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Known {
    /// The list's count, or else the most plays in one game, and 1 for a card that was only seen.
    pub copies: u16,
    #[serde(skip_serializing_if = "Not::not")]
    pub fights: bool,
    /// Over all the games. A listed deck has none, so that its name does not depend on the play.
    #[serde(skip_serializing_if = "is_zero")]
    pub attacks: u16,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub grows_from: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub traits: String,
    #[serde(skip_serializing_if = "Not::not")]
    pub foreign: bool,
}

fn is_zero(count: &u16) -> bool {
    *count == 0
}

impl Evidence {
    pub(super) fn of(ruleset: &str, seat: &Exposure) -> Self {
        let mut evidence = Self {
            ruleset: ruleset.to_owned(),
            side: seat.side.map(str::to_owned),
            ..Self::default()
        };
        // A player who changes sides between games changes decks too.
        evidence.add_sightings(seat.sightings.iter().filter(|it| it.side == seat.side));
        // A list may have been registered by its size alone.
        if let Some(list) = seat.list.as_ref().filter(|list| !list.is_empty()) {
            evidence.replace_with(list);
        }
        evidence
    }

    /// How many different Pokémon or units are known.
    pub fn fighters(&self) -> usize {
        self.cards.values().filter(|card| card.fights).count()
    }

    fn add_sightings<'a>(&mut self, sightings: impl Iterator<Item = &'a LoggedSighting>) {
        let mut plays = BTreeMap::<_, u16>::new();
        for LoggedSighting { game, sighting, .. } in sightings {
            let (known, manner) = (self.learn(&sighting.card), &sighting.manner);
            let played = plays.entry((game, &sighting.card.name)).or_default();
            match manner {
                Manner::Seen => {}
                Manner::Attacked => known.attacks = known.attacks.saturating_add(1),
                _ => *played = played.saturating_add(1),
            }
            if let Manner::GrownFrom(lower) = manner {
                known.add_stage(&lower.name);
            }
            known.fights |= !matches!(manner, Manner::Seen | Manner::Played);
            known.copies = known.copies.max(*played).max(1);
        }
    }

    fn replace_with(&mut self, list: &[(ProfiledCard, u16)]) {
        let mut sighted = std::mem::take(&mut self.cards);
        self.listed = true;
        for (card, count) in list {
            let known = self.learn(card);
            known.copies = known.copies.saturating_add(*count);
            // Without card data, only the play tells what a card is.
            if let Some(seen) = sighted.remove(&card.name).filter(|_| !known.fights) {
                (known.fights, known.grows_from) = (seen.fights, seen.grows_from);
            }
        }
    }

    fn learn(&mut self, ProfiledCard { name, profile }: &ProfiledCard) -> &mut Known {
        let known = self.cards.entry(name.clone()).or_default();
        known.fights |= profile.fights;
        known.foreign |= profile.is_foreign;
        profile.grows_from.iter().for_each(|lower| known.add_stage(lower));
        if known.traits.is_empty() {
            known.traits.clone_from(&profile.traits);
        }
        known
    }
}

impl Known {
    fn add_stage(&mut self, name: &str) {
        if !self.grows_from.iter().any(|it| it == name) {
            self.grows_from.push(name.to_owned());
        }
    }
}
