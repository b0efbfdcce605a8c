//! How long the server, PostgreSQL and the benchmark have each run on a processor. Linux only.

use std::collections::HashMap;
use std::fs;

use super::harness::App;

/// For each of the three, its threads and their nanoseconds.
pub struct Busy([HashMap<String, u64>; 3]);

impl Busy {
    pub fn so_far(app: &App) -> Self {
        let backends = app.sql("SELECT pid FROM pg_stat_activity").unwrap().concat();
        let processes = [vec![app.process.id().to_string()], backends, vec!["self".to_owned()]];
        Self(processes.map(|ids| ids.iter().flat_map(|id| threads(id)).collect()))
    }

    /// Each one's microseconds for a request.
    pub fn micros_since(&self, earlier: &Self, requests: usize) -> [f64; 3] {
        std::array::from_fn(|part| {
            let since = |(id, now): (&String, &u64)| now - earlier.0[part].get(id).unwrap_or(&0);
            self.0[part].iter().map(since).sum::<u64>() as f64 / 1e3 / requests as f64
        })
    }
}

fn threads(process: &str) -> impl Iterator<Item = (String, u64)> + use<> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(|thread| {
        let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        Some((thread.file_name().into_string().ok()?, figures.split(' ').next()?.parse().ok()?))
    })
}
