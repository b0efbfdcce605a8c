use serde_json::{Value, json};

use super::{added, await_follow_ups, each, player, win};
use crate::harness::{App, Table, temp_folder};

const LOG: &str = include_str!("../../../domain/pokemon/src/live_log/tests/sample.txt");

/// The tables in which any row holds the text, in any letter case or as bytes.
fn tables_holding(app: &App, text: &str) -> Vec<String> {
    let hex: String = text.bytes().map(|byte| format!("{byte:02x}")).collect();
    let tables = app.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1");
    let holds = |table: &String| {
        let select = format!("SELECT 1 FROM {table} t WHERE t::text ~* '{text}|{hex}' LIMIT 1");
        !app.sql(&select).unwrap().is_empty()
    };
    tables.unwrap().concat().into_iter().filter(holds).collect()
}

pub fn assert_gone(app: &App, texts: &[&str]) {
    for text in texts {
        assert_eq!(tables_holding(app, text), [""; 0], "{text}");
    }
}

pub fn assert_verifies(app: &App, path: &str) {
    let folder = temp_folder();
    let file = folder.path().join("match.ndjson");
    std::fs::write(&file, app.admin().get(&format!("{path}/export")).text).unwrap();
    let output = app.cli(&["verify", file.to_str().unwrap()]);
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn erasure_leaves_the_name_in_no_table() {
    let app = App::start();
    let person = added(&app, json!({"name": "Tess Quillfeather", "birth_year": 2015}));
    let twin = player(&app, "T. Quillfeather");
    let seats = json!([{"player": twin, "deck_name": "Quillfeather's Fury"}, {"name": "Gary", "deck_name": "Tide"}]);
    let table = Table::open(&app, json!({"seats": seats}));
    for token in [
        json!({"role": "seat", "match": table.id, "seat": 0, "label": "Quillfeather's tablet"}),
        json!({"role": "scorer", "match": table.id, "label": "Tess Quillfeather's father"}),
        json!({"role": "judge", "match": table.id, "label": "Head judge"}),
    ] {
        app.admin().post("/v1/tokens", token).ok();
    }
    let list = "Tess Quillfeather, Juniors\n4 Cindrel\n# by Quillfeather\n56 Fire Energy";
    table.play(json!([{"type": "register_deck", "seat": 0, "deck": list}]));
    let dispute = json!({"from": 1, "reason": "Quillfeather's sleeves are marked."});
    app.admin().post(&table.at("/disputes"), dispute).ok();
    win(&table, 0);
    let path = format!("/v1/players/{person}");
    app.admin().post(&format!("{path}/merge"), json!({"duplicate": twin})).ok();
    assert_eq!(tables_holding(&app, "Quillfeather"), ["notes", "players", "seats", "tokens"]);

    table.staff("organiser").delete(&path).problem(403, "forbidden");
    app.admin().delete(&format!("/v1/players/{twin}")).ok();
    assert_gone(&app, &["Quillfeather"]);
    let profile = app.admin().get(&path).ok();
    assert_eq!(profile["particulars"], json!({"birth_year": null, "aliases": []}));
    assert_verifies(&app, &table.path);

    let seats = app.anonymous().get(&table.path).ok()["seats"].clone();
    assert_eq!([&seats[0]["name"], &seats[1]["deck_name"]], ["Erased player", "Tide"]);
    assert_eq!(tables_holding(&app, "Head judge"), ["tokens"]);
    await_follow_ups(&app);
    assert_eq!(each(&app.admin().all("/v1/leaderboards/pokemon"), "/name"), json!(["Gary"]));
    assert_eq!(each(&app.admin().all("/v1/players"), "/name"), json!(["Gary"]));
    app.admin().patch(&path, json!({"name": "Tess"})).problem(409, "erased");
    app.admin().patch(&table.at("/seats/0"), json!({"deck_name": "Fury"})).problem(409, "erased");
}

#[test]
fn importing_a_log_does_not_bring_an_erased_player_back() {
    let app = App::start();
    let import = |log: &str| -> (String, Value) {
        let answer = app.admin().post_bytes("/v1/imports/live-log", "text/plain", log).ok();
        let path = format!("/v1/matches/{}", answer["match"].as_str().unwrap());
        let seats = app.admin().get(&path).ok()["seats"].clone();
        (path, seats)
    };
    let log = LOG.replace("Mossy_9", "Quillfeather") + "\nSomething odd befell Quillfeather.";
    let (path, seats) = import(&log);
    assert_eq!(tables_holding(&app, "Quillfeather"), ["aliases", "imported_logs", "players"]);

    let seat = usize::from(seats[1]["name"] == "Quillfeather");
    let person = seats[seat]["player"].as_str().unwrap();
    app.admin().delete(&format!("/v1/players/{person}")).ok();
    assert_eq!(import(&log).0, path);
    let rematch = log.replace("chose heads", "chose tails").replace("Quillfeather", "QUILLFEATHER");
    let (later, again) = import(&rematch);
    assert_ne!(later, path);
    let erased = json!({"name": "Erased player", "player": person, "archetype": "Stormane"});
    assert_eq!(again[seat], erased);
    assert_gone(&app, &["Quillfeather", "QUILLFEATHER"]);
    assert_verifies(&app, &path);
}
