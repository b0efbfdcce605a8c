//! The first connection to a database. It settles the TLS mode for the later ones, and explains
//! what is wrong when there can be none.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection, Row};

use crate::database_url::Tls;

/// The error code for a connection that `pg_hba.conf` does not allow, with TLS or without.
const NOT_ALLOWED: &str = "28000";

/// A way to reach the database that has worked.
pub struct Route {
    pub options: PgConnectOptions,
    pub ssl_mode: &'static str,
    pub roots: Option<PathBuf>,
}

pub async fn dial(url: &str) -> Result<(PgConnection, Route)> {
    let given = parse(url)?;
    let is_socket = given.get_socket().is_some() || given.get_host().starts_with('/');
    // libpq ignores `sslmode` on a Unix socket.
    let tls = if is_socket { Tls { modes: vec!["disable"], roots: None } } else { Tls::of(url)? };

    let mut causes = Vec::new();
    for ssl_mode in tls.modes {
        // PgBouncer refuses a client that sends `extra_float_digits` as it connects.
        let options = parse(url)?.ssl_mode(ssl_mode.parse()?).extra_float_digits(None);
        let options = match &tls.roots {
            Some(file) => options.ssl_root_cert(file),
            None => options.ssl_root_cert_from_pem(Vec::new()),
        };
        match PgConnection::connect_with(&options).await {
            Ok(mut db) => {
                refuse_shared_session(&mut db, &options).await?;
                return Ok((db, Route { options, ssl_mode, roots: tls.roots }));
            }
            Err(error) => {
                let message = error.as_database_error().map(|it| it.message().to_owned());
                causes.push(message.unwrap_or_else(|| error.to_string()));
                if !may_depend_on_tls(&error) {
                    break;
                }
            }
        }
    }
    causes.dedup();
    Err(explain(&given, &causes.join("; then ")))
}

fn parse(url: &str) -> Result<PgConnectOptions> {
    url.parse().context("DATABASE_URL is no PostgreSQL URL")
}

fn may_depend_on_tls(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Tls(_) => true,
        // This is how rustls reports a failed handshake.
        sqlx::Error::Io(error) => error.kind() == ErrorKind::InvalidData,
        sqlx::Error::Database(error) => error.code().is_some_and(|code| code == NOT_ALLOWED),
        _ => false,
    }
}

fn explain(options: &PgConnectOptions, cause: &str) -> anyhow::Error {
    // sqlx asks for the time zone UTC, which PostgreSQL looks up in the system's files.
    let advice = if cause.contains("\"TimeZone\"") {
        "Install the package tzdata where PostgreSQL runs"
    } else if cause.contains("CaUsedAsEndEntity") || cause.contains("UnsupportedCertVersion") {
        // libpq accepts these certificates, but rustls does not.
        "Give the server an X.509 version 3 certificate with basicConstraints=CA:FALSE"
    } else {
        "Check DATABASE_URL, and that the server is running"
    };
    let (host, port) = (options.get_host(), options.get_port());
    anyhow!("cannot connect to PostgreSQL at {host}:{port}: {cause}. {advice}")
}

/// Prepared statements, settings and the lock on migrations all belong to a session. A pooler that
/// lends a session for one transaction at a time would mix them up, and only under load. Such a
/// pooler moves a client between server processes, or gives two clients the same one.
async fn refuse_shared_session(db: &mut PgConnection, options: &PgConnectOptions) -> Result<()> {
    let other = PgConnection::connect_with(options).await;
    let mut other = other.map_err(|error| explain(options, &error.to_string()))?;
    let (first, again) = (server_process(db).await?, server_process(db).await?);
    let others = server_process(&mut other).await?;
    other.close().await?;
    ensure!(
        first == again && first != others,
        "DATABASE_URL leads to a pooler that shares sessions between its clients: set \
         pool_mode = session in PgBouncer, or connect to PostgreSQL itself"
    );
    Ok(())
}

/// This prepares no statement, so it works through any pooler.
async fn server_process(db: &mut PgConnection) -> sqlx::Result<i32> {
    sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(db).await?.try_get(0)
}
