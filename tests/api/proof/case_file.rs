use serde_json::json;

use crate::harness::{App, Client, Table, temp_folder, verify};

const MARKUP: &str = "</script><!--<script>&lt;<img src=x>";

fn case_file(client: &Client, table: &Table, query: &str) -> String {
    let reply = client.get(&table.at(&format!("/case-file{query}")));
    reply.ok();
    assert_eq!(reply.header("Content-Type"), Some("text/html; charset=utf-8"));
    assert!(reply.header("Content-Disposition").unwrap().starts_with("attachment"));
    reply.text
}

/// A match in which Ash draws a hidden card and calls a judge, who warns Gary.
fn disputed(app: &App) -> Table {
    let table = Table::set_up(app);
    let ash = table.seat(0);
    let drawn = table.send(&ash, json!([{"type": "draw", "seat": 0, "card": "Sproutle"}])).ok();
    let dispute = json!({"from": drawn["seq"], "reason": "He peeked."});
    let dispute = ash.post(&table.at("/disputes"), dispute).ok()["id"].take();
    let warning = json!({"seat": 1, "category": "unsporting_conduct", "severity": "minor", "penalty": "warning"});
    let ruling = json!({"dispute": dispute, "reason": "Eyes up.", "penalties": [warning]});
    app.admin().post(&table.at("/rulings"), ruling).ok();
    table
}

/// Whether a file has a public card, Ash's hidden one, his reason, the judge's and Gary's penalty.
fn told(file: &str) -> [bool; 5] {
    let file = file.to_lowercase();
    ["drizzlet", "sproutle", "he peeked", "eyes up", "unsporting"].map(|it| file.contains(it))
}

#[test]
fn each_viewer_gets_their_own_secrets_and_moves_and_no_more() {
    let app = App::start();
    let table = disputed(&app);
    let (public, judge) = ([true, false, false, false, false], table.staff("judge"));
    app.admin().patch(&table.path, json!({"visibility": "never"})).ok();
    for (client, query, viewer, expected) in [
        (app.anonymous(), "", "public", [false; 5]),
        (table.staff("viewer"), "", "public", public),
        (table.seat(0), "", "seat-0", [true, true, true, false, false]),
        (table.seat(1), "", "seat-1", [true, false, false, false, true]),
        (table.staff("scorer"), "", "scorer", [true, false, false, false, true]),
        (judge.clone(), "?viewer=public", "public", public),
        (judge.clone(), "?viewer=seat-1", "seat-1", [true, false, false, false, true]),
        (judge.clone(), "", "judge", [true; 5]),
    ] {
        let file = case_file(&client, &table, query);
        assert_eq!(told(&file), expected, "{viewer}");
        let report = verify(&file, &[]).unwrap();
        assert!(report.contains(&format!("as {viewer} sees them")), "{report}");
    }
    let id = judge.get("/v1/me").ok()["id"].take();
    let looks = app.admin().all(&format!("/v1/looks?match={}", table.id));
    let own: Vec<_> = looks.iter().filter(|it| it["token"] == id).map(|it| &it["viewer"]).collect();
    assert_eq!(own, ["judge", "seat-1"]);
    for client in [table.seat(1), table.staff("viewer")] {
        client.get(&table.at("/case-file?viewer=seat-0")).problem(403, "forbidden");
    }

    for (visibility, is_shown) in [("delayed", false), ("after_event", false), ("live", true)] {
        app.admin().patch(&table.path, json!({"visibility": visibility})).ok();
        let file = case_file(&app.anonymous(), &table, "");
        assert_eq!(told(&file), if is_shown { public } else { [false; 5] }, "{visibility}");
        assert_eq!(file.contains("were not public when this file was made"), !is_shown);
        let report = verify(&file, &[]).unwrap();
        let said = ["not finished", "is not among the signed events"].map(|it| report.contains(it));
        assert_eq!(said, [is_shown, !is_shown], "{report}");
    }
    table.play(json!([{"type": "concede", "seat": 1}, {"type": "release_secrets"}]));
    let released = case_file(&app.anonymous(), &table, "");
    assert_eq!(told(&released), [true, true, false, false, false]);
    assert!(released.contains("People entered") && !released.contains("Imported from"));
}

