//! The round's clock, and what happens when time is called.

use matchbook_core::{GameRecord, Refusal, Seat, Verdict};
use uuid::Uuid;

use super::TournamentEdit;
use crate::rules::{self, ensure};
use crate::{Event, Round, Stoppage, Table, TimeCall};

impl TournamentEdit {
    /// Starts the current round's clock, or starts it again.
    pub fn start_clock(&mut self, pod: Option<u8>, minutes: Option<u16>) -> Verdict {
        self.still_running()?;
        if minutes == Some(0) {
            return Err(Refusal::malformed("`minutes` is at least 1."));
        }
        for round in self.current_rounds(pod)? {
            let minutes = minutes.unwrap_or(self.settings.minutes(round.pairings.stage));
            self.emit(Event::ClockStarted { pod: round.pod, round: round.number, minutes });
        }
        Ok(())
    }

    /// Calls time at a table whose record holds these `games`.
    pub fn call_time(&mut self, id: Uuid, games: &[GameRecord]) -> Verdict {
        self.open_table(id)?;
        self.emit(Event::TimeCalled { r#match: id, call: TimeCall::new(self.at, games) });
        Ok(())
    }

    /// Whether a table's extension has yet to run out. Without a clock it is taken to be running.
    pub fn is_extended(&self, id: Uuid, extension_minutes: u32) -> bool {
        let is_running =
            |round: &Round| round.ends_at(extension_minutes).is_none_or(|end| self.at < end);
        extension_minutes > 0 && self.open_table(id).is_ok_and(|(round, _)| is_running(round))
    }

    /// Who wins a match that time has stopped, or `None` for a draw.
    pub fn winner_on_time(
        &self,
        id: Uuid,
        games: &[GameRecord],
        stoppage: &Stoppage,
    ) -> Verdict<Option<Seat>> {
        let (round, table) = self.open_table(id)?;
        let seats = table.seats.len();
        let mut named = stoppage.leader.into_iter().chain(stoppage.absent);
        if stoppage.games_won.len() != seats || named.any(|seat| seat.index() >= seats) {
            return Err(Refusal::malformed(format!(
                "`games_won`, `leader` and `absent` must fit a table of {seats} seats."
            )));
        }
        let left = self.time_calls.get(&id).map_or(0, |call| call.turns_left(self.at, games));
        ensure(left == 0, rules::PLAY_ON, || format!("Extra turns not yet begun: {left}."))?;
        stoppage.winner(round.pairings.stage)
    }

    /// The table at which a match is still being played.
    pub fn open_table(&self, id: Uuid) -> Verdict<(&Round, &Table)> {
        let found = self.tables().find(|(_, t)| t.r#match == id && self.result(t).is_none());
        found.ok_or_else(|| Refusal::impossible(rules::NO_ROUND, "No table is playing that match."))
    }
}
