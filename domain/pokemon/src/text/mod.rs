//! Runs card text. `matchbook-pokemon-text` has the programs and the grammar that makes them.
//!
//! A [`Board`] computes what the cards in play make true. [`run`] takes one play through its
//! program: it checks the events that were stated, derives those that need no choice, and stops
//! at the first question. Neither changes the table, so `decide` and `prompt` share them.

mod allowed;
mod answers;
mod board;
#[cfg(test)]
mod coverage;
#[cfg(test)]
mod faithful;
mod library;
mod run;
mod scope;
mod script;
mod span;

pub(crate) use self::allowed::{check_allowed, is_chosen, is_playable, is_read, permits};
pub(crate) use self::answers::Waiting;
pub(crate) use self::board::{Blow, Board, Breach, Placed, in_format};
pub(crate) use self::library::{Text, sentences};
pub use self::library::{TextCache, printed, reading};
pub(crate) use self::run::{Ask, CardsAsked, Derived, Mode, NO, Question, run};
pub(crate) use self::scope::Scope;
pub(crate) use self::script::{Script, any_step, scripts};
pub(crate) use self::span::Span;
