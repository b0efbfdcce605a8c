//! The public keys that have signed for this database.

use chrono::{DateTime, Utc};
use matchbook_domain::PublicKey;
use sqlx::PgExecutor;

use super::Result;

/// Whether the key is new, in a database that others have signed for.
pub async fn register(db: impl PgExecutor<'_>, key: PublicKey) -> Result<bool> {
    let insert = sqlx::query_scalar(
        "WITH new AS (INSERT INTO public_keys (key) VALUES ($1) ON CONFLICT DO NOTHING RETURNING key)
         SELECT EXISTS (SELECT FROM new) AND EXISTS (SELECT FROM public_keys)",
    );
    Ok(insert.bind(key.0).fetch_one(db).await?)
}

/// Each key with the time of its first use, newest first, starting after the key `after`.
pub async fn newest(
    db: impl PgExecutor<'_>,
    after: Option<PublicKey>,
    limit: i64,
) -> Result<Vec<(PublicKey, DateTime<Utc>)>> {
    let found = sqlx::query_as(
        "SELECT key, first_used_at FROM public_keys
         WHERE $1::bytea IS NULL
             OR (first_used_at, key) < (SELECT first_used_at, key FROM public_keys WHERE key = $1)
         ORDER BY first_used_at DESC, key DESC LIMIT $2",
    )
    .bind(after.map(|key| key.0))
    .bind(limit)
    .fetch_all(db)
    .await?;
    Ok(found.into_iter().map(|(key, at)| (PublicKey(key), at)).collect())
}
