use super::*;

#[test]
fn step_16_the_winner_of_the_flip_starts_by_drawing_one_card() {
    let mut game = ready(&DP);
    game.irregular(act!(1, draw), "pokemon.turn.order");
    game.irregular(act!(0, bench, card: "Ashwing"), "pokemon.draw.first");
    game.play(act!(0, draw));
    assert_eq!((game.count(0, "hand"), game.count(0, "deck")), (6, 46));
    game.irregular(act!(0, draw), "pokemon.draw.once_per_turn");
}

#[test]
fn step_16_basics_are_benched_up_to_five() {
    let mut game = at_turn(&DP, 1);
    game.irregular(act!(0, bench, card: "Kilnox"), "pokemon.bench.basic");
    for _ in 0..4 {
        game.play(act!(0, bench, card: "Ashwing"));
    }
    assert_eq!(game.side(0)["bench"][4]["id"], "ashwing#4");
    game.irregular(act!(0, bench, card: "Cindrel"), "pokemon.bench.full");
}

#[test]
fn step_16_one_energy_is_attached_in_a_turn() {
    let mut game = at_turn(&DP, 1);
    game.irregular(act!(0, attach_energy, card: "Field Kit"), "pokemon.card.kind");
    game.impossible(act!(0, attach_energy, card: FIRE, pokemon: "Ashwing"), "pokemon.target");
    game.play(act!(0, attach_energy, card: FIRE, pokemon: "Fluffin"));
    assert_eq!(game.side(0)["bench"][0]["energy"], json!(["demo-33"]));
    game.irregular(act!(0, attach_energy, card: FIRE), "pokemon.energy.once_per_turn");
    game.next_turn(0);
    game.next_turn(1);
    game.play(act!(0, attach_energy, card: FIRE));
}

#[test]
fn step_16_a_pokemon_uses_its_own_powers() {
    let mut game = facing(bare("Pyrelord"), bare("Drizzlet"));
    game.irregular(act!(0, use_ability, name: "Rising Tide"), "pokemon.ability.unknown");
    assert_eq!(
        game.play(act!(0, use_ability, name: "Stoke"))[0].text,
        "Seat 0's Pyrelord uses Stoke."
    );
}

#[test]
fn step_16_a_player_retreats_once_and_pays_the_cost() {
    let mut game = at_turn(&DP, 1);
    game.irregular(act!(0, retreat, to: "Fluffin"), "pokemon.retreat.cost");
    game.play(json!([act!(0, attach_energy, card: FIRE), act!(0, retreat, to: "Fluffin")]));
    assert_eq!(game.active(0)["name"], "Fluffin");
    assert_eq!(game.side(0)["discard"]["known"], json!(["demo-33"]));
    game.irregular(act!(0, retreat, to: "Cindrel"), "pokemon.retreat.once_per_turn");
}

#[test]
fn a_retreat_counts_energy_and_not_cards() {
    let mut game = facing(with("Fluffalo", &[FIRE, TWIN], 0), bare("Drizzlet"));
    game.irregular(act!(0, retreat, to: "Fluffin", discard: [FIRE]), "pokemon.retreat.cost");
    game.play(act!(0, retreat, to: "Fluffin", discard: [TWIN]));
    let spare = facing(with("Cindrel", &[FIRE, FIRE], 0), bare("Drizzlet"));
    spare.irregular(act!(0, retreat, to: "Fluffin", discard: [FIRE, FIRE]), "pokemon.retreat.cost");
}

#[test]
fn step_16_the_first_turn_allows_an_attack_but_no_trainer() {
    let mut game = at_turn(&DP, 1);
    for card in ["Field Kit", "Camp Cook", "Old Quarry"] {
        game.irregular(act!(0, play_trainer, card: card), "pokemon.first_turn.trainer");
    }
    game.irregular(act!(0, attach_tool, card: "Padded Vest"), "pokemon.first_turn.trainer");
    game.irregular(act!(0, bench, card: "Fern Fossil"), "pokemon.first_turn.trainer");
    game.play(json!([act!(0, attach_energy, card: FIRE), act!(0, attack, name: "Scratch")]));
    assert_eq!(game.active(1)["damage"], 10);
}

#[test]
fn in_standard_the_first_turn_allows_no_supporter_and_no_attack() {
    let mut game = at_turn(&STANDARD, 1);
    game.play(json!([
        act!(0, play_trainer, card: "Field Kit"),
        act!(0, play_trainer, card: "Old Quarry"),
        act!(0, attach_energy, card: FIRE),
    ]));
    game.irregular(act!(0, play_trainer, card: "Camp Cook"), "pokemon.first_turn.trainer");
    game.irregular(act!(0, attack, name: "Scratch"), "pokemon.first_turn.attack");
    game.next_turn(0);
    game.play(json!([
        act!(1, play_trainer, card: "Camp Cook"),
        act!(1, attach_energy, card: WATER),
        act!(1, attack, name: "Splash"),
    ]));
}

