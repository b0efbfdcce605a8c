//! Bearer tokens. Only their hashes are kept.

use chrono::{DateTime, Utc};
use matchbook_domain::tournament::EntrantId;
use matchbook_domain::{Digest, Role, Seat};
use serde::Serialize;
use sqlx::postgres::PgRow;
use sqlx::{PgConnection, PgExecutor, Row};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, integer, undecodable, word};
use crate::access::{Grant, Scope};

/// A token, without its secret.
#[derive(Debug, Serialize, ToSchema)]
pub struct Token {
    #[serde(flatten)]
    pub grant: Grant,
    pub label: Option<String>,
    /// The id of the token that issued it, which is all zeros for the service's own admin token.
    /// Null if release 0.1 issued it.
    pub issued_by: Option<Uuid>,
    pub created_at: DateTime<Utc>,
    pub revoked_at: Option<DateTime<Utc>>,
}

/// Stores a token. False if its issuer has been revoked.
pub async fn create(
    db: &mut PgConnection,
    hash: Digest,
    grant: Grant,
    label: Option<&str>,
    holder: Option<Uuid>,
    issued_by: Uuid,
) -> Result<bool> {
    // Without the lock, a revocation of the issuer at the same moment could miss this token.
    let lock = sqlx::query("SELECT pg_advisory_xact_lock_shared(hashtext('tokens'))");
    lock.execute(&mut *db).await?;
    let inserted = sqlx::query(
        "INSERT INTO tokens (id, hash, role, match, tournament, seat, label, holder, issued_by,
             entrant, host)
         SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11
         WHERE NOT EXISTS (SELECT FROM tokens WHERE id = $9 AND revoked_at IS NOT NULL)",
    )
    .bind(grant.id)
    .bind(hash.0)
    .bind(word(grant.role))
    .bind(grant.r#match)
    .bind(grant.tournament)
    .bind(grant.seat.map(|seat| i16::from(seat.0)))
    .bind(label)
    .bind(holder)
    .bind(issued_by)
    .bind(grant.entrant.map(|entrant| integer(entrant.0)))
    .bind(grant.host)
    .execute(db)
    .await?;
    Ok(inserted.rows_affected() == 1)
}

/// What the token with this hash allows, unless it is revoked.
pub async fn grant(db: impl PgExecutor<'_>, hash: Digest) -> Result<Option<Grant>> {
    let select = sqlx::query("SELECT * FROM tokens WHERE hash = $1 AND revoked_at IS NULL");
    Ok(select.bind(hash.0).try_map(read).fetch_optional(db).await?.map(|token| token.grant))
}

pub async fn find(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<Token>> {
    let select = sqlx::query("SELECT * FROM tokens WHERE id = $1");
    Ok(select.bind(id).try_map(read).fetch_optional(db).await?)
}

/// The tokens of a match, or else of a tournament and its matches, or else of a host's
/// tournaments, or else all; oldest first.
pub async fn list(
    db: impl PgExecutor<'_>,
    scope: Scope,
    role: Option<Role>,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Token>> {
    let found = sqlx::query(
        "SELECT * FROM tokens
         WHERE id > $3 AND (match = $1 OR $1 IS NULL AND (
             tournament = $2 OR $2 IS NULL OR match IN (SELECT id FROM matches WHERE tournament = $2)
         ))
         AND ($5::uuid IS NULL OR coalesce(
             tournament, (SELECT m.tournament FROM matches m WHERE m.id = tokens.match)
         ) IN (SELECT t.id FROM tournaments t WHERE t.host = $5))
         AND (role = $6 OR $6 IS NULL)
         ORDER BY id LIMIT $4",
    )
    .bind(scope.r#match)
    .bind(scope.tournament)
    .bind(after.unwrap_or_default())
    .bind(limit)
    .bind(scope.host)
    .bind(role.map(word))
    .try_map(read)
    .fetch_all(db)
    .await?;
    Ok(found)
}

/// Revokes a token, those that it issued, those that they issued, and so on.
pub async fn revoke(db: &mut PgConnection, id: Uuid) -> Result<()> {
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('tokens'))").execute(&mut *db).await?;
    let update = sqlx::query(
        "WITH RECURSIVE revoked (id) AS (
             SELECT $1::uuid
             UNION SELECT tokens.id FROM tokens JOIN revoked ON issued_by = revoked.id
         )
         UPDATE tokens SET revoked_at = now()
         WHERE id IN (SELECT id FROM revoked) AND revoked_at IS NULL",
    );
    update.bind(id).execute(db).await?;
    Ok(())
}

fn read(row: PgRow) -> sqlx::Result<Token> {
    let seat = row.try_get::<Option<i16>, _>("seat")?.map(u8::try_from);
    let entrant = row.try_get::<Option<i32>, _>("entrant")?.map(u32::try_from);
    Ok(Token {
        grant: Grant {
            id: row.try_get("id")?,
            role: row.word("role")?,
            r#match: row.try_get("match")?,
            tournament: row.try_get("tournament")?,
            seat: seat.transpose().map_err(undecodable)?.map(Seat),
            entrant: entrant.transpose().map_err(undecodable)?.map(EntrantId),
            host: row.try_get("host")?,
        },
        label: row.try_get("label")?,
        issued_by: row.try_get("issued_by")?,
        created_at: row.try_get("created_at")?,
        revoked_at: row.try_get("revoked_at")?,
    })
}
