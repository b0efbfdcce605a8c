//! What is worked out about players, across their matches.

mod name;

pub use name::{last_adult_birth_year, masked, search_words};
