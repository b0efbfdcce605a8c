//! `matchbook serve` with its private PostgreSQL, and with somebody else's.

mod download;
mod private;
mod tls;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Client, PROGRAM, Process, serve_command, sql};

/// A server that made its own database and admin token.
struct Server {
    process: Process,
    url: String,
    token_file: PathBuf,
    database_url: String,
}

impl Server {
    fn start(data_dir: &Path) -> Self {
        Self::spawn(&mut serve_command(PROGRAM, data_dir))
    }

    fn spawn(command: &mut Command) -> Self {
        let mut process = Process::spawn(command);
        Self {
            url: process.line_after("Listening on "),
            token_file: process.line_after("Admin token: ").into(),
            database_url: process.line_after("Database: "),
            process,
        }
    }

    fn token(&self) -> String {
        fs::read_to_string(&self.token_file).unwrap().trim().to_owned()
    }

    fn admin(&self) -> Client {
        Client::new(&self.url).token(&self.token())
    }

    /// Stores a player, and gives the path to read it from.
    fn add_player(&self) -> String {
        let player = self.admin().post("/v1/players", json!({"name": "Ash"})).ok();
        format!("/v1/players/{}", player["id"].as_str().unwrap())
    }

    fn name_at(&self, path: &str) -> Value {
        self.admin().get(path).ok()["name"].take()
    }

    fn value(&self, query: &str) -> String {
        sql(&self.database_url, query).unwrap().remove(0).remove(0)
    }

    /// The folder of the programs that this server's PostgreSQL runs from.
    fn programs(&self) -> PathBuf {
        self.value("SELECT setting FROM pg_config WHERE name = 'BINDIR'").into()
    }

    /// Stops it with SIGTERM, which also clears away what it keeps outside the data directory.
    fn stop(mut self) {
        assert!(self.process.stop().success());
    }
}

/// Asserts that the command gives up, with a message that contains `cause`.
#[track_caller]
fn assert_refused(command: &mut Command, cause: &str) {
    let mut process = Process::spawn(command);
    assert!(!process.wait().success());
    assert!(process.output().contains(cause), "expected {cause:?}");
}
