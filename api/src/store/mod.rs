//! All the SQL. A function takes an executor, or a connection when it must be in a transaction.

pub mod aliases;
pub mod appender;
pub mod archetypes;
pub mod bindings;
pub mod catalogues;
mod columns;
mod dial;
pub mod dump;
pub mod entrants;
pub mod epochs;
mod error;
pub mod follow_ups;
pub mod histories;
pub mod hosts;
pub mod idempotency;
pub mod identity;
pub mod imports;
pub mod keys;
pub mod leagues;
pub mod link;
pub mod looks;
pub mod matches;
pub mod merges;
pub mod named_decks;
pub mod namesakes;
pub mod notes;
pub mod nudges;
pub mod penalties_and_calls;
pub mod players;
pub mod postgres;
pub mod ratings;
pub mod records;
pub mod rulings;
pub mod search;
pub mod self_service;
pub mod sign_ups;
pub mod snapshot;
pub mod streams;
pub mod tokens;
pub mod tournaments;

use std::time::Duration;

use anyhow::Context;
use sqlx::migrate::MigrateError;
use sqlx::pool::PoolConnection;
use sqlx::{Connection, PgConnection, PgExecutor, PgPool, Postgres, Transaction};

pub use self::error::{Result, StoreError};

/// Migrates the database and opens a pool. `patience` bounds the wait for a connection, and for a
/// lock.
pub async fn connect(url: &str, patience: Duration) -> anyhow::Result<PgPool> {
    // Connect directly first, because a pool would retry and then report a time-out in place of the
    // cause.
    let (mut connection, route) = dial::dial(url).await?;
    match matchbook_migrations::MIGRATOR.run(&mut connection).await {
        Err(MigrateError::VersionMissing(version)) => anyhow::bail!(
            "the database has migration {version}, from a newer Matchbook: upgrade this program"
        ),
        migrated => migrated.context("cannot migrate")?,
    }
    connection.close().await?;
    Ok(link::pool(route.options, patience))
}

async fn connect_once(url: &str) -> anyhow::Result<PgConnection> {
    Ok(dial::dial(url).await?.0)
}

pub async fn acquire(pool: &PgPool) -> Result<PoolConnection<Postgres>> {
    Ok(pool.acquire().await?)
}

pub async fn begin(pool: &PgPool) -> Result<Transaction<'static, Postgres>> {
    Ok(pool.begin().await?)
}

pub async fn commit(transaction: Transaction<'_, Postgres>) -> Result<()> {
    Ok(transaction.commit().await?)
}

/// Begins a part of a transaction that [`end_savepoint`] keeps or undoes.
pub async fn savepoint(db: &mut PgConnection) -> Result<()> {
    sqlx::raw_sql("SAVEPOINT part").execute(db).await?;
    Ok(())
}

pub async fn end_savepoint(db: &mut PgConnection, keep: bool) -> Result<()> {
    let end = if keep { "RELEASE part" } else { "ROLLBACK TO part; RELEASE part" };
    sqlx::raw_sql(end).execute(db).await?;
    Ok(())
}

/// The epoch that receipts carry.
pub async fn epoch(db: impl PgExecutor<'_>) -> Result<u32> {
    let epoch: i32 = sqlx::query_scalar("SELECT max(epoch) FROM epochs").fetch_one(db).await?;
    Ok(epoch.cast_unsigned())
}

/// Call this in a transaction that may add thousands of rows. A cached plan that was made for a
/// small table would scan the whole table for each new row.
pub async fn expect_growth(db: &mut PgConnection) -> Result<()> {
    sqlx::raw_sql("SET LOCAL enable_seqscan = off; DISCARD PLANS").execute(db).await?;
    Ok(())
}
