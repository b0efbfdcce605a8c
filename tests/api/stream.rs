use serde_json::json;

use crate::harness::{App, Table};

#[test]
fn a_stream_gives_the_events_so_far_then_those_of_any_node() {
    let first = App::start();
    let second = first.second_node();
    let table = Table::set_up(&first);
    let mut streams = [&first, &second].map(|app| app.anonymous().stream(&table.at("/stream")));
    let mut heard = [Vec::new(), Vec::new()];
    for action in
        [json!({"type": "draw", "seat": 0, "card": "Pyrelord"}), json!({"type": "pass", "seat": 0})]
    {
        table.play(json!([action]));
        let listed = first.anonymous().all(&table.at("/events"));
        for (stream, heard) in streams.iter_mut().zip(&mut heard) {
            heard.extend(stream.take(listed.len() - heard.len()).map(|event| event.json));
            assert_eq!(*heard, listed);
        }
    }
}

#[test]
fn a_stream_resumes_after_the_last_event_id() {
    let app = App::start();
    let table = Table::set_up(&app);
    let resumed = app.anonymous().header("Last-Event-ID", "4");
    assert_eq!(resumed.stream(&table.at("/stream?after=1")).next().unwrap().id.unwrap(), "5");
    assert_eq!(app.anonymous().stream(&table.at("/stream?after=1")).next().unwrap().json["seq"], 2);
}

#[test]
fn revoking_the_token_or_stopping_the_server_ends_a_stream() {
    let mut app = App::start();
    let table = Table::set_up(&app);
    let (judge, path) = (table.staff("judge"), table.at(&format!("/stream?after={}", table.seq())));
    let (revoked, public) = (judge.stream(&path), app.anonymous().stream(&path));
    let id = judge.get("/v1/me").ok()["id"].take();
    app.admin().delete(&format!("/v1/tokens/{}", id.as_str().unwrap())).ok();
    table.play(json!([{"type": "draw", "seat": 0, "card": "Pyrelord"}]));
    assert_eq!(revoked.count(), 0);

    assert!(app.process.stop().success());
    assert!(public.into_iter().all(|event| event.json["secret"].is_null()));
}
