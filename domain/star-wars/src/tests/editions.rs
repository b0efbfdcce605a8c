//! Where 2005 differs from 2002. The order of triggers is in `battle`.

use super::*;

const DARK: [&str; 3] = ["Dusk Fighter", "Ash Trooper", "Lord Morrow (A)"];
const LIGHT: [&str; 2] = ["Dawn Fighter", "Vale Militia"];

/// Legal in 2005, and a breach of `code` in 2002. Gives the game of 2005.
#[track_caller]
fn only_in_2005(
    start: impl Fn(&'static Rules<StarWars>) -> Game,
    actions: Value,
    code: &str,
) -> Game {
    breach(&start(&EARLY), actions.clone(), code);
    after(&start(&LAST), actions)
}

fn dealt(rules: &'static Rules<StarWars>, dark_hand: &[&str]) -> Game {
    let hands = json!([with(by(0, "draw_hand"), "cards", dark_hand), by(1, "draw_hand")]);
    after(&open(rules, json!({"setup_points": [6, 6]})), hands)
}

#[test]
fn the_draw_moves_from_the_ready_phase_to_each_build_step() {
    let new_turn = |rules| after(&at(rules, "end_of_turn", &DARK, &LIGHT), by(0, "end_turn"));
    let draws = json!([by(0, "draw"), by(1, "draw"), build_roll(1), both_pass()]);
    breach(&new_turn(&LAST), by(0, "draw"), "turn.draw");
    breach(&after(&new_turn(&EARLY), draws), by(0, "draw"), "turn.draw");
    let late =
        json!([build_roll(1), both_pass(), by(0, "draw"), by(0, "end_build"), by(1, "draw")]);
    only_in_2005(new_turn, late, "build.roll");
}

#[test]
fn the_build_roll_joins_the_ready_phase_where_only_a_reroll_is_played() {
    let brace = with_card(0, "play_battle", "Brace");
    let start = |rules| at(rules, "build_roll", &DARK, &LIGHT);
    breach(&start(&EARLY), brace.clone(), "window.closed");
    breach(&start(&LAST), brace, "ready.no_play");
    let mut game = after(&start(&LAST), build_roll(1));
    breach(&game, battle_card(0, "Brace", by(0, "draw")), "window.kind");
    let reroll = json!({"type": "reroll", "dice": [0], "faces": [6]});
    game.play(json!([battle_card(0, "Second Wind", reroll), both_pass()]));
    assert_eq!([&side(&game, 0)["build_points"], &side(&game, 1)["build_points"]], [7, 6]);
}

#[test]
fn a_location_is_no_unit_for_the_extra_build_point() {
    let game = at(&LAST, "build_roll", &["Ember Belt", "Ash Trooper", "Dusk Ace"], &LIGHT);
    assert_eq!(side(&after(&game, json!([build_roll(1), both_pass()])), 0)["build_points"], 3);
}

#[test]
fn locations_and_equipment_are_built_and_exchanged() {
    for card in ["Ember Belt", "Long Rifle"] {
        only_in_2005(
            |rules| at(rules, "build", &DARK, &LIGHT),
            with_card(0, "deploy", card),
            "card.type",
        );
        only_in_2005(
            |rules| dealt(rules, &[]),
            with(by(0, "exchange"), "cards", vec![card]),
            "setup.exchange",
        );
    }
}

#[test]
fn a_player_who_could_make_the_set_up_total_may_decline_to() {
    let holding = |card: &'static str| {
        move |rules| after(&dealt(rules, &[card]), json!([by(0, "exchange"), by(1, "exchange")]))
    };
    let whole = with_card(0, "place_unfinished", "Ash Walker");
    only_in_2005(holding("Dusk Cruiser"), whole, "setup.unfinished");
    for stop in [by(0, "end_set_up"), with_card(0, "place_unfinished", "Dusk Cruiser")] {
        after(&holding("Dusk Cruiser")(&EARLY), stop.clone());
        after(&holding("Ash Walker")(&LAST), stop.clone());
        let early = holding("Ash Walker")(&EARLY);
        let refusal = early.clone().send(Viewer::Judge, false, &stop).unwrap_err();
        assert_eq!(refusal.code, "star_wars.setup.unfinished");
        // The finding rests on the hand, so it is neither made without it nor shown.
        early.clone().send(Viewer::Scorer, false, &stop).unwrap();
        let mut flagged = early;
        flagged.send(Viewer::Judge, true, &stop).unwrap();
        assert!(!json!(flagged.events(Viewer::Public)).to_string().contains("Ash Walker"));
    }
}

