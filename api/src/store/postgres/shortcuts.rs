//! A folder in `/tmp`, for a socket whose real path is too long and for programs that PostgreSQL's
//! user cannot reach. It is made only when needed.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nix::unistd::geteuid;
use sha2::{Digest, Sha256};

use crate::data_dir::DataDir;

pub struct Shortcuts {
    folder: PathBuf,
    /// The folder once it is made, locked so that systemd's cleaner leaves it alone.
    made: Option<File>,
}

impl Shortcuts {
    /// The name follows from the data directory, so a start clears up after a crash and the
    /// database keeps its URL. `TMPDIR` is no use here: it may be long or private itself.
    pub fn new(data: &DataDir) -> Self {
        let digest = Sha256::digest(data.path().as_os_str().as_bytes());
        let name = format!("matchbook-{}-{}", geteuid(), const_hex::encode(&digest[..8]));
        Self { folder: Path::new("/tmp").join(name), made: None }
    }

    /// A short, plain path to the folder that holds the socket.
    pub fn link(&mut self, socket_folder: &Path) -> Result<PathBuf> {
        self.folder()?;
        symlink(socket_folder, self.link_path())?;
        Ok(self.link_path())
    }

    pub fn link_path(&self) -> PathBuf {
        self.folder.join("socket")
    }

    /// A copy of an installation that any user can run. A link would not do: PostgreSQL finds
    /// its libraries from its own real path.
    pub fn copy(&mut self, installation: &Path) -> Result<PathBuf> {
        let copy = self.folder()?.join("programs");
        copy_tree(installation, &copy)
            .with_context(|| format!("cannot copy PostgreSQL to {}", copy.display()))?;
        Ok(copy)
    }

    fn folder(&mut self) -> Result<&Path> {
        if self.made.is_none() {
            let made = make_afresh(&self.folder);
            self.made =
                Some(made.with_context(|| format!("cannot make {}", self.folder.display()))?);
        }
        Ok(&self.folder)
    }
}

impl Drop for Shortcuts {
    fn drop(&mut self) {
        if self.made.is_some()
            && let Err(error) = fs::remove_dir_all(&self.folder)
        {
            tracing::warn!("cannot remove {}: {error}", self.folder.display());
        }
    }
}

/// Fails if another user has taken the name, since they could swap what is inside.
fn make_afresh(folder: &Path) -> io::Result<File> {
    if fs::symlink_metadata(folder).is_ok_and(|found| found.uid() == geteuid().as_raw()) {
        fs::remove_dir_all(folder)?;
    }
    make_readable_folder(folder)?;
    let handle = File::open(folder)?;
    handle.try_lock()?;
    Ok(handle)
}

fn make_readable_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(folder)?;
    fs::set_permissions(folder, Permissions::from_mode(0o755))
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    let kind = fs::symlink_metadata(from)?.file_type();
    if kind.is_symlink() {
        symlink(fs::read_link(from)?, to)
    } else if kind.is_dir() {
        make_readable_folder(to)?;
        fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy_tree(&from.join(&name), &to.join(&name))
        })
    } else {
        fs::copy(from, to).map(drop)
    }
}
