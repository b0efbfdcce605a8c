//! An organiser, a judge and four players, who hold tournament after tournament, each with their
//! own token. They write down all that they are told.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use serde_json::{Value, json};

use super::courier::{Courier, Request, acknowledged};
use super::load::Load;
use crate::harness::{ADMIN_TOKEN, SET_UP};

const PLAYERS: u64 = 4;
const ROUNDS: usize = 2;

/// What a hall was told about one tournament.
#[derive(Clone, Default)]
pub struct Held {
    pub id: String,
    /// The types of its events, without the results that it notes by itself.
    pub events: Vec<String>,
    pub tables: Vec<Settled>,
    /// Those that the admin and the organiser issued.
    pub tokens: usize,
    receipts: Vec<Value>,
}

/// What a hall was told about one table's match.
#[derive(Clone, Default)]
pub struct Settled {
    pub id: String,
    pub entrants: [u64; 2],
    pub winner: usize,
    /// The types of its events.
    pub events: Vec<String>,
    pub penalties: usize,
    pub reasons: usize,
    pub seat_tokens: usize,
    receipts: Vec<Value>,
}

impl Held {
    pub fn receipts(&self) -> impl Iterator<Item = &Value> {
        self.receipts.iter().chain(self.tables.iter().flat_map(|table| &table.receipts))
    }

    /// Each entrant's points, by the results that were acknowledged.
    pub fn points(&self) -> BTreeMap<u64, u64> {
        let wins = |id| self.tables.iter().filter(|it| it.entrants[it.winner] == id).count();
        (1..=PLAYERS).map(|id| (id, 3 * wins(id) as u64)).collect()
    }

    pub fn at(&self, rest: &str) -> String {
        format!("/v1/tournaments/{}{rest}", self.id)
    }
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

pub fn types(events: &Value) -> impl Iterator<Item = String> {
    items(events).iter().map(|event| text(&event["type"])).filter(|it| it != "match_recorded")
}

pub fn points(standings: &Value) -> BTreeMap<u64, u64> {
    let row = |it: &Value| (it["entrant"].as_u64().unwrap(), it["points"].as_u64().unwrap());
    items(&standings["items"]).iter().map(row).collect()
}

pub struct Hall<'a> {
    load: &'a Load,
    number: usize,
    courier: Courier<'a>,
    sent: AtomicUsize,
}

impl<'a> Hall<'a> {
    pub fn new(load: &'a Load, number: usize) -> Self {
        Self { load, number, courier: Courier::new(load), sent: AtomicUsize::new(0) }
    }

    /// The tournament in hand is always finished.
    pub fn run(&self) -> Vec<Held> {
        let turns = (self.number..).take_while(|_| !self.load.is_over.load(SeqCst));
        turns.map(|turn| self.hold(turn)).collect()
    }

    fn hold(&self, turn: usize) -> Held {
        let opening = json!({"name": "Cup", "ruleset": "pokemon-dp", "rounds": ROUNDS, "cut": 0});
        let id = text(&self.post(ADMIN_TOKEN, "/v1/tournaments", opening)["id"]);
        let mut held = Held { id, events: vec!["tournament_opened".into()], ..Held::default() };
        let organiser = &self.issue(&mut held, ADMIN_TOKEN, json!({"role": "organiser"}));
        let judge = &self.issue(&mut held, organiser, json!({"role": "judge"}));
        let allowed = json!({"reports": true, "score_keeping": true, "deck_deadline": null});
        self.write("PUT", organiser, &held.at("/self-service"), allowed);
        let enter = |entrant| {
            let register = json!({"type": "register", "name": format!("Player {entrant}")});
            self.act(&mut held, organiser, register);
            self.issue(&mut held, organiser, json!({"role": "entrant", "entrant": entrant}))
        };
        let players: Vec<_> = (1..=PLAYERS).map(enter).collect();

        for round in 1..=ROUNDS {
            self.act(&mut held, organiser, json!({"type": "pair_round"}));
            self.act(&mut held, organiser, json!({"type": "start_clock"}));
            let paired = self.courier.get(round, &held.at(&format!("/rounds/{round}")), organiser);
            let (me, played) = (&held.at("/me"), held.tables.len());
            thread::scope(|scope| {
                let start = |(story, table): (usize, &Value)| {
                    let mut table = Table::new(self, table, me, judge, &players);
                    table.told.winner = (turn / 4 + story) % 2;
                    scope.spawn(move || table.settle(turn + story))
                };
                let tables = (played..).zip(items(&paired["pods"][0]["tables"]));
                let tables: Vec<_> = tables.map(start).collect();
                held.tables.extend(tables.into_iter().map(|table| table.join().unwrap()));
            });
            let standings = self.courier.get(round, &held.at("/standings"), organiser);
            assert_eq!(points(&standings), held.points(), "the standings of {}", held.id);
        }
        self.post(&players[0], &held.at("/me/actions"), json!({"type": "drop"}));
        held.events.push("status_changed".into());
        self.act(&mut held, organiser, json!({"type": "finish"}));
        held
    }

    fn issue(&self, held: &mut Held, issuer: &str, mut request: Value) -> String {
        request["tournament"] = json!(held.id);
        held.tokens += 1;
        text(&self.post(issuer, "/v1/tokens", request)["token"])
    }

