//! Seat 0 is the Dark Side throughout.

mod battle;
mod cards;
mod set_up;
mod simulated;
mod turn;

use serde_json::{Value, json};

use super::{EARLY, LAST, StarWars};
use crate::record::testing::Scenario;
use crate::record::{Rules, Viewer};

type Game = Scenario<StarWars>;

/// Asserts that the actions break `star_wars.{code}`, and gives the game with them flagged.
#[track_caller]
fn breach(game: &Game, actions: Value, code: &str) -> Game {
    game.irregular(actions, &format!("star_wars.{code}"))
}

fn table(game: &Game) -> Value {
    game.view(Viewer::Judge)["table"].take()
}

fn unit(game: &Game, id: &str) -> Value {
    let table = table(game);
    let lists = |key: &str, list: &str| {
        table[key]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it[list].as_array().unwrap().clone())
            .collect::<Vec<_>>()
    };
    [lists("arenas", "units"), lists("sides", "build_zone")]
        .concat()
        .into_iter()
        .find(|it| it["id"] == id)
        .unwrap_or_default()
}

/// Turn 2 at this step, with these cards in play, and 5 cards, 6 Force and 6 build points each.
fn at(rules: &'static Rules<StarWars>, step: &str, dark: &[&str], light: &[&str]) -> Game {
    let side = |seat, names: &[&str]| {
        let in_play: Vec<_> = names.iter().map(|name| json!({"cards": [name]})).collect();
        json!({"seat": seat, "hand": 5, "force": 6, "build_points": if step == "build" { 6 } else { 0 }, "in_play": in_play})
    };
    let mut game = Game::open(rules, 2, json!({}));
    game.play(json!({"type": "resync", "turn": 2, "step": step, "sides": [side(0, dark), side(1, light)]}));
    game
}

fn by(seat: u8, kind: &str) -> Value {
    json!({"type": kind, "seat": seat})
}

fn with_card(seat: u8, kind: &str, card: &str) -> Value {
    json!({"type": kind, "seat": seat, "card": card})
}

fn attack(seat: u8, unit: &str, target: &str) -> Value {
    json!({"type": "attack", "seat": seat, "unit": unit, "target": target})
}

fn roll(seat: u8, dice: &[u8]) -> Value {
    json!({"type": "roll", "seat": seat, "dice": dice})
}

fn both_pass() -> Value {
    json!({"type": "both_pass"})
}

fn pass_on() -> Value {
    json!({"type": "pass_on"})
}

#[test]
fn the_manual_names_only_rules_that_exist() {
    let page = include_str!("../../../../../docs/star-wars.md");
    let rows = page.split("## The reference rules").nth(1).unwrap().split("\n## ").next().unwrap();
    let codes: Vec<_> = rows
        .lines()
        .filter(|row| row.starts_with('|'))
        .flat_map(|row| row.split('`').skip(1).step_by(2))
        .collect();
    assert!(codes.len() > 30);
    for code in codes {
        assert!(
            super::rules::ALL.iter().any(|rule| rule.code == format!("star_wars.{code}")),
            "{code}"
        );
    }
}
