//! The rules, records and file formats of Matchbook. Nothing here does I/O or reads a clock,
//! and randomness comes only from generators that the caller supplies.
//!
//! This crate is a part of the `matchbook` program, which needs its exact version. Its items are
//! public for that program alone, and are no API.

#![doc(hidden)]

pub mod formats;
pub mod games;
pub mod people;
pub mod record;
pub mod tournament;
