//! What the benchmarks share.

#[path = "../../api/harness/mod.rs"]
pub mod harness;
pub mod load;

use std::time::Duration;

use matchbook_domain::record::Ruleset;
use serde_json::{Value, json};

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

/// The value below which this share of the samples lies.
pub fn percentile<T: Copy + PartialOrd>(samples: &mut [T], share: f64) -> T {
    samples.sort_by(|a, b| a.partial_cmp(b).unwrap());
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The one value that a query gives.
pub fn number(app: &harness::App, query: &str) -> f64 {
    app.sql(query).unwrap()[0][0].parse().unwrap()
}
