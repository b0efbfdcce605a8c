//! Writes and removes the rows of matches.

use std::collections::{BTreeMap, BTreeSet};

use matchbook_domain::decks::Play;
use matchbook_domain::people::{self, SeatOutcome};
use matchbook_domain::{Ruleset, Seat, Summary, games};
use serde::Serialize;
use serde_json::Value;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, Row};
use uuid::Uuid;

use super::{card_key, kept, key};
use crate::store::Result;
use crate::store::columns::Columns;

/// Where a match stands.
pub struct Standing {
    pub id: Uuid,
    pub ruleset: &'static dyn Ruleset,
    pub seq: u32,
    /// The last event that is public.
    pub horizon: u32,
    pub is_delayed: bool,
    pub summary: Summary,
}

/// Who reads a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Everyone,
    /// Those who see moves before they are public.
    Staff,
    /// All the others, to whom a delayed match has come less far.
    Public,
}

/// What one audience knows of a match.
#[derive(PartialEq)]
pub struct Known {
    /// Whether the moves have come as far as the result.
    pub has_ended: bool,
    /// Each seat's archetype and plays.
    pub decks: Vec<(Option<String>, Vec<Play>)>,
}

/// The rows of some matches, to be inserted together.
#[derive(Default)]
pub struct Rows {
    cards: BTreeSet<CardRow>,
    decks: Vec<DeckRow>,
    watches: Vec<WatchRow>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct CardRow {
    id: Uuid,
    card: String,
    audience: Audience,
}

#[derive(Serialize)]
struct DeckRow {
    id: Uuid,
    seat: u8,
    audience: Audience,
    archetype: String,
    archetype_key: String,
    opponent: String,
    opponent_key: String,
    outcome: Option<SeatOutcome>,
    games: Vec<GameRow>,
    plays: Vec<PlayRow>,
}

#[derive(Serialize)]
struct GameRow {
    first: bool,
    outcome: SeatOutcome,
}

#[derive(Serialize)]
struct PlayRow {
    card: String,
    turn: u32,
    times: u32,
    is_earliest: bool,
}

#[derive(Serialize)]
struct WatchRow {
    id: Uuid,
    seq: u32,
    withheld: Option<u32>,
    is_open: bool,
}

impl Rows {
    pub fn add(&mut self, standing: &Standing, audience: Audience, known: &Known) {
        let Standing { id, ref summary, .. } = *standing;
        let result = summary.result.as_ref().filter(|_| known.has_ended);
        for (seat, (archetype, plays)) in (0..).map(Seat).zip(&known.decks) {
            let cards =
                plays.iter().map(|play| CardRow { id, card: card_key(&play.card), audience });
            self.cards.extend(cards);
            let Some(archetype) = archetype else { continue };
            let opponent = match &known.decks[..] {
                [(first, _), (second, _)] => if seat.0 == 0 { second } else { first }.as_deref(),
                _ => None,
            };
            let games =
                people::official_games(summary, seat).into_iter().filter_map(|(game, outcome)| {
                    Some(GameRow { first: game.first? == seat, outcome })
                });
            self.decks.push(DeckRow {
                id,
                seat: seat.0,
                audience,
                archetype: kept(archetype),
                archetype_key: key(archetype),
                opponent: opponent.map(kept).unwrap_or_default(),
                opponent_key: opponent.map(key).unwrap_or_default(),
                outcome: result.map(|result| SeatOutcome::of(result, seat)),
                games: games.collect(),
                plays: play_rows(plays),
            });
        }
    }

    /// Notes that the match's rows were made at position `seq`, if they can grow old unqueued.
    pub fn watch(&mut self, standing: &Standing, seq: u32) {
        let is_open = standing.summary.result.is_none();
        let withheld =
            Some(standing.horizon + 1).filter(|&next| standing.is_delayed && next <= seq);
        if is_open || withheld.is_some() {
            self.watches.push(WatchRow { id: standing.id, seq, withheld, is_open });
        }
    }

    /// The matches must have no rows yet. The totals are left as they are.
    pub async fn insert(&self, db: &mut PgConnection) -> Result<()> {
        let insert = sqlx::query(include_str!("insert.sql")).bind(Json(&self.cards));
        insert.bind(Json(&self.decks)).bind(Json(&self.watches)).execute(db).await?;
        Ok(())
    }
}

fn play_rows(plays: &[Play]) -> Vec<PlayRow> {
    let mut cards = BTreeMap::<_, (String, BTreeMap<u32, u32>)>::new();
    for play in plays {
        let spelling = || (kept(&play.card), BTreeMap::new());
        let (_, turns) = cards.entry(card_key(&play.card)).or_insert_with(spelling);
        *turns.entry(play.turn).or_default() += 1;
    }
    let rows = cards.into_values().flat_map(|(card, turns)| {
        turns.into_iter().enumerate().map(move |(index, (turn, times))| PlayRow {
            card: card.clone(),
            turn,
            times,
            is_earliest: index == 0,
        })
    });
    rows.collect()
}

/// Leaves out void matches, and those whose rows are missing or damaged.
pub async fn standings(db: impl PgExecutor<'_>, matches: &[Uuid]) -> Result<Vec<Standing>> {
    let read = |row: PgRow| {
        let ruleset = games::ruleset(row.try_get("ruleset")?);
        let summary = serde_json::from_value(row.try_get::<Json<Value>, _>("summary")?.0).ok();
        let Some((ruleset, summary)) = ruleset.zip(summary) else { return Ok(None) };
        Ok(Some(Standing {
            id: row.try_get("id")?,
            ruleset,
            seq: row.unsigned("seq")?,
            horizon: row.unsigned("horizon")?,
            is_delayed: row.try_get("is_delayed")?,
            summary,
        }))
    };
    let select = sqlx::query(include_str!("standings.sql")).bind(matches);
    Ok(select.try_map(read).fetch_all(db).await?.into_iter().flatten().collect())
}

/// Removes the matches' rows, and takes them out of the totals. The caller holds the lock.
pub async fn remove(db: &mut PgConnection, matches: &[Uuid]) -> Result<()> {
    super::totals::add(db, matches, -1).await?;
    let delete = sqlx::query(
        "WITH cards AS (DELETE FROM played_cards WHERE match = ANY($1)),
             decks AS (DELETE FROM shown_decks WHERE match = ANY($1))
         DELETE FROM search_watches WHERE match = ANY($1)",
    );
    delete.bind(matches).execute(db).await?;
    Ok(())
}
