//! Reads ratings and leaderboards.

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::Service;
use crate::problem::Result;
use crate::store::ratings::{self, Rated};

impl Service {
    /// A player's current rating in each game.
    pub async fn ratings(&self, player: Uuid) -> Result<Vec<Rated>> {
        Ok(ratings::current(&self.pool, player).await?)
    }

    /// A player's rating in one game after each match, newest first.
    pub async fn rating_history(
        &self,
        player: Uuid,
        game: &str,
        before: Option<(DateTime<Utc>, Uuid)>,
        limit: u32,
    ) -> Result<Vec<Rated>> {
        Ok(ratings::history(&self.pool, player, game, before, limit.into()).await?)
    }

    /// A game's players with their places, best first. `below` is a rating and its player.
    pub async fn leaderboard(
        &self,
        game: &str,
        min_matches: u32,
        below: Option<(f64, Uuid)>,
        limit: u32,
    ) -> Result<Vec<(i64, Rated)>> {
        Ok(ratings::leaders(&self.pool, game, min_matches, below, limit.into()).await?)
    }
}
