//! Runs card text. `matchbook-pokemon-text` has the programs and the grammar that makes them.

mod library;

pub use self::library::printed;
