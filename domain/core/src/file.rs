//! Readers for the files that people bring: card data, deck lists, battle logs and TOM's files.

#[cfg(test)]
pub(crate) mod corpus;
pub mod deck_list;
mod energy;
#[cfg(test)]
pub(crate) mod fuzz;
pub mod lackey;
mod live_log;
mod name;
pub mod tcg_data;
pub mod tdf;
pub mod text;

pub use live_log::{Gap, Imported, LiveLog, Unread};
pub use name::name_key;

/// A file's path within its folder or archive, with `/` as separator, and its bytes.
pub type File = (String, Vec<u8>);

/// Why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    pub line: Option<u32>,
    pub cause: String,
}

impl ReadError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub fn at(line: u32, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }
}
