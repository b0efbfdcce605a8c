mod clock;
mod cut;
mod damage;
mod deck_problems;
mod downloads;
mod identity;
mod latecomers;
mod listing;
mod people;
mod roster;
mod running;
mod saves;
mod self_service;
mod sign_ups;
mod stream;
mod taking_back;
mod tom;

use serde_json::{Value, json};

use crate::harness::{App, Client, Reply};

/// A tournament to run, with its organiser's client.
struct Event {
    id: String,
    organiser: Client,
}

impl Event {
    /// Opens a `pokemon-dp` tournament with so many players. `fields` add to the request.
    fn open(app: &App, players: usize, fields: Value) -> Self {
        let mut body = json!({"name": "League", "ruleset": "pokemon-dp"});
        body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let event = Self::of(app, &app.admin().post("/v1/tournaments", body).ok()["id"]);
        if players > 0 {
            let register = |n| json!({"type": "register", "name": format!("Player {n}")});
            event.run((1..=players).map(register).collect());
        }
        event
    }

    fn of(app: &App, id: &Value) -> Self {
        let event = Self { id: id.as_str().unwrap().into(), organiser: app.admin() };
        Self { organiser: event.staff(json!({"role": "organiser"})), ..event }
    }

    fn staff(&self, mut request: Value) -> Client {
        request["tournament"] = json!(self.id);
        let issued = self.organiser.post("/v1/tokens", request).ok();
        self.organiser.token(issued["token"].as_str().unwrap())
    }

    fn at(&self, rest: &str) -> String {
        format!("/v1/tournaments/{}{rest}", self.id)
    }

    #[track_caller]
    fn get(&self, rest: &str) -> Value {
        self.organiser.get(&self.at(rest)).ok()
    }

    fn send(&self, client: &Client, action: Value) -> Reply {
        let actions = if action.is_array() { action } else { json!([action]) };
        client.post(&self.at("/actions"), json!({"actions": actions}))
    }

    #[track_caller]
    fn run(&self, action: Value) -> Value {
        self.send(&self.organiser, action).ok()
    }

    fn tables(&self, round: u8) -> Vec<Value> {
        let round = self.get(&format!("/rounds/{round}"));
        let pods = round["pods"].as_array().unwrap().iter();
        pods.flat_map(|pod| pod["tables"].as_array().unwrap().clone()).collect()
    }

    fn play(&self, table: &Value, action: Value) -> Reply {
        self.organiser.post(&of_match(table, "/actions"), json!({"actions": [action]}))
    }

    #[track_caller]
    fn report(&self, table: &Value, winner: u8) {
        self.play(table, json!({"type": "report_result", "winner": winner})).ok();
    }

    /// Pairs a round, in which seat 0 wins everywhere.
    fn play_round(&self, round: u8) -> Vec<Value> {
        self.run(json!({"type": "pair_round"}));
        let tables = self.tables(round);
        tables.iter().for_each(|table| self.report(table, 0));
        tables
    }

    fn standings(&self, query: &str) -> Vec<Value> {
        self.organiser.all(&self.at(&format!("/standings{query}")))
    }

    fn points(&self, entrant: &Value) -> Value {
        self.get(&format!("/standings/{entrant}"))["points"].clone()
    }
}

fn of_match(table: &Value, rest: &str) -> String {
    format!("/v1/matches/{}{rest}", table["match"].as_str().unwrap())
}

fn seat(table: &Value, seat: usize) -> &Value {
    &table["seats"][seat]["entrant"]
}

fn column(items: &[Value], field: &str) -> Vec<Value> {
    items.iter().map(|item| item[field].clone()).collect()
}
