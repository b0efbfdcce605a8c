//! What players do for themselves, as far as it is kept outside the chains.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use matchbook_domain::tournament::EntrantId;
use matchbook_domain::{Category, PenaltyKind, Seat, Severity};
use serde::{Deserialize, Serialize};
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, Row};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, integer};

/// What a tournament lets its players do for themselves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SelfService {
    /// Whether they report their results. It starts on.
    pub reports: bool,
    /// Whether they may take their seat's token, and record their match. It starts off.
    pub score_keeping: bool,
    /// When they can no longer hand in a deck list. Their first pairing ends that in any case.
    pub deck_deadline: Option<DateTime<Utc>>,
}

/// A result as a player tells it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ClaimedResult {
    /// Null for a draw.
    pub winner: Option<Seat>,
    /// For each seat.
    pub games_won: Vec<u8>,
}

#[derive(Deserialize)]
pub struct PlayerReport {
    pub r#match: Uuid,
    pub seat: Seat,
    /// The match's position when it last lost a result, or 0.
    pub since: u32,
    pub token: Uuid,
    #[serde(flatten)]
    pub claim: ClaimedResult,
}

pub struct TableCall {
    pub id: Uuid,
    pub entrant: EntrantId,
    pub r#match: Uuid,
    pub at: DateTime<Utc>,
}

#[derive(Deserialize, Serialize, ToSchema)]
pub struct OwnPenalty {
    pub r#match: Uuid,
    pub at: DateTime<Utc>,
    pub category: Category,
    pub severity: Severity,
    pub penalty: PenaltyKind,
    pub overturned: bool,
}

/// All that one entrant's page needs from outside the chain.
pub struct OwnRows {
    pub allowed: SelfService,
    pub called_at: Option<DateTime<Utc>>,
    pub reports: Vec<PlayerReport>,
    pub penalties: Vec<OwnPenalty>,
    pub has_ruling: bool,
    pub notes: HashMap<Uuid, String>,
}

fn read_settings(row: &PgRow) -> sqlx::Result<SelfService> {
    Ok(SelfService {
        reports: row.try_get("player_reports")?,
        score_keeping: row.try_get("player_scoring")?,
        deck_deadline: row.try_get("deck_deadline")?,
    })
}

pub async fn settings(db: impl PgExecutor<'_>, tournament: Uuid) -> Result<SelfService> {
    let select = sqlx::query("SELECT * FROM tournaments WHERE id = $1").bind(tournament);
    Ok(select.try_map(|row: PgRow| read_settings(&row)).fetch_one(db).await?)
}

/// Without score keeping, the seats' tokens that players took are revoked. Without reports, those
/// that are waiting go.
pub async fn configure(db: &mut PgConnection, tournament: Uuid, to: SelfService) -> Result<()> {
    let update = sqlx::query(
        "WITH revoked AS (
             UPDATE tokens SET revoked_at = now()
             WHERE NOT $3 AND revoked_at IS NULL
                 AND issued_by IN (SELECT id FROM tokens WHERE tournament = $1 AND role = 'entrant')
         ), cleared AS (
             DELETE FROM reports
             WHERE NOT $2 AND match IN (SELECT id FROM matches WHERE tournament = $1)
         )
         UPDATE tournaments SET player_reports = $2, player_scoring = $3, deck_deadline = $4
         WHERE id = $1",
    );
    let update = update.bind(tournament).bind(to.reports).bind(to.score_keeping);
    update.bind(to.deck_deadline).execute(db).await?;
    Ok(())
}

/// One query, since every player asks at the start of a round. The test for a ruling must stay
/// that of the index `events_with_rulings`.
pub async fn own_rows(
    db: impl PgExecutor<'_>,
    tournament: Uuid,
    entrant: EntrantId,
    playing: Option<Uuid>,
    notes: &[Uuid],
) -> Result<OwnRows> {
    let select = sqlx::query(
        r#"SELECT player_reports, player_scoring, deck_deadline,
             (SELECT at FROM table_calls WHERE tournament = $1 AND entrant = $2) AS called_at,
             (SELECT coalesce(jsonb_agg(r), '[]') FROM reports r JOIN tokens ON tokens.id = r.token
              WHERE r.match = $3 AND revoked_at IS NULL) AS reports,
             (SELECT coalesce(jsonb_agg(p ORDER BY p.at, p.seq), '[]') FROM penalties p
              WHERE p.player = (SELECT player FROM entrants WHERE tournament = $1 AND number = $2)
                  AND (SELECT tournament FROM matches WHERE id = p.match) = $1) AS penalties,
             EXISTS (
                 SELECT FROM events
                 WHERE stream = $3 AND position('"extension_minutes"'::bytea IN body) > 0
             ) AS has_ruling,
             (SELECT coalesce(jsonb_object_agg(n.id, n.text), '{}') FROM notes n
              WHERE n.id = ANY($4)) AS notes
         FROM tournaments WHERE id = $1"#,
    );
    let read = |row: PgRow| {
        Ok(OwnRows {
            allowed: read_settings(&row)?,
            called_at: row.try_get("called_at")?,
            reports: row.try_get::<Json<_>, _>("reports")?.0,
            penalties: row.try_get::<Json<_>, _>("penalties")?.0,
            has_ruling: row.try_get("has_ruling")?,
            notes: row.try_get::<Json<_>, _>("notes")?.0,
        })
    };
    let select = select.bind(tournament).bind(integer(entrant.0)).bind(playing).bind(notes);
    Ok(select.try_map(read).fetch_one(db).await?)
}

