//! Deck lists: LackeyCCG's `.dek`, or typed lines such as `4 Name`, `Name x4` and `Name`.

use std::sync::LazyLock;

use matchbook_core::{
    Card, Catalogue, DeckEntry, DeckList, DeckProblem, Hints, ReadError, name_key, text,
};
use regex::Regex;

use crate::facts::Facts;

const MAX_ENTRIES: usize = 500;
const MAX_NAME: usize = 120;
const FULL_DECK: u32 = 60;
/// Only this many lines of a title are compared with every card name, because that is slow.
const MAX_COMPARED: usize = 20;

static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:([0-9]{1,3})(?:\s*[xX×]\s|[\s,;])\s*(\S.*)|(\S.*?)(?:\s+[xX×]\s?|\s*[\t,;]\s*)([0-9]{1,3}))$").expect("the pattern is valid")
});

static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let word = r"(?:(?:light|dark)(?: side)?|space|ground|characters?|units?|battles?|missions?|locations?|equipments?|cards?|total|deck|main|count|name|quantity|qty)";
    Regex::new(&format!(r"(?i)^(?:(?:#|//|--|==).*|\PL*(?:{word}\PL*)+|\PL*)$"))
        .expect("the pattern is valid")
});

/// Zones of the plugin that are no part of the deck.
static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^\W*(?:side ?board|supply|outside the game)[^a-z]*$")
        .expect("the pattern is valid")
});

/// A line's number, and the count and name on it.
type Line = (u32, u16, String);

/// Reads a list. A card that the catalogue lacks is counted all the same, and reported.
pub fn read_deck(
    bytes: &[u8],
    catalogue: &Catalogue<Facts>,
) -> Result<(DeckList<Facts>, Vec<DeckProblem>), ReadError> {
    let text = text::decode(bytes)?;
    let lines = if text.contains("<deck") { dek(&text)? } else { typed(&text, catalogue) };
    let hints = Hints::new(catalogue);
    let (mut entries, mut problems) = (Vec::<DeckEntry<Facts>>::new(), Vec::new());
    for (index, (line, count, name)) in
        lines.into_iter().filter(|(_, count, _)| *count > 0).enumerate()
    {
        if index == MAX_ENTRIES || name.is_empty() || name.chars().count() > MAX_NAME {
            let most = format!(
                "a deck list has at most {MAX_ENTRIES} lines, with names of 1 to {MAX_NAME} characters"
            );
            return Err(ReadError::at(line, most));
        }
        let known = find(catalogue, &name);
        let card = known.clone().unwrap_or_else(|| Card::named(&name));
        if let Some(same) = entries.iter_mut().find(|entry| entry.card.id() == card.id()) {
            same.count = same.count.saturating_add(count);
            continue;
        }
        if known.is_none() {
            let nearest = hints.nearest(&name);
            let hint = if nearest.is_empty() {
                String::new()
            } else {
                format!(" The nearest are: {}.", nearest.join("; "))
            };
            problems.push(DeckProblem::new(
                DeckProblem::UNKNOWN_CARD,
                format!("No card is called `{name}`.{hint}"),
                Some(line),
            ));
        }
        entries.push(DeckEntry { card, count, line: Some(line) });
    }
    if entries.is_empty() {
        return Err(ReadError::new("no line is a count and a card, such as `4 Dusk Fighter`"));
    }
    Ok((DeckList { entries }, problems))
}

fn find(catalogue: &Catalogue<Facts>, name: &str) -> Option<Card<Facts>> {
    let printings = catalogue.meant_by(name);
    let exact = printings.iter().find(|card| name_key(card.id().as_str()) == name_key(name));
    exact.or(printings.first()).cloned()
}

