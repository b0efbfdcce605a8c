//! The projections of a match's summary.

use matchbook_domain::people::{self, SeatOutcome};
use matchbook_domain::{Seat, Summary, Tally};
use serde::Serialize;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{PgConnection, Row};
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, integer};
use super::follow_ups::{self, FollowUpKind};

/// What `histories` keeps of one seat.
#[derive(Serialize)]
struct SeatRow<'a> {
    seat: u8,
    outcome: Option<SeatOutcome>,
    side: Option<&'a str>,
    games: Vec<GameRow>,
    /// `None` unless moves were recorded.
    tally: Option<Tally>,
}

#[derive(Serialize)]
struct GameRow {
    first: Option<bool>,
    outcome: SeatOutcome,
}

fn seat_rows(summary: &Summary) -> Vec<SeatRow<'_>> {
    let was_played = summary.games.iter().any(|game| game.turns > 0);
    let rows = (0..).map(Seat).zip(&summary.seats).map(|(seat, own)| {
        let games = people::official_games(summary, seat).into_iter().map(|(game, outcome)| {
            GameRow { first: game.first.map(|first| first == seat), outcome }
        });
        SeatRow {
            seat: seat.0,
            outcome: summary.result.as_ref().map(|result| SeatOutcome::of(result, seat)),
            side: own.side.as_deref(),
            games: games.collect(),
            tally: (was_played || own.tally != Tally::default()).then_some(own.tally),
        }
    });
    rows.collect()
}

/// Writes the rows that derive from the match's summary at `seq`, and queues its follow-ups. The
/// caller has locked the match's head.
pub async fn project(db: &mut PgConnection, id: Uuid, seq: u32, summary: &Summary) -> Result<()> {
    write_rows(db, id, seq, summary).await?;
    follow_ups::enqueue(db, &[id], &FollowUpKind::ALL).await
}

/// The same for new matches. One that has no result is of no concern to ratings or standings.
pub async fn project_new(db: &mut PgConnection, matches: &[(Uuid, u32, Summary)]) -> Result<()> {
    let mut finished = Vec::new();
    for (id, seq, summary) in matches {
        write_rows(db, *id, *seq, summary).await?;
        finished.extend(summary.result.as_ref().map(|_| *id));
    }
    if !finished.is_empty() {
        follow_ups::enqueue(db, &finished, &FollowUpKind::ALL).await?;
    }
    Ok(())
}

async fn write_rows(db: &mut PgConnection, id: Uuid, seq: u32, summary: &Summary) -> Result<()> {
    sqlx::query(include_str!("project.sql"))
        .bind(id)
        .bind(integer(seq))
        .bind(Json(summary))
        .bind(Json(seat_rows(summary)))
        .execute(db)
        .await?;
    Ok(())
}

/// Removes a match from all histories. The caller has locked the match's head.
pub async fn clear(db: &mut PgConnection, id: Uuid) -> Result<()> {
    let delete = "WITH met AS (DELETE FROM meetings WHERE match = $1)
                  DELETE FROM histories WHERE match = $1";
    sqlx::query(delete).bind(id).execute(db).await?;
    Ok(())
}

/// Projects a match again after a change outside its chain, such as to who sat in it.
pub(super) async fn refresh(db: &mut PgConnection, id: Uuid) -> Result<()> {
    super::streams::lock(db, id).await?;
    clear(db, id).await?;
    let stored = sqlx::query("SELECT seq, summary FROM summaries WHERE match = $1")
        .bind(id)
        .try_map(|row: PgRow| Ok((row.unsigned("seq")?, row.try_get("summary")?)));
    match stored.fetch_optional(&mut *db).await? {
        Some((seq, Json(summary))) => project(db, id, seq, &summary).await,
        None => Ok(()),
    }
}
