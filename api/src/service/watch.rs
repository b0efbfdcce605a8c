//! Wakes live streams. This node's appends wake them at once, and one poll of all watched heads
//! finds other nodes' appends. `NOTIFY` is not used, because it takes a global lock at commit.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use sqlx::PgPool;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};
use uuid::Uuid;

use super::give_way;
use crate::store::{link, nudges};

const POLL: Duration = Duration::from_millis(200);

/// A live stream sends at most this often, and what happens meanwhile goes in one piece.
const PACE: Duration = Duration::from_millis(200);

/// More streams than this on one match or tournament are a crowd, and send about `APART` apart.
const FEW_STREAMS: usize = 20;
const APART: Duration = Duration::from_micros(200);

type Heads = HashMap<Uuid, Watched>;

#[derive(Default)]
struct Watched {
    head: watch::Sender<u32>,
    queue: Arc<tokio::sync::Mutex<()>>,
}

/// Tells one live stream when there may be news.
pub struct Subscription {
    pub(super) changes: watch::Receiver<u32>,
    queue: Arc<tokio::sync::Mutex<()>>,
    woken: Option<Instant>,
}

impl Subscription {
    /// Waits for a change that is not marked as seen. It is `None` once the node is shutting down.
    ///
    /// Only the first in the queue waits for the change, and each then wakes the next. If a
    /// thousand woke together, a scorekeeper's request would wait behind them all.
    pub async fn changed(&mut self) -> Option<()> {
        if let Some(woken) = self.woken.take() {
            sleep_until(woken + PACE).await;
        }
        // Whoever is first in the queue may have seen this change already.
        if self.changes.has_changed().ok()? {
            give_way().await;
        } else {
            let first = self.queue.lock().await;
            give_way().await;
            self.changes.changed().await.ok()?;
            drop(first);
            self.spread_out().await;
        }
        self.woken = Some(Instant::now());
        Some(())
    }

    /// A crowd's streams each send at a different moment, so that they never fill a core together.
    async fn spread_out(&self) {
        let crowd = Arc::strong_count(&self.queue).saturating_sub(FEW_STREAMS);
        if crowd > 0 {
            sleep(APART.mul_f32(crowd as f32).min(PACE).mul_f32(rand::random())).await;
            give_way().await;
        }
    }
}

/// The watched streams' positions. `None` once the node is shutting down.
pub struct Watch(Mutex<Option<Heads>>);

impl Watch {
    pub(super) fn start(pool: &PgPool) -> Arc<Self> {
        let watch = Arc::new(Self(Mutex::new(Some(Heads::new()))));
        tokio::spawn(poll(pool.clone(), Arc::downgrade(&watch)));
        watch
    }

    /// Changes when the stream grows or is nudged, and closes at shutdown.
    pub(super) fn subscribe(&self, stream: Uuid) -> Subscription {
        let new = |Watched { head, queue }: &Watched| Subscription {
            changes: head.subscribe(),
            queue: queue.clone(),
            woken: None,
        };
        match &mut *self.heads() {
            Some(heads) => new(heads.entry(stream).or_default()),
            None => new(&Watched::default()),
        }
    }

    pub fn moved(&self, stream: Uuid, seq: u32) {
        if let Some(Watched { head, .. }) =
            self.heads().as_ref().and_then(|heads| heads.get(&stream))
        {
            head.send_if_modified(|known| std::mem::replace(known, seq) != seq);
        }
    }

    /// Wakes a tournament's streams without waiting for the poll.
    pub(super) fn wake(&self, stream: Uuid) {
        if let Some(Watched { head, .. }) =
            self.heads().as_ref().and_then(|heads| heads.get(&stream))
        {
            head.send_modify(|_| ());
        }
    }

    /// Ends every stream, since an open one would hold up the shutdown.
    pub fn close(&self) {
        *self.heads() = None;
    }

    pub(super) fn is_closed(&self) -> bool {
        self.heads().is_none()
    }

    fn watched(&self) -> Vec<Uuid> {
        let mut heads = self.heads();
        let Some(heads) = &mut *heads else { return Vec::new() };
        heads.retain(|_, watched| !watched.head.is_closed());
        heads.keys().copied().collect()
    }

    fn heads(&self) -> MutexGuard<'_, Option<Heads>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn poll(pool: PgPool, watch: Weak<Watch>) {
    while let Some(watch) = watch.upgrade() {
        let watched = watch.watched();
        if !watched.is_empty() {
            // Errors are ignored: the next poll finds whatever this one missed.
            let marks = nudges::marks(&pool, &watched);
            for (stream, mark) in link::while_up(marks).await.unwrap_or_default() {
                watch.moved(stream, mark);
            }
        }
        sleep(POLL).await;
    }
}