/// The reports at these matches, by seat. One that was sent with a revoked token is left out.
pub async fn reports(db: impl PgExecutor<'_>, matches: &[Uuid]) -> Result<Vec<PlayerReport>> {
    let select = sqlx::query_scalar(
        "SELECT to_jsonb(r) FROM reports r JOIN tokens ON tokens.id = r.token
         WHERE r.match = ANY($1) AND revoked_at IS NULL ORDER BY r.seat",
    );
    let found: Vec<Json<PlayerReport>> = select.bind(matches).fetch_all(db).await?;
    Ok(found.into_iter().map(|report| report.0).collect())
}

/// Replaces the seat's earlier report.
pub async fn report(db: &mut PgConnection, report: &PlayerReport) -> Result<()> {
    let ClaimedResult { winner, games_won } = &report.claim;
    sqlx::query(
        "INSERT INTO reports (match, seat, since, token, winner, games_won)
         VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (match, seat) DO UPDATE SET since = $3, token = $4, winner = $5, games_won = $6",
    )
    .bind(report.r#match)
    .bind(i16::from(report.seat.0))
    .bind(integer(report.since))
    .bind(report.token)
    .bind(winner.map(|seat| i16::from(seat.0)))
    .bind(games_won.iter().copied().map(i16::from).collect::<Vec<_>>())
    .execute(db)
    .await?;
    Ok(())
}

pub async fn clear_reports(db: &mut PgConnection, id: Uuid) -> Result<()> {
    sqlx::query("DELETE FROM reports WHERE match = $1").bind(id).execute(db).await?;
    Ok(())
}

/// A player who is already waiting keeps their place in the queue, at the table given now.
pub async fn call(db: &mut PgConnection, tournament: Uuid, call: TableCall) -> Result<()> {
    let insert = sqlx::query(
        "INSERT INTO table_calls (id, tournament, entrant, match, at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (tournament, entrant) DO UPDATE SET match = $4",
    );
    let insert = insert.bind(call.id).bind(tournament).bind(integer(call.entrant.0));
    insert.bind(call.r#match).bind(call.at).execute(db).await?;
    Ok(())
}

/// Oldest first.
pub async fn calls(db: impl PgExecutor<'_>, tournament: Uuid) -> Result<Vec<TableCall>> {
    let select = sqlx::query("SELECT * FROM table_calls WHERE tournament = $1 ORDER BY at, id");
    let read = |row: PgRow| {
        Ok(TableCall {
            id: row.try_get("id")?,
            entrant: EntrantId(row.unsigned("entrant")?),
            r#match: row.try_get("match")?,
            at: row.try_get("at")?,
        })
    };
    Ok(select.bind(tournament).try_map(read).fetch_all(db).await?)
}

pub async fn close_call(db: impl PgExecutor<'_>, tournament: Uuid, id: Uuid) -> Result<()> {
    let delete = sqlx::query("DELETE FROM table_calls WHERE tournament = $1 AND id = $2");
    delete.bind(tournament).bind(id).execute(db).await?;
    Ok(())
}

pub async fn cancel_call(db: &mut PgConnection, tournament: Uuid, of: EntrantId) -> Result<()> {
    let delete = sqlx::query("DELETE FROM table_calls WHERE tournament = $1 AND entrant = $2");
    delete.bind(tournament).bind(integer(of.0)).execute(db).await?;
    Ok(())
}

/// How many lists have been kept for an entrant, with those that were replaced.
pub async fn lists_kept(db: &mut PgConnection, tournament: Uuid, of: EntrantId) -> Result<i64> {
    let select = sqlx::query_scalar(
        "SELECT count(*) FROM notes JOIN entrants USING (player)
         WHERE stream = $1 AND tournament = $1 AND number = $2",
    );
    Ok(select.bind(tournament).bind(integer(of.0)).fetch_one(db).await?)
}
