use serde_json::{Value, json};

use super::{Event, of_match};
use crate::harness::{App, EventStream};

/// The events that come before the next nudge.
fn until_nudged(stream: &mut EventStream) -> Vec<Value> {
    stream.take_while(|event| event.name.is_none()).map(|event| event.json).collect()
}

#[test]
fn every_node_streams_the_public_events_whoever_listens() {
    let first = App::start();
    let second = first.second_node();
    let event = Event::open(&first, 4, json!({}));
    let path = event.at("/stream");
    let streams = [event.organiser.stream(&path), second.anonymous().stream(&path)];
    event.play_round(1);
    event.run(json!([{"type": "disqualify", "entrant": 1}, {"type": "pair_round"}]));
    event.run(json!({"type": "start_clock"}));

    let listed = first.anonymous().all(&event.at("/events"));
    assert_ne!(listed, event.organiser.all(&event.at("/events")));
    for stream in streams {
        let events = stream.filter(|message| message.id.is_some()).take(listed.len());
        assert_eq!(events.map(|message| message.json).collect::<Vec<_>>(), listed);
    }
}

#[test]
fn a_stream_resumes_and_a_brief_one_starts_with_what_is_new() {
    let mut app = App::start();
    let event = Event::open(&app, 4, json!({}));
    let (public, listed) = (app.anonymous(), app.anonymous().all(&event.at("/events")));
    let path = event.at("/stream?after=1");
    assert_eq!(until_nudged(&mut public.stream(&path)), listed[1..]);
    assert_eq!(until_nudged(&mut public.header("Last-Event-ID", "3").stream(&path)), listed[3..]);
    assert!(until_nudged(&mut public.stream(&event.at("/stream?after=4294967295"))).is_empty());
    let unknown = format!("/v1/tournaments/{}/stream", uuid::Uuid::nil());
    assert_eq!(public.get(&unknown).status, 404);

    let seq = event.run(json!({"type": "pair_round"}))["seq"].as_u64().unwrap();
    let mut brief = public.stream(&event.at("/stream?brief=true"));
    assert!(until_nudged(&mut brief).is_empty());
    let table = &event.tables(1)[0];
    event.report(table, 0);
    let heard = brief.find(|message| message.id.is_some()).unwrap().json;
    assert_eq!(heard, json!({"seq": seq + 1, "type": "match_recorded", "match": table["match"]}));
    assert!(app.process.stop().success());
    assert!(brief.all(|message| message.id.is_none()));
}

#[test]
fn extra_time_and_a_new_name_nudge_the_listeners_of_another_node() {
    let first = App::start();
    let second = first.second_node();
    let event = Event::open(&first, 2, json!({}));
    event.run(json!({"type": "pair_round"}));
    let mut stream = second.anonymous().stream(&event.at("/stream?brief=true"));
    until_nudged(&mut stream);
    let mut is_nudged = || stream.any(|it| it.name.as_deref() == Some("nudge") && it.data == "{}");

    let ruling = json!({"reason": "A deck check.", "extension_minutes": 7});
    event.organiser.post(&of_match(&event.tables(1)[0], "/rulings"), ruling).ok();
    assert!(is_nudged());
    event.organiser.patch(&event.at(""), json!({"name": "Cup"})).ok();
    assert!(is_nudged());
}
