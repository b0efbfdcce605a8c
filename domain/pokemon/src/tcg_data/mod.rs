//! Card data in the layout of github.com/PokemonTCG/pokemon-tcg-data.

mod row;
mod rules_text;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use matchbook_core::{CardsRead, File, ReadError, name_key, text};
use serde::Deserialize;
use serde_json::Value;

use self::row::Row;
use crate::facts::Facts;

/// Reads the set files among `files`, wherever they lie. They are known by their content.
pub fn read_cards(files: &[File]) -> CardsRead<Facts> {
    let (mut rows, mut codes, mut skipped) = (Vec::new(), HashMap::new(), Vec::new());
    for (path, bytes) in files {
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
            } else if let Ok(Set { id, code }) = Set::deserialize(item) {
                codes.insert(id, code);
            }
        }
    }

    let basics: HashSet<&str> = rows.iter().filter_map(|(_, row)| row.name_if_basic()).collect();
    let names = rows.iter().map(|(_, row)| name_key(&row.name)).collect();
    let mut cards = Vec::new();
    for (path, row) in &rows {
        match row.card(&codes, &basics, &names) {
            Ok(card) => cards.push(card),
            Err(cause) => skipped.push(format!("{path}: {}: {cause}", row.id)),
        }
    }
    CardsRead { cards, skipped }
}

#[derive(Deserialize)]
struct Set {
    id: String,
    #[serde(rename = "ptcgoCode")]
    code: String,
}

/// The cards or sets in a file. Any other file has none.
fn items(bytes: &[u8]) -> Result<Vec<Value>, ReadError> {
    let text = text::decode(bytes)?;
    if !text.contains("\"supertype\"") && !text.contains("\"ptcgoCode\"") {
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
