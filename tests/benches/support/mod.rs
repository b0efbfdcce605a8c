//! What the benchmarks share.

pub mod busy;
#[path = "../../api/harness/mod.rs"]
pub mod harness;
pub mod load;
pub mod memory;

use std::time::Duration;

use matchbook_domain::Ruleset;
use serde_json::{Value, json};

use self::harness::{App, Table};

/// A whole match between bots: how to open it, and its actions.
pub struct Script {
    pub opening: Value,
    pub actions: Vec<Value>,
}

impl Script {
    pub fn new(ruleset: &'static dyn Ruleset, best_of: u8, seed: u64) -> Self {
        let mut bots = ruleset.simulate(ruleset.demo_catalogue(), &[], best_of, seed).unwrap();
        let seats = vec![json!({"name": "Bot"}); bots.opening().seats.into()];
        let options = &bots.opening().options;
        let opening = json!({"ruleset": ruleset.id(), "seats": seats, "options": options, "best_of": best_of});
        let actions = std::iter::from_fn(|| bots.next(&bots.prompt()).unwrap()).collect();
        Self { opening, actions }
    }
}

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
