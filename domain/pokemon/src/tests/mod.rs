//! The rules as given/when/then cases, on the demo cards. A name that starts with `step_` gives
//! the step of the reference rules that the case is about.

/// An action or effect of a seat: `act!(0, bench, card: "Cindrel")`.
macro_rules! act {
    ($seat:expr, $kind:ident $(, $field:ident: $value:tt)* $(,)?) => {
        serde_json::json!({
            "type": stringify!($kind), "seat": $seat $(, (stringify!($field)): $value)*
        })
    };
}

mod attack;
mod card_data;
mod conditions;
mod effects;
mod evolution;
mod flags;
mod manual;
pub mod read;
mod set_up;
mod simulated;
mod text_exceptions;
mod tournament;
mod turn;
mod versions;
mod winning;

use matchbook_core::{EventView, Rules, Seat, Viewer};
use matchbook_testkit::Scenario;
use serde_json::{Value, json};

use super::{DP, Pokemon, STANDARD};

type Game = Scenario<Pokemon>;

const FIRE: &str = "Fire Energy";
const WATER: &str = "Water Energy";
const TWIN: &str = "Twin Spark Energy";

fn open(rules: &'static Rules<Pokemon>) -> Game {
    Game::open(rules, 2, Value::Null)
}

fn deal(seat: u8) -> Value {
    act!(seat, draw_hand, cut: 2)
}

/// Set-up is over and seat 0 is to start, with Cindrel and Fluffin against Drizzlet and Fluffin.
fn ready(rules: &'static Rules<Pokemon>) -> Game {
    let mut game = open(rules);
    set_up(&mut game, std::ptr::eq(rules, &DP));
    game
}

fn set_up(game: &mut Game, toss_last: bool) {
    let hands = json!([
        deal(0),
        deal(1),
        act!(0, place, active: "Cindrel", bench: ["Fluffin"]),
        act!(1, place, active: "Drizzlet", bench: ["Fluffin"]),
    ]);
    if toss_last {
        game.play(hands);
        game.play(act!(0, toss, call: "heads", result: "heads"));
    } else {
        game.play(act!(0, toss, call: "heads", result: "heads", first: 0));
        game.play(hands);
    }
    game.play(json!({"type": "reveal"}));
}

/// As [`ready`], after the draw of this turn. The earlier turns were passed.
fn at_turn(rules: &'static Rules<Pokemon>, turn: u8) -> Game {
    let mut game = ready(rules);
    game.play(act!(0, draw));
    for ended in 0..turn - 1 {
        game.next_turn(ended % 2);
    }
    game
}

/// A Pokémon for [`facing`].
fn with(card: &str, energy: &[&str], damage: u16) -> Value {
    json!({"cards": [card], "energy": energy, "damage": damage})
}

fn bare(card: &str) -> Value {
    with(card, &[], 0)
}

/// Seat 0 has drawn for turn 3 in `pokemon-dp`. Each has a Fluffin on the Bench.
fn facing(own: Value, other: Value) -> Game {
    facing_under(&DP, Value::Null, own, other)
}

fn facing_under(rules: &'static Rules<Pokemon>, options: Value, own: Value, other: Value) -> Game {
    let side = |seat, active| json!({"seat": seat, "hand": 7, "prizes": 6, "active": active, "bench": [bare("Fluffin")]});
    let mut game = Game::open(rules, 2, options);
    let sides = [side(0, own), side(1, other)];
    game.play(json!({"type": "resync", "turn": 3, "current": 0, "sides": sides}));
    game
}

/// Short ways to read and play the table.
trait Shorthand {
    /// `seat` passes, and the opponent draws.
    fn next_turn(&mut self, seat: u8);
    fn restate(&mut self, side: Value);
    /// Seat 0 plays an Item with this text.
    fn item(&mut self, effects: Value) -> Vec<EventView>;
    fn shown(&self) -> Value;
    fn side(&self, seat: usize) -> Value;
    fn active(&self, seat: usize) -> Value;
    fn count(&self, seat: usize, zone: &str) -> u64;
    /// The seats that the prompt asks for this action.
    fn asks(&self, kind: &str) -> Vec<u8>;
    fn assert_won(&self, seat: u8, reason: &str);
}

impl Shorthand for Game {
    #[track_caller]
    fn next_turn(&mut self, seat: u8) {
        self.play(json!([act!(seat, pass), act!(1 - seat, draw)]));
    }

    #[track_caller]
    fn restate(&mut self, side: Value) {
        self.play(json!({"type": "resync", "sides": [side]}));
    }

    #[track_caller]
    fn item(&mut self, effects: Value) -> Vec<EventView> {
        self.play(act!(0, play_trainer, card: "Some Item", kind: "item", effects: effects))
    }

    fn shown(&self) -> Value {
        self.view(Viewer::Judge)["table"].take()
    }

    fn side(&self, seat: usize) -> Value {
        self.shown()["sides"][seat].take()
    }

    fn active(&self, seat: usize) -> Value {
        self.side(seat)["active"].take()
    }

    fn count(&self, seat: usize, zone: &str) -> u64 {
        self.side(seat)[zone]["count"].as_u64().unwrap()
    }

    fn asks(&self, kind: &str) -> Vec<u8> {
        let prompt = self.prompt();
        let mut seats: Vec<_> = prompt.offers(kind).filter_map(|it| Some(it.seat?.0)).collect();
        seats.dedup();
        seats
    }

    #[track_caller]
    fn assert_won(&self, seat: u8, reason: &str) {
        assert_eq!(self.ending(), Some((Some(Seat(seat)), reason.to_owned())));
    }
}

fn kinds(events: &[EventView]) -> Vec<&str> {
    events.iter().map(|event| event.kind.as_str()).collect()
}
