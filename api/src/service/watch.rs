//! Wakes live streams. This node's appends wake them at once, and one poll of all watched heads
//! finds other nodes' appends. `NOTIFY` is not used, because it takes a global lock at commit.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use sqlx::PgPool;
use tokio::sync::watch;
use uuid::Uuid;

use crate::store::{link, nudges};

const POLL: Duration = Duration::from_millis(200);

type Heads = HashMap<Uuid, watch::Sender<u32>>;

/// The watched streams' positions. `None` once the node is shutting down.
pub struct Watch(Mutex<Option<Heads>>);

impl Watch {
    pub(super) fn start(pool: &PgPool) -> Arc<Self> {
        let watch = Arc::new(Self(Mutex::new(Some(Heads::new()))));
        tokio::spawn(poll(pool.clone(), Arc::downgrade(&watch)));
        watch
    }

    /// Changes when the stream grows or is nudged, and closes at shutdown.
    pub fn subscribe(&self, stream: Uuid) -> watch::Receiver<u32> {
        match &mut *self.heads() {
            Some(heads) => heads.entry(stream).or_default().subscribe(),
            None => watch::channel(0).1,
        }
    }

    pub fn moved(&self, stream: Uuid, seq: u32) {
        if let Some(head) = self.heads().as_ref().and_then(|heads| heads.get(&stream)) {
            head.send_if_modified(|known| std::mem::replace(known, seq) != seq);
        }
    }

    /// Wakes a tournament's streams without waiting for the poll.
    pub(super) fn wake(&self, stream: Uuid) {
        if let Some(head) = self.heads().as_ref().and_then(|heads| heads.get(&stream)) {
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
        heads.retain(|_, head| !head.is_closed());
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
        tokio::time::sleep(POLL).await;
    }
}
