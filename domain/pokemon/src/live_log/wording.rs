//! Matches sentences against one language's wording, which is data.
//!
//! A template is text with `{slots}` and `<this|that>` choices. Each slot fills the field of
//! that name in a [`Statement`]. `{text}` and `{aside}` stand for any words.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::statement::Statement;

pub(super) static LANGUAGES: LazyLock<Vec<Wording>> = LazyLock::new(|| {
    let sources = [
        include_str!("wording/en.json"),
        include_str!("wording/de.json"),
        include_str!("wording/es.json"),
        include_str!("wording/fr.json"),
        include_str!("wording/it.json"),
        include_str!("wording/pt.json"),
    ];
    sources.map(Wording::new).into()
});

const LONGEST_NAME: usize = 80;
const LONGEST_TEXT: usize = 300;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    language: String,
    statements: BTreeMap<String, Vec<String>>,
    /// Likely wordings of statements that no real log at hand has in this language.
    unattested: BTreeMap<String, Vec<String>>,
    /// How the names of Energy cards are formed, which tells them from Tools.
    energy: Vec<String>,
    /// How a number of unnamed cards is written.
    cards: Vec<String>,
    /// For a slot, the words that can fill it and the value of each.
    words: BTreeMap<String, BTreeMap<String, Value>>,
    /// Words that show a would-be name to be part of a sentence that we do not know.
    never_in_names: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Wording {
    source: Source,
    /// The most specific first.
    templates: Vec<Template>,
    cards: Vec<Vec<Part>>,
    energy: Vec<Vec<Part>>,
}

#[derive(Debug)]
struct Template {
    kind: String,
    parts: Vec<Part>,
    /// Text that every matching sentence holds, which rules most templates out at once.
    anchor: String,
}

#[derive(Debug)]
enum Part {
    Literal(String),
    Slot(String),
}

type Fields = Map<String, Value>;

impl Wording {
    fn new(json: &str) -> Self {
        let source: Source = serde_json::from_str(json).expect("the wording is valid");
        let mut templates = Vec::new();
        for (kind, written) in source.statements.iter().chain(&source.unattested) {
            templates.extend(compile(written).map(|parts| Template::new(kind, parts)));
        }
        templates.sort_by_key(|template| Reverse(template.weight()));
        let (cards, energy) = (compile(&source.cards).collect(), compile(&source.energy).collect());
        Self { source, templates, cards, energy }
    }

    pub fn language(&self) -> &str {
        &self.source.language
    }

    pub fn is_english(&self) -> bool {
        self.language() == "en"
    }

    /// What a sentence says, given the players' handles in order of seat.
    pub fn read(&self, sentence: &str, handles: &[String]) -> Option<Statement> {
        let mut templates = self.templates.iter().filter(|it| sentence.contains(&it.anchor));
        templates.find_map(|Template { kind, parts, .. }| {
            let mut fields = self.fill(parts, sentence, Some(handles))?;
            fields.insert("type".into(), kind.as_str().into());
            Statement::deserialize(Value::Object(fields)).ok()
        })
    }

    /// The handle in a sentence of this kind, for use before the handles are known.
    pub fn handle_in(&self, sentence: &str, kind: &str) -> Option<String> {
        let mut templates =
            self.templates.iter().filter(|it| it.kind == kind && sentence.contains(&it.anchor));
        let fields = templates.find_map(|it| self.fill(&it.parts, sentence, None))?;
        Some(fields.get("who")?.as_str()?.to_owned())
    }

    fn fill(&self, parts: &[Part], text: &str, handles: Option<&[String]>) -> Option<Fields> {
        let (slot, later) = match parts {
            [] => return text.is_empty().then(Fields::new),
            [Part::Literal(literal), later @ ..] => {
                return self.fill(later, after(text, literal)?, handles);
            }
            [Part::Slot(slot), later @ ..] => (slot.as_str(), later),
        };
        let finish = |value: &dyn Fn() -> Option<Value>, rest: &str| {
            let mut fields = self.fill(later, rest, handles)?;
            fields.insert(slot.into(), value()?);
            Some(fields)
        };
        let mut words = self.source.words.get(slot).into_iter().flatten();
        let worded = words.find_map(|(word, it)| finish(&|| Some(it.clone()), after(text, word)?));
        worded.or_else(|| match (slot, handles) {
            ("who" | "owner" | "other_owner", Some(handles)) => {
                // One handle may begin with the other.
                let mut seats: Vec<_> = handles.iter().enumerate().collect();
                seats.sort_by_key(|(_, name)| Reverse(name.len()));
                seats.into_iter().find_map(|(seat, name)| {
                    finish(&|| Some(seat.into()), text.strip_prefix(name)?)
                })
            }
            ("count" | "number" | "damage" | "heads", _) => {
                let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
                let number: u16 = text.strip_suffix(rest)?.parse().ok()?;
                finish(&|| Some(number.into()), rest)
            }
            _ if self.source.words.contains_key(slot) => None,
            _ => {
                let longest = if slot == "text" { LONGEST_TEXT } else { LONGEST_NAME };
                (1..=longest.min(text.len()))
                    .filter_map(|at| text.split_at_checked(at))
                    .find_map(|(taken, rest)| finish(&|| self.value(slot, taken), rest))
            }
        })
    }

