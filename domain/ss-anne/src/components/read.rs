//! Component files, as people save them.

use std::collections::BTreeMap;
use std::fmt;

use matchbook_core::{CardFacts, CardsRead, File, ReadError, name_key, text};
use serde::de::{Deserializer, Error, MapAccess, Visitor};

use super::ComponentSet;

/// Any one of these marks a component file, so that a misspelt field is reported, not ignored.
const MARKS: [&str; 3] = ["battle_dice", "\"minis\"", "\"ss_anne\""];

/// Reads the component files among `files`. One bad file fails them all, since a set with a card
/// missing would judge matches wrongly.
pub fn read_sets(files: &[File]) -> Result<CardsRead<ComponentSet>, ReadError> {
    let mut sets: Vec<(&str, ComponentSet)> = Vec::new();
    for (path, bytes) in files.iter().filter(|(_, bytes)| is_component_file(bytes)) {
        let set = read_set(bytes).map_err(|cause| ReadError::new(format!("{path}: {cause}")))?;
        match sets.iter().find(|(_, other)| name_key(&other.name) == name_key(&set.name)) {
            Some((_, other)) if *other == set => {}
            Some((first, _)) => {
                let name = set.name;
                return Err(ReadError::new(format!("{path}: name: {first} is also `{name}`")));
            }
            None => sets.push((path, set)),
        }
    }
    let cards = sets.into_iter().map(|(_, set)| set.into_entry()).collect();
    Ok(CardsRead { cards, decks: Vec::new(), skipped: Vec::new() })
}

/// Searches the raw bytes, so that a component file is recognised even if it cannot be decoded.
fn is_component_file(bytes: &[u8]) -> bool {
    let narrow: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
    let text = String::from_utf8_lossy(&narrow);
    text.contains('{') && MARKS.iter().any(|mark| text.contains(mark))
}

fn read_set(bytes: &[u8]) -> Result<ComponentSet, ReadError> {
    let text = text::decode(bytes)?;
    // A title above the data is blanked, so that errors keep their line numbers.
    let is_title = |line: &&str| !line.trim_start().starts_with(['{', '[', '"']);
    let title: String = text.split_inclusive('\n').take_while(is_title).collect();
    let json = "\n".repeat(title.lines().count()) + &text[title.len()..];
    // A file that was copied from a page may still have its closing fence.
    let mut reader = serde_json::Deserializer::from_str(json.trim_end().trim_end_matches("```"));
    let set: ComponentSet =
        serde_path_to_error::deserialize(&mut reader).map_err(in_plain_words)?;
    reader.end().map_err(in_plain_words)?;
    set.check().map_err(ReadError::new)?;
    Ok(set)
}

fn in_plain_words(cause: impl ToString) -> ReadError {
    let words = [
        ("expected u8", "expected a small whole number, not below 0"),
        ("expected value", "expected a value, with straight quotes around text,"),
        ("EOF while parsing", "the file ends inside"),
        (".?:", ":"),
    ];
    ReadError::new(words.iter().fold(cause.to_string(), |text, (from, to)| text.replace(from, to)))
}

type Dice = BTreeMap<String, Vec<u8>>;

/// A plain map would let the second of two dice with one name replace the first in silence.
pub(super) fn dice_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Dice, D::Error> {
    struct Distinct;

    impl<'de> Visitor<'de> for Distinct {
        type Value = Dice;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object with each die's name and faces")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Dice, A::Error> {
            let mut dice = Dice::new();
            while let Some(name) = map.next_key::<String>()? {
                if dice.contains_key(&name) {
                    return Err(A::Error::custom(format!("`{name}` is defined twice")));
                }
                dice.insert(name, map.next_value()?);
            }
            Ok(dice)
        }
    }

    deserializer.deserialize_map(Distinct)
}
