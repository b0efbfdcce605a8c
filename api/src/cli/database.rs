//! Finds the database for the commands that work on it directly.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::serve::setting;
use crate::data_dir::DataDir;
use crate::database_url::Tls;
use crate::roots;
use crate::store::postgres::PrivatePostgres;

#[derive(Args)]
pub struct Location {
    /// Where keys and the private PostgreSQL are kept; DATABASE_URL names another database
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

/// A database that can be reached for as long as this is kept.
pub struct Database {
    pub url: String,
    pub is_private: bool,
    _started: Option<PrivatePostgres>,
}

impl Location {
    pub fn data_dir(&self) -> Result<DataDir> {
        DataDir::open(self.data_dir.clone())
    }

    /// DATABASE_URL, or else the private PostgreSQL, which is started unless `serve` has it
    /// running. Call it on the main thread, which a private server's life is tied to.
    pub fn open(&self) -> Result<Database> {
        if setting("DATABASE_URL").is_none() {
            if let Some(given) = &self.data_dir {
                ensure!(given.is_dir(), "{} holds no database: it is no folder", given.display());
            }
            let data = self.data_dir()?;
            ensure!(
                PrivatePostgres::exists(&data),
                "{} holds no database: choose another --data-dir, or set DATABASE_URL",
                data.path().display()
            );
        }
        self.open_or_create()
    }

    /// As [`Self::open`], but a data directory that has no database is given one.
    pub fn open_or_create(&self) -> Result<Database> {
        if let Some(url) = setting("DATABASE_URL") {
            return Ok(Database { url, is_private: false, _started: None });
        }
        let data = self.data_dir()?;
        if let Some(url) = PrivatePostgres::running(&data)? {
            return Ok(Database { url, is_private: true, _started: None });
        }
        let started = PrivatePostgres::start(&data)?;
        Ok(Database { url: started.url(), is_private: true, _started: Some(started) })
    }
}

/// If DATABASE_URL names root certificates, makes them the only ones that this process trusts.
///
/// # Safety
///
/// The process must have no other thread.
#[allow(unsafe_code)]
pub unsafe fn trust_only_its_roots() {
    // A URL that is wrong is reported when it is used.
    if let Some(file) = setting("DATABASE_URL").and_then(|url| Tls::of(&url).ok()?.roots) {
        // SAFETY: the caller promises that there is no other thread.
        unsafe { roots::trust_only(&file) };
    }
}
