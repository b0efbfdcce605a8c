//! A round's length, its date, extra time, and the end on time.

use serde_json::{Value, json};

use super::{Event, column, of_match, seat};
use crate::harness::App;

/// The final of two players, in mid-game with these Prizes left.
fn final_with_prizes(app: &App, prizes: [u8; 2]) -> (Event, Value) {
    let event = Event::open(app, 2, json!({"rounds": 1, "cut": 2}));
    event.play_round(1);
    event.run(json!({"type": "pair_round"}));
    let table = event.tables(2).remove(0);
    resync(&event, &table, prizes);
    (event, table)
}

fn resync(event: &Event, table: &Value, prizes: [u8; 2]) {
    let side = |seat: usize| json!({"seat": seat, "hand": 5, "prizes": prizes[seat], "active": {"cards": ["Cindrel"]}});
    let resync = json!({"type": "resync", "turn": 9, "current": 0, "sides": [side(0), side(1)]});
    event.organiser.post(&of_match(table, "/resyncs"), json!({"action": resync})).ok();
}

#[test]
fn the_recorded_prizes_decide_a_cut_match_on_time() {
    let app = App::start();
    let end = |(event, table): &(Event, Value), leader: Option<u8>| {
        let action = json!({"type": "end_on_time", "match": table["match"], "leader": leader});
        event.send(&event.organiser, action)
    };
    let winner = |(event, _): &(Event, Value)| event.tables(2)[0]["result"]["winner"].clone();

    let ahead = final_with_prizes(&app, [2, 5]);
    end(&ahead, Some(1)).problem(422, "tournament.leader");
    end(&ahead, None).ok();
    assert_eq!(winner(&ahead), 0);

    let level = final_with_prizes(&app, [4, 4]);
    end(&level, None).problem(422, "tournament.play_on");
    end(&level, Some(0)).problem(422, "tournament.leader");

    let penalised = final_with_prizes(&app, [3, 4]);
    let given = json!({"seat": 0, "category": "gameplay_error", "severity": "major", "penalty": "double_prize"});
    let ruling = json!({"reason": "An extra draw.", "penalties": [given]});
    penalised.0.organiser.post(&of_match(&penalised.1, "/rulings"), ruling).ok();
    end(&penalised, None).ok();
    assert_eq!(winner(&penalised), 1);
}

#[test]
fn the_prizes_of_a_finished_game_do_not_decide_a_cut_match_on_time() {
    let app = App::start();
    let event = Event::open(&app, 2, json!({"rounds": 1, "cut": 2, "cut_best_of": 3}));
    event.play_round(1);
    event.run(json!({"type": "pair_round"}));
    let table = event.tables(2).remove(0);
    event.play(&table, json!({"type": "concede", "seat": 1})).ok();
    resync(&event, &table, [2, 5]);
    event.play(&table, json!({"type": "concede", "seat": 0})).ok();

    let end = json!({"type": "end_on_time", "match": table["match"]});
    event.send(&event.organiser, end).problem(422, "tournament.play_on");
    event.run(json!({"type": "end_on_time", "match": table["match"], "leader": 1}));
    assert_eq!(event.tables(2)[0]["result"]["winner"], 1);
}

#[test]
fn a_tables_extension_and_end_are_public() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({}));
    event.run(json!([{"type": "pair_round"}, {"type": "start_clock"}]));
    let table = event.tables(1).remove(0);
    let ruling = json!({"reason": "A deck check.", "extension_minutes": 4});
    event.organiser.post(&of_match(&table, "/rulings"), ruling).ok();

    let round = app.anonymous().get(&event.at("/rounds/1")).ok()["pods"][0].take();
    let tables = round["tables"].as_array().unwrap();
    assert_eq!(column(tables, "extension_minutes"), [4, 0]);
    let end = |of: &Value| of["ends_at"].as_str().unwrap().to_owned();
    let gap = format!("SELECT '{}'::timestamptz - '{}'", end(&tables[0]), end(&round["clock"]));
    assert_eq!(app.sql(&gap).unwrap(), [["00:04:00"]]);
    assert_eq!(end(&tables[1]), end(&round["clock"]));
    let shown = app.anonymous().get(&of_match(&table, "")).ok();
    assert_eq!((&shown["extension_minutes"], end(&shown)), (&json!(4), end(&tables[0])));
}

#[test]
fn the_minutes_follow_the_games_unless_they_were_set() {
    let app = App::start();
    let after = |opening: Value, mut change: Value| {
        let event = Event::open(&app, 0, opening);
        change["type"] = json!("configure");
        event.run(change);
        event.run(json!({"type": "configure", "best_of": 3, "cut_best_of": 3}));
        let settings = event.get("")["settings"].take();
        json!([settings["round_minutes"], settings["cut_minutes"]])
    };
    assert_eq!(after(json!({}), json!({})), json!([50, 50]));
    assert_eq!(after(json!({"cut_minutes": 30}), json!({})), json!([50, 30]));
    assert_eq!(after(json!({}), json!({"round_minutes": 30})), json!([30, 50]));
}

#[test]
fn pairing_a_cut_again_gives_it_the_new_number_of_games() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({"rounds": 1, "cut": 4}));
    event.play_round(1);
    event.run(json!({"type": "pair_round"}));
    event.play(&event.tables(2)[0], json!({"type": "draw_hand", "seat": 0})).ok();
    event.run(json!([{"type": "configure", "cut_best_of": 3}, {"type": "pair_again"}]));
    let games = |table: &Value| event.organiser.get(&of_match(table, "")).ok()["best_of"].take();
    assert_eq!(event.tables(2).iter().map(games).collect::<Vec<_>>(), [1, 3]);
}

#[test]
fn each_match_of_a_cut_knows_its_higher_seed() {
    let app = App::start();
    let event = Event::open(&app, 4, json!({"rounds": 1, "cut": 4}));
    let higher = |table: &Value| {
        event.organiser.all(&of_match(table, "/events"))[0]["data"]["higher_seed"].take()
    };
    assert_eq!(higher(&event.play_round(1)[0]), Value::Null);
    // Seed 1 sits before seed 4, and seed 3 before seed 2.
    assert_eq!(event.play_round(2).iter().map(higher).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn an_event_that_is_entered_afterwards_keeps_its_date() {
    let app = App::start();
    let event = Event::open(&app, 2, json!({"date": "2026-03-06", "rounds": 2}));
    let [first, second] = [1, 2].map(|round| event.play_round(round).remove(0));
    let player = first["seats"][0]["player"].as_str().unwrap();
    let path = format!("/v1/players/{player}/matches?from=2026-03-06&to=2026-03-06");
    assert_eq!(app.anonymous().all(&path).len(), 2);
    let date = |table| app.anonymous().get(&of_match(table, "")).ok()["opened_at"].to_string();
    assert!(date(&first) < date(&second));
}

#[test]
fn a_player_who_drops_during_a_match_can_forfeit_it() {
    let app = App::start();
    let event = Event::open(&app, 2, json!({}));
    event.run(json!({"type": "pair_round"}));
    let table = event.tables(1).remove(0);
    event.run(json!({"type": "drop", "entrant": seat(&table, 0), "forfeit": true}));
    let result = event.tables(1)[0]["result"].take();
    assert_eq!((&result["winner"], &result["reason"]), (&json!(1), &json!("concession")));
}
