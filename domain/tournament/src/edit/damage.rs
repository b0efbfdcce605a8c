//! Tables whose match can no longer be replayed.

use matchbook_core::{Refusal, Verdict};
use uuid::Uuid;

use super::TournamentEdit;
use crate::rules::{self, ensure};

impl TournamentEdit {
    /// Play does not move on from a result that a `damaged` match may have changed since.
    pub fn all_sound(&self, damaged: &[Uuid]) -> Verdict {
        let found = damaged.iter().find_map(|&id| self.table_of(id));
        let Some((round, table)) = found else { return Ok(()) };
        let fault = format!(
            "The match at table {} of round {} is damaged. Restore it, or replace it and enter its \
             result again.",
            table.number, round.number
        );
        Err(Refusal::impossible(rules::RESULTS_OWED, fault))
    }

    /// Sets a damaged match aside, and seats its players at the same table with a new one.
    pub fn replace_match(&mut self, id: Uuid, is_damaged: bool) -> Verdict {
        self.run_here()?;
        let unknown = || Refusal::impossible(rules::NO_ROUND, "No table has that match.");
        let (round, table) = self.table_of(id).ok_or_else(unknown)?;
        ensure(is_damaged, rules::TABLE_IN_USE, || {
            format!("The match at table {} is not damaged, so it stays.", table.number)
        })?;
        let (pod, number, mut pairings) = (round.pod, round.number, round.pairings.clone());
        for table in pairings.tables.iter_mut().filter(|table| table.r#match == id) {
            *table = self.new_table(table.number, table.seats.clone());
        }
        self.put_round(pod, number, pairings);
        Ok(())
    }
}
