//! What is left wrong when a result changes after play has moved on.

use std::collections::HashSet;

use matchbook_core::ResultKind;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{EntrantId, Format, Pod, Round, Scores, Stage, Table, Tournament};

/// Something that staff must put right. Pairing and `finish` wait for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Unsettled {
    #[serde(rename = "type")]
    pub kind: UnsettledKind,
    pub pod: u8,
    pub round: u8,
    /// What is wrong, as a plain sentence.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum UnsettledKind {
    /// A table of a past round has lost its result.
    ResultOwed,
    /// A round of the cut is not the one that the results now give.
    Bracket,
}

/// A place in the cut that the results give to someone else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BracketConflict {
    pub pod: u8,
    pub round: u8,
    /// The table of the round before from which they came. Null for the seeds of the first round.
    pub from_table: Option<u32>,
    pub paired: Vec<EntrantId>,
    /// Who the results send instead.
    pub due: Vec<EntrantId>,
}

impl BracketConflict {
    pub(super) fn text(&self) -> String {
        let round = self.round;
        match self.from_table {
            Some(table) => format!(
                "Round {round} was paired on another result at table {table} of the round before."
            ),
            None => format!("The standings now give other seeds than round {round} was paired on."),
        }
    }
}

impl Tournament {
    /// By pod.
    pub fn unsettled(&self) -> Vec<Unsettled> {
        let mut all = Vec::new();
        for pod in self.pods() {
            let item = |kind, round, text| Unsettled { kind, pod: pod.pod, round, text };
            for round in self.rounds_of(pod.pod) {
                let (number, is_cut) = (round.number, round.pairings.stage == Stage::Cut);
                let is_past = self.is_finished || number < pod.round;
                for table in round.pairings.tables.iter().filter(|_| is_past) {
                    let lack = match self.result(table) {
                        None => "result",
                        Some(result) if is_cut && result.outcome == ResultKind::Draw => "winner",
                        Some(_) => continue,
                    };
                    let text = format!("Table {} of round {number} has no {lack}.", table.number);
                    all.push(item(UnsettledKind::ResultOwed, number, text));
                }
            }
            for conflict in self.conflicts(&pod) {
                all.push(item(UnsettledKind::Bracket, conflict.round, conflict.text()));
            }
        }
        all
    }

    /// The pod's conflicts that staff have not let stand, earliest first.
    pub(super) fn conflicts(&self, pod: &Pod) -> Vec<BracketConflict> {
        let cut = self.rounds_of(pod.pod).filter(|round| round.pairings.stage == Stage::Cut);
        let cut: Vec<_> = cut.collect();
        // TOM decides the bracket of an event that it runs.
        let Some(first) = cut.first().filter(|_| self.settings.format != Format::Tom) else {
            return Vec::new();
        };
        let mut all = self.seed_conflicts(pod, first);
        for (before, round) in cut.iter().zip(&cut[1..]) {
            let tables = before.pairings.tables.iter();
            all.extend(tables.filter_map(|table| self.winner_conflict(table, round)));
        }
        all.retain(|conflict| !self.kept.contains(conflict));
        all
    }

    /// Who went on from this table, if its result says otherwise and staff have let that stand.
    pub(super) fn kept_from(&self, round: &Round, table: &Table) -> Option<&[EntrantId]> {
        // Standings ask this for every table of a cut, and nearly always nothing was kept.
        let next = self.round(round.pod, round.number + 1).filter(|_| !self.kept.is_empty())?;
        let conflict = self.winner_conflict(table, next)?;
        self.kept.iter().find(|&kept| *kept == conflict).map(|kept| &kept.paired[..])
    }

    fn seed_conflicts(&self, pod: &Pod, first: &Round) -> Vec<BracketConflict> {
        let swiss = self.rounds_of(pod.pod).filter(|round| round.number < first.number);
        if swiss.flat_map(|round| &round.pairings.tables).any(|it| self.result(it).is_none()) {
            return Vec::new();
        }
        let standings = Scores::new(self, Some(pod.rounds)).standings();
        let conflicts = pod.divisions.iter().filter_map(|&division| {
            let paired = self.seeds(division);
            let ranked = standings.iter().filter(|it| it.division == division).map(|it| it.entrant);
            let due = ranked.filter(|id| self.is_active(*id) || paired.contains(id));
            let due: Vec<_> = due.take(paired.len()).collect();
            let (pod, round) = (pod.pod, first.number);
            (due != paired).then_some(BracketConflict { pod, round, from_table: None, paired, due })
        });
        conflicts.collect()
    }

    fn winner_conflict(&self, table: &Table, next: &Round) -> Option<BracketConflict> {
        self.result(table)?;
        let present: HashSet<_> = next.pairings.present().collect();
        let division = self.division(*table.seats.first()?);
        // A division with a smaller cut has finished before the others of its pod.
        let plays_on = present.iter().any(|&id| self.division(id) == division);
        let winner = self.winner(table);
        let is_replaced = winner.is_some_and(|id| self.disqualified_at(id).is_some());
        let paired: Vec<_> =
            table.seats.iter().copied().filter(|it| present.contains(it)).collect();
        let has_loser = !is_replaced && paired.iter().any(|&id| Some(id) != winner);
        let lacks_winner = winner.is_some_and(|id| self.is_active(id) && !paired.contains(&id));
        (plays_on && (has_loser || lacks_winner)).then(|| BracketConflict {
            pod: next.pod,
            round: next.number,
            from_table: Some(table.number),
            paired,
            due: winner.into_iter().collect(),
        })
    }

    pub(super) fn is_active(&self, id: EntrantId) -> bool {
        self.entrant(id).is_some_and(|entrant| entrant.is_active())
    }
}
