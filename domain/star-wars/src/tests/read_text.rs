//! Play under the option `card_text: read`.

use matchbook_core::{Basis, EventView};

use super::*;

fn reading(rules: &'static Rules<StarWars>, step: &str, dark: &[&str], light: &[&str]) -> Game {
    at_with(open(rules, json!({"card_text": "read"})), step, dark, light)
}

fn battle(dark: &[&str], light: &[&str]) -> Game {
    reading(&EARLY, "battle", dark, light)
}

fn resolve(seat: u8, choices: &[&str]) -> Value {
    with(by(seat, "resolve"), "choices", choices)
}

fn are_checked(events: &[EventView]) -> bool {
    events.iter().all(|event| event.basis == Basis::Checked)
}

/// The `choices` of each way to resolve that the prompt offers.
fn ways(game: &Game) -> Value {
    game.prompt().offers("resolve").map(|it| it.action.get("choices").cloned()).collect()
}

/// A Dawn Runner faces 3 damage, and the Light Side holds the prevention window.
fn runner_is_hit(light: &[&str]) -> Game {
    let game = battle(&["Dusk Fighter"], &[&["Dawn Runner"], light].concat());
    let attack = attack(0, "Dusk Fighter", "Dawn Runner");
    after(&game, json!([attack, both_pass(), roll(0, &[6, 6, 6]), both_pass(), by(0, "pass")]))
}

#[test]
fn the_default_reads_nothing_and_is_not_stored() {
    assert!(json!(crate::Options::default()).get("card_text").is_none());
    let game = at(&EARLY, "battle", &["Dusk Fighter", "Dusk Marshal (A)"], &["Dawn Runner"]);
    assert_eq!(unit(&game, "dusk-fighter-1")["power"], 3);
}

#[test]
fn a_standing_bonus_is_computed_once_and_ends_with_its_condition() {
    let mut game = battle(&["Dusk Fighter", "Dusk Marshal (A)"], &["Dawn Runner"]);
    game.play(text(0, "Dusk Marshal", modify("Dusk Fighter", json!({"power": 1}))));
    assert_eq!(unit(&game, "dusk-fighter-1")["power"], 4);
    breach(&game, strike(0, "Dusk Fighter", "Dawn Runner", &[1; 3]), "attack.dice");
    breach(
        &game,
        text(0, "Dusk Marshal", modify("Dusk Fighter", json!({"speed": 10}))),
        "text.effect",
    );
    game.play(restate(0, "Dusk Fighter", "damage", 2));
    game.play(restate(0, "Dusk Marshal", "in_build_zone", true));
    assert_eq!(in_play(&game, "dusk-fighter-1"), None);
}

#[test]
fn a_bonus_depends_on_the_target_and_on_counters() {
    let game = battle(&["Dusk Raider"], &["Dawn Runner", "Dawn Fighter"]);
    assert!(are_checked(&game.clone().play(strike(0, "Dusk Raider", "Dawn Runner", &[1; 4]))));
    breach(&game, strike(0, "Dusk Raider", "Dawn Fighter", &[1; 4]), "attack.dice");
    let hurt = after(&game, restate(0, "Dusk Raider", "damage", 2));
    assert_eq!(unit(&hurt, "dusk-raider-1")["speed"], 50);
}

#[test]
fn a_pilots_text_counts_once_and_prevents_damage_unasked() {
    let mut game = reading(
        &EARLY,
        "build",
        &["Dusk Courier", "Dusk Helm", "Dusk Helm", "Dusk Helm"],
        &["Dawn Runner"],
    );
    game.play(json!([
        attach(0, "dusk-helm-1", "Dusk Courier"),
        attach(0, "dusk-helm-2", "Dusk Courier")
    ]));
    breach(&game, attach(0, "dusk-helm-3", "Dusk Courier"), "pilot");
    assert_eq!(unit(&game, "dusk-courier-1")["power"], 3);
    game.play(json!({"type": "resync", "turn": 2, "arena": "space"}));
    game.play(strike(1, "Dawn Runner", "Dusk Courier", &[6; 4]));
    assert_eq!(damage_on(&game, "dusk-courier-1"), 0);
}

#[test]
fn a_card_that_leaves_nothing_to_ask_is_derived() {
    let mut game = runner_is_hit(&[]);
    assert!(are_checked(&game.play(with_card(1, "play_battle", "Brace"))));
    game.play(pass_on());
    assert_eq!(damage_on(&game, "dawn-runner-1"), 1);

    let mut game = reading(&LAST, "build", &["Ash Clerk", "Dusk Ace"], &[]);
    assert!(are_checked(&game.play(json!([with_card(0, "deploy", "Tithe"), both_pass()]))));
    assert_eq!([0, 1].map(|seat| side(&game, seat)["force"].take()), [8, 4]);
}

