//! The database at one instant, for checking it while it is in use.
//!
//! Each projection is shadowed by an empty temporary table of the same name. The ordinary code
//! fills those from a fresh replay, and what it wrote is then compared with what is stored.

use anyhow::{Context, ensure};
use matchbook_domain::Head;
use matchbook_migrations::MIGRATOR;
use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, FromRow, PgConnection, Row};
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, word};
use super::follow_ups::FollowUpKind;

/// A table that derives from the events.
pub struct Projection {
    pub table: &'static str,
    /// The column that says what a row is about.
    pub subject: &'static str,
    /// A column that is not compared, because it depends on when the row was written.
    incidental: Option<&'static str>,
}

const fn of_match(table: &'static str) -> Projection {
    Projection { table, subject: "match", incidental: None }
}

/// Those that change in the same transaction as their stream.
pub const PROJECTIONS: &[Projection] = &[
    Projection { incidental: Some("seq"), ..of_match("summaries") },
    of_match("histories"),
    of_match("meetings"),
    of_match("penalties"),
    of_match("calls"),
];
/// Ratings and the leaderboard depend on many streams, and are updated by follow-ups after commit.
pub const RATINGS: Projection = of_match("ratings");
pub const LEADERBOARD: Projection = Projection { subject: "player", ..of_match("leaderboard") };
/// What searches read, which is also updated after commit.
pub const SEARCHED: &[Projection] = &[of_match("played_cards"), of_match("shown_decks")];
const QUEUE: &str = "follow_ups";
/// Projecting also writes to these, which are shadowed but not compared.
const QUEUES: [&str; 3] = [QUEUE, "search_queue", "search_watches"];

#[derive(FromRow)]
pub struct EntrantRow {
    pub number: i32,
    pub player: Uuid,
    pub erased: bool,
}

pub struct Snapshot {
    /// In a transaction that can write to nothing but the shadows.
    pub db: PgConnection,
    /// Where the real tables are, quoted.
    schema: String,
}

