//! `matchbook serve` with its private PostgreSQL, and with somebody else's.

mod container;
mod download;
mod https;
mod pooler;
mod private;
mod tls;
mod versions;

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Client, PROGRAM, Process, command, serve_command, sql};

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
    assert!(process.output().contains(cause), "expected {cause:?} from {command:?}");
}

/// A command on a data directory. An empty `database_url` means its private PostgreSQL.
fn on(data_dir: &Path, database_url: &str, args: &[&str]) -> Command {
    let mut command = command(PROGRAM);
    command.args(args).arg("--data-dir").arg(data_dir).env("DATABASE_URL", database_url);
    command
}

/// Asserts that the command succeeds, and gives what it printed.
#[track_caller]
fn succeed(command: &mut Command) -> String {
    let mut process = Process::spawn(command);
    assert!(process.wait().success(), "{command:?}");
    process.output()
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Writes `root.crt`, `server.crt` for 127.0.0.1, which that root signed, and `stranger.crt`,
/// which signed nothing. Each has its `.key`.
fn make_certificates(folder: &Path) {
    let signed_by_root = "-CA root.crt -CAkey root.key -addext subjectAltName=IP:127.0.0.1 \
                          -addext basicConstraints=CA:FALSE";
    for (name, options) in [("root", ""), ("stranger", ""), ("server", signed_by_root)] {
        let arguments = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \
             -subj /CN={name} -out {name}.crt -keyout {name}.key {options}"
        );
        succeed(Command::new("openssl").args(arguments.split_whitespace()).current_dir(folder));
    }
}
