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
fn the_demo_has_a_tournament_for_each_game_a_league_a_cut_and_an_open_dispute_and_is_added_once() {
    let mut app = App::start_with(&["--demo"], &[]);
    let games: BTreeSet<_> = RULESETS.iter().map(|ruleset| ruleset.game()).collect();
    let tournaments = app.anonymous().all("/v1/tournaments");
    assert_eq!(tournaments.iter().map(game_of).collect::<BTreeSet<_>>(), games);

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
    let calls = app.admin().all("/v1/calls");
    assert_eq!(calls.iter().filter(|call| call["type"] == "dispute").count(), 1, "{calls:?}");

    let below = |kind: &str, one: &Value, rest: &str| {
        app.anonymous().all(&format!("/v1/{kind}/{}/{rest}", one["id"].as_str().unwrap()))
    };
    let mut places = tournaments.iter().flat_map(|one| below("tournaments", one, "standings"));
    assert!(places.any(|place| place["behind_on"] == "cut"));
    let leagues = app.anonymous().all("/v1/leagues");
    let table = below("leagues", &leagues[0], "standings");
    let divisions: BTreeSet<_> = table.iter().map(|line| line["division"].as_str()).collect();
    assert_eq!(Vec::from_iter(divisions), [Some("junior"), Some("masters")]);
    let mut results = table.iter().flat_map(|line| line["events"].as_array().unwrap());
    assert!(results.any(|result| result["counts"] == false));

    app.restart();
    assert_eq!(app.anonymous().all("/v1/matches"), matches);
}
