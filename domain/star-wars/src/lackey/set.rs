//! A set file: a header, then a card on each line. Columns are found by their names.

use std::collections::HashMap;

use matchbook_core::{Card, CardId, CardsRead, File, ReadError, name_key, text};

use super::abilities;
use crate::Arena;
use crate::facts::{Allegiance, Facts, Format, Kind};

const NEEDED: [&str; 9] =
    ["name", "side", "type", "subtype", "cost", "speed", "power", "health", "text"];

const MAX_BREAKS: usize = 10;

/// Reads the set files among `files`, which are known by their header. Each row gives a card or a
/// line in `skipped`.
pub fn read_cards(files: &[File]) -> CardsRead<Facts> {
    let mut read = CardsRead { cards: Vec::new(), decks: Vec::new(), skipped: Vec::new() };
    let mut seen = HashMap::new();
    for (path, bytes) in files {
        let text = match text::decode(bytes) {
            Ok(text) => text,
            Err(error)
                if Header::of(&String::from_utf8_lossy(&bytes[..bytes.len().min(300)]))
                    .is_some() =>
            {
                read.skipped.push(format!("{path}: {error}"));
                continue;
            }
            Err(_) => continue,
        };
        let mut lines = (1..).zip(text.lines());
        let Some(mut header) = lines.by_ref().take(20).find_map(|(_, line)| Header::of(line))
        else {
            continue;
        };
        if let Some(missing) = NEEDED.iter().find(|name| !header.names.iter().any(|it| it == *name))
        {
            read.skipped.push(format!("{path}: the header has no column `{missing}`"));
            continue;
        }
        while let Some((number, line)) = lines.next() {
            // Several sets may be pasted into one file.
            if let Some(next) = Header::of(line) {
                header = next;
                continue;
            }
            let cells = header.row(line, &mut lines);
            if cells.iter().all(String::is_empty) {
                continue;
            }
            let place = format!("{path}: line {number}");
            let card = header.card(&cells).and_then(|card| {
                match seen.insert(card.id().clone(), place.clone()) {
                    Some(earlier) => Err(format!("{} is already at {earlier}", card.id())),
                    None => Ok(card),
                }
            });
            match card {
                Ok(card) => read.cards.push(card),
                Err(cause) => {
                    read.skipped.push(format!("{path}: {}", ReadError::at(number, cause)))
                }
            }
        }
    }
    read
}

struct Header {
    separator: char,
    names: Vec<String>,
}

impl Header {
    /// A spreadsheet may have saved the file with another separator.
    fn of(line: &str) -> Option<Self> {
        let lower = line.to_ascii_lowercase();
        if !lower.contains("subtype") && !lower.contains("speed") {
            return None;
        }
        ['\t', ',', ';', '|'].into_iter().find_map(|separator| {
            let names: Vec<String> =
                cells(line, separator).iter().map(|it| name_key(it).into()).collect();
            // A header that lacks a few columns still counts, so that the error can name them.
            let found = NEEDED.iter().filter(|name| names.iter().any(|it| it == *name));
            (found.count() > NEEDED.len() / 2).then_some(Self { separator, names })
        })
    }

