//! What all the tests of a run share: one PostgreSQL and one temporary folder.
//!
//! A static is never dropped, so a shell clears up. It waits for its standard input to close,
//! which happens when this process ends, however it ends.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;

use tempfile::TempDir;

use super::process::{Process, command};

struct Run {
    folder: PathBuf,
    postgres_url: String,
    _janitor: Process,
}

static RUN: LazyLock<Run> = LazyLock::new(|| {
    let folder = tempfile::Builder::new().prefix("matchbook-tests-").tempdir().unwrap();
    let (postgres_url, janitor) = start_postgres(folder.path());
    Run { folder: folder.keep(), postgres_url, _janitor: janitor }
});

/// The URL of a database on the shared server, as a superuser.
pub fn postgres_url() -> &'static str {
    &RUN.postgres_url
}

/// A new folder, removed when dropped or else when the run ends.
pub fn temp_folder() -> TempDir {
    tempfile::tempdir_in(&RUN.folder).unwrap()
}

fn start_postgres(folder: &Path) -> (String, Process) {
    cfg_select! {
        feature = "testcontainers" => start_container(folder),
        _ => start_private(folder),
    }
}

/// Starts the PostgreSQL that `serve` manages. This is compiled with the container feature too,
/// so that one run of Clippy checks both ways of starting.
#[cfg_attr(feature = "testcontainers", expect(dead_code))]
fn start_private(folder: &Path) -> (String, Process) {
    let script = r#"
        "$2" serve --listen 127.0.0.1:0 --data-dir "$1/shared" &
        server=$!
        trap '' TERM
        exec 3<&0
        (read -r _ <&3; kill -TERM 0) &
        wait "$server"
        rm -rf "$1"
    "#;
    let mut janitor = spawn_janitor(script, folder, super::PROGRAM);
    (janitor.line_after("Database: "), janitor)
}

#[cfg(feature = "testcontainers")]
fn start_container(folder: &Path) -> (String, Process) {
    use testcontainers::ImageExt;
    use testcontainers::runners::SyncRunner;
    use testcontainers_modules::postgres::Postgres;

    // Naming the command also undoes the module's `fsync=off`.
    let image = Postgres::default().with_tag("17").with_cmd(["-c", "max_connections=300"]);
    let container = image.start().expect("a Docker engine is running");
    let (host, port) = (container.get_host().unwrap(), container.get_host_port_ipv4(5432).unwrap());
    let script = r#"read -r _; docker rm --force --volumes "$2"; rm -rf "$1""#;
    let janitor = spawn_janitor(script, folder, container.id());
    std::mem::forget(container);
    (format!("postgres://postgres:postgres@{host}:{port}/postgres"), janitor)
}

fn spawn_janitor(script: &str, folder: &Path, argument: &str) -> Process {
    let mut shell = command("sh");
    shell.args(["-c", script, "janitor"]).arg(folder).arg(argument);
    // In a process group of its own, it outlives Ctrl-C and `kill 0` reaches only its children.
    Process::spawn(shell.stdin(Stdio::piped()).process_group(0))
}
