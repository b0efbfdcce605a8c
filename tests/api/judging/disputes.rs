//! A dispute follows its play.

use serde_json::{Value, json};

use super::{bench, each, energy, first, penalty};
use crate::harness::{App, Client, Table};

fn dispute(table: &Table, by: &Client, from: u64, to: u64) -> u64 {
    first(&table.post(by, "/disputes", json!({"from": from, "to": to})).ok())
}

fn open_calls(app: &App, table: &Table) -> Value {
    each(&json!(app.admin().all(&format!("/v1/calls?match={}", table.id))), "seq")
}

fn strike(app: &App, table: &Table, seq: u64) -> Value {
    table.post(&app.admin(), "/corrections", json!({"type": "undo", "seq": seq})).ok()
}

#[test]
fn rewinding_the_play_settles_its_dispute_until_that_ruling_is_overturned() {
    let app = App::start();
    let (table, judge) = (Table::in_play(&app), app.admin());
    let play = first(&table.play(json!([energy(1)])));
    let called = dispute(&table, &table.seat(0), play, play);
    let penalties = json!([penalty(1, "double_prize")]);
    let ruling = table.rule(&judge, json!({"rewind_to": play - 1, "penalties": penalties}));
    assert_eq!(open_calls(&app, &table), json!([]));
    assert_eq!(judge.get(&table.at("/audit")).ok()["disputes"][0]["ruling"], ruling);
    let again = json!({"dispute": called, "penalties": penalties, "reason": "Again."});
    table.post(&judge, "/rulings", again).problem(422, "match.dispute");

    table.overturn(&judge, ruling, json!({})).ok();
    assert_eq!(open_calls(&app, &table), json!([called]));
    table.prove(&app);
}

#[test]
fn a_dispute_closes_once_all_its_plays_are_struck() {
    let app = App::start();
    let table = Table::in_play(&app);
    let benched = first(&table.play(json!([bench(1, "Fluffin")])));
    let attached = first(&table.play(json!([energy(1)])));
    let called = dispute(&table, &table.seat(0), benched, attached);
    let entered_again = strike(&app, &table, benched)["seq"].as_u64().unwrap();
    assert_eq!(open_calls(&app, &table), json!([called]));
    strike(&app, &table, entered_again);
    assert_eq!(open_calls(&app, &table), json!([]));
    table.prove(&app);
}

#[test]
fn a_dispute_names_its_play_after_an_earlier_one_is_struck() {
    let app = App::start();
    let (table, judge) = (Table::in_play(&app), app.admin());
    let benched = first(&table.play(json!([bench(1, "Fluffin")])));
    let attached = first(&table.play(json!([energy(1)])));
    let called = dispute(&table, &table.seat(0), attached, attached);
    let entered_again = strike(&app, &table, benched)["seq"].take();

    let briefing = judge.get(&table.at(&format!("/disputes/{called}"))).ok();
    assert_eq!([&briefing["dispute"]["from"], &briefing["dispute"]["to"]], [&entered_again; 2]);
    table.rule(&judge, json!({"dispute": called, "rewind_to": briefing["rewind_to"]}));
    assert_eq!(open_calls(&app, &table), json!([]));
    table.play(json!([energy(1)]));
    table.prove(&app);
}

#[test]
fn a_dispute_about_a_play_that_was_already_rewound_waits_for_its_ruling() {
    let app = App::start();
    let table = Table::in_play(&app);
    let play = first(&table.play(json!([energy(1)])));
    table.rule(&app.admin(), json!({"rewind_to": play - 1}));
    let called = dispute(&table, &table.seat(0), play, play);
    assert_eq!(open_calls(&app, &table), json!([called]));
}

#[test]
fn two_disputes_about_one_play_do_not_penalise_it_twice() {
    let app = App::start();
    let (table, judge) = (Table::in_play(&app), app.admin());
    let play = first(&table.play(json!([energy(1)])));
    let [one, other] = [0, 1].map(|seat| dispute(&table, &table.seat(seat), play, play));
    let penalties = json!([penalty(1, "double_prize")]);
    table.rule(&judge, json!({"dispute": one, "penalties": penalties}));
    let again = json!({"dispute": other, "penalties": penalties, "reason": "Again."});
    table.post(&judge, "/rulings", again).problem(422, "match.penalty");
    table.rule(&judge, json!({"dispute": other}));
    assert_eq!(open_calls(&app, &table), json!([]));
}
