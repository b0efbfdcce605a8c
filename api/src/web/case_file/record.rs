//! The transcript.

use matchbook_domain::{Basis, EventView, Seat, Violation};
use maud::{Markup, html};

use super::{Page, source};

/// How the transcript marks each basis, and what that means.
#[rustfmt::skip]
const MARKS: [(Basis, &str, &str); 5] = [
    (Basis::Checked, "no mark",
        "The service applied the game's rules to the event. A rule that it broke is shown beside it."),
    (Basis::Declared, "declared",
        "It is a card's effect as it was stated. The service did not check it against the card's text."),
    (Basis::Unchecked, "unchecked",
        "The service lacked what it needed for a check, such as a card's facts or the meaning of its text."),
    (Basis::Inferred, "inferred",
        "The source did not say, so the import or a member of staff chose what fits. It may be wrong, and shows no breach of a rule."),
    (Basis::Resynced, "resynced",
        "The table was stated anew after a gap in the record. The play that led to it is not recorded, and was not checked."),
];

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
                    Play that was taken back stays in the record, and is struck through."
                    @if let Some(source) = self.case.source { " " (source::account(source)) }
                }
                dl.marks {
                    @for (basis, word, meaning) in MARKS {
                        @if events.iter().any(|event| event.basis == basis) {
                            div { dt { (word) } dd { (meaning) } }
                        }
                    }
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
        let mark = MARKS.into_iter().find(|(basis, ..)| *basis == event.basis);
        let mark = mark.filter(|(basis, ..)| *basis != Basis::Checked);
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
                        @if let Some((_, word, _)) = mark { " " small { (word) } }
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
}
