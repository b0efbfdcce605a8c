//! People, and the names under which each caller sees them.

use chrono::{Datelike, Utc};
use matchbook_domain::{Role, people};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, QueryBuilder};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Result;
use crate::access::{Caller, Scope};

/// Someone who plays.
//
// Every name leaves the store in this type, masked for the public until `show_to` says otherwise.
// It deserialises from `to_jsonb(players)`, or from `entered_people.person` within a tournament.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(from = "Row")]
pub struct Player {
    pub id: Uuid,
    /// For the public, a child's surname is cut to its initial.
    pub name: String,
    pub erased: bool,
    #[serde(skip)]
    pub birth_year: Option<i16>,
    /// The tournament whose organiser added them.
    #[serde(skip)]
    pub added_by: Option<Uuid>,
    /// In a tournament that was not told their name, this is the public one.
    #[serde(skip)]
    pub(super) name_for_staff: String,
    #[serde(skip)]
    pub(super) full_name: String,
}

#[derive(Deserialize)]
struct Row {
    id: Uuid,
    name: String,
    birth_year: Option<i16>,
    erased: bool,
    added_by: Option<Uuid>,
    entry: Option<EntryRow>,
}

#[derive(Deserialize)]
struct EntryRow {
    name: Option<String>,
    number: usize,
    has_namesake: bool,
}

impl From<Row> for Player {
    fn from(Row { id, name, birth_year, erased, added_by, entry }: Row) -> Self {
        let full_name = entry.as_ref().and_then(|entry| entry.name.clone()).unwrap_or(name);
        let name = match &entry {
            _ if !is_child(birth_year) => full_name.clone(),
            Some(entry) if entry.has_namesake => {
                numbered(&people::masked(&full_name), entry.number)
            }
            _ => people::masked(&full_name),
        };
        let is_untold = entry.is_some_and(|entry| entry.name.is_none());
        let name_for_staff = if is_untold { name.clone() } else { full_name.clone() };
        Self { id, name, erased, birth_year, added_by, name_for_staff, full_name }
    }
}

impl Player {
    /// Unmasks the name if the caller is staff in this scope.
    pub fn show_to(&mut self, caller: Caller, scope: Scope) {
        match caller.within(scope).map(|grant| grant.role) {
            Some(Role::Admin) => self.name.clone_from(&self.full_name),
            Some(role) if role > Role::Seat => self.name.clone_from(&self.name_for_staff),
            _ => {}
        }
    }

    /// The full name, if the admin asks or this tournament added the player.
    pub fn name_known_to(&self, role: Role, tournament: Uuid) -> Option<String> {
        (role == Role::Admin || self.added_by == Some(tournament)).then(|| self.full_name.clone())
    }

    pub fn is_child(&self) -> bool {
        is_child(self.birth_year)
    }

    /// Whether this name can be theirs, judged only by what the public sees of it. An erased player
    /// has no name to contradict it.
    pub fn could_be(&self, name: &str) -> bool {
        self.erased || people::could_be(name, &self.full_name, self.is_child())
    }
}

/// Numbers the children of one match who have the same public name. In a tournament they already
/// have their entrant numbers.
pub(super) fn tell_apart(mut seats: Vec<Option<Player>>) -> Vec<Option<Player>> {
    let words = |player: &Player| people::search_words(&player.name);
    let names: Vec<_> = seats.iter().flatten().map(words).collect();
    for (number, seat) in (1..).zip(&mut seats) {
        if let Some(child) = seat.as_mut().filter(|player| player.is_child()) {
            let own = words(child);
            if names.iter().filter(|name| **name == own).count() > 1 {
                child.name = numbered(&child.name, number);
            }
        }
    }
    seats
}

fn numbered(name: &str, number: usize) -> String {
    format!("{name} #{number}")
}

fn is_child(birth_year: Option<i16>) -> bool {
    birth_year.is_some_and(|year| i32::from(year) > last_adult_birth_year())
}

fn last_adult_birth_year() -> i32 {
    people::last_adult_birth_year(Utc::now().year())
}

/// The columns `words` and `masked_words`.
fn folded(name: &str) -> [String; 2] {
    [people::search_words(name).join(" "), masked_words(name)]
}

pub(super) fn masked_words(name: &str) -> String {
    people::search_words(&people::masked(name)).join(" ")
}

pub async fn create(
    db: impl PgExecutor<'_>,
    name: &str,
    birth_year: Option<i16>,
    added_by: Option<Uuid>,
) -> Result<Player> {
    let [words, masked_words] = folded(name);
    let Json(player) = sqlx::query_scalar(
        "INSERT INTO players (id, name, birth_year, words, masked_words, added_by)
         VALUES ($1, $2, $3, $4, $5, $6) RETURNING to_jsonb(players)",
    )
    .bind(Uuid::now_v7())
    .bind(name)
    .bind(birth_year)
    .bind(words)
    .bind(masked_words)
    .bind(added_by)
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

/// Makes a merge or an erasure of these players wait for the commit. One that is under way ends
/// first, so a later [`find`] sees its outcome.
pub async fn hold(db: &mut PgConnection, ids: &[Uuid]) -> Result<()> {
    let mut ids = ids.to_vec();
    while !ids.is_empty() {
        let select = "SELECT merged_into FROM players WHERE id = ANY($1) ORDER BY id FOR KEY SHARE";
        let kept: Vec<Option<Uuid>> =
            sqlx::query_scalar(select).bind(&ids).fetch_all(&mut *db).await?;
        ids = kept.into_iter().flatten().collect();
    }
    Ok(())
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

/// Changes what is given. The caller has locked the player.
pub(super) async fn update(
    db: impl PgExecutor<'_>,
    id: Uuid,
    name: Option<&str>,
    birth_year: Option<Option<i16>>,
) -> Result<()> {
    let [words, masked_words] = name.map(|name| folded(name).map(Some)).unwrap_or_default();
    let update = sqlx::query(
        "UPDATE players
         SET name = coalesce($2, name), words = coalesce($3, words),
             masked_words = coalesce($4, masked_words),
             birth_year = CASE WHEN $5 THEN $6 ELSE birth_year END
         WHERE id = $1",
    );
    let update = update.bind(id).bind(name).bind(words).bind(masked_words);
    update.bind(birth_year.is_some()).bind(birth_year.flatten()).execute(db).await?;
    Ok(())
}

/// Keeps the later of two birth years, so that what one tournament says cannot unmask a child.
pub async fn raise_birth_year(db: &mut PgConnection, id: Uuid, year: Option<i16>) -> Result<()> {
    let update = sqlx::query(
        "UPDATE players SET birth_year = $2
         WHERE id = $1 AND NOT erased AND coalesce(birth_year, 0::smallint) < $2",
    );
    update.bind(id).bind(year).execute(db).await?;
    Ok(())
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

/// Takes the lock on people. Other transactions that identify, merge or erase anyone then wait.
pub async fn lock(db: &mut PgConnection) -> Result<()> {
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('aliases'))").execute(db).await?;
    Ok(())
}
