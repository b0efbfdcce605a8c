//! Seat 0 is the Dark Side throughout.

mod attachments;
mod battle;
mod card_text;
mod cards;
mod decks;
mod editions;
mod grammar;
mod keywords;
mod read_text;
mod set_up;
mod simulated;
mod turn;
mod uniques;
mod victory;

use std::sync::{Arc, LazyLock};

use matchbook_core::{Catalogue, Opening, Rules, Viewer};
use matchbook_testkit::Scenario;
use serde_json::{Value, json};

use super::facts::Facts;
use super::{DEMO_SET, EARLY, InPlay, LAST, StarWars, UnitId};
use crate::lackey;

type Game = Scenario<StarWars>;

/// The demo cards, and more for the cases that they lack.
static CARDS: LazyLock<Arc<Catalogue<Facts>>> = LazyLock::new(|| {
    let set = [DEMO_SET, include_str!("more_cards.txt"), include_str!("read_cards.txt")].concat();
    Arc::new(Catalogue::new(lackey::read_cards(&[(String::new(), set.into())]).cards))
});

fn open(rules: &'static Rules<StarWars>, options: Value) -> Game {
    Game::open_with(
        rules,
        &Opening { seats: 2, best_of: 1, options, higher_seed: None, binding: None },
        CARDS.clone(),
    )
}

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

fn side(game: &Game, seat: usize) -> Value {
    table(game)["sides"][seat].take()
}

/// Any card in play, on a unit or not.
fn in_play<'a>(game: &'a Game, id: &str) -> Option<&'a InPlay> {
    game.table().get(&UnitId(id.into()))
}

#[track_caller]
fn damage_on(game: &Game, id: &str) -> u16 {
    in_play(game, id).unwrap().damage
}

/// The game after these legal actions.
#[track_caller]
fn after(game: &Game, actions: Value) -> Game {
    let mut game = game.clone();
    game.play(actions);
    game
}

/// Restates one card in play.
fn restate(seat: u8, unit: &str, field: &str, value: impl Into<Value>) -> Value {
    let change = json!({"unit": unit, field: value.into()});
    json!({"type": "resync", "sides": [{"seat": seat, "units": [change]}]})
}

/// Turn 2 at this step, with these cards in play, and 5 cards, 6 Force and 6 build points each.
fn at(rules: &'static Rules<StarWars>, step: &str, dark: &[&str], light: &[&str]) -> Game {
    at_with(open(rules, json!({})), step, dark, light)
}

fn at_with(mut game: Game, step: &str, dark: &[&str], light: &[&str]) -> Game {
    let stated = |seat, names: &[&str]| {
        let in_play: Vec<_> = names.iter().map(|name| json!({"cards": [name]})).collect();
        json!({"seat": seat, "hand": 5, "force": 6, "build_points": if step == "build" { 6 } else { 0 }, "in_play": in_play})
    };
    game.play(json!({"type": "resync", "turn": 2, "step": step, "sides": [stated(0, dark), stated(1, light)]}));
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

fn battle_card(seat: u8, card: &str, effect: Value) -> Value {
    json!({"type": "play_battle", "seat": seat, "card": card, "effects": [effect]})
}

fn modify(unit: &str, modifier: Value) -> Value {
    json!({"type": "modify", "unit": unit, "modifier": modifier, "lasts": "turn"})
}

fn text(seat: u8, source: &str, effect: Value) -> Value {
    json!({"type": "static_ability", "seat": seat, "source": source, "effects": [effect]})
}

fn keyword(seat: u8, unit: &str, keyword: &str) -> Value {
    json!({"type": "use_keyword", "seat": seat, "unit": unit, "keyword": keyword})
}

fn trigger(seat: u8, source: &str, effects: Value) -> Value {
    json!({"type": "trigger", "seat": seat, "source": source, "effects": effects})
}

/// A whole attack in which everyone passes.
fn strike(seat: u8, unit: &str, target: &str, dice: &[u8]) -> Value {
    json!({"type": "attack", "seat": seat, "unit": unit, "target": target, "dice": dice})
}

fn hold(seat: u8, unit: &str) -> Value {
    with_unit(seat, "hold", unit)
}

fn with_unit(seat: u8, kind: &str, unit: &str) -> Value {
    json!({"type": kind, "seat": seat, "unit": unit})
}

fn ability(seat: u8, unit: &str, name: &str) -> Value {
    json!({"type": "use_ability", "seat": seat, "unit": unit, "name": name})
}

fn attach(seat: u8, unit: &str, onto: &str) -> Value {
    json!({"type": "attach", "seat": seat, "unit": unit, "onto": onto})
}

fn build_roll(seat: u8) -> Value {
    json!({"type": "build_roll", "seat": seat, "face": 3})
}

/// The action or effect with one more field.
fn with(mut action: Value, field: &str, value: impl Into<Value>) -> Value {
    action[field] = value.into();
    action
}

fn both_pass() -> Value {
    json!({"type": "both_pass"})
}

fn pass_on() -> Value {
    json!({"type": "pass_on"})
}

#[test]
fn the_manual_names_only_rules_that_exist() {
    let page = include_str!("../../../../docs/star-wars.md");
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
