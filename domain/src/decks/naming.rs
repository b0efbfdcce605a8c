//! Gives a deck its archetype. A wrong name is worse than none, so a doubtful deck gets none.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use matchbook_core::{Ruleset, name_key};

use super::card_key;
use super::evidence::{Evidence, Known};
use super::rules::{ArchetypeNeed, ArchetypeRule, Archetypes};
use crate::games::RULESETS;

/// A card that comes back into play counts again, but no deck holds more copies than this.
const MOST_COPIES: u16 = 4;
/// The attacks that show an unmarked Pokémon below Stage 2 to be more than the start of a line.
const STEADY_ATTACKS: u16 = 4;

/// The rules in force for each of a game's rulesets.
#[derive(Clone, Debug, PartialEq)]
pub struct ArchetypeRules(BTreeMap<&'static str, Archetypes>);

impl ArchetypeRules {
    /// A ruleset for which `corrected` gives nothing has its built-in rules.
    pub fn new(game: &str, mut corrected: impl FnMut(&str) -> Option<Archetypes>) -> Self {
        let rules = |ruleset: &dyn Ruleset| {
            (ruleset.id(), corrected(ruleset.id()).unwrap_or_else(|| Archetypes::built_in(ruleset)))
        };
        Self(RULESETS.iter().copied().filter(|it| it.game() == game).map(rules).collect())
    }

    pub fn built_in(game: &str) -> Self {
        Self::new(game, |_| None)
    }

    pub fn archetype(&self, evidence: &Evidence) -> Option<String> {
        let rules = self.0.get(&*evidence.ruleset)?;
        let by_rule = |tentative| rules.by_rule(evidence, tentative);
        by_rule(false).or_else(|| rules.by_cards(evidence)).or_else(|| by_rule(true))
    }
}

impl Archetypes {
    fn by_rule(&self, evidence: &Evidence, tentative: bool) -> Option<String> {
        let mut copies = BTreeMap::<_, u32>::new();
        for (name, card) in &evidence.cards {
            for key in BTreeSet::from([name, unbracketed(name)].map(card_key)) {
                *copies.entry(key).or_default() += u32::from(card.copies);
            }
        }
        let count = |cards: &[String]| -> u32 {
            let keys: BTreeSet<_> = cards.iter().map(|card| card_key(card)).collect();
            keys.iter().filter_map(|key| copies.get(key)).sum()
        };
        let is_met = |need: &ArchetypeNeed| count(&need.any) >= need.copies.unwrap_or(1).into();
        let fits =
            |rule: &&ArchetypeRule| rule.needs.iter().all(is_met) && count(&rule.unless) == 0;
        let mut rules = self.rules.iter().filter(|rule| rule.tentative == tentative);
        Some(rules.find(fits)?.name.clone())
    }

    fn by_cards(&self, evidence: &Evidence) -> Option<String> {
        // An ending tells a listed card that fights even without card data.
        let fights = |(name, card): &(&String, &Known)| {
            card.fights || evidence.listed && self.is_marked(name)
        };
        let fighters: Vec<_> = evidence.cards.iter().filter(fights).collect();
        let shown: u32 = fighters.iter().map(|(_, card)| u32::from(card.copies)).sum();
        if shown < self.least_shown?.into() {
            return None;
        }
        let mut themes = self.theme_counts(&fighters).filter(|&(_, count)| count > 0).peekable();
        let name = if themes.peek().is_some() {
            let (name, most, next) = first(themes)?;
            // A list is the whole deck, where a game shows a sample that may mislead.
            let leads = if evidence.listed {
                most * 4 >= shown
            } else {
                most * 5 >= shown * 2 && is_well_ahead(most, next)
            };
            leads.then_some(name)?
        } else {
            self.leader(&fighters, evidence.listed)?
        };
        Some(match evidence.side.as_ref().and_then(|side| self.sides.get(side)) {
            Some(side) => format!("{side} {name}"),
            None => name.to_owned(),
        })
    }

    fn theme_counts(&self, fighters: &[(&String, &Known)]) -> impl Iterator<Item = (&str, u32)> {
        let mut counts = vec![0; self.themes.len()];
        for (_, card) in fighters {
            let words: Vec<_> = card.traits.split([' ', '-', '/']).map(name_key).collect();
            let mut themes = self.themes.iter().zip(&mut counts);
            let has = |word: &String| words.contains(&name_key(word));
            if let Some((_, count)) = themes.find(|(theme, _)| theme.traits.iter().any(has)) {
                *count += u32::from(card.copies);
            }
        }
        self.themes.iter().map(|theme| theme.name.as_str()).zip(counts)
    }

    /// The last stage of the line that has the most copies, evolutions and attacks.
    fn leader<'a>(&self, fighters: &[(&'a String, &Known)], is_listed: bool) -> Option<&'a str> {
        let mut contenders = BTreeMap::<_, Contender>::new();
        for &(name, card) in fighters {
            let stem = self.stem(name);
            let it = contenders.entry(stem).or_default();
            it.copies = it.copies.saturating_add(card.copies.min(MOST_COPIES));
            it.attacks = it.attacks.saturating_add(card.attacks);
            it.is_marked |= self.is_marked(name);
            it.is_foreign |= card.foreign;
            let lower = card.grows_from.iter().map(|lower| self.stem(lower));
            it.earlier_stages.extend(lower.filter(|&lower| lower != stem).map(str::to_owned));
        }
        let support: BTreeSet<_> = self.support.iter().map(|it| name_key(self.stem(it))).collect();
        let scores = contenders.iter().filter_map(|(&name, it)| {
            let is_outgrown = contenders.values().any(|other| other.earlier_stages.contains(name));
            let is_out = is_outgrown && !it.is_marked || support.contains(&name_key(name));
            let (stages, beneath) = it.line(&contenders);
            let score = 2 * u32::from(it.copies)
                + u32::from(beneath.min(MOST_COPIES))
                + 2 * u32::from(it.attacks.min(3))
                + 2 * stages
                + 3 * u32::from(it.is_marked);
            let has_arrived = match (is_listed, it.is_marked) {
                (true, _) => it.copies >= 2,
                (false, true) => stages > 0 || it.attacks > 0 || it.copies >= 2,
                (false, false) => stages == 2 || it.copies >= 3 && it.attacks >= STEADY_ATTACKS,
            };
            (!is_out).then_some(((name, has_arrived && !it.is_foreign), score))
        });
        let ((name, can_lead), most, next) = first(scores)?;
        (can_lead && (is_listed || is_well_ahead(most, next))).then_some(name)
    }

    /// Whether it has an ending, or a version letter as a unique unit does.
    fn is_marked(&self, name: &str) -> bool {
        let version = name.split_once(" (").and_then(|(_, rest)| rest.split_once(')'));
        version.is_some_and(|(version, _)| version.len() <= 2)
            || self.stem(name) != unbracketed(name)
    }

    /// The name without its version or ending.
    fn stem<'a>(&self, name: &'a str) -> &'a str {
        let name = unbracketed(name);
        let is_ending = |word| self.endings.iter().any(|it| name_key(it) == name_key(word));
        name.rsplit_once([' ', '-']).filter(|(_, last)| is_ending(last)).map_or(name, |it| it.0)
    }
}

