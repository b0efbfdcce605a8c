use super::*;

#[test]
fn step_24_the_next_stage_goes_on_top_and_keeps_damage_and_energy() {
    let mut game = facing(with("Cindrel", &[FIRE], 20), bare("Drizzlet"));
    game.play(act!(0, evolve, card: "Kilnox"));
    let active = game.active(0);
    assert_eq!((&active["beneath"], &active["energy"]), (&json!(["demo-1"]), &json!(["demo-33"])));
    assert_eq!((&active["id"], &active["hp_left"]), (&json!("cindrel#1"), &json!(60)));
}

#[test]
fn step_24_the_card_names_the_pokemon_beneath() {
    let game = at_turn(&DP, 3);
    game.irregular(act!(0, evolve, card: "Fluffalo"), "pokemon.evolve.from");
    game.irregular(act!(0, evolve, card: "Pyrelord"), "pokemon.evolve.from");
}

#[test]
fn step_24_neither_player_evolves_in_their_first_turn() {
    for rules in [&DP, &STANDARD] {
        at_turn(rules, 1).irregular(act!(0, evolve, card: "Kilnox"), "pokemon.evolve.first_turn");
        at_turn(rules, 2).irregular(act!(1, evolve, card: "Brookjaw"), "pokemon.evolve.first_turn");
        at_turn(rules, 3).play(act!(0, evolve, card: "Kilnox"));
    }
}

#[test]
fn step_24_a_pokemon_waits_a_turn_after_arriving_or_evolving() {
    let mut game = at_turn(&DP, 3);
    game.play(json!([act!(0, evolve, card: "Kilnox"), act!(0, bench, card: "Fern Fossil")]));
    let later = [
        act!(0, evolve, card: "Pyrelord"),
        act!(0, evolve, card: "Trilobud", pokemon: "Fern Fossil"),
    ];
    for action in later.clone() {
        game.irregular(action, "pokemon.evolve.same_turn");
    }
    game.next_turn(0);
    game.next_turn(1);
    game.play(json!(later));
}

#[test]
fn a_level_up_goes_on_the_active_pokemon_and_keeps_its_attacks() {
    let mut game = facing(with("Pyrelord", &[FIRE, FIRE], 0), bare("Fluffalo"));
    let mut benched = game.clone();
    benched.play(act!(0, retreat, to: "Fluffin"));
    let on_bench = act!(0, evolve, card: "Pyrelord LV.X", pokemon: "Pyrelord");
    benched.irregular(on_bench, "pokemon.evolve.level_up");

    game.play(act!(0, evolve, card: "Pyrelord LV.X"));
    game.play(json!([act!(0, use_ability, name: "Stoke"), act!(0, attack, name: "Flame Lash")]));
    assert_eq!(
        (game.active(0)["hp"].take(), game.active(1)["damage"].take()),
        (json!(140), json!(60))
    );
}
