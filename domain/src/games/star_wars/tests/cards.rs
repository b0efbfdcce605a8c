//! Deck rules, keywords, and card text that bends the framework.

use super::*;
use crate::record::{Ruleset, Seat};

fn deck_problems(rules: &'static Rules<StarWars>, list: &str, options: Value) -> Vec<&'static str> {
    let report = rules.check_deck(list.as_bytes(), &options, &*rules.demo_catalogue()).unwrap();
    report.problems.iter().map(|problem| problem.code).collect()
}

fn keyword(seat: u8, unit: &str, keyword: &str) -> Value {
    json!({"type": "use_keyword", "seat": seat, "unit": unit, "keyword": keyword})
}

fn trigger(seat: u8, source: &str, effects: Value) -> Value {
    json!({"type": "trigger", "seat": seat, "source": source, "effects": effects})
}

#[test]
fn each_deck_rule_is_checked_and_an_unknown_card_gets_the_benefit_of_the_doubt() {
    let legal = include_str!("../demo/dark.txt");
    let check = |list: &str| deck_problems(&EARLY, list, json!({}));
    assert_eq!(check(legal), [""; 0]);
    for (from, to, code) in [
        ("4 Brace", "3 Brace", "star_wars.deck.size"),
        ("4 Brace", "5 Brace", "star_wars.deck.copies"),
        ("4 Brace", "4 Dawn Fighter", "star_wars.deck.sides"),
        ("4 Brace", "4 Ember Belt", "star_wars.card.type"),
        ("4 Ash Walker", "4 Static Burst", "star_wars.deck.units"),
        ("4 Ash Walker", "4 Unheard Of", "deck.unknown_card"),
    ] {
        assert_eq!(check(&legal.replace(from, to)), [code]);
    }
    assert!(check(&format!("{legal}5 Dusk Ace")).contains(&"star_wars.deck.balance"));
    assert_eq!(
        deck_problems(&LAST, legal, json!({"restricted": ["brace"]})),
        ["star_wars.deck.banned"]
    );
}

#[test]
fn joining_and_reordering_a_stack_cost_the_difference() {
    let second =
        |how: Value| json!({"type": "deploy", "seat": 0, "card": "Lord Morrow (B)", "unique": how});
    let game = at(&LAST, "build", &["Lord Morrow (A)"], &[]);
    let points_after = |actions| {
        let mut game = game.clone();
        game.play(actions);
        table(&game)["sides"][0]["build_points"].take()
    };
    breach(&game, second(Value::Null), "unique.one");
    assert_eq!(points_after(second(json!("top"))), 3);
    assert_eq!(points_after(second(json!("beneath"))), 5);
    let reorder =
        json!({"type": "reorder", "seat": 0, "unit": "Lord Morrow (A)", "top": "Lord Morrow (B)"});
    assert_eq!(points_after(json!([second(json!("beneath")), reorder])), 3);
}

#[test]
fn intercept_takes_the_attack_and_overkill_moves_only_the_excess() {
    let mut game = at(&EARLY, "battle", &["Dusk Cruiser"], &["Dawn Fighter", "Dawn Escort"]);
    let hold = |unit| json!({"type": "hold", "seat": 1, "unit": unit});
    game.play(json!([
        hold("Dawn Fighter"),
        hold("Dawn Escort"),
        attack(0, "Dusk Cruiser", "Dawn Fighter"),
        by(0, "pass")
    ]));
    let mut intercepted = game.clone();
    intercepted.play(keyword(1, "Dawn Escort", "intercept"));
    assert_eq!(table(&intercepted)["attack"]["target"], "dawn-escort-1");
    game.play(json!([by(1, "pass"), roll(0, &[4, 4, 4, 4, 4, 1]), pass_on()]));
    let overkill =
        |hits| json!({"type": "overkill", "seat": 0, "target": "Dawn Escort", "hits": hits});
    breach(&game, overkill(3), "attack.overkill");
    game.play(json!([overkill(2), pass_on()]));
    assert_eq!(
        (unit(&game, "dawn-fighter-1"), &unit(&game, "dawn-escort-1")["damage"]),
        (Value::Null, &json!(2))
    );
}

#[test]
fn deflected_damage_gets_its_own_window() {
    let mut game = at(&EARLY, "battle", &["Lord Morrow (B)"], &["Sera Vey (A)"]);
    let mut deflect = keyword(0, "Lord Morrow (B)", "deflect");
    deflect["target"] = "Sera Vey (A)".into();
    game.play(json!([
        attack(1, "Sera Vey (A)", "Lord Morrow (B)"),
        both_pass(),
        roll(1, &[4, 4, 1, 1]),
        both_pass(),
        deflect,
        both_pass()
    ]));
    assert_eq!(unit(&game, "lord-morrow-b-1")["damage"], 1);
    assert_eq!(
        table(&game)["window"]["damage"],
        json!([{"seat": 0, "target": "sera-vey-a-1", "amount": 1}])
    );
}

#[test]
fn upkeep_and_an_earned_bounty_fire_as_the_build_step_starts() {
    let mut game = at(&EARLY, "battle", &["Cinder Hunter"], &["Vale Medic"]);
    game.play(json!([{"type": "attack", "seat": 0, "unit": "Cinder Hunter", "target": "Vale Medic", "dice": [4, 4, 4, 4]},
        pass_on(), by(0, "end_turn"), by(0, "draw"), by(1, "draw"), {"type": "build_roll", "seat": 1, "face": 2}, pass_on()]));
    let triggers = &table(&game)["triggers"];
    assert_eq!([&triggers[0]["name"], &triggers[1]["name"]], ["Upkeep", "Bounty"]);
    breach(&game, by(0, "end_build"), "trigger.order");
}

#[test]
fn hidden_cost_deploys_in_a_window_for_force() {
    let mut game = at(&LAST, "battle", &["Dusk Fighter"], &["Dawn Fighter"]);
    game.play(json!([{"type": "resync", "sides": [{"seat": 1, "face_down": [1, 2]}]}, attack(0, "Dusk Fighter", "Dawn Fighter"), by(0, "pass")]));
    let ambush = |slot| json!({"type": "deploy", "seat": 1, "slot": slot, "card": "Vale Ambusher"});
    breach(&game, ambush(1), "build.hidden_cost");
    game.play(ambush(2));
    assert_eq!(table(&game)["sides"][1]["force"], 3);
}

#[test]
fn declared_text_can_change_the_order_of_battle_ties_reach_and_dice() {
    let modify =
        |modifier| json!({"type": "modify", "seat": 1, "modifier": modifier, "lasts": "turn"});
    let mut game =
        at(&EARLY, "retreat", &["Dusk Fighter", "Ash Walker"], &["Dawn Fighter", "Vale Militia"]);
    let effects = json!([{"type": "battle_steps", "arenas": ["ground", "space"]}, modify(json!({"can": "win_speed_ties"})),
        modify(json!({"can": "attack_any_arena"})), modify(json!({"dice": 1}))]);
    game.play(json!([trigger(1, "Dawn Fighter", effects), by(0, "retreat"), by(1, "retreat")]));
    assert_eq!(table(&game)["arena"], "ground");
    game.play(json!({"type": "attack", "seat": 1, "unit": "Vale Militia", "target": "Dusk Fighter", "dice": [5]}));
    assert_eq!(unit(&game, "dusk-fighter-1")["damage"], 1);
}

#[test]
fn a_card_can_win_outright_unless_the_opponent_cant_lose() {
    let mut game = at(&EARLY, "build", &["Dusk Fighter"], &["Dawn Fighter"]);
    let win = trigger(0, "Dusk Fighter", json!([by(0, "win")]));
    let saved = trigger(
        1,
        "Dawn Fighter",
        json!([{"type": "modify", "seat": 1, "modifier": {"cant": "lose"}, "lasts": "turn"}]),
    );
    breach(&game, json!([saved, win]), "ability.cant");
    game.play(win);
    assert_eq!(game.ending(), Some((Some(Seat(0)), "card_effect".to_owned())));
}

#[test]
fn a_flag_skips_forgotten_steps() {
    let game = at(&LAST, "build_roll", &["Ash Trooper"], &["Vale Militia"]);
    let skipped = breach(&game, attack(0, "Ash Trooper", "Vale Militia"), "turn.order");
    let table = table(&skipped);
    assert_eq!([&table["arena"], &table["window"]["kind"]], ["ground", "attack"]);
}
