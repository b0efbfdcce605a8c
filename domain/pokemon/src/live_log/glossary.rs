//! Finds the cards that a log's names stand for.

use std::collections::HashMap;

use matchbook_core::{Card, CardDescription, CardFacts, CardRef, Catalogue, name_key};
use matchbook_pokemon_text::program::{Play, Step};
use serde_json::json;
use smol_str::SmolStr;

use super::lookahead::Printed;
use super::statement::{LogLine, Name, Statement as S};
use super::wording::Wording;
use crate::text::{Text, any_step, in_format};
use crate::{Edition, Facts, Kind, energy};

pub(super) struct Glossary<'a> {
    wording: &'a Wording,
    catalogue: &'a Catalogue<Facts>,
    /// The card data lacks some of the log's cards, so it may lack printings of the others too.
    is_outdated: bool,
    /// The attacks and Abilities of all the log's cards, by their folded names.
    lent: HashMap<&'a SmolStr, Vec<Worded<'a>>>,
}

/// A text, and its printed words.
pub(super) type Worded<'a> = (&'a Text, Option<&'a str>);

impl<'a> Glossary<'a> {
    pub fn new(wording: &'a Wording, catalogue: &'a Catalogue<Facts>, entries: &[LogLine]) -> Self {
        let mut glossary = Self { wording, catalogue, is_outdated: false, lent: HashMap::new() };
        let mut names: Vec<_> = entries.iter().flat_map(|entry| entry.said.cards()).collect();
        names.sort_by_key(|name| (&name.key, &name.id));
        names.dedup();
        let is_missing = |name: &&Name| {
            let is_unlisted = energy::basic_type(&name.text).is_none()
                && catalogue.printings(&name.text).is_empty();
            is_unlisted || name.is_foreign()
        };
        glossary.is_outdated = names.iter().any(is_missing);
        for name in names {
            for (key, text) in glossary.printings(name).into_iter().flat_map(named_texts) {
                glossary.lent.entry(key).or_default().push(text);
            }
        }
        let is_unknown = |entry: &LogLine| matches!(&entry.said, S::Use { name, .. } | S::Hit { name, .. } if !glossary.is_printed(name));
        glossary.is_outdated |= entries.iter().any(is_unknown);
        glossary
    }

