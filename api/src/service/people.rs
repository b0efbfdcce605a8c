//! Changes to who a player is.

use uuid::Uuid;

use super::{Service, outliving};
use crate::problem::{CANNOT_MERGE, Problem, Result, UNAVAILABLE};
use crate::store::identity;
use crate::store::players::{self, Player};

impl Service {
    /// The player with this id, or the one that they were merged into.
    pub async fn player(&self, id: Uuid) -> Result<Player> {
        players::find(&self.pool, id).await?.ok_or_else(|| Problem::not_found("player"))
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
            let mut db = pool.begin().await?;
            let player = players::by_alias(&mut db, kind, &id, &name, None).await?;
            db.commit().await?;
            Ok(player)
        })
        .await
    }

    pub async fn merge_players(&self, kept: Uuid, duplicate: Uuid) -> Result<()> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = pool.begin().await?;
            match identity::lock(&mut db, &[kept, duplicate]).await?[..] {
                [false, false] => {}
                [_, _] => return Err(CANNOT_MERGE.because("One of the two has been erased.")),
                _ => return Err(merged_meanwhile()),
            }
            if let Some(id) = identity::shared(&mut db, [kept, duplicate]).await? {
                let cause = format!("Both played in the match or tournament {id}.");
                return Err(CANNOT_MERGE.because(cause));
            }
            identity::merge(&mut db, kept, duplicate).await?;
            Ok(db.commit().await?)
        })
        .await
    }

    /// Erasing again removes what has been written about the player's matches since.
    pub async fn erase_player(&self, id: Uuid) -> Result<()> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = pool.begin().await?;
            if identity::lock(&mut db, &[id]).await?.is_empty() {
                return Err(merged_meanwhile());
            }
            identity::erase(&mut db, id).await?;
            Ok(db.commit().await?)
        })
        .await
    }
}

fn merged_meanwhile() -> Problem {
    UNAVAILABLE.because("Another request has just merged this player. Try again.")
}
