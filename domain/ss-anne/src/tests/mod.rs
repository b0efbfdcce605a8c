//! A test named `sentence_N_…` checks that sentence of the reference rules.

mod battling;
mod cabin;
mod components;
mod declared;
mod gaps;
mod manual;
mod moving;
mod prompts;
mod seats;
mod ship_cards;
mod simulated;
mod trainers;

use matchbook_core::{Basis, EventView, Seat, Viewer};
use matchbook_testkit::Scenario;
use serde_json::{Value, json};

use super::{SS_ANNE, SsAnne};

type Game = Scenario<SsAnne>;

/// Three seats, each with Bilgerat and Gullet, before the first roll.
fn dealt(mut options: Value) -> Game {
    options["team_size"] = json!(2);
    let mut game = Game::open(&SS_ANNE, 3, options);
    for seat in 0..3 {
        game.play(json!({"type": "draw_minis", "seat": seat, "cards": ["Bilgerat", "Gullet"]}));
    }
    game
}

/// Seat 0 is about to roll, with the pawns on these spaces.
fn placed(spaces: [u16; 3]) -> Game {
    placed_with(spaces, [0; 3], json!({}))
}

fn placed_with(spaces: [u16; 3], hands: [u8; 3], options: Value) -> Game {
    let mut game = dealt(options);
    let side = |seat: usize| json!({"seat": seat, "space": spaces[seat], "hand": hands[seat]});
    game.play(json!({"type": "resync", "turn": 1, "current": 0, "sides": ([0, 1, 2].map(side))}));
    game
}

/// Seat 0 has challenged seat 1 on space 2.
fn battling(hands: [u8; 3], options: Value) -> Game {
    let mut game = placed_with([0, 2, 0], hands, options);
    game.play(go(0, 2));
    game.play(challenge(0, 1));
    game
}

/// Seat 0 has stopped on space 5 and drawn this S.S. Anne card.
fn drawn(card: &str, others: [u16; 2]) -> Game {
    let mut game = placed([0, others[0], others[1]]);
    game.play(go(0, 5));
    game.play(json!({"type": "draw_ss_anne", "seat": 0, "card": card}));
    game
}

fn roll(seat: u8, red: u8, white: u8) -> Value {
    json!({"type": "roll", "seat": seat, "red": red, "white": white})
}

fn step(seat: u8, spaces: i16) -> Value {
    json!({"type": "move", "seat": seat, "spaces": spaces})
}

fn go(seat: u8, spaces: i16) -> Value {
    json!([roll(seat, 6, 6), step(seat, spaces)])
}

fn challenge(seat: u8, opponent: u8) -> Value {
    json!({"type": "challenge", "seat": seat, "opponent": opponent})
}

fn send_out(seat: u8, pokemon: &str) -> Value {
    json!({"type": "send_out", "seat": seat, "pokemon": pokemon})
}

fn throw(seat: u8, balls: &[u8]) -> Value {
    json!({"type": "throw", "seat": seat, "balls": balls})
}

fn pass(seat: u8) -> Value {
    json!({"type": "pass", "seat": seat})
}

fn play(seat: u8, card: &str) -> Value {
    json!({"type": "play_trainer", "seat": seat, "card": card})
}

fn draw(seat: u8, cards: &[&str]) -> Value {
    json!({"type": "draw_trainers", "seat": seat, "cards": cards})
}

fn kinds(events: &[EventView]) -> Vec<&str> {
    events.iter().map(|event| event.kind.as_str()).collect()
}

fn data(event: &EventView) -> Value {
    serde_json::from_str(event.data.get()).unwrap()
}

/// Short ways to read and play the board.
trait Voyage {
    fn board(&self) -> Value;
    fn space(&self, seat: u8) -> u16;
    fn hand(&self, seat: u8) -> u16;
    fn fainted(&self, seat: u8) -> Vec<&str>;
    fn offers(&self) -> Vec<String>;
    /// Plays a round for `winner`: each fighter sends out their first standing Pokémon, and passes.
    fn round(&mut self, winner: &str) -> Vec<EventView>;
    fn rounds(&mut self, winners: &[&str]);
}

impl Voyage for Game {
    fn board(&self) -> Value {
        self.view(Viewer::Public)["table"].take()
    }

    fn space(&self, seat: u8) -> u16 {
        self.table().players[Seat(seat)].space
    }

    fn hand(&self, seat: u8) -> u16 {
        self.table().players[Seat(seat)].hand.count()
    }

    fn fainted(&self, seat: u8) -> Vec<&str> {
        self.table().players[Seat(seat)].pokemon(true).iter().map(|it| it.as_str()).collect()
    }

    fn offers(&self) -> Vec<String> {
        let mut kinds: Vec<_> = self.prompt().choices.iter().map(|it| it.kind().into()).collect();
        kinds.dedup();
        kinds
    }

    fn round(&mut self, winner: &str) -> Vec<EventView> {
        let mut events = Vec::new();
        while !kinds(&events).contains(&"round_won") {
            let choice = json!(self.prompt().choices[0]);
            let (mut action, takes) = (choice["action"].clone(), &choice["inputs"][0]["takes"]);
            if action["type"] == "send_out" {
                action["pokemon"] = takes["options"][0]["value"].clone();
            } else if action["type"] == "throw" {
                let dice = usize::try_from(takes["min"].as_u64().unwrap()).unwrap();
                action["balls"] = json!(vec![u8::from(action["side"] == winner); dice]);
            }
            events.extend(self.play(action));
        }
        events
    }

    fn rounds(&mut self, winners: &[&str]) {
        winners.iter().for_each(|winner| drop(self.round(winner)));
    }
}

const WON: &str = "challenger";
const LOST: &str = "defender";
