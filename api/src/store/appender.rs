//! Group commit: whatever appends are waiting go to the database as one statement.

use std::pin::pin;
use std::rc::Rc;
use std::time::{Duration, Instant};

use sqlx::{PgConnection, PgPool};
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::timeout;

use super::streams::{self, Append};
use super::{Result, StoreError, link};
use crate::meters::METERS;

const QUEUE: usize = 2048;
const BATCH: usize = 256;
const IN_FLIGHT: usize = 2;
/// A statement costs as much as several appends, so the next batch normally waits and grows. A
/// batch that takes longer than this is stuck on a disk or a lock, so the next one starts beside
/// it.
const OVERLAP_AFTER: Duration = Duration::from_millis(3);

type Job = (Append, oneshot::Sender<Result<bool>>);

/// A queue of appends. Each serving thread has its own, since waking another thread costs more than
/// deciding an action.
pub struct Appender {
    queue: mpsc::Sender<Job>,
    patience: Duration,
}

impl Appender {
    pub fn start(pool: &PgPool) -> Self {
        let (queue, jobs) = mpsc::channel(QUEUE);
        let jobs = Rc::new(Mutex::new(jobs));
        for _ in 0..IN_FLIGHT {
            tokio::task::spawn_local(work(pool.clone(), jobs.clone()));
        }
        Self { queue, patience: link::patience(pool) }
    }

    /// Whether the events were stored and committed. See [`streams::append`].
    pub async fn append(&self, append: Append) -> Result<bool> {
        let (reply, answer) = oneshot::channel();
        self.queue.try_send((append, reply)).map_err(|_| StoreError::Busy)?;
        timeout(self.patience, answer).await.ok().and_then(Result::ok).ok_or(StoreError::Busy)?
    }
}

/// Stores one batch after another. When a batch is slow, it releases the queue to the other worker.
async fn work(pool: PgPool, jobs: Rc<Mutex<mpsc::Receiver<Job>>>) {
    let (mut batch, mut kept) = (Vec::new(), None);
    loop {
        let mut queue = jobs.lock().await;
        loop {
            if queue.recv_many(&mut batch, BATCH).await == 0 {
                return;
            }
            let mut stored = pin!(store(&pool, &mut kept, &mut batch));
            if timeout(OVERLAP_AFTER, &mut stored).await.is_err() {
                drop(queue);
                break stored.await;
            }
        }
    }
}

async fn store(pool: &PgPool, kept: &mut Option<Kept>, batch: &mut Vec<Job>) {
    // Skip appends whose requests have timed out or gone away.
    batch.retain(|(_, reply)| !reply.is_closed());
    if batch.is_empty() {
        return;
    }
    // Locking heads in one order keeps two batches from deadlocking.
    batch.sort_by_key(|(append, _)| append.stream);
    let appends: Vec<_> = batch.iter().map(|(append, _)| append).collect();
    let started = Instant::now();
    let results = link::while_up(commit(pool, kept, &appends)).await.unwrap_or_else(|error| {
        if let StoreError::Sql(error) = error {
            tracing::warn!(%error, "the database is unavailable");
        }
        appends.iter().map(|_| Err(StoreError::Away)).collect()
    });
    METERS.batch_size.observe(appends.len() as f64);
    METERS.batch_seconds.observe(started.elapsed().as_secs_f64());
    for ((_, reply), result) in batch.drain(..).zip(results) {
        // A request that has gone away no longer needs its answer.
        let _ = reply.send(result);
    }
}

/// The result of each append. The whole batch fails only if the database is unavailable.
async fn commit(
    pool: &PgPool,
    kept: &mut Option<Kept>,
    appends: &[&Append],
) -> Result<Vec<Result<bool>>> {
    match commit_together(pool, kept, appends).await {
        Ok(stored) => Ok(stored.into_iter().map(Ok).collect()),
        // The statement was rolled back. One append's fault must not fail the others.
        Err(error) if !error.is_transient() => {
            let mut results = Vec::new();
            for append in appends {
                results.push(streams::append_one(pool, append).await);
            }
            Ok(results)
        }
        Err(error) => Err(error),
    }
}

/// A worker's own connection. It is outside the pool, because the pool pings a connection after
/// each use.
struct Kept {
    connection: PgConnection,
    opened: Instant,
    used: Instant,
}

async fn commit_together(
    pool: &PgPool,
    kept: &mut Option<Kept>,
    appends: &[&Append],
) -> Result<Vec<bool>> {
    // The connection is put back only on success, so one that fails or hangs is dropped.
    let mut taken = kept.take();
    if let Some(Kept { connection, opened, used }) = &mut taken
        && !link::is_usable(connection, opened.elapsed(), used.elapsed(), link::patience(pool))
            .await
    {
        taken = None;
    }
    let mut db = match taken {
        Some(db) => db,
        None => connect(pool).await?,
    };
    let stored = streams::append(&mut db.connection, appends).await?;
    *kept = Some(Kept { used: Instant::now(), ..db });
    Ok(stored)
}

async fn connect(pool: &PgPool) -> Result<Kept> {
    let opened = Instant::now();
    // Opened on this thread, so that its answers wake no other thread.
    let mut connection = link::connect(pool).await?;
    // Planning the statement costs more than running it, so it is planned once. That may happen
    // while the tables are empty and a full scan looks cheap, so scans are turned off.
    let settings = "SET plan_cache_mode = force_generic_plan;
                    SET enable_seqscan = off; SET enable_bitmapscan = off;
                    SET enable_hashjoin = off; SET enable_mergejoin = off";
    sqlx::raw_sql(settings).execute(&mut connection).await?;
    Ok(Kept { connection, opened, used: opened })
}
