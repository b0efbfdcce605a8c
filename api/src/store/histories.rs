//! The projections of a match's summary.

use matchbook_domain::record::{MatchResult, ResultKind, Seat, Summary};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor};
use utoipa::ToSchema;
use uuid::Uuid;

use super::columns::{integer, word};

/// How a match ended for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SeatOutcome {
    Win,
    Loss,
    Draw,
}

impl SeatOutcome {
    pub fn of(result: &MatchResult, seat: Seat) -> Self {
        match result.outcome {
            ResultKind::Win if result.winner == Some(seat) => Self::Win,
            ResultKind::Win | ResultKind::DoubleLoss => Self::Loss,
            ResultKind::Draw => Self::Draw,
        }
    }
}

/// Writes the rows that derive from the match's summary at `seq`. The caller holds its head.
pub async fn project(
    db: &mut PgConnection,
    id: Uuid,
    seq: u32,
    summary: &Summary,
) -> sqlx::Result<()> {
    let outcome = |seat| summary.result.as_ref().map(|result| word(SeatOutcome::of(result, seat)));
    let outcomes: Vec<_> = (0..).map(Seat).take(summary.seats.len()).map(outcome).collect();
    sqlx::query(
        "WITH summarised AS (
             INSERT INTO summaries (match, seq, summary) VALUES ($1, $2, $3)
             ON CONFLICT (match) DO UPDATE SET seq = excluded.seq, summary = excluded.summary
         )
         INSERT INTO histories (match, seat, player, opened_at, ruleset, outcome)
         SELECT match, seat, player, opened_at, ruleset, ($4::text[])[seat + 1]
         FROM seats JOIN matches ON matches.id = seats.match
         WHERE match = $1 AND player IS NOT NULL
         ON CONFLICT (match, seat) DO UPDATE SET outcome = excluded.outcome",
    )
    .bind(id)
    .bind(integer(seq))
    .bind(Json(summary))
    .bind(outcomes)
    .execute(db)
    .await
    .map(drop)
}

/// A player's matches, newest first, starting after the match `after`.
pub async fn matches_of(
    db: impl PgExecutor<'_>,
    player: Uuid,
    after: Option<Uuid>,
    limit: i64,
) -> sqlx::Result<Vec<Uuid>> {
    sqlx::query_scalar(
        "SELECT match FROM histories
         WHERE player = $1 AND (opened_at, match) < (
             coalesce((SELECT opened_at FROM matches WHERE id = $2), 'infinity'), $2
         )
         ORDER BY opened_at DESC, match DESC LIMIT $3",
    )
    .bind(player)
    .bind(after.unwrap_or(Uuid::max()))
    .bind(limit)
    .fetch_all(db)
    .await
}
