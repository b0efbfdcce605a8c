//! Lines to statements.

use std::collections::HashSet;

use matchbook_core::{Digest, ReadError, name_key, text};

use super::statement::{LogLine, Name, Statement};
use super::wording::{LANGUAGES, Wording};
use super::{LiveLog, Unread};

/// The longest real logs have some 600 lines.
const MAX_LINES: usize = 5000;
const MAX_LINE_BYTES: usize = 3000;
const SHORTEST_LOG: usize = 200;
const MAX_TITLE_LINES: usize = 10;
/// The players are named within this many lines.
const MAX_SETUP_LINES: usize = 100;
/// Pasting joins a line to the next, and an attack's line has up to three sentences.
const MAX_SENTENCES: usize = 4;

pub(super) fn parse(bytes: &[u8]) -> Result<LiveLog, ReadError> {
    let text = text::decode(bytes)?;
    if text.len() > SHORTEST_LOG && text.trim().lines().count() == 1 {
        let hint = "it is all on one line, as when curl sends a file with -d: use --data-binary";
        return Err(ReadError::new(hint));
    }
    let mut lines = Vec::new();
    for (number, line) in text::numbered(&text) {
        if lines.len() == MAX_LINES || line.len() > MAX_LINE_BYTES {
            let most = format!("{MAX_LINES} lines of {MAX_LINE_BYTES} bytes");
            return Err(ReadError::at(number, format!("a battle log has at most {most}")));
        }
        lines.push((number, line.split_whitespace().collect::<Vec<_>>().join(" ")));
    }
    let wording = language(&lines).ok_or(ReadError::new(
            "this is not a Pokémon TCG Live battle log in English, French, German, Italian, Portuguese or Spanish: no player draws an opening hand",
        ))?;
    let handles = handles(wording, &lines);
    if let [one, other] = &handles[..]
        && one.to_lowercase() == other.to_lowercase()
    {
        return Err(ReadError::new(format!("`{one}` and `{other}` are one player, in both seats")));
    }

    let mut reader =
        Reader { wording, handles: &handles, entries: Vec::new(), cards: HashSet::new() };
    let (mut unread, mut essence) = (Vec::new(), String::new());
    let begins = |line: &str| wording.read(line, &handles) == Some(Statement::Setup);
    // A title may well be worded like a statement, as in "Round 3. Ann wins."
    let title = lines.iter().take(MAX_TITLE_LINES).position(|(_, line)| begins(line));
    for (number, line) in lines.into_iter().skip(title.unwrap_or(0)) {
        let ended =
            reader.entries.last().is_some_and(|it| matches!(it.said, Statement::End { .. }));
        if ended && begins(&line) {
            return Err(ReadError::at(number, "a second game begins; import each log on its own"));
        }
        let read = !ended && reader.line(number, &line);
        // What comes before the first statement is a title.
        if reader.entries.is_empty() {
            continue;
        }
        if !ended {
            essence.push_str(&name_key(&line));
        }
        if !read {
            // A placeholder keeps the effects under an unread line from joining the play before it.
            if !ended && !unmark(&line).0 {
                reader.entries.push(LogLine { line: number, sub: false, said: Statement::Unnamed });
            }
            unread.push(Unread { line: number, text: line });
        }
    }
    let entries = reader.entries;
    Ok(LiveLog { wording, handles, entries, unread, fingerprint: Digest::of(essence.as_bytes()) })
}

/// The language of the opening hands, or of what a game that was conceded before them has.
fn language(lines: &[(u32, String)]) -> Option<&'static Wording> {
    ["opening_hand", "call", "toss", "end"].into_iter().find_map(|kind| {
        LANGUAGES.iter().find(|wording| named_in(kind, wording, lines).next().is_some())
    })
}

/// The players, in the order that they draw their opening hands. A log that lacks one of those
/// lines names the player in others. A game that was conceded at once names only the winner.
fn handles(wording: &Wording, lines: &[(u32, String)]) -> Vec<String> {
    let kinds = ["opening_hand", "call", "toss", "order", "mulligans", "place", "turn", "end"];
    let mut named = kinds.into_iter().flat_map(|kind| named_in(kind, wording, lines));
    let first = named.next();
    let second = named.find(|handle| Some(handle) != first.as_ref());
    first.into_iter().chain(second).collect()
}

/// Who acts in each of the first statements of a kind.
fn named_in(
    kind: &str,
    wording: &Wording,
    lines: &[(u32, String)],
) -> impl Iterator<Item = String> {
    let main = lines.iter().take(MAX_SETUP_LINES).filter(|(_, line)| !unmark(line).0);
    main.filter_map(move |(_, line)| {
        let first = line.split_inclusive(". ").next().unwrap_or(line).trim_end();
        wording.handle_in(first, kind).or_else(|| wording.handle_in(line, kind))
    })
}

struct Reader<'a> {
    wording: &'a Wording,
    handles: &'a [String],
    entries: Vec<LogLine>,
    /// The cards named so far, without their ids.
    cards: HashSet<String>,
}

impl Reader<'_> {
    /// Whether the line could be read.
    fn line(&mut self, line: u32, text: &str) -> bool {
        // The client leaks the italics of "GX" and "ex".
        let text = text.replace("<i>", "").replace("</i>", "");
        let Some(sentences) = self.sentences(&text, MAX_SENTENCES) else { return self.list(&text) };
        for (marked, said) in sentences {
            self.cards.extend(said.cards().iter().map(|card| card.text.clone()));
            let sub = marked && !matches!(said, Statement::End { .. });
            self.entries.push(LogLine { line, sub, said });
        }
        true
    }

    /// Whether the line lists the cards that the line above counts.
    fn list(&mut self, text: &str) -> bool {
        let (marked, list) = unmark(text);
        let names: Vec<_> = list.split(", ").collect();
        let Some(lot) = self.entries.last_mut().and_then(|entry| entry.said.lot()) else {
            return false;
        };
        let is_hidden = |name: &&str| self.wording.unnamed(name) == Some(1);
        let fits = marked
            && lot.names.is_empty()
            && names.len() == usize::from(lot.count)
            && names.iter().all(|name| is_hidden(name) || self.wording.is_name(name));
        // A lot names all of its cards or none.
        if fits && !names.iter().any(is_hidden) {
            lot.names = names.into_iter().map(|name| Name::from(name.to_owned())).collect();
            self.cards.extend(lot.names.iter().map(|card| card.text.clone()));
        }
        fits
    }

    /// Each statement, with whether it is marked as part of the one above.
    fn sentences(&self, text: &str, most: usize) -> Option<Vec<(bool, Statement)>> {
        let one = |text| {
            let (sub, sentence) = unmark(text);
            Some((sub, self.wording.read_among(sentence, self.handles, &self.cards)?))
        };
        let breaks = text.match_indices(". ").chain(text.match_indices("! "));
        let joined = breaks.take(if most > 1 { MAX_SENTENCES } else { 0 }).find_map(|(at, _)| {
            let mut sentences = vec![one(&text[..=at])?];
            sentences.extend(self.sentences(&text[at + 2..], most - 1)?);
            Some(sentences)
        });
        joined.or_else(|| Some(vec![one(text)?]))
    }
}

/// Takes off a dash or bullet, and says whether there was one.
fn unmark(text: &str) -> (bool, &str) {
    let rest = ["- ", "• ", "* ", "– "].iter().find_map(|mark| text.strip_prefix(mark));
    (rest.is_some(), rest.unwrap_or(text))
}