fn typed(text: &str, catalogue: &Catalogue<Facts>) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    // The lines after a whole deck and a gap, which are remarks unless a card follows them.
    let (mut remarks, mut size) = (Vec::new(), 0);
    for (number, line) in
        text::numbered(text).take_while(|(_, line)| !ASIDE.is_match(line)).take(10 * MAX_ENTRIES)
    {
        let line = line.trim_start_matches(['*', '•', ' ']).trim_start_matches("- ");
        let counted = COUNTED.captures(line).and_then(|parts| {
            let count = parts.get(1).or(parts.get(4))?.as_str().parse().ok()?;
            Some((count, parts.get(2).or(parts.get(3))?.as_str()))
        });
        let is_known = |name| find(catalogue, name).is_some();
        // A name can itself start with a number.
        let (count, name) = match counted {
            Some((count, name)) if is_known(name) => (count, name),
            _ if is_known(line) => (1, line),
            _ if HEADING.is_match(line) => continue,
            Some(counted) => counted,
            None if lines.is_empty() && is_title(catalogue, number as usize, line) => continue,
            None => (1, line),
        };
        let entry = (number, count, name.split_whitespace().collect::<Vec<_>>().join(" "));
        let is_apart = lines.last().is_some_and(|(last, ..)| number > last + 1);
        if size >= FULL_DECK
            && is_apart
            && counted.is_none()
            && !is_known(name)
            && is_title(catalogue, remarks.len(), line)
        {
            remarks.push(entry);
            continue;
        }
        size += u32::from(count);
        lines.append(&mut remarks);
        lines.push(entry);
    }
    lines
}

/// A line above or below the cards is no card, unless it is one typo away from a card's name or ends in a
/// bracket, as the name of a unique card does.
fn is_title(catalogue: &Catalogue<Facts>, number: usize, line: &str) -> bool {
    let key = name_key(line);
    let is_near = |card: &Card<Facts>| {
        key.len().abs_diff(card.key().len()) <= 1 && strsim::osa_distance(&key, card.key()) <= 1
    };
    !line.ends_with(')') && (number > MAX_COMPARED || !catalogue.iter().any(is_near))
}

/// The plugin writes XML with one `card` for each copy. It does not always escape an ampersand,
/// which an XML parser refuses, and an HTML parser drops a card after a missing quote. So the tags
/// are scanned here.
fn dek(text: &str) -> Result<Vec<Line>, ReadError> {
    let (mut lines, mut number, mut in_deck, mut is_whole) = (Vec::new(), 1u32, false, false);
    let mut in_comment = false;
    for piece in text.split('<') {
        let (tag, content) = piece.split_once('>').unwrap_or((piece, ""));
        in_comment |= piece.starts_with("!--");
        match tag.split_whitespace().next().filter(|_| !in_comment).unwrap_or_default() {
            "superzone" => {
                in_deck = tag.split(['"', '\'']).any(|value| value.eq_ignore_ascii_case("deck"))
            }
            "/superzone" => in_deck = false,
            "name" if in_deck => lines.push((number, 1, unescape(content))),
            "/deck" => is_whole = true,
            _ => {}
        }
        in_comment &= !piece.contains("-->");
        number =
            number.saturating_add(u32::try_from(piece.matches('\n').count()).unwrap_or(u32::MAX));
    }
    if is_whole { Ok(lines) } else { Err(ReadError::at(number, "the file ends before `</deck>`")) }
}

fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known =
            piece.split_once(';').and_then(|(entity, rest)| Some((character(entity)?, rest)));
        let (character, rest) = known.unwrap_or(('&', piece));
        plain.push(character);
        plain.push_str(rest);
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn character(entity: &str) -> Option<char> {
    let named = [("amp", '&'), ("apos", '\''), ("quot", '"'), ("lt", '<'), ("gt", '>')];
    let code = match entity.strip_prefix("#x") {
        Some(hex) => u32::from_str_radix(hex, 16).ok(),
        None => entity.strip_prefix('#').and_then(|digits| digits.parse().ok()),
    };
    let numbered = code.and_then(char::from_u32).filter(|it| !it.is_control());
    numbered.or_else(|| named.iter().find(|(name, _)| *name == entity).map(|(_, it)| *it))
}
