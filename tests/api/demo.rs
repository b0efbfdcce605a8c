use std::collections::BTreeSet;

use crate::harness::App;

#[test]
fn the_demo_has_a_tournament_with_a_settled_dispute_for_each_game_and_is_added_once() {
    let mut app = App::start_with(&["--demo"], &[]);
    let matches = app.anonymous().all("/v1/matches");
    let mut disputed = BTreeSet::new();
    for one in &matches {
        let path = format!("/v1/matches/{}/events", one["id"].as_str().unwrap());
        if !app.anonymous().all(&format!("{path}?type=ruled")).is_empty() {
            assert!(app.anonymous().all(&format!("{path}?limit=1000")).len() > 100);
            assert_eq!(one["status"], "finished");
            disputed.insert(one["tournament"].as_str().unwrap());
        }
    }
    assert_eq!(disputed.len(), 3);
    assert!(app.admin().all("/v1/calls").is_empty());

    app.restart();
    assert_eq!(app.anonymous().all("/v1/matches"), matches);
}
