//! The ways in which Wizards' cards bend the framework, declared here on invented cards. Each test
//! names the real cards that it stands for.

use matchbook_core::Seat;

use super::*;

const FIGHTER: &str = "Dusk Fighter";
const RUNNER: &str = "Dawn Runner";
const BELT: &str = "Ember Belt";

fn mission(seat: u8, effects: Value) -> Value {
    with(with_card(seat, "deploy", "Supply Run"), "effects", effects)
}

fn for_side(seat: u8, modifier: Value, lasts: &str) -> Value {
    json!({"type": "modify", "seat": seat, "modifier": modifier, "lasts": lasts})
}

fn on(kind: &str, unit: &str) -> Value {
    json!({"type": kind, "unit": unit})
}

fn steps(arenas: &[&str]) -> Value {
    json!({"type": "battle_steps", "arenas": arenas})
}

fn next_turn() -> Value {
    json!([{"type": "resync", "step": "end_of_turn"}, by(0, "end_turn")])
}

/// Unexpected Attack, Streets of Cloud City.
#[test]
fn the_arenas_fight_in_another_order_for_one_turn() {
    let mut game = at(&EARLY, "build", &[FIGHTER, "Ash Trooper"], &[RUNNER]);
    game.play(json!([
        mission(0, json!([steps(&["character", "ground", "space"])])),
        by(0, "end_build"),
        by(1, "end_build"),
        by(0, "retreat"),
        by(1, "retreat")
    ]));
    breach(&game, hold(0, FIGHTER), "turn.order");
    game.play(json!([
        hold(0, "Ash Trooper"),
        hold(0, FIGHTER),
        hold(1, RUNNER),
        by(0, "end_turn")
    ]));
    assert_eq!(game.table().arenas_to_come, crate::Arena::ALL);
}

/// It's Not Over Yet, Duel of the Fates.
#[test]
fn an_arena_has_another_battle_step() {
    let mut game = at(&LAST, "battle", &[FIGHTER], &[RUNNER]);
    game.play(json!([hold(0, FIGHTER), both_pass(), hold(1, RUNNER), both_pass(), both_pass()]));
    assert_eq!(table(&game)["arena"], "character");
    let again = json!([on("untap", FIGHTER), on("untap", RUNNER), steps(&["space"])]);
    game.play(json!([
        with(with_card(0, "play_battle", "Hard Burn"), "effects", again),
        strike(0, FIGHTER, RUNNER, &[4, 1, 1])
    ]));
    game.play(json!([both_pass(), hold(1, RUNNER), pass_on()]));
    assert_eq!(
        (damage_on(&game, "dawn-runner-1"), table(&game)["step"].take()),
        (1, json!("end_of_turn"))
    );
}

/// Twilight of the Republic.
#[test]
fn the_light_side_builds_within_the_dark_sides_step_and_retreats_first() {
    let pause = json!({"type": "pause_build"});
    let effects = json!([pause, for_side(1, json!({"can": "retreat_first"}), "turn")]);
    let mut game = after(&at(&LAST, "build", &[FIGHTER], &[RUNNER]), mission(0, effects));
    let trooper = with_card(0, "deploy", "Ash Trooper");
    breach(&game, trooper.clone(), "turn.order");
    game.play(by(1, "draw"));
    game.impossible(mission(1, json!([pause])), "star_wars.effect.invalid");
    game.play(json!([by(1, "end_build"), trooper]));
    assert_eq!([&side(&game, 0)["build_points"], &side(&game, 1)["build_points"]], [2, 0]);
    breach(&game, by(0, "draw"), "turn.draw");
    game.play(by(0, "end_build"));
    breach(&game, by(0, "retreat"), "turn.order");
    game.play(json!([by(1, "retreat"), by(0, "retreat")]));
    assert_eq!(
        (side(&game, 0)["build_points"].take(), table(&game)["arena"].take()),
        (json!(0), json!("space"))
    );
}

