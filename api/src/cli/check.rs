use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use super::database::Location;
use super::progress_bar;
use super::verify::Receipts;
use crate::service::{Report, check_database};

/// Check a whole database
///
/// Checks every chain and secret, replays every stream, and compares the projections with that
/// replay. It changes nothing, and `serve` may be running. Exits with 0 only if all is intact.
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    location: Location,
    #[command(flatten)]
    receipts: Receipts,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let receipts = self.receipts.read()?;
        let database = self.location.open()?;
        let bar = progress_bar("Checking", 0);
        let progress = |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        };
        let check = check_database(&database.url, &receipts, progress);
        let Report { matches, events, damage, stale, skipped } =
            actix_web::rt::System::new().block_on(check)?;
        bar.finish_and_clear();

        for fault in damage.iter().chain(&stale) {
            println!("{fault}");
        }
        println!("Matches: {matches}. Events: {events}.");
        if let Some(skipped) = skipped {
            println!("Not compared: {skipped}.");
        }
        let (verdict, code) = match (damage.is_empty(), stale.is_empty()) {
            (true, true) => ("Intact.", ExitCode::SUCCESS),
            (true, false) => (
                "The record is intact. `matchbook rebuild` remakes the projections.",
                ExitCode::FAILURE,
            ),
            (false, _) => ("The record is damaged.", ExitCode::FAILURE),
        };
        println!("{verdict}");
        Ok(code)
    }
}
