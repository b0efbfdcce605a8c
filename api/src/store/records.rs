//! Questions about one player's history. Each reads one range of an index.

use std::cmp::Reverse;
use std::collections::HashMap;

use chrono::{DateTime, Utc};
use matchbook_domain::people::{self, SeatOutcome};
use matchbook_domain::tournament::EntrantId;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{PgExecutor, Postgres, QueryBuilder};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Result;
use super::columns::word;

/// Some of a player's matches.
#[derive(Clone, Debug)]
pub struct Selection {
    pub player: Uuid,
    pub game: Option<String>,
    pub ruleset: Option<&'static str>,
    pub opponent: Option<Uuid>,
    pub tournament: Option<Uuid>,
    pub outcome: Option<SeatOutcome>,
    pub from: Option<DateTime<Utc>>,
    pub to: Option<DateTime<Utc>>,
}

impl Selection {
    /// Adds `FROM … WHERE …`, in which `h` is the history row and `r` the row that the index
    /// orders. Only the filters in use are written, so that the planner sees a plain range.
    fn push_rows(&self, sql: &mut QueryBuilder<Postgres>) {
        match self.opponent {
            Some(opponent) => sql
                .push(" FROM meetings r JOIN histories h USING (match, player) WHERE opponent = ")
                .push_bind(opponent)
                .push(" AND"),
            None => sql.push(" FROM histories h, LATERAL (SELECT h.opened_at) r WHERE"),
        };
        sql.push(" player = ").push_bind(self.player);
        let words = [
            (" AND game = ", self.game.clone()),
            (" AND ruleset = ", self.ruleset.map(Into::into)),
            (" AND outcome = ", self.outcome.map(word)),
        ];
        for (test, value) in words.into_iter().filter(|(_, value)| value.is_some()) {
            sql.push(test).push_bind(value);
        }
        if let Some(tournament) = self.tournament {
            sql.push(" AND tournament = ").push_bind(tournament);
        }
        let dates = [(" AND r.opened_at >= ", self.from), (" AND r.opened_at <= ", self.to)];
        for (test, value) in dates.into_iter().filter(|(_, value)| value.is_some()) {
            sql.push(test).push_bind(value);
        }
    }
}

/// Newest first, from before this date and match.
pub async fn matches(
    db: impl PgExecutor<'_>,
    selection: &Selection,
    before: Option<(DateTime<Utc>, Uuid)>,
    limit: i64,
) -> Result<Vec<(DateTime<Utc>, Uuid)>> {
    let mut sql = QueryBuilder::new("SELECT r.opened_at, match");
    selection.push_rows(&mut sql);
    if let Some((at, id)) = before {
        sql.push(" AND (r.opened_at, match) < (").push_bind(at).push(", ").push_bind(id).push(")");
    }
    sql.push(" ORDER BY r.opened_at DESC, match DESC LIMIT ").push_bind(limit);
    Ok(sql.build_query_as().fetch_all(db).await?)
}

/// The player's tournaments with their number in each, latest date first, after the one named.
pub async fn entries(
    db: impl PgExecutor<'_>,
    player: Uuid,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<(Uuid, EntrantId)>> {
    let select = sqlx::query_as(
        "SELECT id, number FROM entrants JOIN tournaments ON id = tournament
         WHERE player = $1 AND NOT test
             AND ($2::uuid IS NULL OR (date, id) < (SELECT date, id FROM tournaments WHERE id = $2))
         ORDER BY date DESC, id DESC LIMIT $3",
    );
    let rows: Vec<(Uuid, i32)> = select.bind(player).bind(after).bind(limit).fetch_all(db).await?;
    Ok(rows.into_iter().map(|(id, number)| (id, EntrantId(number.cast_unsigned()))).collect())
}

/// Wins, losses and draws.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct WinRecord {
    wins: u64,
    losses: u64,
    draws: u64,
    /// Wins as a percentage of all three. Null when there are none.
    win_pct: Option<f64>,
}

impl WinRecord {
    fn matches(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// The percentage is rounded as the SQL function `win_record` rounds it.
    fn add(&mut self, other: &Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
        let hundredths = (self.wins * 10_000 + self.matches() / 2).checked_div(self.matches());
        self.win_pct = hundredths.map(|hundredths| hundredths as f64 / 100.0);
    }
}

/// The matches with one side or deck.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct NamedRecord {
    name: String,
    #[serde(flatten)]
    record: WinRecord,
}