#[test]
fn stated_effects_are_checked_and_a_violation_quotes_the_text() {
    let prevent = |card, amount| {
        battle_card(1, card, json!({"type": "prevent", "unit": "Dawn Runner", "amount": amount}))
    };
    let game = runner_is_hit(&[]);
    assert!(are_checked(&game.clone().play(prevent("Brace", 1))));
    let flagged = breach(&game, prevent("Brace", 3), "text.effect");
    let found =
        flagged.events(Viewer::Judge).into_iter().flat_map(|it| it.violations).next().unwrap();
    assert!(
        found.message.ends_with("\"Pay 2 Force -> Prevent up to 2 damage to one of your units.\"")
    );

    breach(&game, prevent("Sera's Luck", 3), "text.effect");
    runner_is_hit(&["Sera Vey (A)"]).play(prevent("Sera's Luck", 3));
    breach(&game, with_card(1, "play_battle", "Full Throttle"), "text.timing");
}

#[test]
fn an_unknown_condition_allows_either_outcome_and_is_not_checked() {
    let mut game = runner_is_hit(&["Sera Vey (A)"]);
    game = after(&game, restate(1, "Sera Vey", "on", "dawn-runner-1"));
    game.play(with_card(1, "play_battle", "Sera's Luck"));
    assert_eq!(ways(&game), json!([["dawn-runner-1", "yes"], ["dawn-runner-1", "no"]]));
    assert!(!are_checked(&game.play(resolve(1, &["Dawn Runner", "no"]))));
}

#[test]
fn x_is_what_was_paid() {
    let mut game = battle(&["Dusk Fighter"], &["Dawn Runner"]);
    game.play(attack(0, "Dusk Fighter", "Dawn Runner"));
    assert!(are_checked(&game.play(with(with_card(0, "play_battle", "All In"), "force", 4))));
    assert_eq!(unit(&game, "dusk-fighter-1")["power"], 7);
}

#[test]
fn an_ability_is_paid_for_timed_and_counted_by_its_text() {
    let mut game = reading(&EARLY, "build", &["Ash Clerk", "Ash Trooper"], &[]);
    let used = ability(0, "Ash Clerk", "paperwork");
    breach(&game, with(used.clone(), "force", 2), "text.cost");
    breach(&game, ability(0, "Ash Trooper", "paperwork"), "text.ability");
    breach(
        &game,
        with(used.clone(), "effects", json!([{"type": "draw", "seat": 0, "count": 2}])),
        "text.effect",
    );
    assert!(are_checked(&game.play(json!([used, with(by(0, "resolve"), "cards", ["Brace"])]))));
    assert_eq!([&side(&game, 0)["force"], &side(&game, 0)["hand"]["count"]], [5, 6]);
    breach(&game, used.clone(), "ability.once");

    let fighting = after(
        &battle(&["Ash Clerk", "Dusk Fighter"], &["Dawn Runner"]),
        attack(0, "Dusk Fighter", "Dawn Runner"),
    );
    breach(&fighting, used, "text.timing");
}

#[test]
fn a_search_finds_only_the_kind_of_card_that_it_names() {
    let game =
        after(&reading(&EARLY, "build", &["Ash Scout"], &[]), ability(0, "Ash Scout", "text 1"));
    breach(&game, with(resolve(0, &["yes"]), "cards", ["Supply Run"]), "text.effect");
    let found = after(&game, with(resolve(0, &["yes"]), "cards", ["Brace"]));
    assert_eq!(side(&found, 0)["hand"]["known"], json!(["Brace"]));
}

#[test]
fn the_prompt_offers_the_legal_targets_and_no_other_is_taken() {
    let mut game = battle(&["Ash Mortar"], &["Vale Militia", "Vale Ambusher", "Dawn Ace"]);
    let offered = json!(game.prompt().offers("use_ability").next().unwrap().action);
    game.play(offered);
    assert_eq!(ways(&game), json!([["vale-militia-1"], ["vale-ambusher-1"]]));
    game.impossible(resolve(0, &["Dawn Ace"]), "star_wars.text.choice");
    game.play(json!([resolve(0, &["Vale Ambusher"]), pass_on()]));
    assert_eq!(damage_on(&game, "vale-ambusher-1"), 2);
}

#[test]
fn a_location_gives_an_ability_and_a_mission_lasting_prevention() {
    let mut game = reading(&LAST, "build", &["Dusk Ace", "Dusk Bomber"], &["Dawn Runner"]);
    game.play(json!([
        with_card(0, "deploy", "Dry Dock"),
        ability(0, "Dusk Ace", "dock"),
        both_pass()
    ]));
    assert_eq!(side(&game, 0)["build_points"], 5);
    game.play(json!([
        with_card(0, "deploy", "Safe Harbor"),
        both_pass(),
        resolve(0, &["Dusk Bomber"])
    ]));
    game.play(json!([{"type": "resync", "turn": 2, "arena": "space"}, strike(1, "Dawn Runner", "Dusk Bomber", &[6; 4])]));
    assert_eq!(damage_on(&game, "dusk-bomber-1"), 0);
}