impl Snapshot {
    pub async fn take(url: &str) -> anyhow::Result<Self> {
        let mut db = super::connect_once(url).await?;
        let applied: Vec<i64> =
            sqlx::query_scalar("SELECT version FROM _sqlx_migrations ORDER BY version")
                .fetch_all(&mut db)
                .await
                .context("this is not a Matchbook database")?;
        let known: Vec<_> = MIGRATOR.iter().map(|migration| migration.version).collect();
        ensure!(
            known.starts_with(&applied),
            "the database is of another version of Matchbook: check it with the one that serves it"
        );
        sqlx::raw_sql("BEGIN ISOLATION LEVEL REPEATABLE READ").execute(&mut db).await?;
        if applied.len() < known.len() {
            migrate_for_now(&mut db, applied.len()).await?;
        }
        let schema: String =
            sqlx::query_scalar("SELECT quote_ident(current_schema())").fetch_one(&mut db).await?;
        let mut script = String::new();
        let projections = PROJECTIONS.iter().chain(SEARCHED).chain([&RATINGS, &LEADERBOARD]);
        for table in projections.map(|projection| projection.table).chain(QUEUES) {
            script += &format!("CREATE TEMP TABLE {table} (LIKE {schema}.{table} INCLUDING ALL);");
        }
        script += &format!("SET search_path = pg_temp, {schema}");
        let shadows = sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut db).await;
        shadows.context("cannot make temporary tables")?;
        sqlx::raw_sql("SET TRANSACTION READ ONLY").execute(&mut db).await?;
        Ok(Self { db, schema })
    }

    /// Every stream with its head. The head is `None` if the stream has events but no readable head
    /// row.
    pub async fn streams(&mut self) -> Result<Vec<(Uuid, Option<Head>)>> {
        let found = sqlx::query(
            "SELECT id, seq, hash FROM streams
             FULL JOIN (SELECT DISTINCT stream AS id FROM events) AS logs USING (id) ORDER BY id",
        )
        .try_map(|row: PgRow| {
            let head = row.unsigned("seq").ok().zip(row.digest("hash").ok());
            Ok((row.try_get("id")?, head.map(|(seq, hash)| Head { seq, hash })))
        })
        .fetch_all(&mut self.db)
        .await?;
        Ok(found)
    }

    /// The subjects whose stored rows are not those of the shadow.
    pub async fn differences(&mut self, projection: &Projection) -> Result<Vec<Uuid>> {
        let Projection { table, subject, incidental } = projection;
        let rows = |schema| format!("SELECT {subject}, to_jsonb(t) - $1 FROM {schema}.{table} t");
        let (stored, fresh) = (rows(self.schema.as_str()), rows("pg_temp"));
        let found = sqlx::query_scalar(AssertSqlSafe(format!(
            "SELECT DISTINCT {subject}
             FROM (({stored} EXCEPT ALL {fresh}) UNION ALL ({fresh} EXCEPT ALL {stored})) AS odd
             ORDER BY 1"
        )))
        .bind(incidental.unwrap_or_default())
        .fetch_all(&mut self.db)
        .await?;
        Ok(found)
    }

    /// The matches whose ratings may still change: those from the oldest one in the queue.
    pub async fn unsettled_matches(&mut self) -> Result<Vec<Uuid>> {
        let found = sqlx::query_scalar(AssertSqlSafe(format!(
            "SELECT id FROM matches
             WHERE opened_at >= (SELECT min(opened_at) FROM {}.{QUEUE} WHERE follower = $1)",
            self.schema
        )))
        .bind(word(FollowUpKind::Ratings))
        .fetch_all(&mut self.db)
        .await?;
        Ok(found)
    }

    /// The matches whose tournaments have yet to look at their latest change.
    pub async fn unrecorded_matches(&mut self) -> Result<Vec<Uuid>> {
        let select = format!("SELECT match FROM {}.{QUEUE} WHERE follower = $1", self.schema);
        let select = sqlx::query_scalar(AssertSqlSafe(select)).bind(word(FollowUpKind::Tournament));
        Ok(select.fetch_all(&mut self.db).await?)
    }

    /// The matches whose seats are not numbered from 0 without a gap.
    pub async fn misnumbered_matches(&mut self) -> Result<Vec<Uuid>> {
        let select = "SELECT match FROM seats GROUP BY match
                      HAVING min(seat) <> 0 OR max(seat) <> count(*) - 1 ORDER BY match";
        Ok(sqlx::query_scalar(select).fetch_all(&mut self.db).await?)
    }

    /// The matches whose rows put them in this tournament.
    pub async fn matches_of(&mut self, tournament: Uuid) -> Result<Vec<Uuid>> {
        let select = sqlx::query_scalar("SELECT id FROM matches WHERE tournament = $1 ORDER BY id");
        Ok(select.bind(tournament).fetch_all(&mut self.db).await?)
    }

    /// The tournament's rows of `entrants`, in order.
    pub async fn entrants(&mut self, tournament: Uuid) -> Result<Vec<EntrantRow>> {
        let select = sqlx::query_as(
            "SELECT number, player, erased FROM entrants JOIN players ON id = player
             WHERE tournament = $1 ORDER BY number",
        );
        Ok(select.bind(tournament).fetch_all(&mut self.db).await?)
    }

    /// The append-only tables on which PostgreSQL no longer refuses changes.
    pub async fn unguarded_tables(&mut self) -> Result<Vec<String>> {
        let found = sqlx::query_scalar(
            "SELECT name FROM unnest($1::text[]) AS name WHERE NOT EXISTS (
                 SELECT FROM pg_trigger WHERE tgrelid = to_regclass(name)
                     AND tgname = 'append_only' AND tgenabled IN ('O', 'A')
             )",
        )
        .bind(["events", "streams", "catalogues", "public_keys", "looks", "bindings", "merges"])
        .fetch_all(&mut self.db)
        .await?;
        Ok(found)
    }

    /// The hashes of the catalogues whose cards no longer match their hash.
    pub async fn altered_catalogues(&mut self) -> Result<Vec<String>> {
        let select = "SELECT encode(hash, 'hex') FROM catalogues WHERE sha256(cards) <> hash";
        Ok(sqlx::query_scalar(select).fetch_all(&mut self.db).await?)
    }
}

/// Applies the migrations that an older database lacks, in a transaction that is never committed.
async fn migrate_for_now(db: &mut PgConnection, applied: usize) -> anyhow::Result<()> {
    let others = sqlx::query_scalar(
        "SELECT count(*) FROM pg_stat_activity
         WHERE datname = current_database() AND backend_type = 'client backend'
             AND pid <> pg_backend_pid()",
    );
    let others: i64 = others.fetch_one(&mut *db).await?;
    // A migration locks its tables, which would stop play until the check has ended.
    ensure!(
        others == 0,
        "the database is of an older Matchbook and is in use: stop or upgrade `serve` first"
    );
    for migration in MIGRATOR.iter().skip(applied) {
        let migrated = sqlx::raw_sql(migration.sql.clone()).execute(&mut *db).await;
        migrated.context("cannot read a database of an older Matchbook")?;
    }
    Ok(())
}
