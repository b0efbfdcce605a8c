//! Imported battle logs.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use matchbook_domain::Digest;
use serde_json::Value;
use sqlx::{PgConnection, PgExecutor};
use uuid::Uuid;

use super::Result;

/// Makes other imports wait for the transaction, so that a log or a handle is added once.
pub async fn lock(db: &mut PgConnection) -> Result<()> {
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('imports'))").execute(db).await?;
    Ok(())
}

/// The match that a log gave, and what was reported of it.
pub async fn find(
    db: impl PgExecutor<'_>,
    fingerprint: Digest,
) -> Result<Option<(Uuid, Option<Value>)>> {
    let select = sqlx::query_as("SELECT match, report FROM imported_logs WHERE fingerprint = $1");
    Ok(select.bind(fingerprint.0).fetch_optional(db).await?)
}

/// Whether a match came from a battle log, and whether its tournament came from a TOM file.
pub async fn files_of(db: impl PgExecutor<'_>, id: Uuid) -> Result<(bool, bool)> {
    let select = sqlx::query_as(
        "SELECT EXISTS (SELECT FROM imported_logs WHERE match = $1), EXISTS (
             SELECT FROM matches m JOIN tournaments t ON t.id = m.tournament
             WHERE m.id = $1 AND tom_alias IS NOT NULL
         )",
    );
    Ok(select.bind(id).fetch_one(db).await?)
}

/// For each seat of a match in order: the match's date, the player and the deck's name.
pub async fn seats(
    db: impl PgExecutor<'_>,
    id: Uuid,
) -> Result<Vec<(DateTime<Utc>, Option<Uuid>, Option<String>)>> {
    let select = sqlx::query_as(
        "SELECT opened_at, player, deck FROM seats JOIN matches ON id = match
         WHERE match = $1 ORDER BY seat",
    );
    Ok(select.bind(id).fetch_all(db).await?)
}

/// Why each line with a gap could not have happened.
pub async fn gaps(db: impl PgExecutor<'_>, id: Uuid) -> Result<BTreeMap<u32, String>> {
    let select = sqlx::query_as(
        "SELECT line, cause
         FROM imported_logs, jsonb_to_recordset(report -> 'gaps') AS gap (line integer, cause text)
         WHERE match = $1",
    );
    let rows: Vec<(i32, String)> = select.bind(id).fetch_all(db).await?;
    Ok(rows.into_iter().map(|(line, cause)| (line.cast_unsigned(), cause)).collect())
}

/// Records an import. If one of its players has been erased, the log's text and report are not
/// kept.
pub async fn insert(
    db: &mut PgConnection,
    fingerprint: Digest,
    id: Uuid,
    source: &[u8],
    report: &Value,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO imported_logs (fingerprint, match, source, report)
         SELECT $1, $2, CASE WHEN may_quote THEN $3::bytea END,
             CASE WHEN may_quote THEN $4::jsonb END
         FROM (
             SELECT bool_or(erased) IS NOT TRUE AS may_quote
             FROM seats JOIN players ON id = player WHERE match = $2
         ) seated",
    )
    .bind(fingerprint.0)
    .bind(id)
    .bind(source)
    .bind(report)
    .execute(db)
    .await?;
    Ok(())
}
