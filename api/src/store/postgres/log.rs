//! The log that every PostgreSQL process writes to, which also tells whether any is left.
//!
//! The processes inherit the file with its lock, so the lock is free exactly when the last of
//! them has gone. A process id proves less: it may have been reused, or belong to a zombie.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};

use crate::data_dir::DataDir;

/// A longer log is emptied when the server starts.
const LONGEST_LOG: u64 = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(60);

/// The log file, locked. Holding the lock proves that no earlier server is running.
pub struct Log {
    file: File,
    path: PathBuf,
    start: usize,
}

impl Log {
    /// Takes the lock. If earlier processes hold it, calls `stop_them` and waits.
    pub fn claim(data: &DataDir, stop_them: impl FnOnce()) -> Result<Self> {
        let path = data.path().join("postgres.log");
        let file = open_private(&path)?;
        let deadline = Instant::now() + PATIENCE;
        let mut stop_them = Some(stop_them);
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Err(TryLockError::WouldBlock) if Instant::now() > deadline => {
                    bail!("an earlier PostgreSQL has not stopped: see {}", path.display())
                }
                Err(TryLockError::WouldBlock) => {}
            }
            if let Some(stop_them) = stop_them.take() {
                stop_them();
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        if file.metadata()?.len() > LONGEST_LOG {
            file.set_len(0)?;
        }
        let start = file.metadata()?.len().try_into()?;
        Ok(Self { file, path, start })
    }

    /// Spawns `command` with its output in the log.
    pub fn spawn(&self, command: &mut Command) -> Result<Child> {
        command.stdout(self.file.try_clone()?).stderr(self.file.try_clone()?);
        command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))
    }

    /// An error that quotes the last of what was logged since the claim.
    pub fn failure(&self, program: &str, exit: ExitStatus) -> anyhow::Error {
        let bytes = fs::read(&self.path).unwrap_or_default();
        let text = String::from_utf8_lossy(bytes.get(self.start..).unwrap_or_default());
        let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
        let tail = lines[lines.len().saturating_sub(8)..].join("\n");
        anyhow!("{program} failed ({exit}). From {}:\n{tail}", self.path.display())
    }
}

/// Opens a file for appending. No other user may open it, and so none can hold its lock.
pub fn open_private(path: &Path) -> Result<File> {
    let file = File::options().create(true).append(true).mode(0o600).open(path);
    file.with_context(|| format!("cannot open {}", path.display()))
}
