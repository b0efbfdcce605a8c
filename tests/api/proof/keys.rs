use serde_json::json;

use crate::harness::{App, Table, temp_folder, verify};

#[test]
fn an_old_key_outlives_a_rotation() {
    let mut app = App::start();
    let table = Table::set_up(&app);
    let before = app.anonymous().get(&table.at("/export")).text;
    let rotated = app.cli(&["rotate-key", "--data-dir", app.data_dir().to_str().unwrap()]);
    assert!(rotated.status.success());
    let is_warned = |app: &mut App| {
        app.process.stop();
        app.process.output().contains("new to the database")
    };
    assert!(!is_warned(&mut app));
    app.restart();
    assert!(is_warned(&mut app));
    app.restart();

    let keys = app.anonymous().all("/v1/keys?limit=1");
    assert_eq!(keys.iter().map(|key| &key["current"]).collect::<Vec<_>>(), [true, false]);
    let [new, old] = [0, 1].map(|n| keys[n]["key"].as_str().unwrap());
    assert_eq!(table.opened["receipt"]["key"], json!(old));
    assert!(String::from_utf8_lossy(&rotated.stdout).contains(new));

    let folder = temp_folder();
    let receipt = folder.path().join("receipt.json");
    std::fs::write(&receipt, table.opened.to_string()).unwrap();
    let after = app.anonymous().get(&table.at("/export")).text;
    verify(&before, &["--key", new, "--key", old]).unwrap();
    verify(&after, &["--key", new, "--receipt", receipt.to_str().unwrap()]).unwrap();
    assert!(verify(&after, &["--key", old]).unwrap_err().contains("another key"));
    assert!(app.sql("DELETE FROM public_keys").unwrap_err().contains("append-only"));
}
