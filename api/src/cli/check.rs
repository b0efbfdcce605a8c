use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use matchbook_domain::PublicKey;
use matchbook_domain::export::Evidence;

use super::database::Location;
use super::progress_bar;
use super::verify::{Receipts, public_key};
use crate::service::{Report, Unbound, check_database};

/// Check a whole database
///
/// Checks every chain and secret, replays every stream, and compares seats, entrants, results and
/// projections with that replay. It changes nothing, and `serve` may be running. Exits with 0 only
/// if all is intact.
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    location: Location,
    /// Require merges of players to be signed by this key, or by one of several
    #[arg(long, value_name = "PUBLIC_KEY", value_parser = public_key)]
    key: Vec<PublicKey>,
    #[command(flatten)]
    receipts: Receipts,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let evidence =
            Evidence { keys: self.key, receipts: self.receipts.read()?, ..Evidence::default() };
        let database = self.location.open()?;
        let bar = progress_bar("Checking", 0);
        let progress = |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        };
        let check = check_database(&database.url, &evidence, progress);
        let Report { matches, events, damage, stale, skipped, unbound, merge_keys } =
            actix_web::rt::System::new().block_on(check)?;
        bar.finish_and_clear();

        for fault in damage.iter().chain(&stale) {
            say!("{fault}");
        }
        say!("Matches: {matches}. Events: {events}.");
        if let Some(skipped) = skipped {
            say!("Not compared: {skipped}.");
        }
        if unbound != Unbound::default() {
            let Unbound { matches, entrants, merges } = unbound;
            say!(
                "Not covered, since release 0.1 bound none of it: the players and dates of \
                 {matches} matches, the players behind {entrants} entrants, and {merges} merges. \
                 In a tournament, its seats were still compared with its entrants."
            );
        }
        if evidence.keys.is_empty() {
            for key in merge_keys {
                say!("Merges are signed by {key}. Pass the service's key as --key to be sure.");
            }
        }
        let (verdict, code) = match (damage.is_empty(), stale.is_empty()) {
            (true, true) => ("Intact.", ExitCode::SUCCESS),
            (true, false) => (
                "The record is intact. `matchbook rebuild` remakes the projections.",
                ExitCode::FAILURE,
            ),
            (false, _) => ("The record is damaged.", ExitCode::FAILURE),
        };
        say!("{verdict}");
        Ok(code)
    }
}
