//! Whole matches between bots, made beforehand so that the benchmarks' client does little.

use std::fs;
use std::sync::Arc;

use matchbook_domain::{AnyCatalogue, Ruleset, Simulation, games};
use serde_json::{Value, json};

use super::harness::{App, corpus};

/// How to open a match, and its actions.
pub struct Script {
    pub opening: Value,
    pub actions: Vec<Value>,
}

impl Script {
    /// With the demo decks, and their card text read.
    pub fn new(ruleset: &'static dyn Ruleset, best_of: u8, seed: u64) -> Self {
        Self::of(ruleset, ruleset.simulate(ruleset.demo_catalogue(), &[], best_of, seed).unwrap())
    }

    /// The same with card text declared.
    pub fn declared(ruleset: &'static dyn Ruleset, seed: u64) -> Self {
        let mut bots = ruleset.simulate(ruleset.demo_catalogue(), &[], 1, seed).unwrap();
        bots.set_card_text("declared").unwrap();
        Self::of(ruleset, bots)
    }

    /// A match of another program's own bots, since it may refuse what today's bots play.
    pub fn recorded(app: &App, program: &str, ruleset: &dyn Ruleset, seed: u64) -> Self {
        let seed = seed.to_string();
        let words = ["simulate", "--ruleset", ruleset.id(), "--seed", &seed, "--batch", "500"];
        let id = String::from_utf8(app.command(program).args(words).output().unwrap().stdout);
        let id = id.unwrap().trim().to_owned();
        let played = app.admin().get(&format!("/v1/matches/{id}")).ok();
        let seats = vec![json!({"name": "Bot"}); played["seats"].as_array().unwrap().len()];
        let opening =
            json!({"ruleset": ruleset.id(), "seats": seats, "options": played["options"]});
        let stored = app.sql(&format!(
            "SELECT convert_from(action, 'utf8')::json -> 'action' FROM events
             WHERE stream = '{id}' AND seq > 1 AND action IS NOT NULL ORDER BY seq"
        ));
        let actions = stored.unwrap().concat();
        Self { opening, actions: actions.iter().map(|it| it.parse().unwrap()).collect() }
    }

    fn of(ruleset: &dyn Ruleset, mut bots: Box<dyn Simulation>) -> Self {
        let (options, best_of) = (&bots.opening().options, bots.opening().best_of);
        let seats = vec![json!({"name": "Bot"}); bots.opening().seats.into()];
        let opening = json!({"ruleset": ruleset.id(), "seats": seats, "options": options, "best_of": best_of});
        let actions = std::iter::from_fn(|| bots.next(&bots.prompt()).unwrap()).collect();
        Self { opening, actions }
    }
}

/// Two real Standard decks.
pub struct RealDecks {
    ruleset: &'static dyn Ruleset,
    catalogue: Arc<dyn AnyCatalogue>,
    pub lists: [Vec<u8>; 2],
}

impl RealDecks {
    /// Gives the server the real cards, if `MATCHBOOK_CORPUS` is set.
    pub fn import(app: &App) -> Option<Self> {
        std::env::var_os("MATCHBOOK_CORPUS")?;
        let cards = corpus().join("pokemon/cards");
        assert!(app.cli(&["import", "cards", cards.to_str().unwrap()]).status.success());
        let ruleset = games::ruleset("pokemon-standard").unwrap();
        let catalogue = app.admin().get("/v1/rulesets/pokemon-standard/catalogue").text;
        let list = |name| fs::read(corpus().join(format!("pokemon/decklists/{name}.txt"))).unwrap();
        let lists = ["ptcgl-energy-pseudo-set", "ptcgl-german-labels"].map(list);
        Some(Self { ruleset, catalogue: ruleset.load_catalogue(&catalogue).unwrap(), lists })
    }

    pub fn script(&self, card_text: &str, seed: u64) -> Script {
        let mut bots = self.ruleset.simulate(self.catalogue.clone(), &self.lists, 1, seed).unwrap();
        bots.set_card_text(card_text).unwrap();
        Script::of(self.ruleset, bots)
    }
}
