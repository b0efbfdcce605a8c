use super::*;

/// One Scratch knocks out seat 1's Drizzlet, and 10 damage seat 0's Cindrel.
fn on_the_brink(options: Value) -> Game {
    facing_under(&DP, options, with("Cindrel", &[FIRE, FIRE], 40), with("Drizzlet", &[], 40))
}

fn both_fall() -> Value {
    act!(0, attack, name: "Singe", effects: [act!(0, damage, amount: 10)])
}

#[test]
fn step_25_taking_the_last_prize_wins() {
    let mut game = on_the_brink(Value::Null);
    game.restate(json!({"seat": 0, "prizes": 1}));
    game.play(act!(0, attack, name: "Scratch"));
    game.play(act!(0, take_prizes));
    game.assert_won(0, "prizes");
    game.impossible(act!(1, promote, pokemon: "Fluffin"), "match.finished");
}

#[test]
fn step_25_a_player_with_no_pokemon_left_loses() {
    let mut game = on_the_brink(Value::Null);
    game.restate(json!({"seat": 1, "bench": []}));
    game.play(act!(0, attack, name: "Scratch"));
    game.assert_won(0, "no_pokemon");
}

#[test]
fn step_25_play_goes_on_until_someone_has_won() {
    let game = on_the_brink(json!({"consequences": "stated"}));
    game.impossible(json!({"type": "declare_end"}), "pokemon.win");
}

#[test]
fn a_player_who_cannot_draw_for_the_turn_loses_but_not_for_card_text() {
    let mut game = on_the_brink(Value::Null);
    game.restate(json!({"seat": 0, "hand": 7, "deck": 2, "prizes": 6}));
    game.item(json!([act!(0, draw, count: 3)]));
    assert_eq!((game.count(0, "hand"), game.count(0, "deck")), (8, 0));
    game.next_turn(0);
    assert_eq!(game.ending(), None);
    game.next_turn(1);
    game.assert_won(1, "deck_out");
}

#[test]
fn two_ways_of_winning_beat_one() {
    let mut game = on_the_brink(Value::Null);
    game.restate(json!({"seat": 0, "prizes": 1, "bench": []}));
    game.restate(json!({"seat": 1, "prizes": 1}));
    game.play(both_fall());
    game.assert_won(1, "no_pokemon");
}

/// Both players took their last Prize at once, and have set up again.
fn tied(options: Value) -> Game {
    let mut game = on_the_brink(options);
    game.restate(json!({"seat": 0, "prizes": 1}));
    game.restate(json!({"seat": 1, "prizes": 1}));
    game.play(both_fall());
    game.play(json!([act!(0, take_prizes), act!(1, take_prizes)]));
    assert_eq!((game.ending(), game.shown()["tiebreak"].take()), (None, json!(true)));
    assert_eq!(game.count(0, "deck"), 60);
    set_up(&mut game, true);
    game
}

fn take_the_first_prize(game: &mut Game) {
    game.play(json!([act!(0, draw), act!(0, attach_energy, card: FIRE)]));
    game.play(act!(0, attack, name: "Scratch", effects: [act!(1, counters, count: 4)]));
    game.play(act!(0, take_prizes));
}

#[test]
fn a_tie_is_settled_by_sudden_death_with_one_prize() {
    let mut game = tied(Value::Null);
    assert_eq!((game.count(0, "prizes"), game.count(1, "prizes")), (1, 1));
    take_the_first_prize(&mut game);
    game.assert_won(0, "prizes");
    assert_eq!(game.view(Viewer::Judge)["games"][0]["turns"], 4);
}

#[test]
fn an_option_settles_a_tie_by_the_first_lead_in_prizes() {
    let mut game = tied(json!({"tiebreak": "prize_lead"}));
    assert_eq!(game.count(0, "prizes"), 6);
    take_the_first_prize(&mut game);
    game.assert_won(0, "prizes");
}

#[test]
fn with_stated_consequences_the_sender_gives_the_knock_out_and_the_end() {
    let mut game = on_the_brink(json!({"consequences": "stated"}));
    game.restate(json!({"seat": 0, "prizes": 1}));
    game.play(act!(0, attack, name: "Scratch", damage: 10));
    assert_eq!(game.active(1)["hp_left"], 0);
    game.play(json!([act!(1, knock_out), act!(0, take_prizes, count: 1)]));
    assert_eq!(game.ending(), None);
    game.play(json!({"type": "declare_end"}));
    game.assert_won(0, "prizes");
}
