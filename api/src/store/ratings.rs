//! Ratings: a row for each player after each match, in the order of the matches' dates.
//!
//! A row follows from its match's result and its players' rows just before. So a changed match is
//! rated again, then the next match of each player whose row changed, and so on. The newest result
//! takes one step, and the rows end up the same in whatever order results arrive.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use matchbook_domain::people::{self, Contestant, Rating};
use sqlx::postgres::PgRow;
use sqlx::{FromRow, PgConnection, PgExecutor, PgPool, Row};
use uuid::Uuid;

use super::Result;
use super::columns::Columns;
use super::follow_ups::{self, FollowUpKind};

/// The most matches rated in one transaction. The rest go back in the queue.
const STEPS: usize = 1000;

/// A player's rating just after a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Rated {
    pub r#match: Uuid,
    pub player: Uuid,
    pub game: String,
    pub opened_at: DateTime<Utc>,
    pub rating: Rating,
    /// Their rated matches so far.
    pub matches: u32,
}

impl FromRow<'_, PgRow> for Rated {
    fn from_row(row: &PgRow) -> sqlx::Result<Self> {
        Ok(Self {
            r#match: row.try_get("match")?,
            player: row.try_get("player")?,
            game: row.try_get("game")?,
            opened_at: row.try_get("opened_at")?,
            rating: rating(row)?,
            matches: row.unsigned("matches")?,
        })
    }
}

fn rating(row: &PgRow) -> sqlx::Result<Rating> {
    Ok(Rating {
        rating: row.try_get("rating")?,
        deviation: row.try_get("deviation")?,
        volatility: row.try_get("volatility")?,
    })
}

/// Brings the ratings in line with these matches as they now stand.
pub async fn follow(pool: &PgPool, matches: &[Uuid]) -> Result<()> {
    let mut db = pool.begin().await?;
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('ratings'))").execute(&mut *db).await?;
    let dates = sqlx::query_as("SELECT opened_at, id FROM matches WHERE id = ANY($1)");
    let mut due: BTreeSet<(DateTime<Utc>, Uuid)> =
        dates.bind(matches).fetch_all(&mut *db).await?.into_iter().collect();
    let mut touched = BTreeSet::new();
    for _ in 0..STEPS {
        let Some((_, id)) = due.pop_first() else { break };
        let select = sqlx::query_as("SELECT * FROM ratings WHERE match = $1 ORDER BY player");
        let old: Vec<Rated> = select.bind(id).fetch_all(&mut *db).await?;
        let new = rate(&mut db, id).await?;
        for row in old.iter().chain(&new) {
            touched.insert((row.player, row.game.clone()));
            if !(old.contains(row) && new.contains(row)) {
                due.extend(next_match(&mut db, row).await?);
            }
        }
        if old != new {
            replace(&mut db, id, &new).await?;
        }
    }
    let rest: Vec<_> = due.into_iter().map(|(_, id)| id).collect();
    follow_ups::enqueue(&mut *db, &rest, &[FollowUpKind::Ratings]).await?;
    update_leaderboard(&mut db, touched).await?;
    Ok(db.commit().await?)
}

/// Rates every match into empty tables.
pub async fn rate_all(db: &mut PgConnection) -> Result<()> {
    let ids = sqlx::query_scalar("SELECT id FROM matches ORDER BY opened_at, id");
    let mut touched = BTreeSet::new();
    for id in ids.fetch_all(&mut *db).await? {
        let rows = rate(db, id).await?;
        replace(db, id, &rows).await?;
        touched.extend(rows.into_iter().map(|row| (row.player, row.game)));
    }
    update_leaderboard(db, touched).await
}

async fn rate(db: &mut PgConnection, id: Uuid) -> Result<Vec<Rated>> {
    let rows = sqlx::query(
        "SELECT h.player, h.game, h.opened_at, h.outcome, summary #>> '{result,reason}' AS reason,
             last.opened_at AS since, rating, deviation, volatility,
             coalesce(matches, 0) + 1 AS matches
         FROM histories h JOIN summaries USING (match)
         LEFT JOIN LATERAL (
             SELECT * FROM ratings r
             WHERE r.player = h.player AND r.game = h.game
                 AND (r.opened_at, r.match) < (h.opened_at, h.match)
             ORDER BY r.opened_at DESC, r.match DESC LIMIT 1
         ) last ON true
         WHERE h.match = $1 AND h.outcome IS NOT NULL ORDER BY h.seat",
    );
    let rows = rows.bind(id).fetch_all(db).await?;
    let mut contestants = Vec::new();
    for row in &rows {
        if !people::is_rated(row.try_get("reason")?) {
            return Ok(Vec::new());
        }
        let at: DateTime<Utc> = row.try_get("opened_at")?;
        let before = match row.try_get::<Option<DateTime<Utc>>, _>("since")? {
            Some(since) => Some((rating(row)?, at - since)),
            None => None,
        };
        contestants.push(Contestant { before, outcome: row.word("outcome")? });
    }
    let mut rated = Vec::new();
    for (row, rating) in rows.iter().zip(people::rate(&contestants)) {
        let Some(rating) = rating else { continue };
        rated.push(Rated {
            r#match: id,
            player: row.try_get("player")?,
            game: row.try_get("game")?,
            opened_at: row.try_get("opened_at")?,
            rating,
            matches: row.unsigned("matches")?,
        });
    }
    rated.sort_by_key(|rated| rated.player);
    Ok(rated)
}

