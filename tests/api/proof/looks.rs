use serde_json::{Value, json};

use crate::harness::{App, Client, Table};

/// Oldest first.
fn looks(organiser: &Client) -> Vec<Value> {
    let looks = organiser.all("/v1/looks?limit=2").into_iter().rev();
    looks
        .map(|look| json!([look["role"], look["viewer"], look["seq"], look["following"]]))
        .collect()
}

#[test]
fn a_judges_look_at_live_secrets_is_logged_outside_the_stream() {
    let app = App::start();
    let (table, other) = (Table::set_up(&app), Table::set_up(&app));
    let (judge, organiser) = (table.staff("judge"), table.staff("organiser"));
    let head = || app.anonymous().get(&table.path).ok()["seq"].take();
    let seq = head();
    for client in [app.anonymous(), table.seat(0), table.staff("scorer"), other.staff("judge")] {
        client.get(&table.path).ok();
    }
    judge.get(&table.at("?viewer=public")).ok();
    app.admin().get(&other.path).ok();
    assert_eq!(looks(&organiser), [] as [Value; 0]);

    judge.get(&table.path).ok();
    judge.get(&table.at("/events")).ok();
    judge.get(&table.at("/export?viewer=seat-1")).ok();
    let draw = json!([{"type": "draw", "seat": 0}]);
    organiser.post(&table.at("/actions?dry_run=true"), json!({"actions": draw})).ok();
    assert_eq!(head(), seq);
    let later = table.play(draw)["seq"].take();
    judge.get(&table.at("/audit")).ok();
    let expected = [
        json!(["judge", "judge", seq, false]),
        json!(["judge", "seat-1", seq, false]),
        json!(["organiser", "judge", seq, false]),
        json!(["judge", "judge", later, false]),
    ];
    assert_eq!(looks(&organiser), expected);

    table.play(json!([{"type": "concede", "seat": 0}]));
    judge.get(&table.path).ok();
    let logged = app.admin().all(&format!("/v1/looks?match={}", table.id));
    assert_eq!((logged.len(), &logged[0]["token"]), (4, &judge.get("/v1/me").ok()["id"]));
    organiser.get(&format!("/v1/looks?match={}", other.id)).problem(403, "forbidden");
    assert!(app.sql("DELETE FROM looks").unwrap_err().contains("append-only"));
}

#[test]
fn a_live_stream_is_one_look_however_often_it_wakes() {
    let app = App::start();
    let table = Table::set_up(&app);
    let seq = app.anonymous().get(&table.path).ok()["seq"].take();
    let mut stream = table.staff("judge").stream(&table.at("/stream"));
    for (kind, seat) in [("draw", 0), ("pass", 0), ("draw", 1)] {
        let last = table.play(json!([{"type": kind, "seat": seat}]))["seq"].take();
        while stream.next().unwrap().json["seq"] != last {}
    }
    assert_eq!(looks(&table.staff("organiser")), [json!(["judge", "judge", seq, true])]);
}
