mod erasure;
mod lists;
mod locale;
mod merging;
mod people;
mod ratings;
mod rebuild;
mod stats;
mod tournaments;

use serde_json::{Value, json};

use crate::harness::{App, Table, eventually};

fn player(app: &App, name: &str) -> String {
    added(app, json!({"name": name}))
}

fn added(app: &App, body: Value) -> String {
    app.admin().post("/v1/players", body).ok()["id"].as_str().unwrap().to_owned()
}

/// Opens a match at noon on this day of March 2024.
fn meet(app: &App, players: &[&str], day: u32) -> Table {
    let seats: Vec<_> = players.iter().map(|id| json!({"player": id})).collect();
    Table::open(app, json!({"seats": seats, "opened_at": format!("2024-03-{day:02}T12:00:00Z")}))
}

fn win(table: &Table, seat: usize) {
    table.play(json!([{"type": "report_result", "winner": seat}]));
}

fn beat(app: &App, winner: &str, loser: &str, day: u32) -> Table {
    let table = meet(app, &[winner, loser], day);
    win(&table, 0);
    table
}

fn await_follow_ups(app: &App) {
    let is_idle = || app.sql("SELECT id FROM follow_ups LIMIT 1").unwrap().is_empty();
    eventually("the followers to catch up", || is_idle().then_some(()));
}

/// One field of each item.
fn each(items: &[Value], pointer: &str) -> Value {
    items.iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}
