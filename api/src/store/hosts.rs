//! What belongs to someone who opens events of their own.

use sqlx::PgExecutor;
use sqlx::types::Json;
use uuid::Uuid;

use super::Result;
use super::entrants::EnteredAs;
use super::players::Player;
use crate::access::Scope;

pub async fn exists(db: impl PgExecutor<'_>, host: Uuid) -> Result<bool> {
    let select = sqlx::query_scalar("SELECT EXISTS (SELECT FROM tokens WHERE host = $1)");
    Ok(select.bind(host).fetch_one(db).await?)
}

pub async fn tournaments(db: impl PgExecutor<'_>, host: Option<Uuid>) -> Result<Vec<Uuid>> {
    let select = sqlx::query_scalar("SELECT id FROM tournaments WHERE host = $1 ORDER BY id");
    Ok(select.bind(host).fetch_all(db).await?)
}

/// Everyone whom the tournaments within `scope` have entered, as the latest of them calls them.
pub async fn people(db: impl PgExecutor<'_>, scope: Scope) -> Result<Vec<Player>> {
    let select = sqlx::query_scalar(
        "SELECT DISTINCT ON (person -> 'id') person
             || jsonb_build_object('entry', person -> 'entry' || '{\"has_namesake\": false}')
         FROM entered_people e JOIN tournaments t ON t.id = e.tournament
         WHERE (t.id = $1 OR $1 IS NULL AND (t.host = $2 OR $2 IS NULL)) AND person -> 'erased' = 'false'
         ORDER BY person -> 'id', person -> 'entry' -> 'name' = 'null', t.id DESC",
    );
    let found = select.bind(scope.tournament).bind(scope.host).fetch_all(db).await?;
    Ok(found.into_iter().map(|Json(player)| player).collect())
}

/// The name and the outside id that the host's tournaments of this game were last given.
pub async fn entered_as(
    db: impl PgExecutor<'_>,
    host: Option<Uuid>,
    game: &str,
    player: Uuid,
) -> Result<Option<EnteredAs>> {
    let select = sqlx::query_as(
        "SELECT e.name, CASE WHEN starts_with(t.ruleset, $3) THEN e.external_id END
         FROM entrants e JOIN tournaments t ON t.id = e.tournament
         WHERE t.host = $1 AND e.name IS NOT NULL
             AND e.player IN (SELECT id FROM players WHERE $2 IN (id, merged_into))
         ORDER BY t.id DESC LIMIT 1",
    );
    let found = select.bind(host).bind(player).bind(game).fetch_optional(db).await?;
    Ok(found.map(|(name, external_id)| EnteredAs { name, external_id }))
}
