//! The cards' texts, printing by printing.

use matchbook_domain::CardDescription;
use maud::{Markup, html};
use serde_json::{Map, Value, json};

use super::Page;
use crate::service::Case;

/// The facts that are printed as one number, with their words.
const FIGURES: [(&str, &str); 6] = [
    ("hp", "HP"),
    ("cost", "Build cost"),
    ("force", "Force cost"),
    ("speed", "Speed"),
    ("power", "Power"),
    ("health", "Health"),
];
/// The facts that the replay shows of a printing, beside its texts.
const IN_REPLAY: [&str; 4] = ["print", "set", "hp", "attacks"];

#[derive(PartialEq)]
pub(super) struct Card<'a> {
    name: &'a str,
    /// Whether the record says which printing it is.
    is_known: bool,
    /// Each with the printings that have it, newest first.
    faces: Vec<(Face<'a>, Vec<&'a str>)>,
}

/// What one printing says.
#[derive(PartialEq)]
struct Face<'a> {
    figures: Vec<String>,
    lines: Vec<Line<'a>>,
}

/// An attack, an Ability or the card's own text.
#[derive(PartialEq)]
struct Line<'a> {
    name: &'a str,
    /// An attack's cost and damage.
    figures: Vec<String>,
    text: Option<&'a str>,
}

/// The cards that the viewer has met, by name.
pub(super) fn worded(case: &Case) -> Vec<Card<'_>> {
    let mut cards = Vec::new();
    for (id, printings) in &case.printings {
        let Some(met) = case.cards.get(id) else { continue };
        let is_known = printings.iter().any(|printing| printing.id.as_ref() == Some(id));
        let mut card = Card { name: &met.name, is_known, faces: Vec::new() };
        let mut printings: Vec<_> = printings.iter().collect();
        printings.sort_by_key(|printing| fact(printing, "released").as_str());
        for printing in printings.into_iter().rev() {
            let (face, label) = (Face::of(printing), label(printing));
            match card.faces.iter_mut().find(|(other, _)| *other == face) {
                Some((_, labels)) => labels.extend(label),
                None => card.faces.push((face, label.into_iter().collect())),
            }
        }
        cards.push(card);
    }
    cards.sort_by_key(|card| card.name);
    cards.dedup();
    cards
}

fn fact<'a>(printing: &'a CardDescription, name: &str) -> &'a Value {
    printing.facts.as_ref().map_or(&Value::Null, |facts| &facts[name])
}

fn label(printing: &CardDescription) -> Option<&str> {
    let printed = fact(printing, "print").as_str().or(fact(printing, "set").as_str());
    printed.or(printing.id.as_deref().filter(|&id| id != printing.name))
}

impl Card<'_> {
    fn has_text(&self) -> bool {
        self.faces.iter().any(|(face, _)| !face.lines.is_empty())
    }
}

impl<'a> Face<'a> {
    fn of(printing: &'a CardDescription) -> Self {
        let figure = |(name, word)| Some(format!("{word} {}", fact(printing, name).as_u64()?));
        let attacks = fact(printing, "attacks").as_array().into_iter().flatten();
        let attacks: Vec<_> = attacks.filter_map(Line::of_attack).collect();
        let texts = printing.texts.iter();
        let mut lines: Vec<_> = texts
            .map(|it| Line { name: &it.name, figures: Vec::new(), text: Some(&it.text) })
            .filter(|line| !attacks.iter().any(|it| (it.name, it.text) == (line.name, line.text)))
            .collect();
        lines.extend(attacks);
        Self { figures: FIGURES.into_iter().filter_map(figure).collect(), lines }
    }

    fn draw(&self, card: &str) -> Markup {
        html! {
            @if !self.figures.is_empty() { p.muted { (self.figures.join(" · ")) } }
            @for Line { name, figures, text } in &self.lines {
                p {
                    @if *name != card {
                        strong { (name) }
                        @if !figures.is_empty() { " (" (figures.join("; ")) ")" }
                        @if text.is_some() { ": " }
                    }
                    (text.unwrap_or_default())
                }
            }
        }
    }
}

impl<'a> Line<'a> {
    fn of_attack(attack: &'a Value) -> Option<Self> {
        let cost = attack["cost"].as_array().map(|cost| {
            let types: Vec<_> = cost.iter().filter_map(Value::as_str).collect();
            if types.is_empty() { "no Energy".to_owned() } else { types.join(", ") }
        });
        let mark = attack["mark"].as_str().unwrap_or_default();
        let damage = attack["damage"].as_u64().filter(|&damage| damage > 0);
        let damage = damage.map(|damage| format!("{damage}{mark} damage"));
        let figures = cost.into_iter().chain(damage).collect();
        Some(Self { name: attack["name"].as_str()?, figures, text: attack["wording"].as_str() })
    }
}

impl Page<'_> {
    pub(super) fn has_texts(&self) -> bool {
        self.cards.iter().any(Card::has_text)
    }

    pub(super) fn cards(&self) -> Markup {
        let (worded, plain): (Vec<_>, Vec<_>) = self.cards.iter().partition(|it| it.has_text());
        let (clear, doubtful): (Vec<_>, Vec<_>) =
            worded.into_iter().partition(|card| card.faces.len() == 1);
        let mut plain: Vec<_> = plain.iter().map(|card| card.name).collect();
        plain.dedup();
        html! {
            @if self.has_texts() {
                section #cards {
                    h2 { "Cards" }
                    p.muted { "The cards that this copy shows, as the match's card data words them." }
                    div.printings {
                        @for card in clear { @for (face, labels) in &card.faces {
                            "\n" article {
                                h3 { (card.name) }
                                small {
                                    @if !card.is_known { "The printing is not known. These read alike: " }
                                    (labels.join(", "))
                                }
                                (face.draw(card.name))
                            }
                        } }
                    }
                    @for card in doubtful {
                        "\n" div.doubtful {
                            h3 { (card.name) }
                            p.muted {
                                "The printing is not known. The card data has these "
                                (card.faces.len()) " different cards of this name, and the record \
                                does not say which was played."
                            }
                            div.printings {
                                @for (face, labels) in &card.faces {
                                    "\n" article {
                                        h4 { (card.name) " " small { (labels.join(", ")) } }
                                        (face.draw(card.name))
                                    }
                                }
                            }
                        }
                    }
                    @if !plain.is_empty() {
                        p.muted { "The card data has no text for: " (plain.join(", ")) "." }
                    }
                }
            }
        }
    }

    /// The match's cards as the pages know them, each with the `printings` that it may be.
    pub(super) fn cards_data(&self) -> Map<String, Value> {
        let brief = |printing: &CardDescription| {
            let facts = IN_REPLAY.into_iter().map(|name| (name, fact(printing, name)));
            let facts = facts.filter(|(_, value)| !value.is_null());
            let facts: Value = facts.map(|(name, value)| (name, value.clone())).collect();
            json!({"id": printing.id, "name": printing.name, "facts": facts, "texts": printing.texts})
        };
        let card = |(id, card): (&String, &CardDescription)| {
            let printings: Value =
                self.case.printings.get(id).into_iter().flatten().map(brief).collect();
            (
                id.clone(),
                json!({"id": id, "name": card.name, "facts": card.facts, "printings": printings}),
            )
        };
        self.case.cards.iter().map(card).collect()
    }
}
