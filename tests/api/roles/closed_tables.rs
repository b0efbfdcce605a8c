//! Once a tournament has moved on, only a judge changes a match.

use serde_json::{Value, json};

use super::world::Holder::{OfMatch, OfTournament, Seat};
use super::world::World;
use crate::harness::{App, Client, Reply};

const WIN: &str = r#"{"actions": [{"type": "report_result", "winner": 0}]}"#;
const REVERSE: &str = r#"{"type": "replace", "actions": [{"type": "report_result", "winner": 1}]}"#;

/// A tournament of eight players, in which `{match}` is the first table of round 1.
fn after_round_one(app: &App) -> World {
    let mut world = World::new(app);
    let register = |n| json!({"type": "register", "name": format!("Player {n}")});
    act(&mut world, (1..=8).map(register).collect());
    act(&mut world, json!([{"type": "pair_round"}]));
    let first = report_round(&mut world, 1);
    world.set("match", &first);
    world
}

fn act(world: &mut World, actions: Value) {
    let body = json!({"actions": actions}).to_string();
    world.send("POST", "/v1/tournaments/{tournament}/actions", &body);
}

/// Gives each table to seat 0, and returns the first one's match.
fn report_round(world: &mut World, round: u8) -> String {
    let round = world.send("GET", &format!("/v1/tournaments/{{tournament}}/rounds/{round}"), "");
    let tables = round["pods"][0]["tables"].as_array().unwrap();
    let ids: Vec<_> = tables.iter().map(|table| table["match"].as_str().unwrap()).collect();
    for id in &ids {
        world.send("POST", &format!("/v1/matches/{id}/actions"), WIN);
    }
    ids[0].into()
}

fn post(world: &mut World, client: &Client, route: &str, body: &str) -> Reply {
    client.request("POST", &world.fill(&format!("/v1/matches/{{match}}/{route}")), body)
}

fn winner(world: &mut World) -> Value {
    world.send("GET", "/v1/matches/{match}", "")["result"]["winner"].take()
}

#[track_caller]
fn assert_only_a_judge_changes_it(world: &mut World) {
    let before = winner(world);
    let [scorer, own_scorer, seat, judge] =
        [OfTournament("scorer"), OfMatch("scorer"), Seat(0), OfTournament("judge")]
            .map(|holder| world.client(holder));
    for client in [&scorer, &own_scorer] {
        for (route, body) in [
            ("corrections", REVERSE),
            ("corrections?dry_run=true", REVERSE),
            ("corrections", r#"{"type": "undo"}"#),
            ("confirmations", r#"{"seat": 1}"#),
        ] {
            post(world, client, route, body).problem(403, "forbidden");
        }
    }
    post(world, &seat, "confirmations", "{}").problem(403, "forbidden");
    post(world, &seat, "disputes", r#"{"from": 2}"#).ok();
    assert_eq!(winner(world), before);

    // A result that a judge has taken back is still not the scorer's to give.
    post(world, &judge, "corrections", r#"{"type": "undo"}"#).ok();
    post(world, &scorer, "actions", WIN).problem(403, "forbidden");
    let concede = r#"{"actions": [{"type": "concede", "seat": 0}]}"#;
    post(world, &seat, "actions", concede).problem(403, "forbidden");
    let resync = r#"{"action": {"type": "resync", "sides": [{"seat": 0, "hand": 5}]}}"#;
    post(world, &scorer, "resyncs", resync).problem(403, "forbidden");
    let on_time = world.fill(r#"{"actions": [{"type": "end_on_time", "match": "{match}"}]}"#);
    let path = world.fill("/v1/tournaments/{tournament}/actions");
    assert!(scorer.request("POST", &path, &on_time).status >= 400);
    assert_eq!(winner(world), Value::Null);
    post(world, &judge, "actions", WIN).ok();
}

#[test]
fn a_scorer_corrects_the_last_round_but_not_the_one_before_it() {
    let app = App::start();
    let mut world = after_round_one(&app);
    act(&mut world, json!([{"type": "pair_round"}]));
    let scorer = world.client(OfTournament("scorer"));
    post(&mut world, &scorer, "corrections", REVERSE).ok();
    assert_eq!(winner(&mut world), 1);
    report_round(&mut world, 2);
    act(&mut world, json!([{"type": "pair_round"}]));
    assert_only_a_judge_changes_it(&mut world);
}

#[test]
fn a_scorer_changes_no_match_of_a_finished_tournament_until_it_is_reopened() {
    let app = App::start();
    let mut world = after_round_one(&app);
    act(&mut world, json!([{"type": "configure", "rounds": 1}, {"type": "finish"}]));
    assert_only_a_judge_changes_it(&mut world);
    act(&mut world, json!([{"type": "reopen"}]));
    let scorer = world.client(OfTournament("scorer"));
    post(&mut world, &scorer, "corrections", REVERSE).ok();
}
