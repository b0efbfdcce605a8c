//! What is kept about a match outside its chain.

use chrono::{DateTime, Utc};
use matchbook_domain::{Head, Role, Ruleset, Seat, Summary, games};
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, Row};
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, column, undecodable, word};
use super::players::{self, Player};
use crate::access::{Caller, Scope, Visibility};

/// What is known of a match without replaying it: who plays what, and its head and summary.
#[derive(Clone)]
pub struct MatchHeader {
    pub id: Uuid,
    pub ruleset: &'static dyn Ruleset,
    /// The ruleset's, unless the match only holds the result of another game.
    pub game: String,
    pub void: bool,
    pub opened_at: DateTime<Utc>,
    pub tournament: Option<Uuid>,
    /// The tournament's.
    host: Option<Uuid>,
    pub visibility: Visibility,
    pub seats: Vec<Option<Player>>,
    /// What each seat calls its deck, where that may be shown.
    pub decks: Vec<Option<String>>,
    all_decks: Vec<Option<String>>,
    /// Each seat's, or empty unless they were asked for.
    pub archetypes: Vec<Option<String>>,
    pub head: Head,
    /// `None` while projections are missing.
    pub summary: Option<Summary>,
}

impl MatchHeader {
    /// What sentences call each seat.
    pub fn names(&self) -> Vec<String> {
        let name = |(seat, player): (usize, &Option<Player>)| match player {
            Some(player) => player.name.clone(),
            None => format!("Seat {seat}"),
        };
        self.seats.iter().enumerate().map(name).collect()
    }

    pub fn scope(&self) -> Scope {
        Scope { r#match: Some(self.id), tournament: self.tournament, host: self.host }
    }

    /// Shows the match's staff every full name and deck name, and a seat its own deck's.
    pub fn shown_to(mut self, caller: Caller) -> Self {
        let scope = self.scope();
        self.seats.iter_mut().flatten().for_each(|player| player.show_to(caller, scope));
        if let Some(grant) = caller.within(scope) {
            for (seat, (shown, deck)) in self.decks.iter_mut().zip(&self.all_decks).enumerate() {
                if grant.role > Role::Seat || grant.seat.map(Seat::index) == Some(seat) {
                    shown.clone_from(deck);
                }
            }
        }
        self
    }
}

pub struct NewMatch {
    pub id: Uuid,
    pub ruleset: &'static str,
    /// The match's date in histories and ratings. An import may give one in the past.
    pub opened_at: DateTime<Utc>,
    pub tournament: Option<Uuid>,
    pub visibility: Visibility,
    pub players: Vec<Option<Uuid>>,
    /// What each seat calls its deck. It may be shorter than `players`.
    pub decks: Vec<Option<String>>,
    /// A game that the ruleset only keeps results for, such as `pokemon-video-game`. It has its
    /// own ratings and win rates.
    pub other_game: Option<String>,
}

impl NewMatch {
    pub(super) fn game(&self) -> Option<&str> {
        self.other_game.as_deref().or(games::ruleset(self.ruleset).map(Ruleset::game))
    }

    /// `opened_at` as PostgreSQL can keep it: in whole microseconds, and with no leap second.
    pub(super) fn date(&self) -> DateTime<Utc> {
        DateTime::from_timestamp_micros(self.opened_at.timestamp_micros()).unwrap_or(self.opened_at)
    }
}

/// Makes matches with empty streams.
pub async fn create(db: &mut PgConnection, new: &[&NewMatch]) -> Result<()> {
    let ids = column(new, |it| it.id);
    let seats = new.iter().flat_map(|&it| (0..it.players.len()).map(move |seat| (it, seat)));
    let seats: Vec<_> = seats.collect();
    super::streams::create(&mut *db, &ids).await?;
    sqlx::query(
        "WITH opened AS (
             INSERT INTO matches (id, ruleset, opened_at, tournament, visibility, game)
             SELECT * FROM unnest(
                 $1::uuid[], $2::text[], $3::timestamptz[], $4::uuid[], $5::text[], $6::text[]
             )
         ), known AS (
             SELECT id, merged_into, erased FROM players WHERE id = ANY($9) FOR KEY SHARE
         )
         INSERT INTO seats (match, seat, player, deck)
         SELECT match, seat, coalesce(merged_into, id), CASE WHEN erased IS NOT TRUE THEN deck END
         FROM unnest($7::uuid[], $8::smallint[], $9::uuid[], $10::text[]) AS s (match, seat, id, deck)
         LEFT JOIN known USING (id)",
    )
    .bind(ids)
    .bind(column(new, |it| it.ruleset))
    .bind(column(new, |it| it.date()))
    .bind(column(new, |it| it.tournament))
    .bind(column(new, |it| word(it.visibility)))
    .bind(column(new, |it| it.game()))
    .bind(column(&seats, |(it, _)| it.id))
    .bind(column(&seats, |&(_, seat)| seat as i16))
    .bind(column(&seats, |&(it, seat)| it.players[seat]))
    .bind(column(&seats, |&(it, seat)| it.decks.get(seat).and_then(Option::as_deref)))
    .execute(db)
    .await?;
    Ok(())
}

