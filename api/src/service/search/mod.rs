//! Questions about all matches: filters, archetypes and matchups.

mod indexer;
mod matchups;
mod win_rate;

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use matchbook_domain::games::RULESETS;
use uuid::Uuid;

pub(super) use self::indexer::{Indexer, Wanted, rows_of};
pub use self::matchups::{CardUse, FieldShare, Matchup};
pub use self::win_rate::WinRate;
use super::Service;
use crate::access::Caller;
use crate::problem::{Result, UNKNOWN_REFERENCE};
use crate::store;
use crate::store::matches::MatchHeader;
use crate::store::search::finding::{self, Search};

impl Service {
    /// Refuses a game that has no ruleset, unless imported results name it.
    pub async fn check_game(&self, game: &str) -> Result<()> {
        let mut known: Vec<_> = RULESETS.iter().map(|ruleset| ruleset.game()).collect();
        if known.contains(&game) || finding::has_game(&self.pool, game).await? {
            return Ok(());
        }
        known.dedup();
        Err(UNKNOWN_REFERENCE.because(format!(
            "`game` must be one of: {}, or a game whose results were imported.",
            known.join(", ")
        )))
    }

    /// Newest first, from before this date and match.
    pub async fn search_matches(
        &self,
        caller: Caller,
        search: &Search,
        before: Option<(DateTime<Utc>, Uuid)>,
        limit: u32,
    ) -> Result<Vec<MatchHeader>> {
        if search.reads_moves() {
            self.indexer.help(Wanted::All).await?;
        }
        let mut db = store::acquire(&self.pool).await?;
        let found = finding::matches(&mut db, caller, search, before, limit.into()).await?;
        drop(db);
        let mut headers = self.match_headers(&found).await?;
        if search.reads_moves() {
            self.read_archetypes(caller, &mut headers, |_| true).await?;
        } else {
            self.add_archetypes(caller, &mut headers).await?;
        }
        Ok(headers)
    }

    /// Gives the finished matches the archetypes that the caller may see. An open match gets none,
    /// since following one would take a replay at each read.
    pub async fn add_archetypes(&self, caller: Caller, headers: &mut [MatchHeader]) -> Result<()> {
        let is_finished =
            |header: &MatchHeader| header.summary.as_ref().is_some_and(|it| it.result.is_some());
        let finished: Vec<_> =
            headers.iter().filter(|it| is_finished(it)).map(|it| it.id).collect();
        if finished.is_empty() {
            return Ok(());
        }
        // The matches are worth showing without their archetypes, and the error is already logged.
        self.indexer.help(Wanted::These(finished)).await.ok();
        self.read_archetypes(caller, headers, is_finished).await
    }

    async fn read_archetypes(
        &self,
        caller: Caller,
        headers: &mut [MatchHeader],
        is_wanted: impl Fn(&MatchHeader) -> bool,
    ) -> Result<()> {
        let wanted = headers.iter().filter(|header| is_wanted(header));
        let asked: Vec<_> = wanted.map(|it| (it.id, caller.sees_moves(it.scope()))).collect();
        let found = finding::archetypes(&self.pool, &asked).await?.into_iter();
        let mut found: HashMap<_, _> = found.map(|(id, seat, name)| ((id, seat), name)).collect();
        for header in headers {
            let seats = (0..).zip(&header.seats);
            header.archetypes = seats.map(|(seat, _)| found.remove(&(header.id, seat))).collect();
        }
        Ok(())
    }
}
