//! The log of judges' looks at live secrets.

use chrono::{DateTime, Utc};
use matchbook_domain::Role;
use serde::Serialize;
use sqlx::postgres::PgRow;
use sqlx::{PgExecutor, Row};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, integer, word};
use crate::access::Scope;

/// A judge, organiser or admin was shown hidden cards that could still matter.
#[derive(Serialize, ToSchema)]
pub struct Look {
    pub id: Uuid,
    pub r#match: Uuid,
    pub at: DateTime<Utc>,
    /// The match's last event at the time.
    pub seq: u32,
    /// Whose knowledge was shown.
    pub viewer: String,
    /// Whether through a live stream, which also showed the events that followed.
    pub following: bool,
    pub role: Role,
    /// The token's id, which grants nothing.
    pub token: Uuid,
    /// The token's label.
    pub label: Option<String>,
}

pub async fn insert(db: impl PgExecutor<'_>, look: &Look) -> Result<()> {
    sqlx::query(
        "INSERT INTO looks (id, match, at, seq, viewer, following, role, token)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
    )
    .bind(look.id)
    .bind(look.r#match)
    .bind(look.at)
    .bind(integer(look.seq))
    .bind(&look.viewer)
    .bind(look.following)
    .bind(word(look.role))
    .bind(look.token)
    .execute(db)
    .await?;
    Ok(())
}

/// The looks at a match, or else in a tournament, or else all; newest first.
pub async fn newest(
    db: impl PgExecutor<'_>,
    scope: Scope,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Look>> {
    let found = sqlx::query(
        "SELECT looks.*, tokens.label FROM looks
         JOIN matches ON matches.id = looks.match
         LEFT JOIN tokens ON tokens.id = looks.token
         WHERE looks.id < $3
             AND (looks.match = $1 OR $1 IS NULL AND (matches.tournament = $2 OR $2 IS NULL))
             AND ($5::uuid IS NULL OR matches.tournament IN (SELECT id FROM tournaments WHERE host = $5))
         ORDER BY looks.id DESC LIMIT $4",
    )
    .bind(scope.r#match)
    .bind(scope.tournament)
    .bind(after.unwrap_or(Uuid::max()))
    .bind(limit)
    .bind(scope.host)
    .try_map(|row: PgRow| {
        Ok(Look {
            id: row.try_get("id")?,
            r#match: row.try_get("match")?,
            at: row.try_get("at")?,
            seq: row.unsigned("seq")?,
            viewer: row.try_get("viewer")?,
            following: row.try_get("following")?,
            role: row.word("role")?,
            token: row.try_get("token")?,
            label: row.try_get("label")?,
        })
    })
    .fetch_all(db)
    .await?;
    Ok(found)
}
