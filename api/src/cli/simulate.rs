use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use matchbook_domain::games::{self, RULESETS};
use matchbook_domain::{AnyCatalogue, Opening, Prompt, Ruleset, Simulation};
use serde::Deserialize;
use serde_json::{Value, json};

use super::client::{Client, Server, text};
use super::progress_bar;

/// Play seeded matches between bots through a server's API, and print each match's id
#[derive(Args)]
pub struct Simulate {
    #[arg(long, value_parser = rulesets())]
    ruleset: &'static dyn Ruleset,
    #[arg(long, value_name = "N", default_value_t = 1)]
    matches: u32,
    /// The same seed, decks and card data give the same moves
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A deck list; may be repeated. Without one, the demo decks play
    #[arg(long, value_name = "FILE")]
    deck: Vec<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    best_of: u8,
    /// How many actions go in one request
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
    batch: u16,
    #[command(flatten)]
    server: Server,
}

fn rulesets() -> impl TypedValueParser<Value = &'static dyn Ruleset> {
    PossibleValuesParser::new(RULESETS.iter().map(|ruleset| ruleset.id()))
        .try_map(|id| games::ruleset(&id).ok_or("no such ruleset"))
}

impl Simulate {
    pub fn run(self) -> Result<ExitCode> {
        let client = self.server.client();
        let read = |path: &PathBuf| {
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let decks = self.deck.iter().map(read).collect::<Result<Vec<_>>>()?;
        let cards = client.get_text(&format!("/v1/rulesets/{}/catalogue", self.ruleset.id()))?;
        let catalogue = self.ruleset.load_catalogue(&cards)?;

        let mut bots = Vec::new();
        let bar = progress_bar("Playing", self.matches.into());
        for number in bar.wrap_iter(0..self.matches) {
            // The seed goes in the high bits, so that runs with seeds 1 and 2 do not play the same
            // matches.
            let seed = self.seed.rotate_left(32) ^ u64::from(number);
            let mut simulation =
                (self.ruleset.simulate(catalogue.clone(), &decks, self.best_of, seed))
                    .map_err(|refusal| anyhow!(refusal.message))?;
            let opened = self.open(&client, simulation.opening(), &catalogue, &mut bots)?;
            let id = text(&opened, "id")?;
            self.play(&client, &opened, &mut *simulation)
                .with_context(|| format!("in match {id}"))?;
            bar.suspend(|| writeln!(std::io::stdout(), "{id}"))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The same players take the seats in every match of a run.
    fn open(
        &self,
        client: &Client,
        Opening { seats, best_of, options, .. }: &Opening,
        catalogue: &Arc<dyn AnyCatalogue>,
        bots: &mut Vec<Value>,
    ) -> Result<Value> {
        let seats = usize::from(*seats);
        for number in bots.len() + 1..=seats {
            let player = client.post("/v1/players", &json!({"name": format!("Bot {number}")}))?;
            bots.push(json!({"player": player["id"]}));
        }
        let body = json!({
            "ruleset": self.ruleset.id(),
            "seats": bots[..seats],
            "best_of": best_of,
            "options": options,
            "catalogue": catalogue.hash(),
        });
        client.post("/v1/matches", &body)
    }

    fn play(&self, client: &Client, opened: &Value, simulation: &mut dyn Simulation) -> Result<()> {
        let path = format!("/v1/matches/{}/actions", text(opened, "id")?);
        let mut answer = opened.clone();
        loop {
            let mut prompt = Prompt::deserialize(&answer["prompt"])?;
            let mut actions = Vec::new();
            while let Some(action) = simulation.next(&prompt)? {
                actions.push(action);
                if actions.len() == usize::from(self.batch) {
                    break;
                }
                prompt = simulation.prompt();
            }
            if actions.is_empty() {
                return Ok(());
            }
            answer =
                client.post(&path, &json!({"actions": actions, "expected_seq": answer["seq"]}))?;
        }
    }
}