/// Rebel Command Center.
#[test]
fn the_light_side_wins_speed_ties_while_a_location_stays() {
    let mut game = at(&LAST, "battle", &[FIGHTER], &["Dawn Fighter", BELT]);
    game.play(text(1, BELT, for_side(1, json!({"can": "win_speed_ties"}), "source")));
    breach(&game, hold(0, FIGHTER), "battle.speed");
    after(&game, hold(1, "Dawn Fighter"));
    game.play(json!([trigger(0, FIGHTER, json!([on("leave_play", BELT)])), hold(0, FIGHTER)]));
}

/// Cloud City Landing Platform, Theed Power Generator, Han Solo (C).
#[test]
fn the_build_roll_is_rerolled_or_adjusted() {
    let game = after(&at(&LAST, "build_roll", &[BELT], &[]), build_roll(1));
    let points = |actions| {
        table(&after(&game, actions))["sides"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["build_points"].clone())
            .collect::<Vec<_>>()
    };
    let reroll = text(0, BELT, json!({"type": "reroll", "dice": [0], "faces": [5]}));
    assert_eq!(points(json!([reroll, both_pass()])), [5, 5]);
    let less = json!([0, 1].map(|seat| with(by(seat, "build_points"), "amount", -1)));
    assert_eq!(points(json!([both_pass(), trigger(0, BELT, less)])), [2, 2]);
}

/// Jedi Temple, Yoda (G).
#[test]
fn a_stack_takes_a_fifth_card_or_a_card_of_another_name() {
    let mut game = at(&LAST, "build", &["Lord Morrow (A)", BELT], &[]);
    let four = ["A", "B", "C", "D"].map(|letter| format!("Lord Morrow ({letter})"));
    game.play(restate(0, "Lord Morrow", "cards", four.to_vec()));
    let guest = with(with_card(0, "put_into_play", "Juno Tarn (A)"), "beneath", "Lord Morrow");
    let slip_in = trigger(0, "Lord Morrow", json!([guest]));
    breach(&game, slip_in.clone(), "unique.stack");
    game.play(json!([text(0, BELT, for_side(0, json!({"stack_limit": 99}), "source")), slip_in]));
    game.play(with(with_card(0, "deploy", "Lord Morrow (E)"), "unique", "beneath"));
    assert_eq!(unit(&game, "lord-morrow-a-1")["power"], 10);
}

/// Millennium Falcon (E), Jango Fett (G), Plo Koon (B), Slave I (D), Dark Side's Command, Wampa.
#[test]
fn a_unit_attacks_another_arena_the_build_zone_or_its_own_side() {
    let mut game = at(&EARLY, "battle", &[FIGHTER, "Dusk Bomber"], &[RUNNER, "Twin Guard"]);
    game.play(restate(1, RUNNER, "in_build_zone", true));
    for (can, target, id, code) in [
        ("attack_any_arena", "Twin Guard", "twin-guard-1", "attack.target"),
        ("attack_build_zone", RUNNER, "dawn-runner-1", "retreat.out_of_battle"),
        ("attack_own_units", "Dusk Bomber", "dusk-bomber-1", "attack.target"),
    ] {
        let attack = strike(0, FIGHTER, target, &[4, 4, 1]);
        breach(&game, attack.clone(), code);
        let allowed =
            text(0, FIGHTER, with(modify(FIGHTER, json!({"can": can})), "lasts", "source"));
        assert_eq!(damage_on(&after(&game, json!([allowed, attack])), id), 2);
    }
}

/// Untamed Ronto.
#[test]
fn the_opponent_turns_an_attack_on_the_attackers_own_side() {
    let turn = json!([with(by(1, "force"), "amount", -2), on("redirect", "Dusk Bomber")]);
    let mut game = at(&EARLY, "battle", &[FIGHTER, "Dusk Bomber"], &[RUNNER]);
    game.play(json!([
        attack(0, FIGHTER, RUNNER),
        trigger(0, FIGHTER, turn),
        both_pass(),
        roll(0, &[4, 1, 1]),
        pass_on()
    ]));
    assert_eq!([damage_on(&game, "dusk-bomber-1"), damage_on(&game, "dawn-runner-1")], [1, 0]);
}

