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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Manner {
    Once,
    /// Through a live stream, which reads again whenever it wakes.
    Following,
    /// Through the answer to a write, whose prompt or refusal can depend on hidden cards.
    Writing,
}

/// Each token's last look on this node. If an item is evicted, the look is just logged again.
pub(super) type RecentLooks = Cache<Repeat, Seen>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Repeat {
    r#match: Uuid,
    token: Uuid,
    viewer: Viewer,
    manner: Manner,
}

impl Repeat {
    fn writing(grant: Grant, id: Uuid) -> Self {
        Self { r#match: id, token: grant.id, viewer: grant.viewer(), manner: Manner::Writing }
    }
}

#[derive(Clone)]
pub(super) struct Seen {
    seq: u32,
    at: Instant,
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
        let repeat = Repeat { r#match, token, viewer, manner };
        if role < Role::Judge
            || viewer == Viewer::Public
            || self.has_seen(&repeat, seq)
            || !self.has_live_secrets(header).await?
        {
            return Ok(());
        }
        let (id, at, viewer) = (Uuid::now_v7(), now(), viewer.to_string());
        let look = Look { id, r#match, at, seq, viewer, following, role, token, label: None };
        looks::insert(&self.pool, &look).await?;
        self.recent_looks.insert(repeat, Seen { seq, at: Instant::now() });
        Ok(())
    }

    /// Whether a write that is decided at `seq` is known to need no new look. It reads nothing.
    pub(super) fn may_write_unlogged(&self, grant: Grant, id: Uuid, seq: u32) -> bool {
        grant.role < Role::Judge || self.has_seen(&Repeat::writing(grant, id), seq)
    }

    /// Notes that the token's own write has moved the match to `seq`. Its next write can show it
    /// nothing new unless someone else appends first, so a run of writes is at most one look.
    pub(super) fn note_own_write(&self, grant: Grant, id: Uuid, seq: u32) {
        if grant.role >= Role::Judge {
            self.recent_looks.insert(Repeat::writing(grant, id), Seen { seq, at: Instant::now() });
        }
    }

    fn has_seen(&self, repeat: &Repeat, seq: u32) -> bool {
        let is_recent = |manner| {
            self.recent_looks.get(&Repeat { manner, ..*repeat }).is_some_and(|seen| {
                seen.at.elapsed() < ONE_LOOK && (seen.seq == seq || manner == Manner::Following)
            })
        };
        // A read shows all that a write at the same position can.
        is_recent(repeat.manner) || (repeat.manner == Manner::Writing && is_recent(Manner::Once))
    }

    /// A finished tournament match still has live secrets, since its decks are played again in the
    /// next round.
    async fn has_live_secrets(&self, header: &MatchHeader) -> Result<bool> {
        let is_over = header.summary.as_ref().is_some_and(|summary| summary.result.is_some());
        if header.head.seq == 1 || (is_over && header.tournament.is_none()) {
            return Ok(false);
        }
        Ok(!self.load(header, Viewer::Public).await?.is_released())
    }
}