#[test]
fn only_a_copy_for_staff_has_a_childs_surname_and_none_has_an_erased_name() {
    let app = App::start();
    let child = json!({"name": "Max Maplewood", "birth_year": 2020});
    let child = app.admin().post("/v1/players", child).ok()["id"].take();
    let table = Table::open(&app, json!({"seats": [{"player": child}, {"name": "Gary"}]}));
    for (viewer, is_named) in [("judge", true), ("public", false), ("seat-1", false)] {
        let file = case_file(&app.admin(), &table, &format!("?viewer={viewer}"));
        assert_eq!((file.contains("Max M"), file.contains("Maplewood")), (true, is_named));
    }
    app.admin().delete(&format!("/v1/players/{}", table.player(0))).ok();
    assert!(!case_file(&app.admin(), &table, "").contains("Max M"));
}

#[test]
fn verify_fails_on_any_change_to_what_is_shown_and_heeds_a_key_and_a_receipt() {
    let app = App::start();
    let nip =
        json!({"name": "Nip", "cost": ["fire"], "damage": 10, "mark": "+", "wording": "Or more."});
    let facts = json!({"kind": "pokemon", "stage": "basic", "print": "NEW 7", "attacks": [nip]});
    let reprint = json!({"cards": [{"id": "new-7", "name": "Drizzlet", "facts": facts}]});
    app.admin().post("/v1/rulesets/pokemon-dp/cards", reprint).ok();
    let table = disputed(&app);
    let early = case_file(&app.admin(), &table, "");
    let printing = "<h4>Drizzlet <small>NEW 7</small></h4>\
        <p><strong>Nip</strong> (fire; 10+ damage): Or more.</p></article>";
    assert!(early.contains(printing));
    assert_eq!(early.matches("The printing is not known").count(), 1);
    let played = table.play(json!([{"type": "bench", "seat": 0, "card": MARKUP}]));
    let reason = format!("{MARKUP}\r\n\"\u{a0}");
    let dispute = json!({"from": played["seq"], "reason": reason});
    let answer = app.admin().post(&table.at("/disputes"), dispute).ok();
    let file = case_file(&app.admin(), &table, "");
    assert!(!file.contains("<img src=x") && !file.contains("<!--"));
    assert_eq!(file.matches("<script").count(), early.matches("<script").count());

    for (from, to) in [
        ("A judge rules", "A judge smiles"),
        ("<h1>Ash", "<h1>Red"),
        ("Eyes up.", "Well played."),
        (r#""tables":[["#, r#""tables":[[0,{}],["#),
        ("<h3>Cindrel</h3>", "<h3>Cindrel</h3><p>It wins the game.</p>"),
        ("</style>", "#judging{display:none}</style>"),
        ("<main", "<p>Void</p><main"),
    ] {
        assert!(file.contains(from), "{from}");
        let complaint = verify(file.replacen(from, to, 1), &[]).unwrap_err();
        assert!(complaint.contains("what it shows is not what was signed"), "{to}: {complaint}");
    }

    let key = app.anonymous().all("/v1/keys").remove(0);
    let [key, fingerprint] = ["key", "fingerprint"].map(|field| key[field].as_str().unwrap());
    let printed = app.cli(&["key", "--data-dir", app.data_dir().to_str().unwrap()]).stdout;
    assert!(String::from_utf8_lossy(&printed).contains(fingerprint) && file.contains(fingerprint));
    let mailed = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    for trusted in [key, fingerprint] {
        assert!(verify(&mailed, &["--key", trusted]).unwrap().contains(fingerprint));
    }
    assert!(verify(&file, &["--key", &"0".repeat(32)]).unwrap_err().contains("another key"));

    let folder = temp_folder();
    let receipt = folder.path().join("receipt.json");
    std::fs::write(&receipt, answer.to_string()).unwrap();
    let holding = ["--receipt", receipt.to_str().unwrap()];
    assert!(verify(&file, &holding).unwrap().contains("Agrees with the receipt"));
    assert!(verify(&early, &holding).unwrap_err().contains("cut short"));
}
