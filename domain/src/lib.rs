//! The games, tournaments and exports of Matchbook. Nothing here does I/O or reads a clock, and
//! randomness comes only from generators that the caller supplies.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

pub mod case_file;
pub mod decks;
pub mod export;
pub mod games;
#[cfg(test)]
mod tests;

pub use matchbook_core::*;
pub use matchbook_notation as notation;
pub use matchbook_pokemon::live_log;
pub use matchbook_tournament::{self as tournament, people};
