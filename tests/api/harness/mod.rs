//! Runs the program as a process, and talks to it as a user would.

mod app;
mod client;
mod database;
mod events;
mod export;
mod process;
mod run;
mod table;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use matchbook_testkit::sample;

pub use self::app::{ADMIN_TOKEN, App};
pub use self::client::{Client, Reply};
pub use self::database::{Database, sql};
pub use self::events::{Event, EventStream};
pub use self::export::verify;
pub use self::process::{PROGRAM, Process, command, serve_command};
pub use self::run::temp_folder;
pub use self::table::{SET_UP, Table};

/// How long a test waits for what must happen. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// The folder of real files, for tests marked `#[ignore = "needs MATCHBOOK_CORPUS"]`.
pub fn corpus() -> PathBuf {
    std::env::var_os("MATCHBOOK_CORPUS").expect("MATCHBOOK_CORPUS names a folder").into()
}

/// Asks `check` again and again until it has an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = check() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
