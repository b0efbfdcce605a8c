//! Pairings that the organiser changes by hand.

use std::collections::HashSet;

use matchbook_core::{Refusal, Verdict};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::TournamentEdit;
use crate::pairing::Draw;
use crate::rules::{self, ensure};
use crate::{EntrantId, Round, Stage};

/// New places for some entrants of one pod. Everyone else stays where they are.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Seating {
    /// The pod's last round when left out.
    pub round: Option<u8>,
    /// Each in seat order.
    pub tables: Vec<Vec<EntrantId>>,
    pub byes: Vec<EntrantId>,
    /// Those who take a loss for the round.
    pub missed: Vec<EntrantId>,
    /// Allows breaking up a table that has a result but no recorded moves.
    pub discard_results: bool,
}

impl Seating {
    pub fn everyone(&self) -> impl Iterator<Item = EntrantId> {
        self.tables.iter().flatten().chain(&self.byes).chain(&self.missed).copied()
    }
}

impl TournamentEdit {
    /// The round that a seating changes.
    pub fn round_of(&self, seating: &Seating) -> Verdict<&Round> {
        let nobody = || Refusal::malformed("`seat` takes `tables`, `byes` or `missed`.");
        let division = self.known(seating.everyone().next().ok_or_else(nobody)?)?.entry.division;
        let mut rounds = self.pod_of(division).into_iter().flat_map(|pod| self.rounds_of(pod));
        let round = rounds.rfind(|round| seating.round.is_none_or(|number| number == round.number));
        Ok(round
            .ok_or_else(|| Refusal::impossible(rules::NO_ROUND, "That round is not paired."))?)
    }

    /// The organiser may seat a rematch, but may not break up a table that is `in_play`.
    pub fn seat(&mut self, seating: Seating, in_play: &HashSet<Uuid>) -> Verdict {
        self.run_here()?;
        let round = self.round_of(&seating)?;
        let moved = self.check_seating(&seating, round)?;
        let mut pairings = round.pairings.clone();
        let (broken, kept) = std::mem::take(&mut pairings.tables)
            .into_iter()
            .partition::<Vec<_>, _>(|table| table.seats.iter().any(|id| moved.contains(id)));
        for table in broken.iter().filter(|table| !seating.tables.contains(&table.seats)) {
            let number = table.number;
            ensure(!in_play.contains(&table.r#match), rules::TABLE_IN_USE, || {
                format!("Table {number} has recorded moves, so its players stay together.")
            })?;
            ensure(
                self.result(table).is_none() || seating.discard_results,
                rules::TABLE_IN_USE,
                || format!("Table {number} has a result. To discard it, send `discard_results`."),
            )?;
            for &id in table.seats.iter().filter(|id| !moved.contains(id)) {
                ensure(!self.known(id)?.is_active(), rules::SEATING, || {
                    format!("{id} would be left with no table, bye or missed round.")
                })?;
            }
        }
        pairings.tables = kept;
        for list in [&mut pairings.byes, &mut pairings.earned_byes, &mut pairings.missed] {
            list.retain(|id| !moved.contains(id));
        }
        pairings.missed.extend(seating.missed);
        let draw = Draw { tables: seating.tables, byes: seating.byes };
        self.seat_draw(round.pod, round.number, draw, pairings, &HashSet::new());
        Ok(())
    }

    /// Checks a seating, and gives the entrants that it moves.
    fn check_seating(&self, seating: &Seating, round: &Round) -> Verdict<HashSet<EntrantId>> {
        ensure(round.pairings.stage == Stage::Swiss, rules::SEATING, || {
            "The bracket decides who meets in the cut.".into()
        })?;
        let sizes = 2..=usize::from(self.settings.table_size);
        ensure(seating.tables.iter().all(|t| sizes.contains(&t.len())), rules::SEATING, || {
            format!("A table seats at least 2 and at most {}.", sizes.end())
        })?;
        let mut moved = HashSet::new();
        for id in seating.everyone() {
            let entrant = self.known(id)?;
            let is_here = self.pod_of(entrant.entry.division) == Some(round.pod)
                && entrant.participation.left_after().is_none_or(|last| last >= round.number);
            ensure(is_here, rules::SEATING, || format!("{id} has left, or is in another pod."))?;
            ensure(moved.insert(id), rules::SEATING, || format!("{id} is named twice."))?;
        }
        Ok(moved)
    }
}
