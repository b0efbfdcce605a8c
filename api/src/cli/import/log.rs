use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::log_details::Details;
use super::{has_extension, is_the_files_fault};
use crate::cli::client::{Client, Refused, text};
use crate::cli::progress_bar;
use crate::cli::source::read_files;

#[derive(Default)]
struct Summary {
    new: usize,
    known: usize,
    refused: usize,
    unread: usize,
    gaps: usize,
    violations: usize,
}

/// A refused file does not stop the others, but makes the exit status a failure.
pub fn import(paths: &[String], details: &Details, client: &Client) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(read_files(path, |name| has_extension(name, &["txt", "log"]))?);
    }
    ensure!(!files.is_empty(), "no .txt or .log file was found in {}", paths.join(", "));

    let mut summary = Summary::default();
    let route = format!("/v1/imports/live-log{}", details.query());
    let mut absent: Vec<_> = details.players().into_keys().collect();
    let bar = progress_bar("Importing", files.len() as u64);
    for (name, bytes) in bar.wrap_iter(files.iter()) {
        let answer = match client.post_bytes(&route, "text/plain", bytes) {
            Ok(answer) => answer,
            Err(error) if error.downcast_ref::<Refused>().is_some_and(is_the_files_fault) => {
                bar.suspend(|| eprintln!("{name}: {error}"));
                summary.refused += 1;
                continue;
            }
            Err(error) => return Err(error),
        };
        let absent_here = answer["absent_handles"].as_array();
        absent.retain(|handle| absent_here.is_some_and(|all| all.iter().any(|it| it == handle)));
        let id = text(&answer, "match")?;
        let audit = client.get(&format!("/v1/matches/{id}/audit"))?;
        let mut findings = summary.add(&answer, &audit)?;
        if !findings.is_empty() {
            name_seats(&mut findings, &client.get(&format!("/v1/matches/{id}"))?);
        }
        bar.suspend(|| {
            say!("{id}\t{name}");
            findings.iter().for_each(|(line, finding)| eprintln!("{name}:{line}: {finding}"));
        });
    }
    if summary.refused == 0 {
        absent.iter().for_each(|handle| eprintln!("no log has the handle {handle}"));
    }
    let Summary { new, known, refused, unread, gaps, violations } = summary;
    eprintln!(
        "{new} imported, {known} known already, {refused} refused; \
         {unread} unread lines, {gaps} gaps, {violations} violations"
    );
    Ok(if refused == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Replaces the seat numbers in stored messages with the players' names, as the file has them.
fn name_seats(findings: &mut [(u64, String)], shown: &Value) {
    for (seat, seated) in shown["seats"].as_array().into_iter().flatten().enumerate() {
        let Some(name) = seated["name"].as_str() else { continue };
        let name = name.replace(char::is_control, "\u{fffd}");
        for (_, finding) in findings.iter_mut().filter(|(_, it)| !it.starts_with("unread")) {
            *finding = finding.replace(&format!("Seat {seat}"), &name);
        }
    }
}

impl Summary {
    /// Counts one log, and gives what is wrong in it, in order of line.
    fn add(&mut self, answer: &Value, audit: &Value) -> Result<Vec<(u64, String)>> {
        *(if answer["created"] == true { &mut self.new } else { &mut self.known }) += 1;
        let mut findings = Vec::new();
        for (list, label, field, count) in [
            (&answer["unread"], "unread", "text", &mut self.unread),
            (&answer["gaps"], "gap", "cause", &mut self.gaps),
            (&audit["violations"], "violation", "message", &mut self.violations),
        ] {
            for item in list.as_array().into_iter().flatten() {
                let Some(line) = item["line"].as_u64() else { continue };
                // Control characters from the file could be read as terminal commands.
                let what = text(item, field)?.replace(char::is_control, "\u{fffd}");
                findings
                    .push((line, format!("{}: {what}", item["code"].as_str().unwrap_or(label))));
                *count += 1;
            }
        }
        findings.sort();
        Ok(findings)
    }
}
