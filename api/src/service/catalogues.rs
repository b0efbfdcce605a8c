//! Card catalogues. They never change, so a cached one is always right.

use std::collections::HashMap;
use std::sync::Arc;

use matchbook_domain::games::{self, RULESETS};
use matchbook_domain::{AnyCatalogue, Digest, Match, Ruleset};
use quick_cache::sync::Cache;
use serde_json::Value;
use sqlx::PgPool;

use super::{Service, blocking, outliving};
use crate::problem::{Problem, Result, UNKNOWN_REFERENCE};
use crate::store::{self, catalogues};

const CACHED: usize = 16;

pub(super) struct Catalogues {
    demos: HashMap<&'static str, Arc<dyn AnyCatalogue>>,
    cached: Cache<(&'static str, Digest), Arc<dyn AnyCatalogue>>,
}

impl Catalogues {
    /// Stores the demo cards, so that a match that pins them still finds them after an upgrade
    /// changes the built-in ones.
    pub async fn start(pool: &PgPool) -> store::Result<Self> {
        let demos: HashMap<_, _> =
            RULESETS.iter().map(|ruleset| (ruleset.game(), ruleset.demo_catalogue())).collect();
        for (game, demo) in &demos {
            catalogues::insert(pool, game, &**demo).await?;
        }
        Ok(Self { demos, cached: Cache::new(CACHED) })
    }
}

/// The ruleset that a request's field or parameter names.
pub fn ruleset(id: &str) -> Result<&'static dyn Ruleset> {
    games::ruleset(id).ok_or_else(|| {
        let known: Vec<_> = RULESETS.iter().map(|ruleset| ruleset.id()).collect();
        UNKNOWN_REFERENCE.because(format!("`ruleset` must be one of: {}.", known.join(", ")))
    })
}

impl Service {
    /// The catalogue with this hash, or else the one that new matches pin.
    pub async fn catalogue(
        &self,
        ruleset: &'static dyn Ruleset,
        hash: Option<Digest>,
    ) -> Result<Arc<dyn AnyCatalogue>> {
        let game = ruleset.game();
        let hash = match hash {
            None => catalogues::current(&self.pool, game).await?,
            given => given,
        };
        let demo = &self.catalogues.demos[game];
        let Some(hash) = hash.filter(|&hash| hash != demo.hash()) else { return Ok(demo.clone()) };
        let load = async {
            let json = catalogues::cards(&self.pool, game, hash).await?.ok_or_else(|| {
                UNKNOWN_REFERENCE.because(format!("There is no {game} catalogue {hash}."))
            })?;
            blocking(move || ruleset.load_catalogue(&json).map_err(Problem::internal)).await
        };
        self.catalogues.cached.get_or_insert_async(&(game, hash), load).await
    }

    /// The catalogue that this match pins.
    pub(super) async fn catalogue_of(&self, state: &dyn Match) -> Result<Arc<dyn AnyCatalogue>> {
        let (game, hash) = (state.ruleset().game(), state.catalogue());
        let demo = Some(&self.catalogues.demos[game]).filter(|demo| demo.hash() == hash);
        match demo.cloned().or_else(|| self.catalogues.cached.get(&(game, hash))) {
            Some(catalogue) => Ok(catalogue),
            None => Box::pin(self.catalogue(state.ruleset(), Some(hash))).await,
        }
    }

    pub async fn has_only_demo_cards(&self, game: &str) -> Result<bool> {
        Ok(catalogues::current(&self.pool, game).await?.is_none())
    }

    /// A catalogue's cards, as the JSON that its hash covers.
    pub async fn catalogue_json(&self, game: &str, hash: Digest) -> Result<String> {
        let cards = catalogues::cards(&self.pool, game, hash).await?;
        cards.ok_or_else(|| Problem::not_found("catalogue"))
    }

    /// Makes the game's next catalogue, in which `cards` join or replace the current ones.
    pub async fn add_cards(
        self: Arc<Self>,
        ruleset: &'static dyn Ruleset,
        cards: Vec<Value>,
    ) -> Result<Arc<dyn AnyCatalogue>> {
        outliving(async move {
            let game = ruleset.game();
            let mut transaction = store::begin(&self.pool).await?;
            catalogues::lock(&mut transaction, game).await?;
            let base = self.catalogue(ruleset, None).await?;
            let next = blocking(move || Ok(ruleset.extend_catalogue(&*base, &cards)?)).await?;
            catalogues::insert(&mut *transaction, game, &*next).await?;
            catalogues::make_current(&mut transaction, game, next.hash()).await?;
            store::commit(transaction).await?;
            self.catalogues.cached.insert((game, next.hash()), next.clone());
            Ok(next)
        })
        .await
    }
}
