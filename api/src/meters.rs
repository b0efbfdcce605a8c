//! What this process counts. `/metrics` shows it.

use std::sync::LazyLock;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

pub static METERS: LazyLock<Meters> = LazyLock::new(|| Meters {
    appends: Counter::default(),
    append_conflicts: Counter::default(),
    batch_size: Histogram::new(exponential_buckets(1.0, 2.0, 9)),
    batch_seconds: seconds(),
    cache_hits: Counter::default(),
    cache_misses: Counter::default(),
    open_streams: Gauge::default(),
    open_requests: Gauge::default(),
});

pub struct Meters {
    pub appends: Counter,
    pub append_conflicts: Counter,
    pub batch_size: Histogram,
    pub batch_seconds: Histogram,
    pub cache_hits: Counter,
    pub cache_misses: Counter,
    pub open_streams: Gauge,
    pub open_requests: Gauge,
}

/// From half a millisecond to four seconds.
pub fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.0005, 2.0, 14))
}

/// Counts as one in a gauge until it is dropped.
pub struct Counted(&'static Gauge);

impl Counted {
    pub fn among(gauge: &'static Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
