use super::*;

#[test]
fn a_recording_starts_in_mid_game() {
    let mut game = Game::open(&SS_ANNE, 2, json!({}));
    let first = json!({"seat": 0, "space": 14, "team": ["Riggle", "Kelpip"], "fainted": ["kelpip"], "hand": 5});
    let second = json!({"seat": 1, "space": 21, "team": ["Anchorn"]});
    let resync = |sides| json!({"type": "resync", "turn": 12, "current": 1, "sides": sides});
    game.impossible(resync(json!([first])), "ss_anne.resync");
    game.impossible(resync(json!([first, first, second])), "ss_anne.resync");
    game.impossible(resync(json!([first, {"seat": 1, "team": ["Mew"]}])), "ss_anne.resync");
    game.impossible(
        resync(json!([first, {"seat": 1, "team": ["Riggle"], "hand": 32}])),
        "ss_anne.resync",
    );
    let census = game.table().census();
    game.play(resync(json!([first, second])));
    assert_eq!((game.table().census(), game.fainted(0)), (census, vec!["Kelpip"]));
    game.play(go(1, 1));
    let record = json!({"first": null, "turns": 12, "winner": null, "reason": null});
    assert_eq!(game.view(Viewer::Public)["games"][0], record);
}

#[test]
fn a_resync_is_for_staff_and_shows_the_difference() {
    let mut game = battling([0; 3], json!({}));
    let side = json!({"seat": 1, "space": 0, "fainted": ["Gullet"], "hand": 2});
    let resync = json!({"type": "resync", "current": 2, "sides": [side]});
    assert_eq!(game.send(Viewer::Seat(Seat(1)), false, &resync).unwrap_err().code, "forbidden");
    let events = game.play(resync);
    assert!(events.iter().all(|event| event.basis == Basis::Resynced));
    assert_eq!(
        events[0].text,
        "Play is restated from turn 1 with Seat 0 in a battle to turn 3 with Seat 2 yet to roll."
    );
    assert_eq!(
        events[1].text,
        "Seat 1's side is restated: space from 2 to 0; standing Pokémon from Bilgerat, Gullet to \
         Bilgerat; fainted Pokémon from none to Gullet; Trainer cards from 0 to 2."
    );
}

#[test]
fn a_gap_may_have_hidden_a_reshuffle() {
    let table = |seat| json!({"type": "draw_ss_anne", "seat": seat, "card": "Captain's Table"});
    let mut game = dealt(json!({}));
    game.play(go(0, 5));
    game.play(table(0));
    game.play(json!({"type": "resync", "turn": 40, "current": 1, "step": "draw_ss_anne"}));
    game.play(table(1));
}

#[test]
fn forgotten_passes_are_skipped_and_the_round_still_counts() {
    let mut game = battling([1, 1, 0], json!({}));
    game.round(WON);
    game.play(json!([send_out(0, "Gullet"), send_out(1, "Gullet"), pass(0), pass(1)]));
    game.play(json!([throw(0, &[1, 1]), throw(1, &[0, 0])]));
    let game = game.irregular(draw(0, &[]), "ss_anne.battle.pass");
    assert_eq!((game.hand(0), game.space(1)), (4, 0));
}