    fn value(&self, slot: &str, text: &str) -> Option<Value> {
        match slot {
            "text" | "aside" | "who" => Some(text.into()),
            "cards" => match self.cards.iter().find_map(|parts| self.fill(parts, text, None)) {
                Some(count) => Some(count.into()),
                None => self.is_name(text).then(|| json!({"count": 1, "names": [text]})),
            },
            _ => self.is_name(text).then(|| text.into()),
        }
    }

    pub fn is_energy(&self, name: &str) -> bool {
        self.energy.iter().any(|parts| self.fill(parts, name, None).is_some())
    }

    pub fn is_name(&self, text: &str) -> bool {
        text.len() <= LONGEST_NAME
            && text.contains(char::is_alphabetic)
            && !text.contains(char::is_control)
            && !self.source.never_in_names.iter().any(|words| text.contains(words))
    }
}

impl Template {
    fn new(kind: &str, parts: Vec<Part>) -> Self {
        let plain =
            parts.iter().filter_map(Part::literal).flat_map(|it| it.split(|c: char| !c.is_ascii()));
        let anchor = plain.max_by_key(|run| run.len()).unwrap_or_default().to_owned();
        Self { kind: kind.to_owned(), parts, anchor }
    }

    /// How specific the template is. More specific templates are tried first.
    fn weight(&self) -> usize {
        let weight = |part: &Part| match part {
            Part::Literal(text) => text.len(),
            Part::Slot(slot) if slot == "text" || slot == "aside" => 0,
            Part::Slot(_) => 8,
        };
        self.parts.iter().map(weight).sum()
    }
}

impl Part {
    fn literal(&self) -> Option<&str> {
        match self {
            Self::Literal(text) => Some(text),
            Self::Slot(_) => None,
        }
    }
}

/// The text after `literal`. Pasting loses accents, so any character stands for an accented one.
fn after<'a>(text: &'a str, literal: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    let same =
        |wanted: char| rest.next().is_some_and(|found| found == wanted || !wanted.is_ascii());
    literal.chars().all(same).then_some(rest.as_str())
}

fn compile(templates: &[String]) -> impl Iterator<Item = Vec<Part>> {
    templates.iter().flat_map(|template| choices(template)).map(|template| {
        let pieces = template.split(['{', '}']).enumerate().filter(|(_, piece)| !piece.is_empty());
        let part = |(index, piece): (usize, &str)| match index % 2 {
            0 => Part::Literal(piece.to_owned()),
            _ => Part::Slot(piece.to_owned()),
        };
        pieces.map(part).collect()
    })
}

fn choices(template: &str) -> Vec<String> {
    let Some((before, (options, after))) =
        template.split_once('<').and_then(|(before, rest)| Some((before, rest.split_once('>')?)))
    else {
        return vec![template.to_owned()];
    };
    options.split('|').flat_map(|option| choices(&format!("{before}{option}{after}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No template is hidden by another, or lacks a slot that its statement needs.
    #[test]
    fn every_template_reads_as_its_own_kind() {
        let handles = ["Ann de Wit".to_owned(), "Ann".to_owned()];
        for wording in LANGUAGES.iter() {
            for Template { kind, parts, .. } in &wording.templates {
                let word = |part: &'_ Part| match part {
                    Part::Literal(text) => text.clone(),
                    Part::Slot(slot) => match (slot.as_str(), wording.source.words.get(slot)) {
                        ("who" | "owner" | "other_owner", _) => handles[0].clone(),
                        ("count" | "number" | "damage" | "heads", _) => "2".to_owned(),
                        (_, Some(words)) => words.keys().next().unwrap().clone(),
                        _ => "(x1_2) Mr. Pip de Luth's Kit".to_owned(),
                    },
                };
                let sentence: String = parts.iter().map(word).collect();
                let read = format!("{:?}", wording.read(&sentence, &handles)).to_lowercase();
                let name = read.split(['(', ' ', ')']).nth(1);
                assert_eq!(name, Some(&*kind.replace('_', "")), "{sentence}");
                assert!(!read.contains("seat(1)"), "{sentence}");
            }
        }
    }
}
