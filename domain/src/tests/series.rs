use matchbook_core::{
    Category, Mending, Opening, Penalty, PenaltyKind, RefusalKind, Ruleset, Ruling, Seat, Severity,
    Viewer,
};
use matchbook_pokemon::{DP, Pokemon};
use matchbook_testkit::{Scenario, sender_as};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

use super::run::Run;

const DECK: &str = "4 Cindrel\n56 Fire Energy";

fn best_of(games: u8) -> Scenario<Pokemon> {
    let opening = Opening {
        seats: 2,
        best_of: games,
        options: Value::Null,
        higher_seed: None,
        binding: None,
    };
    Scenario::open_with(&DP, &opening, DP.demo_catalogue())
}

fn result(series: &Scenario<Pokemon>) -> Value {
    series.view(Viewer::Judge)["result"].take()
}

fn concede(seat: u8) -> Value {
    json!({"type": "concede", "seat": seat})
}

fn register(seat: u8) -> Value {
    json!({"type": "register_deck", "seat": seat, "deck": DECK})
}

#[test]
fn a_series_ends_once_the_leader_cannot_be_caught() {
    let mut series = best_of(3);
    series.play(json!([concede(1), concede(0)]));
    assert_eq!(result(&series), Value::Null);
    series.play(json!({"type": "end_game", "winner": 1, "reason": "time"}));
    let won = json!({"outcome": "win", "winner": 1, "reason": "time", "games_won": [1, 2]});
    assert_eq!(result(&series), won);

    let mut swept = best_of(3);
    swept.play(json!([concede(1), concede(1)]));
    assert_eq!(result(&swept)["games_won"], json!([2, 0]));
    swept.impossible(concede(0), "match.finished");
}

#[test]
fn a_match_holds_100_000_events() {
    let (catalogue, rng) = (DP.demo_catalogue(), &mut ChaCha8Rng::seed_from_u64(0));
    let opened = DP.replay(Uuid::nil(), Viewer::Judge, &best_of(1).log).unwrap();
    let mut register_at = |seq| {
        let state = opened.as_if_at::<Pokemon>(seq).unwrap();
        let sender = &mut sender_as(Viewer::Judge, false, &*catalogue, rng);
        state.decide(&[register(0).into()], sender).map(|outcome| outcome.after.head().seq)
    };
    assert_eq!(register_at(99_999), Ok(100_000));
    assert_eq!(register_at(100_000).unwrap_err().code, "match.length");
}

#[test]
fn each_game_starts_on_a_fresh_table() {
    let mut series = best_of(3);
    let deal = json!({"type": "draw_hand", "seat": 0, "cut": 1});
    series.play(json!([deal, concede(0), deal]));
    let state = series.view(Viewer::Judge);
    assert_eq!(state["games"][0]["reason"], "concession");
    assert_eq!(state["games"][1]["reason"], Value::Null);
    assert_eq!(state["table"]["sides"][0]["deck"]["count"], 53);
}

#[test]
fn conceding_the_match_ends_it_whatever_the_score() {
    let mut series = best_of(5);
    series.play(json!([concede(1), {"type": "concede", "seat": 0, "scope": "match"}]));
    let won = json!({"outcome": "win", "winner": 1, "reason": "concession", "games_won": [1, 0]});
    assert_eq!(result(&series), won);
}

#[test]
fn a_player_concedes_only_for_themselves_and_reports_nothing() {
    let (mut series, player) = (best_of(1), Viewer::Seat(Seat(0)));
    let report = json!({"type": "report_result", "winner": 0});
    for action in [concede(1), json!({"type": "agree_draw"}), report] {
        assert_eq!(series.send(player, false, &action).unwrap_err().kind, RefusalKind::Forbidden);
    }
    series.impossible(concede(2), "match.seat");
    series.send(player, false, &concede(0)).unwrap();
    assert_eq!(result(&series)["winner"], 1);
}

#[test]
fn a_drawn_game_counts_for_nobody() {
    let mut series = best_of(3);
    series.play(json!([concede(0), {"type": "agree_draw"}, concede(1)]));
    let result = result(&series);
    assert_eq!((&result["outcome"], &result["games_won"]), (&json!("draw"), &json!([1, 1])));
}

