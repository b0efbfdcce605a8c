//! What a request costs in time and memory at a usual size, and at ten times that.

pub mod support;

use std::time::Instant;

use serde_json::{Value, json};

use self::support::harness::{App, Reply};
use self::support::{flip, match_of, memory, millis, percentile};

const RUNS: usize = 3;

/// Sets a server up for a size, and gives the request to measure.
type Prepare = fn(&App, usize) -> Request;
type Request = Box<dyn FnOnce() -> Reply>;

fn main() {
    let requests: [(&str, usize, Prepare); 8] = [
        ("Actions in a request", 100, actions),
        ("Turns of a battle log", 80, battle_log),
        ("Players in a TOM file", 100, tom_file),
        ("Cards imported", 2000, cards),
        ("Events exported", 1000, |app, events| read(app, events, "/export")),
        ("Events audited", 1000, |app, events| read(app, events, "/audit")),
        ("Events in a transcript", 1000, |app, events| read(app, events, "/transcript")),
        ("Events after a correction", 1000, correction),
    ];
    for (name, size, prepare) in requests {
        let [[time, held], [more_time, more_held]] = [size, 10 * size].map(|n| cost(prepare, n));
        println!(
            "{name}, {size} and {}: {time:.0} and {more_time:.0} ms; {held:.1} and {more_held:.1} MB",
            10 * size
        );
    }
}

/// The median milliseconds and megabytes, each run on a new server.
fn cost(prepare: Prepare, size: usize) -> [f64; 2] {
    let run = |_| {
        let app = App::start();
        let request = prepare(&app, size);
        memory::forget_peak(&app);
        let (before, started) = (memory::peak(&app), Instant::now());
        let reply = request();
        let taken = millis(started.elapsed());
        assert!(reply.status < 300, "{}", reply.text);
        [taken, memory::peak(&app) - before]
    };
    let runs: Vec<_> = (0..RUNS).map(run).collect();
    [0, 1].map(|figure| percentile(&mut runs.iter().map(|it| it[figure]).collect::<Vec<_>>(), 0.5))
}

fn post(app: &App, path: &str, body: impl ToString) -> Request {
    let (admin, path, body) = (app.admin(), path.to_owned(), body.to_string());
    Box::new(move || admin.post_bytes(&path, "text/plain", body))
}

fn actions(app: &App, count: usize) -> Request {
    post(app, &match_of(app, 0).at("/actions"), json!({"actions": vec![flip(); count]}))
}

fn read(app: &App, events: usize, route: &str) -> Request {
    let (admin, path) = (app.admin(), match_of(app, events).at(route));
    Box::new(move || admin.get(&path))
}

fn correction(app: &App, events: usize) -> Request {
    let undo = json!({"type": "undo", "seq": 40, "reason": "A slip."});
    post(app, &match_of(app, events).at("/corrections"), undo)
}

fn battle_log(app: &App, turns: usize) -> Request {
    let mut log = "Setup\nAsh won the coin toss.\nAsh decided to go first.\n".to_owned();
    for name in ["Ash", "Gary"] {
        log += &format!("{name} drew 7 cards for the opening hand.\n");
    }
    for name in ["Ash", "Gary"] {
        log += &format!("{name} played Sproutle to the Active Spot.\n");
    }
    for name in ["Ash", "Gary"].iter().cycle().take(turns) {
        log += &format!(
            "\n{name}'s Turn\n{name} drew a card.\n{name}'s Sproutle used Burrow.\n\
             - {name} shuffled a card into their deck.\n{name} ended their turn.\n"
        );
    }
    post(app, "/v1/imports/live-log", log)
}

/// Five rounds, in each of which the first half of the field meets the second.
fn tom_file(app: &App, players: usize) -> Request {
    let half = players / 2;
    let player = |id| {
        let name = format!("<firstname>Player</firstname><lastname>{id}</lastname>");
        format!(r#"<player userid="{id}">{name}<birthdate>02/27/1990</birthdate></player>"#)
    };
    let round = |round: usize| {
        let table = |first| {
            let second = half + 1 + (first + round) % half;
            let seats = format!(r#"<player1 userid="{first}"/><player2 userid="{second}"/>"#);
            format!(r#"<match outcome="1">{seats}<tablenumber>{first}</tablenumber></match>"#)
        };
        let tables: String = (1..=half).map(table).collect();
        format!(r#"<round number="{round}" type="3" stage="6"><matches>{tables}</matches></round>"#)
    };
    let (players, rounds): (String, String) =
        ((1..=players).map(player).collect(), (1..=5).map(round).collect());
    let file = format!(
        r#"<tournament type="3" stage="4" gametype="TRADING_CARD_GAME" mode="TCG1DAY">
             <data><name>Cup</name><id>1</id><startdate>01/17/2026</startdate></data>
             <players>{players}</players>
             <pods><pod category="2" stage="1"><rounds>{rounds}</rounds></pod></pods>
           </tournament>"#
    );
    post(app, "/v1/imports/tdf", file)
}

fn cards(app: &App, count: usize) -> Request {
    let facts = json!({"kind": "pokemon", "stage": "basic", "hp": 50});
    let card = |n| json!({"id": format!("set-{n}"), "name": format!("Card {n}"), "facts": facts});
    let cards: Vec<Value> = (0..count).map(card).collect();
    post(app, "/v1/rulesets/pokemon-dp/cards", json!({"cards": cards}))
}
