//! What Game Losses do to a series, and results that contradict themselves.

use serde_json::{Value, json};

use super::{concede, each, mid_game, penalty};
use crate::harness::{App, Table};

fn series(app: &App, best_of: u8) -> Table {
    Table::open(app, json!({"ruleset": "pokemon-standard", "best_of": best_of}))
}

fn game_loss(app: &App, table: &Table, seats: &[u8]) {
    let penalties: Vec<_> = seats.iter().map(|&seat| penalty(seat, "game_loss")).collect();
    table.rule(&app.admin(), json!({"penalties": penalties}));
}

/// Each finished game's winner, then the match's outcome and winner.
fn score(app: &App, table: &Table) -> Value {
    let now = app.anonymous().get(&table.path).ok();
    json!([each(&now["games"], "winner"), now["result"]["outcome"], now["result"]["winner"]])
}

#[test]
fn a_double_game_loss_is_a_lost_game_for_each_player() {
    let app = App::start();
    let behind = series(&app, 3);
    behind.play(json!([concede(1), mid_game(6)]));
    game_loss(&app, &behind, &[0, 1]);
    assert_eq!(score(&app, &behind), json!([[0, null], "win", 0]));

    let level = series(&app, 3);
    level.play(json!([mid_game(6)]));
    game_loss(&app, &level, &[0, 1]);
    assert_eq!(score(&app, &level), json!([[null], null, null]));
    level.play(json!([concede(0)]));
    assert_eq!(score(&app, &level), json!([[null, 1], "win", 1]));

    let twice = series(&app, 3);
    game_loss(&app, &twice, &[0, 1]);
    game_loss(&app, &twice, &[0, 1]);
    assert_eq!(score(&app, &twice), json!([[null, null], "draw", null]));
    twice.prove(&app);
}

#[test]
fn a_game_loss_between_games_falls_on_the_game_just_played() {
    let app = App::start();
    for (seats, winner) in [(&[0][..], json!(1)), (&[1], json!(0)), (&[0, 1], json!(null))] {
        let table = series(&app, 3);
        table.play(json!([concede(1)]));
        let before_ruling = table.seq();
        game_loss(&app, &table, seats);
        assert_eq!(score(&app, &table), json!([[winner], null, null]));
        // It stays on that game when a rewind takes it off the table.
        table.play(json!([mid_game(6)]));
        table.rule(&app.admin(), json!({"rewind_to": before_ruling}));
        assert_eq!(score(&app, &table), json!([[winner], null, null]));
        table.prove(&app);
    }
}

#[test]
fn a_game_loss_stays_on_its_game_after_a_rewind_to_before_that_game() {
    let app = App::start();
    let table = series(&app, 3);
    table.play(json!([concede(1)]));
    let between = table.seq();
    table.play(json!([mid_game(6)]));
    game_loss(&app, &table, &[0]);
    table.rule(&app.admin(), json!({"rewind_to": between}));
    assert_eq!(score(&app, &table), json!([[0, 1], null, null]));
}

#[test]
fn a_game_loss_reverses_a_reported_single_game() {
    let app = App::start();
    for (offender, winner) in [(0, 1), (1, 0)] {
        let table = series(&app, 1);
        table.play(json!([{"type": "report_result", "winner": 0}]));
        game_loss(&app, &table, &[offender]);
        assert_eq!(score(&app, &table), json!([[winner], "win", winner]));
    }
}

#[test]
fn a_game_loss_for_the_loser_leaves_a_win_on_time_alone() {
    let app = App::start();
    let table = series(&app, 3);
    table.play(json!([concede(1), {"type": "report_result", "winner": 0, "reason": "time"}]));
    game_loss(&app, &table, &[1]);
    assert_eq!(score(&app, &table), json!([[0], "win", 0]));
}

#[test]
fn a_result_that_contradicts_itself_is_refused() {
    let app = App::start();
    let (table, judge) = (series(&app, 3), app.admin());
    let contradictions = [
        json!({"winner": 0, "reason": "agreed_draw"}),
        json!({"outcome": "double_loss", "reason": "agreed_draw"}),
        json!({"outcome": "draw", "games_won": [2, 0]}),
    ];
    for mut result in contradictions.clone() {
        result["type"] = json!("report_result");
        table.send(&judge, json!([result])).problem(422, "match.result");
    }
    let game = json!([{"type": "end_game", "winner": 0, "reason": "agreed_draw"}]);
    table.send(&judge, game).problem(422, "match.result");

    table.play(json!([{"type": "report_result", "outcome": "draw", "games_won": [1, 0], "reason": "agreed_draw"}]));
    for result in contradictions {
        let amendment = json!({"result": result, "reason": "The slip says so."});
        table.post(&judge, "/amendments", amendment).problem(422, "match.result");
    }
}

#[test]
fn no_sentence_tells_outsiders_of_a_penalty() {
    let app = App::start();
    let table = Table::in_play(&app);
    let ruling = table.rule(&app.admin(), json!({"penalties": [penalty(1, "double_prize")]}));
    table.overturn(&app.admin(), ruling, json!({"restore_table": false})).ok();
    table.rule(&app.admin(), json!({"penalties": [penalty(1, "disqualification")]}));
    table.play(json!([{"type": "release_secrets"}]));
    for (reader, is_told) in [
        (app.anonymous(), false),
        (table.seat(0), false),
        (table.seat(1), true),
        (table.staff("scorer"), true),
    ] {
        for route in ["/transcript", "/events"] {
            let text = reader.get(&table.at(route)).text;
            for words in ["Double Prize penalty against", "Match Loss against"] {
                assert_eq!(text.contains(words), is_told, "{route}: {text}");
            }
            assert!(is_told || !text.contains("(penalty)"), "{route}: {text}");
        }
    }
}

#[test]
fn prize_penalties_for_both_players_take_effect_together() {
    let app = App::start();
    let table = series(&app, 1);
    let mut game = mid_game(2);
    game["sides"][1]["prizes"] = json!(2);
    table.play(json!([game]));
    let both = json!([penalty(0, "double_prize"), penalty(1, "double_prize")]);
    table.rule(&app.admin(), json!({"penalties": both}));
    assert_eq!(app.admin().all(&table.at("/events?type=tiebreak_began")).len(), 1);
    assert_eq!(app.admin().get(&table.path).ok()["result"], Value::Null);
}
