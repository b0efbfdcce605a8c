//! The rules, records and file formats of Matchbook. Nothing here does I/O or reads a clock,
//! and randomness comes only from generators that the caller supplies.

pub mod formats;
pub mod games;
pub mod people;
pub mod record;
pub mod tournament;
