//! The real files that `MATCHBOOK_CORPUS` points to, for tests.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use super::{File, tcg_data};
use crate::games::pokemon::facts::Facts;
use crate::record::{Catalogue, testing};

/// The file at `path`, or all those beneath it, in order of name.
pub(crate) fn files(path: impl AsRef<Path>) -> Vec<File> {
    let path = testing::corpus().join(path);
    if path.is_file() {
        return vec![(path.display().to_string(), fs::read(path).unwrap())];
    }
    let entries = fs::read_dir(path).unwrap();
    let mut all: Vec<_> = entries.flat_map(|entry| files(entry.unwrap().path())).collect();
    all.sort();
    all
}

pub(crate) fn read(path: &str) -> Vec<u8> {
    files(path).remove(0).1
}

pub(crate) fn catalogue() -> &'static Catalogue<Facts> {
    static CARDS: LazyLock<Catalogue<Facts>> =
        LazyLock::new(|| Catalogue::new(tcg_data::read_cards(&files("pokemon/cards")).cards));
    &CARDS
}
