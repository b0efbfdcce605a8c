use super::*;

fn dealt() -> Game {
    let mut game = Game::open(&EARLY, 2, json!({}));
    game.play(json!([by(0, "draw_hand"), by(1, "draw_hand")]));
    game
}

fn setting_up() -> Game {
    let mut game = dealt();
    game.play(json!([by(0, "exchange"), by(1, "exchange")]));
    game
}

fn place(seat: u8, card: &str) -> Value {
    with_card(seat, "place", card)
}

#[test]
fn a_hand_is_seven_cards_drawn_once() {
    assert_eq!(table(&dealt())["sides"][1]["hand"]["count"], 7);
    dealt().impossible(by(0, "draw_hand"), "star_wars.setup.hand");
    let eight = [["Brace"; 4], ["Supply Run"; 4]].concat();
    breach(
        &Game::open(&EARLY, 2, json!({})),
        json!({"type": "draw_hand", "seat": 0, "cards": eight}),
        "setup.hand",
    );
}

#[test]
fn battle_cards_and_missions_are_exchanged_once() {
    let exchange = |seat, cards| json!({"type": "exchange", "seat": seat, "cards": cards});
    let mut game = dealt();
    breach(&game, exchange(0, json!(["Dusk Fighter"])), "setup.exchange");
    breach(&game, exchange(1, json!(["Brace"])), "setup.exchange");
    game.play(exchange(0, json!(["Brace", "Supply Run"])));
    let side = &table(&game)["sides"][0];
    assert_eq!(
        [&side["hand"]["count"], &side["discard"]["count"], &side["deck"]["count"]],
        [7, 2, 51]
    );
    breach(&game, exchange(0, json!(["Brace"])), "setup.exchange");
}

#[test]
fn the_sides_alternate_refill_and_use_no_text() {
    let mut game = setting_up();
    breach(&game, place(1, "Dawn Fighter"), "setup.order");
    game.play(place(0, "Dusk Fighter"));
    assert_eq!(table(&game)["sides"][0]["deck"]["count"], 52);
    breach(&game, place(0, "Ash Trooper"), "setup.order");
    breach(&game, json!({"type": "trigger", "seat": 0, "source": "Dusk Fighter"}), "setup.text");
    breach(
        &game,
        json!({"type": "place", "seat": 1, "card": "Supply Run", "arena": "space"}),
        "setup.units",
    );
    game.play(place(1, "Dawn Fighter"));
    // An equal total does not hand over the move.
    breach(&game, place(0, "Ash Trooper"), "setup.order");
    game.play(json!([place(1, "Vale Militia"), place(0, "Ash Trooper")]));
}

#[test]
fn the_set_up_ends_at_30_points_or_with_a_shown_unfinished_unit() {
    let mut game = setting_up();
    game.play(json!([
        place(0, "Dusk Cruiser"),
        by(1, "end_set_up"),
        place(0, "Dusk Cruiser"),
        place(0, "Dusk Cruiser")
    ]));
    breach(&game, place(0, "Dusk Cruiser"), "setup.points");
    breach(&game, with_card(0, "place_unfinished", "Ash Walker"), "setup.unfinished");
    let mut exact = game.clone();
    exact.play(place(0, "Ash Walker"));
    assert_eq!(table(&exact)["turn"], 1);
    game.play(with_card(0, "place_unfinished", "Dusk Cruiser"));
    let shown = &game.view(Viewer::Public)["table"]["sides"][0]["face_down"];
    assert_eq!(*shown, json!([{"slot": 1, "counters": 6, "card": "Dusk Cruiser"}]));
}

#[test]
fn uniques_stack_for_one_point_and_a_bonus() {
    let mut game = setting_up();
    game.play(json!([place(0, "Lord Morrow (B)"), by(1, "end_set_up")]));
    breach(&game, place(0, "Lord Morrow (B)"), "unique.stack");
    breach(
        &game,
        json!({"type": "place", "seat": 0, "card": "Lord Morrow (A)", "unique": "top"}),
        "unique.stack",
    );
    game.play(place(0, "Lord Morrow (A)"));
    let stack = unit(&game, "lord-morrow-b-1");
    assert_eq!([&stack["speed"], &stack["power"], &stack["health"]], [50, 7, 6]);
    assert_eq!(table(&game)["sides"][0]["setup"]["total"], 9);
}

#[test]
fn unknown_cards_leave_the_order_and_the_dice_unchecked() {
    let mut game = setting_up();
    let unknown =
        |seat, card| json!({"type": "place", "seat": seat, "card": card, "arena": "space"});
    game.play(json!([
        unknown(0, "Skiff"),
        unknown(0, "Barge"),
        unknown(1, "Yacht"),
        by(0, "end_set_up"),
        by(1, "end_set_up")
    ]));
    game.play(json!({"type": "resync", "step": "battle"}));
    let events = game.play(
        json!({"type": "attack", "seat": 1, "unit": "Yacht", "target": "Skiff", "dice": [4, 4]}),
    );
    assert_eq!(
        events.iter().find(|it| it.kind == "rolled").unwrap().basis,
        matchbook_core::Basis::Unchecked
    );
    game.play(json!({"type": "discard_unit", "seat": 0, "unit": "Skiff"}));
    assert_eq!(table(&game)["sides"][0]["discard"]["known"], json!(["Skiff"]));
}

#[test]
fn each_seat_has_its_own_points_and_either_may_be_the_dark_side() {
    let mut game = open(&LAST, json!({"dark": 1, "setup_points": [4, 30]}));
    game.play(json!([
        by(0, "draw_hand"),
        by(1, "draw_hand"),
        by(1, "exchange"),
        by(0, "exchange")
    ]));
    breach(&game, place(1, "Dawn Fighter"), "card.side");
    game.play(place(1, "Dusk Fighter"));
    breach(&game, place(0, "Dawn Runner"), "setup.points");
    game.play(place(0, "Vale Speeder"));
    assert_eq!(side(&game, 0)["setup"]["done"], true);
    breach(&game, place(0, "Free Scout"), "setup.order");
}

#[test]
fn a_dearer_version_on_top_counts_as_its_cost_and_one_more() {
    let mut game = setting_up();
    game.play(json!([
        place(0, "Lord Morrow (A)"),
        by(1, "end_set_up"),
        place(0, "Lord Morrow (B)")
    ]));
    assert_eq!(side(&game, 0)["setup"]["total"], 9);
    assert_eq!(unit(&game, "lord-morrow-a-1")["name"], "Lord Morrow (B)");
}

#[test]
fn the_unfinished_unit_takes_all_that_is_left_and_is_the_last() {
    let mut game = setting_up();
    let unfinished = with_card(0, "place_unfinished", "Dusk Cruiser");
    breach(&game, with(unfinished.clone(), "counters", 29), "setup.unfinished");
    game.play(unfinished.clone());
    assert_eq!(side(&game, 0)["hand"]["count"], 7);
    breach(&game, with(unfinished, "counters", 1), "setup.order");
}
