//! Finds the rulings that bear on a tournament.

use matchbook_domain::PenaltyKind;
use matchbook_domain::tournament::EntrantId;
use sqlx::postgres::PgRow;
use sqlx::{PgExecutor, Row};
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, word};

/// Those of the matches that have a ruling. The condition must stay that of the index
/// `events_with_rulings`.
pub async fn ruled_matches(db: impl PgExecutor<'_>, matches: &[Uuid]) -> Result<Vec<Uuid>> {
    let select = sqlx::query_scalar(
        r#"SELECT DISTINCT stream FROM events
           WHERE stream = ANY($1) AND position('"extension_minutes"'::bytea IN body) > 0"#,
    );
    Ok(select.bind(matches).fetch_all(db).await?)
}

/// Each overturned Disqualification penalty: its entrant, its match and its ruling.
pub async fn overturned_disqualifications(
    db: impl PgExecutor<'_>,
    tournament: Uuid,
) -> Result<Vec<(EntrantId, Uuid, u32)>> {
    let found = sqlx::query(
        "SELECT number, p.match, p.seq FROM entrants e JOIN penalties p USING (player)
         JOIN matches m ON m.id = p.match AND m.tournament = e.tournament
         WHERE e.tournament = $1 AND penalty = $2 AND overturned ORDER BY number",
    )
    .bind(tournament)
    .bind(word(PenaltyKind::Disqualification))
    .try_map(|row: PgRow| {
        Ok((EntrantId(row.unsigned("number")?), row.try_get("match")?, row.unsigned("seq")?))
    })
    .fetch_all(db)
    .await?;
    Ok(found)
}
