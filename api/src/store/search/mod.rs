//! The projection that searches read: which cards were played, by which archetypes, and how those
//! fared. This file has its queue. One writer at a time empties it, under [`lock`].

pub mod finding;
pub mod rows;
pub mod totals;

use matchbook_domain::{Role, decks, name_key};
use sqlx::{PgConnection, PgExecutor};
use uuid::Uuid;

use super::Result;
use crate::access::{Caller, Scope};

/// Three names must fit in an entry of an index.
const MAX_NAME: usize = 120;
/// How many open matches, and how many delayed ones, are watched: those that changed last.
const WATCHED: i64 = 2000;

/// A name as it is kept. An imported file may hold a longer one, or a NUL.
fn kept(name: &str) -> String {
    name.chars().filter(|c| !c.is_control()).take(MAX_NAME).collect()
}

/// A name in the form that is compared.
fn key(name: &str) -> String {
    kept(&name_key(name))
}

fn card_key(name: &str) -> String {
    kept(&decks::card_key(name))
}

/// Whose moves a caller sees before they are public, in the terms that SQL can test.
struct Sight {
    everywhere: bool,
    scope: Scope,
}

impl Sight {
    fn of(caller: Caller) -> Self {
        let grant = caller.0.filter(|grant| grant.sees_moves(grant.scope()));
        Self {
            everywhere: grant.is_some_and(|grant| grant.role == Role::Admin),
            scope: grant.map(|grant| grant.scope()).unwrap_or_default(),
        }
    }
}

/// Queues every match of a ruleset, whose old rows are read until they are replaced. Call it in the
/// transaction that changes the rules.
pub async fn queue_ruleset(db: &mut PgConnection, ruleset: &str) -> Result<()> {
    // Otherwise a match that is opened meanwhile could be named by the old rules, and not queued.
    lock(db).await?;
    let insert = "INSERT INTO search_queue (match)
                  SELECT id FROM matches WHERE ruleset = $1 ORDER BY opened_at, id";
    sqlx::query(insert).bind(ruleset).execute(db).await?;
    Ok(())
}

/// Queues a match, whose old rows are never read again.
pub async fn withdraw(db: impl PgExecutor<'_>, id: Uuid) -> Result<()> {
    let insert = "INSERT INTO search_queue (match, withdraws) VALUES ($1, true)";
    sqlx::query(insert).bind(id).execute(db).await?;
    Ok(())
}

/// As [`withdraw`], for each match of a tournament.
pub async fn withdraw_tournament(db: impl PgExecutor<'_>, id: Uuid) -> Result<()> {
    let insert = "INSERT INTO search_queue (match, withdraws)
                  SELECT id, true FROM matches WHERE tournament = $1";
    sqlx::query(insert).bind(id).execute(db).await?;
    Ok(())
}

/// Waits to be the only writer until the transaction ends.
pub async fn lock(db: &mut PgConnection) -> Result<()> {
    // These tables start empty, and a plan that was cached then would go on scanning them.
    let lock = "SET LOCAL enable_seqscan = off; SELECT pg_advisory_xact_lock(hashtext('search'))";
    sqlx::raw_sql(lock).execute(db).await?;
    Ok(())
}

/// Removes the rows of every match that was withdrawn. The matches stay queued.
pub async fn remove_withdrawn(db: &mut PgConnection) -> Result<()> {
    let update = "UPDATE search_queue SET withdraws = false WHERE withdraws RETURNING match";
    let withdrawn = sqlx::query_scalar(update).fetch_all(&mut *db).await?;
    if withdrawn.is_empty() { Ok(()) } else { rows::remove(db, &withdrawn).await }
}

/// The matches that were queued last, so that a new one does not wait behind a backlog.
pub async fn queued(db: impl PgExecutor<'_>, limit: i64) -> Result<Vec<Uuid>> {
    let select = sqlx::query_scalar("SELECT match FROM search_queue ORDER BY id DESC LIMIT $1");
    Ok(select.bind(limit).fetch_all(db).await?)
}

/// The watched matches that have moved on, or of which more has become public, oldest rows first.
pub async fn outdated(db: impl PgExecutor<'_>, open_too: bool, limit: i64) -> Result<Vec<Uuid>> {
    let select = sqlx::query_scalar(
        "SELECT match FROM (
             (SELECT * FROM search_watches WHERE NOT is_open ORDER BY written_at DESC LIMIT $2)
             UNION ALL
             (SELECT * FROM search_watches WHERE is_open AND $1 ORDER BY written_at DESC LIMIT $2)
         ) w
         WHERE is_open AND seq <> (SELECT seq FROM streams WHERE id = match)
             OR withheld IS NOT NULL AND now() - interval '15 minutes'
                 >= (SELECT at FROM events WHERE stream = match AND seq = withheld)
         ORDER BY written_at LIMIT $3",
    );
    Ok(select.bind(open_too).bind(WATCHED).bind(limit).fetch_all(db).await?)
}

/// Those of these finished matches that are queued, or of which more has become public.
pub async fn behind(db: impl PgExecutor<'_>, matches: &[Uuid], limit: i64) -> Result<Vec<Uuid>> {
    let select = sqlx::query_scalar(
        "SELECT match FROM search_queue WHERE match = ANY($1)
         UNION
         SELECT match FROM search_watches WHERE match = ANY($1) AND now() - interval '15 minutes'
             >= (SELECT at FROM events WHERE stream = match AND seq = withheld)
         LIMIT $2",
    );
    Ok(select.bind(matches).bind(limit).fetch_all(db).await?)
}

/// Takes matches off the queue. Do it before reading them, so that a later change stays queued.
pub async fn take(db: &mut PgConnection, matches: &[Uuid]) -> Result<()> {
    sqlx::query("DELETE FROM search_queue WHERE match = ANY($1)").bind(matches).execute(db).await?;
    Ok(())
}

/// The matches whose rows may rightly be behind.
pub async fn unsettled(db: impl PgExecutor<'_>) -> Result<Vec<Uuid>> {
    Ok(sqlx::query_scalar("SELECT match FROM unsettled_searches").fetch_all(db).await?)
}
