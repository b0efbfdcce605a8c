use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{has_extension, is_the_files_fault};
use crate::cli::client::{Client, Refused, text};
use crate::cli::source::read_files;

/// A refused file does not stop the others, but makes the exit status a failure.
pub fn import(paths: &[String], client: &Client) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(read_files(path, |name| has_extension(name, &["tdf"]))?);
    }
    ensure!(!files.is_empty(), "no .tdf file was found in {}", paths.join(", "));

    let mut status = ExitCode::SUCCESS;
    for (name, bytes) in &files {
        match client.post_bytes("/v1/imports/tdf", "application/xml", bytes) {
            Ok(answer) => {
                say!("{}\t{name}", text(&answer, "tournament")?);
                report(&answer).iter().for_each(|line| eprintln!("{name}: {line}"));
            }
            Err(error) if error.downcast_ref::<Refused>().is_some_and(is_the_files_fault) => {
                eprintln!("{name}: {error}");
                status = ExitCode::FAILURE;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(status)
}

fn report(answer: &Value) -> Vec<String> {
    if answer["outdated"] == true {
        return vec!["a later save has been imported, so this one changed nothing".into()];
    }
    let counts = ["entrants", "rounds", "matches", "results"]
        .map(|what| format!("{what} {}", answer[format!("new_{what}")]));
    let mut lines = vec![format!("new: {}", counts.join(", "))];
    let list = |name: &str| answer[name].as_array().into_iter().flatten();
    let place = |item: &Value| format!("round {}, table {}", item["round"], item["table"]);
    lines.extend(list("changed_entrants").map(|id| format!("entrant {id} has left or come back")));
    lines.extend(list("id_mismatches").map(|id| {
        format!("entrant {id} has the player ID of someone of another name: check it in TOM")
    }));
    lines.extend(list("set_aside").map(|item| format!("{}: paired again", place(item))));
    lines.extend(list("changed_results").map(|item| {
        format!("{}: {} is now {}", place(item), outcome(&item["before"]), outcome(&item["after"]))
    }));
    lines.extend(list("differences").map(|item| {
        let (entrant, file, here) = (&item["entrant"], &item["place_in_file"], &item["place"]);
        format!("entrant {entrant} has place {file} in the file, but {here} by the results")
    }));
    lines
}

fn outcome(result: &Value) -> String {
    match (result["winner"].as_u64(), result["outcome"].as_str()) {
        (Some(seat), _) => format!("a win for seat {seat}"),
        (None, Some("draw")) => "a draw".into(),
        (None, _) => "a double loss".into(),
    }
}
