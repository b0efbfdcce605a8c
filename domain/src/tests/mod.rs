//! Tests of the core that need a game or the test kit.

mod decks;
mod limits;
mod mending;
mod notation;
mod overturning;
mod run;
mod series;
mod text;
