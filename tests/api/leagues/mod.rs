mod owners;
mod real_files;
mod table;

use serde_json::{Value, json};

use crate::harness::Client;

fn id(made: &Value) -> String {
    made["id"].as_str().unwrap().to_owned()
}

/// Opens a league, and gives its path.
fn open_league(client: &Client, mut body: Value) -> String {
    body["name"] = json!("Autumn");
    format!("/v1/leagues/{}", id(&client.post("/v1/leagues", body).ok()))
}

fn open_event(client: &Client, date: &str) -> String {
    let body = json!({"name": "Friday", "ruleset": "pokemon-dp", "date": date, "cut": 0});
    id(&client.post("/v1/tournaments", body).ok())
}

fn act(client: &Client, event: &str, actions: Value) {
    client.post(&format!("/v1/tournaments/{event}/actions"), json!({"actions": actions})).ok();
}

/// Plays one round between two new entrants, which the first wins. Gives the match's path and the
/// loser's seat.
fn duel(client: &Client, event: &str, entries: [Value; 2]) -> (String, usize) {
    let register = |mut entry: Value| {
        entry["type"] = json!("register");
        entry
    };
    act(client, event, json!(entries.map(register)));
    act(client, event, json!([{"type": "pair_round"}]));
    let round = client.get(&format!("/v1/tournaments/{event}/rounds/1")).ok();
    let table = &round["pods"][0]["tables"][0];
    let winner = usize::from(table["seats"][0]["entrant"] != 1);
    let path = format!("/v1/matches/{}", table["match"].as_str().unwrap());
    let report = json!({"actions": [{"type": "report_result", "winner": winner}]});
    client.post(&format!("{path}/actions"), report).ok();
    (path, 1 - winner)
}

/// Each line of the table, as its place, name and points.
fn lines(client: &Client, league: &str) -> Vec<String> {
    let line =
        |it: &Value| format!("{} {} {}", it["place"], it["name"].as_str().unwrap(), it["points"]);
    client.all(&format!("{league}/standings")).iter().map(line).collect()
}
