//! Writes a game's events as Pokémon TCG Live would for seat 0, with the faults of its later clients.

use matchbook_core::{CardId, Cards, Coin, Seat};

use super::sentences::Language;
use crate::{Condition, Event, Facts, Step, Table};

pub const HANDLES: [&str; 2] = ["Ash", "Ash_2"];

/// An event, its hidden cards, and the table before it.
#[derive(Clone)]
pub struct Moment {
    pub event: Event,
    pub hidden: Vec<CardId>,
    pub table: Table,
}

pub struct Writer<'a> {
    pub language: Language,
    pub cards: &'a Cards<Facts>,
    /// It names the player who acts where it means the opponent.
    pub is_later_client: bool,
    pub lines: Vec<String>,
    /// Lines that are written only if another follows beneath them.
    pub pending: Vec<String>,
    pub actor: Seat,
}

pub fn who(seat: Seat) -> &'static str {
    HANDLES[seat.index()]
}

impl Writer<'_> {
    pub fn write(&mut self, mut moments: &[Moment]) {
        while let Some(first) = moments.first() {
            let used = match first.table.step {
                Step::SetUp if !matches!(first.event, Event::TurnBegan { .. }) => {
                    self.set_up(moments)
                }
                _ => self.together(moments).unwrap_or_else(|| {
                    self.event(first);
                    1
                }),
            };
            moments = &moments[used..];
        }
    }

    pub fn end(&mut self, winner: Seat, reason: &str) {
        let reason = match reason {
            "prizes" => "prize",
            "no_pokemon" => "pokemon",
            _ => "deck",
        };
        let side = if winner == Seat(0) { "victory" } else { "defeat" };
        let reason = self.say(&format!("match_results_{side}_reason_{reason}"), &[]);
        self.main("end_game", &[&reason, who(winner)]);
    }

    pub fn say(&self, key: &str, values: &[&str]) -> String {
        self.language.say(key, values)
    }

    pub fn main(&mut self, key: &str, values: &[&str]) {
        // The header of the Checkup stays owed, but a text that did nothing is never named.
        self.pending.retain(|it| it.starts_with('\n'));
        self.lines.append(&mut self.pending);
        self.lines.push(self.say(key, values));
    }

    pub fn sub(&mut self, key: &str, values: &[&str]) {
        self.lines.append(&mut self.pending);
        self.lines.push(format!("- {}", self.say(key, values)));
    }

    pub fn line(&mut self, is_sub: bool, key: &str, values: &[&str]) {
        if is_sub { self.sub(key, values) } else { self.main(key, values) }
    }

    pub fn card(&self, card: &CardId) -> String {
        self.language.name(self.cards.name(card), self.cards.name(card))
    }

    pub fn list(&mut self, cards: &[CardId]) {
        if cards.len() > 1 {
            let names: Vec<_> = cards.iter().map(|card| self.card(card)).collect();
            self.lines.push(format!("   • {}", names.join(", ")));
        }
    }

    /// A line whose last blank is one card, or a number of cards with their list.
    pub fn lot(&mut self, is_sub: bool, key: &str, before: &[&str], count: u16, cards: &[CardId]) {
        let cards = if cards.len() == usize::from(count) { cards } else { &[] };
        let lot = match (count, cards) {
            (0, _) => return,
            (_, [card]) => self.card(card),
            (1, _) => self.say("a_card", &[]),
            _ => self.say("number_of_cards", &[&count.to_string()]),
        };
        self.line(is_sub, key, &[before, &[&lot]].concat());
        self.list(cards);
    }

    pub fn shed(&mut self, is_sub: bool, seat: Seat, pokemon: &str, cards: &[CardId]) {
        match cards {
            [] => {}
            [card] => {
                self.line(is_sub, "discarded_attachment", &[&self.card(card), who(seat), pokemon])
            }
            _ => self
                .sub("discarded_attachment_multi", &[&cards.len().to_string(), who(seat), pokemon]),
        }
        self.list(cards);
    }

    pub fn named(&self, seat: Seat) -> &'static str {
        who(if self.is_later_client { self.actor } else { seat })
    }

    pub fn coin(&self, coin: Coin) -> String {
        self.say(if coin == Coin::Heads { "heads" } else { "tails" }, &[])
    }

    pub fn condition(&self, condition: Condition) -> String {
        self.say(&format!("condition_{condition}").to_lowercase(), &[])
    }
}

/// The log names only the hidden cards of the player who exports it.
pub fn seen(seat: Seat, hidden: &[CardId]) -> &[CardId] {
    if seat == Seat(0) { hidden } else { &[] }
}
