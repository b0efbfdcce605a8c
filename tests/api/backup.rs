use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde_json::json;

use crate::harness::{
    App, Client, Database, PROGRAM, Process, Table, command, serve_command, sql, temp_folder,
};

/// Runs a command on a data directory, and gives what it printed or its complaint.
fn run(args: &[&str], data_dir: &Path, database_url: &str) -> Result<String, String> {
    let mut command = command(PROGRAM);
    command.args(args).arg("--data-dir").arg(data_dir).env("DATABASE_URL", database_url);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[track_caller]
fn assert_refused(outcome: Result<String, String>, cause: &str) {
    let complaint = outcome.unwrap_err();
    assert!(complaint.contains(cause), "expected {cause:?} in {complaint}");
}

#[test]
fn a_restored_service_is_intact_and_signs_with_the_same_key_in_a_new_epoch() {
    let (app, folder) = (App::start(), temp_folder());
    let path = |name: &str| folder.path().join(name).display().to_string();
    let (first, second, receipt) = (path("first.tar"), path("second.tar"), path("receipt.json"));
    assert!(app.cli(&["simulate", "--ruleset", "pokemon-dp", "--batch", "100"]).status.success());
    let table = Table::set_up(&app);
    let before = app.admin().get(&table.path).ok()["receipt"].take();
    fs::write(&receipt, before.to_string()).unwrap();
    run(&["backup", &first], app.data_dir(), &app.database_url).unwrap();
    assert_eq!(fs::metadata(&first).unwrap().permissions().mode() & 0o777, 0o600);

    let private = folder.path().join("restored");
    run(&["restore", &first], &private, "").unwrap();
    let report = run(&["check", "--receipt", &receipt], &private, "").unwrap();
    assert!(report.starts_with("Matches: 2."), "{report}");

    let mut server = Process::spawn(&mut serve_command(PROGRAM, &private));
    let token = fs::read_to_string(server.line_after("Admin token: ")).unwrap();
    let admin = Client::new(&server.line_after("Listening on ")).token(token.trim());
    let drawn = table.send(&admin, json!([{"type": "draw", "seat": 0}])).ok();
    assert_eq!(drawn["receipt"]["key"], before["key"]);
    assert!(drawn["receipt"]["epoch"].as_u64() > before["epoch"].as_u64());

    // And back again, from a private PostgreSQL that is in use.
    run(&["backup", &second], &private, "").unwrap();
    server.stop();
    let (database, keys) = (Database::empty(), folder.path().join("keys"));
    run(&["restore", &second], &keys, &database.url).unwrap();
    fs::write(&receipt, drawn.to_string()).unwrap();
    run(&["check", "--receipt", &receipt], &keys, &database.url).unwrap();
    assert_eq!(fs::read_to_string(keys.join("admin-token")).unwrap(), token);
}

#[test]
fn nothing_is_overwritten_and_a_damaged_backup_restores_nothing() {
    let (app, folder, empty) = (App::start(), temp_folder(), Database::empty());
    let (file, keys) = (folder.path().join("backup.tar"), folder.path().join("keys"));
    let (backup, restore) =
        (["backup", file.to_str().unwrap()], ["restore", file.to_str().unwrap()]);
    assert_refused(run(&backup, &keys, &app.database_url), "no signing key");
    assert!(!keys.exists());
    assert_refused(run(&backup, app.data_dir(), &empty.url), "not a Matchbook database");
    run(&backup, app.data_dir(), &app.database_url).unwrap();
    assert_refused(run(&backup, app.data_dir(), &app.database_url), "exists");
    assert_refused(run(&restore, &keys, &app.database_url), "not empty");

    fs::write(keys.join("signing-key"), "07".repeat(32)).unwrap();
    assert_refused(run(&restore, &keys, &empty.url), "is not the backup's");
    fs::remove_file(keys.join("signing-key")).unwrap();

    let whole = fs::read(&file).unwrap();
    fs::write(&file, &whole[..whole.len() - 2048]).unwrap();
    assert_refused(run(&restore, &keys, &empty.url), "damaged");
    assert_eq!(fs::read_dir(&keys).unwrap().count(), 0);
    fs::write(&file, "no archive").unwrap();
    assert_refused(run(&restore, &keys, &empty.url), "not a whole backup");
    let tables = sql(&empty.url, "SELECT FROM pg_tables WHERE schemaname = 'public'");
    assert_eq!(tables.unwrap().len(), 0);
}

/// Writes a copy of a backup whose SQL is edited.
fn edit_backup(from: &str, to: &str, edit: impl Fn(String) -> String) {
    let mut copy = tar::Builder::new(fs::File::create(to).unwrap());
    for entry in tar::Archive::new(fs::File::open(from).unwrap()).entries().unwrap() {
        let entry = entry.unwrap();
        let mut header = entry.header().clone();
        if entry.path().unwrap().ends_with("database.sql.gz") {
            let script = edit(io::read_to_string(MultiGzDecoder::new(entry)).unwrap());
            let mut packed = GzEncoder::new(Vec::new(), Compression::none());
            packed.write_all(script.as_bytes()).unwrap();
            let packed = packed.finish().unwrap();
            header.set_size(packed.len() as u64);
            header.set_cksum();
            copy.append(&header, packed.as_slice()).unwrap();
        } else {
            copy.append(&header, entry).unwrap();
        }
    }
    copy.finish().unwrap();
}

#[test]
fn a_newer_dump_is_restored_whole_or_not_at_all() {
    let (app, folder, empty) = (App::start(), temp_folder(), Database::empty());
    let path = |name: &str| folder.path().join(name).display().to_string();
    let (first, edited, keys) = (path("first.tar"), path("edited.tar"), folder.path().join("keys"));
    // Rows that look like the lines around them.
    let lookalikes = r"
        CREATE TABLE lookalikes (line text);
        INSERT INTO lookalikes VALUES ('\.'), ('\restrict x'), ('SET unknown = 0;'), (''),
            ('COPY x FROM stdin;'), (E'\n\\.\n'), (repeat('é', 70000)), ('last')";
    app.sql(lookalikes).unwrap();
    run(&["backup", &first], app.data_dir(), &app.database_url).unwrap();

    let restore_with = |old: &str, new: &str| {
        edit_backup(&first, &edited, |script| script.replacen(old, new, 1));
        run(&["restore", &edited], &keys, &empty.url)
    };
    assert_refused(restore_with("\nlast\n", "\nlast\tand more\n"), "extra data");
    let end = "-- PostgreSQL database dump complete";
    assert_refused(restore_with(end, "SELECT 1 / 0;"), "division by zero");
    assert_refused(restore_with(end, "COPY public.lookalikes FROM stdin;"), "middle of a table");
    // This would be refused if any of those had left a table.
    restore_with("SET lock_timeout", "SET later_timeout = 0;\nSET lock_timeout").unwrap();
    let lines = "SELECT line FROM lookalikes";
    assert_eq!(sql(&empty.url, lines).unwrap(), app.sql(lines).unwrap());
}
