//! Pokémon deck lists from Pokémon TCG Live, its older client, Limitless, PTCG-sim or a keyboard.

mod lookup;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use matchbook_core::{Catalogue, DeckEntry, DeckList, DeckProblem, ReadError, text};
use regex::Regex;

use self::lookup::Lookup;
pub(crate) use self::lookup::long_code;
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
    let (mut entries, mut problems) = (Vec::new(), Vec::new());
    for (index, (number, line)) in text::numbered(&text).enumerate() {
        if index == MAX_LINES || line.chars().count() > MAX_LINE_LENGTH {
            let most = format!("{MAX_LINES} lines of {MAX_LINE_LENGTH} characters");
            return Err(ReadError::at(number, format!("a deck list has at most {most}")));
        }
        if HEADING.is_match(line) {
            continue;
        }
        let mut report =
            |rule, message| problems.push(DeckProblem::new(rule, message, Some(number)));
        match entry(line) {
            Some((0, _)) => {}
            Some((count, written)) => {
                let (card, doubt) = lookup.card(written);
                doubt.into_iter().for_each(|doubt| report(DeckProblem::UNKNOWN_CARD, doubt));
                entries.push(DeckEntry { card, count: count.into(), line: Some(number) });
            }
            // The line is a title, unless it names a card whose count was forgotten.
            None if entries.is_empty() && !lookup.knows(line) => {}
            None => report(
                DeckProblem::UNREAD_LINE,
                format!("`{line}` is not a count and a card, such as `4 Ultra Ball SVI 196`."),
            ),
        }
    }
    if entries.is_empty() {
        return Err(ReadError::new(
            "no line is a count and a card, such as `4 Ultra Ball SVI 196`",
        ));
    }
    Ok((DeckList { entries }, problems))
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
