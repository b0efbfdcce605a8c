//! What other systems call people, such as an id in a game's organised play.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use sqlx::PgConnection;
use uuid::Uuid;

use super::Result;
use super::columns::undecodable;
use super::players::{self, Player};

const LIVE: &str = "live";

/// The player whom the system `kind` calls `id`, even if they have been erased. This takes the lock
/// on people, so the answer holds until the commit.
pub async fn find(db: &mut PgConnection, kind: &str, id: &str) -> Result<Option<Player>> {
    players::lock(db).await?;
    let select = sqlx::query_scalar(
        "SELECT coalesce(
             (SELECT player FROM aliases WHERE kind = $1 AND key = $2),
             (SELECT player FROM erased_aliases WHERE mac = $3)
         )",
    );
    let mac = mac(db, kind, id).await?;
    match select.bind(kind).bind(id).bind(mac).fetch_one(&mut *db).await? {
        Some(player) => players::find(db, player).await,
        None => Ok(None),
    }
}

/// The caller has seen with [`find`] that the id is free.
pub async fn add(db: &mut PgConnection, kind: &str, id: &str, player: Uuid) -> Result<()> {
    let insert = sqlx::query("INSERT INTO aliases (kind, key, player) VALUES ($1, $2, $3)");
    insert.bind(kind).bind(id).bind(player).execute(db).await?;
    Ok(())
}

pub async fn remove(db: &mut PgConnection, kind: &str, player: Uuid) -> Result<()> {
    let delete = sqlx::query("DELETE FROM aliases WHERE kind = $1 AND player = $2");
    delete.bind(kind).bind(player).execute(db).await?;
    Ok(())
}

/// The player's ids of one kind. After a merge there can be several.
pub async fn of(db: &mut PgConnection, kind: &str, player: Uuid) -> Result<Vec<String>> {
    let select = "SELECT key FROM aliases WHERE kind = $1 AND player = $2 ORDER BY key";
    Ok(sqlx::query_scalar(select).bind(kind).bind(player).fetch_all(db).await?)
}

/// The player with this Pokémon TCG Live handle in any letter case, who is added if need be.
pub async fn by_handle(db: &mut PgConnection, handle: &str) -> Result<Uuid> {
    if let Some(player) = find_handle(db, handle).await? {
        return Ok(player.id);
    }
    let player = players::create(&mut *db, handle, None, None).await?.id;
    add_handle(db, handle, player).await?;
    Ok(player)
}

pub async fn find_handle(db: &mut PgConnection, handle: &str) -> Result<Option<Player>> {
    find(db, LIVE, &handle.to_lowercase()).await
}

pub async fn add_handle(db: &mut PgConnection, handle: &str, player: Uuid) -> Result<()> {
    add(db, LIVE, &handle.to_lowercase(), player).await
}

/// A keyed hash of an alias. It is kept after erasure, so that a later import recognises the player
/// and does not bring their name back.
pub(super) async fn mac(db: &mut PgConnection, kind: &str, id: &str) -> Result<Vec<u8>> {
    let key: Vec<u8> = sqlx::query_scalar("SELECT key FROM erasure_key").fetch_one(db).await?;
    let mac = Hmac::<Sha256>::new_from_slice(&key).map_err(undecodable)?;
    Ok(mac.chain_update(kind).chain_update([0]).chain_update(id).finalize().into_bytes().to_vec())
}
