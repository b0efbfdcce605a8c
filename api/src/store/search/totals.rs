//! The running totals of how archetypes have fared, and the same counts for some of the matches.

use serde::{Deserialize, Serialize};
use sqlx::postgres::PgRow;
use sqlx::{PgConnection, PgExecutor, Row};
use uuid::Uuid;

use super::finding::Search;
use super::{Sight, key};
use crate::access::Caller;
use crate::store::Result;
use crate::store::columns::{Columns, word};

/// What a [`Count`] is of.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Matches against the archetype `name`, which is empty where there is no such opponent.
    Matches,
    /// The games of those matches in which the deck went first.
    First,
    Second,
    /// The card `name` on one turn. The outcomes are of the decks that played it no earlier.
    Cards,
}

pub struct Count {
    pub topic: Topic,
    pub archetype: String,
    pub name: String,
    pub turn: u32,
    pub plays: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

/// Counts the finished matches of the search's ruleset, by its player, tournament, league, dates
/// and archetype. With no filter but the archetype, it reads the running totals.
pub async fn counts(
    db: impl PgExecutor<'_>,
    caller: Caller,
    search: &Search,
    topics: &[Topic],
) -> Result<Vec<Count>> {
    let Sight { everywhere, scope } = Sight::of(caller);
    let read = |row: PgRow| {
        let count = |column| row.try_get(column).map(|count: i64| count.max(0).cast_unsigned());
        Ok(Count {
            topic: row.word("topic")?,
            archetype: row.try_get("archetype")?,
            name: row.try_get("name")?,
            turn: row.unsigned("turn")?,
            plays: count("plays")?,
            wins: count("wins")?,
            losses: count("losses")?,
            draws: count("draws")?,
        })
    };
    // It is planned anew each time, so that the parts for unused filters fall away.
    let found = sqlx::query(include_str!("counts.sql"))
        .persistent(false)
        .bind(search.ruleset)
        .bind(topics.iter().map(word).collect::<Vec<_>>())
        .bind(search.archetype.as_deref().map(key))
        .bind(search.player)
        .bind(search.tournament)
        .bind(search.league)
        .bind(search.from)
        .bind(search.to)
        .bind(everywhere)
        .bind(scope.r#match)
        .bind(scope.tournament)
        .bind(scope.host)
        .try_map(read)
        .fetch_all(db)
        .await?;
    Ok(found)
}

/// Adds the matches' rows to the totals, or with a `sign` of -1 takes them out. The caller holds
/// the lock.
pub async fn add(db: &mut PgConnection, matches: &[Uuid], sign: i64) -> Result<()> {
    let insert = sqlx::query(concat!(
        "WITH added AS (
             SELECT $2 * sum(plays), $2 * sum(wins), $2 * sum(losses), $2 * sum(draws),
                 turn, ruleset, topic, audience, archetype, archetype_key, name
             FROM deck_counts WHERE match = ANY($1) AND listed
             GROUP BY turn, ruleset, topic, audience, archetype, archetype_key, name
         )\n",
        include_str!("add.sql")
    ));
    insert.bind(matches).bind(sign).execute(db).await?;
    Ok(())
}

/// Makes the totals the sums of the rows again. Writers change both together, so what is missing
/// stays the same while it is worked out, and they need not wait.
pub async fn recount(db: &mut PgConnection) -> Result<()> {
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('recount'))").execute(&mut *db).await?;
    let insert = concat!("WITH added AS (SELECT * FROM missing_totals)\n", include_str!("add.sql"));
    sqlx::query(insert).execute(db).await?;
    Ok(())
}

/// The rulesets whose totals are not the sums of their rows.
pub async fn miscounted(db: impl PgExecutor<'_>) -> Result<Vec<String>> {
    let select = "SELECT DISTINCT ruleset FROM missing_totals ORDER BY 1";
    Ok(sqlx::query_scalar(select).fetch_all(db).await?)
}
