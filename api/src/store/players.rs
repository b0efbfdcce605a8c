//! People, and what other systems call them.

use chrono::{Datelike, Utc};
use hmac::{Hmac, KeyInit, Mac};
use matchbook_domain::{Role, people};
use serde::{Deserialize, Serialize};
use sha2::Sha256;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, QueryBuilder};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Result;
use super::columns::undecodable;
use crate::access::{Caller, Scope};

/// Someone who plays.
//
// Every name leaves the store in this type, masked for the public until `show_to` says otherwise.
// It deserialises from `to_jsonb(players)`.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(from = "Row")]
pub struct Player {
    pub id: Uuid,
    /// For the public, a child's surname is cut to its initial.
    pub name: String,
    pub erased: bool,
    #[serde(skip)]
    full_name: String,
}

#[derive(Deserialize)]
struct Row {
    id: Uuid,
    name: String,
    birth_year: Option<i32>,
    erased: bool,
}

impl From<Row> for Player {
    fn from(Row { id, name: full_name, birth_year, erased }: Row) -> Self {
        let is_child = birth_year.is_some_and(|year| year > last_adult_birth_year());
        let name = if is_child { people::masked(&full_name) } else { full_name.clone() };
        Self { id, name, erased, full_name }
    }
}

impl Player {
    /// Unmasks the name if the caller is staff in this scope.
    pub fn show_to(&mut self, caller: Caller, scope: Scope) {
        if caller.within(scope).is_some_and(|grant| grant.role > Role::Seat) {
            self.name.clone_from(&self.full_name);
        }
    }
}

fn last_adult_birth_year() -> i32 {
    people::last_adult_birth_year(Utc::now().year())
}

/// The columns `words` and `masked_words`.
fn folded(name: &str) -> [String; 2] {
    [name, &people::masked(name)].map(|name| people::search_words(name).join(" "))
}

pub async fn create(
    db: impl PgExecutor<'_>,
    name: &str,
    birth_year: Option<i16>,
) -> Result<Player> {
    let [words, masked_words] = folded(name);
    let Json(player) = sqlx::query_scalar(
        "INSERT INTO players (id, name, birth_year, words, masked_words)
         VALUES ($1, $2, $3, $4, $5) RETURNING to_jsonb(players)",
    )
    .bind(Uuid::now_v7())
    .bind(name)
    .bind(birth_year)
    .bind(words)
    .bind(masked_words)
    .fetch_one(db)
    .await?;
    Ok(player)
}

/// The player with this id, or the one that they were merged into.
pub async fn find(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<Player>> {
    Ok(find_all(db, &[id]).await?.pop())
}

/// As [`find`], for those that exist, in the order given.
pub async fn find_all(db: impl PgExecutor<'_>, ids: &[Uuid]) -> Result<Vec<Player>> {
    let select = sqlx::query_scalar(
        "SELECT to_jsonb(players)
         FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n)
         JOIN players asked USING (id)
         JOIN players ON players.id = coalesce(asked.merged_into, asked.id)
         ORDER BY n",
    );
    Ok(select.bind(ids).fetch_all(db).await?.into_iter().map(|Json(player)| player).collect())
}

/// What only the admin may know of a player.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Particulars {
    birth_year: Option<i16>,
    aliases: Vec<Alias>,
}

/// What another system calls a player.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Alias {
    kind: String,
    id: String,
}

pub async fn particulars(db: impl PgExecutor<'_>, id: Uuid) -> Result<Particulars> {
    let select = sqlx::query_scalar(
        "SELECT jsonb_build_object('birth_year', birth_year, 'aliases', ARRAY(
             SELECT jsonb_build_object('kind', kind, 'id', key) FROM aliases
             WHERE player = $1 ORDER BY kind, key
         ))
         FROM players WHERE id = $1",
    );
    Ok(select.bind(id).fetch_one(db).await.map(|Json(particulars)| particulars)?)
}

/// Changes what is given. False if the player has been erased or merged.
pub async fn update(
    db: impl PgExecutor<'_>,
    id: Uuid,
    name: Option<&str>,
    birth_year: Option<Option<i16>>,
) -> Result<bool> {
    let [words, masked_words] = name.map(|name| folded(name).map(Some)).unwrap_or_default();
    let update = sqlx::query(
        "UPDATE players
         SET name = coalesce($2, name), words = coalesce($3, words),
             masked_words = coalesce($4, masked_words),
             birth_year = CASE WHEN $5 THEN $6 ELSE birth_year END
         WHERE id = $1 AND NOT erased AND merged_into IS NULL",
    );
    let update = update.bind(id).bind(name).bind(words).bind(masked_words);
    let done = update.bind(birth_year.is_some()).bind(birth_year.flatten()).execute(db).await?;
    Ok(done.rows_affected() == 1)
}

