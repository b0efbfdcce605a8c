//! A tournament's public events as its live streams send them. A node reads and renders each event
//! once, however many are listening.

use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::watch;
use uuid::Uuid;

use super::TournamentEvent;
use crate::problem::{Problem, Result};
use crate::service::shared::Shared;
use crate::service::{Service, Subscription};
use crate::store::nudges;

/// About the most text that a listener is given at once, so that a slow one holds little memory.
const BATCH_BYTES: usize = 1 << 16;

/// The feeds that have a listener.
#[derive(Default)]
pub struct Feeds(Shared<Uuid, Feed>);

type Feed = tokio::sync::Mutex<Rendered>;

struct Rendered {
    changes: watch::Receiver<u32>,
    /// Set until a read has ended, since the listener that makes it may hang up halfway.
    is_stale: bool,
    /// Every event so far, in order.
    events: Vec<RenderedEvent>,
    nudges: i64,
}

struct RenderedEvent {
    whole: Arc<str>,
    brief: Arc<str>,
}

/// What a listener has not had yet.
pub struct News {
    /// Each event's `seq` and JSON.
    pub events: Vec<(u32, Arc<str>)>,
    pub is_nudged: bool,
}

/// One live stream's place in a feed.
pub struct Listener {
    id: Uuid,
    feed: Arc<Feed>,
    pub subscription: Subscription,
    pub has_backlog: bool,
    is_brief: bool,
    /// `None` starts after whatever event is the latest.
    after: Option<u32>,
    /// `None` at first, so that a listener that was away is always nudged.
    nudges: Option<i64>,
}

impl Service {
    /// Tells the tournament's live streams, on every node, that something outside its chain has
    /// changed. The change has been committed by then, so a failure here is only logged.
    pub async fn nudge_tournament(&self, id: Uuid) {
        self.wake_nudged(nudges::of_tournament(&self.pool, id).await);
    }

    /// Nudges the match's tournament, if it has one.
    pub(in crate::service) async fn nudge_tournament_of(&self, r#match: Uuid) {
        self.wake_nudged(nudges::of_match(&self.pool, r#match).await);
    }

    fn wake_nudged(&self, nudged: crate::store::Result<Option<Uuid>>) {
        match nudged {
            Ok(Some(id)) => self.watch.wake(id),
            Ok(None) => {}
            Err(error) => tracing::warn!(%error, "live streams were not told of a change"),
        }
    }

    pub fn listen(&self, id: Uuid, after: Option<u32>, is_brief: bool) -> Listener {
        let subscription = self.watch.subscribe(id);
        let feed = self.feeds.0.get_or(id, || {
            let changes = subscription.changes.clone();
            Feed::new(Rendered { changes, is_stale: true, events: Vec::new(), nudges: 0 })
        });
        Listener { id, feed, subscription, has_backlog: false, is_brief, after, nudges: None }
    }
}

impl Listener {
    pub async fn news(&mut self, service: &Service) -> Result<News> {
        self.subscription.changes.mark_unchanged();
        let mut feed = self.feed.lock().await;
        feed.catch_up(service, self.id).await?;
        let after = self.after.get_or_insert(feed.events.len() as u32);
        let (mut events, mut bytes) = (Vec::new(), 0);
        for event in feed.events.iter().skip(*after as usize) {
            self.has_backlog = bytes > BATCH_BYTES;
            if self.has_backlog {
                return Ok(News { events, is_nudged: false });
            }
            let json = if self.is_brief { &event.brief } else { &event.whole };
            (*after, bytes) = (*after + 1, bytes + json.len());
            events.push((*after, json.clone()));
        }
        Ok(News { events, is_nudged: self.nudges.replace(feed.nudges) != Some(feed.nudges) })
    }
}

impl Rendered {
    async fn catch_up(&mut self, service: &Service, id: Uuid) -> Result<()> {
        self.is_stale |= self.changes.borrow_and_update().has_changed();
        if !self.is_stale {
            return Ok(());
        }
        let nudges = nudges::count(&service.pool, id).await?;
        self.nudges = nudges.ok_or_else(|| Problem::not_found("tournament"))?;
        let unread = self.events.len() as u32 + 1..=u32::MAX;
        for event in service.tournament_events(id, unread).await? {
            self.events.push(RenderedEvent::new(event)?);
        }
        self.is_stale = false;
        Ok(())
    }
}

impl RenderedEvent {
    fn new(mut event: TournamentEvent) -> Result<Self> {
        event.envelope.data = event.envelope.data.for_public();
        let whole = serde_json::to_value(&event).map_err(Problem::internal)?;
        let mut brief = json!({"seq": whole["seq"], "type": whole["type"]});
        if let id @ Value::String(_) = &whole["data"]["match"] {
            brief["match"] = id.clone();
        }
        Ok(Self { whole: whole.to_string().into(), brief: brief.to_string().into() })
    }
}
