use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use matchbook_domain::games::RULESETS;
use serde_json::{Value, json};

use super::has_extension;
use crate::cli::client::{Client, text};
use crate::cli::source::read_files;

pub const TCGDEX_URL: &str = "https://github.com/tcgdex/cards-database/archive/HEAD.tar.gz";

/// Half of what the server takes in one request.
const MAX_BATCH: usize = 32 << 20;
const MAX_DECK_BATCH: usize = 512 << 10;

/// Every game's reader sees every file, and takes those that are its own.
pub fn import(paths: &[String], tcgdex_url: &str, client: &Client) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path == "tcgdex" {
            eprintln!("Fetching {tcgdex_url}");
            // The archive also holds the project's programs, with their own JSON files.
            read_files(tcgdex_url, |name| has_extension(name, &["ts"]))?
        } else {
            read_files(path, |name| has_extension(name, &["json", "txt", "tsv", "ts"]))?
        });
    }
    let games: BTreeMap<_, _> = RULESETS.iter().map(|ruleset| (ruleset.game(), ruleset)).collect();
    // All is read before anything is sent, so that a bad file changes nothing.
    let mut found = Vec::new();
    for (game, ruleset) in games {
        let read =
            ruleset.read_cards(&files).with_context(|| format!("cannot read {game} cards"))?;
        read.skipped.iter().for_each(|cause| eprintln!("skipped {cause}"));
        let is_empty = read.cards.is_empty() && read.decks.is_empty();
        found.extend((!is_empty).then_some((ruleset, read)));
    }
    ensure!(!found.is_empty(), "no card data was found in {}", paths.join(", "));
    for (ruleset, read) in found {
        let (game, count, skipped) = (ruleset.game(), read.cards.len(), read.skipped.len());
        let path = |part| format!("/v1/rulesets/{}/{part}", ruleset.id());
        let mut catalogue = None;
        for batch in batches(read.cards, MAX_BATCH) {
            catalogue = Some(client.post(&path("cards"), &json!({"cards": batch}))?);
        }
        if let Some(catalogue) = catalogue {
            let (hash, size) = (text(&catalogue, "hash")?, &catalogue["size"]);
            say!("{game}: {count} cards read, {skipped} skipped; catalogue {hash} holds {size}");
        }
        for batch in batches(read.decks.iter().map(|deck| json!(deck)).collect(), MAX_DECK_BATCH) {
            client.post(&path("decks"), &json!({"decks": batch}))?;
        }
        if !read.decks.is_empty() {
            say!("{game}: {} named decks read; GET {} lists them", read.decks.len(), path("decks"));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The items in order, in as few lists as keep to `limit` bytes each.
fn batches(cards: Vec<Value>, limit: usize) -> Vec<Vec<Value>> {
    let (mut batches, mut room) = (Vec::<Vec<_>>::new(), 0);
    for card in cards {
        let size = card.to_string().len() + 1;
        match batches.last_mut().filter(|_| size <= room) {
            Some(batch) => batch.push(card),
            None => {
                batches.push(vec![card]);
                room = limit;
            }
        }
        room = room.saturating_sub(size);
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_are_sent_in_batches_that_keep_to_the_limit() {
        let cards = [11, 22, 33, 4_444_444, 55].map(Value::from).to_vec();
        assert_eq!(json!(batches(cards, 6)), json!([[11, 22], [33], [4_444_444], [55]]));
    }
}
