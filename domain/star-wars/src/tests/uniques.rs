use super::*;

fn version(letter: char, how: &str) -> Value {
    with(with_card(0, "deploy", &format!("Lord Morrow ({letter})")), "unique", how)
}

fn bid(seat: u8, force: u16) -> Value {
    json!({"type": "bid", "seat": seat, "force": force})
}

#[test]
fn joining_and_reordering_a_stack_cost_the_difference() {
    let second =
        |how: Value| json!({"type": "deploy", "seat": 0, "card": "Lord Morrow (B)", "unique": how});
    let game = at(&LAST, "build", &["Lord Morrow (A)"], &[]);
    let points_after = |actions| {
        let mut game = game.clone();
        game.play(actions);
        table(&game)["sides"][0]["build_points"].take()
    };
    breach(&game, second(Value::Null), "unique.one");
    assert_eq!(points_after(second(json!("top"))), 3);
    assert_eq!(points_after(second(json!("beneath"))), 5);
    let reorder =
        json!({"type": "reorder", "seat": 0, "unit": "Lord Morrow (A)", "top": "Lord Morrow (B)"});
    assert_eq!(points_after(json!([second(json!("beneath")), reorder])), 3);
}

#[test]
fn the_dark_side_wins_a_tied_contest_and_only_the_winner_pays() {
    let mut game = at(&LAST, "battle", &["Juno Tarn (A)"], &["Juno Tarn (A)"]);
    breach(&game, bid(1, 1), "unique.contest");
    breach(&game, bid(0, 7), "ability.force");
    game.play(json!([bid(0, 2), bid(1, 2), bid(0, 2), bid(1, 2)]));
    let sides = &table(&game)["sides"];
    assert_eq!([&sides[0]["force"], &sides[1]["force"]], [4, 6]);
    assert_eq!(sides[1]["build_zone"][0]["tapped"], false);
}

#[test]
fn a_version_no_dearer_than_the_top_costs_one_to_add_and_nothing_to_bring_up() {
    let mut game = at(&LAST, "build", &["Lord Morrow (A)"], &[]);
    game.play(json!([version('C', "beneath"), version('D', "top")]));
    game.play(with(with_unit(0, "reorder", "Lord Morrow"), "top", "Lord Morrow (C)"));
    assert_eq!(side(&game, 0)["build_points"], 4);
    breach(&game, with(version('B', "top"), "counters", 4), "build.cost");
}

#[test]
fn each_card_beneath_adds_its_bonus_up_to_four_different_versions() {
    let mut game = at(&LAST, "build", &["Lord Morrow (A)"], &[]);
    breach(&game, version('A', "beneath"), "unique.stack");
    game.play(json!(['B', 'C', 'D'].map(|letter| version(letter, "beneath"))));
    let stack = unit(&game, "lord-morrow-a-1");
    assert_eq!([&stack["speed"], &stack["power"], &stack["health"]], [70, 8, 7]);
    assert_eq!(stack["keywords"], json!([{"name": "evade", "value": 2, "force": 2}]));
    breach(&game, version('E', "beneath"), "unique.stack");
}

#[test]
fn a_stack_attacks_takes_damage_and_is_discarded_as_one_unit() {
    let mut game = at(&EARLY, "build", &["Lord Morrow (C)"], &["Sera Vey (A)"]);
    game.play(json!([restate(0, "Lord Morrow", "damage", 2), version('A', "beneath"), {"type": "resync", "step": "battle"}]));
    breach(&game, strike(0, "Lord Morrow", "Sera Vey", &[1, 1, 1]), "attack.dice");
    game.play(json!([strike(0, "Lord Morrow", "Sera Vey", &[1, 1, 1, 1]), both_pass()]));
    breach(&game, hold(0, "Lord Morrow (A)"), "battle.tapped");
    game.play(strike(1, "Sera Vey", "Lord Morrow", &[4, 4, 1, 1]));
    assert_eq!(side(&game, 0)["discard"]["count"], 2);
}

#[test]
fn of_two_copies_the_cheaper_is_discarded_or_else_the_difference_is_paid() {
    let game = at(&LAST, "build", &["Lord Morrow (A)"], &[]);
    for (how, force, discarded) in
        [("discard", 6, "Lord Morrow (C)"), ("replace", 4, "Lord Morrow (A)")]
    {
        let side = side(&after(&game, version('C', how)), 0);
        assert_eq!(
            (&side["force"], &side["discard"]["known"]),
            (&json!(force), &json!([discarded]))
        );
    }
}

#[test]
fn card_text_gives_no_second_copy_either() {
    let game = at(&LAST, "build", &["Lord Morrow (A)", "Juno Tarn (A)"], &["Juno Tarn (B)"]);
    let second = with_card(0, "put_into_play", "Lord Morrow (C)");
    let seize = with_unit(0, "control", "juno-tarn-b-1");
    let by_text = |effects| trigger(0, "Lord Morrow (A)", effects);
    breach(&game, by_text(json!([second])), "unique.one");
    breach(&game, by_text(json!([seize])), "unique.one");
    after(&game, by_text(json!([seize, {"type": "leave_play", "unit": "juno-tarn-a-1"}])));
}

#[test]
fn a_contest_comes_before_the_battle_and_adds_each_bid_to_the_total_cost() {
    let mut game = at(&EARLY, "battle", &["Dusk Fighter", "Juno Tarn (A)"], &["Juno Tarn (B)"]);
    breach(&game, hold(0, "Dusk Fighter"), "unique.contest");
    game.play(json!([bid(0, 2), bid(1, 1)]));
    breach(&game, bid(0, 1), "unique.contest");
    game.play(json!([bid(0, 2), bid(1, 1)]));
    assert_eq!([&side(&game, 0)["force"], &side(&game, 1)["force"]], [6, 5]);
    assert_eq!(unit(&game, "juno-tarn-a-1")["in_build_zone"], true);
    game.play(hold(0, "Dusk Fighter"));
}

#[test]
fn the_dark_side_picks_the_order_of_contests_and_the_build_zone_has_none() {
    let both = ["Tarn's Skiff (A)", "Juno Tarn (A)"];
    let mut game = at(&EARLY, "battle", &both, &both);
    assert_eq!(game.prompt().choices[0].inputs[0].field, "unit");
    game.play(json!([with(bid(0, 0), "unit", "Tarn's Skiff"), bid(1, 0)]));
    assert_eq!(side(&game, 1)["build_zone"][0]["name"], "Tarn's Skiff (A)");
    game.play(restate(1, "Juno Tarn", "in_build_zone", true));
    game.impossible(bid(0, 0), "star_wars.unique.contest");
}

#[test]
fn where_a_cost_is_unknown_the_players_say_who_lost_the_contest() {
    let stated =
        |seat, name| json!({"seat": seat, "units": [{"cards": [name], "arena": "character"}]});
    let mut game = at(&EARLY, "battle", &["Dusk Fighter"], &[]);
    game.play(json!({"type": "resync", "sides": [stated(0, "Darth Vader (Z)"), stated(1, "Anakin Skywalker (Z)")]}));
    breach(&game, by(0, "lose_contest"), "unique.contest");
    game.play(json!([bid(0, 0), bid(1, 0), by(0, "lose_contest")]));
    assert_eq!(unit(&game, "darth-vader-z-1")["in_build_zone"], true);
}
