//! What is kept about a match outside its chain.

use chrono::{DateTime, Utc};
use matchbook_domain::games;
use matchbook_domain::record::{Head, Ruleset, Summary};
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, Row};
use uuid::Uuid;

use super::columns::{Columns, undecodable, word};
use super::players::Player;
use crate::access::{Scope, Visibility};

/// The top of a scoresheet: who plays what, and how far the record has come.
#[derive(Clone)]
pub struct Sheet {
    pub id: Uuid,
    pub ruleset: &'static dyn Ruleset,
    pub opened_at: DateTime<Utc>,
    pub tournament: Option<Uuid>,
    pub visibility: Visibility,
    pub seats: Vec<Option<Player>>,
    pub head: Head,
    /// `None` while projections are missing.
    pub summary: Option<Summary>,
}

impl Sheet {
    pub fn scope(&self) -> Scope {
        Scope { r#match: Some(self.id), tournament: self.tournament }
    }
}

pub struct NewMatch<'a> {
    pub id: Uuid,
    pub ruleset: &'static str,
    pub opened_at: DateTime<Utc>,
    pub tournament: Option<Uuid>,
    pub visibility: Visibility,
    pub players: &'a [Option<Uuid>],
}

/// Makes a match with an empty stream.
pub async fn create(db: &mut PgConnection, new: &NewMatch<'_>) -> sqlx::Result<()> {
    super::streams::create(&mut *db, new.id).await?;
    sqlx::query(
        "WITH opened AS (
             INSERT INTO matches (id, ruleset, opened_at, tournament, visibility)
             VALUES ($1, $2, $3, $4, $5)
         )
         INSERT INTO seats (match, seat, player)
         SELECT $1, n - 1, player FROM unnest($6::uuid[]) WITH ORDINALITY AS s (player, n)",
    )
    .bind(new.id)
    .bind(new.ruleset)
    .bind(new.opened_at)
    .bind(new.tournament)
    .bind(word(new.visibility))
    .bind(new.players)
    .execute(db)
    .await
    .map(drop)
}

pub async fn sheet(db: impl PgExecutor<'_>, id: Uuid) -> sqlx::Result<Option<Sheet>> {
    Ok(sheets(db, &[id]).await?.pop())
}

/// The sheets of those that exist, in the order given.
pub async fn sheets(db: impl PgExecutor<'_>, ids: &[Uuid]) -> sqlx::Result<Vec<Sheet>> {
    sqlx::query(
        "SELECT m.*, streams.seq, streams.hash, summaries.summary, (
             SELECT jsonb_agg(to_jsonb(players) ORDER BY seat)
             FROM seats LEFT JOIN players ON players.id = seats.player WHERE seats.match = m.id
         ) AS seats
         FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n)
         JOIN matches m USING (id)
         JOIN streams USING (id)
         LEFT JOIN summaries ON summaries.match = m.id
         ORDER BY n",
    )
    .bind(ids)
    .try_map(read_sheet)
    .fetch_all(db)
    .await
}

fn read_sheet(row: PgRow) -> sqlx::Result<Sheet> {
    let ruleset: &str = row.try_get("ruleset")?;
    Ok(Sheet {
        id: row.try_get("id")?,
        ruleset: games::ruleset(ruleset)
            .ok_or_else(|| undecodable(format!("{ruleset} needs a newer Matchbook")))?,
        opened_at: row.try_get("opened_at")?,
        tournament: row.try_get("tournament")?,
        visibility: row.word("visibility")?,
        seats: row.try_get::<Json<_>, _>("seats")?.0,
        head: Head { seq: row.unsigned("seq")?, hash: row.digest("hash")? },
        summary: row.try_get::<Option<Json<_>>, _>("summary")?.map(|summary| summary.0),
    })
}

/// Newest first, starting after the match `after`.
pub async fn newest(
    db: impl PgExecutor<'_>,
    after: Option<Uuid>,
    limit: i64,
) -> sqlx::Result<Vec<Uuid>> {
    sqlx::query_scalar(
        "SELECT id FROM matches
         WHERE (opened_at, id) < (
             coalesce((SELECT opened_at FROM matches WHERE id = $1), 'infinity'), $1
         )
         ORDER BY opened_at DESC, id DESC LIMIT $2",
    )
    .bind(after.unwrap_or(Uuid::max()))
    .bind(limit)
    .fetch_all(db)
    .await
}

pub async fn set_visibility(db: impl PgExecutor<'_>, id: Uuid, to: Visibility) -> sqlx::Result<()> {
    let update = sqlx::query("UPDATE matches SET visibility = $2 WHERE id = $1");
    update.bind(id).bind(word(to)).execute(db).await.map(drop)
}
