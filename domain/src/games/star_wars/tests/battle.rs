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

fn battle_card(seat: u8, card: &str, effect: Value) -> Value {
    json!({"type": "play_battle", "seat": seat, "card": card, "effects": [effect]})
}

fn modify(unit: &str, modifier: Value) -> Value {
    json!({"type": "modify", "unit": unit, "modifier": modifier, "lasts": "turn"})
}

fn text(seat: u8, source: &str, effect: Value) -> Value {
    json!({"type": "static_ability", "seat": seat, "source": source, "effects": [effect]})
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
    breach(&game, with_card(0, "play_battle", "Full Throttle"), "attack.roll");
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
fn the_dark_side_wins_a_tied_contest_and_only_the_winner_pays() {
    let bid = |seat, force| json!({"type": "bid", "seat": seat, "force": force});
    let mut game = at(&LAST, "battle", &["Juno Tarn (A)"], &["Juno Tarn (A)"]);
    breach(&game, bid(1, 1), "unique.contest");
    breach(&game, bid(0, 7), "ability.force");
    game.play(json!([bid(0, 2), bid(1, 2), bid(0, 2), bid(1, 2)]));
    let sides = &table(&game)["sides"];
    assert_eq!([&sides[0]["force"], &sides[1]["force"]], [4, 6]);
    assert_eq!(sides[1]["build_zone"][0]["tapped"], false);
}

#[test]
fn retaliate_strikes_after_its_unit_is_discarded_and_armor_counts() {
    let mut game = at(&EARLY, "battle", &["Ash Walker"], &["Vale Speeder"]);
    game.play(json!([{"type": "hold", "seat": 1, "unit": "Vale Speeder"}, attack(0, "Ash Walker", "Vale Speeder"), by(0, "pass"),
        {"type": "use_keyword", "seat": 1, "unit": "Vale Speeder", "keyword": "retaliate"},
        both_pass(), roll(0, &[4, 4, 4, 1, 1]), pass_on(), roll(1, &[4, 5]), pass_on()]));
    assert_eq!(
        (unit(&game, "vale-speeder-1"), &unit(&game, "ash-walker-1")["damage"]),
        (Value::Null, &json!(1))
    );
}
