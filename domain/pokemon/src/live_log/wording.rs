//! Matches sentences against one language's wording, which is data.
//!
//! Each slot of a template fills the field of that name in a [`Statement`]. `{text}` and `{aside}`
//! stand for any words, and `{unnamed}` for the words that stand in for a card's name.

mod template;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::template::{Part, Template, after};
use super::statement::Statement;

/// English is the first.
pub(super) static LANGUAGES: LazyLock<Vec<Wording>> = LazyLock::new(|| {
    let sources = [
        include_str!("wording/en.json"),
        include_str!("wording/de.json"),
        include_str!("wording/es.json"),
        include_str!("wording/es-mx.json"),
        include_str!("wording/fr.json"),
        include_str!("wording/it.json"),
        include_str!("wording/pt.json"),
    ];
    sources.map(Wording::new).into()
});

const LONGEST_NAME: usize = 80;
const LONGEST_TEXT: usize = 300;
/// The slots for a card that is on the table before the line.
const IN_PLAY: [&str; 3] = ["pokemon", "other", "onto"];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    /// The card data's codes for the languages that cards may be named in, the likeliest first.
    languages: Vec<String>,
    statements: BTreeMap<String, Vec<String>>,
    /// How each reason for a win is worded.
    endings: BTreeMap<String, Vec<String>>,
    /// How the names of Energy cards are formed, which tells them from Tools.
    energy: Vec<String>,
    /// How unnamed cards are written. Without a count it is one card.
    cards: Vec<String>,
    /// For a slot, the words that can fill it and the value of each.
    words: BTreeMap<String, BTreeMap<String, Value>>,
    /// Words that show a would-be name to be part of a sentence that we do not know.
    never_in_names: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Wording {
    source: Source,
    /// Each with the kind of its statement, the most specific first.
    statements: Vec<(String, Template)>,
    endings: Vec<(String, Template)>,
    cards: Vec<Template>,
    energy: Vec<Template>,
}

/// What slots are held to, as far as it is known.
#[derive(Clone, Copy, Default)]
struct Known<'a> {
    handles: Option<&'a [String]>,
    cards: Option<&'a HashSet<String>>,
}

type Fields = Map<String, Value>;

impl Wording {
    fn new(json: &str) -> Self {
        let source: Source = serde_json::from_str(json).expect("the wording is valid");
        let by_kind = |written: &BTreeMap<String, Vec<String>>| {
            let mut all = Vec::new();
            for (kind, written) in written {
                all.extend(Template::compile(written).map(|template| (kind.clone(), template)));
            }
            all.sort_by_key(|(_, template)| Reverse(template.weight()));
            all
        };
        Self {
            statements: by_kind(&source.statements),
            endings: by_kind(&source.endings),
            cards: Template::compile(&source.cards).collect(),
            energy: Template::compile(&source.energy).collect(),
            source,
        }
    }

    /// The language's code, without a region.
    pub fn language(&self) -> &str {
        self.languages().first().and_then(|code| code.split('-').next()).unwrap_or_default()
    }

    /// The codes that a card's name may be found under. Latin America long had Spain's cards.
    pub fn languages(&self) -> &[String] {
        &self.source.languages
    }

    pub fn is_english(&self) -> bool {
        self.language() == "en"
    }

    /// What a sentence says, given the players' handles in order of seat.
    pub fn read(&self, sentence: &str, handles: &[String]) -> Option<Statement> {
        self.read_among(sentence, handles, &HashSet::new())
    }

    /// The same, given the cards that the log has named so far. They show where two names part
    /// when one holds the word between them, as in "Energia a Jato a Pikachu".
    pub fn read_among(
        &self,
        sentence: &str,
        handles: &[String],
        cards: &HashSet<String>,
    ) -> Option<Statement> {
        let known = Known { handles: Some(handles), cards: None };
        let is_new =
            |name: &Value| name.as_str().is_some_and(|name| !cards.contains(untagged(name)));
        let mut templates = self.statements.iter().filter(|(_, it)| it.may_match(sentence));
        templates.find_map(|(kind, Template { parts, .. })| {
            let mut fields = self.fill(parts, sentence, known)?;
            if IN_PLAY.iter().filter_map(|&slot| fields.get(slot)).any(is_new) {
                let known = Known { cards: Some(cards), ..known };
                fields = self.fill(parts, sentence, known).unwrap_or(fields);
            }
            statement(kind, fields)
        })
    }