/// Vader's Fury, Spinning Slash.
#[test]
fn a_tapped_unit_attacks_again_before_any_other_acts() {
    let mut game = at(&LAST, "battle", &[FIGHTER], &[RUNNER, "Dawn Escort", "Vale Militia"]);
    let again =
        |target| trigger(0, "Hard Burn", json!([with(on("attack", FIGHTER), "target", target)]));
    game.play(json!([
        attack(0, FIGHTER, RUNNER),
        with(with_card(0, "play_battle", "Hard Burn"), "effects", json!([]))
    ]));
    game.impossible(again("Dawn Escort"), "star_wars.effect.invalid");
    game.play(json!([both_pass(), roll(0, &[4, 1, 1]), both_pass(), both_pass()]));
    breach(&game, again("Vale Militia"), "attack.target");
    game.play(again("Dawn Escort"));
    assert_eq!(table(&game)["window"]["kind"], "attack");
    game.play(json!([both_pass(), roll(0, &[4, 4, 1]), pass_on(), hold(1, RUNNER)]));
    assert_eq!(damage_on(&game, "dawn-escort-1"), 2);
}

/// Lando Calrissian (D), Jedi's Failure, Dark Cave.
#[test]
fn a_unit_changes_sides_and_still_goes_to_its_owners_discard_pile() {
    let mut game = at(&EARLY, "battle", &[FIGHTER], &["Dawn Fighter", RUNNER]);
    game.play(json!([
        trigger(0, FIGHTER, json!([with_unit(0, "control", RUNNER)])),
        hold(0, FIGHTER)
    ]));
    game.play(json!([strike(1, "Dawn Fighter", RUNNER, &[4, 4, 4]), both_pass()]));
    breach(&game, hold(1, RUNNER), "card.control");
    game.play(trigger(0, RUNNER, json!([with(on("damage_counters", RUNNER), "amount", 1)])));
    assert_eq!(side(&game, 1)["discard"]["known"], json!([RUNNER]));
}

/// Lando Calrissian (D), Darth Sidious (C).
#[test]
fn secret_bids_and_dice_are_seen_only_by_their_player() {
    let mut game = at(&EARLY, "battle", &[FIGHTER], &[RUNNER]);
    let dice = text(0, FIGHTER, with(by(0, "secret_numbers"), "numbers", vec![6, 5, 4]));
    game.play(json!([attack(0, FIGHTER, RUNNER), both_pass(), dice]));
    let told = |seat| game.events(Viewer::Seat(Seat(seat))).pop().unwrap();
    assert!(told(0).text.contains("6, 5, 4"));
    assert!(told(1).secret.is_none() && !told(1).text.contains('6'));
}

/// Blow This Thing.
#[test]
fn one_die_is_rolled_whatever_the_power_and_any_damage_discards() {
    let one = with(modify(FIGHTER, json!({"dice": 1})), "lasts", "attack");
    let mut game = at(&EARLY, "battle", &[FIGHTER], &["Dawn Bulwark"]);
    game.play(json!([
        attack(0, FIGHTER, "Dawn Bulwark"),
        battle_card(0, "Hard Burn", one),
        both_pass()
    ]));
    breach(&game, roll(0, &[5, 5, 5]), "attack.dice");
    game.play(json!([
        roll(0, &[5]),
        both_pass(),
        both_pass(),
        trigger(0, "Hard Burn", json!([on("leave_play", "Dawn Bulwark")]))
    ]));
    assert_eq!((in_play(&game, "dawn-bulwark-1"), game.table().modifiers.len()), (None, 0));
}

