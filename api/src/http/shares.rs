//! How many reads a node works on at once. They take only a part of the database's connections, so
//! a write never waits behind them.

use std::time::Duration;

use matchbook_domain::Role;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use crate::access::Grant;
use crate::problem::{Problem, Result, UNAVAILABLE};
use crate::service::give_way;

/// Of the pool's 12 connections.
const FOR_ALL_READS: usize = 8;
/// A part of those, so that staff need not wait behind the hall either.
const FOR_THE_PUBLIC: usize = 5;
const LONGEST_WAIT: Duration = Duration::from_secs(15);

pub struct Shares {
    all: Semaphore,
    public: Semaphore,
}

impl Default for Shares {
    fn default() -> Self {
        Self { all: Semaphore::new(FOR_ALL_READS), public: Semaphore::new(FOR_THE_PUBLIC) }
    }
}

/// A read holds this until it is answered.
pub struct Turn<'a> {
    _of_the_public: Option<SemaphorePermit<'a>>,
    _of_all: SemaphorePermit<'a>,
}

impl Shares {
    pub async fn turn(&self, grant: Option<Grant>) -> Result<Turn<'_>> {
        let wait = async {
            let _of_the_public = match grant.is_some_and(|grant| grant.role >= Role::Seat) {
                true => None,
                false => {
                    let turn = self.public.acquire().await?;
                    give_way().await;
                    Some(turn)
                }
            };
            self.all.acquire().await.map(|_of_all| Turn { _of_the_public, _of_all })
        };
        let busy = |_| UNAVAILABLE.because("Too many reads are waiting. Try again shortly.");
        timeout(LONGEST_WAIT, wait).await.map_err(busy)?.map_err(Problem::internal)
    }
}
