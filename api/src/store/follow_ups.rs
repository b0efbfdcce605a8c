//! The queue of changed matches whose ratings or tournament must be updated after commit.

use serde::Serialize;
use sqlx::{FromRow, PgConnection, PgExecutor};
use uuid::Uuid;

use super::Result;
use super::columns::word;

/// What must be brought up to date with a changed match. It is stored in the column `follower`.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FollowUpKind {
    Ratings,
    /// Queued only for matches that are in a tournament.
    Tournament,
}

impl FollowUpKind {
    pub const ALL: [Self; 2] = [Self::Ratings, Self::Tournament];
}

#[derive(Clone, Copy, FromRow)]
pub struct FollowUp {
    pub id: i64,
    pub r#match: Uuid,
}

/// Queues each match for those of `kinds` that it concerns.
pub async fn enqueue(
    db: impl PgExecutor<'_>,
    matches: &[Uuid],
    kinds: &[FollowUpKind],
) -> Result<()> {
    sqlx::query(
        "INSERT INTO follow_ups (follower, match, opened_at)
         SELECT follower, id, opened_at FROM matches, unnest($2::text[]) AS follower
         WHERE id = ANY($1) AND (follower <> $3 OR tournament IS NOT NULL)",
    )
    .bind(matches)
    .bind(kinds.iter().map(word).collect::<Vec<_>>())
    .bind(word(FollowUpKind::Tournament))
    .execute(db)
    .await?;
    Ok(())
}

/// How many follow-ups are due, whether or not a worker holds them.
pub async fn waiting(db: impl PgExecutor<'_>, kind: FollowUpKind) -> Result<u64> {
    let count =
        sqlx::query_scalar("SELECT count(*) FROM follow_ups WHERE follower = $1 AND due <= now()");
    Ok(count.bind(word(kind)).fetch_one(db).await.map(i64::cast_unsigned)?)
}

/// Locks the oldest matches' follow-ups that no other worker holds. If this worker crashes, the
/// locks are released and another takes over.
pub async fn claim(db: &mut PgConnection, kind: FollowUpKind, limit: i64) -> Result<Vec<FollowUp>> {
    let found = sqlx::query_as(
        "SELECT id, match FROM follow_ups WHERE follower = $1 AND due <= now()
         ORDER BY opened_at, match LIMIT $2 FOR UPDATE SKIP LOCKED",
    )
    .bind(word(kind))
    .bind(limit)
    .fetch_all(db)
    .await?;
    Ok(found)
}

/// Removes the claimed follow-ups, except that the `failed` ones are tried again shortly.
pub async fn settle(db: &mut PgConnection, claimed: &[FollowUp], failed: &[i64]) -> Result<()> {
    sqlx::query(
        "WITH done AS (DELETE FROM follow_ups WHERE id = ANY($1) AND id <> ALL($2))
         UPDATE follow_ups SET due = now() + interval '5 seconds' WHERE id = ANY($2)",
    )
    .bind(claimed.iter().map(|follow_up| follow_up.id).collect::<Vec<_>>())
    .bind(failed)
    .execute(db)
    .await?;
    Ok(())
}