    /// The texts that a play may have. `block` is its line and those beneath it.
    pub fn texts(&self, block: &[LogLine]) -> Vec<Worded<'a>> {
        let mut texts = self.own_texts(block);
        // The texts of a doubted Pokémon's other printings still hint at where its cards come from.
        let card = block.first().and_then(|it| it.said.cards().first());
        if card.is_some_and(|it| self.printing(it).is_none() && self.is_doubted(it)) {
            texts.push((&Text::Missing, None));
        }
        texts.extend(self.borrowed(block).into_iter().flat_map(|attack| self.lent(attack)));
        texts
    }

    fn lent(&self, name: &str) -> Vec<Worded<'a>> {
        self.lent.get(&name_key(name)).cloned().unwrap_or_default()
    }

    fn own_texts(&self, block: &[LogLine]) -> Vec<Worded<'a>> {
        match block.first().map(|it| &it.said) {
            Some(S::Use { pokemon, name, .. } | S::Hit { pokemon, name, .. }) => {
                let (key, printings) = (name_key(name), self.printings(pokemon));
                let own = printings.iter().copied().flat_map(named_texts).filter(|it| *it.0 == key);
                let own: Vec<_> = own.map(|(_, text)| text).collect();
                if own.is_empty() && !printings.is_empty() { self.lent(name) } else { own }
            }
            Some(S::Play { card, .. } | S::Stadium { card, .. } | S::Activate { card }) => {
                let each = self.printings(card).into_iter().flat_map(|(name, facts)| {
                    let texts = facts.texts(name);
                    let abilities = texts.abilities.iter().zip(facts.abilities.iter().flatten());
                    let abilities = abilities.map(|((_, text), it)| (text, it.wording.as_deref()));
                    // The client may name only the Pokémon, even for an attack.
                    let may_attack =
                        facts.kind == Some(Kind::Pokemon) && texts.abilities.is_empty();
                    let attacks =
                        named_texts((name, facts)).map(|it| it.1).chain([(&Text::Missing, None)]);
                    let attacks = attacks.filter(move |_| may_attack);
                    abilities.chain([(&texts.own, facts.wording.as_deref())]).chain(attacks)
                });
                each.collect()
            }
            _ => Vec::new(),
        }
    }

    /// The attack that the block's attack uses in its place.
    pub fn borrowed<'b>(&self, block: &'b [LogLine]) -> Option<&'b str> {
        let mut effects = block.iter().skip(1).take_while(|it| it.sub && !it.said.is_cause());
        let chosen = effects.find_map(|it| match &it.said {
            S::Choose { text } => Some(text.as_str()),
            _ => None,
        })?;
        // An attack can also name one that it forbids, or be named again when it is made twice.
        let borrows = |play: &Play| any_step(play, |step| matches!(step, Step::Borrow(_)));
        let may_borrow = |(text, _): &Worded| {
            !text.is_read() || text.program().is_some_and(|it| it.plays.iter().any(borrows))
        };
        self.own_texts(block).iter().any(may_borrow).then_some(chosen)
    }

    /// Whether one of the log's cards has an attack or Ability of this name.
    pub fn is_printed(&self, name: &str) -> bool {
        self.lent.contains_key(&name_key(name))
    }

    /// The printings in the card data that a name may stand for, each with its card's name.
    fn printings(&self, name: &Name) -> Vec<(&'a str, &'a Facts)> {
        let cards = match self.printing(name) {
            _ if name.is_foreign() => &[],
            Some(printing) => std::slice::from_ref(printing),
            None => self.catalogue.printings(&name.text),
        };
        let all = in_format(cards.iter().filter_map(Card::facts).collect(), Edition::Standard);
        cards.first().into_iter().flat_map(|card| all.iter().map(|&it| (card.name(), it))).collect()
    }

    /// Whether it is a Pokémon whose printing the card data may lack.
    fn is_doubted(&self, name: &Name) -> bool {
        let is_unlisted = name.id.as_ref().is_some_and(|id| self.catalogue.get(id).is_none());
        (self.is_outdated || is_unlisted) && !self.is_reprint(name)
    }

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
            (_, Some(id)) if name.is_foreign() => described(id.clone(), None),
            (Some(printing), _) => printing.id().into(),
            (None, id) if self.is_doubted(name) => {
                let facts = of_every_printing(self.catalogue.printings(&name.text));
                let id = id.clone().unwrap_or_else(|| format!("en:{}", name.text));
                described(id, facts)
            }
            _ => name.text.as_str().into(),
        }
    }

    /// The HP of the Pokémon that take damage, and which cards are Tools.
    pub fn printed(&self, entries: &[LogLine]) -> Printed {
        let names = entries.iter().filter_map(|entry| match &entry.said {
            S::KnockOut { pokemon, .. }
            | S::Counters { pokemon, .. }
            | S::Hit { other: pokemon, .. } => Some(pokemon),
            _ => None,
        });
        let range = |name: &Name| {
            let all = self.printings(name).into_iter().filter_map(|(_, facts)| facts.hp);
            Some((name.key.clone(), all.clone().min()?..=all.max()?))
        };
        let cards = entries.iter().flat_map(|entry| entry.said.cards());
        let tools = cards.filter(|it| self.kind(it) == Some(Kind::Tool)).map(|it| it.key.clone());
        Printed { hp: names.filter_map(range).collect(), tools: tools.collect() }
    }

    pub fn is_energy(&self, name: &Name) -> bool {
        self.kind(name).map_or_else(|| self.wording.is_energy(&name.text), Kind::is_energy)
    }

    pub fn kind(&self, name: &Name) -> Option<Kind> {
        let by_name = self.catalogue.printings(&name.text).first();
        self.printing(name).or(by_name.filter(|_| !name.is_foreign()))?.facts()?.kind
    }

    fn printing(&self, name: &Name) -> Option<&'a Card<Facts>> {
        let card = self.catalogue.get(name.id.as_ref()?)?;
        (*card.key() == name.key).then_some(card)
    }

    /// Trainers and Energy of one name are alike in every set, and Pokémon are not.
    fn is_reprint(&self, name: &Name) -> bool {
        energy::basic_type(&name.text).is_some()
            || self.kind(name).is_some_and(|kind| kind != Kind::Pokemon)
    }
}

/// What a Pokémon's name alone says of it.
fn of_every_printing(printings: &[Card<Facts>]) -> Option<Facts> {
    let all: Vec<_> = printings.iter().filter_map(Card::facts).collect();
    all.first()?;
    let Facts { kind, stage, evolves_from, .. } = Facts::shared_by(&all)?;
    Some(Facts { kind, stage, evolves_from, ..Facts::default() })
}

/// A printing's attacks and Abilities, with their folded names.
fn named_texts<'a>(
    (card, facts): (&'a str, &'a Facts),
) -> impl Iterator<Item = (&'a SmolStr, Worded<'a>)> {
    let texts = facts.texts(card);
    let attacks = facts.attacks.iter().flatten().map(|it| &it.wording).zip(&texts.attacks);
    let abilities = facts.abilities.iter().flatten().map(|it| &it.wording).zip(&texts.abilities);
    attacks.chain(abilities).map(|(wording, (key, text))| (key, (text, wording.as_deref())))
}

#[cfg(test)]
mod tests {
    use matchbook_core::CardId;

    use super::*;

    #[test]
    fn a_name_says_only_what_all_its_printings_do() {
        let printing = |id, stage, from| {
            let facts = json!({"kind": "pokemon", "stage": stage, "evolves_from": from});
            Card::new(CardId::new(id), "Pipwit", serde_json::from_value(facts).ok())
        };
        let printings = [printing("a-1", "basic", None), printing("b-1", "stage_1", Some("Egg"))];
        let shared = Facts { kind: Some(Kind::Pokemon), ..Facts::default() };
        assert!(printings.iter().all(|it| it.facts().is_some()));
        assert_eq!(of_every_printing(&printings), Some(shared));
    }
}
