//! A child process with its output in a file.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::NamedTempFile;

use super::eventually;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_matchbook-under-test");

/// A command without the developer's own Matchbook settings, except those that find PostgreSQL.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        let is_setting = name == "DATABASE_URL" || name.starts_with("MATCHBOOK_");
        if is_setting && !name.starts_with("MATCHBOOK_POSTGRES_") {
            command.env_remove(name);
        }
    }
    command.env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1").stdin(Stdio::null());
    command
}

/// `serve` on a free loopback port.
pub fn serve_command(program: impl AsRef<OsStr>, data_dir: &Path) -> Command {
    let mut command = command(program);
    command.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(data_dir);
    // Other tests can slow the database down, and the server must not take that for an outage.
    command.env("MATCHBOOK_DATABASE_TIMEOUT", "60000");
    command
}

/// Killed when dropped. A failing test shows what it printed.
pub struct Process {
    child: Child,
    output: fs::File,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        // The file is unlinked when this function returns, so even a killed run leaves nothing.
        let file = NamedTempFile::new().unwrap();
        let output = fs::File::options().read(true).append(true).open(file.path()).unwrap();
        command.stdout(output.try_clone().unwrap()).stderr(output.try_clone().unwrap());
        Self { child: command.spawn().expect("the program starts"), output }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Standard output and standard error so far.
    pub fn output(&self) -> String {
        let mut bytes = vec![0; self.output.metadata().unwrap().len().try_into().unwrap()];
        self.output.read_exact_at(&mut bytes, 0).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Waits for a line that starts with `prefix`, and gives the rest of it.
    #[track_caller]
    pub fn line_after(&mut self, prefix: &str) -> String {
        eventually(prefix, || {
            let exit = self.child.try_wait().unwrap();
            let output = self.output();
            let mut whole_lines = output.split_inclusive('\n').filter(|line| line.ends_with('\n'));
            let rest = whole_lines.find_map(|line| line.strip_prefix(prefix));
            assert!(rest.is_some() || exit.is_none(), "it ended without printing {prefix:?}");
            rest.map(|rest| rest.trim().to_owned())
        })
    }

    /// Waits until the process ends by itself.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        eventually("the process to end", || self.child.try_wait().unwrap())
    }

    /// Sends SIGTERM, unless the process has ended, and waits.
    #[track_caller]
    pub fn stop(&mut self) -> ExitStatus {
        if self.child.try_wait().unwrap().is_none() {
            kill(Pid::from_raw(self.id().cast_signed()), Signal::SIGTERM).unwrap();
        }
        self.wait()
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- output of process {} ---\n{}", self.id(), self.output());
        }
    }
}
