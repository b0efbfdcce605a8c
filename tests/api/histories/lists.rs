use serde_json::{Value, json};

use super::{beat, each, meet, player};
use crate::harness::{App, Table};

#[test]
fn filters_choose_among_a_players_matches() {
    let app = App::start();
    let [ash, gary, misty] = ["Ash", "Gary", "Misty"].map(|name| player(&app, name));
    let (third, first) = (beat(&app, &ash, &misty, 3).id, beat(&app, &ash, &gary, 1).id);
    let second = beat(&app, &gary, &ash, 2).id;
    let seats = json!([{"player": gary}, {"player": ash}]);
    let open = Table::open(&app, json!({"ruleset": "pokemon-standard", "seats": seats})).id;

    let path = |query: &str| format!("/v1/players/{ash}/matches?{query}");
    let found = |query: &str| each(&app.anonymous().all(&path(&format!("limit=1&{query}"))), "/id");
    assert_eq!(found("game=pokemon"), json!([open, third, second, first]));
    assert_eq!(found("ruleset=pokemon-standard"), json!([open]));
    assert_eq!(found(&format!("opponent={gary}")), json!([open, second, first]));
    assert_eq!(found(&format!("opponent={gary}&outcome=win&to=2024-03-02")), json!([first]));
    for filter in ["opponent", "tournament"] {
        let nobody = path(&format!("{filter}={}", uuid::Uuid::max()));
        app.anonymous().get(&nobody).problem(422, "unknown_reference");
    }
    assert_eq!(found("from=2024-03-02&to=2024-03-03"), json!([third, second]));
    assert_eq!(found("to=2024-03-02T12:30:00+01:00"), json!([first]));

    for bad in ["from=March", "to=-9999-01-01", "outcome=won", "colour=red", "limit=0", "game=%00"]
    {
        app.anonymous().get(&path(bad)).problem(400, "invalid_request");
    }
    app.anonymous().get(&path(&format!("after={ash}"))).problem(400, "invalid_request");
    app.anonymous().get(&path("ruleset=chess")).problem(422, "unknown_reference");
}

#[test]
fn paging_neither_skips_nor_repeats_while_matches_arrive() {
    let app = App::start();
    let [ash, gary] = ["Ash", "Gary"].map(|name| player(&app, name));
    let same_day: Vec<_> = (0..4).map(|_| meet(&app, &[&ash, &gary], 5).id).collect();
    let path = format!("/v1/players/{ash}/matches?limit=2");
    let first = app.anonymous().get(&path).ok();
    meet(&app, &[&ash, &gary], 6);
    let rest =
        app.anonymous().get(&format!("{path}&after={}", first["next"].as_str().unwrap())).ok();
    let both = [&first, &rest].map(|page| page["items"].as_array().unwrap().clone()).concat();
    assert_eq!(each(&both, "/id"), same_day.into_iter().rev().collect::<Value>());
    assert_eq!(rest["next"], Value::Null);
}

#[test]
fn exports_hold_every_match_and_no_formula() {
    let app = App::start();
    let [ash, rogue] = ["Ash", "=1+1,\"x\""].map(|name| player(&app, name));
    let last = meet(&app, &[&rogue, &ash], 2);
    last.play(json!([{"type": "report_result", "winner": 1, "games_won": [0, 1]}]));
    app.admin().patch(&last.at("/seats/1"), json!({"deck_name": "@Fire"})).ok();
    // More than an export reads at once.
    for _ in 0..500 {
        meet(&app, &[&ash, &rogue], 1);
    }
    let path = format!("/v1/players/{ash}/matches");
    let ndjson = app.anonymous().get(&format!("{path}.ndjson")).text;
    let lines: Vec<Value> =
        ndjson.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((lines.len(), lines), (501, app.anonymous().all(&path)));

    let csv = app.anonymous().get(&format!("{path}.csv?outcome=win"));
    assert_eq!(csv.header("Content-Type"), Some("text/csv; charset=utf-8"));
    let cells = r#"pokemon,pokemon-dp,,"'=1+1,""x""",win,reported,1,0,'@Fire,"#;
    let row = format!("2024-03-02T12:00:00Z,{},{cells}", last.id);
    assert_eq!(csv.text.lines().skip(1).collect::<Vec<_>>(), [row]);
}
