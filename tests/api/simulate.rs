use matchbook_domain::games::RULESETS;
use serde_json::Value;

use crate::harness::{App, sample};

/// What was played in each match that the command printed.
fn moves(app: &App, args: &[&str]) -> Vec<Vec<Value>> {
    let output = app.cli(&[&["simulate", "--seed", "7"], args].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let read = |id: &str| {
        let path = format!("/v1/matches/{id}");
        assert_eq!(app.anonymous().get(&path).ok()["status"], "finished");
        let events = app.anonymous().all(&format!("{path}/events?limit=1000"));
        let mut moves: Vec<_> = events.iter().map(|event| event["data"].clone()).collect();
        // The opening commits to who sat where, with a salt that differs for each match.
        moves[0]["binding"].take();
        moves
    };
    String::from_utf8(output.stdout).unwrap().lines().map(read).collect()
}

#[test]
fn a_seed_gives_the_same_finished_matches_however_they_are_batched() {
    let app = App::start();
    // A request for each action is slow, so fewer matches are played that way.
    let unbatched = sample(1, 2);
    for ruleset in RULESETS.iter().map(|ruleset| ruleset.id()) {
        let played = moves(&app, &["--ruleset", ruleset, "--matches", "2", "--batch", "50"]);
        assert_eq!(played.len(), 2);
        assert!(played[0] != played[1], "{ruleset}");
        let again = moves(&app, &["--ruleset", ruleset, "--matches", &unbatched.to_string()]);
        assert!(again == played[..unbatched], "{ruleset}");
    }
}
