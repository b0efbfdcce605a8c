//! A typed notation in which one line is one play: its name, then its answers in the order that
//! the prompt asks. It knows no game, only prompts.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

mod cards;
mod fault;
mod forecast;
mod heading;
mod inputs;
mod line;
mod names;
mod play;
mod read;
mod spell;
mod trial;
mod write;

use matchbook_core::AnyCatalogue;

pub use self::cards::plays_of;
pub use self::fault::{Fault, Misreading, Reason};
pub use self::forecast::forecast;
pub use self::heading::{Heading, Seated};
pub use self::read::{Completions, complete, record};
pub use self::write::write;

/// What a line can name besides the table.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub catalogue: &'a dyn AnyCatalogue,
    /// The players' names, by seat.
    pub players: &'a [String],
}
