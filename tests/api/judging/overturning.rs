//! An overturned ruling decides nothing, and a preview says what will change.

use serde_json::{Value, json};

use super::{concede, each, first, mid_game, penalty};
use crate::harness::{App, Table};

fn keeping_the_table() -> Value {
    json!({"restore_table": false})
}

#[test]
fn a_game_won_by_an_overturned_prize_penalty_goes_on() {
    let app = App::start();
    let (table, judge) = (Table::open(&app, json!({})), app.admin());
    table.play(json!([mid_game(3)]));
    let ruling = table.rule(&judge, json!({"penalties": [penalty(1, "double_prize")]}));
    table.play(json!([
        {"type": "play_trainer", "seat": 0, "card": "Rockslide", "effects": [
            {"type": "counters", "seat": 1, "pokemon": "active", "count": 30}]},
        {"type": "take_prizes", "seat": 0},
    ]));
    assert_eq!(judge.get(&table.path).ok()["result"]["winner"], 0);

    let review = table.overturn(&judge, ruling, json!({})).ok();
    let change = &review["table"]["result"];
    assert_eq!(change["text"], "The result is taken back, and the match is open again.");
    let now = app.anonymous().get(&table.path).ok();
    assert_eq!((&now["status"], &now["result"]), (&json!("open"), &Value::Null));
    assert_eq!(each(&now["table"]["sides"], "prizes_needed"), json!([2, 6]));
    table.play(json!([{"type": "promote", "seat": 1, "pokemon": "Fluffin"}, concede(0)]));
    let history = judge.all(&format!("/v1/players/{}/matches", table.player(0)));
    assert_eq!(history[0]["outcome"], "loss");
    table.prove(&app);
}

#[test]
fn a_game_that_an_overturned_loss_ended_does_not_count_and_later_games_do() {
    let app = App::start();
    let (table, judge) = (Table::open(&app, json!({"best_of": 3})), app.admin());
    table.play(json!([mid_game(6)]));
    let ruling = table.rule(&judge, json!({"penalties": [penalty(0, "game_loss")]}));
    table.play(json!([mid_game(6)]));
    let conceded = first(&table.play(json!([concede(0)])));
    assert_eq!(judge.get(&table.path).ok()["result"]["games_won"], json!([0, 2]));

    table.overturn(&judge, ruling, keeping_the_table()).ok();
    let now = judge.get(&table.path).ok();
    assert_eq!((each(&now["games"], "winner"), &now["result"]), (json!([1]), &Value::Null));

    // The score is worked out again after a correction too.
    let other_way = json!({"type": "replace", "seq": conceded, "actions": [concede(1)]});
    table.post(&table.staff("scorer"), "/corrections", other_way).ok();
    table.play(json!([concede(1)]));
    assert_eq!(judge.get(&table.path).ok()["result"]["games_won"], json!([2, 0]));
    table.prove(&app);
}

#[test]
fn an_overturned_disqualification_gives_back_the_reported_win_and_the_extra_time() {
    let app = App::start();
    let (table, judge) = (Table::open(&app, json!({})), app.admin());
    table.play(json!([{"type": "report_result", "winner": 0}]));
    let reported = judge.get(&table.path).ok()["result"].take();
    let given = json!({"penalties": [penalty(0, "disqualification")], "extension_minutes": 4});
    let ruling = table.rule(&judge, given);
    table.overturn(&judge, ruling, json!({"restore_table": false, "extension_minutes": 1})).ok();
    let now = judge.get(&table.path).ok();
    assert_eq!((&now["result"], &now["extension_minutes"]), (&reported, &json!(1)));
    table.prove(&app);
}

#[test]
fn a_seat_whose_match_loss_is_overturned_returns_for_the_next_game_of_three_seats() {
    let app = App::start();
    let seats = json!([{"name": "Ash"}, {"name": "Gary"}, {"name": "Misty"}]);
    let table = Table::open(&app, json!({"ruleset": "ss-anne", "seats": seats, "best_of": 3}));
    let ruling = table.rule(&app.admin(), json!({"penalties": [penalty(2, "match_loss")]}));
    table.play(json!([concede(0)]));
    table.overturn(&app.admin(), ruling, keeping_the_table()).ok();
    table.play(json!([concede(0), concede(1)]));
    assert_eq!(each(&app.admin().get(&table.path).ok()["games"], "winner"), json!([1, 2]));
}

#[test]
fn the_preview_of_a_strike_says_that_the_result_is_taken_back() {
    let app = App::start();
    let table = Table::in_play(&app);
    table.play(json!([concede(1)]));
    let preview =
        table.post(&app.admin(), "/corrections?dry_run=true", json!({"type": "undo"})).ok();
    let change = &preview["table"]["result"];
    assert_eq!((&change["before"]["winner"], &change["after"]), (&json!(0), &Value::Null));
    assert_eq!(change["text"], "The result is taken back, and the match is open again.");
    assert_eq!(app.admin().get(&table.path).ok()["status"], "finished");
}
