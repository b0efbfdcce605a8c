//! A token knows its issuer, and does not outlive it.

use std::thread;

use serde_json::{Value, json};

use crate::harness::{App, Client, Table};

fn issue(issuer: &Client, table: &Table, role: &str) -> (Client, Value) {
    let issued = issuer.post("/v1/tokens", json!({"role": role, "match": table.id})).ok();
    (issuer.token(issued["token"].as_str().unwrap()), issued)
}

fn revoke(app: &App, token: &Value) {
    app.admin().delete(&format!("/v1/tokens/{}", token["id"].as_str().unwrap())).ok();
}

#[test]
fn revoking_a_token_revokes_all_that_descend_from_it_and_no_others() {
    let app = App::start();
    let table = Table::set_up(&app);
    let (top, top_token) = issue(&app.admin(), &table, "organiser");
    let (organiser, organiser_token) = issue(&top, &table, "organiser");
    let (sibling, _) = issue(&top, &table, "judge");
    let (deputy, deputy_token) = issue(&organiser, &table, "organiser");
    let (scorer, _) = issue(&deputy, &table, "scorer");
    table.send(&scorer, json!([{"type": "draw", "seat": 0}])).ok();

    revoke(&app, &organiser_token);
    table.send(&scorer, json!([{"type": "pass", "seat": 0}])).problem(401, "unauthenticated");
    let statuses = [&top, &organiser, &sibling, &deputy].map(|client| client.get("/v1/me").status);
    assert_eq!(statuses, [200, 401, 200, 401]);
    let issuers: Vec<_> = top.all("/v1/tokens").iter().map(|it| it["issued_by"].clone()).collect();
    let admin = app.admin().get("/v1/me").ok();
    let expected = [admin, top_token.clone(), top_token, organiser_token, deputy_token];
    assert_eq!(issuers, expected.map(|token| token["id"].clone()));
}

#[test]
fn a_token_that_is_issued_during_its_issuers_revocation_does_not_survive() {
    let app = App::start();
    let table = Table::open(&app, json!({}));
    for _ in 0..5 {
        let (organiser, token) = issue(&app.admin(), &table, "organiser");
        let request = json!({"role": "judge", "match": table.id});
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| while organiser.post("/v1/tokens", &request).status == 201 {});
            }
            issue(&organiser, &table, "judge");
            revoke(&app, &token);
        });
    }
    assert_eq!(app.sql("SELECT count(*) FROM tokens WHERE revoked_at IS NULL").unwrap(), [["0"]]);
}
