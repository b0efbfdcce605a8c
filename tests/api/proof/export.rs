use serde_json::{Value, json};

use crate::harness::{App, Client, PROGRAM, Table, command, temp_folder, verify};

fn export(client: &Client, table: &Table) -> String {
    let reply = client.get(&table.at("/export"));
    reply.ok();
    assert_eq!(reply.header("Content-Type"), Some("application/x-ndjson"));
    reply.text
}

#[test]
fn each_caller_gets_an_export_that_verifies_with_their_secrets_and_no_names() {
    let app = App::start();
    let table = Table::set_up(&app);
    table.send(&table.seat(0), json!([{"type": "draw", "seat": 0, "card": "Sproutle"}])).ok();
    table.play(json!([{"type": "concede", "seat": 1}]));
    for (client, viewer, sees_card) in [
        (app.anonymous(), "public", false),
        (table.seat(1), "seat-1", false),
        (table.staff("scorer"), "scorer", false),
        (table.seat(0), "seat-0", true),
        (table.staff("judge"), "judge", true),
    ] {
        let file = export(&client, &table);
        let report = verify(&file, &[]).unwrap();
        assert!(report.contains("won by seat 0") && report.contains(viewer), "{report}");
        assert_eq!(file.lines().count() as u64, table.seq() + 2);
        assert_eq!(file.to_lowercase().contains("sproutle"), sees_card, "{viewer}");
        for personal in ["Ash", "Gary", table.player(0), table.player(1)] {
            assert!(!file.contains(personal), "{viewer}: {personal}");
        }
    }
    table.seat(1).get(&table.at("/export?viewer=seat-0")).problem(403, "forbidden");
}

#[test]
fn an_export_stops_where_the_public_moves_do_and_says_so() {
    let app = App::start();
    let table = Table::set_up(&app);
    app.admin().patch(&table.path, json!({"visibility": "never"})).ok();
    let report = verify(export(&app.anonymous(), &table), &[]).unwrap();
    assert!(report.contains("Events 1 to 1,") && report.contains("not public"), "{report}");
}

#[test]
fn verify_keeps_its_exit_status_when_nobody_reads_its_report() {
    let (app, folder) = (App::start(), temp_folder());
    let file = folder.path().join("export.ndjson");
    std::fs::write(&file, export(&app.anonymous(), &Table::set_up(&app))).unwrap();
    let (_, closed_pipe) = std::io::pipe().unwrap();
    let output = command(PROGRAM).arg("verify").arg(file).stdout(closed_pipe).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn verify_names_the_bad_event_and_heeds_a_key_and_a_receipt() {
    let app = App::start();
    let table = Table::set_up(&app);
    let early = export(&app.anonymous(), &table);
    let answer = table.play(json!([{"type": "concede", "seat": 1}]));
    let file = export(&app.anonymous(), &table);

    let seq = file.lines().position(|line| line.contains("heads")).unwrap();
    let complaint = verify(file.replacen("heads", "tails", 1), &[]).unwrap_err();
    assert!(complaint.contains(&format!("event {seq} ")), "{complaint}");

    verify(&file, &["--key", answer["receipt"]["key"].as_str().unwrap()]).unwrap();
    assert!(verify(&file, &["--key", &"0".repeat(64)]).unwrap_err().contains("another key"));

    let folder = temp_folder();
    let path = folder.path().join("receipt.json");
    let with = |export: &str, saved: &Value| {
        std::fs::write(&path, format!("\u{feff}{saved:#}")).unwrap();
        verify(export, &["--receipt", path.to_str().unwrap()])
    };
    for saved in [&answer, &answer["receipt"], &json!([table.opened, answer])] {
        assert!(with(&file, saved).unwrap().contains("Agrees with the receipt"));
        assert!(with(&early, saved).unwrap_err().contains("cut short"));
    }
    assert!(with(&file, &json!([])).unwrap_err().contains("holds none"));
}
