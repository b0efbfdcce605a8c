//! `serve --demo`: a small tournament for each game, entered through the public API.

use anyhow::{Context, Result};
use matchbook_domain::games::RULESETS;
use matchbook_domain::{Ruleset, Simulation};
use serde_json::{Value, json};

use super::client::{Client, Refused, text};

const PLAYERS: [&str; 6] = ["Ember", "Ripple", "Fern", "Volt", "Pebble", "Gale"];
const ROUNDS: u64 = 2;
/// How many actions are played before a mistake is made.
const CALM: usize = 40;

/// Fills a service that has no players yet, and says whether it did.
pub fn fill(client: &Client) -> Result<bool> {
    if client.get("/v1/players?limit=1")?["items"] != json!([]) {
        return Ok(false);
    }
    let add = |name| client.post("/v1/players", &json!({"name": name}));
    let players = PLAYERS.into_iter().map(add).collect::<Result<Vec<_>>>()?;
    let games = RULESETS.chunk_by(|a, b| a.game() == b.game());
    for (number, &ruleset) in games.filter_map(<[_]>::last).enumerate() {
        // The first tournament is left unfinished, so that the demo has a round in progress.
        run_tournament(client, ruleset, &players, number > 0)?;
    }
    Ok(true)
}

fn run_tournament(
    client: &Client,
    ruleset: &'static dyn Ruleset,
    players: &[Value],
    is_finished: bool,
) -> Result<()> {
    let table_size = ruleset.view().max_seats.min(3);
    let bots = (1..1000).flat_map(|seed| ruleset.simulate(ruleset.demo_catalogue(), &[], 1, seed));
    let featured = bots.filter(|it| it.opening().seats == table_size && it.has_default_options());
    let mut featured = featured.peekable();
    let card_text = featured.peek().and_then(|bots| bots.opening().options.get("card_text"));
    let options = card_text.map_or(json!({}), |chosen| json!({"card_text": chosen}));
    let settings = json!({
        "options": options,
        "name": format!("Demo: {}", ruleset.name()),
        "ruleset": ruleset.id(),
        "catalogue": ruleset.demo_catalogue().hash(),
        "table_size": table_size,
        "rounds": ROUNDS + u64::from(!is_finished),
        "cut": 0,
        "visibility": "live",
    });
    let path =
        format!("/v1/tournaments/{}", text(&client.post("/v1/tournaments", &settings)?, "id")?);
    let run =
        |actions: Value| client.post(&format!("{path}/actions"), &json!({"actions": actions}));
    run(players
        .iter()
        .map(|player| json!({"type": "register", "player": player["id"]}))
        .collect())?;

    for (round, mut bots) in (1..=ROUNDS).zip(featured) {
        run(json!([{"type": "pair_round", "seed": round}]))?;
        let paired = client.get(&format!("{path}/rounds/{round}"))?;
        for (number, table) in
            paired["pods"][0]["tables"].as_array().into_iter().flatten().enumerate()
        {
            let path = format!("/v1/matches/{}", text(table, "match")?);
            if number == 0 {
                record(client, &path, &mut *bots, round == 1)?;
            } else {
                send(client, &path, &[json!({"type": "report_result", "winner": number % 2})])?;
            }
        }
    }
    let go_on = json!([{"type": "pair_round", "seed": 0}, {"type": "start_clock"}]);
    run(if is_finished { json!([{"type": "finish"}]) } else { go_on }).map(drop)
}

fn record(client: &Client, path: &str, bots: &mut dyn Simulation, has_dispute: bool) -> Result<()> {
    let mut actions = Vec::new();
    while let Some(action) = bots.next(&bots.prompt())? {
        actions.push(action);
    }
    let (calm, rest) = actions.split_at(if has_dispute { CALM.min(actions.len()) } else { 0 });
    send(client, path, calm)?;
    let mut rest = rest.iter();
    while has_dispute && let Some(action) = rest.next() {
        send(client, path, std::slice::from_ref(action))?;
        if is_irregular(client, path, action)? {
            settle_dispute(client, path, action)?;
            break;
        }
    }
    send(client, path, rest.as_slice())
}

fn send(client: &Client, path: &str, actions: &[Value]) -> Result<()> {
    let mut batches = actions.chunks(500).map(|batch| json!({"actions": batch}));
    batches.try_for_each(|body| client.post(&format!("{path}/actions"), &body).map(drop))
}

/// Whether a player could make this play now, against the rules.
fn is_irregular(client: &Client, path: &str, action: &Value) -> Result<bool> {
    let body = json!({"actions": [action], "on_violation": "flag"});
    match client.post(&format!("{path}/actions?dry_run=true"), &body) {
        Ok(tried) => {
            let mut events = tried["events"].as_array().into_iter().flatten();
            Ok(action["seat"].is_number() && events.any(|event| event["violations"] != json!([])))
        }
        Err(error) if error.is::<Refused>() => Ok(false),
        Err(error) => Err(error),
    }
}

/// Stages a dispute: the play is made a second time, and a judge takes it back and gives a warning.
fn settle_dispute(client: &Client, path: &str, action: &Value) -> Result<()> {
    let post = |route: &str, body: Value| client.post(&format!("{path}/{route}"), &body);
    let flagged = post("actions", json!({"actions": [action], "on_violation": "flag"}))?;
    let from = flagged["events"][0]["seq"].as_u64().context("the play gave no event")?;
    let dispute = post("disputes", json!({"from": from, "reason": "My opponent did that twice."}))?;
    let penalty = json!({
        "seat": action["seat"], "category": "gameplay_error", "severity": "minor", "penalty": "warning",
    });
    let ruling = json!({
        "dispute": dispute["id"],
        "reason": "Nothing hidden was seen, so the play is taken back.",
        "rewind_to": from - 1,
        "penalties": [penalty],
        "extension_minutes": 2,
    });
    post("rulings", ruling).map(drop)
}