#[test]
fn triggers_fire_by_themselves_and_declaring_one_does_not_repeat_it() {
    let mut game = reading(&EARLY, "retreat", &["Dusk Courier"], &["Vale Beacon", "Dawn Runner"]);
    game.play(json!([by(0, "retreat"), by(1, "retreat")]));
    assert_eq!(ways(&game), json!([["yes"], ["no"]]));
    game.play(resolve(1, &["yes"]));
    assert!(in_play(&game, "vale-beacon-1").unwrap().tapped);
    game.play(strike(1, "Dawn Runner", "Dusk Courier", &[6; 4]));
    let loses = |amount| {
        trigger(0, "Dusk Courier", json!([{"type": "force", "seat": 0, "amount": amount}]))
    };
    breach(&game, loses(-1), "text.effect");
    game.play(loses(-2));
    assert_eq!((game.table().triggers.len(), &side(&game, 0)["force"]), (0, &json!(2)));
}

#[test]
fn deploying_fires_the_triggers_that_wait_for_such_a_unit() {
    let game = reading(&EARLY, "build", &["Ash Sergeant"], &[]);
    assert_eq!(after(&game, with_card(0, "deploy", "Dusk Fighter")).table().triggers, []);
    let game = after(&game, json!([with_card(0, "deploy", "Ash Trooper"), by(0, "resolve")]));
    assert_eq!(side(&game, 0)["force"], 7);
}

#[test]
fn an_unread_mission_leaves_doubt_for_its_turn() {
    let cheap = with(with_card(0, "deploy", "Dusk Cruiser"), "counters", 1);
    let mut game = after(&reading(&EARLY, "build", &[], &[]), with_card(0, "deploy", "Fire Sale"));
    assert!(!are_checked(&game.clone().play(cheap.clone())));
    game.play(json!({"type": "resync", "turn": 3, "step": "build"}));
    breach(&game, cheap, "build.cost");
}

#[test]
fn an_overload_is_paid_for_when_the_attack_ends() {
    let mut game = battle(&["Dusk Rocket"], &["Dawn Runner"]);
    game.play(json!([attack(0, "Dusk Rocket", "Dawn Runner"), resolve(0, &["yes"]), both_pass()]));
    game.play(json!([roll(0, &[1; 4]), pass_on()]));
    assert_eq!(damage_on(&game, "dusk-rocket-1"), 1);
}

#[test]
fn upkeep_offers_only_what_can_be_paid() {
    let mut game = reading(&EARLY, "build", &[], &["Vale Hireling"]);
    let broke = after(
        &game,
        json!([{"type": "resync", "sides": [{"seat": 1, "force": 0}]}, by(0, "end_build")]),
    );
    assert_eq!(ways(&broke), json!([["2"]]));
    game.play(by(0, "end_build"));
    assert_eq!(ways(&game), json!([["1"], ["2"]]));
}

#[test]
fn what_an_unread_card_might_alter_is_no_violation_and_is_not_checked() {
    let nine_dice = strike(0, "Dusk Fighter", "Dawn Runner", &[1; 9]);
    let events = battle(&["Dusk Fighter", "Ash Oracle"], &["Dawn Runner"]).play(nine_dice.clone());
    assert_eq!(events.iter().find(|it| it.kind == "rolled").unwrap().basis, Basis::Unchecked);
    breach(&battle(&["Dusk Fighter", "Ash Broker"], &["Dawn Runner"]), nine_dice, "attack.dice");

    let cheap = with(with_card(0, "deploy", "Dusk Cruiser"), "counters", 1);
    assert!(!are_checked(&reading(&EARLY, "build", &["Ash Broker"], &[]).play(cheap.clone())));
    breach(&reading(&EARLY, "build", &["Ash Oracle"], &[]), cheap, "build.cost");

    let dear = with_card(0, "deploy", "Dusk Cruiser");
    assert!(!are_checked(&reading(&EARLY, "build", &["Ash Miner"], &[]).play(dear.clone())));
    breach(&reading(&EARLY, "build", &["Ash Oracle"], &[]), dear, "build.points");

    let mut game = battle(&["Dusk Fighter", "Ash Healer"], &["Dawn Fighter"]);
    game.play(strike(0, "Dusk Fighter", "Dawn Fighter", &[6; 3]));
    game.play(with_unit(1, "discard_unit", "Dawn Fighter"));
}

#[test]
fn an_unread_card_might_untap_a_unit_or_add_to_its_damage() {
    let with_tapped_fighter = |card| {
        let game = battle(&["Dusk Fighter", card], &["Dawn Fighter"]);
        after(&game, restate(0, "Dusk Fighter", "tapped", true))
    };
    for (action, code) in [
        (attack(0, "Dusk Fighter", "Dawn Fighter"), "battle.tapped"),
        (with_unit(1, "discard_unit", "Dawn Fighter"), "damage.discard"),
    ] {
        assert!(!are_checked(&with_tapped_fighter("Ash Drummer").play(action.clone())));
        breach(&with_tapped_fighter("Ash Broker"), action, code);
    }
}
