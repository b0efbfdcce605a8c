//! What is kept about a tournament outside its chain, and what it needs to know of its matches.

use chrono::NaiveDate;
use matchbook_domain::{
    Category, Digest, Head, PenaltyKind, Role, Ruleset, Severity, Status, games,
};
use sqlx::postgres::PgRow;
use sqlx::{PgConnection, PgExecutor, Row};
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, undecodable, word};
use super::follow_ups::FollowUpKind;
use crate::access::{Caller, Scope, Visibility};

/// A tournament as a list shows it, and how far its record has come.
#[derive(Clone)]
pub struct Listing {
    pub id: Uuid,
    pub name: String,
    pub date: NaiveDate,
    pub ruleset: &'static dyn Ruleset,
    /// A game that the ruleset only keeps results for.
    pub other_game: Option<String>,
    pub visibility: Visibility,
    pub is_finished: bool,
    /// Only its staff find it in lists.
    pub is_unlisted: bool,
    /// It is not listed either, and counts in no history or rating.
    pub is_test: bool,
    pub tom_id: Option<String>,
    /// Who opened it, unless the admin did.
    pub host: Option<Uuid>,
    pub head: Head,
}

impl Listing {
    pub fn status(&self) -> Status {
        if self.is_finished { Status::Finished } else { Status::Open }
    }