/// Takes a match out of lists, histories and ratings, or puts it back. Its record stays readable.
pub async fn set_void(db: &mut PgConnection, id: Uuid, void: bool) -> Result<()> {
    let update = sqlx::query("UPDATE matches SET void = $2 WHERE id = $1");
    update.bind(id).bind(void).execute(&mut *db).await?;
    super::histories::refresh(db, id).await
}

/// This has its own statement because PostgreSQL would plan that of [`headers`] on each call, which
/// takes a millisecond.
pub async fn header(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<MatchHeader>> {
    let select = sqlx::query(concat!(
        "WITH wanted (id, n) AS (SELECT $1::uuid, 1)\n",
        include_str!("headers.sql")
    ));
    Ok(select.bind(id).try_map(read_header).fetch_optional(db).await?)
}

/// The headers of those that exist, in the order given.
pub async fn headers(db: impl PgExecutor<'_>, ids: &[Uuid]) -> Result<Vec<MatchHeader>> {
    let select = sqlx::query(concat!(
        "WITH wanted (id, n) AS (SELECT * FROM unnest($1::uuid[]) WITH ORDINALITY)\n",
        include_str!("headers.sql")
    ));
    Ok(select.bind(ids).try_map(read_header).fetch_all(db).await?)
}

fn read_header(row: PgRow) -> sqlx::Result<MatchHeader> {
    let ruleset: &str = row.try_get("ruleset")?;
    let all_decks: Vec<_> = row.try_get("decks")?;
    let is_public = row.try_get("decks_are_public")?;
    Ok(MatchHeader {
        decks: if is_public { all_decks.clone() } else { vec![None; all_decks.len()] },
        all_decks,
        archetypes: Vec::new(),
        id: row.try_get("id")?,
        ruleset: games::ruleset(ruleset)
            .ok_or_else(|| undecodable(format!("{ruleset} needs a newer Matchbook")))?,
        game: row.try_get("game")?,
        void: row.try_get("void")?,
        opened_at: row.try_get("opened_at")?,
        tournament: row.try_get("tournament")?,
        host: row.try_get("host")?,
        visibility: row.word("visibility")?,
        seats: players::tell_apart(row.try_get::<Json<_>, _>("seats")?.0),
        head: Head { seq: row.unsigned("seq")?, hash: row.digest("hash")? },
        summary: row.try_get::<Option<Json<_>>, _>("summary")?.map(|summary| summary.0),
    })
}

/// Oldest first and void ones too, starting after the match `after`.
pub async fn oldest(db: impl PgExecutor<'_>, after: Option<Uuid>, limit: i64) -> Result<Vec<Uuid>> {
    let found = sqlx::query_scalar(
        "SELECT id FROM matches
         WHERE (opened_at, id) > (
             coalesce((SELECT opened_at FROM matches WHERE id = $1), '-infinity'), $1
         )
         ORDER BY opened_at, id LIMIT $2",
    )
    .bind(after.unwrap_or_default())
    .bind(limit)
    .fetch_all(db)
    .await?;
    Ok(found)
}

/// Names a seat's deck, or with `None` removes the name. False if its player has been erased.
pub async fn set_deck(
    db: impl PgExecutor<'_>,
    id: Uuid,
    seat: Seat,
    deck: Option<&str>,
) -> Result<bool> {
    let update = sqlx::query(
        "UPDATE seats SET deck = $3 WHERE match = $1 AND seat = $2
         AND (SELECT erased FROM players WHERE id = player FOR KEY SHARE) IS NOT TRUE",
    );
    Ok(update.bind(id).bind(i16::from(seat.0)).bind(deck).execute(db).await?.rows_affected() == 1)
}

pub async fn set_visibility(db: impl PgExecutor<'_>, id: Uuid, to: Visibility) -> Result<()> {
    let update = sqlx::query(
        "WITH changed AS (UPDATE matches SET visibility = $2 WHERE id = $1 RETURNING id)
         INSERT INTO search_queue (match, withdraws) SELECT id, true FROM changed",
    );
    update.bind(id).bind(word(to)).execute(db).await?;
    Ok(())
}
