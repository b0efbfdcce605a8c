use super::*;

const FIGHTER: &str = "Dusk Fighter";
const RUNNER: &str = "Dawn Runner";

/// Dusk Fighter has named Dawn Runner, and the attack window is open.
fn attacking(rules: &'static Rules<StarWars>) -> Game {
    let mut game = at(rules, "battle", &[FIGHTER], &[RUNNER]);
    game.play(attack(0, FIGHTER, RUNNER));
    game
}

fn rolled(rules: &'static Rules<StarWars>) -> Game {
    let mut game = attacking(rules);
    game.play(json!([both_pass(), roll(0, &[6, 4, 3])]));
    game
}

fn damage_after_passing(mut game: Game) -> Value {
    game.play(pass_on());
    unit(&game, "dawn-runner-1")["damage"].take()
}

#[test]
fn arenas_and_speed_set_the_order_and_a_unit_may_hold() {
    let mut game = at(
        &EARLY,
        "battle",
        &[FIGHTER, "Dusk Bomber", "Ash Trooper"],
        &["Dawn Fighter", "Vale Militia"],
    );
    breach(&game, attack(0, "Ash Trooper", "Vale Militia"), "turn.order");
    breach(&game, attack(0, "Dusk Bomber", "Dawn Fighter"), "battle.speed");
    breach(&game, attack(1, "Dawn Fighter", FIGHTER), "battle.speed");
    breach(&game, attack(0, FIGHTER, "Vale Militia"), "attack.target");
    breach(&game, attack(0, FIGHTER, "Dusk Bomber"), "attack.target");
    game.play(json!({"type": "hold", "seat": 0, "unit": FIGHTER}));
    breach(&game, attack(0, FIGHTER, "Dawn Fighter"), "battle.tapped");
    game.play(json!([{"type": "hold", "seat": 1, "unit": "Dawn Fighter"},
        {"type": "attack", "seat": 0, "unit": "Dusk Bomber", "target": "Vale Militia", "dice": [6, 1]}, both_pass()]));
    // Bombard 2 gives two dice, and Critical Hit the second damage.
    assert_eq!(
        (unit(&game, "vale-militia-1"), &table(&game)["arena"]),
        (Value::Null, &json!("ground"))
    );
}

