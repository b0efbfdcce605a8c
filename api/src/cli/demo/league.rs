//! The demo's league: two weekly events and a cup with a top cut, of which only results are kept.

use anyhow::Result;
use chrono::{Datelike, Days, NaiveDate};
use matchbook_domain::Ruleset;
use serde_json::{Value, json};

use super::{act, open_tournament, send, tables};
use crate::cli::client::Client;
use crate::service::now;

/// Two of them have the same public name.
const JUNIORS: [&str; 4] = ["Wren Alder", "Wren Ashby", "Moss Birch", "Sorrel Hazel"];
const JUNIOR_AGE: i32 = 10;
const SWISS_ROUNDS: u32 = 2;
/// Each event's name, how many weeks ago it was, and the size of its cut.
const EVENTS: [(&str, u64, u32); 3] = [("Week 1", 3, 0), ("Week 2", 2, 0), ("League Cup", 1, 4)];

/// `tonight` is a tournament in progress, which the league holds too.
pub fn run(client: &Client, ruleset: &dyn Ruleset, adults: &[Value], tonight: &str) -> Result<()> {
    let today = now().date_naive();
    let add = |name| {
        client.post("/v1/players", &json!({"name": name, "birth_year": today.year() - JUNIOR_AGE}))
    };
    let juniors = JUNIORS.into_iter().map(add).collect::<Result<Vec<_>>>()?;
    let weeks_ago = |weeks: u64| -> NaiveDate { today - Days::new(7 * weeks) };
    let mut tournaments = vec![tonight.to_owned()];
    for (week, (name, ago, cut)) in EVENTS.into_iter().enumerate() {
        let mut players = [adults, &juniors].concat();
        // Someone is away from each weekly event, so that there are byes and gaps in the table.
        if cut == 0 {
            players.remove(week);
        }
        let settings = json!({
            "name": format!("Demo: {name}"),
            "date": weeks_ago(ago),
            "ruleset": ruleset.id(),
            "rounds": SWISS_ROUNDS,
            "cut": cut,
            "visibility": "live",
        });
        let id = open_tournament(client, &settings, &players)?;
        for round in 1..=SWISS_ROUNDS + cut.checked_ilog2().unwrap_or(0) {
            act(client, &id, json!([{"type": "pair_round", "seed": ago}]))?;
            for (number, path) in tables(client, &id, round.into())?.iter().enumerate() {
                send(client, path, &[json!({"type": "report_result", "winner": number % 2})])?;
            }
        }
        act(client, &id, json!([{"type": "finish"}]))?;
        tournaments.push(id);
    }
    let league = json!({
        "name": "Demo league",
        "tournaments": tournaments,
        "starts": weeks_ago(3),
        "ends": today + Days::new(28),
        "scoring": {"best": 3},
    });
    client.post("/v1/leagues", &league).map(drop)
}
