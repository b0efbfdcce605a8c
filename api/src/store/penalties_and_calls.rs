//! The projections of a match's penalties, and of the calls for a judge.

use chrono::{DateTime, Utc};
use matchbook_domain::{
    CallKind, Category, EventView, Log, PenaltiesAndCalls, PenaltyKind, Ruleset, Seat, Severity,
};
use serde::Serialize;
use serde_json::{Value, json};
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, Row};
use utoipa::ToSchema;
use uuid::Uuid;

use super::columns::{Columns, integer, undecodable};
use super::follow_ups::{self, FollowUpKind};
use super::players::Player;
use super::{Result, streams};
use crate::access::Scope;

/// Whether these events of ordinary actions add a call, as a flagged violation does. Corrections,
/// disputes and rulings are projected without asking.
pub fn is_changed_by(events: &[EventView]) -> bool {
    events.iter().any(|event| !event.violations.is_empty())
}

/// Writes the match's rows of `penalties` and `calls` afresh from its events. The caller has locked
/// the match's head.
pub async fn project(
    db: &mut PgConnection,
    ruleset: &'static dyn Ruleset,
    stream: Uuid,
) -> Result<()> {
    let events = streams::events(&mut *db, stream, 1..=u32::MAX).await?;
    let replay = move || Log { ruleset, stream, events: &events }.penalties_and_calls();
    let PenaltiesAndCalls { penalties, calls } =
        tokio::task::spawn_blocking(replay).await.map_err(undecodable)?.map_err(undecodable)?;
    // The tournament must hear of this even when the match keeps its result.
    if penalties
        .iter()
        .any(|it| it.overturned && it.penalty.penalty == PenaltyKind::Disqualification)
    {
        follow_ups::enqueue(&mut *db, &[stream], &[FollowUpKind::Tournament]).await?;
    }
    let penalties = penalties.iter().map(|given| {
        let (it, overturned) = (given.penalty, given.overturned);
        json!({"seq": given.seq, "at": given.at, "judge": given.judge, "note": given.note,
            "seat": it.seat, "category": it.category, "severity": it.severity,
            "penalty": it.penalty, "overturned": overturned})
    });
    let calls = calls.iter().map(|call| {
        json!({"seq": call.seq, "at": call.at, "note": call.note, "kind": call.kind,
            "from_seq": call.about.0, "to_seq": call.about.1, "codes": call.codes,
            "open": call.open})
    });
    let clear = "WITH cleared AS (DELETE FROM penalties WHERE match = $1)
                 DELETE FROM calls WHERE match = $1";
    sqlx::query(clear).bind(stream).execute(&mut *db).await?;
    sqlx::query(
        "WITH penalised AS (
             INSERT INTO penalties (
                 match, player, judge, note, at, seq, seat, overturned, category, severity, penalty
             )
             SELECT $1, s.player, judge, note, at, seq, p.seat, overturned, category, severity, penalty
             FROM jsonb_populate_recordset(NULL::penalties, $2) p
             JOIN seats s ON s.match = $1 AND s.seat = p.seat
         )
         INSERT INTO calls (match, note, at, seq, from_seq, to_seq, open, kind, codes)
         SELECT $1, note, at, seq, from_seq, to_seq, open, kind, codes
         FROM jsonb_populate_recordset(NULL::calls, $3)",
    )
    .bind(stream)
    .bind(penalties.collect::<Value>())
    .bind(calls.collect::<Value>())
    .execute(db)
    .await?;
    Ok(())
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PenaltyRecord {
    pub r#match: Uuid,
    /// The ruling that gave it.
    pub seq: u32,
    pub at: DateTime<Utc>,
    /// The player's seat in that match.
    pub seat: Seat,
    pub player: Option<Uuid>,
    /// The id of the judge's token.
    pub token: Uuid,
    pub category: Category,
    pub severity: Severity,
    pub penalty: PenaltyKind,
    pub overturned: bool,
    /// For judges.
    pub reason: Option<String>,
}

/// Which of the players' other matches to take penalties from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Elsewhere {
    None,
    /// Those of the same tournament, or of none if the match is in none.
    SameEvent,
    /// Also those of other events, except tests.
    All,
}

