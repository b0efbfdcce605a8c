//! Idempotency keys. An append uses one up, in the statement that stores its events.

use std::ops::RangeInclusive;

use matchbook_domain::Digest;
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

/// The append that used a key.
pub struct Used {
    pub request: Digest,
    pub stream: Uuid,
    pub events: RangeInclusive<u32>,
}

/// Finds the append that used a key.
///
/// After a crash or a cancelled wait, a primary can show a commit that its synchronous standby
/// lacks, and a retry must not be acknowledged from that. Taking a row lock makes this read commit
/// like a write, so it waits for the standby.
pub async fn find(db: impl PgExecutor<'_>, token: Uuid, key: &str) -> Result<Option<Used>> {
    Ok(sqlx::query("SELECT * FROM idempotency_keys WHERE token = $1 AND key = $2 FOR KEY SHARE")
        .bind(token)
        .bind(key)
        .try_map(|row: PgRow| {
            Ok(Used {
                request: row.digest("request")?,
                stream: row.try_get("stream")?,
                events: row.unsigned("first_seq")?..=row.unsigned("last_seq")?,
            })
        })
        .fetch_optional(db)
        .await?)
}
