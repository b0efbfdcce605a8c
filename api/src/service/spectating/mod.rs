//! A match's live streams. Spectators who are up to date share a feed, and one who is further
//! behind catches up with a replay of their own.

mod feed;
mod narration;

use std::sync::Arc;
use std::time::Duration;

use matchbook_domain::{Digest, Viewer};
use tokio::sync::{Mutex, Semaphore};
use tokio::time::Instant;
use uuid::Uuid;

use self::feed::{Audience, Feed};
use self::narration::{Narration, Rendered};
use super::shared::Shared;
use super::{Service, Subscription};
use crate::problem::{Problem, Result};

/// For how long a check of access holds while the match stands still.
const TRUSTED: Duration = Duration::from_secs(2);
/// How many spectators may be catching up at once. The others wait, so that a crowd which joins
/// together leaves the database's connections and the processor to play.
const CATCHING_UP: usize = 2;

/// What a stream was asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wish {
    pub r#match: Uuid,
    pub viewer: Option<Viewer>,
    pub has_table: bool,
}

pub(super) struct Feeds {
    watched: Shared<Audience, Mutex<Feed>>,
    catching_up: Semaphore,
}

impl Default for Feeds {
    fn default() -> Self {
        Self { watched: Shared::default(), catching_up: Semaphore::new(CATCHING_UP) }
    }
}

/// One live stream's place in a match.
pub struct Spectator {
    feed: Arc<Mutex<Feed>>,
    pub subscription: Subscription,
    pub has_backlog: bool,
    /// The last event that was sent.
    after: u32,
    /// What the feed held up to here was already outdated when this spectator joined.
    outdated: u32,
    catching_up: Narration,
}

impl Service {
    pub async fn spectate(
        &self,
        token: Option<Digest>,
        wish: Wish,
        after: u32,
    ) -> Result<Spectator> {
        let (subscription, joined) = (self.watch.subscribe(wish.r#match), Instant::now());
        let audience = Audience { token: self.token_that_matters(token, wish).await?, wish };
        let new = || Mutex::new(Feed::new(audience, subscription.changes.clone()));
        let feed = self.match_feeds.watched.get_or(audience, new);
        let outdated = {
            let mut feed = feed.lock().await;
            let reading = feed.reading(self, joined).await?;
            // Any of the events that the feed has still to render may be a rewind.
            if feed.seq < reading.horizon { reading.horizon } else { feed.outdated }
        };
        let catching_up = Narration::new(wish.has_table);
        Ok(Spectator { feed, subscription, has_backlog: false, after, outdated, catching_up })
    }

    /// A token that shows no more than the public sees, such as another player's, is left out, so
    /// that a hall full of them shares one feed.
    async fn token_that_matters(
        &self,
        token: Option<Digest>,
        wish: Wish,
    ) -> Result<Option<Digest>> {
        if token.is_none() || wish.viewer.is_some_and(|viewer| viewer != Viewer::Public) {
            return Ok(token);
        }
        let caller = self.authenticate(token).await?;
        let scope = self.match_header(wish.r#match).await?.scope();
        Ok(token.filter(|_| caller.sees_moves(scope)))
    }
}

impl Spectator {
    /// The next events that this spectator has not had.
    pub async fn news(&mut self, service: &Service) -> Result<Vec<Rendered>> {
        let mut feed = self.feed.lock().await;
        // Only a spectator who has had all that is rendered asks the database for more. In a busy
        // match, each of the others would find the feed out of date again.
        let reading = match feed.recent_reading(TRUSTED).filter(|_| self.after < feed.seq) {
            Some(reading) => {
                if feed.has_moved() {
                    self.subscription.changes.mark_changed();
                }
                reading
            }
            None => {
                self.subscription.changes.mark_unchanged();
                feed.reading(service, Instant::now() - TRUSTED).await?
            }
        };
        while (feed.seq..reading.horizon).contains(&self.after) {
            feed.advance(service, &reading).await?;
        }
        let last = feed.seq;
        let is_current = self.after >= self.outdated.min(last);
        let events = match feed.after(self.after).filter(|_| is_current) {
            Some(events) => {
                self.catching_up.pause();
                events
            }
            None => {
                drop(feed);
                let turn = service.match_feeds.catching_up.acquire().await;
                let _turn = turn.map_err(Problem::internal)?;
                self.catching_up.stride(service, &reading, self.after, last).await?.events
            }
        };
        self.after = events.last().map_or(self.after, |(seq, _)| *seq);
        self.has_backlog = self.after < reading.horizon;
        Ok(events)
    }
}
