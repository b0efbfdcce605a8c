//! Finds the card that a line of a deck list means.

use std::collections::HashMap;

use matchbook_core::{Card, CardId, Catalogue, Hints};

use super::set_codes::{print_key, set_id};
use crate::facts::{Facts, Kind, Type};
use crate::{energy, names};

pub(super) struct Lookup<'a> {
    catalogue: &'a Catalogue<Facts>,
    hints: Hints<'a, Facts>,
    prints: HashMap<String, Vec<&'a Card<Facts>>>,
}

/// A line's name, and what it says of the printing.
struct Written<'a> {
    name: String,
    printing: Printing<'a>,
}

enum Printing<'a> {
    Unsaid,
    Id(&'a str),
    Print { code: &'a str, number: &'a str },
}

impl<'a> Lookup<'a> {
    pub fn new(catalogue: &'a Catalogue<Facts>) -> Self {
        let mut prints: HashMap<_, Vec<_>> = HashMap::new();
        for card in catalogue.iter() {
            if let Some((code, number)) = print_of(card).and_then(|print| print.split_once(' ')) {
                prints.entry(print_key(code, number)).or_default().push(card);
            }
        }
        Self { catalogue, hints: Hints::new(catalogue), prints }
    }

    pub fn knows(&self, text: &str) -> bool {
        let Written { name, printing } = self.split(text);
        !self.printings(&name, &printing).is_empty()
    }

    /// Whether the text names a known card or gives a printing, as a remark would not.
    pub fn may_be_card(&self, text: &str) -> bool {
        let Written { name, printing } = self.split(text);
        let is_print = |code: &str| !code.contains(char::is_lowercase);
        matches!(printing, Printing::Print { code, .. } if is_print(code))
            || self.knows(text)
            || self.is_name(&name)
    }

    pub fn lacks_printing(&self, text: &str) -> bool {
        !matches!(self.split(text).printing, Printing::Unsaid) && !self.knows(text)
    }

    /// The card, and what is unknown about it.
    pub fn card(&self, text: &str) -> (Card<Facts>, Option<String>) {
        let Written { name, printing } = self.split(text);
        let printings = self.printings(&name, &printing);
        let is_meant = |card: &&&Card<Facts>| {
            let mut spellings = card.translations().of(card.name()).chain([card.name()]);
            name.is_empty() || spellings.any(|spelling| names::means(&name, spelling))
        };
        if let Some(&card) = printings.iter().find(is_meant) {
            return (card.clone(), None);
        }
        let misnumbered =
            |other: &Card<Facts>| format!("In `{text}`, the number is that of {}.", other.name());
        if let Some(card) = energy::basic_card(&name, self.catalogue) {
            let is_other = |other: &&&Card<Facts>| basic_energy(other) != basic_energy(&card);
            let doubt = printings.first().filter(is_other).map(|other| misnumbered(other));
            return (card, doubt);
        }
        match (self.by_name(&name), printings.first()) {
            (Some(card), _) if matches!(printing, Printing::Unsaid) => (card, None),
            (Some(card), Some(other)) if card.key() != other.key() => {
                (other_printing(&card, text), Some(misnumbered(other)))
            }
            (Some(card), None) if card.facts().is_some_and(is_alike_in_every_set) => (card, None),
            (Some(card), None) => {
                let doubt = format!("The catalogue has {name}, but not the printing `{text}`.");
                (other_printing(&card, text), Some(doubt))
            }
            // The name is translated or mistyped, or has `EX` for `ex`, so the number decides.
            (_, Some(&card)) => {
                let doubt = format!("{} That card is taken in its place.", misnumbered(card));
                (card.clone(), Some(doubt))
            }
            (None, None) if let Some(card) = self.by_translation(&name) => match printing {
                Printing::Unsaid => (card, None),
                _ => {
                    let doubt = format!("The catalogue has {name}, but not the printing `{text}`.");
                    (other_printing(&card, text), Some(doubt))
                }
            },
            (None, None) => {
                let name = if name.is_empty() { text } else { &name };
                let hint = match self.hints.nearest(name).join(", ") {
                    nearest if nearest.is_empty() => nearest,
                    nearest => format!(" Nearest names: {nearest}."),
                };
                (Card::named(name), Some(format!("The catalogue has no `{text}`.{hint}")))
            }
        }
    }

