//! Seats latecomers in a round that has not started, moving as few players as possible.

use std::collections::HashSet;

use matchbook_core::Verdict;
use uuid::Uuid;

use super::TournamentEdit;
use crate::pairing::{Draw, Player};
use crate::rules::{self, ensure};
use crate::{EntrantId, Format, Round, Table};

impl TournamentEdit {
    /// Seats the active entrants who are down as missing the current round.
    pub fn seat_latecomers(
        &mut self,
        pod: Option<u8>,
        seed: u32,
        in_play: &HashSet<Uuid>,
    ) -> Verdict {
        self.run_here()?;
        ensure(self.settings.format == Format::Swiss, rules::SEATING, || {
            "The schedule decides who meets in a round robin.".into()
        })?;
        let mut rounds = self.current_rounds(pod)?;
        rounds.retain(|round| round.pairings.missed.iter().any(|&id| self.is_active(id)));
        ensure(!rounds.is_empty(), rules::ENTRANT, || "Nobody is waiting for a table.".into())?;
        rounds.retain(|round| {
            let mut tables = round.pairings.tables.iter();
            round.clock.is_none() && !tables.any(|table| self.is_used(table, in_play))
        });
        ensure(!rounds.is_empty(), rules::ROUND_STARTED, || {
            "The round has started, so its pairings stay. A latecomer plays from the next.".into()
        })?;
        for round in rounds {
            self.seat_in(&round, seed);
        }
        Ok(())
    }

    fn seat_in(&mut self, round: &Round, seed: u32) {
        let mut pairings = round.pairings.clone();
        let late = pairings.missed.extract_if(.., |id| self.is_active(*id));
        let (resting, mut waiting): (Vec<_>, Vec<_>) =
            late.partition(|id| self.entrants[id.index()].entry.earned_byes >= round.number);
        pairings.earned_byes.extend(resting);
        // Two latecomers can play each other, and then whoever has the bye keeps it.
        if waiting.len() % 2 == 1 || self.settings.table_size > 2 {
            waiting.extend(pairings.byes.extract_if(.., |id| self.is_active(*id)));
        }
        let (draw, broken) = self.draw_waiting(round, &waiting, seed);
        pairings.tables.retain(|table| Some(table.r#match) != broken);
        self.seat_draw(round.pod, round.number, draw, pairings, &HashSet::new());
    }

    /// Pairs the `waiting` among themselves. If that gives a rematch or an unfair bye, one table is
    /// broken up to avoid it, and its match is given too.
    fn draw_waiting(
        &self,
        round: &Round,
        waiting: &[EntrantId],
        seed: u32,
    ) -> (Draw, Option<Uuid>) {
        let all = Player::all(self, round.number);
        let player = |id: &EntrantId| &all[id.index()];
        let draw_with = |seats: &[EntrantId]| {
            self.draw_swiss(waiting.iter().chain(seats).map(player).cloned().collect(), seed)
        };
        let is_fair = |draw: &Draw| match self.settings.table_size {
            2 => {
                draw.byes.iter().all(|id| player(id).byes == 0)
                    && draw.tables.iter().all(|it| player(&it[0]).meetings(player(&it[1])) == 0)
            }
            _ => draw.byes.is_empty(),
        };
        let alone = draw_with(&[]);
        if is_fair(&alone) {
            return (alone, None);
        }
        // The smallest tables are tried first, and of those the lowest in the standings.
        let mut tables: Vec<&Table> = round.pairings.tables.iter().rev().collect();
        tables.retain(|table| table.seats.iter().all(|&id| self.is_active(id)));
        tables.sort_by_key(|table| table.seats.len());
        let mut draws = tables.iter().map(|table| (draw_with(&table.seats), Some(table.r#match)));
        draws.find(|(draw, _)| is_fair(draw)).unwrap_or((alone, None))
    }
}