#[test]
fn a_plain_attack_is_one_action_that_stores_every_pass() {
    let mut game = at(&EARLY, "battle", &[FIGHTER], &[RUNNER]);
    let events = game.play(json!([{"type": "attack", "seat": 0, "unit": FIGHTER, "target": RUNNER, "dice": [6, 4, 3]}, both_pass()]));
    assert_eq!(
        events
            .iter()
            .filter(|it| it.kind == "passed" && it.data.get().contains(r#""bulk":true"#))
            .count(),
        8
    );
    let steps: Vec<_> = events
        .iter()
        .map(|it| it.kind.as_str())
        .filter(|it| !["passed", "window_opened"].contains(it))
        .collect();
    assert_eq!(
        steps.join(" "),
        "attacked window_closed rolled window_closed hits_counted window_closed damaged attack_ended window_closed"
    );
    assert_eq!(unit(&game, "dawn-runner-1")["damage"], 2);
    breach(&game, json!({"type": "discard_unit", "seat": 1, "unit": RUNNER}), "damage.discard");
}

#[test]
fn a_window_starts_with_the_dark_side_and_closes_on_two_passes_in_a_row() {
    let mut game = attacking(&EARLY);
    breach(&game, by(1, "pass"), "window.order");
    game.play(by(0, "pass"));
    breach(&game, with_card(0, "play_battle", "Full Throttle"), "window.order");
    game.play(json!([with_card(1, "play_battle", "Full Throttle"), by(0, "pass")]));
    breach(&game, roll(0, &[1, 1, 1]), "window.open");
    game.play(by(1, "pass"));
    breach(&game, with_card(0, "play_battle", "Full Throttle"), "window.closed");
    game.play(json!([roll(0, &[1, 1, 1]), both_pass(), both_pass()]));
    breach(&game, attack(1, RUNNER, FIGHTER), "window.open");
}

#[test]
fn the_dice_equal_the_power_which_is_fixed_at_the_roll_as_critical_hit_is() {
    let boost = battle_card(0, "Full Throttle", modify(FIGHTER, json!({"power": 2})));
    let critical =
        text(0, FIGHTER, modify(FIGHTER, json!({"keyword": {"name": "critical_hit", "value": 1}})));
    let mut game = attacking(&EARLY);
    game.play(json!([boost, critical, both_pass()]));
    breach(&game, roll(0, &[6, 1, 1]), "attack.dice");
    game.impossible(roll(0, &[7, 1, 1, 1, 1]), "star_wars.attack.roll");
    game.play(roll(0, &[6, 1, 1, 1, 1]));
    assert_eq!(damage_after_passing(game), 2);
    let mut late = rolled(&EARLY);
    breach(&late, boost, "attack.power_fixed");
    late.play(critical);
    assert_eq!(damage_after_passing(late), 2);
}

#[test]
fn a_reroll_is_made_once_in_its_window_and_a_late_one_is_irregular() {
    let lucky = json!({"type": "reroll", "seat": 1, "dice": [0], "faces": [2]});
    let mut game = rolled(&EARLY);
    breach(&game, battle_card(0, "Brace", by(0, "draw")), "window.kind");
    let mut late = game.clone();
    late.play(both_pass());
    breach(
        &late,
        battle_card(0, "Second Wind", json!({"type": "reroll", "dice": [2], "faces": [5]})),
        "attack.reroll",
    );
    assert_eq!(damage_after_passing(breach(&late, lucky.clone(), "attack.reroll")), 1);
    game.play(json!([by(0, "pass"), lucky, by(0, "pass")]));
    breach(&game, lucky, "ability.once");
    assert_eq!(damage_after_passing(game), 1);
}

#[test]
fn prevention_has_its_window_and_cant_beats_can() {
    let brace = battle_card(1, "Brace", json!({"type": "prevent", "unit": RUNNER, "amount": 1}));
    breach(&attacking(&EARLY), json!([by(0, "pass"), brace]), "window.kind");
    let mut game = rolled(&EARLY);
    game.play(json!([both_pass(), by(0, "pass")]));
    breach(
        &game,
        json!([text(0, FIGHTER, modify(RUNNER, json!({"cant": "be_protected"}))), brace]),
        "ability.cant",
    );
    game.play(brace);
    assert_eq!(damage_after_passing(game), 1);
}

#[test]
fn triggers_wait_for_their_cause_and_go_in_each_editions_order() {
    let fire = |seat, source| json!({"type": "trigger", "seat": seat, "source": source});
    for (rules, next) in [(&EARLY, 0), (&LAST, 1)] {
        let mut game = rolled(rules);
        game.play(json!([fire(0, FIGHTER), fire(0, FIGHTER)]));
        breach(&game, by(0, "resolve"), "trigger.waits");
        game.play(json!([both_pass(), both_pass(), by(0, "resolve"), fire(1, RUNNER)]));
        breach(&game, by(1 - next, "resolve"), "trigger.order");
        game.play(json!([by(next, "resolve"), by(1 - next, "resolve")]));
        assert_eq!(table(&game)["window"]["kind"], "general");
    }
}

#[test]
fn a_disrupted_card_does_nothing_and_stays_paid() {
    let mut game = attacking(&LAST);
    game.play(json!([
        with_card(0, "play_battle", "Full Throttle"),
        by(0, "pass"),
        battle_card(1, "Static Burst", json!({"type": "disrupt"})),
        both_pass()
    ]));
    game.impossible(by(0, "resolve"), "star_wars.window.resolve");
    let table = table(&game);
    assert_eq!(
        (&table["window"]["kind"], &table["sides"][0]["force"]),
        (&json!("attack"), &json!(4))
    );
}

#[test]
fn the_tap_symbol_taps_and_needs_an_untapped_unit() {
    let tap = |name| with(ability(0, FIGHTER, name), "tap", true);
    let mut game = at(&EARLY, "build", &[FIGHTER], &[]);
    game.play(tap("Scan"));
    assert_eq!(unit(&game, "dusk-fighter-1")["tapped"], true);
    breach(&game, tap("Jam"), "battle.tapped");
}

#[test]
fn an_ability_or_trigger_serves_once_for_one_occasion() {
    let mut game = at(&EARLY, "battle", &[FIGHTER, "Dusk Bomber"], &["Dawn Escort"]);
    let jam = ability(0, "Dusk Bomber", "Jam");
    let fire = json!({"type": "trigger", "seat": 0, "source": FIGHTER, "name": "Attacks"});
    game.play(attack(0, FIGHTER, "Dawn Escort"));
    breach(&game, json!([fire, fire]), "ability.once");
    game.play(json!([jam, by(1, "pass")]));
    breach(&game, jam.clone(), "ability.once");
    game.play(json!([with(jam.clone(), "repeatable", true), both_pass(), roll(0, &[1, 1, 1])]));
    game.play(json!([pass_on(), attack(0, "Dusk Bomber", "Dawn Escort"), jam]));

    let building = after(&at(&EARLY, "build", &[FIGHTER], &[]), ability(0, FIGHTER, "Scan"));
    breach(&building, ability(0, FIGHTER, "scan"), "ability.once");
    after(
        &building,
        json!([{"type": "resync", "turn": 3, "step": "build"}, ability(0, FIGHTER, "Scan")]),
    );
}

#[test]
fn a_trigger_waits_for_prevention_and_then_comes_before_any_play() {
    let mut game = rolled(&EARLY);
    game.play(json!([both_pass(), {"type": "trigger", "seat": 1, "source": RUNNER}]));
    breach(&game, by(1, "resolve"), "trigger.waits");
    game.play(both_pass());
    assert_eq!(damage_on(&game, "dawn-runner-1"), 2);
    breach(&game, with_card(0, "play_battle", "Brace"), "trigger.order");
    game.play(json!([by(1, "resolve"), with_card(0, "play_battle", "Brace")]));
}

#[test]
fn a_window_follows_the_target_the_roll_the_hits_and_the_end_and_none_can_be_left_out() {
    let mut game = attacking(&EARLY);
    assert_eq!(unit(&game, "dusk-fighter-1")["tapped"], true);
    for window in ["attack", "reroll", "prevention", "general"] {
        let open = table(&game)["window"].take();
        assert_eq!((&open["kind"], &open["holder"]), (&json!(window), &json!(0)));
        assert_eq!(damage_on(&game, "dawn-runner-1"), if window == "general" { 2 } else { 0 });
        breach(&game, hold(1, RUNNER), "window.open");
        game.play(by(0, "pass"));
        breach(&game, hold(1, RUNNER), "window.open");
        game.play(by(1, "pass"));
        if window == "attack" {
            breach(&game, roll(1, &[6, 4, 3]), "attack.roll");
            game.play(roll(0, &[6, 4, 3]));
        }
    }
    game.impossible(by(0, "pass"), "star_wars.window.closed");
    breach(&game, roll(0, &[6]), "attack.roll");
    game.play(hold(1, RUNNER));
}

#[test]
fn damage_that_reaches_the_health_discards_at_once_and_the_defender_deals_none_back() {
    let game = at(&EARLY, "battle", &[FIGHTER], &["Dawn Fighter"]);
    let hit = |dice| after(&game, strike(0, FIGHTER, "Dawn Fighter", dice));
    assert_eq!(damage_on(&hit(&[4, 6, 3]), "dawn-fighter-1"), 2);
    let lethal = hit(&[4, 5, 6]);
    assert_eq!(side(&lethal, 1)["discard"]["known"], json!(["Dawn Fighter"]));
    assert_eq!(damage_on(&lethal, "dusk-fighter-1"), 0);
}

#[test]
fn a_cant_beats_a_can_whichever_came_first() {
    let can = text(0, FIGHTER, modify(FIGHTER, json!({"can": "attack_any_arena"})));
    let cant = text(1, "Vale Militia", modify("Vale Militia", json!({"cant": "be_attacked"})));
    let game = at(&EARLY, "battle", &[FIGHTER], &["Vale Militia"]);
    let across = attack(0, FIGHTER, "Vale Militia");
    after(&game, json!([can, across]));
    breach(&game, json!([can, cant, across]), "ability.cant");
    breach(&game, json!([cant, can, across]), "ability.cant");
}

#[test]
fn speed_is_read_afresh_for_each_unit_and_is_never_below_zero() {
    let slow = |seat, unit, by: i16| text(seat, unit, modify(unit, json!({"speed": by})));
    let mut game = at(&EARLY, "battle", &[FIGHTER], &[RUNNER]);
    game.play(slow(0, FIGHTER, -90));
    breach(&game, hold(0, FIGHTER), "battle.speed");
    game.play(slow(1, RUNNER, -40));
    breach(&game, hold(1, RUNNER), "battle.speed");
    game.play(hold(0, FIGHTER));
}

#[test]
fn no_dice_are_rolled_without_power_or_once_the_defender_has_left() {
    for effect in
        [modify(FIGHTER, json!({"power": -3})), json!({"type": "move_unit", "unit": RUNNER})]
    {
        let game =
            after(&attacking(&EARLY), json!([battle_card(0, "Hard Burn", effect), both_pass()]));
        assert_eq!(table(&game)["attack"], Value::Null);
    }
}

#[test]
fn a_flag_records_the_dice_of_an_attack_that_should_have_had_none() {
    let game = at(&EARLY, "battle", &[FIGHTER], &[RUNNER]);
    let shot = strike(0, FIGHTER, RUNNER, &[4, 4, 1]);
    let weak = text(0, FIGHTER, modify(FIGHTER, json!({"power": -3})));
    breach(&game, json!([weak, shot]), "attack.dice");
    for (seat, unit) in [(0, FIGHTER), (1, RUNNER)] {
        let actions = json!([restate(seat, unit, "in_build_zone", true), shot]);
        assert_eq!(damage_on(&breach(&game, actions, "retreat.out_of_battle"), "dawn-runner-1"), 2);
    }
}

#[test]
fn retreating_after_the_roll_does_not_avoid_the_damage() {
    let effects = json!([{"type": "prevent", "unit": RUNNER, "amount": 1}, {"type": "move_unit", "unit": RUNNER}]);
    let card = with(with_card(1, "play_battle", "Brace"), "effects", effects);
    let game = after(&rolled(&EARLY), json!([both_pass(), by(0, "pass"), card]));
    assert_eq!(damage_after_passing(game), 1);
}

#[test]
fn only_staff_pass_for_both_players() {
    let (mut game, dark) = (attacking(&EARLY), Viewer::Seat(matchbook_core::Seat(0)));
    for action in [both_pass(), pass_on(), by(1, "pass")] {
        assert_eq!(
            game.send(dark, false, &action).unwrap_err().kind,
            matchbook_core::RefusalKind::Forbidden
        );
    }
    let events = game.send(dark, false, &by(0, "pass")).unwrap();
    assert!(events[0].data.get().contains(r#""bulk":false"#));
}
