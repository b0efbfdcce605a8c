//! One player concedes, and the rest play on.

use matchbook_core::{Opening, Ruleset};

use super::*;

fn concede(seat: u8) -> Value {
    json!({"type": "concede", "seat": seat})
}

#[test]
fn the_turn_passes_over_a_seat_that_has_conceded() {
    let mut game = placed_with([0, 2, 0], [0, 4, 0], json!({}));
    game.play(concede(1));
    game.play(go(0, 2));
    assert_eq!(game.prompt().text, "Seat 2 rolls to move.");
    game.impossible(roll(1, 1, 1), "match.conceded");
    game.impossible(challenge(0, 1), "match.conceded");
    assert_eq!((&game.board()["sides"][1]["space"], game.hand(1)), (&Value::Null, 0));
    game.play(concede(0));
    assert_eq!(game.ending(), Some((Some(Seat(2)), "concession".into())));
}

#[test]
fn a_battle_is_called_off_when_a_fighter_concedes() {
    for (quitter, next) in [(0, "Seat 1 rolls to move."), (1, "Seat 2 rolls to move.")] {
        let mut game = battling([0; 3], json!({}));
        assert_eq!(kinds(&game.play(concede(quitter))), ["conceded", "battle_ended", "withdrew"]);
        assert_eq!(game.prompt().text, next);
    }
}

#[test]
fn a_roller_who_concedes_is_replaced() {
    let mut game = drawn("On the Rail", [0, 0]);
    game.play(json!([{"type": "name_roller", "seat": 0, "roller": 1}, concede(1)]));
    game.play(json!({"type": "name_roller", "seat": 0, "roller": 2}));
    game.rounds(&[WON, WON]);
    assert_eq!(game.offers(), ["draw_trainers"]);
}

#[test]
fn a_draw_is_not_shared_by_those_who_conceded_or_fell_behind() {
    let losers = |best_of, actions: Value| {
        let opening =
            Opening { seats: 3, best_of, options: Value::Null, higher_seed: None, binding: None };
        let mut game = Game::open_with(&SS_ANNE, &opening, SS_ANNE.demo_catalogue());
        game.play(actions);
        let result = game.view(Viewer::Public)["result"].take();
        assert_eq!(result["outcome"], "draw");
        result["losers"].clone()
    };
    let agree = |scope| json!({"type": "agree_draw", "scope": scope});
    let win = |seat| json!({"type": "end_game", "winner": seat, "reason": "time"});
    assert_eq!(losers(1, json!([agree("game")])), Value::Null);
    assert_eq!(losers(1, json!([concede(1), agree("game")])), json!([1]));
    assert_eq!(losers(1, json!([concede(1), agree("match")])), json!([1]));
    assert_eq!(
        losers(1, json!([concede(1), {"type": "report_result", "outcome": "draw"}])),
        json!([1])
    );
    assert_eq!(losers(2, json!([win(0), concede(0), win(1)])), json!([2]));
    let leave = json!({"type": "concede", "seat": 0, "scope": "match"});
    assert_eq!(losers(3, json!([win(0), leave, agree("match")])), json!([0]));
}
