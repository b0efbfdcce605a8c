use serde_json::json;

use crate::harness::{App, corpus};

const SAMPLE: &str = include_str!("../../domain/src/formats/live_log/tests/sample.txt");
const ROUTE: &str = "/v1/imports/live-log";

#[test]
fn a_log_becomes_one_finished_match() {
    let app = App::start();
    let first = app.admin().post_bytes(ROUTE, "text/plain", SAMPLE).ok();
    assert_eq!(first["unread"], json!([]));
    let path = format!("/v1/matches/{}", first["match"].as_str().unwrap());
    assert_eq!(app.anonymous().get(&path).ok()["status"], "finished");

    let again = app.admin().post_bytes(ROUTE, "text/plain", SAMPLE.replace('\n', "\r\n")).ok();
    assert_eq!((&again["match"], &again["created"]), (&first["match"], &json!(false)));
}

#[test]
fn a_file_that_is_no_log_is_refused() {
    let app = App::start();
    app.admin().post_bytes(ROUTE, "text/plain", "Dear diary").problem(422, "unreadable_file");
    assert!(app.admin().all("/v1/matches").is_empty());
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn real_logs_give_the_expected_games() {
    let app = App::start();
    let folder = corpus().join("pokemon/live-logs");
    let expected = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = expected.lines().map(|row| row.split('\t').collect()).collect();
    for name in ["en-005.txt", "en-010.txt", "en-012.txt"] {
        let row = rows.iter().find(|row| row[0] == name).unwrap();
        let column = |title| row[rows[0].iter().position(|&other| other == title).unwrap()];
        let output = app.cli(&["import", "log", folder.join(name).to_str().unwrap()]);
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("0 unread lines, 0 gaps"),
            "{output:?}"
        );

        let path = format!("/v1/matches/{}", String::from_utf8_lossy(&output.stdout[..36]));
        let shown = app.anonymous().get(&path).ok();
        let game = &shown["games"][0];
        let name_of = |field: &str| &shown["seats"][game[field].as_u64().unwrap() as usize]["name"];
        assert_eq!(
            [name_of("winner"), name_of("first")],
            [column("winner"), column("first_player")]
        );
        assert_eq!(game["turns"].to_string(), column("turns"));
        assert_eq!(app.admin().get(&format!("{path}/audit")).ok()["violations"], json!([]));
    }
}
