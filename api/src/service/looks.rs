//! Logs each time that staff see hidden cards that could still matter, before they are shown.

use std::time::{Duration, Instant};

use matchbook_domain::{Role, Viewer};
use quick_cache::sync::Cache;
use uuid::Uuid;

use super::{Service, now};
use crate::access::{Grant, Scope};
use crate::problem::Result;
use crate::store::looks::{self, Look};
use crate::store::matches::MatchHeader;

/// Reads that repeat within this time, such as the pages of a list, are one look.
const ONE_LOOK: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Once,
    /// Through a live stream, which reads again whenever it wakes.
    Following,
}

/// When this node last logged each look. If an item is evicted, the look is just logged again.
pub(super) type RecentLooks = Cache<Repeat, Instant>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Repeat {
    r#match: Uuid,
    token: Uuid,
    viewer: Viewer,
    /// `None` while following, so that each new event is not a new look.
    seq: Option<u32>,
}

impl Service {
    /// The logged looks within `scope`, newest first.
    pub async fn looks(&self, scope: Scope, after: Option<Uuid>, limit: u32) -> Result<Vec<Look>> {
        Ok(looks::newest(&self.pool, scope, after, limit.into()).await?)
    }

    pub(super) async fn log_look(
        &self,
        grant: Option<Grant>,
        header: &MatchHeader,
        viewer: Viewer,
        manner: Manner,
    ) -> Result<()> {
        let Some(Grant { id: token, role, .. }) = grant else { return Ok(()) };
        let (r#match, seq, following) = (header.id, header.head.seq, manner == Manner::Following);
        let repeat = Repeat { r#match, token, viewer, seq: (!following).then_some(seq) };
        if role < Role::Judge
            || viewer == Viewer::Public
            || self.recent_looks.get(&repeat).is_some_and(|logged| logged.elapsed() < ONE_LOOK)
            || !self.has_live_secrets(header).await?
        {
            return Ok(());
        }
        let (id, at, viewer) = (Uuid::now_v7(), now(), viewer.to_string());
        let look = Look { id, r#match, at, seq, viewer, following, role, token, label: None };
        looks::insert(&self.pool, &look).await?;
        self.recent_looks.insert(repeat, Instant::now());
        Ok(())
    }

    /// A finished tournament match still has live secrets, since its decks are played again in the
    /// next round.
    async fn has_live_secrets(&self, header: &MatchHeader) -> Result<bool> {
        let is_over = header.summary.as_ref().is_some_and(|summary| summary.result.is_some());
        if header.head.seq == 1 || (is_over && header.tournament.is_none()) {
            return Ok(false);
        }
        Ok(!self.load(header, Viewer::Public, header.head.seq).await?.is_released())
    }
}
