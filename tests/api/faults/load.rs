//! Scorers who play match after match, retry as the manual says, and keep every receipt.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use matchbook_domain::games::RULESETS;
use serde_json::{Value, json};

use super::courier::{Courier, Request, acknowledged};
use crate::harness::ADMIN_TOKEN;

pub const SCORERS: usize = 6;
pub const HALLS: usize = 2;

/// What the scorers and the halls share with whoever injects the faults.
#[derive(Default)]
pub struct Load {
    pub urls: [String; 2],
    pub is_over: AtomicBool,
    /// While set, each action goes to both nodes at once.
    pub is_racing: AtomicBool,
    pub races: AtomicU64,
    /// Each scorer's acknowledged actions, and then each hall's acknowledged writes.
    pub progress: [AtomicU64; SCORERS + HALLS],
    pub unanswered: AtomicU64,
    pub unavailable: AtomicU64,
    pub slowest_unavailable_ms: AtomicU64,
}

/// What a scorer was told about one match.
pub struct Played {
    pub id: String,
    /// The opening's, and then one for each action.
    pub receipts: Vec<Value>,
}

pub struct Scorer<'a> {
    load: &'a Load,
    number: usize,
    courier: Courier<'a>,
}

impl<'a> Scorer<'a> {
    pub fn new(load: &'a Load, number: usize) -> Self {
        Self { load, number, courier: Courier::new(load) }
    }

    pub fn run(&self, seed: u64) -> Vec<Played> {
        let rounds = (0..).take_while(|_| !self.load.is_over.load(SeqCst));
        rounds.map(|round| self.play(round, seed)).collect()
    }

    fn play(&self, round: usize, seed: u64) -> Played {
        let ruleset = RULESETS[(self.number + round) % RULESETS.len()];
        let seed = seed << 32 | (round << 8 | self.number) as u64;
        let mut bots = ruleset.simulate(ruleset.demo_catalogue(), &[], 1, seed).unwrap();
        let seats = vec![json!({"name": "Bot"}); bots.opening().seats.into()];
        let as_admin = |path: &str, body: Value| {
            let request = Request::post(path, ADMIN_TOKEN, seed.to_string(), body);
            acknowledged(self.courier.send(self.number, &request))
        };
        let options = &bots.opening().options;
        let opening = json!({"ruleset": ruleset.id(), "seats": seats, "options": options});
        let mut opened = as_admin("/v1/matches", opening);
        let id = opened["id"].as_str().unwrap().to_owned();
        let issued = as_admin("/v1/tokens", json!({"role": "scorer", "match": id}));
        let (path, token) = (format!("/v1/matches/{id}/actions"), issued["token"].as_str());

        let mut receipts = vec![opened["receipt"].take()];
        while !self.load.is_over.load(SeqCst)
            && let Some(action) = bots.next(&bots.prompt()).unwrap()
        {
            // With no `expected_seq`, only the key stands between a retry and a second copy.
            let (key, body) = (receipts.len().to_string(), json!({"actions": [action]}));
            let request = Request::post(&path, token.unwrap(), key, body);
            let mut answer = if self.load.is_racing.load(SeqCst) {
                self.race(request, &receipts[receipts.len() - 1]["seq"])
            } else {
                acknowledged(self.courier.send(self.number, &request))
            };
            receipts.push(answer["receipt"].take());
            self.load.progress[self.number].fetch_add(1, SeqCst);
            thread::sleep(Duration::from_millis(10));
        }
        Played { id, receipts }
    }

    /// Sends to both nodes at once: in turns as one sender's retry, and as two rival senders.
    fn race(&self, mut request: Request, seq: &Value) -> Value {
        let is_retry = self.load.races.fetch_add(1, SeqCst).is_multiple_of(2);
        let mut key = request.key.clone();
        if !is_retry {
            request.body["expected_seq"] = seq.clone();
            key += "-rival";
        }
        let rival = Request { key, body: request.body.clone(), ..request };
        let mut answers = self.courier.send_together(&request, &rival);
        answers.sort_by_key(|(status, _)| *status);
        let [winner, (status, other)] = answers;
        let winner = acknowledged(winner);
        if is_retry {
            assert_eq!(other["receipt"], winner["receipt"], "{other}");
        } else {
            assert_eq!(status, 409, "{other}");
        }
        winner
    }
}
