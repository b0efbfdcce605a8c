//! Whether the database answers, and what this node has in use.

use super::Service;
use crate::problem::Result;
use crate::store::{self, link};

/// What a node has in use at one moment.
pub struct Usage {
    pub cached_matches: usize,
    pub connections: usize,
    pub idle_connections: usize,
    pub is_database_up: bool,
}

impl Service {
    /// Fails unless the database answers a query now.
    pub async fn check_database_answers(&self) -> Result<()> {
        store::epoch(&self.pool).await?;
        Ok(())
    }

    pub fn usage(&self) -> Usage {
        Usage {
            cached_matches: self.matches.len(),
            connections: self.pool.size() as usize,
            idle_connections: self.pool.num_idle(),
            is_database_up: link::is_up(),
        }
    }
}

/// Runs `work`, but gives it up and fails as soon as the database is found to be away.
pub async fn while_up<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    link::while_up(work).await
}
