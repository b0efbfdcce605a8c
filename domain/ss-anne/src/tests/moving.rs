use super::*;

#[test]
fn sentence_1_a_pawn_moves_by_the_red_and_the_white_die() {
    let mut game = dealt(json!({}));
    game.irregular(step(1, 2), "ss_anne.move.roll");
    game.impossible(roll(1, 7, 1), "ss_anne.move.roll");
    let rolled = data(&game.play(roll(1, 2, 5))[1]);
    assert_eq!((&rolled["red"], &rolled["white"]), (&json!(2), &json!(5)));
    assert_eq!(game.view(Viewer::Public)["games"][0]["first"], 1);
    game.irregular(roll(1, 6, 6), "ss_anne.turn.order");
}

#[test]
fn sentence_2_the_sum_is_how_far_forward_it_may_go() {
    let mut game = placed([4, 0, 0]);
    game.play(roll(0, 3, 4));
    assert_eq!(game.irregular(step(0, 8), "ss_anne.move.distance").space(0), 12);
    game.irregular(step(0, -2), "ss_anne.move.distance");
    game.impossible(step(0, 27), "ss_anne.move.board");
    game.play(step(0, 7));
    assert_eq!(game.space(0), 11);
}

#[test]
fn sentence_3_part_of_the_roll_is_enough() {
    let mut game = placed([0; 3]);
    game.irregular(go(0, 0), "ss_anne.move.distance");
    game.play(go(0, 1));
    assert_eq!(game.prompt().text, "Seat 1 rolls to move.");
}

#[test]
fn sentence_4_pawns_share_and_pass_spaces() {
    let mut game = placed([0, 2, 6]);
    assert_eq!(kinds(&game.play(go(0, 6))), ["rolled", "moved"]);
    assert_eq!([0, 1, 2].map(|seat| game.space(seat)), [6, 2, 6]);
}

#[test]
fn sentence_5_stopping_on_a_player_gives_the_option_of_a_battle() {
    let mut game = placed([0, 2, 0]);
    game.play(go(0, 2));
    assert_eq!(game.offers(), ["challenge", "pass"]);
    game.irregular(roll(1, 1, 1), "ss_anne.battle.challenge");
    assert_eq!(data(&game.play(pass(0))[0]), json!({"type": "passed", "seat": 0, "on": "battle"}));
    assert_eq!(game.offers(), ["roll"]);
}

#[test]
fn sentence_6_an_ss_anne_space_draws_a_card() {
    let card = json!({"type": "draw_ss_anne", "seat": 0, "card": "Service Hatch"});
    let mut game = placed([0; 3]);
    game.irregular(json!([roll(0, 2, 2), step(0, 4), card]), "ss_anne.encounter.draw");
    game.play(go(0, 5));
    game.irregular(roll(1, 1, 1), "ss_anne.encounter.draw");
    assert_eq!(kinds(&game.play(card)), ["ss_anne_drawn"]);
}

#[test]
fn sentence_7_a_draw_two_space_gives_two_trainer_cards() {
    let mut game = placed([0; 3]);
    game.play(go(0, 3));
    assert_eq!(game.irregular(roll(1, 1, 1), "ss_anne.cards.draw").hand(0), 0);
    let three = json!({"type": "draw_trainers", "seat": 0, "count": 3});
    assert_eq!(game.irregular(three, "ss_anne.cards.draw").hand(0), 3);
    game.play(draw(0, &[]));
    assert_eq!(game.hand(0), 2);
    game.irregular(draw(0, &[]), "ss_anne.cards.draw");
}

#[test]
fn sentence_8_neither_kind_of_space_allows_a_battle() {
    let mut game = placed([0, 3, 5]);
    let mut ship = game.clone();
    game.play(go(0, 3));
    game.play(draw(0, &[]));
    assert!(!game.offers().contains(&"challenge".into()));
    game.irregular(challenge(0, 1), "ss_anne.battle.safe_space");
    ship.play(go(0, 5));
    assert_eq!(ship.offers(), ["draw_ss_anne"]);
    ship.irregular(challenge(0, 2), "ss_anne.battle.safe_space");
}

#[test]
fn turns_go_round_from_whoever_rolled_first() {
    let mut game = dealt(json!({}));
    game.play(go(2, 1));
    game.irregular(roll(1, 1, 1), "ss_anne.turn.order");
    game.play(go(0, 2));
    assert_eq!(game.view(Viewer::Public)["games"][0]["turns"], 2);
}

#[test]
fn options_allow_staying_put_other_dice_and_battles_on_start() {
    let dice = json!({"red": [0, 9], "white": [1, 2]});
    let options = json!({"zero_move": true, "battles_on_start": true, "movement_dice": dice});
    let mut game = placed_with([0, 0, 3], [0; 3], options);
    game.impossible(roll(0, 6, 1), "ss_anne.move.roll");
    game.play(json!([roll(0, 9, 2), step(0, 0)]));
    game.play(json!([pass(0), roll(1, 0, 1), step(1, 1), roll(2, 0, 1), step(2, 0)]));
    assert_eq!(game.prompt().text, "Seat 2 draws 2 Trainer cards.");
}
