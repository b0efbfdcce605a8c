//! Finds, adds, changes, merges and erases players.

use uuid::Uuid;

use super::{Key, Service, outliving};
use crate::access::Grant;
use crate::problem::{CANNOT_MERGE, ERASED, Problem, Result, UNAVAILABLE, UNKNOWN_REFERENCE};
use crate::store;
use crate::store::identity;
use crate::store::players::{self, Particulars, Player};

impl Service {
    /// The player with this id, or the one that they were merged into.
    pub async fn player(&self, id: Uuid) -> Result<Player> {
        players::find(&self.pool, id).await?.ok_or_else(|| Problem::not_found("player"))
    }

    /// For a player that a body or a query names, rather than the path.
    pub async fn named_player(&self, id: Uuid) -> Result<Player> {
        let player = players::find(&self.pool, id).await?;
        player.ok_or_else(|| UNKNOWN_REFERENCE.because(format!("There is no player {id}.")))
    }

    /// Those of the players that exist, in the order given.
    pub async fn players(&self, ids: &[Uuid]) -> Result<Vec<Player>> {
        Ok(players::find_all(&self.pool, ids).await?)
    }

    pub async fn particulars(&self, player: Uuid) -> Result<Particulars> {
        Ok(players::particulars(&self.pool, player).await?)
    }

    /// The players in whose name each of `words` begins a word. A child is found by their surname
    /// only if `unmasked`.
    pub async fn search_players(
        &self,
        words: Option<&[String]>,
        unmasked: bool,
        after: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<Player>> {
        Ok(players::search(&self.pool, words, unmasked, after, limit.into()).await?)
    }

    /// Adds a player, and gives their id.
    pub async fn create_player(
        &self,
        grant: Grant,
        key: Option<Key>,
        name: String,
        birth_year: Option<i16>,
    ) -> Result<Uuid> {
        self.create_once(grant, key, async move |db| {
            Ok(players::create(db, &name, birth_year).await?.id)
        })
        .await
    }

    /// Changes the fields that are given. `Some(None)` removes the birth year.
    pub async fn update_player(
        &self,
        id: Uuid,
        name: Option<&str>,
        birth_year: Option<Option<i16>>,
    ) -> Result<()> {
        if !players::update(&self.pool, id, name, birth_year).await? {
            return Err(ERASED.because("This player has been erased."));
        }
        Ok(())
    }

    /// The player whom the system `kind` calls `id`, who is added if need be.
    pub async fn player_by_alias(
        &self,
        kind: &'static str,
        id: String,
        name: String,
    ) -> Result<Uuid> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = store::begin(&pool).await?;
            let player = players::by_alias(&mut db, kind, &id, &name, None).await?;
            store::commit(db).await?;
            Ok(player)
        })
        .await
    }

    pub async fn merge_players(&self, kept: Uuid, duplicate: Uuid) -> Result<()> {
        let (pool, signer) = (self.pool.clone(), self.signer.clone());
        outliving(async move {
            let mut db = store::begin(&pool).await?;
            match identity::lock(&mut db, &[kept, duplicate]).await?[..] {
                [false, false] => {}
                [_, _] => return Err(CANNOT_MERGE.because("One of the two has been erased.")),
                _ => return Err(merged_meanwhile()),
            }
            if let Some(id) = identity::shared(&mut db, [kept, duplicate]).await? {
                let cause = format!("Both played in the match or tournament {id}.");
                return Err(CANNOT_MERGE.because(cause));
            }
            identity::merge(&mut db, &signer, kept, duplicate).await?;
            Ok(store::commit(db).await?)
        })
        .await
    }

    /// Erasing again removes what has been written about the player's matches since.
    pub async fn erase_player(&self, id: Uuid) -> Result<()> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = store::begin(&pool).await?;
            if identity::lock(&mut db, &[id]).await?.is_empty() {
                return Err(merged_meanwhile());
            }
            identity::erase(&mut db, id).await?;
            Ok(store::commit(db).await?)
        })
        .await
    }
}

fn merged_meanwhile() -> Problem {
    UNAVAILABLE.because("Another request has just merged this player. Try again.")
}
