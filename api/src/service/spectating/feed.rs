//! A match's latest events for one audience. A node checks the audience's access and renders each
//! event once, however many are watching.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use matchbook_domain::Digest;
use tokio::sync::watch;
use tokio::time::Instant;

use super::Wish;
use super::narration::{Narration, Rendered};
use crate::problem::Result;
use crate::service::{Reading, Service};

/// How much text is kept from before the latest stride, for spectators who are a little behind.
const KEPT_BYTES: usize = 32 << 10;

/// Spectators who are all shown the same. Those without a token are one audience.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Audience {
    pub token: Option<Digest>,
    pub wish: Wish,
}

pub(super) struct Feed {
    audience: Audience,
    changes: watch::Receiver<u32>,
    /// What the audience may read, and when the check of that began.
    checked: Option<(Arc<Reading>, Instant)>,
    /// Set until a check has ended, since the spectator who makes it may hang up halfway.
    is_stale: bool,
    narration: Narration,
    /// The last event that was rendered, or passed over because nobody was watching yet.
    pub seq: u32,
    /// The events up to `seq`, with no gap.
    recent: VecDeque<Rendered>,
    /// Events up to here read differently now than when they were rendered, as after an undo.
    pub outdated: u32,
}

impl Feed {
    pub fn new(audience: Audience, changes: watch::Receiver<u32>) -> Self {
        Self {
            audience,
            changes,
            checked: None,
            is_stale: true,
            narration: Narration::new(audience.wish.has_table),
            seq: 0,
            recent: VecDeque::new(),
            outdated: 0,
        }
    }

    /// What the audience may read. It is checked again whenever the match has moved, so that
    /// revoking a token closes its streams, and whenever the last check is older than `since`.
    pub async fn reading(&mut self, service: &Service, since: Instant) -> Result<Arc<Reading>> {
        self.is_stale |= self.changes.borrow_and_update().has_changed();
        if let Some((reading, at)) = &self.checked
            && !self.is_stale
            && *at >= since
        {
            return Ok(reading.clone());
        }
        let (Audience { token, wish }, at) = (self.audience, Instant::now());
        self.is_stale = true;
        let caller = service.authenticate(token).await?;
        let reading = Arc::new(service.following(caller, wish.r#match, wish.viewer).await?);
        match self.checked.replace((reading.clone(), at)) {
            Some((old, _)) if old.horizon <= reading.horizon => {
                if (old.viewer, old.names()) != (reading.viewer, reading.names()) {
                    self.outdated = self.seq;
                }
            }
            // The feed is new, or the moves have been taken out of public view.
            _ => (self.seq, self.outdated, self.recent) = (reading.horizon, 0, VecDeque::new()),
        }
        self.is_stale = false;
        Ok(reading)
    }

    /// What the audience could read at the last check, unless that is older than `age` or failed.
    pub fn recent_reading(&self, age: Duration) -> Option<Arc<Reading>> {
        let (reading, at) = self.checked.as_ref()?;
        (!self.is_stale && at.elapsed() < age).then(|| reading.clone())
    }

    /// Whether the match has moved since the last check.
    pub fn has_moved(&self) -> bool {
        self.changes.has_changed().unwrap_or(false)
    }

    /// Renders the next events after `seq`.
    pub async fn advance(&mut self, service: &Service, reading: &Reading) -> Result<()> {
        let stride = self.narration.stride(service, reading, self.seq, reading.horizon).await?;
        let mut bytes = 0;
        let kept = self.recent.iter().rev().take_while(|(_, json)| {
            bytes += json.len();
            bytes <= KEPT_BYTES
        });
        let dropped = self.recent.len() - kept.count();
        self.recent.drain(..dropped);
        if stride.has_rewind {
            self.outdated = self.seq;
        }
        self.seq = stride.events.last().map_or(self.seq, |(seq, _)| *seq);
        self.recent.extend(stride.events);
        Ok(())
    }

    /// The events after `after`, unless they are no longer kept.
    pub fn after(&self, after: u32) -> Option<Vec<Rendered>> {
        let start = self.recent.len().checked_sub(self.seq.saturating_sub(after) as usize)?;
        Some(self.recent.range(start..).cloned().collect())
    }
}
