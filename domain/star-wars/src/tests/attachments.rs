//! Pilots, Equipment and Locations.

use super::*;

const FIGHTER: &str = "Dusk Fighter";
const ACE: &str = "Dusk Ace";

fn discard(unit: &str) -> Value {
    trigger(0, unit, json!([{"type": "leave_play", "unit": unit}]))
}

fn step(name: &str) -> Value {
    json!({"type": "resync", "step": name})
}

#[test]
fn a_pilot_boards_one_unit_of_its_subtype_once_a_turn_in_both_editions() {
    for rules in [&EARLY, &LAST] {
        let mut game = at(
            rules,
            "build",
            &[FIGHTER, "Dusk Cruiser", "Dusk Drone", ACE, "Dusk Veteran", "Cinder Stray"],
            &["Dawn Fighter"],
        );
        breach(&game, attach(0, ACE, "Dusk Cruiser"), "pilot");
        breach(&game, attach(0, ACE, "Dusk Drone"), "pilot");
        breach(&game, attach(0, "Cinder Stray", FIGHTER), "pilot");
        breach(&game, attach(0, ACE, "Dawn Fighter"), "card.control");
        breach(&game, json!([step("retreat"), attach(0, ACE, FIGHTER)]), "turn.order");
        game.play(attach(0, ACE, FIGHTER));
        let flown = unit(&game, "dusk-fighter-1");
        assert_eq!(
            (&flown["speed"], &flown["keywords"]),
            (&json!(70), &json!([{"name": "critical_hit", "value": 2}]))
        );
        breach(&game, attach(0, "Dusk Veteran", FIGHTER), "pilot");
        breach(&game, with_unit(0, "attach", ACE), "pilot");
        let roomy = text(0, FIGHTER, modify(FIGHTER, json!({"can": "take_more_pilots"})));
        after(&game, json!([roomy, attach(0, "Dusk Veteran", FIGHTER)]));
        game.play(json!([with(step("build"), "turn", 3), with_unit(0, "attach", ACE)]));
        assert_eq!(unit(&game, "dusk-ace-1")["arena"], "character");
    }
}

#[test]
fn a_pilot_aboard_is_no_unit_and_has_only_its_pilot_text() {
    let mut game = at(&EARLY, "build", &[FIGHTER, "Dusk Veteran"], &["Sera Vey (A)"]);
    game.play(json!([attach(0, "Dusk Veteran", FIGHTER), step("battle")]));
    assert_eq!(unit(&game, "dusk-fighter-1")["keywords"], json!([]));
    breach(&game, attack(0, "Dusk Veteran", "Sera Vey"), "pilot");
    game.play(hold(0, FIGHTER));
    breach(&game, attack(1, "Sera Vey", "Dusk Veteran"), "attack.target");
    let hurt =
        trigger(1, "Sera Vey", json!([{"type": "damage", "unit": "Dusk Veteran", "amount": 1}]));
    breach(&game, json!([hurt, keyword(0, "Dusk Veteran", "evade")]), "pilot");
}

#[test]
fn a_pilot_retreats_with_its_unit_or_alone_and_is_discarded_with_it() {
    let mut game = at(&EARLY, "build", &[FIGHTER, ACE], &[]);
    game.play(json!([attach(0, ACE, FIGHTER), step("retreat")]));
    let retreat = |unit| with(by(0, "retreat"), "units", vec![unit]);
    let state = |game: &Game, id| {
        in_play(game, id).map(|it| (it.in_build_zone, it.tapped, it.on.is_some()))
    };
    assert_eq!(state(&after(&game, retreat(FIGHTER)), "dusk-ace-1"), Some((true, true, true)));
    let alone = after(&game, retreat(ACE));
    assert_eq!(state(&alone, "dusk-ace-1"), Some((true, true, false)));
    assert_eq!(state(&alone, "dusk-fighter-1"), Some((false, false, false)));
    assert_eq!(side(&after(&game, discard(FIGHTER)), 0)["discard"]["count"], 2);
    game.play(restate(0, ACE, "tapped", true));
    breach(&game, retreat(FIGHTER), "retreat.untapped");
    assert_eq!(game.prompt().offers("retreat").count(), 1, "only `No retreat` is offered");
}

