//! Tests of the core that need a game or the test kit.

mod mending;
mod series;
mod text;
