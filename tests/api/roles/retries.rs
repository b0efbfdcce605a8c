//! `Idempotency-Key` on every write. The table has a row for each route of the OpenAPI document.

use std::thread;

use serde_json::json;

use super::table::ROWS;
use super::world::World;
use super::{operations, shape};
use crate::harness::{App, Table};

const STORE_NOTHING: [&str; 2] = ["POST /v1/decks/check", "POST /v1/qr-codes"];

fn is_write(route: &str) -> bool {
    !route.starts_with("GET") && !STORE_NOTHING.contains(&shape(route).as_str())
}

#[test]
fn every_write_gives_a_retry_its_first_answer_and_refuses_another_request_its_key() {
    let app = App::start();
    let mut surprises = Vec::new();
    for (index, (access, route, body)) in ROWS.iter().enumerate().filter(|(_, row)| is_write(row.1))
    {
        let (method, path) = route.split_once(' ').unwrap();
        let mut world = World::new(&app);
        let client = world.sender(access).header("Idempotency-Key", &index.to_string());
        let (path, body) = (world.fill(path), world.fill(body));

        let [first, retry] = [(); 2].map(|()| client.request(method, &path, &body));
        // A trailing space makes another request of it. A `DELETE` has no body to change.
        let other = client.request(method, &path, &format!("{body} "));
        if (method != "DELETE" && other.json["code"] != "idempotency_key_reused")
            || !(200..300).contains(&first.status)
            || (first.status, &first.json) != (retry.status, &retry.json)
        {
            surprises.push(format!("{route}:\n {first}\n {retry}\n {other}"));
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
fn one_key_can_open_a_match_and_issue_its_token() {
    let app = App::start();
    let client = app.admin().header("Idempotency-Key", "table 4");
    let seats = json!([{"name": "Red"}, {"name": "Blue"}]);
    let opened = client.post("/v1/matches", json!({"ruleset": "pokemon-dp", "seats": seats})).ok();
    client.post("/v1/tokens", json!({"role": "scorer", "match": opened["id"]})).ok();
    client.post("/v1/players", json!({"name": "Misty"})).ok();
}

#[test]
fn every_write_documents_the_key() {
    let document = App::start().anonymous().get("/openapi.json").ok();
    for (route, details) in operations(&document) {
        let mut parameters = details["parameters"].as_array().into_iter().flatten();
        let has_key = parameters.any(|it| it["name"] == "Idempotency-Key" && it["in"] == "header");
        assert_eq!(has_key, is_write(&route), "{route}");
    }
}

#[test]
fn racing_tries_on_two_nodes_add_one_player_and_one_token_that_works() {
    let app = App::start();
    let (other, table) = (app.second_node(), Table::open(&app, json!({})));
    let race = |path: &str, body: serde_json::Value| {
        let clients = [&app, &other].repeat(4).into_iter().map(App::admin);
        let clients: Vec<_> = clients.map(|it| it.header("Idempotency-Key", path)).collect();
        let answers: Vec<_> = thread::scope(|scope| {
            let tries: Vec<_> =
                clients.iter().map(|it| scope.spawn(|| it.post(path, &body).ok())).collect();
            tries.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:#?}");
        answers[0].clone()
    };
    race("/v1/players", json!({"name": "Misty"}));
    assert_eq!(app.admin().all("/v1/players?name=Misty").len(), 1);
    let issued = race("/v1/tokens", json!({"role": "judge", "match": table.id}));
    assert_eq!(app.admin().all("/v1/tokens").len(), 1);
    let secret = issued["token"].as_str().unwrap();
    assert_eq!(app.with_token(secret).get("/v1/me").ok()["id"], issued["id"]);
    let kept = format!("{:?}", app.sql("SELECT * FROM idempotency_keys").unwrap());
    assert!(!kept.contains(secret) && !kept.contains("Misty"), "{kept}");
}

#[test]
fn a_late_retry_does_not_undo_a_later_change() {
    let app = App::start();
    let table = Table::open(&app, json!({}));
    let first = app.admin().header("Idempotency-Key", "open it");
    first.patch(&table.path, json!({"visibility": "live"})).ok();
    app.admin().patch(&table.path, json!({"visibility": "never"})).ok();
    first.patch(&table.path, json!({"visibility": "live"})).ok();
    assert_eq!(app.admin().get(&table.path).ok()["visibility"], "never");
}
