//! Questions about one player's past matches and tournaments.

use chrono::{DateTime, Utc};
use matchbook_domain::tournament::EntrantId;
use uuid::Uuid;

use super::Service;
use crate::problem::Result;
use crate::store::records::{self, HeadToHead, Selection, Stats};

impl Service {
    /// The dates and ids of the selected matches, newest first.
    pub async fn history(
        &self,
        selection: &Selection,
        before: Option<(DateTime<Utc>, Uuid)>,
        limit: u32,
    ) -> Result<Vec<(DateTime<Utc>, Uuid)>> {
        Ok(records::matches(&self.pool, selection, before, limit.into()).await?)
    }

    /// Win rates and luck in each game. What is not public yet counts only with `all_decks`.
    pub async fn stats(&self, selection: &Selection, all_decks: bool) -> Result<Vec<Stats>> {
        Ok(records::stats(&self.pool, selection, all_decks).await?)
    }

    /// Everyone whom the player has met, in the order of their ids.
    pub async fn opponents(
        &self,
        player: Uuid,
        after: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<Uuid>> {
        Ok(records::opponents(&self.pool, player, after, limit.into()).await?)
    }

    /// For each of `opponents`, the player's record in each game.
    pub async fn head_to_head(
        &self,
        player: Uuid,
        opponents: &[Uuid],
    ) -> Result<Vec<Vec<HeadToHead>>> {
        Ok(records::head_to_head(&self.pool, player, opponents).await?)
    }

    /// The player's tournaments, with their entrant number in each, latest date first.
    pub async fn tournaments_entered(
        &self,
        player: Uuid,
        after: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<(Uuid, EntrantId)>> {
        Ok(records::entries(&self.pool, player, after, limit.into()).await?)
    }
}
