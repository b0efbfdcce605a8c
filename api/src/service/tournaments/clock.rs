//! Extra time, calling time, and ending a match on time.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use matchbook_domain::tournament::{Stoppage, TimeCall};
use matchbook_domain::{Seat, Viewer};
use serde_json::json;
use uuid::Uuid;

use super::transaction::TournamentTransaction;
use crate::problem::{INTERNAL, Result};
use crate::service::Service;
use crate::store::matches::MatchHeader;
use crate::store::rulings;

pub struct TableClock {
    pub extension_minutes: u32,
    pub ends_at: Option<DateTime<Utc>>,
    pub overtime: Option<TimeCall>,
}

impl Service {
    /// The extra minutes of those matches that have a ruling. They are public even while the moves
    /// are not.
    pub async fn extensions(&self, matches: &[Uuid]) -> Result<HashMap<Uuid, u32>> {
        let ruled = rulings::ruled_matches(&self.pool, matches).await?;
        let mut minutes = HashMap::new();
        if ruled.is_empty() {
            return Ok(minutes);
        }
        for header in self.match_headers(&ruled).await? {
            let latest = match self.load(&header, Viewer::Public).await {
                // A damaged match must not hide the rest of its round.
                Err(problem) if problem.code == INTERNAL.code => continue,
                latest => latest?,
            };
            minutes.insert(header.id, latest.state().extension_minutes);
        }
        Ok(minutes)
    }

    /// It is `None` for a match outside a tournament.
    pub async fn table_clock(&self, header: &MatchHeader) -> Result<Option<TableClock>> {
        let Some(tournament) = header.tournament else { return Ok(None) };
        let minutes = self.extensions(&[header.id]).await?.remove(&header.id).unwrap_or(0);
        let state = self.tournament(tournament).await?.state;
        let ends_at = state.table_of(header.id).and_then(|(round, _)| round.ends_at(minutes));
        let overtime = state.time_calls.get(&header.id).copied();
        Ok(Some(TableClock { extension_minutes: minutes, ends_at, overtime }))
    }
}

impl TournamentTransaction<'_> {
    pub async fn call_time(&mut self, only: Option<Uuid>, pod: Option<u8>) -> Result<()> {
        let matches = match only {
            Some(id) => vec![self.draft.open_table(id)?.1.r#match],
            None => self.current_matches(pod)?,
        };
        let is_due = |id: &Uuid| {
            let is_open = self.draft.recorded.get(id).is_none_or(|known| known.result.is_none());
            only.is_some() || (is_open && !self.draft.time_calls.contains_key(id))
        };
        for id in matches.into_iter().filter(is_due).collect::<Vec<_>>() {
            let held = match only {
                Some(_) => Some(self.hold_match(id).await?),
                None => self.hold_if_sound(id).await?,
            };
            let Some(state) = held.map(|held| held.state()) else { continue };
            if only.is_some() || !self.draft.is_extended(id, state.extension_minutes) {
                self.draft.call_time(id, &state.games)?;
            }
        }
        Ok(())
    }

    pub async fn end_on_time(
        &mut self,
        id: Uuid,
        games_won: Option<Vec<u8>>,
        leader: Option<Seat>,
        absent: Option<Seat>,
    ) -> Result<()> {
        let seats = (0..).map(Seat).take(self.draft.open_table(id)?.1.seats.len());
        let state = self.hold_match(id).await?;
        let games = state.state().games;
        let won = |seat| games.iter().map(|game| u8::from(game.winner == Some(seat))).sum();
        let recorded: Vec<u8> = seats.map(won).collect();
        let games_won = games_won.unwrap_or_else(|| recorded.clone());
        // With another score, play went on unrecorded, and the Prizes are an earlier game's.
        let prizes_left = state.gauges().prizes_left.filter(|_| games_won == recorded);
        let stoppage = Stoppage { games_won, prizes_left, leader, absent };
        let winner = self.draft.winner_on_time(id, &games, &stoppage)?;
        let report = json!({
            "type": "report_result",
            "outcome": if winner.is_some() { "win" } else { "draw" },
            "winner": winner,
            "games_won": stoppage.games_won,
            "reason": "time",
        });
        self.play(id, &*state, report).await?;
        self.record_results().await
    }
}
