use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::has_extension;
use crate::cli::client::{Client, Refused, text};
use crate::cli::progress_bar;
use crate::cli::source::read_files;

/// A file that is refused does not stop the others, but the exit status tells of it.
pub fn import(paths: &[String], client: &Client) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(read_files(path, |name| has_extension(name, &["txt", "log"]))?);
    }
    ensure!(!files.is_empty(), "no .txt or .log file was found in {}", paths.join(", "));

    let (mut new, mut known, mut refused, mut unread, mut gaps) = (0, 0, 0, 0, 0);
    let bar = progress_bar("Importing", files.len() as u64);
    for (name, bytes) in bar.wrap_iter(files.iter()) {
        let answer = match client.post_bytes("/v1/imports/live-log", "text/plain", bytes) {
            Ok(answer) => answer,
            Err(error) if error.downcast_ref::<Refused>().is_some_and(is_the_files_fault) => {
                bar.suspend(|| eprintln!("{name}: {error}"));
                refused += 1;
                continue;
            }
            Err(error) => return Err(error),
        };
        let id = text(&answer, "match")?;
        bar.suspend(|| println!("{id}\t{name}"));
        *(if answer["created"] == true { &mut new } else { &mut known }) += 1;
        for (list, field, count) in [("unread", "text", &mut unread), ("gaps", "cause", &mut gaps)]
        {
            for item in answer[list].as_array().into_iter().flatten() {
                let what = text(item, field)?;
                bar.suspend(|| eprintln!("{name}:{}: {list}: {what}", item["line"]));
                *count += 1;
            }
        }
    }
    eprintln!(
        "{new} imported, {known} known already, {refused} refused; {unread} unread lines, {gaps} gaps"
    );
    Ok(if refused == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn is_the_files_fault(refused: &Refused) -> bool {
    matches!(refused.status, 413 | 422)
}
