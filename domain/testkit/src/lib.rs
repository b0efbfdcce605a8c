//! What the tests of every game share.

pub mod corpus;
pub mod fuzz;
mod mutate;
mod prompts;
mod savings;
mod scenario;
mod secrecy;
mod suite;

pub use prompts::check_prompts;
pub use savings::savings;
pub use scenario::{Scenario, sender_as};
pub use suite::{Played, check_planted_leak, check_simulated};

/// How many seeded cases a test runs: a quick sample, or all of them when `MATCHBOOK_FULL` is set.
pub fn sample<T>(quick: T, full: T) -> T {
    if std::env::var_os("MATCHBOOK_FULL").is_some() { full } else { quick }
}
