//! Lines to statements.

use matchbook_core::{Digest, ReadError, name_key, text};

use super::statement::{LogLine, Name, Statement};
use super::wording::{LANGUAGES, Wording};
use super::{LiveLog, Unread};

/// The longest real logs have some 600 lines.
const MAX_LINES: usize = 5000;
const MAX_LINE_BYTES: usize = 3000;
const SHORTEST_LOG: usize = 200;
const MAX_TITLE_LINES: usize = 10;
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
    let (wording, handles) = (LANGUAGES.iter())
        .map(|wording| (wording, handles(wording, &lines)))
        .find(|(_, handles)| !handles.is_empty())
        .ok_or(ReadError::new(
            "this is not a Pokémon TCG Live battle log in English, French, German, Italian, Portuguese or Spanish: no player draws an opening hand",
        ))?;

    if let [one, other] = &handles[..]
        && one.to_lowercase() == other.to_lowercase()
    {
        return Err(ReadError::new(format!("`{one}` and `{other}` are one player, in both seats")));
    }

    let mut reader = Reader { wording, handles: &handles, entries: Vec::new() };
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

/// The players, in the order that they draw their opening hands. A game that was conceded before
/// that names them in other lines, or names only the winner.
fn handles(wording: &Wording, lines: &[(u32, String)]) -> Vec<String> {
    let mut handles = Vec::new();
    for kind in ["opening_hand", "call", "toss", "end"] {
        for (_, line) in lines.iter().take(100) {
            let first = line.split_inclusive(". ").next().unwrap_or(line).trim_end();
            let handle = wording.handle_in(line, kind).or_else(|| wording.handle_in(first, kind));
            handles.extend(handle.filter(|handle| !handles.contains(handle)));
            if handles.len() == 2 {
                return handles;
            }
        }
    }
    handles
}

struct Reader<'a> {
    wording: &'a Wording,
    handles: &'a [String],
    entries: Vec<LogLine>,
}

impl Reader<'_> {
    /// Whether the line could be read.
    fn line(&mut self, line: u32, text: &str) -> bool {
        if let Some(sentences) = self.sentences(text, MAX_SENTENCES) {
            let entry = |(sub, said)| LogLine { line, sub, said };
            self.entries.extend(sentences.into_iter().map(entry));
            return true;
        }
        let (marked, list) = unmark(text);
        let names: Vec<_> = list.split(", ").collect();
        let Some(lot) = self.entries.last_mut().and_then(|entry| entry.said.lot()) else {
            return false;
        };
        let fits = marked
            && lot.names.is_empty()
            && names.len() == usize::from(lot.count)
            && names.iter().all(|name| self.wording.is_name(name));
        if fits {
            lot.names = names.into_iter().map(|name| Name::from(name.to_owned())).collect();
        }
        fits
    }

    /// Each statement, with whether it is marked as part of the one above.
    fn sentences(&self, text: &str, most: usize) -> Option<Vec<(bool, Statement)>> {
        let one = |text| {
            let (sub, sentence) = unmark(text);
            Some((sub, self.wording.read(sentence, self.handles)?))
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