/// Joins the spellings of a name that differ only in case, most played first. PostgreSQL cannot do
/// this, because its `lower` depends on the database's locale.
fn join_spellings(mut spellings: Vec<NamedRecord>) -> Vec<NamedRecord> {
    spellings.sort_by(|a, b| a.name.cmp(&b.name));
    let mut joined = HashMap::new();
    for NamedRecord { name, record } in spellings {
        let entry = joined.entry(people::fold_case(&name));
        entry.or_insert(NamedRecord { name, record: WinRecord::default() }).record.add(&record);
    }
    let mut joined: Vec<_> = joined.into_values().collect();
    joined.sort_by_cached_key(|it| (Reverse(it.record.matches()), it.name.clone()));
    joined
}

/// What chance gave in the finished matches whose moves were recorded and may be shown.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PlayerLuck)]
pub struct Luck {
    matches: u64,
    mulligans: u64,
    heads: u64,
    tails: u64,
    /// How often each face from 1 to 6 came up.
    dice: [u64; 6],
}

/// A player's finished matches of one game.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Stats {
    game: String,
    overall: WinRecord,
    /// Games, not matches, in which the player took the first turn.
    going_first: WinRecord,
    /// Games in which another seat did.
    going_second: WinRecord,
    by_side: Vec<NamedRecord>,
    by_deck: Vec<NamedRecord>,
    luck: Luck,
}

/// Decks and luck that are not public yet count only with `all_decks`.
pub async fn stats(
    db: impl PgExecutor<'_>,
    selection: &Selection,
    all_decks: bool,
) -> Result<Vec<Stats>> {
    let mut sql = QueryBuilder::new("WITH access AS (SELECT ");
    sql.push_bind(all_decks).push(" AS all_decks), finished AS (SELECT h.*");
    selection.push_rows(&mut sql);
    sql.push(" AND outcome IS NOT NULL)\n").push(include_str!("stats.sql"));
    let rows = sql.build_query_scalar().fetch_all(db).await?;
    let joined = |Json(it): Json<Stats>| Stats { by_deck: join_spellings(it.by_deck), ..it };
    Ok(rows.into_iter().map(joined).collect())
}

/// A player's finished matches of one game against one opponent.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct HeadToHead {
    game: String,
    /// A loss here is a match that this opponent won.
    #[serde(flatten)]
    record: WinRecord,
    /// Double losses, and matches that a third seat won. They are outside `win_pct`.
    both_lost: u64,
    last_met: DateTime<Utc>,
}

/// Everyone whom the player has met, in the order of their ids.
pub async fn opponents(
    db: impl PgExecutor<'_>,
    player: Uuid,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Uuid>> {
    let select = sqlx::query_scalar(
        "SELECT DISTINCT opponent FROM meetings WHERE player = $1 AND opponent > $2
         ORDER BY opponent LIMIT $3",
    );
    Ok(select.bind(player).bind(after.unwrap_or_default()).bind(limit).fetch_all(db).await?)
}

/// For each of `opponents`, the player's record in each game.
pub async fn head_to_head(
    db: impl PgExecutor<'_>,
    player: Uuid,
    opponents: &[Uuid],
) -> Result<Vec<Vec<HeadToHead>>> {
    let select = sqlx::query_scalar(
        "SELECT (
             SELECT coalesce(jsonb_agg(entry ORDER BY game), '[]') FROM (
                 SELECT own.game, win_record(array_agg(b.outcome) FILTER (WHERE NOT both_lost))
                     || jsonb_build_object(
                         'game', own.game,
                         'both_lost', count(*) FILTER (WHERE both_lost),
                         'last_met', max(m.opened_at)
                     ) AS entry
                 FROM meetings m
                 JOIN histories own USING (match, player)
                 JOIN histories other ON other.match = m.match AND other.player = m.opponent,
                 LATERAL (
                     SELECT own.outcome = 'loss' AND other.outcome = 'loss' AS both_lost,
                         CASE other.outcome WHEN 'loss' THEN 'win' ELSE own.outcome END AS outcome
                 ) b
                 WHERE m.player = $1 AND m.opponent = wanted.id AND own.outcome IS NOT NULL
                 GROUP BY own.game
             ) games
         )
         FROM unnest($2::uuid[]) WITH ORDINALITY AS wanted (id, n) ORDER BY n",
    );
    let rows = select.bind(player).bind(opponents).fetch_all(db).await?;
    Ok(rows.into_iter().map(|Json(games)| games).collect())
}
