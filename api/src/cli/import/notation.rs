use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::{has_extension, is_the_files_fault};
use crate::cli::client::{Client, Refused, text};
use crate::cli::source::read_files;

/// A refused file does not stop the others, but makes the exit status a failure.
pub fn import(paths: &[String], client: &Client) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(read_files(path, |name| has_extension(name, &["txt"]))?);
    }
    ensure!(!files.is_empty(), "no .txt file was found in {}", paths.join(", "));
    let mut status = ExitCode::SUCCESS;
    for (name, bytes) in &files {
        match client.post_bytes("/v1/imports/notation", "text/plain", bytes) {
            Ok(answer) => say!("{}\t{name}", text(&answer, "match")?),
            Err(error) if error.downcast_ref::<Refused>().is_some_and(is_its_fault) => {
                let line = error.downcast_ref::<Refused>().and_then(|refused| refused.line);
                eprintln!("{name}{}: {error}", line.map(|it| format!(":{it}")).unwrap_or_default());
                status = ExitCode::FAILURE;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(status)
}

fn is_its_fault(refused: &Refused) -> bool {
    refused.status == 400 || is_the_files_fault(refused)
}
