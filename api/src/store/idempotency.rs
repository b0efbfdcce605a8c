//! Idempotency keys. An append uses one up in the statement that stores its events, and any other
//! write does so with [`claim`].

use std::ops::RangeInclusive;

use matchbook_domain::Digest;
use serde_json::Value;
use sqlx::postgres::PgRow;
use sqlx::{PgExecutor, Row};
use uuid::Uuid;

use super::Result;
use super::columns::Columns;

#[derive(Clone, Debug)]
pub struct Key {
    pub key: String,
    /// Covers the request's path and body.
    pub request: Digest,
}

/// The write that used a key. An append has a stream and events, and any other write an outcome.
pub struct Used {
    pub request: Digest,
    pub stream: Uuid,
    pub events: RangeInclusive<u32>,
    pub outcome: Value,
}

/// Finds the write that used a key.
///
/// After a crash or a cancelled wait, a primary can show a commit that its synchronous standby
/// lacks, and a retry must not be acknowledged from that. Taking a row lock makes this read commit
/// like a write, so it waits for the standby.
pub async fn find(db: impl PgExecutor<'_>, token: Uuid, key: &str) -> Result<Option<Used>> {
    let select = sqlx::query(
        "SELECT request, stream, coalesce(first_seq, 0) AS first_seq,
             coalesce(last_seq, 0) AS last_seq, coalesce(outcome, 'null') AS outcome
         FROM idempotency_keys WHERE token = $1 AND key = $2 FOR KEY SHARE",
    );
    let read = |row: PgRow| {
        Ok(Used {
            request: row.digest("request")?,
            stream: row.try_get::<Option<Uuid>, _>("stream")?.unwrap_or_default(),
            events: row.unsigned("first_seq")?..=row.unsigned("last_seq")?,
            outcome: row.try_get("outcome")?,
        })
    };
    Ok(select.bind(token).bind(key).try_map(read).fetch_optional(db).await?)
}

/// Uses up a key for a write that appends no events. False if another request has used it.
pub async fn claim(
    db: impl PgExecutor<'_>,
    token: Uuid,
    key: &Key,
    outcome: &Value,
) -> Result<bool> {
    let insert = sqlx::query(
        "INSERT INTO idempotency_keys (token, key, request, outcome) VALUES ($1, $2, $3, $4)
         ON CONFLICT DO NOTHING",
    );
    let insert = insert.bind(token).bind(&key.key).bind(key.request.0).bind(outcome);
    Ok(insert.execute(db).await?.rows_affected() == 1)
}
