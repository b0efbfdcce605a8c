use matchbook_core::Seat;

use super::*;

const DARK: [&str; 3] = ["Dusk Fighter", "Ash Trooper", "Lord Morrow (A)"];
const LIGHT: [&str; 2] = ["Dawn Fighter", "Vale Militia"];

fn winner_at_end_of_turn(dark: &[&str], light: &[&str]) -> Option<Seat> {
    after(&at(&LAST, "end_of_turn", dark, light), by(0, "end_turn")).ending()?.0
}

#[test]
fn two_arenas_win_at_the_end_of_the_turn_and_one_does_not() {
    let mut one = at(&EARLY, "end_of_turn", &DARK, &LIGHT);
    one.play(by(1, "end_turn"));
    assert_eq!(one.ending(), None);
    let mut two = at(&EARLY, "end_of_turn", &DARK, &LIGHT[..1]);
    two.play(by(1, "end_turn"));
    assert_eq!(two.ending(), Some((Some(Seat(0)), "arenas".to_owned())));
    breach(&at(&EARLY, "build", &DARK, &LIGHT), by(0, "end_turn"), "turn.order");
}

#[test]
fn an_empty_arena_is_nobodys_and_only_units_that_count_hold_one() {
    assert_eq!(winner_at_end_of_turn(&["Dusk Fighter"], &[]), None);
    assert_eq!(winner_at_end_of_turn(&["Ember Belt", "Ash Trooper"], &[]), None);
    assert_eq!(winner_at_end_of_turn(&["Drifting Rock", "Ash Trooper"], &[]), None);
    assert_eq!(winner_at_end_of_turn(&["Drifting Rock"], &LIGHT), Some(Seat(1)));
}

#[test]
fn a_retreated_unit_and_a_pilot_aboard_hold_no_arena() {
    let game = at(&LAST, "end_of_turn", &["Dusk Fighter", "Dusk Ace"], &[]);
    assert!(after(&game, by(0, "end_turn")).ending().is_some());
    for away in [
        restate(0, "Dusk Ace", "on", "Dusk Fighter"),
        restate(0, "Dusk Ace", "in_build_zone", true),
    ] {
        assert_eq!(after(&game, json!([away, by(0, "end_turn")])).ending(), None);
    }
}

#[test]
fn two_arenas_held_in_mid_turn_do_not_win() {
    let mut game = at(&EARLY, "build", &DARK, &LIGHT[..1]);
    game.play(json!([by(0, "end_build"), with_card(1, "deploy", "Vale Militia")]));
    game.play(json!([{"type": "resync", "step": "end_of_turn"}, by(0, "end_turn")]));
    assert_eq!((game.ending(), game.table().turn), (None, 3));
}

#[test]
fn a_game_also_ends_by_concession_agreement_or_time_even_in_an_attack() {
    let game =
        after(&at(&LAST, "battle", &DARK, &LIGHT), attack(0, "Dusk Fighter", "Dawn Fighter"));
    let winner = |action| after(&game, action).ending().unwrap().0;
    let time = json!({"type": "end_game", "reason": "time"});
    assert_eq!(winner(by(0, "concede")), Some(Seat(1)));
    assert_eq!(winner(json!({"type": "agree_draw"})), None);
    assert_eq!(winner(with(time.clone(), "winner", 0)), Some(Seat(0)));
    assert_eq!(after(&game, time).ending(), Some((None, "time".to_owned())));
}

#[test]
fn a_card_can_win_outright_unless_the_opponent_cant_lose() {
    let mut game = at(&EARLY, "build", &["Dusk Fighter"], &["Dawn Fighter"]);
    let win = trigger(0, "Dusk Fighter", json!([by(0, "win")]));
    let saved = trigger(
        1,
        "Dawn Fighter",
        json!([{"type": "modify", "seat": 1, "modifier": {"cant": "lose"}, "lasts": "turn"}]),
    );
    breach(&game, json!([saved, win]), "ability.cant");
    game.play(win);
    assert_eq!(game.ending(), Some((Some(Seat(0)), "card_effect".to_owned())));
}

#[test]
fn a_mission_that_wins_as_the_turn_ends_beats_the_opponents_two_arenas() {
    let mut game = at(&EARLY, "build", &DARK, &LIGHT[..1]);
    game.play(json!([by(0, "end_build"), with_card(1, "deploy", "Supply Run")]));
    game.play(json!([{"type": "resync", "step": "end_of_turn"}, trigger(1, "Supply Run", json!([by(1, "win")]))]));
    assert_eq!(game.ending(), Some((Some(Seat(1)), "card_effect".to_owned())));
}

#[test]
fn the_dark_side_wins_when_two_cards_win_at_once() {
    let both = trigger(1, "Dawn Fighter", json!([by(1, "win"), by(0, "win")]));
    assert_eq!(
        after(&at(&EARLY, "end_of_turn", &DARK, &LIGHT), both).ending().unwrap().0,
        Some(Seat(0))
    );
}

#[test]
fn a_player_who_cant_lose_this_turn_survives_it_and_no_more() {
    let safe = json!({"type": "modify", "seat": 1, "modifier": {"cant": "lose"}, "lasts": "turn"});
    let mut game = at(&EARLY, "end_of_turn", &DARK, &LIGHT[..1]);
    game.play(json!([trigger(1, "Dawn Fighter", json!([safe])), by(0, "end_turn")]));
    assert_eq!(game.ending(), None);
    game.play(json!([{"type": "resync", "step": "end_of_turn"}, by(0, "end_turn")]));
    assert_eq!(game.ending(), Some((Some(Seat(0)), "arenas".to_owned())));
}
