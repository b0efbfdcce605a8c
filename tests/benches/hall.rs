//! How long a hall of players, each with their page open, waits to see a new round. They all come
//! from one address, and the server has its default limits.

pub mod support;

use std::time::{Duration, Instant};

use futures_util::future::{join, join_all};
use serde_json::{Value, json};

use self::support::harness::{ADMIN_TOKEN, App, eventually};
use self::support::load::{self, Connection};
use self::support::{millis, percentile};

const PLAYERS: usize = 1000;
const ROUNDS: u8 = 5;
/// The page waits this long for more events before it reads.
const GATHER: Duration = Duration::from_millis(30);

fn main() {
    support::allow_many_sockets();
    let app = App::start();
    let (path, tokens) = open_event(&app);
    let mut slowest = Duration::ZERO;
    for round in 1..=ROUNDS {
        let (paired, mut seen) = load::block_on(pair(&app, &path, &tokens, round));
        let [half, all] = [0.5, 1.0].map(|share| percentile(&mut seen, share));
        let [paired, half, last] = [paired, half, all].map(millis);
        println!(
            "Round {round}: paired in {paired:.0} ms; half have their table at {half:.0} ms, all at {last:.0} ms"
        );
        slowest = slowest.max(all);
        enter_results(&app, &path, round);
    }
    println!("{PLAYERS} players see a new round within {:.2} s", slowest.as_secs_f64());
}

/// Gives the tournament's path, and each entrant's token.
fn open_event(app: &App) -> (String, Vec<String>) {
    let admin = app.admin();
    let opened = admin.post("/v1/tournaments", json!({"name": "Hall", "ruleset": "pokemon-dp"}));
    let id = opened.ok()["id"].take();
    let path = format!("/v1/tournaments/{}", id.as_str().unwrap());
    let register = |n| json!({"type": "register", "name": format!("Player {n}")});
    let actions: Vec<_> = (1..=PLAYERS).map(register).collect();
    admin.post(&format!("{path}/actions"), json!({"actions": actions})).ok();
    let token = |entrant| {
        let request = json!({"role": "entrant", "tournament": id, "entrant": entrant});
        admin.post("/v1/tokens", request).ok()["token"].as_str().unwrap().to_owned()
    };
    (path, (1..=PLAYERS).map(token).collect())
}

/// The time until the organiser has their answer, and until each player has their table.
async fn pair(app: &App, path: &str, tokens: &[String], round: u8) -> (Duration, Vec<Duration>) {
    // Minutes pass between two reads of a page, so each read needs a new connection.
    let read_own_entry = async |token: &str| {
        let mut connection = Connection::open(&app.url).await;
        connection.time(&load::get_with(&format!("{path}/me"), token)).await;
        connection.json()
    };
    let mut streams = Vec::new();
    for token in tokens {
        let mut stream = Connection::open(&app.url).await;
        stream.send(&load::get(&format!("{path}/stream?brief=true"))).await;
        stream.hear("event: nudge").await;
        read_own_entry(token).await;
        streams.push(stream);
    }

    let mut desk = Connection::open(&app.url).await;
    let request = load::action(path, ADMIN_TOKEN, &json!({"type": "pair_round"}));
    let started = Instant::now();
    let pages = streams.iter_mut().zip(tokens).map(async |(stream, token)| {
        stream.hear("round_paired").await;
        tokio::time::sleep(GATHER).await;
        let entry = read_own_entry(token).await;
        assert_eq!(entry["round"]["round"], round);
        assert!(entry["round"]["table"]["table"].is_number(), "{entry}");
        started.elapsed()
    });
    join(desk.time(&request), join_all(pages)).await
}

fn enter_results(app: &App, path: &str, round: u8) {
    let admin = app.admin();
    let pairings = admin.get(&format!("{path}/rounds/{round}")).ok();
    let tables: &Vec<Value> = pairings["pods"][0]["tables"].as_array().unwrap();
    for table in tables {
        let actions = format!("/v1/matches/{}/actions", table["match"].as_str().unwrap());
        admin.post(&actions, json!({"actions": [{"type": "report_result", "winner": 0}]})).ok();
    }
    let is_idle = || app.sql("SELECT id FROM follow_ups LIMIT 1").unwrap().is_empty();
    eventually("the results to be recorded", || is_idle().then_some(()));
}
