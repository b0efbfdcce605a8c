//! Star Wars TCG files: LackeyCCG's set files and `.dek` decks, and deck lists as people type them.

mod abilities;
mod deck;
mod set;
#[cfg(test)]
mod tests;

pub use deck::read_deck;
pub use set::{printed_name, read_cards};