    /// Where the letter case does not tell `EX` from `ex`, the name is today's.
    fn by_name(&self, name: &str) -> Option<Card<Facts>> {
        let printings = self.catalogue.meant_by(name);
        let is_mixed =
            printings.windows(2).any(|it| names::tells_apart(it[0].name(), it[1].name()));
        self.catalogue.by_written_name(&if is_mixed { name.to_lowercase() } else { name.into() })
    }

    fn is_name(&self, name: &str) -> bool {
        energy::basic_type(name).is_some() || !self.catalogue.meant_by(name).is_empty()
    }

    /// The card whose name this translates, unless it translates several names.
    fn by_translation(&self, name: &str) -> Option<Card<Facts>> {
        let printings = self.catalogue.translated_printings(names::without_additions(name));
        let (first, rest) = printings.split_first()?;
        self.by_name(first.name()).filter(|_| rest.iter().all(|it| it.key() == first.key()))
    }

    fn printings(&self, name: &str, printing: &Printing) -> Vec<&'a Card<Facts>> {
        match *printing {
            Printing::Unsaid => Vec::new(),
            Printing::Id(id) => {
                let card = self.catalogue.get(id).or(self.catalogue.get(&id.to_lowercase()));
                card.into_iter().collect()
            }
            Printing::Print { code, number } => {
                self.prints.get(&print_key(code, number)).cloned().unwrap_or_else(|| {
                    let ending = format!("-{}", number.trim_start_matches('0'));
                    if let Some(card) = self.catalogue.get(&(set_id(code) + &ending)) {
                        return vec![card];
                    }
                    // A set that was imported without its code is matched by name and number.
                    (self.catalogue.printings(name).iter())
                        .filter(|card| print_of(card).is_none())
                        .filter(|card| card.id().as_str().ends_with(&ending))
                        .collect()
                })
            }
        }
    }

    fn split<'t>(&self, text: &'t str) -> Written<'t> {
        let mut words: Vec<&str> = text.split_whitespace().collect();
        // A foil is marked after the number.
        words.pop_if(|word| matches!(*word, "PH" | "RH"));
        let spelt = |words: &[&str]| energy::spell_out(&words.join(" "));
        let is_name = |words: &[&str]| self.is_name(&spelt(words));
        let (name, printing) = match words[..] {
            [ref name @ .., id] if self.catalogue.get(id).is_some() => (name, Printing::Id(id)),
            ref all if is_name(all) => (all, Printing::Unsaid),
            [ref name @ .., id] if is_id(id) => (name, Printing::Id(id)),
            [ref name @ .., number] if is_number(number) && is_name(name) => {
                (name, Printing::Unsaid)
            }
            [ref name @ .., code, number] if is_number(plain(number)) => {
                (name, Printing::Print { code: plain(code), number: plain(number) })
            }
            ref all => (all, Printing::Unsaid),
        };
        Written { name: spelt(name), printing }
    }
}

fn print_of(card: &Card<Facts>) -> Option<&str> {
    card.facts()?.print.as_deref()
}

fn basic_energy(card: &Card<Facts>) -> Option<Type> {
    card.facts().filter(|facts| facts.kind == Some(Kind::BasicEnergy))?;
    energy::basic_type(card.name())
}

fn is_alike_in_every_set(facts: &Facts) -> bool {
    facts.kind.is_some_and(|kind| !matches!(kind, Kind::Pokemon | Kind::Fossil))
}

/// A printing that the catalogue lacks gets only the facts that follow from its name.
fn other_printing(card: &Card<Facts>, id: &str) -> Card<Facts> {
    let facts = card.facts().cloned().map(|Facts { kind, stage, counts_as, limit, .. }| Facts {
        kind,
        stage,
        counts_as,
        limit,
        ..Facts::default()
    });
    Card::new(CardId::new(id), card.name(), facts)
}

/// A word of `(SVI 196)`, `SVI #196` or `SVI 196/198` without its marks.
fn plain(word: &str) -> &str {
    word.split_once('/').map_or(word, |(number, _)| number).trim_matches(['(', ')', '#'])
}

/// `196`, `TG05` or `SWSH159`.
fn is_number(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_alphanumeric()) && word.contains(|c: char| c.is_ascii_digit())
}

/// `dp2-33`, but not `Porygon-Z`.
fn is_id(word: &str) -> bool {
    word.split_once('-').is_some_and(|(set, number)| !set.is_empty() && is_number(number))
}
