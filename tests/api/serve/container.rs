//! What `Dockerfile` and `compose.yaml` rely on. These tests need no Docker engine.

use std::fs;

use super::{Server, succeed};
use crate::harness::{PROGRAM, command, temp_folder};

/// The rest of the first line in one of the project's files that starts with `prefix`.
#[track_caller]
fn line_after(file: &str, prefix: &str) -> String {
    let text = fs::read_to_string(format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rest = text.lines().find_map(|line| line.trim().strip_prefix(prefix));
    rest.unwrap_or_else(|| panic!("{file} has no {prefix:?}")).to_owned()
}

#[test]
fn every_command_finds_the_data_directory_by_the_images_variable() {
    let setting = line_after("Dockerfile", "ENV ");
    let (variable, value) = setting.split_once('=').unwrap();
    assert_eq!(value, line_after("Dockerfile", "VOLUME "));
    assert!(!line_after("Dockerfile", "CMD ").contains("--data-dir"));

    let folder = temp_folder();
    let run = |data_dir: &str, args: &[&str]| {
        let mut command = command(PROGRAM);
        command.args(args).env(variable, folder.path().join(data_dir)).current_dir(&folder);
        command
    };
    let key = |data_dir: &str| fs::read(folder.path().join(data_dir).join("signing-key")).unwrap();
    let server = Server::spawn(&mut run("volume", &["serve", "--listen", "127.0.0.1:0"]));
    let first_key = key("volume");
    for args in [&["backup", "backup.tar"][..], &["check"], &["rebuild"], &["rotate-key"]] {
        succeed(&mut run("volume", args));
    }
    assert_ne!(key("volume"), first_key);
    server.stop();

    succeed(&mut run("volume", &["restore", "backup.tar", "--data-dir", "flag"]));
    assert_eq!(key("flag"), first_key, "the flag comes before the variable");
}

#[test]
fn compose_waits_for_longer_than_a_stop_can_take() {
    let seconds = |file, prefix| -> u64 {
        line_after(file, prefix).trim_end_matches(['s', ')', ';']).parse().unwrap()
    };
    let drain =
        seconds("api/src/http/gate.rs", "const LONGEST_DRAIN: Duration = Duration::from_secs(");
    let last_writes = seconds("api/src/http/mod.rs", "const LAST_WRITES: u64 = ");
    assert!(seconds("compose.yaml", "stop_grace_period: ") > drain + last_writes);
}
