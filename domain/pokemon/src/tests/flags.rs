//! Plays that broke a rule and were recorded all the same, and gaps in the record.

use matchbook_core::{Basis, RefusalKind};

use super::*;

#[test]
fn a_flagged_play_changes_the_table_as_it_did_in_fact() {
    let mut game = at_turn(&DP, 3);
    let attach = act!(0, attach_energy, card: FIRE);
    game.play(attach.clone());
    let mut flagged = game.irregular(attach, "pokemon.energy.once_per_turn");
    assert_eq!(flagged.active(0)["energy"], json!(["demo-33", "demo-33"]));
    let events = flagged.play(act!(0, attack, name: "Singe"));
    assert!(events.iter().all(|event| event.violations.is_empty()));
}

#[test]
fn play_goes_on_after_a_forgotten_draw() {
    let flagged = ready(&DP).irregular(act!(0, bench, card: "Ashwing"), "pokemon.draw.first");
    assert_eq!((flagged.count(0, "deck"), flagged.shown()["step"].take()), (47, json!("main")));
}

#[test]
fn a_refusal_says_what_is_expected() {
    let mut game = ready(&DP);
    let refusal = game.send(Viewer::Judge, false, &act!(1, draw)).unwrap_err();
    assert_eq!(refusal.expected.as_deref(), Some(&*game.prompt().text));
}

#[test]
fn a_player_neither_flags_nor_acts_for_the_opponent_nor_restates() {
    let (mut game, player) = (ready(&DP), Viewer::Seat(Seat(1)));
    let resync = json!({"type": "resync", "turn": 4, "current": 1});
    for (flag, action) in [(true, act!(1, draw)), (false, act!(0, draw)), (false, resync)] {
        assert_eq!(game.send(player, flag, &action).unwrap_err().kind, RefusalKind::Forbidden);
    }
}

#[test]
fn a_finding_that_rests_on_a_hidden_hand_is_kept_from_the_opponent() {
    let mut game = open(&DP);
    game.play(act!(0, draw_hand, cut: 1, cards: ([FIRE; 7])));
    let flagged = game.irregular(act!(0, place, active: "Cindrel"), "pokemon.card.not_there");
    assert!(flagged.events(Viewer::Seat(Seat(1))).iter().all(|event| event.violations.is_empty()));
}

#[test]
fn a_resync_restates_a_side_and_keeps_its_sixty_cards() {
    let mut game = at_turn(&DP, 3);
    let resync = |side: Value| json!({"type": "resync", "sides": [side]});
    game.impossible(resync(json!({"seat": 0, "hand": 70})), "pokemon.resync");
    let events = game.play(resync(json!({"seat": 0, "hand": 3, "discard": 2})));
    assert_eq!(events[0].basis, Basis::Resynced);
    assert_eq!(["hand", "discard", "deck"].map(|zone| game.count(0, zone)), [3, 2, 47]);
}

#[test]
fn a_refused_action_takes_those_before_it_back_too() {
    let mut game = at_turn(&DP, 3);
    let (before, attach) = (game.table().clone(), act!(0, attach_energy, card: FIRE));
    assert_eq!(game.send(Viewer::Judge, false, &json!([attach, attach])).unwrap_err().action, 1);
    assert_eq!(*game.table(), before);
}
