//! The whole database as gzipped SQL, through PostgreSQL's own `pg_dump` and `psql`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;
use percent_encoding::percent_decode_str;
use sqlx::Connection;

use super::postgres::client_program;

/// Starts the epoch after a restore. Its number comes from the clock, so that two restores of one
/// backup get different epochs.
const NEW_EPOCH: &str = "
    RESET search_path;
    INSERT INTO epochs (epoch)
    SELECT greatest(max(epoch) + 1, extract(epoch FROM now() - '2025-01-01Z')::integer) FROM epochs;
";

pub struct Dumper {
    url: String,
    /// The folder of the server's own programs, if it is on this machine.
    programs: Option<PathBuf>,
    tables: Vec<String>,
}

impl Dumper {
    pub async fn connect(url: &str, is_private: bool) -> Result<Self> {
        let mut db = super::connect_once(url).await?;
        let tables = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()";
        let tables = sqlx::query_scalar(tables).fetch_all(&mut db).await?;
        let mut programs = None;
        if is_private {
            let select = sqlx::query_scalar("SELECT setting FROM pg_config WHERE name = 'BINDIR'");
            let folder: String = select.fetch_one(&mut db).await?;
            programs = Some(folder.into());
        }
        db.close().await?;
        Ok(Self { url: url.to_owned(), programs, tables })
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Writes the database as it is at one instant.
    pub fn dump(&self, to: &File) -> Result<()> {
        let is_ours = self.tables.iter().any(|table| table == "epochs");
        ensure!(is_ours, "this is not a Matchbook database");
        let mut pg_dump = self.command("pg_dump")?;
        pg_dump.args(["--no-owner", "--no-privileges", "--compress=6"]).stdin(Stdio::null());
        let exit = pg_dump.stdout(to.try_clone()?).status().context("cannot run pg_dump")?;
        ensure!(exit.success(), "pg_dump failed ({exit})");
        Ok(())
    }

    /// Loads a dump and starts a new epoch, in one transaction.
    pub fn load(&self, dump: impl Read) -> Result<()> {
        let mut psql = self.command("psql")?;
        psql.args(["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"]);
        let psql = psql.stdin(Stdio::piped()).stdout(Stdio::null()).spawn();
        let mut psql = psql.context("cannot run psql")?;
        let sent = psql.stdin.take().map(|mut sql| {
            writeln!(sql, "BEGIN;")?;
            // This fails on a wrong checksum too, and then nothing is committed.
            io::copy(&mut MultiGzDecoder::new(dump), &mut sql)?;
            writeln!(sql, "{NEW_EPOCH}")?;
            writeln!(sql, "COMMIT;")
        });
        let exit = psql.wait()?;
        match sent.transpose() {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(error).context("the backup is damaged")
            }
            sent => {
                ensure!(sent.is_ok() && exit.success(), "psql failed ({exit})");
                Ok(())
            }
        }
    }

    fn command(&self, program: &str) -> Result<Command> {
        let mut command = Command::new(client_program(program, self.programs.as_deref())?);
        // The password goes in the environment, since any user of the machine can read a command
        // line.
        let (url, password) = without_password(&self.url);
        command.arg("--dbname").arg(url).envs(password.map(|password| ("PGPASSWORD", password)));
        Ok(command)
    }
}

fn without_password(url: &str) -> (String, Option<String>) {
    let split = || {
        let (scheme, rest) = url.split_once("://")?;
        let at = rest.split(['/', '?']).next()?.rfind('@')?;
        let (user, password) = rest[..at].split_once(':')?;
        let password = percent_decode_str(password).decode_utf8_lossy().into_owned();
        Some((format!("{scheme}://{user}{}", &rest[at..]), Some(password)))
    };
    split().unwrap_or_else(|| (url.to_owned(), None))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_taken_out_of_the_url() {
        let (url, password) = without_password("postgres://ash:p%40ss:5%@db:5432/x?user=a@b");
        assert_eq!(url, "postgres://ash@db:5432/x?user=a@b");
        assert_eq!(password.unwrap(), "p@ss:5%");
        assert_eq!(without_password("postgres://ash@db:5432/x").1, None);
    }
}
