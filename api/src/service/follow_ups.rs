//! Follow-ups: updating ratings and tournaments after a match's change has been committed. Any node
//! may do the work.

use std::sync::Arc;
use std::time::Duration;

use sqlx::PgPool;
use uuid::Uuid;

use super::Service;
use crate::problem::Result;
use crate::store;
use crate::store::follow_ups::{self, FollowUpKind};
use crate::store::{link, ratings};

const POLL: Duration = Duration::from_millis(200);
const BATCH: i64 = 200;

impl Service {
    /// Starts a worker for each kind of follow-up, so that a slow kind does not delay the other.
    pub fn start_follow_ups(self: &Arc<Self>) {
        tokio::task::spawn_local(self.clone().sweep_sign_ups());
        tokio::task::spawn_local(self.indexer.clone().work(self.watch.clone()));
        for kind in FollowUpKind::ALL {
            let service = self.clone();
            tokio::task::spawn_local(async move {
                let follow = async |matches: &[Uuid]| service.follow(kind, matches).await;
                while !service.watch.is_closed() {
                    // An error is already logged and its follow-ups stay queued, so just try again.
                    let batch = follow_batch(&service.pool, kind, follow);
                    if !link::while_up(batch).await.unwrap_or(false) {
                        tokio::time::sleep(POLL).await;
                    }
                }
            });
        }
    }

    /// Works from the matches as they now stand. The job may run again after a crash, so it must be
    /// idempotent.
    async fn follow(&self, kind: FollowUpKind, matches: &[Uuid]) -> Result<()> {
        match kind {
            FollowUpKind::Ratings => Ok(ratings::follow(&self.pool, matches).await?),
            FollowUpKind::Tournament => self.record_matches(matches).await,
        }
    }
}

/// Gives `follow` the oldest queued matches, and says whether there were any.
pub(super) async fn follow_batch(
    pool: &PgPool,
    kind: FollowUpKind,
    follow: impl AsyncFn(&[Uuid]) -> Result<()>,
) -> Result<bool> {
    let mut claim = store::begin(pool).await?;
    let claimed = follow_ups::claim(&mut claim, kind, BATCH).await?;
    if claimed.is_empty() {
        return Ok(false);
    }
    let mut matches: Vec<_> = claimed.iter().map(|follow_up| follow_up.r#match).collect();
    matches.dedup();
    let mut failed = Vec::new();
    match follow(&matches).await {
        Ok(()) => {}
        Err(problem) if problem.status == 503 => return Err(problem),
        // Try the matches one by one, so that a faulty one does not hold up the others.
        Err(_) => {
            for follow_up in &claimed {
                if let Err(problem) = follow(&[follow_up.r#match]).await {
                    tracing::warn!(follower = ?kind, id = %follow_up.r#match, %problem, "will retry");
                    failed.push(follow_up.id);
                }
            }
        }
    }
    follow_ups::settle(&mut claim, &claimed, &failed).await?;
    store::commit(claim).await?;
    Ok(true)
}
