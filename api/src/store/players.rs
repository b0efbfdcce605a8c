use serde::{Deserialize, Serialize};
use sqlx::{FromRow, PgConnection, PgExecutor};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Clone, Debug, Serialize, Deserialize, FromRow, ToSchema)]
pub struct Player {
    pub id: Uuid,
    pub name: String,
}

pub async fn create(db: impl PgExecutor<'_>, name: &str) -> sqlx::Result<Player> {
    let insert = sqlx::query_as("INSERT INTO players (id, name) VALUES ($1, $2) RETURNING *");
    insert.bind(Uuid::now_v7()).bind(name).fetch_one(db).await
}

pub async fn find(db: impl PgExecutor<'_>, id: Uuid) -> sqlx::Result<Option<Player>> {
    sqlx::query_as("SELECT * FROM players WHERE id = $1").bind(id).fetch_optional(db).await
}

/// The player with this Pokémon TCG Live handle in any letter case, who is created if need be.
pub async fn by_handle(db: &mut PgConnection, handle: &str) -> sqlx::Result<Uuid> {
    let key = handle.to_lowercase();
    let select = sqlx::query_scalar("SELECT player FROM aliases WHERE kind = 'live' AND key = $1");
    if let Some(player) = select.bind(&key).fetch_optional(&mut *db).await? {
        return Ok(player);
    }
    let player = create(&mut *db, handle).await?.id;
    let insert = sqlx::query("INSERT INTO aliases (kind, key, player) VALUES ('live', $1, $2)");
    insert.bind(&key).bind(player).execute(db).await?;
    Ok(player)
}
