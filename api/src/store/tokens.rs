//! Bearer tokens. Only their hashes are kept.

use chrono::{DateTime, Utc};
use matchbook_domain::{Digest, Seat};
use serde::Serialize;
use sqlx::postgres::PgRow;
use sqlx::{PgExecutor, Row};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, undecodable, word};
use crate::access::{Grant, Scope};

/// A token, without its secret.
#[derive(Debug, Serialize, ToSchema)]
pub struct Token {
    #[serde(flatten)]
    pub grant: Grant,
    pub label: Option<String>,
    pub created_at: DateTime<Utc>,
    pub revoked_at: Option<DateTime<Utc>>,
}

pub async fn create(
    db: impl PgExecutor<'_>,
    hash: Digest,
    grant: Grant,
    label: Option<&str>,
    holder: Option<Uuid>,
) -> Result<Token> {
    let found = sqlx::query(
        "INSERT INTO tokens (id, hash, role, match, tournament, seat, label, holder)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING *",
    )
    .bind(grant.id)
    .bind(hash.0)
    .bind(word(grant.role))
    .bind(grant.r#match)
    .bind(grant.tournament)
    .bind(grant.seat.map(|seat| i16::from(seat.0)))
    .bind(label)
    .bind(holder)
    .try_map(read)
    .fetch_one(db)
    .await?;
    Ok(found)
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

/// The tokens of a match, or else of a tournament and its matches, or else all; oldest first.
pub async fn list(
    db: impl PgExecutor<'_>,
    scope: Scope,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Token>> {
    let found = sqlx::query(
        "SELECT * FROM tokens
         WHERE id > $3 AND (match = $1 OR $1 IS NULL AND (
             tournament = $2 OR $2 IS NULL OR match IN (SELECT id FROM matches WHERE tournament = $2)
         ))
         ORDER BY id LIMIT $4",
    )
    .bind(scope.r#match)
    .bind(scope.tournament)
    .bind(after.unwrap_or_default())
    .bind(limit)
    .try_map(read)
    .fetch_all(db)
    .await?;
    Ok(found)
}

pub async fn revoke(db: impl PgExecutor<'_>, id: Uuid) -> Result<()> {
    let update = "UPDATE tokens SET revoked_at = now() WHERE id = $1 AND revoked_at IS NULL";
    sqlx::query(update).bind(id).execute(db).await?;
    Ok(())
}

fn read(row: PgRow) -> sqlx::Result<Token> {
    let seat = row.try_get::<Option<i16>, _>("seat")?.map(u8::try_from);
    Ok(Token {
        grant: Grant {
            id: row.try_get("id")?,
            role: row.word("role")?,
            r#match: row.try_get("match")?,
            tournament: row.try_get("tournament")?,
            seat: seat.transpose().map_err(undecodable)?.map(Seat),
        },
        label: row.try_get("label")?,
        created_at: row.try_get("created_at")?,
        revoked_at: row.try_get("revoked_at")?,
    })
}
