use serde_json::json;

use crate::harness::{App, Table};

#[test]
fn a_seat_acts_only_for_itself_and_only_in_its_match() {
    let app = App::start();
    let (table, other) = (Table::set_up(&app), Table::set_up(&app));
    let draw = || json!([{"type": "draw", "seat": 0}]);
    table.send(&app.anonymous(), draw()).problem(401, "unauthenticated");
    table.send(&app.with_token("wrong"), draw()).problem(401, "unauthenticated");
    table.send(&table.seat(1), draw()).problem(403, "forbidden");
    table.send(&other.seat(0), draw()).problem(403, "forbidden");
    table.send(&table.seat(0), draw()).ok();
}

#[test]
fn a_revoked_token_fails_at_once_on_a_node_that_has_cached_it() {
    let app = App::start();
    let other = app.second_node();
    let table = Table::set_up(&app);
    let scorer = table.staff("scorer");
    table.send(&scorer, json!([{"type": "draw", "seat": 0}])).ok();

    let id = scorer.get("/v1/me").ok()["id"].take();
    other.admin().delete(&format!("/v1/tokens/{}", id.as_str().unwrap())).ok();
    let seq = table.seq();
    table.send(&scorer, json!([{"type": "pass", "seat": 0}])).problem(401, "unauthenticated");
    assert_eq!(table.seq(), seq);
}

#[test]
fn an_organiser_issues_tokens_only_within_their_scope() {
    let app = App::start();
    let (table, other) = (Table::open(&app, json!({})), Table::open(&app, json!({})));
    let (organiser, judge) = (table.staff("organiser"), table.staff("judge"));
    let scorer_of =
        |table: &Table| json!({"role": "scorer", "match": table.id, "label": "Table 4"});
    let token = organiser.post("/v1/tokens", scorer_of(&table)).ok()["token"].take();
    organiser.post("/v1/tokens", scorer_of(&other)).problem(403, "forbidden");
    organiser.post("/v1/tokens", json!({"role": "admin"})).problem(403, "forbidden");
    judge.post("/v1/tokens", scorer_of(&table)).problem(403, "forbidden");
    let no_such_seat = json!({"role": "seat", "match": table.id, "seat": 2});
    organiser.post("/v1/tokens", no_such_seat).problem(400, "invalid_request");

    other.staff("judge");
    assert_eq!(organiser.all("/v1/tokens?limit=2").len(), 3);
    let stored = format!("{:?}", app.sql("SELECT * FROM tokens").unwrap());
    assert!(!stored.contains(token.as_str().unwrap()));
}

#[test]
fn any_token_has_a_link_drawn_as_a_qr_code() {
    let app = App::start();
    let seat = Table::open(&app, json!({})).seat(0);
    let draw = |text: &str| seat.post("/v1/qr-codes", json!({"text": text}));
    let picture = draw("http://127.0.0.1/#token=secret");
    assert_eq!(picture.header("content-type"), Some("image/svg+xml"));
    assert_eq!(picture.header("cache-control"), Some("no-store"));
    assert!(picture.text.contains("<svg") && !picture.text.contains("secret"));
    assert_ne!(picture.text, draw("http://127.0.0.1/#token=another").text);
    assert_eq!(draw(&"é".repeat(250)).status, 200);
    draw(&"é".repeat(251)).problem(400, "invalid_request");
    app.anonymous().post("/v1/qr-codes", json!({"text": "a"})).problem(401, "unauthenticated");
}