/// The penalties of a match and of its players elsewhere, oldest first.
pub async fn penalties(
    db: impl PgExecutor<'_>,
    id: Uuid,
    elsewhere: Elsewhere,
) -> Result<Vec<PenaltyRecord>> {
    let found = sqlx::query(
        "SELECT p.*, notes.text FROM (
             SELECT * FROM penalties WHERE match = $1
             UNION
             SELECT * FROM penalties
             WHERE $2 AND player IN (SELECT player FROM seats WHERE match = $1)
         ) AS p
         JOIN matches ON matches.id = p.match
         LEFT JOIN notes ON notes.id = p.note
         WHERE $3 AND NOT EXISTS (SELECT FROM tournaments t WHERE t.id = matches.tournament AND test)
             OR tournament IS NOT DISTINCT FROM (SELECT tournament FROM matches WHERE id = $1)
         ORDER BY at, seq, seat",
    )
    .bind(id)
    .bind(elsewhere != Elsewhere::None)
    .bind(elsewhere == Elsewhere::All)
    .try_map(|row: PgRow| {
        Ok(PenaltyRecord {
            r#match: row.try_get("match")?,
            seq: row.unsigned("seq")?,
            at: row.try_get("at")?,
            seat: Seat(row.try_get::<i16, _>("seat")?.try_into().map_err(undecodable)?),
            player: row.try_get("player")?,
            token: row.try_get("judge")?,
            category: row.word("category")?,
            severity: row.word("severity")?,
            penalty: row.word("penalty")?,
            overturned: row.try_get("overturned")?,
            reason: row.try_get("text")?,
        })
    })
    .fetch_all(db)
    .await?;
    Ok(found)
}

/// A dispute, a flagged violation or an appeal.
#[derive(Debug, Serialize, ToSchema)]
pub struct Call {
    pub r#match: Uuid,
    tournament: Option<Uuid>,
    /// The event that opened the dispute, was flagged, or made the appeal.
    pub seq: u32,
    pub at: DateTime<Utc>,
    #[serde(rename = "type")]
    kind: CallKind,
    /// The first of the events concerned. For an appeal, the ruling.
    from: u32,
    to: u32,
    /// The rules that were broken in them.
    codes: Vec<String>,
    reason: Option<String>,
    open: bool,
    /// The players, by seat.
    names: Vec<Option<String>>,
}

/// Newest first, starting after the call with this time, match and position.
pub async fn calls(
    db: impl PgExecutor<'_>,
    scope: Scope,
    open: bool,
    after: Option<(DateTime<Utc>, Uuid, u32)>,
    limit: i64,
) -> Result<Vec<Call>> {
    let found = sqlx::query(
        "SELECT c.*, tournament, notes.text, ARRAY(
             SELECT coalesce((
                 SELECT person FROM entered_people e
                 WHERE e.tournament = matches.tournament AND e.player = seats.player LIMIT 1
             ), to_jsonb(players))
             FROM seats LEFT JOIN players ON players.id = seats.player
             WHERE seats.match = c.match ORDER BY seat
         ) AS seated
         FROM calls c JOIN matches ON matches.id = c.match LEFT JOIN notes ON notes.id = c.note
         WHERE open = $3 AND (c.match = $1 OR $1 IS NULL AND (tournament = $2 OR $2 IS NULL))
             AND ($8::uuid IS NULL OR tournament IN (SELECT id FROM tournaments WHERE host = $8))
             AND (at, c.match, seq) < (coalesce($4, 'infinity'::timestamptz), $5, $6)
         ORDER BY at DESC, c.match DESC, seq DESC LIMIT $7",
    )
    .bind(scope.r#match)
    .bind(scope.tournament)
    .bind(open)
    .bind(after.map(|(at, ..)| at))
    .bind(after.map(|(_, id, _)| id))
    .bind(after.map(|(.., seq)| integer(seq)))
    .bind(limit)
    .bind(scope.host)
    .try_map(|row: PgRow| {
        let seated: Vec<Option<Json<Player>>> = row.try_get("seated")?;
        Ok(Call {
            r#match: row.try_get("match")?,
            tournament: row.try_get("tournament")?,
            seq: row.unsigned("seq")?,
            at: row.try_get("at")?,
            kind: row.word("kind")?,
            from: row.unsigned("from_seq")?,
            to: row.unsigned("to_seq")?,
            codes: row.try_get("codes")?,
            reason: row.try_get("text")?,
            open: row.try_get("open")?,
            names: seated.into_iter().map(|seat| seat.map(|it| it.0.name_for_staff)).collect(),
        })
    })
    .fetch_all(db)
    .await?;
    Ok(found)
}