/// The player's next rated match. A later match that has no rating yet is still queued, so it will
/// be rated anyway.
async fn next_match(db: &mut PgConnection, after: &Rated) -> Result<Option<(DateTime<Utc>, Uuid)>> {
    let found = sqlx::query_as(
        "SELECT opened_at, match FROM ratings
         WHERE player = $1 AND game = $2 AND (opened_at, match) > ($3, $4)
         ORDER BY opened_at, match LIMIT 1",
    )
    .bind(after.player)
    .bind(&after.game)
    .bind(after.opened_at)
    .bind(after.r#match)
    .fetch_optional(db)
    .await?;
    Ok(found)
}

async fn replace(db: &mut PgConnection, id: Uuid, rows: &[Rated]) -> Result<()> {
    sqlx::query("DELETE FROM ratings WHERE match = $1").bind(id).execute(&mut *db).await?;
    for Rated { r#match, player, game, opened_at, rating, matches } in rows {
        sqlx::query(
            "INSERT INTO ratings
                 (match, player, game, opened_at, rating, deviation, volatility, matches)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        )
        .bind(r#match)
        .bind(player)
        .bind(game)
        .bind(opened_at)
        .bind(rating.rating)
        .bind(rating.deviation)
        .bind(rating.volatility)
        .bind(matches.cast_signed())
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

async fn update_leaderboard(
    db: &mut PgConnection,
    touched: BTreeSet<(Uuid, String)>,
) -> Result<()> {
    let (players, games): (Vec<_>, Vec<_>) = touched.into_iter().unzip();
    for statement in [
        "DELETE FROM leaderboard l USING unnest($1::uuid[], $2::text[]) AS t (player, game)
         WHERE l.player = t.player AND l.game = t.game",
        "INSERT INTO leaderboard
         SELECT last.* FROM unnest($1::uuid[], $2::text[]) AS t (player, game), LATERAL (
             SELECT * FROM ratings r WHERE r.player = t.player AND r.game = t.game
             ORDER BY opened_at DESC, match DESC LIMIT 1
         ) last",
    ] {
        sqlx::query(statement).bind(&players).bind(&games).execute(&mut *db).await?;
    }
    Ok(())
}

/// A player's rating in each game.
pub async fn current(db: impl PgExecutor<'_>, player: Uuid) -> Result<Vec<Rated>> {
    let select = sqlx::query_as("SELECT * FROM leaderboard WHERE player = $1 ORDER BY game");
    Ok(select.bind(player).fetch_all(db).await?)
}

/// A player's ratings in one game, newest first, from before this date and match.
pub async fn history(
    db: impl PgExecutor<'_>,
    player: Uuid,
    game: &str,
    before: Option<(DateTime<Utc>, Uuid)>,
    limit: i64,
) -> Result<Vec<Rated>> {
    let found = sqlx::query_as(
        "SELECT * FROM ratings
         WHERE player = $1 AND game = $2
             AND (opened_at, match) < (coalesce($3::timestamptz, 'infinity'), $4)
         ORDER BY opened_at DESC, match DESC LIMIT $5",
    )
    .bind(player)
    .bind(game)
    .bind(before.map(|(at, _)| at))
    .bind(before.map_or(Uuid::max(), |(_, id)| id))
    .bind(limit)
    .fetch_all(db)
    .await?;
    Ok(found)
}

/// Players with their places, best first, starting below this rating and player. Equal ratings
/// share a place.
pub async fn leaders(
    db: impl PgExecutor<'_>,
    game: &str,
    min_matches: u32,
    below: Option<(f64, Uuid)>,
    limit: i64,
) -> Result<Vec<(i64, Rated)>> {
    let (rating, player) = below.unwrap_or((f64::INFINITY, Uuid::max()));
    let found = sqlx::query(
        "SELECT * FROM (
             SELECT l.*, rank() OVER (ORDER BY rating DESC) AS place
             FROM leaderboard l JOIN players ON id = player
             WHERE game = $1 AND matches >= $2 AND NOT erased
         ) placed
         WHERE (rating, player) < ($3, $4) ORDER BY rating DESC, player DESC LIMIT $5",
    )
    .bind(game)
    .bind(i64::from(min_matches))
    .bind(rating)
    .bind(player)
    .bind(limit)
    .try_map(|row: PgRow| Ok((row.try_get("place")?, Rated::from_row(&row)?)))
    .fetch_all(db)
    .await?;
    Ok(found)
}
