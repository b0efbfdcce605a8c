//! The private PostgreSQL: a durable server in the data directory, alive as long as we are.

mod account;
mod cluster;
mod download;
mod locate;
mod log;
mod shortcuts;
mod supervisor;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::account::Account;
use self::cluster::{Cluster, DATABASE, PORT, SOCKET};
pub use self::locate::pg_dump_for;
use self::shortcuts::Shortcuts;
use self::supervisor::Supervisor;
use crate::data_dir::DataDir;

const FOLDER: &str = "postgres";
/// The longest socket path that both Linux (107 bytes) and macOS accept.
const LONGEST_SOCKET_PATH: usize = 103;

/// A running server. Dropping it shuts the server down and waits for that.
pub struct PrivatePostgres {
    socket_folder: PathBuf,
    // These drop in order: the server stops before the data directory is unlocked.
    _supervisor: Supervisor,
    _shortcuts: Shortcuts,
    _lock: File,
}

impl PrivatePostgres {
    /// Starts the server, creating it on first use, and blocks until it accepts connections.
    pub fn start(data: &DataDir) -> Result<Self> {
        let lock = lock(data)?.with_context(|| {
            format!(
                "{} is in use by another `matchbook serve`: stop that one, choose another \
                 --data-dir, or set DATABASE_URL to share its database",
                data.path().display()
            )
        })?;
        let folder = data.path().join(FOLDER);
        let account = Account::for_folder(&folder)?;
        let mut shortcuts = Shortcuts::new(data);
        let programs =
            locate::programs(data, cluster::major_version(&folder)?, account, &mut shortcuts)?;
        let socket_folder =
            if suits_clients(&folder) { folder.clone() } else { shortcuts.link(&folder)? };

        let cluster = Cluster { data: data.clone(), folder, programs, account };
        let supervisor = Supervisor::start(cluster).context("cannot start PostgreSQL")?;
        Ok(Self { socket_folder, _supervisor: supervisor, _shortcuts: shortcuts, _lock: lock })
    }

    pub fn exists(data: &DataDir) -> bool {
        data.path().join(FOLDER).exists()
    }

    /// The URL of the server, if another process has it running.
    pub fn running(data: &DataDir) -> Result<Option<String>> {
        let folder = data.path().join(FOLDER);
        let socket_folder =
            if suits_clients(&folder) { folder } else { Shortcuts::new(data).link_path() };
        Ok(lock(data)?.is_none().then(|| url(&socket_folder)))
    }

    /// The URL of the `matchbook` database, for sqlx and `psql` alike.
    pub fn url(&self) -> String {
        url(&self.socket_folder)
    }
}

fn url(socket_folder: &Path) -> String {
    let host = percent_encode(&socket_folder.to_string_lossy());
    format!("postgres://{DATABASE}@localhost:{PORT}/{DATABASE}?host={host}&sslmode=disable")
}

/// Without this lock, a second `serve` would take the first one's server away from it. `None`
/// when another process holds it.
fn lock(data: &DataDir) -> Result<Option<File>> {
    let path = data.path().join("postgres.lock");
    let file = log::open_private(&path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => {
            Err(error).with_context(|| format!("cannot lock {}", path.display()))
        }
    }
}

/// Whether a URL can name the socket in `folder`. To libpq a comma separates hosts.
fn suits_clients(folder: &Path) -> bool {
    let socket = folder.join(SOCKET);
    socket.to_str().is_some_and(|path| path.len() <= LONGEST_SOCKET_PATH && !path.contains(','))
}

fn percent_encode(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'/' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}
