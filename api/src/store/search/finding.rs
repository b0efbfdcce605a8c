//! Finds matches. A page is read from the one index that skips the fewest, in the list's own order,
//! and each entry is then tested against all the filters.

use chrono::{DateTime, Utc};
use matchbook_domain::Status;
use sqlx::{PgConnection, PgExecutor, Postgres, QueryBuilder};
use uuid::Uuid;

use super::{Sight, card_key, key};
use crate::access::Caller;
use crate::store::Result;

/// How many entries of each index are read to tell which is the sparsest.
const SAMPLE: i64 = 200;

type Sql = QueryBuilder<Postgres>;
/// The date and id of a match.
type Position = (DateTime<Utc>, Uuid);

#[derive(Clone, Debug, Default)]
pub struct Search {
    pub game: Option<String>,
    pub ruleset: Option<&'static str>,
    /// Only a search that names an unlisted tournament or a test finds its matches.
    pub tournament: Option<Uuid>,
    pub league: Option<Uuid>,
    pub player: Option<Uuid>,
    pub status: Option<Status>,
    pub from: Option<DateTime<Utc>>,
    pub to: Option<DateTime<Utc>>,
    pub archetype: Option<String>,
    /// With it, the search is for the matches that a cell of the grid counts.
    pub against: Option<String>,
    pub card: Option<String>,
}

/// An index of matches by date.
enum Source<'a> {
    All,
    Tournament(Uuid),
    League(Uuid),
    Player(Uuid),
    Archetype(&'a str, Option<&'a str>),
    Card(&'a str),
    Open,
    Ruleset(&'a str),
    Game(&'a str),
}

impl Search {
    pub fn reads_moves(&self) -> bool {
        self.archetype.is_some() || self.card.is_some()
    }

    /// Each holds every match that is sought.
    fn sources(&self) -> Vec<Source<'_>> {
        let sources = [
            self.tournament.map(Source::Tournament),
            // A test has no history rows.
            self.player.filter(|_| self.tournament.is_none()).map(Source::Player),
            self.league.map(Source::League),
            self.archetype.as_deref().map(|own| Source::Archetype(own, self.against.as_deref())),
            self.card.as_deref().map(Source::Card),
            (self.status == Some(Status::Open)).then_some(Source::Open),
            self.ruleset.map(Source::Ruleset),
            self.game.as_deref().map(Source::Game),
        ];
        sources.into_iter().flatten().collect()
    }

    /// Adds `FROM … WHERE …`, in which `c` is an entry of the source within the dates.
    fn push_entries(&self, sql: &mut Sql, source: &Source, before: Option<Position>) {
        const MATCHES: &str = " FROM (SELECT opened_at, id AS match FROM matches";
        match *source {
            Source::All => sql.push(MATCHES),
            Source::Tournament(id) => sql.push(MATCHES).push(" WHERE tournament = ").push_bind(id),
            Source::Ruleset(id) => sql.push(MATCHES).push(" WHERE ruleset = ").push_bind(id),
            Source::Game(game) => sql.push(MATCHES).push(" WHERE game = ").push_bind(game),
            // Each `OFFSET 0` is a fence. Without them the planner would look for an old league by
            // date among all matches, and test every one of its matches before sorting them.
            Source::League(id) => sql
                .push(" FROM (SELECT opened_at, id AS match FROM league_tournaments l, LATERAL (")
                .push("SELECT opened_at, id FROM matches WHERE tournament = l.tournament OFFSET 0")
                .push(") held WHERE league = ")
                .push_bind(id)
                .push(" ORDER BY opened_at DESC, match DESC OFFSET 0"),
            Source::Player(id) => sql
                .push(" FROM (SELECT opened_at, match FROM histories WHERE player = ")
                .push_bind(id),
            Source::Archetype(own, against) => {
                sql.push(" FROM (SELECT opened_at, match FROM shown_decks WHERE archetype_key = ");
                sql.push_bind(key(own));
                if let Some(against) = against {
                    sql.push(" AND opponent_key = ").push_bind(key(against));
                }
                &mut *sql
            }
            Source::Card(card) => sql
                .push(" FROM (SELECT opened_at, match FROM played_cards WHERE card = ")
                .push_bind(card_key(card)),
            Source::Open => sql
                .push(" FROM (SELECT open_since AS opened_at, match FROM summaries")
                .push(" WHERE open_since IS NOT NULL"),
        };
        sql.push(") c WHERE true");
        let dates = [(" AND c.opened_at >= ", self.from), (" AND c.opened_at <= ", self.to)];
        for (test, value) in dates.into_iter().filter(|(_, value)| value.is_some()) {
            sql.push(test).push_bind(value);
        }
        if let Some((at, id)) = before {
            sql.push(" AND (c.opened_at, c.match) < (").push_bind(at).push(", ").push_bind(id);
            sql.push(")");
        }
    }

    /// Adds the tests of the match `m`, whose tournament is `t`.
    fn push_tests(&self, sql: &mut Sql, caller: Caller) {
        match self.tournament {
            Some(id) => sql.push(" AND m.tournament = ").push_bind(id),
            None => sql.push(" AND (unlisted OR test) IS NOT TRUE"),
        };
        let words = [(" AND m.game = ", self.game.as_deref()), (" AND m.ruleset = ", self.ruleset)];
        for (test, value) in words.into_iter().filter(|(_, value)| value.is_some()) {
            sql.push(test).push_bind(value);
        }
        if let Some(id) = self.league {
            sql.push(" AND EXISTS (SELECT FROM league_tournaments WHERE tournament = m.tournament");
            sql.push(" AND league = ").push_bind(id).push(" OFFSET 0)");
        }
        if let Some(status) = self.status {
            sql.push(" AND (SELECT open_since IS NULL FROM summaries WHERE match = m.id) = ");
            sql.push_bind(status == Status::Finished);
        }
        if let Some(id) = self.player {
            sql.push(" AND ").push_bind(id);
            sql.push(" = ANY(ARRAY(SELECT player FROM seats WHERE match = m.id))");
        }
        if let Some(card) = &self.card {
            sql.push(" AND EXISTS (SELECT FROM played_cards WHERE match = m.id AND card = ");
            push_audience(sql.push_bind(card_key(card)), caller).push(" OFFSET 0)");
        }
        if let Some(own) = &self.archetype {
            // The inner `OFFSET 0` leaves only the match's own rows to be read, by the primary key.
            sql.push(" AND EXISTS (SELECT FROM (SELECT * FROM shown_decks WHERE match = m.id");
            sql.push(" OFFSET 0) d WHERE archetype_key = ").push_bind(key(own));
            if let Some(against) = &self.against {
                sql.push(" AND outcome IS NOT NULL AND opponent <> '' AND opponent_key = ");
                sql.push_bind(key(against));
                if let Some(id) = self.player {
                    sql.push(
                        " AND (SELECT player FROM seats WHERE (match, seat) = (m.id, d.seat)) = ",
                    );
                    sql.push_bind(id);
                }
            }
            push_audience(sql, caller).push(" OFFSET 0)");
        }
    }
}

/// Leaves out the rows that are for the other audience than the caller's.
fn push_audience(sql: &mut Sql, caller: Caller) -> &mut Sql {
    let Sight { everywhere, scope } = Sight::of(caller);
    sql.push(" AND audience <> CASE WHEN ").push_bind(everywhere);
    sql.push(" OR m.id = ").push_bind(scope.r#match);
    sql.push(" OR t.id = ").push_bind(scope.tournament);
    sql.push(" OR t.host = ").push_bind(scope.host);
    sql.push(" THEN 'public' ELSE 'staff' END")
}

/// The source whose next entries reach furthest back. PostgreSQL's statistics cannot tell that.
async fn sparsest<'a>(
    db: &mut PgConnection,
    search: &'a Search,
    before: Option<Position>,
) -> Result<Source<'a>> {
    let mut sources = search.sources();
    if sources.len() < 2 {
        return Ok(sources.pop().unwrap_or(Source::All));
    }
    let mut sql = Sql::new("SELECT ARRAY[");
    for (index, source) in sources.iter().enumerate() {
        sql.push(if index == 0 { "(SELECT opened_at" } else { ", (SELECT opened_at" });
        search.push_entries(&mut sql, source, before);
        sql.push(" ORDER BY opened_at DESC LIMIT 1 OFFSET ").push_bind(SAMPLE).push(")");
    }
    let reaches: Vec<Option<DateTime<Utc>>> =
        sql.push("]").build_query_scalar().persistent(false).fetch_one(db).await?;
    let sparsest = sources.into_iter().zip(reaches).min_by_key(|(_, reach)| *reach);
    Ok(sparsest.map_or(Source::All, |(source, _)| source))
}

