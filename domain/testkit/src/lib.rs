//! What every game's tests share.

mod mutate;
mod scenario;
mod suite;

pub(crate) use scenario::{Scenario, sender_as};
pub(crate) use suite::check_simulated;

/// The folder of real card data, deck lists and logs.
pub(crate) fn corpus() -> std::path::PathBuf {
    std::env::var_os("MATCHBOOK_CORPUS").expect("MATCHBOOK_CORPUS names the data folder").into()
}
