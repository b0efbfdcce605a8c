use serde_json::{Value, json};

use super::{Event, column};
use crate::harness::App;

const DECK: &str = include_str!("../../../domain/pokemon/src/demo/dp-kiln.txt");

#[test]
fn registration_names_every_problem_that_the_deck_check_finds() {
    let app = App::start();
    let event = Event::open(&app, 0, json!({}));
    let checked = |deck: &str| {
        let path = "/v1/decks/check?ruleset=pokemon-dp";
        let report = app.anonymous().post_bytes(path, "text/plain", deck).ok();
        column(report["problems"].as_array().unwrap(), "message")
    };
    let told = |answer: &Value| column(answer["deck_problems"].as_array().unwrap(), "message");
    let register = |deck: &str, allow: bool| json!({"type": "register", "name": "Ash", "deck": deck, "allow_illegal_deck": allow});

    let misspelt = DECK.replace("Cindrel demo-1", "Cindrle");
    let retrying = event.organiser.header("Idempotency-Key", "first");
    let answer = event.send(&retrying, register(&misspelt, false)).ok();
    assert_eq!((told(&answer), told(&answer).len()), (checked(&misspelt), 1));
    assert_eq!(answer["deck_problems"][0]["entrant"], 1);
    assert_eq!(event.send(&retrying, register(&misspelt, false)).ok(), answer);

    let illegal = "5 Cindrel\n5 Pyrelord\n40 Fire Energy";
    let refused = event.send(&event.organiser, register(illegal, false)).json;
    assert_eq!((&refused["status"], told(&refused).len()), (&json!(422), 3));
    assert_eq!(told(&refused), checked(illegal));
    assert_eq!(told(&event.run(register(illegal, true))), checked(illegal));
    assert_eq!(event.run(register(DECK, false))["deck_problems"], json!([]));
}
