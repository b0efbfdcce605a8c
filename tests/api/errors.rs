use serde_json::json;

use crate::harness::{App, Reply, Table};

#[track_caller]
fn assert_invalid(reply: Reply, cause: &str) {
    let problem = reply.problem(400, "invalid_request");
    assert!(problem["detail"].as_str().unwrap().contains(cause), "expected {cause:?} in {reply}");
}

#[test]
fn the_frameworks_errors_are_problems_too() {
    let app = App::start();
    let client = app.admin();
    client.get("/nowhere").problem(404, "not_found");
    client.get("/docs/nowhere.js").problem(404, "not_found");
    client.get("/v1/matches/7").problem(404, "not_found");
    client.get(&format!("/v1/matches/{}", uuid::Uuid::nil())).problem(404, "not_found");
    client.delete("/v1/rulesets").problem(405, "method_not_allowed");
    let huge = json!({"name": "x".repeat(1 << 20)});
    client.post("/v1/players", huge).problem(413, "too_large");
}

#[test]
fn a_malformed_request_is_told_its_fault() {
    let app = App::start();
    let (client, table) = (app.admin(), Table::set_up(&app));
    let player = |body: &str| client.post_bytes("/v1/players", "application/json", body);
    assert_invalid(player(r#"{"name": "Ash", "colour": 1}"#), "colour");
    assert_invalid(player(r#"{"name": 7}"#), "`name`");
    assert_invalid(player(r#"{"name": "A\u0000"}"#), "NUL");
    assert_invalid(player(r#"{"name": "Ash""#), "EOF");
    assert_invalid(player(r#"{"name": "\u200b "}"#), "visible");
    assert_invalid(player(r#"{"name": "A\u202eb"}"#), "control");
    assert_invalid(player(r#"["Ash"]"#), "object");
    assert_invalid(client.get("/v1/matches?limit=0"), "`limit`");
    assert_invalid(client.get("/v1/matches?limt=1"), "limt");
    assert_invalid(client.get(&table.at("?viewer=me")), "`me` is no viewer");
    assert_invalid(table.send(&client, json!([])), "`actions`");
    assert_invalid(table.send(&client, json!([{"type": "dance"}])), "dance");
    assert_invalid(table.send(&client, json!([{"type": "draw", "seat": 0, "cord": 1}])), "cord");
    assert_invalid(table.send(&client, json!([{"type": "draw", "seat": "me"}])), "`seat`");
    assert_eq!(player("\u{feff}{\"name\": \"Ash\"}").ok()["name"], "Ash");
}

#[test]
fn metrics_count_requests_by_operation() {
    let app = App::start();
    app.anonymous().get("/readyz").ok();
    let metrics = app.anonymous().get("/metrics").text;
    assert!(metrics.contains(r#"_count{operation="check_readiness",status="200"} 1"#), "{metrics}");
}
