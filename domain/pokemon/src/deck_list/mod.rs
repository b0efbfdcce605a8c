//! Pokémon deck lists from Pokémon TCG Live, its older client, Limitless, PTCG-sim or a keyboard.

mod lookup;
mod set_codes;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use matchbook_core::{Catalogue, DeckEntry, DeckList, DeckProblem, ReadError, text};
use regex::Regex;

use self::lookup::Lookup;
pub(crate) use self::set_codes::long_code;
use crate::deck_rules::SIZE;
use crate::facts::Facts;

const MAX_LINES: usize = 300;
const MAX_LINE_LENGTH: usize = 200;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:[*•-]\s*)?(?:([0-9]+)\s*[xX×]?\s+(\S.*)|(\S.*?)\s+[xX×]\s?([0-9]+))$")
        .expect("the pattern is valid")
});

/// Headings and totals, in any language. Their numbers count lines in one program and cards in
/// another, so they are not read.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let counted = r"[^0-9]+(?:[:–-]\s*[0-9]+|\(\s*[0-9]+\s*\)\s*:?|:)";
    let bare = r"(?:[0-9]+\s+)?(?:pok.{1,2}mons?|trainers?|energy|energies|cards|total)(?: cards)?(?:\s+[0-9]+)?";
    Regex::new(&format!(r"(?i)^(?:(?:#|//|\*\*|--|==).*|{counted}|{bare})$"))
        .expect("the pattern is valid")
});

/// Reads a list. A card that the catalogue lacks is counted all the same, and reported.
pub fn read_deck(
    bytes: &[u8],
    catalogue: &Catalogue<Facts>,
) -> Result<(DeckList<Facts>, Vec<DeckProblem>), ReadError> {
    let text = text::decode(bytes)?;
    let lookup = Lookup::new(catalogue);
    let (mut deck, mut problems) = (DeckList { entries: Vec::new() }, Vec::new());
    // What is wrong with the lines since the last card. After a whole deck, they are remarks.
    let (mut unread, mut too_long) = (Vec::new(), None);
    // Whether a whole deck has been read, and a total or a remark has closed it.
    let mut is_closed = false;
    for (index, (number, line)) in text::numbered(&text).enumerate() {
        if index == MAX_LINES {
            return Err(too_large(number));
        }
        let problem = |rule, message| DeckProblem::new(rule, message, Some(number));
        let is_whole = deck.size() == SIZE;
        if line.chars().count() > MAX_LINE_LENGTH {
            too_long = too_long.or(Some(number));
            continue;
        }
        if HEADING.is_match(line) {
            is_closed |= is_whole && line.contains(&SIZE.to_string());
            continue;
        }
        match entry(line).filter(|(_, written)| !is_closed || lookup.may_be_card(written)) {
            Some((0, _)) => {}
            Some((count, written)) => {
                too_long.map_or(Ok(()), |number| Err(too_large(number)))?;
                let (card, doubt) = lookup.card(written);
                problems.append(&mut unread);
                problems.extend(doubt.map(|doubt| problem(DeckProblem::UNKNOWN_CARD, doubt)));
                deck.entries.push(DeckEntry { card, count: count.into(), line: Some(number) });
                is_closed = false;
            }
            None => {
                let message =
                    format!("`{line}` is not a count and a card, such as `4 Ultra Ball SVI 196`.");
                // A printing is neither a title nor a remark: its count was forgotten.
                let is_printing = lookup.knows(line);
                if is_printing || !deck.entries.is_empty() {
                    unread.push(problem(DeckProblem::UNREAD_LINE, message));
                }
                if is_printing {
                    problems.append(&mut unread);
                }
                is_closed |= is_whole;
            }
        }
    }
    // A list that is short may have lost a card in its last lines.
    if deck.size() < SIZE {
        too_long.map_or(Ok(()), |number| Err(too_large(number)))?;
        problems.append(&mut unread);
    }
    if deck.entries.is_empty() {
        return Err(ReadError::new(
            "no line is a count and a card, such as `4 Ultra Ball SVI 196`",
        ));
    }
    Ok((deck, problems))
}

fn too_large(line: u32) -> ReadError {
    let most = format!("{MAX_LINES} lines of {MAX_LINE_LENGTH} characters");
    ReadError::at(line, format!("a deck list has at most {most}"))
}

/// The lines that name a printing which the catalogue lacks. Such a Trainer is read as one of its
/// other printings, although it may be a newer reprint.
pub fn unknown_printings(bytes: &[u8], catalogue: &Catalogue<Facts>) -> Vec<u32> {
    let (text, lookup) = (text::decode(bytes).unwrap_or_default(), Lookup::new(catalogue));
    let is_unknown = |line| entry(line).is_some_and(|(_, written)| lookup.lacks_printing(written));
    text::numbered(&text).filter(|(_, line)| is_unknown(line)).map(|(number, _)| number).collect()
}

/// A count too large for a deck, such as the year in a title, makes no entry.
fn entry(line: &str) -> Option<(u8, &str)> {
    let parts = ENTRY.captures(line)?;
    let count = parts.get(1).or(parts.get(4))?.as_str().parse().ok()?;
    Some((count, parts.get(2).or(parts.get(3))?.as_str()))
}
