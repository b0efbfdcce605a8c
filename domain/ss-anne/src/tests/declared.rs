//! Matches with no component set.

use super::*;

fn onto(seat: u8, spaces: i16, kind: &str) -> Value {
    json!([roll(seat, 6, 6), {"type": "move", "seat": seat, "spaces": spaces, "onto": kind}])
}

#[test]
fn a_whole_match_is_recorded_and_says_what_went_unchecked() {
    let mut game = Game::open(&SS_ANNE, 2, json!({"components": null, "team_size": 1}));
    game.play(json!({"type": "draw_minis", "seat": 0, "cards": ["Pikachu"]}));
    game.play(json!({"type": "draw_minis", "seat": 1, "cards": ["Onix"]}));
    game.play(onto(0, 7, "draw_two"));
    game.play(draw(0, &[]));
    game.play(onto(1, 9, "ss_anne"));
    game.play(json!([
        {"type": "draw_ss_anne", "seat": 1, "kind": "encounter", "wild": ["Rattata"], "reward": 1},
        {"type": "name_roller", "seat": 1, "roller": 0},
        send_out(1, "Onix"), throw(1, &[4]), throw(0, &[1, 2]), draw(1, &["Potion"]),
    ]));
    game.play(onto(0, 4, "plain"));
    game.play(go(1, 2));
    game.play(json!([
        challenge(1, 0), send_out(1, "Onix"), send_out(0, "PIKACHU"), pass(1), pass(0),
        throw(1, &[2]), throw(0, &[0, 1]), pass(1), pass(0),
        {"type": "play_trainer", "seat": 0, "card": "Revive", "kind": "battle", "pokemon": "Pikachu"},
    ]));
    game.round(LOST);
    game.play(json!([pass(1), draw(0, &[])]));
    game.play(onto(0, 12, "cabin"));
    game.play(json!({"type": "hand_gary", "seat": 0, "roller": 1, "team": ["Pidgeot", "Eevee"]}));
    game.rounds(&[WON, WON]);
    assert_eq!(game.ending(), Some((Some(Seat(0)), "gary_beaten".into())));

    let events = game.events(Viewer::Public);
    let of = |basis| {
        let mut found = events.iter().filter(|it| it.basis == basis).map(|it| it.kind.as_str());
        std::collections::BTreeSet::from_iter(&mut found).into_iter().collect::<Vec<_>>().join(" ")
    };
    let unchecked = "battle_started minis_drawn moved rolled ss_anne_drawn thrown trainer_played";
    assert_eq!([of(Basis::Unchecked), of(Basis::Declared)], [unchecked, "revived"]);
    let board = game.board()["board"].take();
    assert_eq!(json!([board[7], board[8], board[23]]), json!(["draw_two", null, "cabin"]));
}

#[test]
fn what_was_declared_is_held_against_later_declarations() {
    let mut game = dealt(json!({"components": null}));
    game.impossible(go(0, 4), "ss_anne.move.board");
    game.play(onto(0, 6, "plain"));
    game.irregular(onto(1, 6, "draw_two"), "ss_anne.move.board");
    game.irregular(onto(1, 5, "cabin"), "ss_anne.move.board");
    game.irregular(onto(1, 13, "plain"), "ss_anne.move.distance");
    game.play(onto(1, 8, "cabin"));
    let hand_gary =
        |seat, team| json!({"type": "hand_gary", "seat": seat, "roller": 0, "team": team});
    game.impossible(hand_gary(1, json!([])), "ss_anne.cabin.gary");
    game.play(hand_gary(1, json!(["Eevee"])));
    game.rounds(&[LOST, LOST]);
    game.play(draw(0, &[]));
    game.irregular(onto(2, 9, "plain"), "ss_anne.move.board");
    game.play(go(2, 8));
    game.irregular(hand_gary(2, json!(["Pidgeot"])), "ss_anne.cabin.gary");
    game.play(hand_gary(2, json!([])));
}
