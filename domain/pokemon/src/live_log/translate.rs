//! Puts the names of a translated log into English, so that its cards' texts can judge it.

use std::collections::HashMap;

use matchbook_core::{Card, Catalogue, name_key};

use super::statement::{LogLine, Name, Statement as S};
use super::wording::Wording;
use crate::{Facts, Kind};

/// A name that the card data cannot translate is marked as foreign.
pub(super) fn to_english(
    entries: &[LogLine],
    wording: &Wording,
    catalogue: &Catalogue<Facts>,
) -> Vec<LogLine> {
    let (mut entries, language) = (entries.to_vec(), wording.language());
    let (mut cast, mut known) = (Vec::<&Card<Facts>>::new(), HashMap::new());
    for name in entries.iter_mut().flat_map(|entry| entry.said.names_mut()) {
        let card = known.entry((name.key.clone(), name.id.clone())).or_insert_with(|| {
            let found = printings(name, wording, catalogue);
            cast.extend(&found);
            found.first().copied()
        });
        match card {
            Some(card) => (name.text, name.key) = (card.name().into(), card.key().clone()),
            None => {
                name.id = Some(format!("{language}:{}", name.id.as_ref().unwrap_or(&name.text)))
            }
        }
    }
    for entry in &mut entries {
        if let S::Use { name, .. } | S::Hit { name, .. } | S::Choose { text: name } =
            &mut entry.said
            && let Some(english) = cast.iter().find_map(|it| original(it, wording, name))
        {
            *name = english.to_owned();
        }
    }
    entries
}

/// The English of a name that is on this card.
fn original<'c>(card: &'c Card<Facts>, wording: &Wording, name: &str) -> Option<&'c str> {
    wording.languages().iter().find_map(|language| card.translations().original(language, name))
}

fn printings<'c>(
    name: &Name,
    wording: &Wording,
    catalogue: &'c Catalogue<Facts>,
) -> Vec<&'c Card<Facts>> {
    let is_so_called = |card: &&Card<Facts>| original(card, wording, &name.text).is_some();
    let by_id = name.id.as_ref().and_then(|id| catalogue.get(id));
    let by_name = catalogue.translated_printings(&name.text).iter().filter(is_so_called);
    let found: Vec<_> = by_id.into_iter().chain(by_name).collect();
    if !found.is_empty() {
        return found;
    }
    match catalogue.printings(&name.text) {
        // The card data keeps no translation of a name that is the same in English.
        same @ [_, ..] => {
            let is_same = |card: &&Card<Facts>| {
                let names = card.translations();
                !names.is_empty()
                    && names.of(card.name()).all(|it| original(card, wording, it).is_none())
            };
            same.iter().filter(is_same).collect()
        }
        [] if wording.is_energy(&name.text) => {
            basic_energy(name, wording, catalogue).into_iter().collect()
        }
        [] => Vec::new(),
    }
}

/// The client adds a word for "basic" that most printings lack, so the nearest name is taken.
fn basic_energy<'c>(
    name: &Name,
    wording: &Wording,
    catalogue: &'c Catalogue<Facts>,
) -> Option<&'c Card<Facts>> {
    // The ending of a word can differ too.
    let stem = |word: &str| name_key(word).chars().take(5).collect::<String>();
    let words = |text: &str| text.split([' ', '-']).map(stem).collect::<Vec<_>>();
    let wanted = words(&name.text);
    let is_basic =
        |card: &&Card<Facts>| card.facts().is_some_and(|it| it.kind == Some(Kind::BasicEnergy));
    catalogue.iter().filter(is_basic).find(|card| {
        let names = card.translations().of(card.name());
        let mut own = names.filter(|it| original(card, wording, it).is_some());
        // Short words, such as "de", come and go.
        own.any(|it| words(it).iter().all(|word| word.len() < 3 || wanted.contains(word)))
    })
}

impl Name {
    /// Whether it is in another language than the card data. It may still look like an English name.
    pub fn is_foreign(&self) -> bool {
        self.id.as_ref().is_some_and(|id| id.contains(':'))
    }
}