    /// The cells of a row. A spreadsheet quotes a cell with line breaks, and the row then goes on.
    fn row<'a>(
        &self,
        line: &str,
        rest: &mut (impl Iterator<Item = (u32, &'a str)> + Clone),
    ) -> Vec<String> {
        let alone = cells(line, self.separator);
        let is_open = |cell: &String| cell.starts_with('"') && cell.matches('"').count() % 2 == 1;
        if !alone.iter().any(is_open) {
            return alone;
        }
        let (mut ahead, mut whole) = (rest.clone(), line.to_owned());
        for _ in 0..MAX_BREAKS {
            let Some((_, next)) = ahead.next() else { break };
            whole.extend(["\n", next]);
            let joined = cells(&whole, self.separator);
            if joined.len() <= self.names.len() && !joined.iter().any(is_open) {
                *rest = ahead;
                return joined;
            }
        }
        alone
    }

    fn card(&self, cells: &[String]) -> Result<Card<Facts>, String> {
        let cell = |name: &str| {
            let at = self.names.iter().position(|it| it == name);
            at.and_then(|at| cells.get(at)).map_or("", String::as_str)
        };
        let number = |name| {
            number(cell(name)).ok_or_else(|| {
                format!("the {name} `{:.20}` is not a number from 0 to 255", cell(name))
            })
        };
        let id = cell("name").split_whitespace().collect::<Vec<_>>().join(" ");
        if id.is_empty() || id.chars().count() > 120 || id.contains(char::is_control) {
            return Err("a card needs a name of 1 to 120 characters".to_owned());
        }
        let printed_type = cell("type").to_lowercase();
        let kind = match printed_type.split([' ', '-']).next().unwrap_or_default() {
            "" => return Err(format!("{id} has no type")),
            "battle" => Kind::Battle,
            "mission" => Kind::Mission,
            "location" => Kind::Location,
            "equipment" => Kind::Equipment,
            "event" | "resource" | "subordinate" => Kind::Other,
            _ if arenas(&printed_type).is_empty() => {
                return Err(format!("`{:.20}`, the type of {id}, is unknown", cell("type")));
            }
            _ => Kind::Unit,
        };
        let side = match cell("side").to_lowercase().as_str() {
            "d" | "dark" => Some(Allegiance::Dark),
            "l" | "light" => Some(Allegiance::Light),
            // Y is the third side of some fan sets, which these rules treat as neutral.
            "n" | "neutral" | "y" => None,
            other => return Err(format!("the side `{other:.20}` of {id} is not L, D or N")),
        };
        let listed = |wizards: &str, vintage: &str| {
            let has = |tag: &str| {
                cell("classification").split(',').any(|it| it.trim().eq_ignore_ascii_case(tag))
            };
            let formats = [(wizards, Format::Wizards), (vintage, Format::Vintage)];
            formats.into_iter().filter(|(tag, _)| has(tag)).map(|(_, format)| format).collect()
        };
        let mut facts = Facts {
            kind,
            side,
            arenas: arenas(if kind == Kind::Unit { &printed_type } else { cell("subtype") }),
            subtype: cell("subtype").to_owned(),
            treated_as: String::new(),
            cost: number("cost")?,
            force: None,
            speed: number("speed")?,
            power: number("power")?,
            health: number("health")?,
            keywords: Vec::new(),
            pilots: Vec::new(),
            equips: Vec::new(),
            gives: None,
            holds_no_arena: false,
            banned_in: listed("WB", "VB"),
            restricted_in: listed("WR", "VR"),
            text: cell("text").replace('\n', " | "),
            set: cell("set").to_owned(),
            compiled: Default::default(),
        };
        abilities::read(&mut facts);
        Ok(Card::new(CardId::new(&id), printed_name(&id), Some(facts)))
    }
}

/// A promo or a starter deck's card is the same card as the one that it reprints.
pub fn printed_name(name: &str) -> &str {
    let lower = name.to_ascii_lowercase();
    let labels = [" (promo", " (starter"].into_iter().filter_map(|label| lower.find(label));
    labels.min().map_or(name, |at| &name[..at])
}

/// The inner `None` is for a card without the number, or with `*` or `X`.
fn number(cell: &str) -> Option<Option<u8>> {
    if matches!(cell, "" | "-" | "X" | "x") || cell.contains('*') {
        return Some(None);
    }
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    whole
        .parse()
        .ok()
        .filter(|_| fraction.len() < 3 && fraction.bytes().all(|digit| digit == b'0'))
        .map(Some)
}

/// The arenas that start a type or subtype, as in `Space/Ground - Rebel`.
fn arenas(text: &str) -> Vec<Arena> {
    let text = text.to_lowercase().replace(" / ", "/");
    let words: Vec<_> = text.split([' ', '-']).next().unwrap_or_default().split('/').collect();
    let is_named = |arena: &Arena| {
        words.iter().any(|word| strsim::osa_distance(word, &arena.to_string().to_lowercase()) <= 1)
    };
    Arena::ALL.into_iter().filter(is_named).collect()
}

/// Some files quote cells as CSV does, and in others a quote is an ordinary character. So a cell
/// counts as quoted only if it is well formed as such. The `csv` crate has no such mode: it would
/// drop the quotes of `"Rogue" Pilot`, and read the rows after an unclosed quote as one cell.
fn cells(mut line: &str, separator: char) -> Vec<String> {
    let mut cells = Vec::new();
    loop {
        let (cell, rest) = quoted(line, separator).unwrap_or_else(|| {
            let end = line.find(separator).unwrap_or(line.len());
            (line[..end].to_owned(), &line[end..])
        });
        cells.push(cell.trim().to_owned());
        match rest.strip_prefix(separator) {
            Some(rest) => line = rest,
            None => return cells,
        }
    }
}

fn quoted(line: &str, separator: char) -> Option<(String, &str)> {
    let (mut cell, mut rest) = (String::new(), line.trim_start_matches(' ').strip_prefix('"')?);
    loop {
        let (part, after) = rest.split_once('"')?;
        cell.push_str(part);
        let Some(more) = after.strip_prefix('"') else {
            let after = after.trim_start_matches(' ');
            return (after.is_empty() || after.starts_with(separator)).then_some((cell, after));
        };
        cell.push('"');
        rest = more;
    }
}
