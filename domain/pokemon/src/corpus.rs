//! The real files for tests, with the card data read once for all of them.

use std::sync::LazyLock;

use matchbook_core::Catalogue;
pub use matchbook_testkit::corpus::{files, read};

use crate::{Facts, tcg_data};

pub fn catalogue() -> &'static Catalogue<Facts> {
    static CARDS: LazyLock<Catalogue<Facts>> =
        LazyLock::new(|| Catalogue::new(tcg_data::read_cards(&files("pokemon/cards")).cards));
    &CARDS
}
