//! Lets a write to a match finish before onlookers' work starts, since a table is waiting for it.

use std::sync::LazyLock;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

/// A node that has been writing for longer than this is simply busy, and onlookers go ahead.
const LONGEST_WAIT: Duration = Duration::from_millis(15);

static WRITING: LazyLock<watch::Sender<Writing>> =
    LazyLock::new(|| watch::Sender::new(Writing { count: 0, since: Instant::now() }));

struct Writing {
    count: usize,
    /// When `count` was last zero.
    since: Instant,
}

/// A write holds this until it has its answer.
pub(super) struct RightOfWay(());

impl RightOfWay {
    pub fn take() -> Self {
        WRITING.send_if_modified(|writing| {
            if writing.count == 0 {
                writing.since = Instant::now();
            }
            writing.count += 1;
            false
        });
        Self(())
    }
}

impl Drop for RightOfWay {
    fn drop(&mut self) {
        WRITING.send_if_modified(|writing| {
            writing.count -= 1;
            writing.count == 0
        });
    }
}

pub async fn give_way() {
    let mut writing = WRITING.subscribe();
    let Writing { count, since } = *writing.borrow_and_update();
    if count > 0 && since.elapsed() < LONGEST_WAIT {
        _ = timeout_at(since + LONGEST_WAIT, writing.changed()).await;
    }
}