#[test]
fn step_19_the_other_player_draws_once_the_first_turn_is_over() {
    let mut game = at_turn(&DP, 1);
    game.irregular(act!(1, bench, card: "Drizzlet"), "pokemon.turn.order");
    game.play(act!(0, pass));
    game.irregular(act!(1, bench, card: "Drizzlet"), "pokemon.draw.first");
    game.play(act!(1, draw));
    assert_eq!((game.shown()["turn"].take(), game.count(1, "hand")), (json!(2), 6));
}

#[test]
fn step_20_a_fossil_is_benched_and_takes_energy_but_does_not_retreat() {
    let mut game = at_turn(&DP, 2);
    game.play(act!(1, bench, card: "Fern Fossil"));
    game.play(act!(1, attach_energy, card: WATER, pokemon: "Fern Fossil"));
    assert_eq!(game.side(1)["bench"][1]["hp"], 50);
    let fossil = facing(bare("Fern Fossil"), bare("Drizzlet"));
    fossil.irregular(act!(0, retreat, to: "Fluffin"), "pokemon.retreat.fossil");
}

#[test]
fn step_20_any_number_of_trainers_but_one_supporter_and_one_stadium() {
    let mut game = at_turn(&DP, 2);
    for card in ["Field Kit", "Field Kit", "Camp Cook", "Old Quarry"] {
        game.play(act!(1, play_trainer, card: card));
    }
    let play = |card: &str| act!(1, play_trainer, card: card);
    game.irregular(play("Ranger's Advice"), "pokemon.supporter.once_per_turn");
    game.irregular(play("Harbour Lights"), "pokemon.stadium.once_per_turn");
    game.irregular(play(WATER), "pokemon.card.kind");
}

#[test]
fn a_supporter_lies_in_play_until_the_turn_ends_but_not_in_standard() {
    for (rules, discarded) in [(&DP, 0), (&STANDARD, 1)] {
        let mut game = at_turn(rules, 2);
        game.play(act!(1, play_trainer, card: "Camp Cook"));
        assert_eq!(game.count(1, "discard"), discarded);
        game.next_turn(1);
        assert_eq!(game.count(1, "discard"), 1);
    }
}

#[test]
fn a_stadium_stays_until_one_of_another_name_replaces_it() {
    let mut game = at_turn(&DP, 2);
    game.impossible(act!(1, use_stadium), "pokemon.stadium.none");
    game.play(act!(1, play_trainer, card: "Old Quarry"));
    game.next_turn(1);
    game.irregular(act!(0, play_trainer, card: "Old Quarry"), "pokemon.stadium.same_name");
    game.play(json!([act!(0, use_stadium), act!(0, play_trainer, card: "Harbour Lights")]));
    assert_eq!(game.shown()["stadium"], json!({"seat": 0, "card": "demo-29"}));
    assert_eq!(game.side(1)["discard"]["known"], json!(["demo-28"]));
}

#[test]
fn a_pokemon_holds_one_tool() {
    let mut game = at_turn(&DP, 2);
    game.play(act!(1, attach_tool, card: "Padded Vest"));
    game.irregular(act!(1, attach_tool, card: "Padded Vest"), "pokemon.tool.one_per_pokemon");
    game.play(act!(1, attach_tool, card: "Padded Vest", pokemon: "Fluffin"));
}

#[test]
fn step_23_the_turn_returns_to_the_first_player() {
    let mut game = at_turn(&DP, 2);
    game.play(act!(1, pass));
    game.irregular(act!(1, attach_energy, card: WATER), "pokemon.turn.over");
    assert_eq!(game.asks("draw"), [0]);
    game.play(act!(0, draw));
    assert_eq!((game.shown()["turn"].take(), game.count(0, "hand")), (json!(3), 7));
}

#[test]
fn two_pokemon_of_one_name_are_told_apart_by_id() {
    let mut game = at_turn(&DP, 1);
    game.play(act!(0, bench, card: "Fluffin"));
    game.impossible(act!(0, attach_energy, card: FIRE, pokemon: "Fluffin"), "pokemon.target");
    game.play(act!(0, attach_energy, card: FIRE, pokemon: "fluffin#2"));
    assert_eq!(game.side(0)["bench"][1]["energy"], json!(["demo-33"]));
}
