//! A match to record in.

use serde_json::{Value, json};

use super::{App, Client, Reply};

/// The actions that set up a `pokemon-dp` game.
pub const SET_UP: &str = r#"[
    {"type": "draw_hand", "seat": 0},
    {"type": "draw_hand", "seat": 1},
    {"type": "place", "seat": 0, "active": "Cindrel"},
    {"type": "place", "seat": 1, "active": "Drizzlet"},
    {"type": "toss", "seat": 0, "call": "heads", "result": "heads"},
    {"type": "reveal"}
]"#;

pub struct Table {
    pub id: String,
    /// `/v1/matches/{id}`.
    pub path: String,
    /// The answer to opening it.
    pub opened: Value,
    admin: Client,
}

impl Table {
    /// Opens a `pokemon-dp` match of Ash and Gary. `fields` add to the request or replace.
    pub fn open(app: &App, fields: Value) -> Self {
        let mut body =
            json!({"ruleset": "pokemon-dp", "seats": [{"name": "Ash"}, {"name": "Gary"}]});
        body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let opened = app.admin().post("/v1/matches", body).ok();
        let id = opened["id"].as_str().unwrap().to_owned();
        Self { path: format!("/v1/matches/{id}"), id, opened, admin: app.admin() }
    }

    /// Such a match after set-up, with Ash's first draw owed.
    pub fn set_up(app: &App) -> Self {
        let table = Self::open(app, json!({}));
        table.play(serde_json::from_str(SET_UP).unwrap());
        table
    }

    /// A path under the match's.
    pub fn at(&self, rest: &str) -> String {
        format!("{}{rest}", self.path)
    }

    /// Records actions as the admin.
    #[track_caller]
    pub fn play(&self, actions: Value) -> Value {
        self.send(&self.admin, actions).ok()
    }

    pub fn send(&self, client: &Client, actions: Value) -> Reply {
        client.post(&self.at("/actions"), json!({"actions": actions}))
    }

    pub fn seq(&self) -> u64 {
        self.admin.get(&self.path).ok()["seq"].as_u64().unwrap()
    }

    pub fn player(&self, seat: usize) -> &str {
        self.opened["seats"][seat]["player"].as_str().unwrap()
    }

    /// A client with a new token for this match.
    pub fn staff(&self, role: &str) -> Client {
        self.holder(json!({"role": role, "match": self.id}))
    }

    pub fn seat(&self, seat: u8) -> Client {
        self.holder(json!({"role": "seat", "match": self.id, "seat": seat}))
    }

    fn holder(&self, request: Value) -> Client {
        self.admin.token(self.admin.post("/v1/tokens", request).ok()["token"].as_str().unwrap())
    }
}