/// Carbon Freeze, Mynock.
#[test]
fn a_unit_misses_one_untap_step_and_can_still_be_untapped_by_text() {
    let frozen = with(modify(RUNNER, json!({"cant": "untap_when_ready"})), "lasts", "next_turn");
    let mut game = after(
        &at(&EARLY, "build", &[FIGHTER], &[RUNNER]),
        mission(0, json!([on("tap", RUNNER), frozen])),
    );
    let is_tapped = |game: &Game| in_play(game, "dawn-runner-1").unwrap().tapped;
    game.play(next_turn());
    assert!(is_tapped(&game));
    assert!(!is_tapped(&after(&game, trigger(1, RUNNER, json!([on("untap", RUNNER)])))));
    assert!(!is_tapped(&after(&game, next_turn())));
}

/// Sarlacc (A).
#[test]
fn a_unit_taps_instead_of_attacking_and_holds_another_until_it_lets_go() {
    let held = with(modify(RUNNER, json!({"cant": "untap_when_ready"})), "lasts", "source");
    let grab = with(with(ability(0, FIGHTER, "Grab"), "tap", true), "effects", vec![held]);
    let mut game =
        after(&at(&EARLY, "battle", &[FIGHTER], &[RUNNER]), json!([grab, hold(1, RUNNER)]));
    game.play(next_turn());
    game.play(next_turn());
    assert_eq!(unit(&game, "dawn-runner-1")["tapped"], true);
    game.play(text(0, FIGHTER, json!({"type": "end_modifiers", "source": FIGHTER})));
    assert_eq!(unit(&after(&game, next_turn()), "dawn-runner-1")["tapped"], false);
}

/// Corridors of Power, Dark Cave, Aurra Sing (C), Emperor Palpatine (E).
#[test]
fn a_card_holds_other_counters_and_cards_face_down() {
    let credits =
        |amount| json!({"type": "counters", "unit": BELT, "name": "credit", "amount": amount});
    let mut game =
        after(&at(&LAST, "build", &[FIGHTER, BELT], &[]), trigger(0, BELT, json!([credits(2)])));
    assert_eq!(table(&game)["arenas"][0]["location"]["counters"], json!({"credit": 2}));
    let under = json!({"type": "move", "seat": 0, "from": "deck", "to": "set_aside"});
    game.play(trigger(
        0,
        BELT,
        json!([credits(-2), with(by(0, "build_points"), "amount", 2), under]),
    ));
    assert_eq!([&side(&game, 0)["build_points"], &side(&game, 0)["set_aside"]["count"]], [8, 1]);
}

/// Homing Missile.
#[test]
fn a_mission_does_damage_later_in_the_turn() {
    let mut game = after(&at(&EARLY, "build", &[FIGHTER], &[RUNNER]), mission(0, json!([])));
    let hit = trigger(0, "Supply Run", json!([with(on("damage", RUNNER), "amount", 3)]));
    game.play(json!([{"type": "resync", "step": "battle"}, hit, both_pass()]));
    assert_eq!(damage_on(&game, "dawn-runner-1"), 3);
}

/// Lost in the Asteroids, Peace on Naboo.
#[test]
fn a_battle_card_goes_on_preventing_damage_from_the_discard_pile() {
    let calm = text(0, "Brace", on("prevent", RUNNER));
    let mut game = after(&at(&EARLY, "battle", &[FIGHTER], &[RUNNER]), attack(0, FIGHTER, RUNNER));
    game.impossible(calm.clone(), "star_wars.card.unit");
    game.play(json!([
        with_card(0, "play_battle", "Brace"),
        both_pass(),
        roll(0, &[4, 4, 4]),
        both_pass(),
        calm,
        both_pass()
    ]));
    assert_eq!(damage_on(&game, "dawn-runner-1"), 0);
}

#[test]
fn a_mission_can_be_carried_out_from_the_prompt_alone_in_2002() {
    let prompt = at(&EARLY, "build", &[], &[]).prompt();
    let deploy = prompt.offers("deploy").next().unwrap();
    assert!(deploy.inputs.iter().any(|input| input.field == "effects"));
}
