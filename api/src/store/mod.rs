//! All the SQL. A function takes an executor, or a connection when it must be in a transaction.

pub mod appender;
pub mod catalogues;
mod columns;
pub mod docket;
pub mod entrants;
pub mod follow_ups;
pub mod histories;
pub mod idempotency;
pub mod identity;
pub mod imports;
pub mod keys;
pub mod looks;
pub mod matches;
pub mod notes;
pub mod players;
pub mod postgres;
pub mod ratings;
pub mod records;
pub mod snapshot;
pub mod streams;
pub mod tokens;
pub mod tournaments;

use std::time::Duration;

use anyhow::Context;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{Connection, PgConnection, PgExecutor, PgPool};

/// Migrates the database, and opens a pool on it.
pub async fn connect(url: &str) -> anyhow::Result<PgPool> {
    // A pool would retry, and then report a time-out in place of the cause.
    let mut connection = connect_once(url).await?;
    matchbook_migrations::MIGRATOR.run(&mut connection).await.context("cannot migrate")?;
    connection.close().await?;
    Ok(PgPoolOptions::new()
        .max_connections(12)
        .acquire_timeout(Duration::from_secs(5))
        .test_before_acquire(false)
        // Compiling a query over a long history takes many times as long as running it.
        .after_connect(|db, _| {
            Box::pin(async { sqlx::raw_sql("SET jit = off").execute(db).await.map(drop) })
        })
        .connect_lazy(url)?)
}

async fn connect_once(url: &str) -> anyhow::Result<PgConnection> {
    let options: PgConnectOptions = url.parse().context("DATABASE_URL is no PostgreSQL URL")?;
    PgConnection::connect_with(&options).await.context("cannot connect to PostgreSQL")
}

/// The epoch that receipts carry.
pub async fn epoch(db: impl PgExecutor<'_>) -> sqlx::Result<u32> {
    let epoch: i32 = sqlx::query_scalar("SELECT max(epoch) FROM epochs").fetch_one(db).await?;
    Ok(epoch.cast_unsigned())
}

/// Whether the same statement may work later.
pub fn is_transient(error: &sqlx::Error) -> bool {
    use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls};
    match error {
        Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed => true,
        // Connection, read-only, rollback, resources, operator and system errors.
        Database(error) => error.code().is_some_and(|code| {
            ["08", "25006", "40", "53", "55", "57", "58"]
                .iter()
                .any(|class| code.starts_with(class))
        }),
        _ => false,
    }
}

pub fn is_duplicate(error: &sqlx::Error) -> bool {
    error.as_database_error().is_some_and(|error| error.is_unique_violation())
}
