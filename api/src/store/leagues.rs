//! Leagues, and which tournaments they hold.

use chrono::NaiveDate;
use matchbook_domain::tournament::league::Scoring;
use sqlx::types::Json;
use sqlx::{FromRow, PgConnection, PgExecutor};
use uuid::Uuid;

use super::Result;
use crate::access::Scope;

#[derive(Clone, Debug, FromRow)]
pub struct League {
    pub id: Uuid,
    pub name: String,
    /// Who opened it, unless the admin did.
    pub host: Option<Uuid>,
    pub starts: Option<NaiveDate>,
    pub ends: Option<NaiveDate>,
    #[sqlx(json)]
    pub scoring: Scoring,
    /// They are read in order of date.
    pub tournaments: Vec<Uuid>,
}

impl League {
    pub fn scope(&self) -> Scope {
        Scope { host: self.host, ..Scope::default() }
    }

    pub fn spans(&self, day: NaiveDate) -> bool {
        self.starts.is_none_or(|first| first <= day) && self.ends.is_none_or(|last| day <= last)
    }
}

pub async fn find(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<League>> {
    let select = sqlx::query_as("SELECT * FROM league_listings WHERE id = $1");
    Ok(select.bind(id).fetch_optional(db).await?)
}

/// Reads a league that nobody else can change until the transaction ends.
pub async fn lock(db: &mut PgConnection, id: Uuid) -> Result<Option<League>> {
    let lock = sqlx::query("SELECT id FROM leagues WHERE id = $1 FOR UPDATE");
    lock.bind(id).execute(&mut *db).await?;
    find(db, id).await
}

/// Newest first, starting after the league `after`. With a `tournament`, those that hold it.
pub async fn latest(
    db: impl PgExecutor<'_>,
    tournament: Option<Uuid>,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<League>> {
    let select = sqlx::query_as(
        "SELECT * FROM league_listings
         WHERE id < $2
             AND ($1::uuid IS NULL OR id IN (SELECT league FROM league_events WHERE tournament = $1))
         ORDER BY id DESC LIMIT $3",
    );
    Ok(select.bind(tournament).bind(after.unwrap_or(Uuid::max())).bind(limit).fetch_all(db).await?)
}

/// Adds a league, or replaces the one with its id.
pub async fn save(db: &mut PgConnection, league: &League) -> Result<()> {
    sqlx::query(
        "INSERT INTO leagues (id, name, host, starts, ends, scoring) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (id) DO UPDATE SET name = $2, starts = $4, ends = $5, scoring = $6",
    )
    .bind(league.id)
    .bind(&league.name)
    .bind(league.host)
    .bind(league.starts)
    .bind(league.ends)
    .bind(Json(&league.scoring))
    .execute(&mut *db)
    .await?;
    let hold = sqlx::query(
        "WITH removed AS (DELETE FROM league_events WHERE league = $1 AND tournament <> ALL($2))
         INSERT INTO league_events SELECT $1, unnest($2::uuid[]) ON CONFLICT DO NOTHING",
    );
    hold.bind(league.id).bind(&league.tournaments).execute(db).await?;
    Ok(())
}

pub async fn delete(db: impl PgExecutor<'_>, id: Uuid) -> Result<()> {
    sqlx::query("DELETE FROM leagues WHERE id = $1").bind(id).execute(db).await?;
    Ok(())
}
