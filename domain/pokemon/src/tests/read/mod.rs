//! Matches that read card text. The cards are the demo's, or invented here.

mod agreement;
mod bots;
pub mod decks;
mod in_play;
mod plays;
mod prompts;
mod real_cards;

pub use self::bots::Watched;
pub use self::decks::random as random_deck;
use super::*;

const LIGHTNING: &str = "Lightning Energy";

/// Seat 0 has drawn for turn 3 in `pokemon-standard`. Each has a Fluffin on the Bench.
fn reading(own: Value, other: Value) -> Game {
    facing_under(&STANDARD, json!({"card_text": "read"}), own, other)
}

fn trainer(name: &str, kind: &str, text: &str) -> Value {
    json!({"name": name, "facts": {"kind": kind, "wording": text}})
}

/// A Basic Pokémon with 100 HP and a Jab for 30, and with these facts besides.
fn creature(name: &str, more: Value) -> Value {
    let mut facts = json!({
        "kind": "pokemon", "stage": "basic", "hp": 100, "types": ["colorless"], "weakness": [],
        "resistance": [], "retreat": 1, "prizes": 1, "tags": [], "abilities": [],
        "attacks": [{"name": "Jab", "cost": [], "damage": 30}],
    });
    facts.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({"name": name, "facts": facts})
}

fn in_play(card: Value) -> Value {
    json!({"cards": [card]})
}

fn plain() -> Value {
    in_play(creature("Dummy", json!({})))
}

/// A Pokémon in play whose Ability is called Knack.
fn able(text: &str) -> Value {
    let abilities = json!([{"name": "Knack", "kind": "ability", "wording": text}]);
    in_play(creature("Adept", json!({"abilities": abilities})))
}

/// A Pokémon in play whose free attack is called Trick.
fn tricky(damage: u16, text: &str) -> Value {
    let trick =
        json!({"name": "Trick", "cost": [], "damage": damage, "text": true, "wording": text});
    in_play(creature("Trickster", json!({"attacks": [trick]})))
}

fn labels(game: &Game, kind: &str) -> Vec<String> {
    game.prompt().offers(kind).map(|choice| choice.label.to_string()).collect()
}

fn bases(events: &[EventView]) -> Vec<Value> {
    events.iter().map(|event| json!(event.basis)).collect()
}
