//! Creates PostgreSQL's files, and starts a server on them.

use std::env::consts::OS;
use std::fs::{self, DirBuilder, Permissions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::account::Account;
use super::log::Log;
use crate::data_dir::DataDir;

/// The name of the database, and of the role that owns it.
pub const DATABASE: &str = "matchbook";
/// With no TCP, the port only names the socket.
pub const PORT: u16 = 5432;
pub const SOCKET: &str = ".s.PGSQL.5432";
/// The socket is in the cluster's own folder, which is private. A relative path cannot exceed the
/// limit on a socket path's length.
const SOCKET_FOLDER: &str = ".";
const PID_FILE: &str = "postmaster.pid";

/// Settings that no configuration file may override.
const FIXED_SETTINGS: [&str; 4] =
    ["listen_addresses=", "fsync=on", "synchronous_commit=on", "full_page_writes=on"];
/// Fixed on macOS too, where a plain `fsync` leaves the data in the drive's cache. PostgreSQL on
/// Linux would refuse it.
const WRITE_THROUGH: &str = "wal_sync_method=fsync_writethrough";

/// Appended to a new cluster's `postgresql.conf`, where its owner may change them.
const DEFAULT_SETTINGS: &str = "
max_connections = 300
log_checkpoints = off
# The details of an error quote rows, and a player's name must stay erasable.
log_error_verbosity = terse
";

pub struct Cluster {
    pub data: DataDir,
    pub folder: PathBuf,
    pub programs: PathBuf,
    pub account: Account,
}

impl Cluster {
    /// Returns a server that accepts connections. It stops when the calling thread ends.
    pub fn start(&self) -> Result<Child> {
        let log = Log::claim(&self.data, || self.stop_orphan())?;
        if !self.folder.exists() {
            self.create(&log)?;
        }
        self.account.take_over(&self.folder)?;
        // The folder's mode is all that guards the socket, and a copy may have lost it.
        fs::set_permissions(&self.folder, Permissions::from_mode(0o700))?;
        self.remove_stale_locks()?;

        let mut command = self.command("postgres", &self.folder)?;
        command.args(["-p", &PORT.to_string(), "-k", SOCKET_FOLDER]);
        command.args(fixed_settings(OS).into_iter().flat_map(|setting| ["-c", setting]));
        let mut server = log.spawn(&mut command)?;
        // Recovery takes as long as it takes, so there is no deadline.
        while !self.pid_file().is_some_and(|file| file.ready && file.pid == pid(&server)) {
            if let Some(exit) = server.try_wait()? {
                return Err(log.failure("postgres", exit));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(server)
    }

    /// Builds the cluster under another name, so that a half-made one is never started.
    fn create(&self, log: &Log) -> Result<()> {
        let draft = self.folder.with_extension("new");
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        DirBuilder::new().mode(0o700).create(&draft)?;
        self.account.take_over(&draft)?;

        let mut initdb = self.command("initdb", &draft)?;
        initdb.args(["--username", DATABASE, "--encoding=UTF8", "--locale=C", "--data-checksums"]);
        initdb.args(["--auth-local=trust", "--auth-host=reject"]);
        let exit = log.spawn(&mut initdb)?.wait()?;
        ensure!(exit.success(), log.failure("initdb", exit));

        let mut settings = fs::File::options().append(true).open(draft.join("postgresql.conf"))?;
        settings.write_all(DEFAULT_SETTINGS.as_bytes())?;
        settings.sync_all()?;

        let mut single_user = self.command("postgres", &draft)?;
        single_user.args(["--single", "-c", "exit_on_error=on", "postgres"]).stdin(Stdio::piped());
        let mut session = log.spawn(&mut single_user)?;
        let sent = session.stdin.take().map(|mut sql| writeln!(sql, "CREATE DATABASE {DATABASE}"));
        let exit = session.wait()?;
        ensure!(exit.success(), log.failure("postgres", exit));
        sent.transpose()?;

        fs::rename(&draft, &self.folder)?;
        Ok(self.data.sync()?)
    }

    fn command(&self, program: &str, folder: &Path) -> Result<Command> {
        self.account.command_on(self.programs.join(program), folder)
    }

    /// Stops a server left by an earlier run. Only on Linux does PostgreSQL stop when we are
    /// killed.
    fn stop_orphan(&self) {
        if let Some(file) = self.pid_file().filter(|file| file.ours) {
            // An error means that it has already exited.
            let _ = kill(file.pid, Signal::SIGINT);
        }
    }

    /// PostgreSQL would refuse to start if another process had the dead server's id by now.
    /// The files of a server that was started by hand are left for PostgreSQL to judge.
    fn remove_stale_locks(&self) -> Result<()> {
        if self.pid_file().is_some_and(|file| !file.ours) {
            return Ok(());
        }
        for name in [PID_FILE, &format!("{SOCKET}.lock")] {
            let path = self.folder.join(name);
            if let Err(error) = fs::remove_file(&path)
                && error.kind() != ErrorKind::NotFound
            {
                return Err(error).with_context(|| format!("cannot remove {}", path.display()));
            }
        }
        Ok(())
    }

    fn pid_file(&self) -> Option<PidFile> {
        let bytes = fs::read(self.folder.join(PID_FILE)).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let line = |index| text.lines().nth(index).map(str::trim);
        // A single-user session negates its id.
        let pid = line(0)?.trim_start_matches('-').parse().ok().filter(|&pid| pid > 0)?;
        Some(PidFile {
            pid: Pid::from_raw(pid),
            ours: line(4) == Some(SOCKET_FOLDER),
            ready: line(7) == Some("ready"),
        })
    }
}

fn fixed_settings(system: &str) -> Vec<&'static str> {
    FIXED_SETTINGS.into_iter().chain((system == "macos").then_some(WRITE_THROUGH)).collect()
}

/// What a server says of itself in `postmaster.pid`.
struct PidFile {
    pid: Pid,
    ours: bool,
    ready: bool,
}

pub fn pid(child: &Child) -> Pid {
    Pid::from_raw(child.id().cast_signed())
}

/// The major version that made the cluster in `folder`, if there is one.
pub fn major_version(folder: &Path) -> Result<Option<u32>> {
    if !folder.exists() {
        return Ok(None);
    }
    let path = folder.join("PG_VERSION");
    let unreadable = || format!("cannot read a PostgreSQL version from {}", path.display());
    let text = fs::read_to_string(&path).with_context(unreadable)?;
    text.trim().parse().map(Some).with_context(unreadable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_macos_is_told_to_write_through_the_drives_cache() {
        let write_through = "wal_sync_method=fsync_writethrough";
        assert!(fixed_settings("macos").contains(&write_through));
        assert!(!fixed_settings("linux").contains(&write_through));
    }
}
