//! The folder where a node keeps its secrets and its private PostgreSQL.

use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nix::unistd::geteuid;
use tempfile::NamedTempFile;

/// A data directory that exists. Several nodes may share one, so opening it takes no lock.
#[derive(Debug, Clone)]
pub struct DataDir {
    path: PathBuf,
}

impl DataDir {
    /// Opens the folder that [`Self::locate`] chooses, and creates it if need be.
    pub fn open(path: Option<PathBuf>) -> Result<Self> {
        let path = Self::locate(path)?;
        let path = create(&path)
            .with_context(|| format!("cannot use {} as the data directory", path.display()))?;
        Ok(Self { path })
    }

    /// The given folder, or else `MATCHBOOK_DATA_DIR`, or else this user's default.
    pub fn locate(path: Option<PathBuf>) -> Result<PathBuf> {
        path.map_or_else(default_path, Ok)
    }

    /// The folder's absolute path, free of symbolic links.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the secret in the file `name`, first storing `make()` there if there is none.
    ///
    /// Nodes that race to create it all get the winner's value.
    pub fn secret(&self, name: &str, make: impl FnOnce() -> String) -> Result<(PathBuf, String)> {
        let path = self.path.join(name);
        if !path.exists() {
            self.store_once(&path, &make())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let secret = text.trim_start_matches('\u{feff}').trim().to_owned();
        ensure!(
            !secret.is_empty(),
            "{} is empty: restore it, or delete it to have a new one made",
            path.display()
        );
        Ok((path, secret))
    }

    /// Replaces the secret in the file `name`, all at once.
    pub fn replace_secret(&self, name: &str, secret: &str) -> Result<()> {
        let path = self.path.join(name);
        let replace = || self.draft(secret)?.persist(&path).map_err(io::Error::from);
        replace()
            .and_then(|_| self.sync())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Makes the names of the folder's entries durable.
    pub fn sync(&self) -> io::Result<()> {
        File::open(&self.path)?.sync_all()
    }

    fn draft(&self, secret: &str) -> io::Result<NamedTempFile> {
        // A temporary file has mode 0600 from the start.
        let mut file = NamedTempFile::new_in(&self.path)?;
        writeln!(file, "{secret}")?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    fn store_once(&self, path: &Path, secret: &str) -> io::Result<()> {
        match self.draft(secret)?.persist_noclobber(path) {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
            _ => self.sync(),
        }
    }
}

fn create(path: &Path) -> io::Result<PathBuf> {
    // Under root, PostgreSQL runs as another user, who must be able to reach its folder inside this
    // one, but not to list this one.
    let mode = if geteuid().is_root() { 0o711 } else { 0o700 };
    DirBuilder::new().recursive(true).mode(mode).create(path)?;
    path.canonicalize()
}

fn default_path() -> Result<PathBuf> {
    if let Some(path) = std::env::var_os("MATCHBOOK_DATA_DIR").filter(|path| !path.is_empty()) {
        return Ok(path.into());
    }
    if geteuid().is_root() {
        return Ok("/var/lib/matchbook".into());
    }
    let in_home =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    let base = std::env::var_os("XDG_DATA_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
        .or_else(|| Some(std::env::home_dir()?.join(in_home)))
        .context("this user has no home folder: pass --data-dir")?;
    Ok(base.join("matchbook"))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn data_dir() -> (tempfile::TempDir, DataDir) {
        let parent = tempfile::tempdir().unwrap();
        let data = DataDir::open(Some(parent.path().join("a/b"))).unwrap();
        (parent, data)
    }

    #[test]
    fn a_secret_is_made_once_and_kept_private() {
        let (_parent, data) = data_dir();
        let (path, first) = data.secret("token", || "one".into()).unwrap();
        let (_, second) = data.secret("token", || "two".into()).unwrap();
        assert_eq!([first, second], ["one", "one"]);
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn the_loser_of_a_race_takes_the_winners_secret() {
        let (_parent, data) = data_dir();
        let lose = || {
            data.secret("token", || "winner".into()).unwrap();
            "loser".to_owned()
        };
        assert_eq!(data.secret("token", lose).unwrap().1, "winner");
        assert_eq!(fs::read_dir(data.path()).unwrap().count(), 1);
    }

    #[test]
    fn an_emptied_secret_is_refused() {
        let (_parent, data) = data_dir();
        fs::write(data.path().join("token"), "\r\n").unwrap();
        let error = data.secret("token", || "new".into()).unwrap_err();
        assert!(error.to_string().contains("is empty"), "{error}");
    }
}
