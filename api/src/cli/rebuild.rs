use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::database::Location;
use super::progress_bar;
use crate::service::Rebuilder;

/// No client is waiting for an answer, so a rebuild can wait long for a busy match's lock.
const PATIENCE: Duration = Duration::from_secs(600);

/// Remake the projections from the events
///
/// It takes one stream at a time, so `serve` may be running, and stopping it half-way does no harm.
#[derive(Args)]
pub struct Rebuild {
    #[command(flatten)]
    location: Location,
}

impl Rebuild {
    pub fn run(self) -> Result<ExitCode> {
        let database = self.location.open()?;
        actix_web::rt::System::new().block_on(async {
            let rebuilder = Rebuilder::connect(&database.url, PATIENCE).await?;
            let count = rebuilder.count_streams().await?;
            let bar = progress_bar("Replaying", count);
            let faults = rebuilder.streams(|| bar.inc(1)).await?;
            let rebuilt = bar.position() - faults.len() as u64;
            bar.finish_and_clear();

            let bar = progress_bar("Rating", count);
            rebuilder.ratings(|left| bar.set_position(count.saturating_sub(left))).await?;
            bar.finish_and_clear();

            faults.iter().for_each(|fault| eprintln!("{fault}"));
            say!("Streams rebuilt: {rebuilt}.");
            Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        })
    }
}
