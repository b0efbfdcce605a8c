//! Remakes the projections from the events, while the service runs.

use std::time::Duration;

use matchbook_domain::record::export;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::follow::follow_batch;
use crate::store::follow_ups::{self, Follower};
use crate::store::{self, docket, histories, matches, ratings, streams};

const PAGE: i64 = 1000;

/// Replays every stream, oldest first so that no match is rated twice, and calls `done` after each.
/// Gives what is wrong with those that cannot be replayed, whose rows are left as they were.
pub async fn rebuild_streams(pool: &PgPool, done: impl Fn()) -> anyhow::Result<Vec<String>> {
    let (mut faults, mut after) = (Vec::new(), None);
    loop {
        let page = matches::oldest(pool, after, PAGE).await?;
        let Some(&last) = page.last() else { return Ok(faults) };
        for id in page {
            let mut db = pool.begin().await?;
            streams::lock(&mut db, id).await?;
            match rebuild_match(&mut db, id).await {
                Ok(()) => db.commit().await?,
                Err(error) if error.downcast_ref().is_some_and(store::is_transient) => {
                    return Err(error);
                }
                Err(error) => faults.push(format!("stream {id}: {error}")),
            }
            done();
        }
        after = Some(last);
    }
}

async fn rebuild_match(db: &mut PgConnection, id: Uuid) -> anyhow::Result<()> {
    let events = streams::events(&mut *db, id, 1..=u32::MAX).await?;
    let replayed = export::replay_whole_match(id, &events)?;
    histories::clear(db, id).await?;
    docket::project(db, replayed.ruleset(), id).await?;
    Ok(histories::project(db, id, replayed.head().seq, &replayed.summary()).await?)
}

/// Works through the ratings' queue, beside any node that does the same, and tells `left` how many
/// matches remain.
pub async fn rebuild_ratings(pool: &PgPool, left: impl Fn(u64)) -> anyhow::Result<()> {
    let follow = async |matches: &[Uuid]| Ok(ratings::follow(pool, matches).await?);
    loop {
        match follow_ups::waiting(pool, Follower::Ratings).await? {
            0 => return Ok(()),
            waiting => left(waiting),
        }
        // Counting takes as long as a few batches.
        for _ in 0..10 {
            if !follow_batch(pool, Follower::Ratings, follow).await? {
                tokio::time::sleep(Duration::from_millis(50)).await;
                break;
            }
        }
    }
}
