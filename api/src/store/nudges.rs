//! The count of a tournament's changes outside its chain, which live streams watch.

use sqlx::PgExecutor;
use uuid::Uuid;

use super::Result;

/// Counts a change, and gives the tournament if it exists.
pub async fn of_tournament(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<Uuid>> {
    let update = "UPDATE tournaments SET nudges = nudges + 1 WHERE id = $1 RETURNING id";
    Ok(sqlx::query_scalar(update).bind(id).fetch_optional(db).await?)
}

/// Counts a change in the match's tournament, and gives that tournament if there is one.
pub async fn of_match(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<Uuid>> {
    let update = sqlx::query_scalar(
        "UPDATE tournaments SET nudges = nudges + 1
         WHERE id = (SELECT tournament FROM matches WHERE id = $1) RETURNING id",
    );
    Ok(update.bind(id).fetch_optional(db).await?)
}

pub async fn count(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<i64>> {
    let select = sqlx::query_scalar("SELECT nudges FROM tournaments WHERE id = $1");
    Ok(select.bind(id).fetch_optional(db).await?)
}

/// For each stream, a number that changes with every event and every nudge. A match's is its `seq`.
pub async fn marks(db: impl PgExecutor<'_>, streams: &[Uuid]) -> Result<Vec<(Uuid, u32)>> {
    let select = sqlx::query_as(
        "SELECT id, seq + coalesce(nudges, 0) FROM streams LEFT JOIN tournaments USING (id)
         WHERE id = ANY($1)",
    );
    let marks: Vec<(Uuid, i64)> = select.bind(streams).fetch_all(db).await?;
    Ok(marks.into_iter().map(|(id, mark)| (id, mark as u32)).collect())
}