    fn act(&self, held: &mut Held, token: &str, action: Value) {
        let mut answer = self.post(token, &held.at("/actions"), json!({"actions": [action]}));
        held.events.extend(types(&answer["events"]));
        held.receipts.push(answer["receipt"].take());
    }

    fn post(&self, token: &str, path: &str, body: Value) -> Value {
        self.write("POST", token, path, body)
    }

    /// No write has an `expected_seq`, so only its key stands between a retry and a second effect.
    fn write(&self, method: &str, token: &str, path: &str, body: Value) -> Value {
        let sent = self.sent.fetch_add(1, SeqCst);
        let request = Request { method, path, token, key: format!("{}-{sent}", self.number), body };
        // A fault seldom lasts long enough to meet each kind of write, so some always race.
        let answer = if self.load.is_racing.load(SeqCst) || sent.is_multiple_of(7) {
            let [first, second] = self.courier.send_together(&request, &request).map(acknowledged);
            for field in ["id", "token", "receipt"] {
                assert_eq!(first[field], second[field], "{path}");
            }
            first
        } else {
            acknowledged(self.courier.send(sent, &request))
        };
        self.load.progress[self.number].fetch_add(1, SeqCst);
        answer
    }
}

/// A table with the tokens of the people at it.
struct Table<'a> {
    hall: &'a Hall<'a>,
    /// The path of a player's own routes.
    me: &'a str,
    judge: &'a str,
    players: [&'a str; 2],
    told: Settled,
}

impl<'a> Table<'a> {
    fn new(hall: &'a Hall, paired: &Value, me: &'a str, judge: &'a str, all: &'a [String]) -> Self {
        let entrants = [0, 1].map(|seat| paired["seats"][seat]["entrant"].as_u64().unwrap());
        let (id, events) = (text(&paired["match"]), vec!["match_opened".into()]);
        let players = entrants.map(|entrant| all[entrant as usize - 1].as_str());
        Self {
            hall,
            me,
            judge,
            players,
            told: Settled { id, entrants, events, ..Settled::default() },
        }
    }

    /// Brings the match to its winner in one of four ways.
    fn settle(mut self, story: usize) -> Settled {
        let (winner, loser) = (self.told.winner, 1 - self.told.winner);
        match story % 4 {
            0 => {
                let ruling = self.rule(winner, "match_loss", json!({}));
                self.judge(&format!("/rulings/{ruling}/review"), json!({"outcome": "overturned"}));
                self.agree(&[0, 1], winner);
            }
            1 => {
                self.report(&[winner], winner);
                self.report(&[loser], loser);
                self.rule(loser, "warning", json!({"extension_minutes": 3}));
                self.agree(&[loser], winner);
            }
            2 => self.play_until_a_game_loss(loser),
            _ => {
                self.agree(&[0, 1], winner);
                self.rule(winner, "caution", json!({"rewind_to": 1}));
                self.agree(&[0, 1], loser);
                self.judge("/amendments", json!({"result": {"winner": winner}}));
            }
        }
        self.told
    }

    fn play_until_a_game_loss(&mut self, loser: usize) {
        let path = format!("{}/seat-token", self.me);
        let seats = self.players.map(|it| text(&self.hall.post(it, &path, json!({}))["token"]));
        self.told.seat_tokens += seats.len();
        let set_up: Value = serde_json::from_str(SET_UP).unwrap();
        let begun = self.append(self.judge, "/actions", json!({"actions": set_up}))["seq"].take();
        let draw = json!({"actions": [{"type": "draw", "seat": 0}]});
        self.append(&seats[0], "/actions", draw.clone());
        self.judge("/corrections", json!({"type": "undo"}));
        self.append(&seats[0], "/actions", draw);
        self.rule(0, "warning", json!({"rewind_to": begun}));
        self.rule(loser, "game_loss", json!({}));
        for seat in &seats {
            self.append(seat, "/confirmations", json!({}));
        }
    }

    /// These seats report at the same moment.
    fn report(&self, seats: &[usize], winner: usize) {
        let path = &format!("{}/actions", self.me);
        let report = &json!({"type": "report_result", "match": self.told.id, "winner": winner});
        thread::scope(|scope| {
            for &seat in seats {
                scope.spawn(move || self.hall.post(self.players[seat], path, report.clone()));
            }
        });
    }

    /// The reports after which both seats agree, so that the service enters and signs the result.
    fn agree(&mut self, seats: &[usize], winner: usize) {
        self.report(seats, winner);
        let entered = ["match_ended", "result_confirmed", "result_confirmed"];
        self.told.events.extend(entered.map(str::to_owned));
    }

    /// Gives a ruling with one penalty, and its id.
    fn rule(&mut self, seat: usize, penalty: &str, mut ruling: Value) -> Value {
        ruling["penalties"] = json!([
            {"seat": seat, "category": "gameplay_error", "severity": "major", "penalty": penalty}
        ]);
        self.told.penalties += 1;
        self.judge("/rulings", ruling)["id"].take()
    }

    fn judge(&mut self, route: &str, mut body: Value) -> Value {
        body["reason"] = json!("As the guidelines say.");
        self.told.reasons += 1;
        self.append(self.judge, route, body)
    }

    fn append(&mut self, token: &str, route: &str, body: Value) -> Value {
        let path = format!("/v1/matches/{}{route}", self.told.id);
        let mut answer = self.hall.post(token, &path, body);
        self.told.events.extend(types(&answer["events"]));
        self.told.receipts.push(answer["receipt"].take());
        answer
    }
}
