use super::*;
use crate::record::Seat;

const DARK: [&str; 3] = ["Dusk Fighter", "Ash Trooper", "Lord Morrow (A)"];
const LIGHT: [&str; 2] = ["Dawn Fighter", "Vale Militia"];

fn build_roll(seat: u8) -> Value {
    json!({"type": "build_roll", "seat": seat, "face": 3})
}

#[test]
fn the_ready_phase_untaps_gives_force_and_a_card_and_admits_no_play() {
    let mut game = at(&EARLY, "end_of_turn", &DARK, &LIGHT);
    game.play(json!([{"type": "resync", "sides": [{"seat": 0, "units": [{"unit": "Dusk Fighter", "tapped": true}]}]}, by(0, "end_turn")]));
    assert_eq!(unit(&game, "dusk-fighter-1")["tapped"], false);
    assert_eq!(table(&game)["sides"][1]["force"], 10);
    breach(&game, with_card(0, "play_battle", "Brace"), "ready.no_play");
    breach(&game, build_roll(1), "build.roll");
    game.play(by(0, "draw"));
    assert_eq!(table(&game)["sides"][0]["hand"]["count"], 6);
    breach(&game, by(0, "draw"), "turn.draw");
}

#[test]
fn the_light_side_rolls_and_all_three_arenas_give_one_more() {
    let mut game = at(&LAST, "build_roll", &DARK, &LIGHT);
    breach(&game, build_roll(0), "build.roll");
    game.play(json!([build_roll(1), both_pass()]));
    let sides = &table(&game)["sides"];
    assert_eq!([&sides[0]["build_points"], &sides[1]["build_points"]], [4, 3]);
    // In 2005 the draw starts each build step.
    breach(&game, by(0, "end_build"), "turn.draw");
    breach(&game, by(1, "draw"), "turn.draw");
    game.play(json!([by(0, "draw"), by(0, "end_build"), by(1, "draw")]));
}

#[test]
fn cards_are_built_with_at_least_one_counter_and_finished_at_will() {
    let build = |seat, counters| json!({"type": "build", "seat": seat, "counters": counters});
    let finish = |slot| json!({"type": "deploy", "seat": 0, "slot": slot, "card": "Ash Trooper"});
    let mut game = at(&EARLY, "build", &DARK, &LIGHT);
    breach(&game, build(1, 1), "turn.order");
    breach(&game, build(0, 0), "build.minimum");
    breach(&game, build(0, 7), "build.points");
    breach(&game, with_card(0, "deploy", "Brace"), "card.type");
    breach(&game, with_card(0, "deploy", "Ember Belt"), "card.type");
    breach(
        &game,
        json!({"type": "deploy", "seat": 0, "card": "Ash Trooper", "arena": "space"}),
        "card.arena",
    );
    breach(
        &game,
        json!({"type": "deploy", "seat": 0, "card": "Ash Trooper", "stay": true}),
        "build.deploy",
    );
    game.play(json!([build(0, 1), build(0, 3)]));
    breach(&game, finish(1), "build.cost");
    game.clone().play(by(0, "end_build"));
    game.play(json!([finish(2), {"type": "deploy", "seat": 0, "card": "Supply Run", "effects": [by(0, "draw")]}]));
    assert_eq!(unit(&game, "ash-trooper-2")["arena"], "ground");
    assert_eq!(table(&game)["sides"][0]["discard"]["known"], json!(["Supply Run"]));
}

#[test]
fn a_retreat_taps_and_takes_a_unit_out_of_battle_until_it_returns_for_free() {
    let retreat = |seat, unit| json!({"type": "retreat", "seat": seat, "units": [unit]});
    let mut game = at(&EARLY, "retreat", &DARK, &LIGHT);
    breach(&game, retreat(1, "Dawn Fighter"), "turn.order");
    let mut tapped = game.clone();
    tapped.play(json!({"type": "resync", "sides": [{"seat": 0, "units": [{"unit": "Dusk Fighter", "tapped": true}]}]}));
    breach(&tapped, retreat(0, "Dusk Fighter"), "retreat.untapped");
    game.play(json!([by(0, "retreat"), retreat(1, "Dawn Fighter")]));
    assert_eq!(unit(&game, "dawn-fighter-1")["tapped"], true);
    breach(&game, attack(0, "Dusk Fighter", "Dawn Fighter"), "retreat.out_of_battle");
    breach(&game, attack(1, "Dawn Fighter", "Dusk Fighter"), "retreat.out_of_battle");
    let back = json!({"type": "return", "seat": 1, "unit": "Dawn Fighter"});
    breach(&game, back.clone(), "turn.order");
    game.play(json!([{"type": "resync", "step": "build", "current": 1}, back]));
    assert_eq!(unit(&game, "dawn-fighter-1")["in_build_zone"], false);
}