    /// The handle in a sentence of this kind, for use before the handles are known.
    pub fn handle_in(&self, sentence: &str, kind: &str) -> Option<String> {
        let mut templates =
            self.statements.iter().filter(|(own, it)| own == kind && it.may_match(sentence));
        let fields =
            templates.find_map(|(_, it)| self.fill(&it.parts, sentence, Known::default()))?;
        Some(fields.get("who")?.as_str()?.to_owned())
    }

    fn fill(&self, parts: &[Part], text: &str, known: Known) -> Option<Fields> {
        let (slot, later) = match parts {
            [] => return text.is_empty().then(Fields::new),
            [Part::Literal(literal), later @ ..] => {
                return self.fill(later, after(text, literal)?, known);
            }
            [Part::Slot(slot), later @ ..] => (slot.as_str(), later),
        };
        let finish = |value: &dyn Fn() -> Option<Value>, rest: &str| {
            let mut fields = self.fill(later, rest, known)?;
            fields.insert(slot.into(), value()?);
            Some(fields)
        };
        let mut words = self.source.words.get(slot).into_iter().flatten();
        let worded = words.find_map(|(word, it)| finish(&|| Some(it.clone()), after(text, word)?));
        worded.or_else(|| match (slot, known.handles) {
            ("who" | "owner" | "other_owner", Some(handles)) => {
                // One handle may begin with the other.
                let mut seats: Vec<_> = handles.iter().enumerate().collect();
                seats.sort_by_key(|(_, name)| Reverse(name.len()));
                seats.into_iter().find_map(|(seat, name)| {
                    finish(&|| Some(seat.into()), text.strip_prefix(name)?)
                })
            }
            ("count" | "number" | "damage" | "landed", _) => {
                let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
                let number: u16 = text.strip_suffix(rest)?.parse().ok()?;
                finish(&|| Some(number.into()), rest)
            }
            _ if self.source.words.contains_key(slot) => None,
            _ => {
                let is_text = matches!(slot, "text" | "ending");
                let longest = if is_text { LONGEST_TEXT } else { LONGEST_NAME };
                (1..=longest.min(text.len()))
                    .filter_map(|at| text.split_at_checked(at))
                    .find_map(|(taken, rest)| finish(&|| self.value(slot, taken, known), rest))
            }
        })
    }

    fn value(&self, slot: &str, text: &str, known: Known) -> Option<Value> {
        match (slot, known.cards) {
            ("text" | "aside" | "who", _) => Some(text.into()),
            // The client falls back on English for a reason that it has no translation of.
            ("ending", _) => Some(self.ending(text).or_else(|| LANGUAGES[0].ending(text)).into()),
            ("name", _) => self.is_phrase(text).then(|| text.into()),
            ("unnamed", _) => self.unnamed(text).map(Value::from),
            ("cards", _) => match self.unnamed(text) {
                Some(count) => Some(json!({"count": count})),
                None => self.is_name(text).then(|| json!({"count": 1, "names": [text]})),
            },
            (_, Some(cards)) if IN_PLAY.contains(&slot) => {
                cards.contains(untagged(text)).then(|| text.into())
            }
            _ => self.is_name(text).then(|| text.into()),
        }
    }

    fn matches(&self, template: &Template, text: &str) -> Option<Fields> {
        self.fill(&template.parts, text, Known::default())
    }

    fn ending(&self, reason: &str) -> Option<&str> {
        let fits = |it: &Template| it.may_match(reason) && self.matches(it, reason).is_some();
        self.endings.iter().find(|(_, template)| fits(template)).map(|(kind, _)| kind.as_str())
    }

    /// How many cards the words stand for, if they name none.
    pub fn unnamed(&self, text: &str) -> Option<u64> {
        let fields = self.cards.iter().find_map(|template| self.matches(template, text))?;
        fields.get("count").map_or(Some(1), Value::as_u64)
    }

