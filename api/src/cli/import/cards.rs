use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use matchbook_domain::games::RULESETS;
use serde_json::json;

use super::has_extension;
use crate::cli::client::{Client, text};
use crate::cli::source::read_files;

/// Every game's reader sees every file, and takes those that are its own.
pub fn import(paths: &[String], client: &Client) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(read_files(path, |name| has_extension(name, &["json", "txt", "tsv"]))?);
    }
    let games: BTreeMap<_, _> = RULESETS.iter().map(|ruleset| (ruleset.game(), ruleset)).collect();
    // All is read before anything is sent, so that a bad file changes nothing.
    let mut found = Vec::new();
    for (game, ruleset) in games {
        let read =
            ruleset.read_cards(&files).with_context(|| format!("cannot read {game} cards"))?;
        read.skipped.iter().for_each(|cause| eprintln!("skipped {cause}"));
        found.extend((!read.cards.is_empty()).then_some((ruleset, read)));
    }
    ensure!(!found.is_empty(), "no card data was found in {}", paths.join(", "));
    for (ruleset, read) in found {
        let (game, count, skipped) = (ruleset.game(), read.cards.len(), read.skipped.len());
        let path = format!("/v1/rulesets/{}/cards", ruleset.id());
        let catalogue = client.post(&path, &json!({"cards": read.cards}))?;
        let (hash, size) = (text(&catalogue, "hash")?, &catalogue["size"]);
        println!("{game}: {count} cards read, {skipped} skipped; catalogue {hash} holds {size}");
    }
    Ok(ExitCode::SUCCESS)
}
