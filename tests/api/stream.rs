use serde_json::{Value, json};

use crate::harness::{App, EventStream, Table};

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

#[test]
fn each_event_can_carry_the_table_as_it_stood_then() {
    let app = App::start();
    let table = Table::set_up(&app);
    let stream = app.anonymous().stream(&table.at("/stream?table=true"));
    table.send(&table.seat(0), json!([{"type": "draw", "seat": 0, "card": "Pyrelord"}])).ok();
    app.admin().post(&table.at("/corrections"), json!({"type": "undo"})).ok();
    for event in stream.take(table.seq() as usize).map(|event| event.json) {
        let then = app.anonymous().get(&table.at(&format!("?at={}", event["seq"]))).ok();
        assert!(event["table"].is_object() && event["table"] == then["table"], "{event}");
    }
    assert!(app.anonymous().stream(&table.at("/stream")).next().unwrap().json["table"].is_null());
}

#[test]
fn streams_that_share_a_feed_stay_right_through_undos_wherever_they_join() {
    let app = App::start();
    let table = Table::set_up(&app);
    let join = |after: u64| app.anonymous().stream(&table.at(&format!("/stream?after={after}")));
    let listed = |after: u64| app.anonymous().all(&table.at("/events")).split_off(after as usize);
    let mut watching: Vec<_> = (0..20).map(|_| join(table.seq())).collect();
    let draw = json!([{"type": "draw", "seat": 0}]);
    let undo = || app.admin().post(&table.at("/corrections"), json!({"type": "undo"})).ok();
    let flips = [json!({"type": "flip", "seat": 0, "results": vec!["heads"; 60]})];
    let long = json!(vec![
        json!({"type": "effects", "seat": 0, "source": "Cindrel", "effects": flips});
        10
    ]);
    let steps: [&dyn Fn() -> Value; 6] = [
        &|| table.play(draw.clone()),
        &undo,
        &|| table.play(draw.clone()),
        &|| table.play(long.clone()),
        &undo,
        &undo,
    ];
    let start = table.seq();
    for step in steps {
        let before = table.seq();
        step();
        let new = listed(before);
        for stream in &mut watching {
            assert_eq!(heard(stream, new.len()), new);
        }
        // A newcomer is told what has been undone since, although the feed holds older copies.
        for after in [0, start, before - 1, before] {
            let missed = listed(after);
            assert_eq!(heard(&mut join(after), missed.len()), missed, "after {after}");
        }
    }
    assert!(table.seq() > 600 && listed(0).iter().any(|event| event["undone"] == true));
}

fn heard(stream: &mut EventStream, count: usize) -> Vec<Value> {
    stream.take(count).map(|event| event.json).collect()
}

#[test]
fn a_stream_shows_each_token_its_own_view_and_stops_when_the_moves_are_hidden() {
    let mut app = App::start();
    let table = Table::set_up(&app);
    let path = table.at(&format!("/stream?table=true&after={}", table.seq()));
    let outsider = Table::open(&app, json!({})).staff("judge");
    let [mut seat, mut viewer, mut outsider, mut public] =
        [table.seat(0), table.staff("viewer"), outsider, app.anonymous()]
            .map(|it| it.stream(&path));
    let draw = json!([{"type": "draw", "seat": 0, "card": "Pyrelord"}]);
    let count = table.send(&table.seat(0), draw).ok()["events"].as_array().unwrap().len();
    let sees_it =
        |stream: &mut EventStream| json!(heard(stream, count)).to_string().contains("demo-3");
    assert_eq!(
        [&mut seat, &mut viewer, &mut outsider, &mut public].map(sees_it),
        [true, false, false, false]
    );

    app.admin().patch(&table.path, json!({"visibility": "never"})).ok();
    let late = app.anonymous().stream(&table.at("/stream?table=true"));
    table.play(json!([{"type": "pass", "seat": 0}]));
    assert!(viewer.next().is_some());
    assert!(app.process.stop().success());
    assert_eq!((public.count(), outsider.count(), late.count()), (0, 0, 1));
}
