//! The real files for tests, with the card data read once for all of them.

use std::io::Read;
use std::sync::LazyLock;

use flate2::read::GzDecoder;
use matchbook_core::{Catalogue, File};
pub use matchbook_testkit::corpus::{files, read};

use crate::{Facts, tcg_data};

pub fn tcgdex_files() -> Vec<File> {
    let packed = read("pokemon/tcgdex/cards-database.tar.gz");
    let mut archive = tar::Archive::new(GzDecoder::new(&packed[..]));
    let files = archive.entries().unwrap().map(Result::unwrap).map(|mut entry| {
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        (entry.path().unwrap().display().to_string(), bytes)
    });
    files.collect()
}

pub fn catalogue() -> &'static Catalogue<Facts> {
    static CARDS: LazyLock<Catalogue<Facts>> =
        LazyLock::new(|| Catalogue::new(tcg_data::read_cards(&files("pokemon/cards")).cards));
    &CARDS
}

/// The cards of both sources, as a server has them once both are imported.
pub fn both_sources() -> &'static Catalogue<Facts> {
    static CARDS: LazyLock<Catalogue<Facts>> = LazyLock::new(|| {
        let later = tcg_data::read_cards(&tcgdex_files()).cards.into_iter().map(|card| {
            catalogue().get(card.id().as_str()).map_or(card.clone(), |it| card.inheriting(it))
        });
        Catalogue::new(catalogue().iter().cloned().chain(later))
    });
    &CARDS
}
