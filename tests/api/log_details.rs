//! The date, the players and the decks' names that come with a battle log.

use serde_json::{Value, json};

use crate::harness::{App, Reply, temp_folder};

const SAMPLE: &str = include_str!("../../domain/pokemon/src/live_log/tests/sample.txt");
const MAY: &str = "opened_at=2026-05-01T19:30:00Z";

fn import(app: &App, log: &str, query: &str, players: Value) -> Reply {
    let players: String = players.to_string().bytes().map(|it| format!("%{it:02X}")).collect();
    let path = format!("/v1/imports/live-log?{query}&players={players}");
    app.admin().post_bytes(&path, "text/plain", log)
}

fn add_player(app: &App, name: &str) -> String {
    app.admin().post("/v1/players", json!({"name": name})).ok()["id"].as_str().unwrap().into()
}

fn against(opponent: &str) -> String {
    SAMPLE.replace("Mossy_9", opponent)
}

#[test]
fn histories_and_statistics_use_the_date_the_player_and_the_deck() {
    let app = App::start();
    let ash = add_player(&app, "Ash");
    let players = json!({"MOSS": {"player": ash, "deck_name": " Kiln "}, "Nobody": {}});
    assert_eq!(import(&app, SAMPLE, MAY, players).ok()["absent_handles"], json!(["Nobody"]));
    // The handle stays with its player.
    let later = import(&app, &against("Fern"), "opened_at=2026-04-01T10:00:00Z", json!({})).ok();
    assert_eq!(later.get("absent_handles"), None);

    let history = app.anonymous().all(&format!("/v1/players/{ash}/matches"));
    let dates: Vec<_> = history.iter().map(|it| it["opened_at"].as_str().unwrap()).collect();
    assert_eq!(dates, ["2026-05-01T19:30:00Z", "2026-04-01T10:00:00Z"]);
    let stats = app.anonymous().get(&format!("/v1/players/{ash}/stats")).ok();
    assert_eq!(stats["items"][0]["by_deck"][0]["name"], "Kiln");
    assert_eq!(app.admin().all("/v1/players").len(), 3);
}

#[test]
fn a_known_log_with_other_details_is_refused_unless_it_is_to_be_skipped() {
    let app = App::start();
    let [ash, gary] = ["Ash", "Gary"].map(|name| add_player(&app, name));
    let told = json!({"Moss": {"player": ash, "deck_name": "Kiln"}});
    let id = import(&app, SAMPLE, MAY, told.clone()).ok()["match"].take();
    let path = format!("/v1/matches/{}", id.as_str().unwrap());
    let before = app.admin().get(&path).ok();
    assert_eq!(import(&app, SAMPLE, MAY, told).ok()["created"], false);

    for (query, players) in [
        ("opened_at=2026-05-02T19:30:00Z", json!({})),
        (MAY, json!({"Moss": {"player": gary}})),
        (MAY, json!({"Mossy_9": {"deck_name": "Squall"}})),
    ] {
        import(&app, SAMPLE, query, players.clone()).problem(409, "already_imported");
        let skipped = import(&app, SAMPLE, &format!("{query}&skip_known=true"), players).ok();
        assert_eq!((&skipped["match"], &skipped["created"]), (&id, &json!(false)));
    }
    assert_eq!(app.admin().get(&path).ok(), before);
}

#[test]
fn details_that_cannot_be_true_are_refused_and_change_nothing() {
    let app = App::start();
    let [ash, gary, gone] = ["Ash", "Gary", "Gone"].map(|name| add_player(&app, name));
    app.admin().request("DELETE", &format!("/v1/players/{gone}"), "").ok();
    import(&app, SAMPLE, MAY, json!({"Moss": {"player": ash}})).ok();
    let nobody = "00000000-0000-0000-0000-000000000000";
    for (players, status, code) in [
        (json!({"Moss": {"player": gary}}), 409, "id_mismatch"),
        (json!({"Fern": {"player": gone}}), 409, "erased"),
        (json!({"Fern": {"player": ash}}), 422, "unreadable_file"),
        (json!({"Fern": {"player": nobody}}), 422, "unknown_reference"),
        (json!({"Fern": {"deck": "Kiln"}}), 400, "invalid_request"),
        (json!({"Fern": {"deck_name": ""}}), 400, "invalid_request"),
        (json!({"Fern": {}, "FERN": {}}), 400, "invalid_request"),
        (json!(["Fern"]), 400, "invalid_request"),
    ] {
        import(&app, &against("Fern"), MAY, players).problem(status, code);
    }
    import(&app, &against("Fern"), "opened_at=2999-01-01T00:00:00Z", json!({}))
        .problem(400, "invalid_request");
    assert_eq!(app.admin().all("/v1/matches").len(), 1);
    import(&app, &against("Fern"), MAY, json!({"Fern": {"player": gary}})).ok();
}

#[test]
fn the_command_gives_its_details_to_every_file() {
    let (app, folder) = (App::start(), temp_folder());
    for opponent in ["Fern", "Reed"] {
        std::fs::write(folder.path().join(format!("{opponent}.txt")), against(opponent)).unwrap();
    }
    let ash = add_player(&app, "Ash");
    let run = |options: &str| {
        let words = ["import", "log", folder.path().to_str().unwrap()];
        let output = app.cli(&[words.to_vec(), options.split(' ').collect()].concat());
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let decks = "--deck-name moss=Kiln --deck-name Fern=Squall --deck-name Frn=Squall";
    let (_, said) = run(&format!("--date 2026-05-01 --player Moss={ash} {decks}"));
    assert!(said.starts_with("no log has the handle frn\n2 imported"), "{said}");
    let history = app.admin().all(&format!("/v1/players/{ash}/matches"));
    assert_eq!(history.iter().filter(|it| it["opened_at"] == "2026-05-01T12:00:00Z").count(), 2);

    assert!(!run("--date 2026-05-02").0);
    let (succeeded, said) = run("--date 2026-05-02 --skip-known");
    assert!(succeeded && said.contains("0 imported, 2 known already"), "{said}");
}
