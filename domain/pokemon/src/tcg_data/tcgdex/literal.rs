//! Reads the object literal in one of TCGdex's TypeScript files. Nothing is ever run.

use std::sync::LazyLock;

use matchbook_core::{ReadError, text};
use regex::Regex;
use serde::de::DeserializeOwned;

/// The JSON5 reader recurses, and real files are five levels deep.
const MAX_DEPTH: usize = 32;

const STRING: &str = r#""(?:\\(?s:.)|[^"\\\n])*""#;

static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s*const\s+\w+\s*:\s*(Card|Set|Serie)\s*=\s*").expect("the pattern is valid")
});

static STRINGS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(STRING).expect("the pattern is valid"));

/// Strings and comments are matched so that nothing inside them is taken for a bracket or a name.
static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    let tokens = [
        &format!(r"{STRING}(?:\s*\+\s*{STRING})*"),
        r"'(?:\\(?s:.)|[^'\\\n])*'",
        r"//.*|/\*(?s:.)*?\*/",
        r": *[A-Za-z_][A-Za-z0-9_]*",
        r"[\[\]{}]",
    ];
    Regex::new(&tokens.join("|")).expect("the patterns are valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declared {
    Card,
    /// Or a series of sets.
    Set,
}

/// The one constant that a file declares.
pub(super) struct Literal {
    pub declared: Declared,
    /// It has the same line numbers as the file.
    json5: String,
}

impl Literal {
    /// `None` for a file that declares no card, set or series.
    pub fn find(bytes: &[u8]) -> Result<Option<Self>, ReadError> {
        let text = text::decode(bytes)?;
        let Some(found) = DECLARATION.captures(&text) else { return Ok(None) };
        let declared = if &found[1] == "Card" { Declared::Card } else { Declared::Set };
        let (before, rest) = text.split_at(found.get_match().end());
        Ok(Some(Self { declared, json5: line_ends(before) + &to_json5(rest)? }))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        json5::from_str(&self.json5).map_err(|error| ReadError::new(error.to_string()))
    }
}

/// The literal that `source` starts with, without the two things in it that JSON5 lacks. Strings
/// that are added together are joined, and a name such as `undefined` becomes null.
fn to_json5(source: &str) -> Result<String, ReadError> {
    let (mut json5, mut copied, mut depth) = (String::new(), 0, 0usize);
    for token in TOKENS.find_iter(source) {
        json5 += &source[copied..token.start()];
        copied = token.end();
        match token.as_str() {
            sum if sum.starts_with('"') && sum.contains('+') => json5 += &joined(sum),
            name if name.starts_with(':') => json5 += ": null",
            other => json5 += other,
        }
        match token.as_str() {
            "{" | "[" if depth == MAX_DEPTH => {
                return Err(ReadError::new("it is nested too deeply"));
            }
            "{" | "[" => depth += 1,
            "}" | "]" if depth <= 1 => return Ok(json5),
            "}" | "]" => depth -= 1,
            _ => {}
        }
    }
    Err(ReadError::new("its object is never closed"))
}

fn joined(sum: &str) -> String {
    let parts = STRINGS.find_iter(sum).map(|part| &sum[part.start() + 1..part.end() - 1]);
    format!("\"{}\"{}", parts.collect::<String>(), line_ends(&STRINGS.replace_all(sum, "")))
}

fn line_ends(text: &str) -> String {
    text.matches('\n').collect()
}
