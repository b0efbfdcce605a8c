//! The S.S. Anne board game through the public API.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{App, Table, sample, temp_folder};

fn open(app: &App, options: Value) -> Table {
    let seats = ["Ash", "Misty", "Brock", "May"].map(|name| json!({"name": name}));
    Table::open(app, json!({"ruleset": "ss-anne", "seats": seats, "options": options}))
}

/// Four seats, of which Misty has conceded after Ash drew two Trainer cards.
fn three_left(app: &App) -> Table {
    let table = open(app, json!({"team_size": 1}));
    for (seat, pokemon) in ["Gullet", "Kelpip", "Kelpip", "Riggle"].iter().enumerate() {
        table.play(json!([{"type": "draw_minis", "seat": seat, "cards": [pokemon]}]));
    }
    let turn = json!([
        {"type": "roll", "seat": 0, "red": 1, "white": 4},
        {"type": "move", "seat": 0, "spaces": 3},
        {"type": "draw_trainers", "seat": 0, "cards": ["Stowaway", "Sick Bay"]},
    ]);
    table.send(&table.seat(0), turn).ok();
    table.send(&table.seat(1), json!([{"type": "concede", "seat": 1}])).ok();
    table
}

/// Under which result each seat's history lists the match.
fn outcomes(app: &App, table: &Table) -> [String; 4] {
    [0, 1, 2, 3].map(|seat| {
        let path = format!("/v1/players/{}/matches", table.player(seat));
        let lists =
            |result: &&str| !app.anonymous().all(&format!("{path}?outcome={result}")).is_empty();
        ["win", "loss", "draw"].into_iter().filter(lists).collect()
    })
}

#[test]
fn the_rest_play_on_after_a_concession_and_one_of_them_wins() {
    let app = App::start();
    let table = three_left(&app);
    let seen = table.seat(2).get(&table.path).ok();
    assert_eq!(
        (&seen["status"], &seen["prompt"]["choices"][0]["seat"]),
        (&json!("open"), &json!(2))
    );
    let sides = seen["table"]["sides"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(sides.iter().map(|it| it["space"].clone())),
        json!([3, null, 0, 0])
    );
    assert_eq!(sides[0]["hand"], json!({"count": 2, "known": []}));
    let own = table.seat(0).get(&table.path).ok();
    assert_eq!(own["table"]["sides"][0]["hand"]["known"], json!(["Stowaway", "Sick Bay"]));
    let roll = json!([{"type": "roll", "seat": 1, "red": 1, "white": 1}]);
    table.send(&table.seat(1), roll).problem(422, "match.conceded");
    assert_eq!(outcomes(&app, &table), ["", "", "", ""]);

    table.play(json!([
        {"type": "resync", "current": 2, "step": "cabin", "sides": [{"seat": 2, "space": 30}]},
        {"type": "hand_gary", "seat": 2, "roller": 3},
    ]));
    for dice in [3, 2, 3] {
        let own = json!([
            {"type": "send_out", "seat": 2, "pokemon": "Kelpip"},
            {"type": "throw", "seat": 2, "balls": [3]},
        ]);
        table.send(&table.seat(2), own).ok();
        table
            .send(&table.seat(3), json!([{"type": "throw", "seat": 3, "balls": vec![0; dice]}]))
            .ok();
    }
    let result =
        json!({"outcome": "win", "winner": 2, "reason": "gary_beaten", "games_won": [0, 0, 1, 0]});
    assert_eq!(app.anonymous().get(&table.path).ok()["result"], result);
    assert_eq!(outcomes(&app, &table), ["loss", "loss", "win", "loss"]);
}

#[test]
fn a_seat_that_conceded_has_lost_even_if_the_rest_draw() {
    let app = App::start();
    let table = three_left(&app);
    table.play(json!([{"type": "agree_draw"}]));
    let ended = app.anonymous().get(&table.path).ok();
    assert_eq!(json!([ended["result"]["losers"], ended["games"][0]["losers"]]), json!([[1], [1]]));
    assert_eq!(outcomes(&app, &table), ["draw", "loss", "draw", "draw"]);
    let against = |seat, other| {
        let path = format!("/v1/players/{}/opponents/{}", table.player(seat), table.player(other));
        let record = app.anonymous().get(&path).ok()["records"][0].take();
        json!([record["wins"], record["losses"], record["draws"]])
    };
    let records = [against(0, 1), against(1, 0), against(0, 2)];
    assert_eq!(json!(records), json!([[1, 0, 0], [0, 1, 0], [0, 0, 1]]));
}

#[test]
fn a_judge_repairs_a_move_that_went_too_far() {
    let app = App::start();
    let table = three_left(&app);
    let too_far = json!([
        {"type": "roll", "seat": 2, "red": 1, "white": 1},
        {"type": "move", "seat": 2, "spaces": 4},
    ]);
    let judge = table.staff("judge");
    table.send(&judge, too_far.clone()).problem(422, "ss_anne.move.distance");
    judge.post(&table.at("/actions"), json!({"actions": too_far, "on_violation": "flag"})).ok();
    let repairs = json!([{"type": "place_pawn", "seat": 2, "space": 2}]);
    judge.post(&table.at("/rulings"), json!({"reason": "Miscounted.", "repairs": repairs})).ok();
    assert_eq!(judge.get(&table.path).ok()["table"]["sides"][2]["space"], 2);
}

#[test]
fn a_component_file_is_imported_and_pinned() {
    let (app, folder) = (App::start(), temp_folder());
    let mut set = open(&app, Value::Null).opened["options"]["components"].take();
    (set["name"], set["board"]) = (json!("Grenier à café"), json!(["start", "plain", "cabin"]));
    let import = |set: &Value| {
        let text = format!("\u{feff}{set:#}").replace('\n', "\r\n");
        let file = folder.path().join("box.json");
        std::fs::write(&file, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)))
            .unwrap();
        app.cli(&["import", "cards", file.to_str().unwrap()])
    };
    assert!(import(&set).status.success());
    let table = open(&app, json!({"components": "Grenier à café"}));

    set["board"] = json!(["start", "cabin"]);
    assert!(import(&set).status.success());
    let board = app.anonymous().get(&table.path).ok()["table"]["board"].take();
    assert_eq!(board, json!(["start", "plain", "cabin"]));

    set["gary"][1]["dice"][0] = json!("teal");
    let refused = import(&set);
    let said = String::from_utf8_lossy(&refused.stderr);
    assert!(!refused.status.success() && said.contains("box.json: gary[1].dice[0]"), "{said}");
}

#[test]
fn simulated_matches_of_every_size_run_until_gary_is_beaten() {
    let (app, matches) = (App::start(), sample(12, 200).to_string());
    let output =
        app.cli(&["simulate", "--ruleset", "ss-anne", "--batch", "50", "--matches", &matches]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let ids = String::from_utf8(output.stdout).unwrap();
    assert_eq!(ids.lines().count().to_string(), matches);
    let mut sizes = BTreeSet::new();
    for id in ids.lines() {
        let played = app.anonymous().get(&format!("/v1/matches/{id}")).ok();
        assert_eq!(played["result"]["reason"], "gary_beaten", "{id}");
        sizes.insert(played["seats"].as_array().unwrap().len());
    }
    assert_eq!(Vec::from_iter(sizes), [2, 3, 4, 5, 6]);
}
