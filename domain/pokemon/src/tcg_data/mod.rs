//! Card data in the layout of github.com/PokemonTCG/pokemon-tcg-data, and in that of TCGdex.

mod row;
mod rules_text;
mod tcgdex;
#[cfg(test)]
mod tests;
mod theme_decks;

use std::collections::{BTreeMap, HashMap, HashSet};

use chrono::NaiveDate;
use matchbook_core::{Card, CardsRead, File, ReadError, name_key, text};
use serde::Deserialize;
use serde_json::Value;
use smol_str::SmolStr;

use self::row::Row;
use self::theme_decks::DeckRow;
use crate::facts::Facts;

/// What a set gives each of its cards.
#[derive(Default)]
struct Set {
    /// As in deck lists.
    code: Option<String>,
    released: Option<NaiveDate>,
}

/// The cards that are being read together.
struct Known<'a> {
    /// The names that can start an evolution line.
    basics: HashSet<&'a str>,
    /// All the names, folded.
    names: HashSet<SmolStr>,
}

/// Reads the card data among `files`, wherever it lies. A card that both sources have is read once.
pub fn read_cards(files: &[File]) -> CardsRead<Facts> {
    let mut skipped = Vec::new();
    let Rows { cards: rows, sets, decks } = read_rows(files, &mut skipped);
    let entries = tcgdex::read(files, &mut skipped);
    let all = || rows.iter().map(|(_, row)| row).chain(entries.iter().map(|entry| &entry.row));
    let known = Known {
        basics: all().filter_map(Row::name_if_basic).collect(),
        names: all().map(|row| name_key(&row.name)).collect(),
    };

    let mut keep = |path: &str, row: &Row, card: Result<Card<Facts>, String>| {
        card.map_err(|cause| skipped.push(format!("{path}: {}: {cause}", row.id))).ok()
    };
    let mut of_tcgdex: BTreeMap<_, _> = (entries.iter())
        .filter_map(|entry| keep(entry.path, &entry.row, entry.card(&known)))
        .map(|card| (card.id().clone(), card))
        .collect();
    let (mut cards, unknown_set) = (Vec::new(), Set::default());
    for (path, row) in &rows {
        let set = row.id.split_once('-').and_then(|(set, _)| sets.get(set));
        let Some(card) = keep(path, row, row.card(set.unwrap_or(&unknown_set), &known)) else {
            continue;
        };
        cards.push(
            of_tcgdex.remove(card.id()).map_or(card.clone(), |other| card.inheriting(&other)),
        );
    }
    cards.extend(of_tcgdex.into_values());
    let decks = theme_decks::lists(&decks, &cards);
    CardsRead { cards: crate::evolution_lines::complete(cards), decks, skipped }
}

/// What the files of pokemon-tcg-data hold.
struct Rows<'a> {
    /// Each with its file's path.
    cards: Vec<(&'a String, Row)>,
    sets: HashMap<String, Set>,
    decks: Vec<DeckRow>,
}

/// The files are known by their content.
fn read_rows<'a>(files: &'a [File], skipped: &mut Vec<String>) -> Rows<'a> {
    let (mut rows, mut sets, mut decks) = (Vec::new(), HashMap::new(), Vec::new());
    for (path, bytes) in files.iter().filter(|(path, _)| tcgdex::stem(path).is_none()) {
        let items = match items(bytes) {
            Ok(items) => items,
            Err(error) => {
                let name = path.rsplit('/').next().unwrap_or(path);
                if name.to_lowercase().ends_with(".json") && !name.starts_with('.') {
                    skipped.push(format!("{path}: {error}"));
                }
                continue;
            }
        };
        let holds_cards = items.iter().any(|item| item.get("supertype").is_some());
        for (index, item) in items.iter().enumerate() {
            if holds_cards {
                match serde_path_to_error::deserialize::<_, Row>(item) {
                    Ok(row) => rows.push((path, row)),
                    Err(error) => skipped.push(format!("{path}: card {}: {error}", index + 1)),
                }
            } else if item["cards"][0].get("count").is_some() {
                match serde_path_to_error::deserialize(item) {
                    Ok(deck) => decks.push(deck),
                    Err(error) => skipped.push(format!("{path}: deck {}: {error}", index + 1)),
                }
            } else if let Ok(SetRow { id, ptcgo_code: code, release_date }) =
                SetRow::deserialize(item)
            {
                let released = release_date.and_then(|day| day.replace('/', "-").parse().ok());
                sets.insert(id, Set { code, released });
            }
        }
    }
    Rows { cards: rows, sets, decks }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SetRow {
    id: String,
    ptcgo_code: Option<String>,
    release_date: Option<String>,
}

/// The cards, sets or theme decks in a file. Any other file has none.
fn items(bytes: &[u8]) -> Result<Vec<Value>, ReadError> {
    let text = text::decode(bytes)?;
    let has = |field: &str| text.contains(&format!("\"{field}\""));
    if !(has("supertype") || has("ptcgoCode") || has("cards") && has("count") && has("id")) {
        return Ok(Vec::new());
    }
    // A title above the data is blanked, so that errors keep their line numbers.
    let is_title = |line: &&str| !line.trim_start().starts_with(['[', '{']);
    let title: Vec<_> = text.split_inclusive('\n').take_while(is_title).collect();
    let json = "\n".repeat(title.len()) + &text[title.concat().len()..];
    // Data that was copied from a page may still have its closing fence.
    let mut json: Value = serde_json::from_str(json.trim_end().trim_end_matches("```"))
        .map_err(|error| ReadError::new(format!("the JSON is broken: {error}")))?;
    // The project's web API wraps the same cards in `data`.
    Ok(match json.get_mut("data").map(Value::take).unwrap_or(json) {
        Value::Array(items) => items,
        item => vec![item],
    })
}
