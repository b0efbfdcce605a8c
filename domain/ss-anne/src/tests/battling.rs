use super::*;

fn facing() -> Game {
    let mut game = battling([0; 3], json!({}));
    game.play(json!([send_out(0, "Bilgerat"), send_out(1, "gullet")]));
    game
}

#[test]
fn a_throw_has_at_most_16_dice() {
    facing().irregular(throw(0, &[1; 16]), "ss_anne.battle.dice");
    facing().impossible(throw(0, &[1; 17]), "ss_anne.battle.dice");
}

#[test]
fn sentence_9_only_a_player_on_the_same_space_can_be_battled() {
    let mut game = placed([0, 2, 4]);
    game.play(go(0, 2));
    game.irregular(challenge(0, 2), "ss_anne.battle.challenge");
    game.irregular(challenge(1, 0), "ss_anne.battle.challenge");
    game.impossible(challenge(0, 0), "ss_anne.battle.challenge");
    assert_eq!(kinds(&game.play(challenge(0, 1))), ["battle_started"]);
}

#[test]
fn sentence_10_each_side_puts_down_a_mini_card() {
    let mut game = battling([0; 3], json!({}));
    game.irregular(send_out(1, "Gullet"), "ss_anne.battle.send_out");
    game.impossible(send_out(0, "Anchorn"), "ss_anne.battle.send_out");
    game.impossible(send_out(2, "Gullet"), "ss_anne.battle.send_out");
    game.play(send_out(0, "Gullet"));
    game.irregular(send_out(0, "Bilgerat"), "ss_anne.battle.switch");
    game.impossible(throw(0, &[1, 1]), "ss_anne.battle.dice");
    assert_eq!(game.board()["battle"]["challenger"]["pokemon"], "Gullet");
}

#[test]
fn sentence_11_each_throws_the_dice_that_its_card_lists() {
    let mut game = facing();
    game.irregular(throw(0, &[1, 1, 1]), "ss_anne.battle.dice");
    game.irregular(throw(0, &[3, 0]), "ss_anne.battle.dice");
    game.play(throw(0, &[2, 0]));
    game.irregular(throw(0, &[2, 2]), "ss_anne.battle.dice");
}

#[test]
fn dice_are_entered_in_any_order_but_each_shows_one_face() {
    let mut game = battling([0; 3], json!({}));
    game.play(json!({"type": "resync", "sides": [{"seat": 0, "team": ["Foghorse"]}]}));
    game.play(json!([send_out(0, "Foghorse"), send_out(1, "Gullet")]));
    game.irregular(throw(0, &[3, 3]), "ss_anne.battle.dice");
    game.clone().play(throw(0, &[2, 3]));
    game.play(throw(0, &[3, 2]));
}

#[test]
fn sentence_12_more_poke_balls_win_and_a_tie_is_thrown_again() {
    let mut game = facing();
    let tie = game.play(json!([throw(1, &[1, 1]), throw(0, &[2, 0])]));
    assert_eq!(kinds(&tie), ["thrown", "thrown", "tied"]);
    assert_eq!(game.offers(), ["throw"]);
    let won = game.play(json!([throw(0, &[2, 0]), throw(1, &[1, 2])]));
    assert_eq!(won[2].text, "The round goes to Seat 1, 3 to 2.");
}

#[test]
fn sentence_13_the_beaten_pokemon_faints() {
    let mut game = facing();
    game.round(LOST);
    assert_eq!((game.fainted(0), game.fainted(1)), (vec!["Bilgerat"], vec![]));
    game.irregular(send_out(0, "Bilgerat"), "ss_anne.battle.send_out");
}

#[test]
fn sentence_14_the_loser_of_every_pokemon_returns_to_start_and_recovers() {
    let mut game = facing();
    game.round(LOST);
    game.irregular(roll(1, 1, 1), "ss_anne.battle.finish");
    game.round(LOST);
    assert_eq!((game.space(0), game.fainted(0), game.space(1)), (0, vec![], 2));
    assert_eq!(game.prompt().text, "Seat 1 draws 3 Trainer cards.");
}

#[test]
fn sentence_15_the_winner_takes_three_cards_and_is_not_healed() {
    let mut game = facing();
    game.rounds(&[LOST, WON, WON]);
    game.play(draw(0, &[]));
    assert_eq!((game.hand(0), game.fainted(0), game.space(0)), (3, vec!["Bilgerat"], 2));
    assert_eq!((game.hand(1), game.fainted(1), game.space(1)), (0, vec![], 0));
}

#[test]
fn options_set_who_chooses_first_and_whether_a_winner_switches() {
    let options = json!({"chooses_first": "defender", "winner_may_switch": false});
    let mut game = battling([0; 3], options);
    game.irregular(send_out(0, "Gullet"), "ss_anne.battle.send_out");
    game.round(WON);
    game.irregular(send_out(0, "Gullet"), "ss_anne.battle.switch");
    game.play(json!([send_out(1, "Gullet"), throw(0, &[0, 0])]));

    let mut either = battling([0; 3], json!({"chooses_first": "either"}));
    either.play(json!([send_out(1, "Gullet"), send_out(0, "Gullet")]));
    either.round(WON);
    either.play(send_out(0, "Bilgerat"));
}