    pub fn is_energy(&self, name: &str) -> bool {
        self.energy.iter().any(|template| self.matches(template, name).is_some())
    }

    /// Whether the words can be one card's name, with or without its id.
    pub fn is_name(&self, text: &str) -> bool {
        let name = untagged(text);
        let first_word = name.split([' ', '\'']).next().unwrap_or_default();
        let mut brackets = name.split('(').skip(1).filter_map(|it| it.split_once(')'));
        self.is_phrase(text)
            && !first_word.chars().all(char::is_lowercase)
            && !brackets.any(|(id, _)| id.contains('_'))
    }

    /// Whether the words can name a card, an attack or an Ability.
    fn is_phrase(&self, text: &str) -> bool {
        text.len() <= LONGEST_NAME
            && text.contains(char::is_alphabetic)
            && !text.contains(char::is_control)
            && !self.source.never_in_names.iter().any(|words| text.contains(words))
    }
}

/// A card's name without its id. Words in brackets alone, such as "(hidden)", leave nothing.
fn untagged(text: &str) -> &str {
    match text.strip_prefix('(') {
        Some(tagged) => tagged.split_once(") ").map_or("", |(_, name)| name),
        None => text,
    }
}

/// Works out the fields that a sentence gives only indirectly.
fn statement(kind: &str, mut fields: Fields) -> Option<Statement> {
    let number = |slot: &str| fields.get(slot)?.as_u64();
    match kind {
        "flips" => {
            let (landed, count) = (number("landed")?, number("count")?);
            let others = count.checked_sub(landed)?;
            let heads = if fields.get("coin")? == "heads" { landed } else { others };
            fields.insert("heads".into(), heads.into());
        }
        // Only a line that names one player twice puts the owner in doubt. This one names a card.
        "counters" if !fields.contains_key("who") => {
            let opponent = number("owner")? ^ 1;
            fields.insert("who".into(), opponent.into());
        }
        _ => {}
    }
    fields.insert("type".into(), kind.into());
    Statement::deserialize(Value::Object(fields)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No template is hidden by another, or lacks a slot that its statement needs.
    #[test]
    fn every_template_reads_as_its_own_kind() {
        let handles = ["Ann de Wit".to_owned(), "Ann".to_owned()];
        for wording in LANGUAGES.iter() {
            for (kind, Template { parts, .. }) in &wording.statements {
                let word = |part: &'_ Part| match part {
                    Part::Literal(text) => text.clone(),
                    Part::Slot(slot) => match (slot.as_str(), wording.source.words.get(slot)) {
                        ("who" | "owner" | "other_owner", _) => handles[0].clone(),
                        ("count" | "number" | "damage" | "landed", _) => "2".to_owned(),
                        ("unnamed", _) => sample(wording.cards.last().unwrap()),
                        // German words a discard as it does a card put on the deck.
                        ("to", Some(words)) => {
                            words.iter().find(|it| it.1 == "deck_top").unwrap().0.clone()
                        }
                        (_, Some(words)) => words.keys().next().unwrap().clone(),
                        _ => "(x1_2) Mr. Pip de Luth's Kit".to_owned(),
                    },
                };
                let sentence: String = parts.iter().map(word).collect();
                let read = format!("{:?}", wording.read(&sentence, &handles)).to_lowercase();
                let name = read.split(['(', ' ', ')']).nth(1);
                assert_eq!(name, Some(&*kind.replace('_', "")), "{sentence}");
                assert!(!read.contains("who: seat(1)") || kind == "counters", "{sentence}");
                assert!(!read.contains("owner: seat(1)"), "{sentence}");
            }
        }
    }

    #[test]
    fn every_language_has_every_kind_of_statement() {
        let kinds = |wording: &'static Wording| Vec::from_iter(wording.source.statements.keys());
        for wording in LANGUAGES.iter() {
            assert_eq!(kinds(wording), kinds(&LANGUAGES[0]), "{}", wording.language());
        }
    }

    fn sample(template: &Template) -> String {
        let word = |part: &Part| match part {
            Part::Literal(text) => text.clone(),
            Part::Slot(_) => "2".to_owned(),
        };
        template.parts.iter().map(word).collect()
    }
}
