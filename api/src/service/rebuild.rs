//! Remakes the projections from the events, while the service runs.

use std::time::Duration;

use matchbook_domain::export;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::follow_ups::follow_batch;
use super::search::{Indexer, Wanted};
use crate::access::{Caller, Grant};
use crate::store::follow_ups::{self, FollowUpKind};
use crate::store::search::totals;
use crate::store::{
    self, StoreError, histories, matches, penalties_and_calls, ratings, streams, tournaments,
};

const PAGE: i64 = 1000;

pub struct Rebuilder {
    pool: PgPool,
}

impl Rebuilder {
    /// `patience` bounds the wait for a connection, and for a lock.
    pub async fn connect(url: &str, patience: Duration) -> anyhow::Result<Self> {
        Ok(Self { pool: store::connect(url, patience).await? })
    }

    pub async fn count_streams(&self) -> anyhow::Result<u64> {
        Ok(streams::count(&self.pool).await?)
    }

    /// Replays every stream, and calls `done` after each. Gives what is wrong with those that cannot be
    /// replayed, whose rows are left as they were.
    pub async fn streams(&self, done: impl Fn()) -> anyhow::Result<Vec<String>> {
        let (pool, mut faults) = (&self.pool, Vec::new());
        // Oldest first, because a change to an older match would rate the later ones again.
        let mut page = matches::oldest(pool, None, PAGE).await?;
        while let Some(&last) = page.last() {
            for id in page {
                faults.extend(under_lock(pool, id, rebuild_match).await?);
                done();
            }
            // A rebuilt match is missing from searches until its turn in their queue.
            self.empty_search_queue().await?;
            page = matches::oldest(pool, Some(last), PAGE).await?;
        }
        let admin = Caller(Some(Grant::ADMIN));
        let mut page = tournaments::latest(pool, admin, None, PAGE).await?;
        while let Some(last) = page.last().map(|listing| listing.id) {
            for listing in page {
                faults.extend(under_lock(pool, listing.id, rebuild_tournament).await?);
                done();
            }
            page = tournaments::latest(pool, admin, Some(last), PAGE).await?;
        }
        self.empty_search_queue().await?;
        let mut db = store::begin(pool).await?;
        totals::recount(&mut db).await?;
        store::commit(db).await?;
        Ok(faults)
    }

    async fn empty_search_queue(&self) -> anyhow::Result<()> {
        let indexer = Indexer::new(&self.pool);
        while indexer.follow_batch(&Wanted::Queued).await? {}
        Ok(())
    }

    /// Works through the ratings' queue, beside any node that does the same, and tells `left` how many
    /// matches remain.
    pub async fn ratings(&self, left: impl Fn(u64)) -> anyhow::Result<()> {
        let pool = &self.pool;
        let follow = async |matches: &[Uuid]| Ok(ratings::follow(pool, matches).await?);
        loop {
            match follow_ups::waiting(pool, FollowUpKind::Ratings).await? {
                0 => return Ok(()),
                waiting => left(waiting),
            }
            // Counting the queue is slow, so do several batches between counts.
            for _ in 0..10 {
                if !follow_batch(pool, FollowUpKind::Ratings, follow).await? {
                    tokio::time::sleep(Duration::from_millis(50)).await;
                    break;
                }
            }
        }
    }
}

/// Rebuilds one stream while holding its lock. A damaged stream gives a message, and only an
/// unavailable database gives an error.
async fn under_lock(
    pool: &PgPool,
    id: Uuid,
    rebuild: impl AsyncFn(&mut PgConnection, Uuid) -> anyhow::Result<()>,
) -> anyhow::Result<Option<String>> {
    let mut db = store::begin(pool).await?;
    streams::lock(&mut db, id).await?;
    match rebuild(&mut db, id).await {
        Ok(()) => Ok(store::commit(db).await.map(|()| None)?),
        Err(error) if error.downcast_ref().is_some_and(StoreError::is_transient) => Err(error),
        Err(error) => Ok(Some(format!("stream {id}: {error}"))),
    }
}

/// Rounds and standings are replayed on demand, so only the `finished` flag needs rebuilding.
async fn rebuild_tournament(db: &mut PgConnection, id: Uuid) -> anyhow::Result<()> {
    let events = streams::events(&mut *db, id, 1..=u32::MAX).await?;
    let replayed = export::replay_tournament(id, &events)?;
    Ok(tournaments::set_finished(db, id, replayed.is_finished).await?)
}

async fn rebuild_match(db: &mut PgConnection, id: Uuid) -> anyhow::Result<()> {
    let events = streams::events(&mut *db, id, 1..=u32::MAX).await?;
    let replayed = export::replay_whole_match(id, &events)?;
    histories::clear(db, id).await?;
    penalties_and_calls::project(db, replayed.ruleset(), id).await?;
    Ok(histories::project(db, id, replayed.head().seq, &replayed.summary()).await?)
}
