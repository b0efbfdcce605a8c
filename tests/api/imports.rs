use serde_json::json;

use crate::harness::{App, corpus, temp_folder};
use crate::search::real_logs;

const SAMPLE: &str = include_str!("../../domain/pokemon/src/live_log/tests/sample.txt");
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
fn handles_link_to_players_whatever_their_case() {
    let app = App::start();
    let players = |log: &str| {
        let answer = app.admin().post_bytes(ROUTE, "text/plain", log).ok();
        assert_eq!(answer["created"], true);
        let shown =
            app.admin().get(&format!("/v1/matches/{}", answer["match"].as_str().unwrap())).ok();
        [0, 1].map(|seat| shown["seats"][seat]["player"].as_str().unwrap().to_owned())
    };
    let first = players(&SAMPLE.replace("Mossy_9", "Zoé"));
    let second = players(&SAMPLE.replace("Mossy_9", "ZOÉ").replace("Moss", "Fern"));
    assert!(first[0] != second[0] && first[1] == second[1]);
    assert_eq!(app.admin().all(&format!("/v1/players/{}/matches", first[1])).len(), 2);

    let one_player = SAMPLE.replace("Mossy_9", "MOSS");
    app.admin().post_bytes(ROUTE, "text/plain", one_player).problem(422, "unreadable_file");
}

#[test]
fn a_folder_imports_with_each_fault_at_its_line_and_a_summary() {
    let (app, folder) = (App::start(), temp_folder());
    let edited = SAMPLE.replace("Moss ended", "Moss drew a card.\nMoss yawned.\nMoss ended");
    for (name, text) in [("a.txt", SAMPLE), ("b.txt", SAMPLE), ("c.log", &edited), ("d.txt", "Hi")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let output = app.cli(&["import", "log", folder.path().to_str().unwrap()]);
    let said = String::from_utf8_lossy(&output.stderr);
    for line in [
        "c.log:26: pokemon.draw.once_per_turn: Moss ",
        "c.log:27: unread: Moss yawned.",
        "d.txt: ",
        "2 imported, 1 known already, 1 refused; 1 unread lines, 0 gaps, 1 violations",
    ] {
        assert!(said.contains(line), "{said}");
    }
    assert!(!output.status.success());
    assert_eq!(app.admin().all("/v1/matches").len(), 2);
}

#[test]
fn a_file_that_is_no_log_is_refused() {
    let app = App::start();
    app.admin().post_bytes(ROUTE, "text/plain", "Dear diary").problem(422, "unreadable_file");
    assert!(app.admin().all("/v1/matches").is_empty());
}

#[test]
fn the_audit_tells_a_judge_why_a_log_has_a_gap() {
    let app = App::start();
    let log = "Setup\nAsh won the coin toss.\nAsh decided to go first.\n\
        Ash drew 7 cards for the opening hand.\nGary drew 7 cards for the opening hand.\n\
        Ash played Moth to the Active Spot.\nGary played Moth to the Active Spot.\n\
        Ash's Turn\nAsh drew a card.\nAll Prize cards taken. Ash wins.\n";
    let import = |log: &str| app.admin().post_bytes("/v1/imports/live-log", "text/plain", log);
    let joined = import(&log.replace('\n', "")).problem(422, "unreadable_file");
    assert!(joined["detail"].as_str().unwrap().contains("--data-binary"));

    let path = format!("/v1/matches/{}/audit", import(log).ok()["match"].as_str().unwrap());
    let gap = app.admin().get(&path).ok()["gaps"][0].take();
    assert_eq!(gap["line"], 10);
    assert_eq!(gap["reason"], "The table does not show that Seat 0 has won.");
    assert!(app.anonymous().get(&path).ok()["gaps"][0]["reason"].is_null());

    let file = app.anonymous().get(&path.replace("/audit", "/case-file")).text;
    assert!(file.contains("imported from a battle log") && !file.contains("People entered"));
    assert!(file.contains("<dt>no mark</dt>") && file.contains("<dt>unchecked</dt>"));
    for mark in ["declared", "unchecked", "inferred", "resynced"] {
        let [is_used, is_explained] =
            ["small", "dt"].map(|tag| file.contains(&format!("<{tag}>{mark}</{tag}>")));
        assert_eq!(is_used, is_explained, "{mark}");
    }
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn real_logs_give_the_expected_games_filters_and_matchups() {
    let app = App::start();
    let cards = corpus().join("pokemon/cards");
    assert!(app.cli(&["import", "cards", cards.to_str().unwrap()]).status.success());
    let folder = corpus().join("pokemon/live-logs");
    let expected = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = expected.lines().map(|row| row.split('\t').collect()).collect();
    let output = app.cli(&["import", "log", folder.to_str().unwrap()]);
    let summary = "0 refused; 1 unread lines, 0 gaps, 0 violations";
    assert!(String::from_utf8_lossy(&output.stderr).contains(summary), "{output:?}");

    let imported = String::from_utf8(output.stdout).unwrap();
    for row in &rows[1..] {
        let column = |title| row[rows[0].iter().position(|&other| other == title).unwrap()];
        let id = &imported.lines().find(|line| line.ends_with(row[0])).unwrap()[..36];
        let shown = app.anonymous().get(&format!("/v1/matches/{id}")).ok();
        let game = &shown["games"][0];
        let name_of = |field: &str| {
            let seat = game[field].as_u64().map(|seat| &shown["seats"][seat as usize]);
            seat.map_or("-", |seat| seat["name"].as_str().unwrap()).to_lowercase()
        };
        let got = [name_of("winner"), name_of("first"), game["turns"].to_string()];
        assert_eq!(
            got,
            ["winner", "first_player", "turns"].map(|it| column(it).to_lowercase()),
            "{}",
            row[0]
        );
    }
    real_logs::assert_counts_equal_the_text(&app.anonymous(), &imported);
}

#[test]
fn a_log_between_two_handles_of_one_person_is_refused() {
    let app = App::start();
    let admin = app.admin();
    let import = |log: &str| admin.post_bytes(ROUTE, "text/plain", log);
    let mossys_opponent = |log: &str| {
        let path = format!("/v1/matches/{}", import(log).ok()["match"].as_str().unwrap());
        let seats = admin.get(&path).ok()["seats"].take();
        seats.as_array().unwrap().iter().find(|seat| seat["name"] != "Mossy_9").unwrap().clone()
    };
    let first = mossys_opponent(SAMPLE);
    let twin = mossys_opponent(&SAMPLE.replace(first["name"].as_str().unwrap(), "Twin"));
    let merge = format!("/v1/players/{}/merge", first["player"].as_str().unwrap());
    admin.post(&merge, json!({"duplicate": twin["player"]})).ok();

    let refused = import(&SAMPLE.replace("Mossy_9", "Twin"));
    assert_eq!(refused.status, 422);
    assert!(refused.text.contains("merged into one player"), "{}", refused.text);
}
