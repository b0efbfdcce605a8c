//! Card data in the layout of github.com/tcgdex/cards-database. The card `SERIES/SET/1.ts` belongs
//! to the set `SERIES/SET.ts`, and that to the series `SERIES.ts`.

mod card;
mod literal;
mod set;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

use matchbook_core::{Card, File, ReadError};

use self::card::CardFile;
use self::literal::{Declared, Literal};
use self::set::SetFile;
use super::row::Row;
use super::{Known, Set};
use crate::Facts;

/// A card that has been parsed. Its facts wait until the names of all the others are known.
pub(super) struct Entry<'a> {
    pub path: &'a str,
    pub row: Row,
    set: Set,
    file: CardFile,
}

impl Entry<'_> {
    pub fn card(&self, known: &Known) -> Result<Card<Facts>, String> {
        Ok(self.file.finish(&self.row.card(&self.set, known)?))
    }
}

/// The path without its extension, if this is a TypeScript file.
pub(super) fn stem(path: &str) -> Option<&str> {
    path.strip_suffix(".ts")
}

pub(super) fn read<'a>(files: &'a [File], skipped: &mut Vec<String>) -> Vec<Entry<'a>> {
    let (mut sets, mut folders) = (HashMap::new(), BTreeMap::<_, Vec<_>>::new());
    let mut undeclared = Vec::new();
    // The Asian sets are other printings, with ids that clash and no English.
    for (path, bytes) in files.iter().filter(|(path, _)| !path.contains("data-asia/")) {
        let Some(stem) = stem(path) else { continue };
        let mut file_away = || {
            match Literal::find(bytes)? {
                Some(literal) if literal.declared == Declared::Card => {
                    let (folder, number) = split(stem);
                    let card: CardFile = literal.read()?;
                    folders.entry(folder).or_default().push((path.as_str(), number, card));
                }
                Some(literal) => drop(sets.insert(stem, literal.read::<SetFile>()?)),
                None => undeclared.push(path.as_str()),
            }
            Ok::<_, ReadError>(())
        };
        skipped.extend(file_away().err().map(|error| format!("{path}: {error}")));
    }
    // Elsewhere, such a file is one of the project's programs.
    undeclared.retain(|path| sets.contains_key(split(path).0));
    skipped.extend(undeclared.iter().map(|path| format!("{path}: it declares no card or set")));

    let mut entries = Vec::new();
    for (folder, mut cards) in folders {
        let Some(set) = sets.get(folder) else {
            let first = cards.first().map_or(folder, |(path, ..)| path);
            skipped.push(format!(
                "{first}: the cards of this folder need their set's file, which lies beside the folder"
            ));
            continue;
        };
        if sets.get(split(folder).0).into_iter().chain([set]).any(SetFile::is_of_another_game) {
            skipped.push(format!("{folder}: its {} cards belong to another game", cards.len()));
            continue;
        }
        let foreign = cards.extract_if(.., |(.., card)| !card.is_in_english()).count();
        if foreign > 0 {
            skipped.push(format!("{folder}: {foreign} cards have no English name"));
        }
        let (code, released) = (set.code().map(str::to_owned), set.released());
        for (path, number, file) in cards {
            let set_facts = Set { code: code.clone(), released };
            match file.row(&set.card_id(number), released) {
                Ok(row) => entries.push(Entry { path, row, set: set_facts, file }),
                Err(cause) => skipped.push(format!("{path}: {cause}")),
            }
        }
    }
    entries
}

/// The folder and the last part of a path.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}
