//! What the benchmarks share.

pub mod busy;
#[path = "../../api/harness/mod.rs"]
pub mod harness;
pub mod load;
pub mod memory;
mod script;

use std::time::Duration;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use serde_json::{Value, json};

use self::harness::{App, Table, eventually};
pub use self::script::{RealDecks, Script};

/// An action that a match from [`match_of`] takes any number of times.
pub fn flip() -> Value {
    let effects = json!([{"type": "flip", "seat": 0, "results": ["heads"]}]);
    json!({"type": "effects", "seat": 0, "source": "Cindrel", "effects": effects})
}

/// A match in its first turn, with at least this many events.
pub fn match_of(app: &App, events: usize) -> Table {
    let table = Table::set_up(app);
    let mut seq = table.play(json!([{"type": "draw", "seat": 0}]))["seq"].take();
    while seq.as_u64().unwrap() < events as u64 {
        seq = table.play(json!(vec![flip(); 20]))["seq"].take();
    }
    table
}

/// The value below which this share of the samples lies.
pub fn percentile<T: Copy + PartialOrd>(samples: &mut [T], share: f64) -> T {
    samples.sort_by(|a, b| a.partial_cmp(b).unwrap());
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The one value that a query gives.
pub fn number(app: &App, query: &str) -> f64 {
    app.sql(query).unwrap()[0][0].parse().unwrap()
}

/// Waits for the server's background work, which would slow what is timed next.
pub fn await_follow_ups(app: &App) {
    // Release 0.1 has no `search_queue`.
    let is_empty =
        |queue| app.sql(&format!("SELECT FROM {queue} LIMIT 1")).unwrap_or_default().is_empty();
    let is_idle = || ["follow_ups", "search_queue"].into_iter().all(is_empty);
    eventually("the follow-ups", || is_idle().then_some(()));
}

/// Whether the command line names this part of a benchmark, or names none.
pub fn is_wanted(part: &str) -> bool {
    let named: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    named.is_empty() || named.iter().any(|wanted| wanted == part)
}

pub fn allow_many_sockets() {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most, most).unwrap();
}

/// A server of the program that `MATCHBOOK_EARLIER` names, to compare with.
pub fn earlier_release(args: &[&str]) -> Option<App> {
    std::env::var("MATCHBOOK_EARLIER").ok().map(|program| App::start_program(&program, args))
}

pub fn scorer_token(app: &App, table: &Table) -> String {
    let issued = app.admin().post("/v1/tokens", json!({"role": "scorer", "match": table.id})).ok();
    issued["token"].as_str().unwrap().to_owned()
}
