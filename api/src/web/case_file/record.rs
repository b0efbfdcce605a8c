//! The transcript, and the cards' texts.

use matchbook_domain::{Basis, CardDescription, EventView, Seat, Violation};
use maud::{Markup, html};

use super::Page;

impl Page<'_> {
    /// The script puts the replay into `#table`.
    pub(super) fn record(&self) -> Markup {
        let events = &self.case.events;
        let turns = events.chunk_by(|one, next| (one.game, one.turn) == (next.game, next.turn));
        html! {
            section #record {
                h2 { "The match" }
                p.muted {
                    "Every event, in the order in which it was recorded, with its time in UTC. \
                    Play that was taken back stays in the record, and is struck through. An event \
                    that is marked “declared” is a card's effect as its sender stated it."
                }
                div.match {
                    div.stack #table {}
                    div.panel.story { div.events { ol.log #transcript {
                        @for turn in turns {
                            @if let Some(title) = turn.first().and_then(|it| self.turn_title(it)) {
                                li.turn { (title) }
                            }
                            @for event in turn { "\n" (self.line(event, true)) }
                        }
                    } } }
                }
            }
        }
    }

    fn turn_title(&self, event: &EventView) -> Option<String> {
        let is_series = self.case.events.iter().any(|event| event.game > 1);
        match (event.game, event.turn, is_series) {
            (0, ..) => None,
            (_, 0, false) => Some("Set-up".into()),
            (_, turn, false) => Some(format!("Turn {turn}")),
            (game, 0, true) => Some(format!("Game {game}, set-up")),
            (game, turn, true) => Some(format!("Game {game}, turn {turn}")),
        }
    }

    /// One event. Other parts of the page link to the line that is its `home`.
    pub(super) fn line(&self, event: &EventView, is_home: bool) -> Markup {
        let basis = match event.basis {
            Basis::Checked => None,
            Basis::Declared => Some("declared"),
            Basis::Unchecked => Some("unchecked"),
            Basis::Inferred => Some("inferred"),
            Basis::Resynced => Some("resynced"),
        };
        let is_judged = matches!(
            event.kind.as_str(),
            "dispute_opened" | "ruled" | "appealed" | "reviewed" | "rewound" | "corrected"
        );
        let kind = (!event.violations.is_empty()).then_some("broken");
        let kind = kind.or(is_judged.then_some("judged"));
        let starts_action = event.seq == event.action_seq;
        html! {
            li class=[kind] id=[is_home.then(|| format!("e{}", event.seq))] {
                a href={ "#e" (event.seq) } {
                    span.seq { (event.seq) }
                    span.said {
                        @if event.undone { del { (event.text) } " " span.badge.plain { "Undone" } }
                        @else { (event.text) }
                        @if let Some(basis) = basis { " " small { (basis) } }
                        @if let Some(seq) = event.replaces.filter(|_| starts_action) {
                            " " small { "replaces event " (seq) }
                        }
                        @for Violation { message, .. } in &event.violations {
                            span.violation {
                                span.badge.bad { "Rule broken" } " " (self.in_plain_words(message))
                            }
                        }
                        @if let Some(reason) = &event.reason { q dir="auto" { (reason) } }
                    }
                    @if starts_action { time { (event.at.format("%H:%M:%S").to_string()) } }
                }
            }
        }
    }

    /// A violation's message is in the chain, where it calls seats by number and cards by id.
    pub(super) fn in_plain_words(&self, message: &str) -> String {
        let (mut said, mut words) = (Vec::new(), message.split(' ').peekable());
        while let Some(word) = words.next() {
            let digit = words.peek().and_then(|next| next.split_at_checked(1));
            let seat = digit.and_then(|(digit, rest)| Some((Seat(digit.parse().ok()?), rest)));
            if let Some((seat, rest)) = seat.filter(|_| word.eq_ignore_ascii_case("seat")) {
                said.push(self.name(seat) + rest);
                words.next();
                continue;
            }
            let id = word.trim_matches(|c: char| !c.is_alphanumeric());
            let card = self.case.cards.get(id).filter(|_| id.contains('-'));
            let word = card.map_or(word.to_owned(), |card| word.replacen(id, &card.name, 1));
            said.push(word.replace('`', ""));
        }
        said.join(" ")
    }

    pub(super) fn has_texts(&self) -> bool {
        self.case.cards.values().any(|card| !card.texts.is_empty())
    }

    pub(super) fn cards(&self) -> Markup {
        let mut cards: Vec<&CardDescription> = self.case.cards.values().collect();
        cards.sort_by(|one, other| one.name.cmp(&other.name));
        cards.dedup_by(|one, other| one.name == other.name && one.texts == other.texts);
        let (worded, plain): (Vec<_>, Vec<_>) =
            cards.into_iter().partition(|card| !card.texts.is_empty());
        let plain: Vec<_> = plain.iter().map(|card| card.name.as_str()).collect();
        html! {
            @if self.has_texts() {
                section #cards {
                    h2 { "Cards" }
                    p.muted { "The cards that this copy shows, as the match's card data words them." }
                    div.printings {
                        @for card in worded {
                            "\n" article {
                                h3 { (card.name) }
                                @for text in &card.texts {
                                    p {
                                        @if text.name != card.name { strong { (text.name) ": " } }
                                        (text.text)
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
}
