//! How time and memory grow with long matches, many matches and many readers.

pub mod support;

use std::time::Instant;

use matchbook_domain::export::{self, Evidence};
use matchbook_domain::games::{self, RULESETS};
use serde_json::{Value, json};

use self::support::harness::{ADMIN_TOKEN, App, Table};
use self::support::load::{self, Connection};
use self::support::{RealDecks, Script, flip, match_of, memory, millis, percentile};

const PLAYERS: u32 = 100;
const COPIES: u32 = 15;

/// Runs the parts that the arguments name, or all.
fn main() {
    support::allow_many_sockets();
    let parts = [
        ("length", length as fn(&App)),
        ("replay", replay),
        ("memory", memory),
        ("history", history),
    ];
    for (name, part) in parts {
        if support::is_wanted(name) {
            part(&App::start());
        }
    }
}

/// For each kind of request, the p50 and p99 in milliseconds. The kinds take turns.
fn time<const N: usize>(
    app: &App,
    times: u32,
    requests: impl Fn(u32) -> [Vec<u8>; N],
) -> [[f64; 2]; N] {
    let mut latencies = [const { Vec::new() }; N];
    load::block_on(async {
        let mut connection = Connection::open(&app.url).await;
        for turn in 0..times {
            for (request, latencies) in requests(turn).iter().zip(&mut latencies) {
                latencies.push(connection.time(request).await);
            }
        }
    });
    latencies.map(|mut kind| [0.5, 0.99].map(|share| millis(percentile(&mut kind, share))))
}

fn play(app: &App, script: &Script, actions: usize) -> Table {
    let table = Table::open(app, script.opening.clone());
    for batch in script.actions[..actions].chunks(500) {
        table.play(json!(batch));
    }
    table
}

fn length(app: &App) {
    let short: Vec<_> = (0..50).map(|_| match_of(app, 100)).collect();
    let (long, flip) = (match_of(app, 10_000), flip());
    let [[short, _], [long, _]] = time(app, 1000, |turn| {
        [&short[turn as usize / 20], &long]
            .map(|table| load::action(&table.path, ADMIN_TOKEN, &flip))
    });
    println!(
        "Appending at 100 events: {short:.2} ms; at 10,000: {long:.2} ms; ratio {:.2}",
        long / short
    );
}

fn replay(app: &App) {
    for &ruleset in RULESETS.iter() {
        let scripts = (0..50).map(|seed| Script::new(ruleset, 9, seed));
        let longest = scripts.max_by_key(|script| script.actions.len()).unwrap();
        // Only the first read of an earlier position has no bookmark, so each copy is read once.
        let copies: Vec<_> =
            (0..COPIES).map(|_| play(app, &longest, longest.actions.len())).collect();
        support::await_follow_ups(app);
        let table = &copies[0];
        let events = table.seq();
        let at = (events - 1).min(2000);
        let [[cold, _]] =
            time(app, COPIES, |copy| [load::get(&copies[copy as usize].at(&format!("?at={at}")))]);

        let [public, judge] = [app.anonymous(), app.admin()].map(|client| {
            let file = client.get(&table.at("/export")).text;
            let verify = |_| {
                let started = Instant::now();
                export::verify(file.as_bytes(), &Evidence::default()).unwrap();
                started.elapsed()
            };
            let taken = percentile(&mut (0..30).map(verify).collect::<Vec<_>>(), 0.5);
            events as f64 / taken.as_secs_f64()
        });
        println!("{}: {at} events load cold in {cold:.1} ms", ruleset.id());
        println!("  verified a second: {public:.0} for the public, {judge:.0} for a judge");
    }
}

fn memory(app: &App) {
    let scripts: Vec<_> = match RealDecks::import(app) {
        Some(decks) => (0..10).map(|seed| decks.script("read", seed)).collect(),
        None => RULESETS.iter().map(|&ruleset| Script::new(ruleset, 1, 1)).collect(),
    };
    let half = |script: &Script| script.actions.len() / 2;
    let tables: Vec<_> =
        (scripts.iter().cycle().take(2000)).map(|it| (play(app, it, half(it)), it)).collect();
    let open = |(table, _): &(Table, _)| {
        app.anonymous().stream(&table.at(&format!("/stream?after={}", table.seq())))
    };
    let mut streams: Vec<_> = tables[..1000].iter().map(open).collect();
    for (table, script) in &tables {
        table.play(json!([script.actions[half(script)]]));
        app.anonymous().get(&table.path).ok();
    }
    assert!(streams.iter_mut().all(|stream| stream.next().is_some()));
    println!("2,000 live matches and 1,000 streams: {:.0} MB at the peak", memory::peak(app));
}

fn history(app: &App) {
    let ruleset = games::ruleset("pokemon-standard").unwrap();
    let script = Script::new(ruleset, 1, 1);
    let model = play(app, &script, script.actions.len());
    let player = |number: u32| uuid::Uuid::from_u128((number % PLAYERS).into());
    let pages = |turn: u32| {
        let path = format!("/v1/players/{}/matches?limit=50", player(turn * 7));
        [load::get(&path), load::get(&format!("{path}&opponent={}", player(turn * 7 + 1)))]
    };
    let [few, many] = [(0, 10_000), (10_000, 1_000_000)].map(|(from, to)| {
        let fill = include_str!("copy_matches.sql").replace(":model", &format!("'{}'", model.id));
        app.sql(&fill.replace(":from", &from.to_string()).replace(":to", &to.to_string())).unwrap();
        app.sql("VACUUM ANALYZE").unwrap();
        app.sql("CHECKPOINT").unwrap();
        let full: Value = app
            .anonymous()
            .get(&format!("/v1/players/{}/matches?limit=50&opponent={}", player(0), player(1)))
            .ok();
        assert_eq!(full["items"].as_array().unwrap().len(), 50);
        time(app, 100, pages);
        time(app, 1000, pages)
    });
    for (name, ([_, few], [_, many])) in
        ["History", "Head to head"].iter().zip(few.iter().zip(many))
    {
        println!(
            "{name}, p99: {few:.2} ms with 10,000 matches, {many:.2} ms with 1,000,000; ratio {:.2}",
            many / few
        );
    }
}
