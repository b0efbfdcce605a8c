//! The user that PostgreSQL runs as, since it refuses to run as root.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::unistd::{Uid, User, geteuid};

#[derive(Debug, Clone, Copy)]
pub enum Account {
    /// The ordinary user who started us.
    Ours,
    /// The user that stands in for root.
    Unprivileged { uid: u32, gid: u32 },
}

impl Account {
    /// Under root: the user who owns `folder` already, or else `postgres`, or else `nobody`.
    pub fn for_folder(folder: &Path) -> Result<Self> {
        if !geteuid().is_root() {
            return Ok(Self::Ours);
        }
        let owner = fs::metadata(folder).ok().map(|found| User::from_uid(Uid::from(found.uid())));
        let user = owner
            .into_iter()
            .chain(["postgres", "nobody"].map(User::from_name))
            .filter_map(|lookup| lookup.ok().flatten())
            .find(|user| !user.uid.is_root())
            .context(
                "PostgreSQL cannot run as root, and there is no user `postgres` or `nobody`: \
                 run as an ordinary user, or set DATABASE_URL",
            )?;
        Ok(Self::Unprivileged { uid: user.uid.as_raw(), gid: user.gid.as_raw() })
    }

    /// Hands over `folder` with its contents, which after a restore may belong to root.
    pub fn take_over(self, folder: &Path) -> Result<()> {
        match self {
            Self::Unprivileged { uid, gid } if fs::metadata(folder)?.uid() != uid => {
                chown_tree(&folder.canonicalize()?, uid, gid)
                    .with_context(|| format!("cannot give {} to user {uid}", folder.display()))
            }
            _ => Ok(()),
        }
    }

    /// Whether this user may enter the folder, or run the program, at `path`.
    pub fn can_reach(self, path: &Path) -> bool {
        matches!(self, Self::Ours)
            || self.command("test").arg("-x").arg(path).status().is_ok_and(|exit| exit.success())
    }

    /// A command that runs as this user, without our secrets or a stray `PGPORT` to steer it.
    pub fn command(self, program: impl AsRef<Path>) -> Command {
        let inherited = ["PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"]
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        let mut command = Command::new(program.as_ref());
        command.env_clear().envs(inherited).env("LC_ALL", "C");
        command.current_dir("/").stdin(Stdio::null());
        if let Self::Unprivileged { uid, gid } = self {
            command.uid(uid).gid(gid);
        }
        command
    }

    /// A command for a PostgreSQL program that works on the data in `folder`.
    ///
    /// On Linux it gets SIGINT when the thread that spawned it ends, even by `kill -9`.
    pub fn command_on(self, program: impl AsRef<Path>, folder: &Path) -> Result<Command> {
        let mut command = self.command(program);
        // Ctrl-C must reach us alone, so that requests finish before the database stops.
        command.process_group(0);
        if self.can_reach(folder) {
            command.env("PGDATA", folder);
            prepare_child(&mut command, None);
        } else {
            // This user may be unable to enter a parent folder such as /root, and we must not
            // change that folder's mode. An inherited descriptor reaches the data without going
            // through the parents.
            let handle = File::open(folder)?;
            let path = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
            ensure!(
                path.is_dir(),
                "PostgreSQL runs as an unprivileged user, who cannot reach {}: choose a \
                 --data-dir whose parents every user may enter",
                folder.display()
            );
            command.env("PGDATA", path);
            prepare_child(&mut command, Some(handle));
        }
        Ok(command)
    }
}

#[allow(unsafe_code)]
fn prepare_child(command: &mut Command, inherited: Option<File>) {
    let parent = nix::unistd::getpid();
    let prepare = move || {
        if let Some(handle) = &inherited {
            fcntl(handle, FcntlArg::F_SETFD(FdFlag::empty()))?;
        }
        // Changing user clears this setting, so it is made here, after the standard library has
        // changed user.
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGINT)?;
        if nix::unistd::getppid() == parent { Ok(()) } else { Err(nix::Error::ESRCH.into()) }
    };
    // SAFETY: between fork and exec the closure makes only async-signal-safe system calls. It
    // allocates nothing and takes no lock.
    unsafe { command.pre_exec(prepare) };
}

/// Changes a folder after its contents, so that an interrupted run is noticed and repeated.
fn chown_tree(path: &Path, uid: u32, gid: u32) -> io::Result<()> {
    if fs::symlink_metadata(path)?.is_dir() {
        for entry in fs::read_dir(path)? {
            chown_tree(&entry?.path(), uid, gid)?;
        }
    }
    lchown(path, Some(uid), Some(gid))
}