    pub fn scope(&self) -> Scope {
        Scope { r#match: None, tournament: Some(self.id), host: self.host }
    }

    pub fn game(&self) -> &str {
        self.other_game.as_deref().unwrap_or(self.ruleset.game())
    }
}

/// Makes a tournament with an empty stream.
pub async fn create(db: &mut PgConnection, new: &Listing) -> Result<()> {
    super::streams::create(&mut *db, &[new.id]).await?;
    let insert = sqlx::query(
        "INSERT INTO tournaments (id, name, date, ruleset, other_game, visibility, host, unlisted, test)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
    );
    let insert = insert.bind(new.id).bind(&new.name).bind(new.date).bind(new.ruleset.id());
    let insert = insert.bind(&new.other_game).bind(word(new.visibility)).bind(new.host);
    insert.bind(new.is_unlisted).bind(new.is_test).execute(db).await?;
    Ok(())
}

pub async fn find(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<Listing>> {
    let select = sqlx::query("SELECT * FROM tournaments JOIN streams USING (id) WHERE id = $1");
    Ok(select.bind(id).try_map(read).fetch_optional(db).await?)
}

/// Those that are listed for the caller, latest date first, starting after the tournament `after`.
pub async fn latest(
    db: impl PgExecutor<'_>,
    caller: Caller,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Listing>> {
    let staff = caller.0.filter(|grant| grant.covers(grant.scope()));
    let found = sqlx::query(
        "SELECT * FROM tournaments JOIN streams USING (id)
         WHERE (date, id) < (coalesce((SELECT date FROM tournaments WHERE id = $1), 'infinity'), $1)
             AND (NOT (unlisted OR test) OR $3 OR id = $4 OR host = $5)
         ORDER BY date DESC, id DESC LIMIT $2",
    )
    .bind(after.unwrap_or(Uuid::max()))
    .bind(limit)
    .bind(staff.is_some_and(|grant| grant.role == Role::Admin))
    .bind(staff.and_then(|grant| grant.tournament))
    .bind(staff.and_then(|grant| grant.host))
    .try_map(read)
    .fetch_all(db)
    .await?;
    Ok(found)
}

fn read(row: PgRow) -> sqlx::Result<Listing> {
    let ruleset: &str = row.try_get("ruleset")?;
    Ok(Listing {
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        date: row.try_get("date")?,
        ruleset: games::ruleset(ruleset)
            .ok_or_else(|| undecodable(format!("{ruleset} needs a newer Matchbook")))?,
        other_game: row.try_get("other_game")?,
        visibility: row.word("visibility")?,
        is_finished: row.try_get("finished")?,
        is_unlisted: row.try_get("unlisted")?,
        is_test: row.try_get("test")?,
        tom_id: row.try_get("tom_id")?,
        host: row.try_get("host")?,
        head: Head { seq: row.unsigned("seq")?, hash: row.digest("hash")? },
    })
}

/// What is `None` stays as it is.
pub struct ListingChange {
    pub name: Option<String>,
    pub date: Option<NaiveDate>,
    /// It is also that of every match.
    pub visibility: Option<Visibility>,
    pub is_unlisted: Option<bool>,
    pub is_test: Option<bool>,
}

/// The caller has locked the tournament's head.
pub async fn update(db: &mut PgConnection, id: Uuid, change: &ListingChange) -> Result<()> {
    let before = find(&mut *db, id).await?;
    sqlx::query(
        "WITH shown AS (
             UPDATE matches SET visibility = $4 WHERE tournament = $1 AND $4::text IS NOT NULL
         )
         UPDATE tournaments
         SET name = coalesce($2, name), date = coalesce($3, date), visibility = coalesce($4, visibility),
             unlisted = coalesce($5, unlisted), test = coalesce($6, test)
         WHERE id = $1",
    )
    .bind(id)
    .bind(&change.name)
    .bind(change.date)
    .bind(change.visibility.map(word))
    .bind(change.is_unlisted)
    .bind(change.is_test)
    .execute(&mut *db)
    .await?;
    let reach = |listing: Listing| (listing.is_unlisted, listing.is_test);
    let was_test = before.as_ref().map(|listing| listing.is_test);
    if change.visibility.is_some() || find(&mut *db, id).await?.map(reach) != before.map(reach) {
        super::search::withdraw_tournament(&mut *db, id).await?;
    }
    if change.is_test.is_some() && change.is_test != was_test {
        let matches =
            sqlx::query_scalar("SELECT id FROM matches WHERE tournament = $1 ORDER BY id");
        for r#match in matches.bind(id).fetch_all(&mut *db).await? {
            super::histories::refresh(db, r#match).await?;
        }
    }
    Ok(())
}

/// Moves that wait for the end of the event become searchable with it, or are withdrawn again.
pub async fn set_finished(db: &mut PgConnection, id: Uuid, finished: bool) -> Result<()> {
    let update = sqlx::query(
        "WITH changed AS (
             UPDATE tournaments SET finished = $2 WHERE id = $1 AND finished <> $2 RETURNING id
         )
         INSERT INTO search_queue (match, withdraws)
         SELECT m.id, NOT $2 FROM changed JOIN matches m ON m.tournament = changed.id
         WHERE visibility = 'after_event'",
    );
    update.bind(id).bind(finished).execute(db).await?;
    Ok(())
}

/// The tournament that a TOM file was imported as. If the file had no id then, it is found by
/// `alias`, a hash of its name, date and organiser.
pub async fn imported(
    db: impl PgExecutor<'_>,
    (key, alias): (Option<Digest>, Digest),
) -> Result<Option<Uuid>> {
    let select = sqlx::query_scalar(
        "SELECT id FROM tournaments WHERE tom_key = $1 OR tom_key IS NULL AND tom_alias = $2
         ORDER BY tom_key NULLS LAST LIMIT 1",
    );
    Ok(select.bind(key.map(|key| key.0)).bind(alias.0).fetch_optional(db).await?)
}

pub async fn set_imported(
    db: &mut PgConnection,
    id: Uuid,
    tom_id: Option<&str>,
    (key, alias): (Option<Digest>, Digest),
) -> Result<()> {
    let update = "UPDATE tournaments SET tom_id = $2, tom_key = $3, tom_alias = $4 WHERE id = $1";
    let update = sqlx::query(update).bind(id).bind(tom_id).bind(key.map(|key| key.0));
    update.bind(alias.0).execute(db).await?;
    Ok(())
}

/// The tournaments that these matches are in.
pub async fn of_matches(db: impl PgExecutor<'_>, matches: &[Uuid]) -> Result<Vec<Uuid>> {
    let select =
        "SELECT DISTINCT tournament FROM matches WHERE id = ANY($1) AND tournament IS NOT NULL";
    Ok(sqlx::query_scalar(select).bind(matches).fetch_all(db).await?)
}

/// The matches that are still queued for the tournament's stream, with their positions, in the order
/// of their last events. A match leaves the queue only after the stream has its result, so reading
/// this and then the stream misses nothing.
pub async fn queued_matches(db: impl PgExecutor<'_>, id: Uuid) -> Result<Vec<(Uuid, u32)>> {
    // `OFFSET 0` forces one index look-up for each match. Just after an import the planner has no
    // statistics, and would compare every match with the whole queue.
    let found = sqlx::query(
        "SELECT id, seq
         FROM (SELECT DISTINCT match FROM follow_ups WHERE follower = $2) queued, LATERAL (
             SELECT id, tournament, s.seq, events.at
             FROM matches JOIN streams s USING (id)
             JOIN events ON (stream, events.seq) = (id, s.seq)
             WHERE id = queued.match OFFSET 0
         ) changed
         WHERE tournament = $1 ORDER BY at, id",
    )
    .bind(id)
    .bind(word(FollowUpKind::Tournament))
    .try_map(|row: PgRow| Ok((row.try_get("id")?, row.unsigned("seq")?)))
    .fetch_all(db)
    .await?;
    Ok(found)
}

/// A line of the penalty report.
pub struct ReportedPenalty {
    pub r#match: Uuid,
    pub judge: Option<String>,
    pub competitor: Option<String>,
    pub category: Category,
    pub severity: Severity,
    pub penalty: PenaltyKind,
    pub note: Option<String>,
}

/// The penalties that stand, oldest first. A judge is named by their alias of the kind `game`.
pub async fn penalties(
    db: impl PgExecutor<'_>,
    id: Uuid,
    game: &str,
) -> Result<Vec<ReportedPenalty>> {
    let found = sqlx::query(
        "SELECT p.match, category, severity, penalty, notes.text,
             (SELECT min(key) FROM players h JOIN aliases ON player = coalesce(merged_into, h.id)
              WHERE h.id = holder AND kind = $2) AS judge,
             (SELECT min(external_id) FROM entrants e WHERE e.tournament = $1 AND e.player = p.player)
                 AS competitor
         FROM penalties p JOIN matches m ON m.id = p.match
         LEFT JOIN tokens ON tokens.id = p.judge LEFT JOIN notes ON notes.id = p.note
         WHERE m.tournament = $1 AND NOT overturned ORDER BY p.at, p.match, p.seq, p.seat",
    )
    .bind(id)
    .bind(game)
    .try_map(|row: PgRow| {
        Ok(ReportedPenalty {
            r#match: row.try_get("match")?,
            judge: row.try_get("judge")?,
            competitor: row.try_get("competitor")?,
            category: row.word("category")?,
            severity: row.word("severity")?,
            penalty: row.word("penalty")?,
            note: row.try_get("text")?,
        })
    })
    .fetch_all(db)
    .await?;
    Ok(found)
}