#[test]
fn a_retreated_unit_only_prevents_damage_and_only_in_2002() {
    for rules in [&EARLY, &LAST] {
        let mut game = at(rules, "build", &DARK, &LIGHT);
        game.play(json!({"type": "resync", "sides": [{"seat": 0, "units": [{"unit": "Lord Morrow (A)", "in_build_zone": true}]}]}));
        breach(
            &game,
            json!({"type": "use_ability", "seat": 0, "unit": "Lord Morrow (A)", "name": "x"}),
            "retreat.abilities",
        );
        let damage = json!({"type": "damage", "unit": "Lord Morrow (A)", "amount": 3});
        game.play(
            json!({"type": "trigger", "seat": 1, "source": "Dawn Fighter", "effects": [damage]}),
        );
        let evade = json!({"type": "use_keyword", "seat": 0, "unit": "Lord Morrow (A)", "keyword": "evade"});
        if game.table().edition == crate::games::star_wars::Edition::Last {
            breach(&game, evade, "retreat.abilities");
        } else {
            game.play(json!([evade, both_pass()]));
            assert_eq!(unit(&game, "lord-morrow-a-1")["damage"], 1);
        }
    }
}

#[test]
fn two_arenas_win_at_the_end_of_the_turn_and_one_does_not() {
    let mut one = at(&EARLY, "end_of_turn", &DARK, &LIGHT);
    one.play(by(1, "end_turn"));
    assert_eq!(one.ending(), None);
    let mut two = at(&EARLY, "end_of_turn", &DARK, &LIGHT[..1]);
    two.play(by(1, "end_turn"));
    assert_eq!(two.ending(), Some((Some(Seat(0)), "arenas".to_owned())));
    breach(&at(&EARLY, "build", &DARK, &LIGHT), by(0, "end_turn"), "turn.order");
}

#[test]
fn pilots_equipment_and_locations_follow_2005() {
    let attach = |unit, onto| json!({"type": "attach", "seat": 0, "unit": unit, "onto": onto});
    let mut game = at(
        &LAST,
        "build",
        &["Dusk Fighter", "Dusk Ace", "Lord Morrow (A)", "Long Rifle"],
        &["Ember Belt"],
    );
    breach(&game, attach("Dusk Ace", "Lord Morrow (A)"), "pilot");
    breach(&game, attach("Long Rifle", "Dusk Fighter"), "equip");
    game.play(json!([
        attach("Dusk Ace", "Dusk Fighter"),
        attach("Long Rifle", "Lord Morrow (A)"),
        with_card(0, "deploy", "Quiet Moon")
    ]));
    assert_eq!(
        [&unit(&game, "dusk-fighter-1")["speed"], &unit(&game, "lord-morrow-a-1")["power"]],
        [70, 6]
    );
    assert_eq!(table(&game)["sides"][0]["build_points"], 3);
    breach(&game, json!({"type": "attach", "seat": 0, "unit": "Dusk Ace"}), "pilot");
}

#[test]
fn a_resync_shows_what_it_changed() {
    let mut game = at(&EARLY, "build", &DARK, &LIGHT);
    let events =
        game.play(json!({"type": "resync", "sides": [{"seat": 0, "hand": 4, "force": 2}]}));
    assert!(
        events[0].text.ends_with("hand 5 → 4; deck 52 → 53; Force 6 → 2."),
        "{}",
        events[0].text
    );
    game.impossible(
        json!({"type": "resync", "sides": [{"seat": 0, "hand": 58}]}),
        "star_wars.resync",
    );
}