/// The players in whose name each of `words` begins a word. Unless `unmasked`, a child is found
/// only by their masked name. Results are sorted by masked name, so their order reveals no surname.
pub async fn search(
    db: impl PgExecutor<'_>,
    words: Option<&[String]>,
    unmasked: bool,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Player>> {
    let mut sql = QueryBuilder::new(
        "SELECT to_jsonb(players) FROM players WHERE NOT erased AND merged_into IS NULL",
    );
    if let Some(words) = words {
        // Search words never hold a quote or backslash, so they are safe inside a `tsquery`.
        let query = words.iter().map(|word| format!("'{word}':*")).collect::<Vec<_>>().join(" & ");
        sql.push(" AND searchable(words) @@ ").push_bind(&query).push("::tsquery");
        if !unmasked {
            sql.push(" AND (coalesce(birth_year, 0) <= ").push_bind(last_adult_birth_year());
            sql.push(" OR searchable(masked_words) @@ ").push_bind(&query).push("::tsquery)");
        }
    }
    if !unmasked {
        // Judges are in `players` only for the penalty report, so hide those who never played.
        sql.push(
            " AND (id NOT IN (SELECT holder FROM tokens WHERE holder IS NOT NULL)
                 OR EXISTS (SELECT FROM entrants WHERE player = players.id)
                 OR EXISTS (SELECT FROM seats WHERE player = players.id))",
        );
    }
    if let Some(after) = after {
        sql.push(" AND (masked_words, id) > (SELECT masked_words, id FROM players WHERE id = ");
        sql.push_bind(after).push(")");
    }
    sql.push(" ORDER BY masked_words, id LIMIT ").push_bind(limit);
    // The statement is not cached, since the best plan depends on how common the words are.
    let found = sql.build_query_scalar().persistent(false).fetch_all(db).await?;
    Ok(found.into_iter().map(|Json(player)| player).collect())
}

/// Takes the lock on aliases, so that other transactions that add, merge or erase them wait.
pub async fn lock(db: &mut PgConnection) -> Result<()> {
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('aliases'))").execute(db).await?;
    Ok(())
}

/// The player whom the system `kind` calls `id`, who is added if need be. A known player keeps
/// their name, and gains a birth year if they had none. An erased one stays nameless.
pub async fn by_alias(
    db: &mut PgConnection,
    kind: &str,
    id: &str,
    name: &str,
    birth_year: Option<i16>,
) -> Result<Uuid> {
    lock(db).await?;
    let known = sqlx::query_scalar(
        "WITH known AS (SELECT player FROM aliases WHERE kind = $1 AND key = $2), dated AS (
             UPDATE players SET birth_year = $3 FROM known
             WHERE id = player AND birth_year IS NULL AND $3::smallint IS NOT NULL
         )
         SELECT player FROM known",
    );
    if let Some(player) =
        known.bind(kind).bind(id).bind(birth_year).fetch_optional(&mut *db).await?
    {
        return Ok(player);
    }
    let mac = alias_mac(db, kind, id).await?;
    let erased = sqlx::query_scalar("SELECT player FROM erased_aliases WHERE mac = $1");
    if let Some(player) = erased.bind(mac).fetch_optional(&mut *db).await? {
        return Ok(player);
    }
    let player = create(&mut *db, name, birth_year).await?.id;
    let insert = sqlx::query("INSERT INTO aliases (kind, key, player) VALUES ($1, $2, $3)");
    insert.bind(kind).bind(id).bind(player).execute(db).await?;
    Ok(player)
}

/// The player with this Pokémon TCG Live handle in any letter case.
pub async fn by_handle(db: &mut PgConnection, handle: &str) -> Result<Uuid> {
    by_alias(db, "live", &handle.to_lowercase(), handle, None).await
}

/// A keyed hash of an alias. It is kept after erasure, so that a later import recognises the player
/// and does not bring their name back.
pub(super) async fn alias_mac(db: &mut PgConnection, kind: &str, id: &str) -> Result<Vec<u8>> {
    let key: Vec<u8> = sqlx::query_scalar("SELECT key FROM erasure_key").fetch_one(db).await?;
    let mac = Hmac::<Sha256>::new_from_slice(&key).map_err(undecodable)?;
    Ok(mac.chain_update(kind).chain_update([0]).chain_update(id).finalize().into_bytes().to_vec())
}
