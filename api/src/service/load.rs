//! Loads a match's state: from the cache if that is at the stream's head, and otherwise by replay.

use std::sync::Arc;

use matchbook_domain::{AnyCatalogue, Match, Viewer};
use uuid::Uuid;

use super::{FEW_EVENTS, Service, apart};
use crate::access::Scope;
use crate::meters::METERS;
use crate::problem::Result;
use crate::store::matches::MatchHeader;
use crate::store::streams;

/// A cached match catches up on the thread that serves requests, so only on this many events.
const MOST_MISSED: usize = 200;

/// A cached match, which may be behind the database.
#[derive(Clone)]
pub(super) struct Live {
    pub scope: Scope,
    pub state: Arc<dyn Match>,
}

impl Service {
    /// The match at its head, as `viewer` knows it.
    pub async fn load(&self, header: &MatchHeader, viewer: Viewer) -> Result<Arc<dyn Match>> {
        let seq = header.head.seq;
        let cached = self.matches.get(&(header.id, viewer)).map(|live| live.state);
        let missed = |state: &dyn Match| seq.saturating_sub(state.head().seq) as usize;
        let state = match cached {
            Some(state) if state.head() == header.head => {
                METERS.cache_hits.inc();
                return Ok(state);
            }
            Some(state) if (1..=MOST_MISSED).contains(&missed(&*state)) => {
                self.catch_up(header, &*state).await?
            }
            _ => self.replay(header, viewer, seq).await?,
        };
        METERS.cache_misses.inc();
        self.remember(header.id, Live { scope: header.scope(), state: state.clone() });
        Ok(state)
    }

    /// The card catalogue that the match pins.
    pub async fn pinned_catalogue(&self, header: &MatchHeader) -> Result<Arc<dyn AnyCatalogue>> {
        let opened = self.replay(header, Viewer::Public, 1).await?;
        self.catalogue_of(&*opened).await
    }

    pub(super) fn remember(&self, id: Uuid, live: Live) {
        self.matches.insert((id, live.state.viewer()), live);
    }

    async fn catch_up(&self, header: &MatchHeader, state: &dyn Match) -> Result<Arc<dyn Match>> {
        let missed = state.head().seq + 1..=header.head.seq;
        match state.follow(&streams::events(&self.pool, header.id, missed).await?, None) {
            Ok((state, _)) => Ok(state.into()),
            // The new events include a rewind, or the cached state is from before a restore.
            Err(_) => self.replay(header, state.viewer(), header.head.seq).await,
        }
    }

    async fn replay(
        &self,
        header: &MatchHeader,
        viewer: Viewer,
        seq: u32,
    ) -> Result<Arc<dyn Match>> {
        let (pool, ruleset, id) = (self.pool.clone(), header.ruleset, header.id);
        let replay = move || async move {
            let events = streams::events(&pool, id, 1..=seq).await?;
            Ok(ruleset.replay(id, viewer, &events)?.into())
        };
        // For a few events, changing threads costs more than the work.
        if seq as usize > FEW_EVENTS { apart(replay).await } else { replay().await }
    }
}