/// Newest first, from before this date and match. The statements are planned anew each time, since
/// the best plan for a common card is not that for a rare one.
pub async fn matches(
    db: &mut PgConnection,
    caller: Caller,
    search: &Search,
    before: Option<Position>,
    limit: i64,
) -> Result<Vec<Uuid>> {
    let source = sparsest(db, search, before).await?;
    let mut sql = Sql::new("SELECT DISTINCT opened_at, match");
    search.push_entries(&mut sql, &source, before);
    sql.push(" AND EXISTS (SELECT FROM matches m LEFT JOIN tournaments t ON t.id = m.tournament");
    sql.push(" WHERE m.id = c.match AND NOT void");
    search.push_tests(&mut sql, caller);
    sql.push(" OFFSET 0) ORDER BY opened_at DESC, match DESC LIMIT ").push_bind(limit);
    let found: Vec<Position> = sql.build_query_as().persistent(false).fetch_all(db).await?;
    Ok(found.into_iter().map(|(_, id)| id).collect())
}

/// The match, seat and archetype of each deck that has one. With each match comes whether the
/// caller sees its moves before they are public.
pub async fn archetypes(
    db: impl PgExecutor<'_>,
    matches: &[(Uuid, bool)],
) -> Result<Vec<(Uuid, i16, String)>> {
    let (ids, sees): (Vec<Uuid>, Vec<bool>) = matches.iter().copied().unzip();
    let select = sqlx::query_as(
        "SELECT id, seat, archetype FROM unnest($1::uuid[], $2::boolean[]) AS asked (id, sees),
         LATERAL (SELECT seat, archetype, audience FROM shown_decks WHERE match = id OFFSET 0) d
         WHERE audience <> CASE WHEN sees THEN 'public' ELSE 'staff' END AND NOT EXISTS (
             SELECT FROM search_queue q WHERE q.match = asked.id AND withdraws OFFSET 0
         )",
    );
    Ok(select.bind(ids).bind(sees).fetch_all(db).await?)
}

/// Whether a match or a tournament is of this game.
pub async fn has_game(db: impl PgExecutor<'_>, game: &str) -> Result<bool> {
    let select = sqlx::query_scalar(
        "SELECT EXISTS (SELECT FROM matches WHERE game = $1)
             OR EXISTS (SELECT FROM tournaments WHERE other_game = $1)",
    );
    Ok(select.bind(game).fetch_one(db).await?)
}
