//! Cuts a card's text box into texts, and a text into words.

use std::sync::LazyLock;

use regex::Regex;

use super::grammar::subtype;
use crate::Arena;
use crate::facts::{Facts, Kind, identity};

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Some sets have no dividers, and only a cost or a label shows where an ability starts.
static NEXT_ABILITY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)[.;)] +(\[pilot\]|reserves:|(?:pay |[0-9]+ force pay|\[?tap\b)[^.;()]{0,60}?->)")
});
static GRANT: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)\[pilot\]|gets ?[:'&]|["“*]"#));
/// A sentence in brackets repeats the rulebook. Any other words in brackets are part of the text.
static REMINDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\([A-Z][^()]{8,}\)"));
static MARK: LazyLock<Regex> = LazyLock::new(|| pattern(r#"->|[,.:;*"()]"#));

pub fn texts(text_box: &str) -> Vec<&str> {
    let mut texts = Vec::new();
    for paragraph in text_box.split('|') {
        let mut start = 0;
        for next in NEXT_ABILITY.captures_iter(paragraph).filter_map(|it| it.get(1)) {
            let before = &paragraph[start..next.start()];
            let is_bracketed = before.matches('(').count() > before.matches(')').count();
            if !is_bracketed && !GRANT.is_match(before) {
                texts.push(before);
                start = next.start();
            }
        }
        texts.push(&paragraph[start..]);
    }
    let trimmed = texts.into_iter().map(|it| it.trim().trim_end_matches(';'));
    trimmed.filter(|it| !it.is_empty()).collect()
}

/// Lower-case words and marks, each followed by one space, with `~` for the card's own name.
pub fn words(text: &str, name: &str, facts: &Facts) -> String {
    let mut words = format!(" {}", spaced(&REMINDER.replace_all(text, ".")));
    while words.contains(" . . ") {
        words = words.replace(" . . ", " . ");
    }
    let whole = spaced(name.split(" (").next().unwrap_or(name));
    // A person goes by any part of their name.
    let is_person =
        facts.kind == Kind::Unit && facts.arenas == [Arena::Character] && identity(name).is_some();
    let is_short_name =
        |it: &&str| is_person && it.len() > 2 && *it != "the" && subtype(it).is_none();
    let parts = whole.split(' ').filter(is_short_name);
    let unhyphenated = whole.replace('-', " ");
    for name in [whole.trim_end(), unhyphenated.trim_end()]
        .into_iter()
        .chain(parts)
        .filter(|it| subtype(it).is_none())
    {
        words = words.replace(&format!(" {name} "), " ~ ");
    }
    words.replace(" the ~ ", " ~ ").split_off(1)
}

fn spaced(text: &str) -> String {
    let text = text.to_lowercase().replace(['“', '”'], "\"").replace('’', "'").replace('→', "->");
    MARK.replace_all(&text, " $0 ").split_whitespace().flat_map(|word| [word, " "]).collect()
}
