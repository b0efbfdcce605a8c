//! What every file reader takes, and how it fails.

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