#[test]
fn a_unit_falls_when_the_pilot_whose_health_it_needed_gets_off() {
    let mut game = at(&EARLY, "build", &[FIGHTER, "Dusk Veteran"], &[]);
    game.play(json!([restate(0, "Dusk Veteran", "on", FIGHTER), restate(0, FIGHTER, "damage", 2)]));
    game.play(with_unit(0, "attach", "Dusk Veteran"));
    assert_eq!(side(&game, 0)["discard"]["known"], json!([FIGHTER]));
}

#[test]
fn equipment_waits_face_up_costs_for_each_move_and_outlasts_its_unit() {
    let mut game = at(&LAST, "build", &[FIGHTER, ACE, "Cinder Stray"], &[]);
    game.play(with_card(0, "deploy", "Long Rifle"));
    assert_eq!(side(&game, 0)["build_zone"][0]["name"], "Long Rifle");
    breach(&game, attach(0, "Long Rifle", FIGHTER), "equip");
    game.play(json!([attach(0, "Long Rifle", ACE), attach(0, "Long Rifle", "Cinder Stray")]));
    assert_eq!(
        [&unit(&game, "dusk-ace-1")["power"], &unit(&game, "cinder-stray-1")["power"]],
        [2, 3]
    );
    for off in [with_unit(0, "attach", "Long Rifle"), discard("Cinder Stray")] {
        let side = side(&after(&game, off), 0);
        assert_eq!(
            (&side["build_zone"][0]["name"], &side["build_points"]),
            (&json!("Long Rifle"), &json!(3))
        );
    }
}

#[test]
fn equipment_fits_only_the_subtype_that_it_names_and_a_unit_takes_any_number() {
    let mut game = at(&LAST, "build", &[ACE, "Cinder Stray", "Glow Blade", "Long Rifle"], &[]);
    breach(&game, attach(0, "Glow Blade", ACE), "equip");
    game.play(json!([
        attach(0, "Glow Blade", "Cinder Stray"),
        attach(0, "Long Rifle", "Cinder Stray")
    ]));
    assert_eq!([&unit(&game, "cinder-stray-1")["power"], &side(&game, 0)["force"]], [5, 5]);
}

#[test]
fn equipment_stays_on_a_pilot_aboard_and_goes_where_it_goes() {
    let mut game = at(&LAST, "build", &[FIGHTER, ACE, "Long Rifle"], &[]);
    breach(&game, json!([attach(0, ACE, FIGHTER), attach(0, "Long Rifle", ACE)]), "equip");
    game.play(json!([attach(0, "Long Rifle", ACE), attach(0, ACE, FIGHTER)]));
    assert_eq!(unit(&game, "dusk-fighter-1")["power"], 3);
    breach(&game, with_unit(0, "attach", "Long Rifle"), "equip");
    game.play(json!([step("retreat"), with(by(0, "retreat"), "units", vec![FIGHTER])]));
    assert!(in_play(&game, "long-rifle-1").unwrap().in_build_zone);
}

#[test]
fn an_arena_holds_one_location_whose_replacement_costs_the_higher_of_the_two() {
    let mut game = at(&LAST, "build", &[FIGHTER], &["Ember Belt"]);
    let moon = with_card(0, "deploy", "Quiet Moon");
    breach(&game, with(moon.clone(), "arena", "ground"), "card.arena");
    breach(&game, with(moon.clone(), "counters", 1), "build.cost");
    game.play(moon);
    assert_eq!(table(&game)["arenas"][0]["location"]["name"], "Quiet Moon");
    assert_eq!(
        (side(&game, 0)["build_points"].take(), side(&game, 1)["discard"]["known"].take()),
        (json!(4), json!(["Ember Belt"]))
    );
}

#[test]
fn a_location_neither_retreats_nor_fights() {
    let game = at(&LAST, "retreat", &[FIGHTER, "Ember Belt"], &["Dawn Fighter"]);
    game.impossible(
        with(by(0, "retreat"), "units", vec!["Ember Belt"]),
        "star_wars.retreat.untapped",
    );
    let game = after(&game, step("battle"));
    game.impossible(attack(0, "Ember Belt", "Dawn Fighter"), "star_wars.card.type");
    game.impossible(attack(0, FIGHTER, "Ember Belt"), "star_wars.attack.target");
}
