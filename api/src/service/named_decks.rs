//! Named deck lists. A name is replaced by its list as it arrives, so a later change of the list
//! reaches no match or tournament.

use std::sync::Arc;

use matchbook_domain::{NamedDeck, Submission, name_key, text};
use uuid::Uuid;

use super::{Service, WriteKind};
use crate::names;
use crate::problem::{INVALID_REQUEST, Result};
use crate::store::named_decks;

pub(super) const MAX_LIST: usize = 32 << 10;

/// The name that was sent in place of a list, which is any single line.
pub(super) fn name_in(sent: &[u8]) -> Option<String> {
    let decoded = text::decode(sent).ok()?;
    let mut lines = text::numbered(&decoded);
    let (_, name) = lines.next()?;
    lines.next().is_none().then(|| name.to_owned())
}

fn list_in(submission: &Submission) -> Option<&[u8]> {
    let action = Some(&submission.action).filter(|action| action["type"] == "register_deck")?;
    action["deck"].as_str().map(str::as_bytes)
}

impl Service {
    pub async fn add_named_decks(&self, game: &str, mut decks: Vec<NamedDeck>) -> Result<()> {
        for (index, NamedDeck { name, list }) in decks.iter_mut().enumerate() {
            *name = names::clean(&format!("decks[{index}].name"), name)?;
            if name_key(name).is_empty() || list.trim().is_empty() || list.len() > MAX_LIST {
                return Err(INVALID_REQUEST.because(format!(
                    "`decks[{index}]` needs a name with a letter or digit, and a list of 1 to \
                     {MAX_LIST} bytes."
                )));
            }
        }
        Ok(named_decks::put(&self.pool, game, &decks).await?)
    }

    pub async fn named_decks(&self, game: &str, after: &str, limit: u32) -> Result<Vec<NamedDeck>> {
        Ok(named_decks::page(&self.pool, game, after, limit.into()).await?)
    }

    /// The list that `sent` names, if it is only a deck's name.
    pub async fn list_named(&self, game: &str, sent: &[u8]) -> Result<Option<String>> {
        let Some(name) = name_in(sent) else { return Ok(None) };
        Ok(named_decks::list_of(&self.pool, game, &name).await?)
    }

    /// A write to a match, with the list in place of each deck's name that it registers.
    pub async fn with_named_lists(&self, id: Uuid, kind: WriteKind) -> Result<WriteKind> {
        let WriteKind::Actions(actions) = &kind else { return Ok(kind) };
        if !actions.iter().filter_map(list_in).any(|sent| name_in(sent).is_some()) {
            return Ok(kind);
        }
        Box::pin(self.replace_names(id, actions.to_vec())).await
    }

    async fn replace_names(&self, id: Uuid, mut actions: Vec<Submission>) -> Result<WriteKind> {
        let game = self.match_header(id).await?.ruleset.game();
        for submission in &mut actions {
            if let Some(sent) = list_in(submission)
                && let Some(list) = self.list_named(game, sent).await?
            {
                submission.action["deck"] = list.into();
            }
        }
        Ok(WriteKind::Actions(Arc::from(actions)))
    }
}
