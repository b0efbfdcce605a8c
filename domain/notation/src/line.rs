//! Cuts a line into tokens.

use std::ops::Range;

use matchbook_core::{Refusal, Seat, Verdict, name_key};
use serde_json::Value;

const MOST_TOKENS: usize = 1000;
const MOST_DEPTH: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A word, folded as card names are.
    Word(String),
    /// A name in double quotes.
    Quoted(String),
    /// `field=`, which goes on to that input.
    Field(String),
    Json(Value),
    /// `,` ends a name.
    Comma,
    /// `;` ends an action.
    Semicolon,
    /// `-` skips an input, ends a list or declines a question.
    Dash,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Line<'a> {
    text: &'a str,
    /// The seat that the line begins with.
    pub seat: Option<Seat>,
    pub tokens: Vec<Token>,
    /// It ends with `!`: the play happened, even if it breaks a rule.
    pub is_flagged: bool,
    /// It ends with `...`: the play's open questions are not declined.
    pub is_open: bool,
    /// The token that is still being typed, and whose candidates are wanted.
    pub cursor: Option<usize>,
}

pub fn letter(seat: Seat) -> char {
    char::from(b'A'.saturating_add(seat.0))
}

/// The seat that a letter or the start of one of a player's names means.
pub fn seat_called(called: &str, players: &[String]) -> Option<Seat> {
    let key = name_key(called);
    let seats = || (0..).map(Seat).zip(players);
    let lettered = seats().find(|(seat, _)| key.eq_ignore_ascii_case(&letter(*seat).to_string()));
    let begins = |name: &str| name_key(name).starts_with(key.as_str());
    let mut named = seats().filter(|(_, name)| begins(name) || name.split(' ').any(begins));
    let only = named.next().filter(|_| !key.is_empty() && named.next().is_none());
    lettered.or(only).map(|(seat, _)| seat)
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, players: &[String]) -> Verdict<Self> {
        let prefix = text.split_once(':').filter(|(called, _)| !called.contains(['{', '"', '#']));
        let seat = prefix.and_then(|(called, _)| seat_called(called, players));
        let from = prefix.filter(|_| seat.is_some()).map_or(0, |(called, _)| called.len() + 1);
        let mut line = Self {
            text,
            seat,
            tokens: Vec::new(),
            is_flagged: false,
            is_open: false,
            cursor: None,
        };
        line.cut(from)?;
        Ok(line)
    }

    /// Marks the last word as unfinished, or begins an empty one after it.
    pub fn typing(mut self) -> Self {
        let end = self.text.len();
        let is_cut = |it: &Token| matches!(it.kind, Kind::Word(_)) && it.bytes.end == end;
        if !self.tokens.last().is_some_and(is_cut) {
            let kinds = [Kind::Comma, Kind::Word(String::new())];
            self.tokens.extend(kinds.map(|kind| Token { kind, bytes: end..end }));
        }
        Self { cursor: Some(self.tokens.len() - 1), is_open: true, ..self }
    }

    pub fn kind(&self, at: usize) -> Option<&Kind> {
        self.tokens.get(at).map(|token| &token.kind)
    }

    pub fn word(&self, at: usize) -> Option<&str> {
        match self.kind(at)? {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The first token from `at` on that is none of these.
    pub fn past(&self, mut at: usize, marks: &[Kind]) -> usize {
        while self.kind(at).is_some_and(|kind| marks.contains(kind)) {
            at += 1;
        }
        at
    }

    /// The tokens as they were typed.
    pub fn typed(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.bytes(tokens)]
    }

    pub fn offsets(&self, tokens: Range<usize>) -> Range<usize> {
        let Range { start, end } = self.bytes(tokens);
        let units = |end: usize| self.text[..end].encode_utf16().count();
        units(start)..units(end)
    }

    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        let end = self.tokens.last().map_or(self.text.len(), |last| last.bytes.end);
        let start = self.tokens.get(tokens.start).map_or(end, |it| it.bytes.start);
        let last = tokens.last().and_then(|last| self.tokens.get(last));
        start..last.map_or(start, |it| it.bytes.end)
    }

    fn cut(&mut self, mut start: usize) -> Verdict {
        loop {
            let rest = self.text[start..].trim_start();
            start = self.text.len() - rest.len();
            let is_remark =
                rest == "#" || rest.starts_with("# ") || start == 0 && rest.starts_with('#');
            let Some(first) = rest.chars().next().filter(|_| !is_remark) else { return Ok(()) };
            let (kind, length) = match first {
                ',' => (Some(Kind::Comma), 1),
                ';' => (Some(Kind::Semicolon), 1),
                '"' | '“' => quoted(rest, first.len_utf8())?,
                '{' | '[' => json(rest)?,
                _ => self.plain(rest),
            };
            self.tokens.extend(kind.map(|kind| Token { kind, bytes: start..start + length }));
            if self.tokens.len() > MOST_TOKENS {
                return Err(Refusal::malformed(format!("A line has at most {MOST_TOKENS} words.")));
            }
            start += length;
        }
    }

    fn plain(&mut self, rest: &str) -> (Option<Kind>, usize) {
        let word = rest.split(|c: char| c.is_whitespace() || ",;".contains(c)).next().unwrap_or("");
        if let Some((field, _)) = word.split_once('=') {
            return (Some(Kind::Field(field.to_lowercase())), field.len() + 1);
        }
        // A mark counts only at the end, since some cards have one in their names.
        let is_mark = |c: char| "!.… ".contains(c);
        let after = rest[word.len()..].split(" # ").next().unwrap_or("");
        let bare = if after.chars().all(is_mark) { word.trim_end_matches(is_mark) } else { word };
        let marks = &word[bare.len()..];
        self.is_flagged |= marks.contains('!');
        self.is_open |= marks.contains("...") || marks.contains('…');
        let key = name_key(bare);
        let kind = match bare {
            "-" | "–" | "—" => Some(Kind::Dash),
            _ => (!key.is_empty()).then(|| Kind::Word(key.into())),
        };
        (kind, if bare.is_empty() { word.len() } else { bare.len() })
    }
}

fn quoted(rest: &str, quote: usize) -> Verdict<(Option<Kind>, usize)> {
    let mut closings = rest[quote..].match_indices(['"', '”']);
    let (end, closing) =
        closings.next().ok_or_else(|| Refusal::malformed("A quote is not closed."))?;
    Ok((Some(Kind::Quoted(rest[quote..quote + end].to_owned())), quote + end + closing.len()))
}

fn json(rest: &str) -> Verdict<(Option<Kind>, usize)> {
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
    let value = values.next().transpose();
    let value = value.map_err(|cause| Refusal::malformed(format!("In the JSON: {cause}.")))?;
    if !value.as_ref().is_some_and(|value| can_be_stored(value, MOST_DEPTH)) {
        let fault =
            format!("JSON in a line holds no NUL, and is nested at most {MOST_DEPTH} deep.");
        return Err(Refusal::malformed(fault));
    }
    Ok((value.map(Kind::Json), values.byte_offset()))
}

fn can_be_stored(value: &Value, depth: usize) -> bool {
    let inner = |value| depth > 0 && can_be_stored(value, depth - 1);
    match value {
        Value::String(text) => !text.contains('\0'),
        Value::Array(items) => items.iter().all(inner),
        Value::Object(fields) => fields.iter().all(|(name, it)| !name.contains('\0') && inner(it)),
        _ => true,
    }
}