#[test]
fn the_players_can_agree_to_draw_the_match() {
    let mut series = best_of(3);
    series.play(json!([concede(0), {"type": "agree_draw", "scope": "match"}]));
    let drawn =
        json!({"outcome": "draw", "winner": null, "reason": "agreed_draw", "games_won": [0, 1]});
    assert_eq!(result(&series), drawn);
}

#[test]
fn a_match_can_hold_only_a_result() {
    let mut series = best_of(3);
    series.play(json!({"type": "report_result", "winner": 0, "games_won": [2, 1]}));
    let won = json!({"outcome": "win", "winner": 0, "reason": "reported", "games_won": [2, 1]});
    assert_eq!(result(&series), won);
    assert_eq!(series.view(Viewer::Judge)["games"], json!([]));
    assert!(series.prompt().choices.is_empty());
}

#[test]
fn a_result_that_cannot_be_is_refused() {
    for mut report in [
        json!({}),
        json!({"outcome": "draw", "winner": 0}),
        json!({"winner": 0, "games_won": [2]}),
        json!({"winner": 0, "games_won": [2, 2]}),
        json!({"winner": 1, "games_won": [2, 0]}),
        json!({"winner": 0, "reason": "boredom"}),
    ] {
        report["type"] = json!("report_result");
        best_of(3).impossible(report, "match.result");
    }
    let conceded =
        json!({"type": "report_result", "winner": 1, "games_won": [1, 0], "reason": "concession"});
    best_of(3).play(conceded);
}

#[test]
fn a_deck_list_is_closed_to_the_opponent() {
    let mut series = best_of(1);
    series.play(register(0));
    let list = json!({"demo-1": 4, "demo-33": 56});
    assert_eq!(series.view(Viewer::Seat(Seat(0)))["decks"], json!([list, null]));
    assert_eq!(series.view(Viewer::Seat(Seat(1)))["decks"], json!([null, null]));
}

#[test]
fn no_flag_records_a_list_or_a_name_that_cannot_be_kept() {
    let series = best_of(1);
    let endless =
        json!({"type": "register_deck", "seat": 0, "deck": "99 Fire Energy\n".repeat(99)});
    series.impossible(endless, "match.deck_unreadable");
    for name in [" ".to_owned(), "Cind\nrel".to_owned(), "a".repeat(121)] {
        series.impossible(json!({"type": "draw_hand", "seat": 0, "cards": [name]}), "match.card");
    }
}

#[test]
fn a_player_registers_once_before_play_and_staff_at_any_time() {
    let mut series = best_of(1);
    let mut by_player = |seat| series.send(Viewer::Seat(Seat(seat)), false, &register(seat));
    by_player(0).unwrap();
    assert_eq!(by_player(0).unwrap_err().code, "match.deck_fixed");
    series.play(json!({"type": "shuffle", "seat": 0}));
    let late = series.send(Viewer::Seat(Seat(1)), false, &register(1));
    assert_eq!(late.unwrap_err().code, "match.deck_fixed");
    series.play(json!([register(0), register(1)]));
}

#[test]
fn a_match_of_a_cut_goes_on_until_somebody_wins_it() {
    let (category, severity) = (Category::GameplayError, Severity::Severe);
    let loss = |seat| Penalty { seat, category, severity, penalty: PenaltyKind::GameLoss };
    let penalties = Seat::all(2).map(loss).collect();
    let double_loss = Mending::Ruling(Ruling { penalties, ..Ruling::default() });
    for (higher_seed, outcome) in [(None, json!("draw")), (Some(Seat(0)), Value::Null)] {
        let opening =
            Opening { seats: 2, best_of: 3, options: Value::Null, higher_seed, binding: None };
        let mut run = Run::open(&DP, &opening);
        for action in [concede(0), concede(1), json!({"type": "draw_hand", "seat": 0})] {
            run.play(Viewer::Scorer, &action).unwrap();
        }
        run.mend(Viewer::Judge, &double_loss);
        assert_eq!(json!(run.live[0].summary().result)["outcome"], outcome);
        if higher_seed.is_some() {
            run.play(Viewer::Scorer, &concede(0)).unwrap();
            let result = run.live[0].summary().result.unwrap();
            assert_eq!((result.winner, result.games_won), (Some(Seat(1)), vec![1, 2]));
        }
    }
}
