//! Who sees hidden cards, and when moves become public.

use serde_json::json;

use crate::harness::{App, Client, Table};

/// A match in which Ash has privately entered a drawn Pyrelord.
fn with_a_hidden_card(app: &App) -> Table {
    let table = Table::set_up(app);
    table.send(&table.seat(0), json!([{"type": "draw", "seat": 0, "card": "Pyrelord"}])).ok();
    table
}

fn sees_it(client: &Client, table: &Table, query: &str) -> bool {
    let shows = |route: &str| {
        let reply = client.get(&table.at(&format!("{route}{query}")));
        reply.ok();
        reply.text.contains("Pyrelord") || reply.text.contains("\"demo-3\"")
    };
    assert_eq!(shows(""), shows("/events"));
    shows("")
}

#[test]
fn a_hand_is_open_to_its_seat_and_to_judges() {
    let app = App::start();
    let table = with_a_hidden_card(&app);
    assert!(sees_it(&table.seat(0), &table, ""));
    assert!(sees_it(&table.staff("judge"), &table, ""));
    assert!(sees_it(&table.staff("judge"), &table, "?viewer=seat-0"));
    assert!(!sees_it(&table.staff("judge"), &table, "?viewer=seat-1"));
    let judge_elsewhere = Table::open(&app, json!({})).staff("judge");
    let (scorer, broadcast) = (table.staff("scorer"), table.staff("viewer"));
    for outsider in [app.anonymous(), table.seat(1), scorer, broadcast, judge_elsewhere] {
        assert!(!sees_it(&outsider, &table, ""));
        for viewer in ["seat-0", "judge", "released"] {
            let status = outsider.get(&table.at(&format!("?viewer={viewer}"))).status;
            assert!(matches!(status, 401 | 403), "{viewer}: {status}");
        }
    }
}

#[test]
fn a_judge_can_release_the_hidden_cards() {
    let app = App::start();
    let table = with_a_hidden_card(&app);
    let release = json!([{"type": "release_secrets"}]);
    table.send(&table.staff("scorer"), release.clone()).problem(403, "forbidden");
    table.send(&table.staff("judge"), release).ok();
    assert!(sees_it(&app.anonymous(), &table, ""));
    assert!(sees_it(&table.seat(1), &table, "?viewer=released"));
}

#[test]
fn moves_wait_for_the_end_or_for_ever_but_the_result_does_not() {
    let app = App::start();
    for (visibility, is_public_after) in
        [("after_event", true), ("never", false), ("delayed", false)]
    {
        let table = Table::set_up(&app);
        app.admin().patch(&table.path, json!({"visibility": visibility})).ok();
        let public_events = || app.anonymous().all(&table.at("/events")).len() as u64;
        assert_eq!(public_events(), 1, "{visibility}");
        assert!(app.anonymous().get(&table.path).ok()["table"].is_null());
        app.anonymous().get(&table.at("?at=2")).problem(403, "moves_not_public");
        for insider in [table.seat(1), table.staff("viewer")] {
            assert_eq!(insider.all(&table.at("/events")).len() as u64, table.seq());
        }
        let viewer_elsewhere = Table::open(&app, json!({})).staff("viewer");
        assert_eq!(viewer_elsewhere.all(&table.at("/events")).len(), 1, "{visibility}");

        table.play(json!([{"type": "concede", "seat": 1}]));
        assert_eq!(app.anonymous().get(&table.path).ok()["result"]["winner"], 0);
        assert_eq!(public_events(), if is_public_after { table.seq() } else { 1 });
    }
}

#[test]
fn delayed_moves_become_public_as_they_age() {
    let app = App::start();
    let table = Table::set_up(&app);
    app.admin().patch(&table.path, json!({"visibility": "delayed"})).ok();
    app.sql(
        "ALTER TABLE events DISABLE TRIGGER append_only;
         UPDATE events SET at = at - interval '16 minutes' WHERE seq <= 5",
    )
    .unwrap();
    assert_eq!(app.anonymous().all(&table.at("/events")).len(), 5);
    assert_eq!(app.anonymous().get(&table.path).ok()["seq"], 5);
}
