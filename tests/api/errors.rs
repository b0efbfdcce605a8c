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
    let browser = client.header("Accept", "text/html,*/*");
    browser.get("/v1/nowhere").problem(404, "not_found");
    let page = browser.get("/nowhere");
    assert!(page.status == 404 && page.text.contains("<h1>Not found</h1>"), "{page}");
    client.get("/docs/nowhere.js").problem(404, "not_found");
    client.get("/v1/matches/7").problem(404, "not_found");
    client.get(&format!("/v1/matches/{}", uuid::Uuid::nil())).problem(404, "not_found");
    client.delete("/v1/rulesets").problem(405, "method_not_allowed");
    let huge = json!({"name": "x".repeat(1 << 20)});
    client.post("/v1/players", huge).problem(413, "too_large");
}

#[test]
fn a_mistyped_action_or_event_is_told_those_of_its_game_and_of_all_games() {
    let app = App::start();
    let table = Table::set_up(&app);
    for known in ["attach_energy", "concede"] {
        assert_invalid(table.send(&app.admin(), json!([{"type": "drw"}])), known);
    }
    let problem =
        app.admin().get(&table.at("/events?type=ruled,fliped")).problem(422, "unknown_reference");
    for part in ["`fliped`", "flipped", "match_ended"] {
        assert!(problem["detail"].as_str().unwrap().contains(part), "{problem}");
    }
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
fn a_fault_in_a_query_names_its_parameter() {
    let app = App::start();
    let (client, table) = (app.admin(), Table::set_up(&app));
    assert_invalid(client.get(&table.at("/events?limit=5&after=99999999999")), "`after`");
    assert_invalid(client.get(&table.at("/events?undone=maybe")), "`undone`");
    let player = format!("/v1/players/{}", table.player(0));
    assert_invalid(client.get(&format!("{player}/matches?opponent=7")), "`opponent`");
    assert_invalid(client.get(&format!("{player}/stats?limit=-1")), "`limit`");
    assert_invalid(client.delete(&format!("{player}?dry_run=true")), "`dry_run`");
    assert_eq!(client.get(&player).ok()["erased"], false);
}

#[test]
fn a_filter_that_names_no_match_is_refused_alike_on_every_list() {
    let app = App::start();
    for list in ["calls", "looks", "tokens"] {
        let path = format!("/v1/{list}?match={}", uuid::Uuid::nil());
        app.admin().get(&path).problem(422, "unknown_reference");
    }
}

#[test]
fn a_fault_in_an_effect_names_its_place_in_the_list() {
    let app = App::start();
    let table = Table::set_up(&app);
    table.play(json!([{"type": "draw", "seat": 0}]));
    let second = |effect| {
        let effects = json!([{"type": "shuffle", "seat": 0}, effect]);
        let action = json!({"type": "effects", "seat": 0, "source": "Cindrel", "effects": effects});
        table.send(&app.admin(), json!([action]))
    };
    assert_invalid(second(json!({"type": "draw"})), "`effects[1]`: missing field `seat`");
    assert_invalid(
        second(json!({"type": "draw", "seat": 0, "count": -1})),
        "`effects[1]`: `count`",
    );
    assert_invalid(second(json!({"type": "dance"})), "`effects[1]`");
    let refused = second(json!({"type": "shuffle", "seat": 0, "zone": "discard"}));
    assert_eq!(refused.status, 422);
    assert!(refused.json["detail"].as_str().unwrap().starts_with("In `effects[1]`: "), "{refused}");
}

#[test]
fn metrics_count_requests_by_operation() {
    let app = App::start();
    app.anonymous().get("/readyz").ok();
    let metrics = app.anonymous().get("/metrics").text;
    assert!(metrics.contains(r#"_count{operation="check_readiness",status="200"} 1"#), "{metrics}");
}
