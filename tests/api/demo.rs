use std::collections::BTreeSet;

use matchbook_domain::games::RULESETS;
use serde_json::Value;

use crate::harness::App;

/// The demo stages a dispute by repeating a play against the rules. Not every game has such a
/// play, but these do.
const GAMES_WITH_A_DISPUTE: &[&str] = &["pokemon", "star-wars", "ss-anne"];

fn game_of(item: &Value) -> &'static str {
    RULESETS.iter().find(|ruleset| item["ruleset"] == ruleset.id()).unwrap().game()
}

#[test]
fn the_demo_has_a_tournament_for_each_game_with_its_disputes_settled_and_is_added_once() {
    let mut app = App::start_with(&["--demo"], &[]);
    let games: BTreeSet<_> = RULESETS.iter().map(|ruleset| ruleset.game()).collect();
    let mut held: Vec<_> = app.anonymous().all("/v1/tournaments").iter().map(game_of).collect();
    held.sort_unstable();
    assert_eq!(held, Vec::from_iter(games));

    let matches = app.anonymous().all("/v1/matches");
    let events = |one: &Value, query: &str| {
        app.anonymous().all(&format!("/v1/matches/{}/events?{query}", one["id"].as_str().unwrap()))
    };
    for &game in GAMES_WITH_A_DISPUTE {
        let mut of_game = matches.iter().filter(|one| game_of(one) == game);
        let disputed = of_game.find(|one| !events(one, "type=ruled").is_empty()).expect(game);
        assert!(events(disputed, "limit=1000").len() > 100, "{game}");
        assert_eq!(disputed["status"], "finished", "{game}");
        assert!(disputed["tournament"].is_string(), "{game}");
    }
    assert!(app.admin().all("/v1/calls").is_empty());

    app.restart();
    assert_eq!(app.anonymous().all("/v1/matches"), matches);
}
