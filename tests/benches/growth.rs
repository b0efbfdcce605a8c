//! What a request costs in time and memory at a usual size, and at ten times that.

pub mod support;

use std::time::Instant;

use serde_json::{Value, json};

use self::support::harness::{App, Reply};
use self::support::{RealDecks, flip, match_of, memory, millis, percentile};

const RUNS: usize = 3;

/// Sets a server up for a size, and gives the request to measure.
type Prepare = fn(&App, usize) -> Request;
type Request = Box<dyn FnOnce()>;

fn main() {
    let requests: [(&str, usize, Prepare); 11] = [
        ("Actions in a request", 100, actions),
        ("Turns of a battle log", 80, battle_log),
        ("Players in a TOM file", 100, tom_file),
        ("Cards imported", 2000, cards),
        ("Events exported", 1000, |app, events| read(app, events, "/export")),
        ("Events audited", 1000, |app, events| read(app, events, "/audit")),
        ("Events in a transcript", 1000, |app, events| read(app, events, "/transcript")),
        ("Events after a correction", 1000, correction),
        ("Events that a stream catches up on", 2000, catching_up),
        ("Events before a late page", 2000, |app, n| {
            read(app, n, &format!("/events?after={}", n - 100))
        }),
        ("Lasting modifiers", 1000, modifiers),
    ];
    let is_wanted = |(name, ..): &(&str, _, _)| support::is_wanted(name);
    for (name, size, prepare) in requests.into_iter().filter(is_wanted) {
        let [[time, held], [more_time, more_held]] = costs(prepare, [size, 10 * size]);
        println!(
            "{name}, {size} and {}: {time:.0} and {more_time:.0} ms, {:.1} times; {held:.1} and {more_held:.1} MB",
            10 * size,
            more_time / time,
        );
    }
    if support::is_wanted("Deck checks") {
        deck_checks();
    }
}

/// The median milliseconds and megabytes, each run on a new server. The sizes take turns.
fn costs(prepare: Prepare, sizes: [usize; 2]) -> [[f64; 2]; 2] {
    let run = |size| {
        let app = App::start();
        let request = prepare(&app, size);
        memory::forget_peak(&app);
        let (before, started) = (memory::peak(&app), Instant::now());
        request();
        let taken = millis(started.elapsed());
        [taken, memory::peak(&app) - before]
    };
    let runs: Vec<_> = (0..RUNS).map(|_| sizes.map(run)).collect();
    let median = |size: usize, figure: usize| {
        percentile(&mut runs.iter().map(|it| it[size][figure]).collect::<Vec<_>>(), 0.5)
    };
    [0, 1].map(|size| [0, 1].map(|figure| median(size, figure)))
}

/// A real list against 299 made-up names, short and long, with the real cards.
fn deck_checks() {
    let app = App::start();
    let Some(decks) = RealDecks::import(&app) else { return };
    let made_up = |letters: u64| -> Vec<u8> {
        let letter = |n: u64| char::from(b'a' + (n.wrapping_mul(n) % 1009 % 26) as u8);
        let name = |line: u64| (0..letters).map(|at| letter(line * 131 + at)).collect::<String>();
        (0..299).flat_map(|line| format!("1 {}\n", name(line)).into_bytes()).collect()
    };
    let (lists, client) = ([decks.lists[0].clone(), made_up(12), made_up(100)], app.anonymous());
    let time = |list: &Vec<u8>| {
        let started = Instant::now();
        client.post_bytes("/v1/decks/check?ruleset=pokemon-standard", "text/plain", list).ok();
        millis(started.elapsed())
    };
    let runs: Vec<_> = (0..21).map(|_| lists.each_ref().map(time)).collect();
    let [real, short, long] =
        [0, 1, 2].map(|list| percentile(&mut Vec::from_iter(runs.iter().map(|it| it[list])), 0.5));
    println!("Deck checks: {real:.1} ms for a real list; for 299 unknown names of 12 and 100");
    println!("  letters {short:.1} and {long:.1} ms, {:.1} times", short.max(long) / real);
}

fn succeeds(reply: Reply) {
    assert!(reply.status < 300, "{}", reply.text);
}

fn post(app: &App, path: &str, body: impl ToString) -> Request {
    let (admin, path, body) = (app.admin(), path.to_owned(), body.to_string());
    Box::new(move || succeeds(admin.post_bytes(&path, "text/plain", body)))
}

fn actions(app: &App, count: usize) -> Request {
    post(app, &match_of(app, 0).at("/actions"), json!({"actions": vec![flip(); count]}))
}

fn read(app: &App, events: usize, route: &str) -> Request {
    let (admin, path) = (app.admin(), match_of(app, events).at(route));
    Box::new(move || succeeds(admin.get(&path)))
}

fn catching_up(app: &App, events: usize) -> Request {
    let (client, path) = (app.anonymous(), match_of(app, events).at("/stream"));
    Box::new(move || assert_eq!(client.stream(&path).take(events).count(), events))
}

/// The cheapest read of a match that has this many.
fn modifiers(app: &App, count: usize) -> Request {
    let (table, mut action) = (match_of(app, 0), flip());
    let modify =
        json!({"type": "modify", "seat": 0, "modifier": "extra_energy", "lasts": "in_play"});
    action["effects"] = vec![modify; 100].into();
    table.play(json!(vec![action; count / 100]));
    let (client, path) = (app.anonymous(), table.at("/events?limit=1"));
    Box::new(move || succeeds(client.get(&path)))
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
