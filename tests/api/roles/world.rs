//! The people who ask, and the things that they ask about.

use std::collections::HashMap;

use serde_json::{Value, json};

use self::Holder::*;
use crate::harness::{ADMIN_TOKEN, App, Client, SET_UP};

const LOG: &str = include_str!("../../../domain/pokemon/src/live_log/tests/sample.txt");
const TDF: &str = r#"<tournament type="3" stage="1" version="1.80" gametype="TRADING_CARD_GAME"
    mode="TCG1DAY"><data><name>Cup</name><startdate>01/17/2026</startdate></data><players>
    <player userid="1"><firstname>Ash</firstname><lastname>K</lastname>
    <birthdate>02/27/2000</birthdate></player></players><pods/></tournament>"#;

#[derive(Clone, Copy, Debug)]
pub enum Holder {
    Anonymous,
    BadToken,
    /// The organiser of another tournament.
    Outsider,
    Seat(u8),
    OfMatch(&'static str),
    OfTournament(&'static str),
    Admin,
    /// The tournament's first entrant.
    Entrant,
    /// The tournament's host is the first, and the second has other events.
    Host(u8),
}

/// The table's columns.
pub const HOLDERS: [Holder; 16] = [
    Anonymous,
    BadToken,
    Outsider,
    Seat(0),
    Seat(1),
    OfMatch("scorer"),
    OfMatch("judge"),
    OfMatch("organiser"),
    OfTournament("scorer"),
    OfTournament("judge"),
    OfTournament("organiser"),
    Admin,
    Entrant,
    Host(1),
    Host(2),
    OfTournament("viewer"),
];

/// A tournament with one match. Each part is made when it is first named.
pub struct World {
    anonymous: Client,
    admin: Client,
    made: HashMap<String, String>,
}

impl World {
    pub fn new(app: &App) -> Self {
        Self { anonymous: app.anonymous(), admin: app.admin(), made: HashMap::new() }
    }

    pub fn client(&mut self, holder: Holder) -> Client {
        let token = self.token(holder);
        token.map_or_else(|| self.anonymous.clone(), |token| self.anonymous.token(&token))
    }

    /// The admin, or the entrant on a route that is not for the admin.
    pub fn sender(&mut self, access: &str) -> Client {
        let mut marks = HOLDERS.into_iter().zip(access.split_whitespace());
        let is_refused = marks.any(|(holder, mark)| matches!(holder, Admin) && mark == "-");
        self.client(if is_refused { Entrant } else { Admin })
    }

    pub fn token(&mut self, holder: Holder) -> Option<String> {
        let (role, scope) = match holder {
            Anonymous => return None,
            BadToken => return Some("mb_unknown".into()),
            Admin => return Some(ADMIN_TOKEN.into()),
            Outsider => ("organiser", r#""tournament": "{other_tournament}""#.into()),
            Entrant => ("entrant", r#""tournament": "{registered}", "entrant": 1"#.into()),
            Host(number) => ("host", format!(r#""label": "Shop {number}""#)),
            Seat(seat) => ("seat", format!(r#""match": "{{match}}", "seat": {seat}"#)),
            OfMatch(role) => (role, r#""match": "{match}""#.into()),
            OfTournament(role) => (role, r#""tournament": "{tournament}""#.into()),
        };
        let request = format!(r#"{{"role": "{role}", {scope}}}"#);
        if !self.made.contains_key(&request) {
            let issued = self.send("POST", "/v1/tokens", &request);
            self.made.insert(request.clone(), issued["token"].as_str().unwrap().into());
        }
        Some(self.made[&request].clone())
    }

    /// Whether the match's moves have been taken out of public view.
    pub fn is_hidden(&self) -> bool {
        self.made.contains_key("not_public")
    }

    /// Makes `{name}` stand for this value from now on.
    pub fn set(&mut self, name: &str, value: &str) {
        self.made.insert(name.into(), value.into());
    }

    /// Replaces each `{name}`.
    pub fn fill(&mut self, template: &str) -> String {
        let names = template.split('{').filter_map(|rest| Some(rest.split_once('}')?.0));
        let is_name = |name: &&str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_')
        };
        names.filter(is_name).fold(template.to_owned(), |text, name| {
            if !self.made.contains_key(name) {
                let made = self.make(name);
                let made = made.as_str().map_or_else(|| made.to_string(), str::to_owned);
                self.made.insert(name.to_owned(), made);
            }
            text.replace(&format!("{{{name}}}"), &self.made[name])
        })
    }

    fn make(&mut self, name: &str) -> Value {
        match name {
            "ruleset" => json!("pokemon-dp"),
            "game" => json!("pokemon"),
            "seat" => json!(0),
            "round" | "entrant" => json!(1),
            "asset" => json!("icon.svg"),
            "swagger_file" => json!("index.html"),
            "log" => json!(LOG),
            "handle" => json!(self.fill("H{player}").replace('-', "")),
            "log_of_handle" => json!(LOG.replace("Mossy_9", &self.fill("{handle}"))),
            "tdf" => json!(TDF.replace("Cup", &self.fill("Cup {player}"))),
            "player" | "opponent" => self.create("/v1/players", r#"{"name": "Ash"}"#),
            "token" => self.create("/v1/tokens", r#"{"role": "scorer", "match": "{match}"}"#),
            "tournament" | "other_tournament" => {
                let opener = self.client(if name == "tournament" { Host(1) } else { Admin });
                let body = json!({"name": "League", "ruleset": "pokemon-dp", "visibility": "live"});
                opener.post("/v1/tournaments", body).ok()["id"].take()
            }
            "registered" => {
                let actions = r#"{"actions": [{"type": "register", "name": "Ash"},
                    {"type": "register", "name": "Gary"}]}"#;
                self.send("POST", "/v1/tournaments/{tournament}/actions", actions);
                json!(self.fill("{tournament}"))
            }
            "sign_up_link" => {
                self.send("POST", "/v1/tournaments/{tournament}/sign-up-link", "")["secret"].take()
            }
            "signing_up" => {
                self.fill("{sign_up_link}");
                json!(self.fill("{tournament}"))
            }
            "sign_up" => self.create(
                "/v1/tournaments/{tournament}/sign-ups",
                r#"{"link": "{sign_up_link}", "name": "Misty"}"#,
            ),
            "paired" => {
                let actions = r#"{"actions": [{"type": "pair_round"}]}"#;
                self.send("POST", "/v1/tournaments/{registered}/actions", actions);
                json!(self.fill("{tournament}"))
            }
            "match" => {
                let mut round = self.send("GET", "/v1/tournaments/{paired}/rounds/1", "");
                round["pods"][0]["tables"][0]["match"].take()
            }
            "keeping_score" => {
                let allowed = r#"{"reports": true, "score_keeping": true}"#;
                self.send("PUT", "/v1/tournaments/{paired}/self-service", allowed);
                json!(self.fill("{tournament}"))
            }
            "table_call" => {
                let path = self.fill("/v1/tournaments/{paired}/me/actions");
                self.client(Entrant).post(&path, json!({"type": "call_judge"})).ok();
                self.send("GET", "/v1/tournaments/{paired}/attention", "")["calls"][0]["id"].take()
            }
            "league" => {
                let body = json!({"name": "Autumn", "tournaments": [self.fill("{tournament}")]});
                self.client(Host(1)).post("/v1/leagues", body).ok()["id"].take()
            }
            "in_play" => self.play(SET_UP),
            "finished" => self.play(r#"[{"type": "concede", "seat": 1, "scope": "match"}]"#),
            "not_public" => {
                self.send("PATCH", "/v1/tournaments/{paired}", r#"{"visibility": "never"}"#);
                json!(self.fill("{in_play}"))
            }
            "last_play" => {
                let draw = r#"{"actions": [{"type": "draw", "seat": 0}]}"#;
                self.send("POST", "/v1/matches/{in_play}/actions", draw)["seq"].take()
            }
            "request" => self.create("/v1/matches/{in_play}/take-backs", r#"{"seq": {last_play}}"#),
            "dispute" => self.create("/v1/matches/{in_play}/disputes", r#"{"from": 3}"#),
            "ruling" => self.create(
                "/v1/matches/{in_play}/rulings",
                r#"{"reason": "A slow start.", "extension_minutes": 2}"#,
            ),
            _ => panic!("nothing is called {name}"),
        }
    }

    fn play(&mut self, actions: &str) -> Value {
        self.send("POST", "/v1/matches/{match}/actions", &format!(r#"{{"actions": {actions}}}"#));
        json!(self.fill("{match}"))
    }

    fn create(&mut self, path: &str, body: &str) -> Value {
        self.send("POST", path, body)["id"].take()
    }

    /// Sends a request as the admin.
    pub fn send(&mut self, method: &str, path: &str, body: &str) -> Value {
        let (path, body) = (self.fill(path), self.fill(body));
        self.admin.request(method, &path, &body).ok()
    }
}