#[test]
fn a_card_that_costs_nothing_needs_no_counter() {
    let start = |rules| at(rules, "build", &DARK, &LIGHT);
    let scout = with_card(0, "deploy", "Free Scout");
    let game = only_in_2005(start, with(scout.clone(), "counters", 0), "build.minimum");
    assert_eq!(side(&game, 0)["build_points"], 6);
    assert_eq!(side(&after(&start(&EARLY), scout), 0)["build_points"], 5);
    breach(&game, with(by(0, "build"), "counters", 0), "build.minimum");
}

#[test]
fn a_finished_unit_may_stay_in_the_build_zone() {
    let stay = with(with_card(0, "deploy", "Ash Walker"), "stay", true);
    let game = only_in_2005(|rules| at(rules, "build", &DARK, &LIGHT), stay, "build.deploy");
    assert_eq!(side(&game, 0)["build_zone"][0]["name"], "Ash Walker");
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
        if game.table().edition == crate::Edition::Last {
            breach(&game, evade, "retreat.abilities");
        } else {
            game.play(json!([evade, both_pass()]));
            assert_eq!(unit(&game, "lord-morrow-a-1")["damage"], 1);
        }
    }
}

#[test]
fn a_disrupt_window_follows_each_battle_card_mission_and_activated_ability() {
    let in_attack = |rules| {
        after(&at(rules, "battle", &DARK, &LIGHT), attack(0, "Dusk Fighter", "Dawn Fighter"))
    };
    let building = |rules| at(rules, "build", &DARK, &LIGHT);
    for (rules, opens) in [(&EARLY, false), (&LAST, true)] {
        for game in [
            after(&in_attack(rules), with_card(0, "play_battle", "Hard Burn")),
            after(&building(rules), with_card(0, "deploy", "Supply Run")),
            after(&building(rules), ability(0, "Dusk Fighter", "Scan")),
        ] {
            assert_eq!(table(&game)["window"]["kind"] == "disrupt", opens);
        }
    }
    let burst = battle_card(0, "Static Burst", json!({"type": "disrupt"}));
    breach(&in_attack(&EARLY), burst, "window.kind");
}

#[test]
fn the_dark_side_is_first_in_a_disrupt_window_and_a_disrupt_can_be_disrupted() {
    let burst = |seat| with_card(seat, "play_battle", "Static Burst");
    let disrupt = json!({"type": "disrupt"});
    let mut game = at(&LAST, "build", &DARK, &LIGHT);
    game.play(json!([by(0, "end_build"), by(1, "draw"), with_card(1, "deploy", "Supply Run")]));
    breach(&game, by(1, "pass"), "window.order");
    breach(&game, by(1, "resolve"), "window.open");
    breach(&game, battle_card(0, "Hard Burn", by(0, "draw")), "window.kind");
    game.play(json!([
        burst(0),
        by(0, "pass"),
        battle_card(1, "Static Burst", disrupt),
        both_pass(),
        both_pass()
    ]));
    breach(&game, by(1, "end_build"), "window.resolve");
    game.play(with(by(1, "resolve"), "effects", vec![by(1, "draw")]));
    assert_eq!(side(&game, 1)["hand"]["count"], 5);
}

#[test]
fn a_window_opens_the_battle_and_closes_each_arena() {
    let start = |rules| {
        after(&at(rules, "retreat", &DARK, &LIGHT), json!([by(0, "retreat"), by(1, "retreat")]))
    };
    only_in_2005(start, with_card(0, "play_battle", "Hard Burn"), "window.closed");
    breach(&start(&LAST), hold(0, "Dusk Fighter"), "window.open");
    let (dark, light) = (hold(0, "Dusk Fighter"), hold(1, "Dawn Fighter"));
    let early = table(&after(&start(&EARLY), json!([dark, light])));
    assert_eq!((&early["arena"], &early["window"]), (&json!("ground"), &Value::Null));
    let last = table(&after(&start(&LAST), json!([both_pass(), dark, both_pass(), light])));
    assert_eq!([&last["arena"], &last["window"]["kind"]], ["space", "general"]);
}
