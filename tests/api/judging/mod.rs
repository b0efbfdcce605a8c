//! Looking at a match, and mending it.

mod audit;
mod corrections;
mod disputes;
mod overturning;
mod penalties;
mod results;
mod rulings;
mod stories;
mod take_backs;

use serde_json::{Value, json};

use crate::harness::{App, Client, PROGRAM, Reply, Table, verify};

impl Table {
    /// Such a match in turn 2, which is Gary's, after his draw.
    fn in_play(app: &App) -> Self {
        let table = Self::set_up(app);
        table.play(json!([draw(0), {"type": "pass", "seat": 0}, draw(1)]));
        table
    }

    fn post(&self, client: &Client, route: &str, body: Value) -> Reply {
        client.post(&self.at(route), body)
    }

    /// Records one irregular action, and gives its first event.
    #[track_caller]
    fn flag(&self, client: &Client, action: Value) -> u64 {
        let body = json!({"actions": [action], "on_violation": "flag"});
        first(&self.post(client, "/actions", body).ok())
    }

    /// Gives a ruling, and its id.
    #[track_caller]
    fn rule(&self, judge: &Client, mut ruling: Value) -> u64 {
        ruling["reason"] = json!("As the guidelines say.");
        first(&self.post(judge, "/rulings", ruling).ok())
    }

    fn overturn(&self, judge: &Client, ruling: u64, mut review: Value) -> Reply {
        (review["outcome"], review["reason"]) = (json!("overturned"), json!("It was legal."));
        self.post(judge, &format!("/rulings/{ruling}/review"), review)
    }

    /// Checks the public and the full export, and every projection.
    #[track_caller]
    fn prove(&self, app: &App) {
        for client in [app.anonymous(), app.admin()] {
            verify(client.get(&self.at("/export")).text, &[]).unwrap();
        }
        let mut check = app.command(PROGRAM);
        let checked = check.arg("check").env("DATABASE_URL", &app.database_url).output().unwrap();
        assert!(checked.status.success(), "{checked:?}");
    }
}

fn first(answer: &Value) -> u64 {
    answer["events"][0]["seq"].as_u64().unwrap()
}

/// One field of each item.
fn each(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn draw(seat: u8) -> Value {
    json!({"type": "draw", "seat": seat})
}

fn bench(seat: u8, card: &str) -> Value {
    json!({"type": "bench", "seat": seat, "card": card})
}

fn energy(seat: u8) -> Value {
    json!({"type": "attach_energy", "seat": seat, "card": "Water Energy"})
}

fn penalty(seat: u8, penalty: &str) -> Value {
    json!({"seat": seat, "category": "gameplay_error", "severity": "major", "penalty": penalty})
}

fn concede(seat: u8) -> Value {
    json!({"type": "concede", "seat": seat})
}

/// Begins a game in Ash's turn 5, with this many of his Prizes left and all of Gary's.
fn mid_game(prizes: u8) -> Value {
    let side = |seat: u8, prizes: u8| {
        let (active, bench) = (json!({"cards": ["Cindrel"]}), json!([{"cards": ["Fluffin"]}]));
        json!({"seat": seat, "hand": 5, "prizes": prizes, "active": active, "bench": bench})
    };
    json!({"type": "resync", "turn": 5, "current": 0, "sides": [side(0, prizes), side(1, 6)]})
}
