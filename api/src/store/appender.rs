//! Group commit: whatever appends are waiting go to the database as one statement.

use std::sync::Arc;

use sqlx::PgPool;
use tokio::sync::{Mutex, mpsc, oneshot};

use super::streams::{self, Append};
use crate::problem::{Problem, Result, UNAVAILABLE};

const QUEUE: usize = 4096;
const BATCH: usize = 256;
/// With one batch in flight, the database would idle during each flush.
const IN_FLIGHT: usize = 3;

type Job = (Append, oneshot::Sender<Result<bool>>);

pub struct Appender {
    queue: mpsc::Sender<Job>,
}

impl Appender {
    pub fn start(pool: &PgPool) -> Self {
        let (queue, jobs) = mpsc::channel(QUEUE);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..IN_FLIGHT {
            tokio::spawn(work(pool.clone(), jobs.clone()));
        }
        Self { queue }
    }

    /// Whether the events were stored and committed. See [`streams::append`].
    pub async fn append(&self, append: Append) -> Result<bool> {
        let busy = || UNAVAILABLE.because("Too many writes are waiting. Try again shortly.");
        let (reply, answer) = oneshot::channel();
        self.queue.try_send((append, reply)).map_err(|_| busy())?;
        answer.await.map_err(|_| busy())?
    }
}

async fn work(pool: PgPool, jobs: Arc<Mutex<mpsc::Receiver<Job>>>) {
    let mut batch = Vec::new();
    while jobs.lock().await.recv_many(&mut batch, BATCH).await > 0 {
        // Locking heads in one order keeps two nodes from deadlocking.
        batch.sort_by_key(|(append, _)| append.stream);
        let appends: Vec<_> = batch.iter().map(|(append, _)| append).collect();
        let results = commit(&pool, &appends).await;
        for ((_, reply), result) in batch.drain(..).zip(results) {
            // A request that has gone away no longer needs its answer.
            let _ = reply.send(result);
        }
    }
}

async fn commit(pool: &PgPool, appends: &[&Append]) -> Vec<Result<bool>> {
    match streams::append(pool, appends).await {
        Ok(stored) => stored.into_iter().map(Ok).collect(),
        // The statement was rolled back. One append's fault must not fail the others.
        Err(error) if !super::is_transient(&error) => {
            let mut results = Vec::new();
            for append in appends {
                results.push(streams::append_one(pool, append).await.map_err(Problem::from));
            }
            results
        }
        Err(error) => vec![Err(error.into()); appends.len()],
    }
}
