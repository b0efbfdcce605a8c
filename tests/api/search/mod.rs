//! Filters, matchups, and the projection behind them.

mod filters;
mod matchups;
mod printed;
pub mod real_logs;
mod secrecy;

use serde_json::{Value, json};

use crate::harness::{App, Client, PROGRAM, Table, command};

/// Names a deck after the first of these cards that it shows.
fn name_decks(app: &App, rules: &[(&str, &str)]) {
    let rules = rules.iter().map(|(card, name)| json!({"name": name, "needs": [{"any": [card]}]}));
    let body = json!({"archetypes": {"rules": rules.collect::<Vec<_>>()}});
    app.admin().put("/v1/rulesets/pokemon-dp/archetypes", body).ok();
}

fn start() -> App {
    let app = App::start();
    name_decks(&app, &[("Pyrelord", "Inferno"), ("Cindrel", "Fire"), ("Drizzlet", "Water")]);
    app
}

/// The actions up to the first draw, which is seat 0's.
fn set_up(actives: [&str; 2]) -> Value {
    json!([
        {"type": "draw_hand", "seat": 0}, {"type": "draw_hand", "seat": 1},
        {"type": "place", "seat": 0, "active": actives[0]},
        {"type": "place", "seat": 1, "active": actives[1]},
        {"type": "toss", "seat": 0, "call": "heads", "result": "heads"},
        {"type": "reveal"}, {"type": "draw", "seat": 0},
    ])
}

fn bench(card: &str) -> Value {
    json!({"type": "bench", "seat": 0, "card": card})
}

fn concede(seat: u8) -> Value {
    json!({"type": "concede", "seat": seat})
}

/// Cindrel against Drizzlet, in the first turn. `fields` add to the request that opens it.
fn begun(app: &App, fields: Value) -> Table {
    let table = Table::open(app, fields);
    table.play(set_up(["Cindrel", "Drizzlet"]));
    table
}

/// A tournament of two, and its one match, in which Cindrel has beaten Drizzlet.
fn event(app: &App, fields: Value) -> (String, String) {
    let mut body = json!({"name": "Friday", "ruleset": "pokemon-dp"});
    body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let id = text(&app.admin().post("/v1/tournaments", body).ok()["id"]);
    let register = |name| json!({"type": "register", "name": name});
    run(app, &id, json!([register("Ash"), register("Gary"), {"type": "pair_round"}]));
    let [played] = <[_; 1]>::try_from(found(&app.admin(), &format!("tournament={id}"))).unwrap();
    let mut actions = set_up(["Cindrel", "Drizzlet"]);
    actions.as_array_mut().unwrap().push(json!({"type": "concede", "seat": 1, "scope": "match"}));
    app.admin().post(&format!("/v1/matches/{played}/actions"), json!({"actions": actions})).ok();
    (id, played)
}

#[track_caller]
fn run(app: &App, tournament: &str, actions: Value) {
    let path = format!("/v1/tournaments/{tournament}/actions");
    app.admin().post(&path, json!({"actions": actions})).ok();
}

#[track_caller]
fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

/// The ids of the matches that the filters give, read two to a page.
#[track_caller]
fn found(client: &Client, filters: &str) -> Vec<String> {
    let items = client.all(&format!("/v1/matches?limit=2&{filters}"));
    items.iter().map(|item| text(&item["id"])).collect()
}

/// Each cell of the grid, such as `Fire-Water 2-1-0`.
#[track_caller]
fn grid(client: &Client, filters: &str) -> Vec<String> {
    let cells = client.all(&format!("/v1/matchups?ruleset=pokemon-dp&{filters}"));
    let cell = |it: &Value| {
        let names = [&it["archetype"], &it["opponent"]].map(text).join("-");
        format!("{names} {}-{}-{}", it["wins"], it["losses"], it["draws"])
    };
    cells.iter().map(cell).collect()
}

/// What `check` or `rebuild` printed, as an error if it failed.
fn operate(app: &App, name: &str) -> Result<String, String> {
    let output =
        command(PROGRAM).env("DATABASE_URL", &app.database_url).arg(name).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(said) } else { Err(said) }
}

const NONE: [&str; 0] = [];
const FIRE_WON: [&str; 2] = ["Fire-Water 1-0-0", "Water-Fire 0-1-0"];
