//! Sign-up links, and the players who wait to be accepted. A sign-up keeps its name only while it
//! waits.

use matchbook_domain::tournament::roster::is_same_id;
use matchbook_domain::{Digest, people};
use serde::{Deserialize, Serialize};
use sqlx::postgres::PgRow;
use sqlx::{PgConnection, PgExecutor, Row};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, word};

pub struct Link {
    pub id: Uuid,
    pub hash: Digest,
    pub salt: Digest,
    pub is_open: bool,
}

/// A sign-up lapses when it has waited for a week, or its tournament has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SignUpStatus {
    Waiting,
    Accepted,
    Declined,
    Lapsed,
}

pub struct SignUp {
    pub id: Uuid,
    /// Of the player's token.
    pub hash: Digest,
    pub name: String,
    pub external_id: Option<String>,
    pub birth_year: Option<i16>,
}

pub async fn set_link(
    db: &mut PgConnection,
    tournament: Uuid,
    link: &Link,
    issued_by: Uuid,
) -> Result<()> {
    let insert = sqlx::query(
        "INSERT INTO sign_up_links (tournament, id, hash, salt, issued_by, is_open)
         VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (tournament)
         DO UPDATE SET id = $2, hash = $3, salt = $4, issued_by = $5, is_open = $6",
    );
    let insert = insert.bind(tournament).bind(link.id).bind(link.hash.0).bind(link.salt.0);
    insert.bind(issued_by).bind(link.is_open).execute(db).await?;
    Ok(())
}

/// The tournament's link, unless the token that made it has been revoked.
pub async fn link(db: impl PgExecutor<'_>, tournament: Uuid) -> Result<Option<Link>> {
    let select = sqlx::query(
        "SELECT * FROM sign_up_links l WHERE tournament = $1 AND NOT EXISTS (
             SELECT FROM tokens t WHERE t.id = l.issued_by AND revoked_at IS NOT NULL
         )",
    );
    let read = |row: PgRow| {
        let (hash, salt) = (row.digest("hash")?, row.digest("salt")?);
        Ok(Link { id: row.try_get("id")?, hash, salt, is_open: row.try_get("is_open")? })
    };
    Ok(select.bind(tournament).try_map(read).fetch_optional(db).await?)
}

/// Makes other sign-ups to this tournament, and changes to its link, wait for the commit.
pub async fn lock_link(db: &mut PgConnection, tournament: Uuid) -> Result<()> {
    let select = sqlx::query("SELECT FROM sign_up_links WHERE tournament = $1 FOR UPDATE");
    select.bind(tournament).execute(db).await?;
    Ok(())
}

pub async fn set_open(db: impl PgExecutor<'_>, tournament: Uuid, is_open: bool) -> Result<()> {
    let update = sqlx::query("UPDATE sign_up_links SET is_open = $2 WHERE tournament = $1");
    update.bind(tournament).bind(is_open).execute(db).await?;
    Ok(())
}

/// False if `most` are waiting already. The caller has locked the link.
pub async fn add(db: &mut PgConnection, tournament: Uuid, new: &SignUp, most: u16) -> Result<bool> {
    let insert = sqlx::query(
        "INSERT INTO sign_ups (id, tournament, hash, name, external_id, birth_year)
         SELECT $1, $2, $3, $4, $5, $6
         WHERE (SELECT count(*) FROM sign_ups WHERE tournament = $2 AND status = 'waiting') < $7",
    );
    let insert = insert.bind(new.id).bind(tournament).bind(new.hash.0).bind(&new.name);
    let insert = insert.bind(&new.external_id).bind(new.birth_year).bind(i64::from(most));
    Ok(insert.execute(db).await?.rows_affected() == 1)
}

pub async fn status(
    db: impl PgExecutor<'_>,
    tournament: Uuid,
    id: Uuid,
) -> Result<Option<SignUpStatus>> {
    let select = sqlx::query("SELECT status FROM sign_ups WHERE tournament = $1 AND id = $2");
    let select = select.bind(tournament).bind(id).try_map(|row: PgRow| row.word("status"));
    Ok(select.fetch_optional(db).await?)
}

/// Those who wait for one tournament, or else for any; oldest first.
pub async fn waiting(db: impl PgExecutor<'_>, tournament: Option<Uuid>) -> Result<Vec<SignUp>> {
    let select = sqlx::query(
        "SELECT * FROM sign_ups WHERE status = 'waiting' AND (tournament = $1 OR $1 IS NULL)
         ORDER BY id",
    );
    let read = |row: PgRow| {
        Ok(SignUp {
            id: row.try_get("id")?,
            hash: row.digest("hash")?,
            name: row.try_get("name")?,
            external_id: row.try_get("external_id")?,
            birth_year: row.try_get("birth_year")?,
        })
    };
    Ok(select.bind(tournament).try_map(read).fetch_all(db).await?)
}

/// Ends the wait of these sign-ups, and forgets who they were.
pub async fn settle(db: impl PgExecutor<'_>, ids: &[Uuid], status: SignUpStatus) -> Result<()> {
    let update = sqlx::query(
        "UPDATE sign_ups SET status = $2, name = NULL, external_id = NULL, birth_year = NULL
         WHERE id = ANY($1) AND status = 'waiting'",
    );
    update.bind(ids).bind(word(status)).execute(db).await?;
    Ok(())
}

pub async fn lapse_stale(db: &mut PgConnection) -> Result<()> {
    let select = sqlx::query_scalar(
        "SELECT s.id FROM sign_ups s JOIN tournaments t ON t.id = s.tournament
         WHERE s.status = 'waiting' AND (t.finished OR s.created_at < now() - interval '7 days')",
    );
    let stale: Vec<Uuid> = select.fetch_all(&mut *db).await?;
    if stale.is_empty() { Ok(()) } else { settle(db, &stale, SignUpStatus::Lapsed).await }
}

/// Lapses the sign-ups under any name or id of the player. A namesake can sign up again.
pub(super) async fn erase(db: &mut PgConnection, player: Uuid) -> Result<()> {
    let select = sqlx::query_as(
        "SELECT name, NULL FROM players WHERE id = $1
         UNION SELECT name, external_id FROM entrants WHERE player = $1
         UNION SELECT NULL, key FROM aliases WHERE player = $1",
    );
    let known: Vec<(Option<String>, Option<String>)> =
        select.bind(player).fetch_all(&mut *db).await?;
    let is_theirs = |it: &SignUp| {
        known.iter().any(|(name, id)| {
            name.as_deref().map(people::comparable) == Some(people::comparable(&it.name))
                || id.as_ref().zip(it.external_id.as_ref()).is_some_and(|(a, b)| is_same_id(a, b))
        })
    };
    let theirs = waiting(&mut *db, None).await?.into_iter().filter(is_theirs);
    settle(db, &theirs.map(|it| it.id).collect::<Vec<_>>(), SignUpStatus::Lapsed).await
}
