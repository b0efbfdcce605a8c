//! Runs card text. `matchbook-pokemon-text` has the programs and the grammar that makes them.

#[cfg(test)]
mod coverage;
#[cfg(test)]
mod faithful;
mod library;

pub use self::library::{printed, reading};
