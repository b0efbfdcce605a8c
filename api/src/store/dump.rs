//! The whole database as gzipped SQL. PostgreSQL's own `pg_dump` writes it. It is loaded without
//! `psql`, whose versions do not all read each other's dumps.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::dial::{Route, dial};
use super::postgres::pg_dump_for;
use crate::{database_url, roots};

/// How many bytes of a table's rows are sent at a time.
const CHUNK: usize = 1 << 16;

/// Starts the epoch after a restore. Its number comes from the clock, so that two restores of one
/// backup get different epochs.
const NEW_EPOCH: &str = "
    RESET search_path;
    INSERT INTO epochs (epoch)
    SELECT greatest(max(epoch) + 1, extract(epoch FROM now() - '2025-01-01Z')::integer) FROM epochs;
";

pub struct Dumper {
    url: String,
    route: Route,
    server_major: u32,
    /// The folder of the server's own programs, if it is on this machine.
    programs: Option<PathBuf>,
    tables: Vec<String>,
}

impl Dumper {
    pub async fn connect(url: &str, is_private: bool) -> Result<Self> {
        let (mut db, route) = dial(url).await?;
        let version = db.server_version_num().context("the server does not tell its version")?;
        let tables = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()";
        let tables = sqlx::query_scalar(tables).fetch_all(&mut db).await?;
        let mut programs = None;
        if is_private {
            let select = sqlx::query_scalar("SELECT setting FROM pg_config WHERE name = 'BINDIR'");
            let folder: String = select.fetch_one(&mut db).await?;
            programs = Some(folder.into());
        }
        db.close().await?;
        Ok(Self { url: url.to_owned(), route, server_major: version / 10_000, programs, tables })
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Writes the database as it is at one instant.
    pub fn dump(&self, to: &File) -> Result<()> {
        let is_ours = self.tables.iter().any(|table| table == "epochs");
        ensure!(is_ours, "this is not a Matchbook database");
        let mut pg_dump = Command::new(pg_dump_for(self.server_major, self.programs.as_deref())?);
        let (url, variables) = database_url::for_libpq(&self.url);
        pg_dump.arg("--dbname").arg(url).envs(variables);

        let Route { ssl_mode, roots: named_roots, .. } = &self.route;
        let needs_system_roots = *ssl_mode == "verify-full" && named_roots.is_none();
        let system_roots = needs_system_roots.then(roots::as_file).transpose()?;
        pg_dump.env("PGSSLMODE", ssl_mode);
        match named_roots.as_deref().or(system_roots.as_ref().map(|file| file.path())) {
            Some(file) => pg_dump.env("PGSSLROOTCERT", file),
            None => pg_dump.env_remove("PGSSLROOTCERT"),
        };

        pg_dump.args(["--no-owner", "--no-privileges", "--compress=6"]).stdin(Stdio::null());
        let exit = pg_dump.stdout(to.try_clone()?).status().context("cannot run pg_dump")?;
        ensure!(exit.success(), "pg_dump failed ({exit})");
        Ok(())
    }

    /// Loads a dump and starts a new epoch, in one transaction.
    pub async fn load(&self, dump: impl Read) -> Result<()> {
        let mut db = PgConnection::connect_with(&self.route.options).await?;
        let mut transaction = db.begin().await?;
        run_script(&mut transaction, BufReader::new(MultiGzDecoder::new(dump))).await?;
        sqlx::raw_sql(NEW_EPOCH).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(db.close().await?)
    }
}

/// Runs what `pg_dump` wrote: a header of settings, and then statements, with each table's rows
/// after its `COPY`. Users' text is only ever in those rows.
async fn run_script(db: &mut PgConnection, mut script: impl BufRead) -> Result<()> {
    let settings = sqlx::query_scalar("SELECT lower(name) FROM pg_settings");
    let settings: Vec<String> = settings.fetch_all(&mut *db).await?;
    // A newer `pg_dump` switches off features that an older server does not have.
    let sets_unknown = |line: &str| {
        let setting = line.strip_prefix("SET ").and_then(|rest| rest.split_once(" = "));
        setting.is_some_and(|(name, _)| !settings.contains(&name.to_lowercase()))
    };

    let (mut statements, mut line, mut is_header) = (String::new(), String::new(), true);
    while script.read_line(&mut line).context("the backup is damaged")? > 0 {
        is_header &= !line.starts_with("-- Name: ");
        // These two switch the commands of `psql` off and on, and none of those is run here.
        let is_for_psql = line.starts_with("\\restrict ") || line.starts_with("\\unrestrict ");
        if line.starts_with("COPY ") && line.ends_with(" stdin;\n") {
            sqlx::raw_sql(AssertSqlSafe(std::mem::take(&mut statements))).execute(&mut *db).await?;
            copy_rows(db, &line, &mut script).await?;
        } else if !(is_for_psql || is_header && sets_unknown(&line)) {
            statements += &line;
        }
        line.clear();
    }
    sqlx::raw_sql(AssertSqlSafe(statements)).execute(db).await?;
    Ok(())
}

/// Sends the rows up to the line `\.`. No row can be that line, since its backslashes are doubled.
async fn copy_rows(db: &mut PgConnection, copy: &str, script: &mut impl BufRead) -> Result<()> {
    let mut table = db.copy_in_raw(copy).await?;
    let mut rows = Vec::new();
    loop {
        let start = rows.len();
        let length = script.read_until(b'\n', &mut rows).context("the backup is damaged")?;
        ensure!(length > 0, "the backup ends in the middle of a table");
        if rows[start..] == *b"\\.\n" {
            table.send(&rows[..start]).await?;
            table.finish().await?;
            return Ok(());
        }
        if rows.len() >= CHUNK {
            table.send(rows.as_slice()).await?;
            rows.clear();
        }
    }
}
