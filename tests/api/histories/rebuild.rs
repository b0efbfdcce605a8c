use std::process::Output;

use serde_json::{Value, json};

use super::{await_follow_ups, beat, meet, player};
use crate::harness::{App, PROGRAM, command};

fn run(app: &App, name: &str) -> Output {
    command(PROGRAM).env("DATABASE_URL", &app.database_url).arg(name).output().unwrap()
}

#[track_caller]
pub fn succeeds(app: &App, name: &str) {
    let output = run(app, name);
    assert!(output.status.success(), "{output:?}");
}

fn answers(app: &App) -> Vec<Vec<Value>> {
    let mut paths = vec!["/v1/matches".to_owned(), "/v1/leaderboards/pokemon".to_owned()];
    for player in app.admin().all("/v1/players") {
        let id = player["id"].as_str().unwrap();
        let parts = ["matches", "stats", "opponents", "ratings/pokemon"];
        paths.extend(parts.map(|part| format!("/v1/players/{id}/{part}")));
    }
    paths.iter().map(|path| app.admin().all(path)).collect()
}

#[test]
fn a_rebuild_gives_the_same_answers() {
    let mut app = App::start();
    let simulate = ["simulate", "--ruleset", "pokemon-dp", "--matches", "1", "--seed", "1"];
    assert!(app.cli(&simulate).status.success());
    let players = ["Ash", "Gary", "Misty"].map(|name| player(&app, name));
    for day in [5, 2, 9, 1, 7, 3] {
        beat(&app, &players[day % 3], &players[(day + 1) % 3], day as u32);
    }
    await_follow_ups(&app);
    let before = answers(&app);

    app.sql("UPDATE histories SET opened_at = now(); UPDATE ratings SET rating = 9").unwrap();
    assert_ne!(answers(&app), before);
    succeeds(&app, "rebuild");
    assert_eq!(answers(&app), before);

    app.kill();
    app.sql("TRUNCATE summaries, histories, meetings, ratings, leaderboard").unwrap();
    succeeds(&app, "rebuild");
    assert_eq!(app.sql("SELECT count(*) FROM leaderboard").unwrap(), [["5"]]);
    app.restart();
    assert_eq!(answers(&app), before);
}

#[test]
fn a_rebuild_never_undoes_a_result_that_arrives_meanwhile() {
    let app = App::start();
    let [ash, gary] = ["Ash", "Gary"].map(|name| player(&app, name));
    let tables: Vec<_> = (1..=28).map(|day| meet(&app, &[&ash, &gary], day)).collect();
    let mut rebuild = command(PROGRAM);
    rebuild.env("DATABASE_URL", &app.database_url).arg("rebuild");
    let rebuilds =
        std::thread::spawn(move || (0..3).all(|_| rebuild.output().unwrap().status.success()));
    for table in tables.iter().rev() {
        table.play(json!([{"type": "report_result", "winner": 0}]));
    }
    assert!(rebuilds.join().unwrap());
    await_follow_ups(&app);
    succeeds(&app, "check");
    assert_eq!(app.admin().all("/v1/leaderboards/pokemon")[0]["matches"], 28);
}

#[test]
fn a_damaged_stream_is_named_and_the_rest_are_rebuilt() {
    let app = App::start();
    let [ash, gary] = ["Ash", "Gary"].map(|name| player(&app, name));
    let (damaged, sound) = (beat(&app, &ash, &gary, 1).id, beat(&app, &ash, &gary, 2).id);
    app.sql(&format!(
        "SET session_replication_role = replica; TRUNCATE histories;
         UPDATE events SET body = body || ' ' WHERE stream = '{damaged}' AND seq = 2"
    ))
    .unwrap();
    let output = run(&app, "rebuild");
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(&damaged));
    assert_eq!(app.sql("SELECT DISTINCT match FROM histories").unwrap(), [[sound]]);
}
