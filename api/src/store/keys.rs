//! The public keys that have signed for this database.

use chrono::{DateTime, Utc};
use matchbook_domain::record::PublicKey;
use sqlx::PgExecutor;

pub async fn register(db: impl PgExecutor<'_>, key: PublicKey) -> sqlx::Result<()> {
    let insert = sqlx::query("INSERT INTO public_keys (key) VALUES ($1) ON CONFLICT DO NOTHING");
    insert.bind(key.0).execute(db).await.map(drop)
}

/// Each key with the time of its first use, newest first, starting after the key `after`.
pub async fn newest(
    db: impl PgExecutor<'_>,
    after: Option<PublicKey>,
    limit: i64,
) -> sqlx::Result<Vec<(PublicKey, DateTime<Utc>)>> {
    sqlx::query_as(
        "SELECT key, first_used_at FROM public_keys
         WHERE $1::bytea IS NULL
             OR (first_used_at, key) < (SELECT first_used_at, key FROM public_keys WHERE key = $1)
         ORDER BY first_used_at DESC, key DESC LIMIT $2",
    )
    .bind(after.map(|key| key.0))
    .bind(limit)
    .fetch_all(db)
    .await
    .map(|rows| rows.into_iter().map(|(key, at)| (PublicKey(key), at)).collect())
}
