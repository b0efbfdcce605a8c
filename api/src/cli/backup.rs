//! A backup is a tar archive: the data directory's secrets, and then the database.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use actix_web::rt::System;
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use flate2::read::MultiGzDecoder;
use tar::{Archive, Builder};
use tempfile::NamedTempFile;

use super::database::{Database, Location};
use super::key;
use super::serve::ADMIN_TOKEN_FILE;
use crate::data_dir::DataDir;
use crate::store::dump::Dumper;

const SECRETS: [&str; 2] = [key::FILE, ADMIN_TOKEN_FILE];
const DUMP: &str = "database.sql.gz";
const LONGEST_SECRET: u64 = 4096;

/// Save the database and the keys in one file
///
/// `serve` may be running. The file holds every secret, so only its owner may read it.
#[derive(Args)]
pub struct Backup {
    /// A file that does not exist yet
    file: PathBuf,
    #[command(flatten)]
    location: Location,
}

/// Load a backup into a new data directory or an empty database
///
/// It overwrites nothing. Receipts then carry a new epoch, since what was recorded after the
/// backup is gone.
#[derive(Args)]
pub struct Restore {
    /// What `matchbook backup` wrote
    file: PathBuf,
    #[command(flatten)]
    location: Location,
}

impl Backup {
    pub fn run(self) -> Result<ExitCode> {
        let name = self.file.display();
        ensure!(!self.file.exists(), "{name} exists: choose another name");
        let data = key::folder_with_key(self.location.data_dir.clone())?;
        let database = self.location.open()?;
        self.write(&data, &dumper(&database)?).with_context(|| format!("cannot write {name}"))?;
        say!("Saved the database and the keys in {name}.");
        Ok(ExitCode::SUCCESS)
    }

    /// Writes to a temporary file and renames it last, so that no partial backup has the final
    /// name.
    fn write(&self, data: &DataDir, dumper: &Dumper) -> Result<()> {
        let path = std::path::absolute(&self.file)?;
        let folder = path.parent().context("it is no file's name")?;
        let mut dump = tempfile::tempfile_in(folder)?;
        dumper.dump(&dump)?;
        dump.rewind()?;

        let mut archive = Builder::new(NamedTempFile::new_in(folder)?);
        for name in SECRETS.into_iter().filter(|name| data.path().join(name).exists()) {
            archive.append_path_with_name(data.path().join(name), name)?;
        }
        archive.sparse(false);
        archive.append_file(DUMP, &mut dump)?;
        let draft = archive.into_inner()?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&path).map_err(io::Error::from)?;
        Ok(File::open(folder)?.sync_all()?)
    }
}

impl Restore {
    pub fn run(self) -> Result<ExitCode> {
        let name = self.file.display();
        let file = File::open(&self.file).with_context(|| format!("cannot read {name}"))?;
        check_whole(&file).with_context(|| format!("{name} is not a whole backup"))?;
        let mut archive = Archive::new(&file);
        let (secrets, dump) = unpack(&mut archive)?;

        let (data, database) = (self.location.data_dir()?, self.location.open_or_create()?);
        let dumper = dumper(&database)?;
        ensure!(
            dumper.is_empty(),
            "the database is not empty: restore into a new --data-dir, or an empty DATABASE_URL"
        );
        let (present, missing): (Vec<_>, Vec<_>) =
            secrets.iter().partition(|(name, _)| data.path().join(name).exists());
        // Existing secrets are compared before missing ones are written, so a mismatch leaves the
        // folder unchanged.
        for (name, secret) in present.into_iter().chain(missing) {
            let (path, kept) = data.secret(name, || secret.clone())?;
            let path = path.display();
            ensure!(kept == *secret, "{path} is not the backup's: restore into a new --data-dir");
        }
        System::new().block_on(dumper.load(dump)).context("nothing was restored")?;
        say!("Restored, in a new epoch. `matchbook check` checks it.");
        Ok(ExitCode::SUCCESS)
    }
}

type Secrets = Vec<(&'static str, String)>;

/// Reads the whole backup before anything is restored, so that a damaged one changes nothing.
fn check_whole(mut file: &File) -> Result<()> {
    let mut archive = Archive::new(file);
    let (_, dump) = unpack(&mut archive)?;
    io::copy(&mut MultiGzDecoder::new(dump), &mut io::sink()).context("it is damaged")?;
    Ok(file.rewind()?)
}

fn unpack(archive: &mut Archive<impl Read>) -> Result<(Secrets, impl Read)> {
    let mut secrets = Secrets::new();
    for entry in archive.entries()? {
        // The library's error would quote the file's bytes.
        let entry = entry.ok().context("it is cut short, or no tar archive")?;
        let path = entry.path()?.into_owned();
        if let Some(name) = SECRETS.into_iter().find(|name| path == Path::new(name)) {
            let secret = io::read_to_string(entry.take(LONGEST_SECRET))?;
            secrets.push((name, secret.trim_start_matches('\u{feff}').trim().to_owned()));
        } else if path == Path::new(DUMP) {
            ensure!(secrets.iter().any(|(name, _)| *name == key::FILE), "it has no signing key");
            return Ok((secrets, entry));
        }
    }
    bail!("it has no {DUMP}")
}

fn dumper(database: &Database) -> Result<Dumper> {
    System::new().block_on(Dumper::connect(&database.url, database.is_private))
}
