//! The real files that `MATCHBOOK_CORPUS` points to.

use std::fs;
use std::path::Path;

use matchbook_core::File;

/// The file at `path`, or all those beneath it, in order of name.
pub fn files(path: impl AsRef<Path>) -> Vec<File> {
    let folder = std::env::var_os("MATCHBOOK_CORPUS").expect("MATCHBOOK_CORPUS names the folder");
    let path = Path::new(&folder).join(path);
    if path.is_file() {
        return vec![(path.display().to_string(), fs::read(path).unwrap())];
    }
    let entries = fs::read_dir(path).unwrap();
    let mut all: Vec<_> = entries.flat_map(|entry| files(entry.unwrap().path())).collect();
    all.sort();
    all
}

pub fn read(path: &str) -> Vec<u8> {
    files(path).remove(0).1
}
