use std::process::Output;

use serde_json::json;

use crate::harness::{
    App, Client, PROGRAM, Process, Table, command, eventually, serve_command, temp_folder,
};

pub fn outcome(output: Output) -> Result<String, String> {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

pub fn check(app: &App, args: &[&str]) -> Result<String, String> {
    let mut check = command(PROGRAM);
    outcome(check.env("DATABASE_URL", &app.database_url).arg("check").args(args).output().unwrap())
}

/// Runs SQL as the database's owner can, with the triggers out of the way.
pub fn tamper(app: &App, statements: &str) {
    app.sql(&format!("SET session_replication_role = replica; {statements}")).unwrap();
}

#[track_caller]
pub fn assert_names(report: &str, id: &str, fault: &str) {
    let mut lines = report.lines();
    assert!(lines.any(|line| line.contains(id) && line.contains(fault)), "{fault}:\n{report}");
}

#[test]
fn check_names_the_first_bad_event_of_each_damaged_match() {
    let app = App::start();
    let cases = [
        ("UPDATE events SET body = body || ' ' WHERE seq = 3 AND stream", "event 3: its hash"),
        ("UPDATE events SET body = '\\xff' WHERE seq = 3 AND stream", "cannot be read"),
        ("DELETE FROM events WHERE seq = 4 AND stream", "event 4: event 5 stands in its place"),
        ("DELETE FROM events WHERE seq > 4 AND stream", "event 5: the log was cut short"),
        ("UPDATE events SET secret = secret || ' ' WHERE stream", "secret does not match"),
        ("UPDATE events SET action = NULL WHERE stream", "event 1: its action is missing"),
        ("UPDATE streams SET hash = sha256('') WHERE id", "the head row has another hash"),
        ("DELETE FROM streams WHERE id", "its head row is missing"),
        ("UPDATE matches SET ruleset = 'pokemon-standard' WHERE id", "another ruleset"),
    ];
    let (sound, tables) = (Table::set_up(&app), cases.map(|_| Table::set_up(&app)));
    assert!(check(&app, &[]).unwrap().contains("Matches: 10."));
    for ((statement, _), table) in cases.iter().zip(&tables) {
        tamper(&app, &format!("{statement} = '{}'", table.id));
    }
    tamper(&app, "UPDATE catalogues SET cards = '[]'; ALTER TABLE events DISABLE TRIGGER USER");

    let report = check(&app, &[]).unwrap_err();
    for ((_, fault), table) in cases.iter().zip(&tables) {
        assert_names(&report, &table.id, fault);
    }
    assert_names(&report, "table events", "disabled");
    assert_names(&report, "catalogue", "do not match");
    assert!(!report.contains(&sound.id), "{report}");
    app.anonymous().get(&tables[3].at("/export")).problem(500, "internal");
}

#[test]
fn only_a_receipt_shows_that_the_end_of_a_log_was_removed_with_care() {
    let app = App::start();
    let table = Table::set_up(&app);
    let (seq, folder) = (table.seq(), temp_folder());
    let receipt = folder.path().join("receipt.json");
    std::fs::write(&receipt, table.play(json!([{"type": "draw", "seat": 0}])).to_string()).unwrap();
    let with_receipt = ["--receipt", receipt.to_str().unwrap()];
    check(&app, &with_receipt).unwrap();

    tamper(&app, &format!("DELETE FROM events WHERE seq > {seq}"));
    tamper(&app, &format!("UPDATE streams SET seq = {seq}"));
    tamper(&app, "UPDATE streams SET hash = e.hash FROM events e WHERE e.seq = streams.seq");
    check(&app, &[]).unwrap();
    assert_names(&check(&app, &with_receipt).unwrap_err(), &table.id, "cut short");
    assert_names(&check(&App::start(), &with_receipt).unwrap_err(), &table.id, "missing");
}

#[test]
fn check_compares_projections_with_a_fresh_replay() {
    let app = App::start();
    let table = Table::set_up(&app);
    table.play(json!([{"type": "concede", "seat": 0}]));
    let seats = [1, 0].map(|seat| json!({"player": table.player(seat)}));
    Table::open(&app, json!({"seats": seats})).play(json!([{"type": "concede", "seat": 0}]));
    eventually("the ratings", || {
        app.sql("SELECT 1 FROM follow_ups").unwrap().is_empty().then_some(())
    });
    assert!(!check(&app, &[]).unwrap().contains("Not compared"));

    app.sql(
        "UPDATE histories SET outcome = 'win'; DELETE FROM summaries; DELETE FROM meetings;
         UPDATE ratings SET rating = rating + 1; UPDATE leaderboard SET matches = 9",
    )
    .unwrap();
    let report = check(&app, &[]).unwrap_err();
    for projection in ["histories", "summaries", "meetings", "ratings"] {
        assert_names(&report, &table.id, &format!("{projection} differ"));
    }
    assert_names(&report, table.player(0), "leaderboard differ");
    assert!(report.contains("The record is intact"), "{report}");
}

#[test]
fn ratings_that_are_still_catching_up_are_no_fault() {
    let mut app = App::start();
    Table::set_up(&app).play(json!([{"type": "concede", "seat": 0}]));
    app.kill();
    app.sql(
        "DELETE FROM ratings; DELETE FROM leaderboard;
         INSERT INTO follow_ups (follower, match, opened_at)
         SELECT 'ratings', id, opened_at FROM matches",
    )
    .unwrap();
    assert!(check(&app, &[]).unwrap().contains("still catching up"));
}

#[test]
fn check_finds_the_private_database_whether_or_not_it_is_being_served() {
    let folder = temp_folder();
    let check = || {
        let mut check = command(PROGRAM);
        outcome(check.args(["check", "--data-dir"]).arg(folder.path()).output().unwrap())
    };
    assert!(check().unwrap_err().contains("holds no database"));

    let mut serve = serve_command(PROGRAM, folder.path());
    let mut server = Process::spawn(serve.env("MATCHBOOK_ADMIN_TOKEN", "admin"));
    let admin = Client::new(&server.line_after("Listening on ")).token("admin");
    let seats = json!([{"name": "Ash"}, {"name": "Gary"}]);
    admin.post("/v1/matches", json!({"ruleset": "pokemon-dp", "seats": seats})).ok();
    assert!(check().unwrap().contains("Matches: 1."));
    admin.get("/v1/matches").ok();
    server.stop();
    assert!(check().unwrap().contains("Matches: 1."));
}
