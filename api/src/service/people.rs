//! Finds, adds, changes, merges and erases players.

use sqlx::PgConnection;
use uuid::Uuid;

use super::{Key, Service, outliving};
use crate::access::{Caller, Grant};
use crate::problem::{
    CANNOT_MERGE, ERASED, ID_MISMATCH, Problem, Result, UNAVAILABLE, UNKNOWN_REFERENCE,
};
use crate::store::hosts;
use crate::store::players::{self, Particulars, Player};
use crate::store::{self, aliases, identity};

/// Someone to add, unless their id is known.
#[derive(Clone, Copy)]
pub(super) struct Newcomer<'a> {
    pub name: &'a str,
    pub birth_year: Option<i16>,
    pub added_by: Option<Uuid>,
}

impl Newcomer<'_> {
    pub async fn add(self, db: &mut PgConnection) -> Result<Player> {
        Ok(players::create(db, self.name, self.birth_year, self.added_by).await?)
    }
}

/// The player whom the system `kind` calls `id`, who is added if need be. A known player keeps their
/// name, and an erased one stays nameless.
pub(super) async fn by_id(
    db: &mut PgConnection,
    kind: &str,
    id: &str,
    newcomer: Newcomer<'_>,
) -> Result<Player> {
    match aliases::find(db, kind, id).await? {
        Some(known) if known.could_be(newcomer.name) => {
            players::raise_birth_year(db, known.id, newcomer.birth_year).await?;
            Ok(known)
        }
        Some(_) => Err(ID_MISMATCH.because(format!(
            "The id {id} belongs to someone of another name. Check the id and the name, or leave \
             the id out."
        ))),
        None => {
            let player = newcomer.add(db).await?;
            aliases::add(db, kind, id, player.id).await?;
            Ok(player)
        }
    }
}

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

    /// Those whom the caller's tournaments have entered, and in whose name each of `words` begins a
    /// word. They are in order of name, from after the player `after`.
    pub async fn own_people(
        &self,
        caller: Caller,
        words: &[String],
        after: Option<Uuid>,
    ) -> Result<Vec<Player>> {
        let scope = caller.needs_organiser()?.scope();
        let mut found = hosts::people(&self.pool, scope).await?;
        found.iter_mut().for_each(|player| player.show_to(caller, scope));
        let words_of = |player: &Player| matchbook_domain::people::search_words(&player.name);
        found.retain(|player| {
            let own = words_of(player);
            words.iter().all(|word| own.iter().any(|it| it.starts_with(word)))
        });
        found.sort_by_cached_key(|player| (words_of(player), player.id));
        let seen = found.iter().position(|player| Some(player.id) == after);
        Ok(found.split_off(seen.map_or(0, |seen| seen + 1)))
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
            Ok(players::create(db, &name, birth_year, grant.tournament).await?.id)
        })
        .await
    }

    /// Changes the fields that are given. `Some(None)` removes the birth year.
    pub async fn update_player(
        &self,
        id: Uuid,
        name: Option<String>,
        birth_year: Option<Option<i16>>,
    ) -> Result<()> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = store::begin(&pool).await?;
            match identity::lock(&mut db, &[id]).await?[..] {
                [false] => identity::correct(&mut db, id, name.as_deref(), birth_year).await?,
                [true] => return Err(ERASED.because("This player has been erased.")),
                _ => return Err(merged_meanwhile()),
            }
            Ok(store::commit(db).await?)
        })
        .await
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
            let newcomer = Newcomer { name: &name, birth_year: None, added_by: None };
            let player = by_id(&mut db, kind, &id, newcomer).await?.id;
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
