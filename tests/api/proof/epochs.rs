use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{App, Client, PROGRAM, Process, Table, command, serve_command, temp_folder};

/// Serves a data directory for one request, and gives the answer.
fn serve_once(data: &Path, path: &str, body: Value) -> Value {
    let mut serve = serve_command(PROGRAM, data);
    let mut server = Process::spawn(serve.env("MATCHBOOK_ADMIN_TOKEN", "admin"));
    let admin = Client::new(&server.line_after("Listening on ")).token("admin");
    let answer = admin.post(path, body).ok();
    server.stop();
    answer
}

#[test]
fn a_data_directory_that_is_put_back_signs_in_a_new_epoch() {
    let folder = temp_folder();
    let (data, copy) = (folder.path().join("data"), folder.path().join("copy"));
    let seats = json!([{"name": "Ash"}, {"name": "Gary"}]);
    let opened = serve_once(&data, "/v1/matches", json!({"ruleset": "pokemon-dp", "seats": seats}));
    let path = format!("/v1/matches/{}/actions", opened["id"].as_str().unwrap());
    let report = |winner| {
        let actions = json!({"actions": [{"type": "report_result", "winner": winner}]});
        serve_once(&data, &path, actions)["receipt"].take()
    };
    assert!(command("cp").arg("-a").args([&data, &copy]).status().unwrap().success());
    let lost = report(0);
    std::fs::remove_dir_all(&data).unwrap();
    std::fs::rename(&copy, &data).unwrap();
    let again = report(1);

    assert_eq!(lost["seq"], again["seq"]);
    assert_ne!(lost["hash"], again["hash"]);
    assert!(again["epoch"].as_u64() > lost["epoch"].as_u64(), "{lost} {again}");
}

#[test]
fn a_shared_database_starts_an_epoch_only_when_told_to() {
    let epoch =
        |app: &App| Table::open(app, json!({})).opened["receipt"]["epoch"].as_u64().unwrap();
    let mut app = App::start();
    app.restart();
    assert_eq!(epoch(&app), 1);
    assert!(epoch(&App::start_with(&["--new-epoch"], &[])) > 1);
}