/// The cards that go by one name once their endings are dropped.
#[derive(Default)]
struct Contender {
    copies: u16,
    attacks: u16,
    is_marked: bool,
    is_foreign: bool,
    earlier_stages: BTreeSet<String>,
}

impl Contender {
    /// How many stages lie beneath it, up to two, and their copies.
    fn line(&self, all: &BTreeMap<&str, Self>) -> (u32, u16) {
        let of = |name: &String| all.get(name.as_str());
        let lower = self.earlier_stages.iter().filter_map(of).flat_map(|it| &it.earlier_stages);
        let stages: BTreeSet<_> = self.earlier_stages.iter().chain(lower).collect();
        let copies = stages.iter().copied().filter_map(of).map(|it| it.copies);
        (stages.len().min(2) as u32, copies.fold(0, u16::saturating_add))
    }
}

fn is_well_ahead(most: u32, next: u32) -> bool {
    most * 2 >= next * 3
}

/// The name without a version or subtitle.
fn unbracketed(name: &str) -> &str {
    name.split_once(" (").map_or(name, |(before, _)| before)
}

/// The earliest item with the highest score, that score, and the next highest.
fn first<T>(scores: impl Iterator<Item = (T, u32)>) -> Option<(T, u32, u32)> {
    let mut scores: Vec<_> = scores.collect();
    scores.sort_by_key(|(_, score)| Reverse(*score));
    let mut scores = scores.into_iter();
    let (item, most) = scores.next()?;
    Some((item, most, scores.next().map_or(0, |(_, score)| score)))
}
