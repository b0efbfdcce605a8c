//! Tournaments, for any ruleset: entrants, pairings, standings and the cut.
//!
//! A tournament is a stream, as a match is. A [`TournamentEdit`] decides its next events, and
//! [`Tournament::follow`] applies stored ones. Results are recorded on the matches, and the
//! tournament's stream notes each with that match's position and hash.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

mod dating;
mod edit;
mod entrant;
mod event;
pub mod league;
mod overtime;
mod pairing;
pub mod people;
mod plan;
pub mod roster;
mod round;
mod rules;
mod settings;
mod standings;
mod state;
mod structure;
pub mod tdf;
#[cfg(test)]
mod tests;
mod unsettled;

pub use self::dating::opening_time;
pub use edit::{FileChanges, Mirrored, PlaceDifference, Seating, TableChanges, TournamentEdit};
pub use entrant::{Deck, Division, Entrant, EntrantId, Entry, Participation};
pub use event::{Envelope, Event, Signatory};
pub use overtime::{Stoppage, TimeCall};
pub use plan::Pod;
pub use round::{Pairings, Round, SetAside, Stage, Table};
pub use settings::{Format, Points, Settings};
pub use standings::{Explanation, Scores, Standing};
pub use state::{BrokenLog, Recorded, Tournament};
pub use structure::{Plan, Structure};
pub use unsettled::{BracketConflict, Unsettled};

/// With more rounds, a tiebreak's exact fraction would not fit in 128 bits.
pub const MAX_ROUNDS: u8 = 64;
pub const MAX_ENTRANTS: usize = 16_384;
