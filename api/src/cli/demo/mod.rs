//! `serve --demo`: a small tournament for each game and a league, entered through the public API.

mod league;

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
        let id = run_tournament(client, ruleset, &players, number > 0)?;
        if number == 0 {
            league::run(client, ruleset, &players, &id)?;
        }
    }
    Ok(true)
}

/// Gives the tournament's id.
fn run_tournament(
    client: &Client,
    ruleset: &'static dyn Ruleset,
    players: &[Value],
    is_finished: bool,
) -> Result<String> {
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
    let id = open_tournament(client, &settings, players)?;

    for (round, mut bots) in (1..=ROUNDS).zip(featured.by_ref()) {
        act(client, &id, json!([{"type": "pair_round", "seed": round}]))?;
        for (number, path) in tables(client, &id, round)?.iter().enumerate() {
            if number == 0 {
                record(client, path, &mut *bots, round == 1)?;
            } else {
                send(client, path, &[json!({"type": "report_result", "winner": number % 2})])?;
            }
        }
    }
    if is_finished {
        act(client, &id, json!([{"type": "finish"}]))?;
    } else {
        act(client, &id, json!([{"type": "pair_round", "seed": 0}, {"type": "start_clock"}]))?;
        // Its first table is waiting for a judge.
        if let Some((path, mut bots)) =
            tables(client, &id, ROUNDS + 1)?.first().zip(featured.next())
        {
            play_until_disputed(client, path, &mut *bots)?;
        }
    }
    Ok(id)
}

/// Opens a tournament with these players, and gives its id.
fn open_tournament(client: &Client, settings: &Value, players: &[Value]) -> Result<String> {
    let id = text(&client.post("/v1/tournaments", settings)?, "id")?.to_owned();
    let register = |player: &Value| json!({"type": "register", "player": player["id"]});
    act(client, &id, players.iter().map(register).collect())?;
    Ok(id)
}

fn act(client: &Client, tournament: &str, actions: Value) -> Result<()> {
    let path = format!("/v1/tournaments/{tournament}/actions");
    client.post(&path, &json!({"actions": actions})).map(drop)
}

/// The path of each match of a round.
fn tables(client: &Client, tournament: &str, round: u64) -> Result<Vec<String>> {
    let paired = client.get(&format!("/v1/tournaments/{tournament}/rounds/{round}"))?;
    let pods = paired["pods"].as_array().into_iter().flatten();
    let tables = pods.filter_map(|pod| pod["tables"].as_array()).flatten();
    tables.map(|table| Ok(format!("/v1/matches/{}", text(table, "match")?))).collect()
}

fn record(client: &Client, path: &str, bots: &mut dyn Simulation, has_dispute: bool) -> Result<()> {
    if has_dispute && let Some(dispute) = play_until_disputed(client, path, bots)? {
        settle(client, path, &dispute)?;
    }
    send(client, path, &next_actions(bots, usize::MAX)?)
}

fn next_actions(bots: &mut dyn Simulation, most: usize) -> Result<Vec<Value>> {
    let mut actions = Vec::new();
    while actions.len() < most
        && let Some(action) = bots.next(&bots.prompt())?
    {
        actions.push(action);
    }
    Ok(actions)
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

struct Dispute {
    id: Value,
    /// Who made the play.
    seat: Value,
    from: u64,
}

/// Plays on to the first play that cannot be repeated. It is made a second time, and disputed.
fn play_until_disputed(
    client: &Client,
    path: &str,
    bots: &mut dyn Simulation,
) -> Result<Option<Dispute>> {
    let post = |route: &str, body: Value| client.post(&format!("{path}/{route}"), &body);
    send(client, path, &next_actions(bots, CALM)?)?;
    while let Some(action) = bots.next(&bots.prompt())? {
        send(client, path, std::slice::from_ref(&action))?;
        if is_irregular(client, path, &action)? {
            let flagged = post("actions", json!({"actions": [action], "on_violation": "flag"}))?;
            let from = flagged["events"][0]["seq"].as_u64().context("the play gave no event")?;
            let complaint = json!({"from": from, "reason": "My opponent did that twice."});
            let id = post("disputes", complaint)?["id"].take();
            return Ok(Some(Dispute { id, seat: action["seat"].clone(), from }));
        }
    }
    Ok(None)
}

/// A judge takes the play back and gives a warning.
fn settle(client: &Client, path: &str, Dispute { id, seat, from }: &Dispute) -> Result<()> {
    let penalty = json!({
        "seat": seat, "category": "gameplay_error", "severity": "minor", "penalty": "warning",
    });
    let ruling = json!({
        "dispute": id,
        "reason": "Nothing hidden was seen, so the play is taken back.",
        "rewind_to": from - 1,
        "penalties": [penalty],
        "extension_minutes": 2,
    });
    client.post(&format!("{path}/rulings"), &ruling).map(drop)
}
