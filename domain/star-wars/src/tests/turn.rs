use super::*;

const DARK: [&str; 3] = ["Dusk Fighter", "Ash Trooper", "Lord Morrow (A)"];
const LIGHT: [&str; 2] = ["Dawn Fighter", "Vale Militia"];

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

#[test]
fn a_flag_skips_forgotten_steps() {
    let game = at(&LAST, "build_roll", &["Ash Trooper"], &["Vale Militia"]);
    let skipped = breach(&game, attack(0, "Ash Trooper", "Vale Militia"), "turn.order");
    let table = table(&skipped);
    assert_eq!([&table["arena"], &table["window"]["kind"]], ["ground", "attack"]);
}

#[test]
fn each_card_is_played_as_its_type() {
    let mut game = at(&EARLY, "battle", &DARK, &LIGHT);
    game.play(attack(0, "Dusk Fighter", "Dawn Fighter"));
    breach(&game, with_card(0, "play_battle", "Ash Trooper"), "card.type");
    breach(&game, with_card(0, "play_battle", "Supply Run"), "card.type");
    breach(&game, with_card(0, "deploy", "Supply Run"), "turn.order");
    let building = at(&EARLY, "build", &DARK, &LIGHT);
    breach(&building, with_card(0, "play_battle", "Brace"), "window.closed");
    breach(
        &at(&EARLY, "draw", &DARK, &LIGHT),
        with_card(0, "deploy", "Supply Run"),
        "ready.no_play",
    );
}

#[test]
fn the_dark_side_builds_then_the_light_side_and_each_retreats_in_that_order() {
    let build = |seat| json!({"type": "build", "seat": seat, "counters": 1});
    let mut game = at(&EARLY, "build", &DARK, &LIGHT);
    breach(&game, by(0, "retreat"), "turn.order");
    game.play(json!([build(0), by(0, "end_build"), build(1)]));
    assert_eq!(side(&game, 0)["build_points"], 0, "unspent points are lost");
    breach(&game, build(0), "turn.order");
    game.play(by(1, "end_build"));
    breach(&game, attack(0, "Dusk Fighter", "Dawn Fighter"), "turn.order");
    game.play(by(0, "retreat"));
    breach(&game, with(by(0, "retreat"), "units", vec!["Ash Trooper"]), "turn.order");
    game.play(by(1, "retreat"));
    assert_eq!(table(&game)["arena"], "space");
}

#[test]
fn a_face_down_card_is_secret_and_keeps_its_counters_for_a_later_turn() {
    let mut game = at(&EARLY, "build", &DARK, &LIGHT);
    game.play(json!({"type": "build", "seat": 0, "counters": 6, "card": "Dusk Cruiser"}));
    let seen = game.view(Viewer::Public)["table"]["sides"][0]["face_down"].take();
    assert_eq!(seen, json!([{"slot": 1, "counters": 6, "card": null}]));
    game.play(json!([{"type": "resync", "turn": 3}, build_roll(1), both_pass()]));
    let add =
        |counters| json!({"type": "add_counters", "seat": 0, "slot": 1, "counters": counters});
    let finish = |card| with(with_card(0, "deploy", card), "slot", 1);
    breach(&game, add(0), "build.minimum");
    breach(&game, finish("Dusk Cruiser"), "build.cost");
    game.play(json!([add(3), finish("Dusk Cruiser")]));
    assert_eq!(side(&game, 0)["face_down"], json!([]));
    assert_eq!(side(&game, 0)["build_points"], 1, "the extra counter is not given back");
}

#[test]
fn a_retreated_unit_keeps_its_damage_and_returns_without_points_even_if_tapped() {
    let mut game = at(&EARLY, "retreat", &DARK, &LIGHT);
    game.play(json!([
        restate(0, "Dusk Fighter", "damage", 1),
        {"type": "retreat", "seat": 0, "units": ["Dusk Fighter"]},
        {"type": "resync", "step": "build", "sides": [{"seat": 0, "build_points": 0}]},
        with_unit(0, "return", "Dusk Fighter"),
    ]));
    let back = in_play(&game, "dusk-fighter-1").unwrap();
    assert_eq!((back.in_build_zone, back.tapped, back.damage), (false, true, 1));
    game.impossible(with_unit(0, "return", "Dusk Fighter"), "star_wars.build.return");
}

#[test]
fn an_empty_deck_gives_nothing_and_loses_nothing() {
    let mut game = at(&EARLY, "draw", &DARK, &LIGHT);
    game.play(json!([{"type": "resync", "sides": [{"seat": 0, "deck": 0}]}, by(0, "draw")]));
    assert_eq!((side(&game, 0)["hand"]["count"].take(), game.ending()), (json!(5), None));
}
