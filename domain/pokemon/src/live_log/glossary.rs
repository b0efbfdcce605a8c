//! Finds the cards that a log's names stand for.

use matchbook_core::{Card, CardDescription, CardId, CardRef, Catalogue};
use serde_json::json;
use smol_str::SmolStr;

use super::card_text::{Clause, clauses};
use super::lookahead::Hp;
use super::statement::{LogLine, Name, Statement as S};
use super::wording::Wording;
use crate::{Facts, Kind, energy};

#[derive(Clone, Copy)]
pub(super) struct Glossary<'a> {
    pub wording: &'a Wording,
    pub catalogue: &'a Catalogue<Facts>,
}

impl Glossary<'_> {
    /// The card as an action names it.
    pub fn card(&self, name: &Name) -> CardRef {
        let described = |id, facts: Option<Facts>| {
            let facts = facts.map(|facts| json!(facts));
            CardRef::Described(CardDescription {
                id: Some(id),
                name: name.text.clone(),
                facts,
                ..Default::default()
            })
        };
        match (self.printing(name), &name.id) {
            // This card may start but need not. Leaving its facts out makes both choices legal.
            _ if clauses(&self.english(name)).contains(&Clause::Starts) => {
                described(format!("{}:{}", self.wording.language(), name.text), None)
            }
            // The catalogue has English names, so the card is described without those.
            (printing, id) if !self.wording.is_english() => described(
                format!("{}:{}", self.wording.language(), id.as_ref().unwrap_or(&name.text)),
                printing.and_then(Card::facts).map(without_names),
            ),
            (Some(printing), _) => printing.id().into(),
            (None, Some(id)) if self.catalogue.get(id).is_none() && !self.is_reprint(name) => {
                described(id.clone(), None)
            }
            _ => name.text.as_str().into(),
        }
    }

    /// The folded English name, or else the name as it is written.
    pub fn english(&self, name: &Name) -> SmolStr {
        self.printing(name).map_or(&name.key, Card::key).clone()
    }

    /// The printing that a card of a translated log stands for.
    pub fn original(&self, card: &CardId) -> Option<&Card<Facts>> {
        self.catalogue.get(card.as_str().strip_prefix(self.wording.language())?.strip_prefix(':')?)
    }

    /// Whether a card is known only by a translated name.
    pub fn is_opaque(&self, card: &CardId) -> bool {
        !self.wording.is_english() && self.original(card).is_none()
    }

    /// The HP of the Pokémon that take damage in an English log.
    pub fn hp(&self, entries: &[LogLine]) -> Hp {
        let names = entries.iter().filter_map(|entry| match &entry.said {
            S::KnockOut { pokemon, .. }
            | S::Counters { pokemon, .. }
            | S::Hit { other: pokemon, .. } => Some(pokemon),
            _ => None,
        });
        let range = |name: &Name| {
            let printings = self.catalogue.printings(&name.text).iter();
            let all = printings.filter_map(|card| card.facts()?.hp);
            Some((name.key.clone(), all.clone().min()?..=all.max()?))
        };
        names.filter(|_| self.wording.is_english()).filter_map(range).collect()
    }

    pub fn is_energy(&self, name: &Name) -> bool {
        self.kind(name).map_or_else(|| self.wording.is_energy(&name.text), Kind::is_energy)
    }

    pub fn kind(&self, name: &Name) -> Option<Kind> {
        let by_name = self.catalogue.printings(&name.text).first();
        self.printing(name).or(by_name.filter(|_| self.wording.is_english()))?.facts()?.kind
    }

    fn printing(&self, name: &Name) -> Option<&Card<Facts>> {
        let card = self.catalogue.get(name.id.as_ref()?)?;
        (!self.wording.is_english() || *card.key() == name.key).then_some(card)
    }

    /// Trainers and Energy of one name are alike in every set, and Pokémon are not.
    fn is_reprint(&self, name: &Name) -> bool {
        energy::basic_type(&name.text).is_some()
            || self.kind(name).is_some_and(|kind| kind != Kind::Pokemon)
    }
}

/// Drops the facts that hold English names. The Prizes go too, because an attack that gives more of
/// them cannot be recognised by its translated name.
fn without_names(facts: &Facts) -> Facts {
    Facts {
        prizes: None,
        evolves_from: None,
        attacks: None,
        abilities: None,
        counts_as: None,
        ..facts.clone()
    }
}
