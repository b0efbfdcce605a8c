//! Brings a tournament into line with TOM's file, adding only what differs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use matchbook_core::Digest;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::TournamentEdit;
use crate::tdf::{self, Save, TableOutcome, Tdf};
use crate::{
    Division, EntrantId, Entry, Event, Pairings, Participation, Round, Scores, SetAside, Settings,
    Stage, Table, Tournament,
};

/// What a file added or changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct FileChanges {
    pub new_entrants: u32,
    pub new_rounds: u32,
    pub new_matches: u32,
    pub new_results: u32,
    /// Those who dropped, were disqualified, were removed or came back.
    pub changed_entrants: Vec<EntrantId>,
    /// The tables that the file no longer has. Their matches are kept, and count for nothing.
    pub set_aside: Vec<SetAside>,
    pub changed_results: Vec<ChangedResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct ChangedResult {
    pub round: u8,
    #[serde(flatten)]
    pub table: Table,
    pub before: TableOutcome,
    pub after: TableOutcome,
}

/// A place in the file's standings that is not the computed one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct PlaceDifference {
    pub entrant: EntrantId,
    pub division: Division,
    /// Null for someone who is not in the computed standings.
    pub place: Option<u32>,
    pub place_in_file: u32,
}

#[derive(Debug, Default)]
pub struct Mirrored {
    /// The entrant for each of the file's players.
    pub entrants: Vec<EntrantId>,
    /// What is to be reported on each match, or amended.
    pub results: HashMap<Uuid, TableOutcome>,
    pub changes: FileChanges,
}

impl Tournament {
    /// Whether the file is an earlier save than one that was imported. TOM can also delete a
    /// round, but then its file catches up when the round is paired again or the event ends.
    pub fn is_ahead_of(&self, file: &Tdf) -> bool {
        let reached = |pod| file.pods.get(usize::from(pod)).map(|pod| pod.rounds.last());
        let is_missing = |round: &Arc<Round>| match reached(round.pod) {
            Some(last) => last.is_none_or(|last| last.number < round.number),
            None => file.pods.is_empty(),
        };
        if !file.is_finalised && (self.is_finished || self.rounds.iter().any(is_missing)) {
            return true;
        }
        // A new round or the end shows that a file is later, even if TOM's clock was put back.
        let rounds: usize = file.pods.iter().map(|pod| pod.rounds.len()).sum();
        let has_gone_on = rounds > self.rounds.len() || file.is_finalised && !self.is_finished;
        // Release 0.1 did not note its saves, so the results that are here stand in for the last.
        let last = self.save.unwrap_or_else(|| Save {
            latest: None,
            results: self.tables().filter(|(_, table)| self.result(table).is_some()).count(),
        });
        !has_gone_on && file.save.is_before(last)
    }

    /// `entrants` has the entrant for each of the file's players.
    pub fn differences(&self, file: &Tdf, entrants: &[EntrantId]) -> Vec<PlaceDifference> {
        let standings = Scores::new(self, None).standings();
        let places: HashMap<_, _> = standings.iter().map(|s| (s.entrant, s.place)).collect();
        let differences = file.players.iter().zip(entrants).filter_map(|(player, &entrant)| {
            let (place, place_in_file) = (places.get(&entrant).copied(), player.place?);
            let division = player.division;
            (place != Some(place_in_file)).then_some(PlaceDifference {
                entrant,
                division,
                place,
                place_in_file,
            })
        });
        differences.collect()
    }
}

impl TournamentEdit {
    /// `known` has the entrant, if there is one yet, for each of the file's players. `bindings`
    /// has a commitment to each of the others, in order.
    pub fn mirror(
        &mut self,
        file: &Tdf,
        settings: Settings,
        known: &[Option<EntrantId>],
        bindings: &[Digest],
    ) -> Mirrored {
        if settings != self.settings {
            self.emit(Event::SettingsChanged { settings });
        }
        if self.save != Some(file.save) {
            self.emit(Event::SaveImported { save: file.save });
        }
        let mut mirrored = Mirrored::default();
        self.mirror_players(file, known, bindings, &mut mirrored);
        let pods: Vec<_> = file.pods.iter().map(|pod| pod.divisions.clone()).collect();
        if pods != self.formed {
            self.emit(Event::PodsFormed { pods });
        }

        let (before, were_aside) = (self.rounds.clone(), self.set_aside.len());
        let mut unclaimed: HashMap<_, _> = (self.tables())
            .map(|(round, table)| ((round.number, pair(&table.seats)), table.clone()))
            .collect();
        let mut kept = HashSet::new();
        for (pod, rounds) in (0..).zip(file.pods.iter().map(|pod| &pod.rounds)) {
            let first_cut = rounds.iter().find(|round| round.stage == Stage::Cut);
            for round in rounds {
                let mut pairings = self.mirror_round(round, &mut unclaimed, &mut mirrored);
                if first_cut.is_some_and(|first| first.number == round.number) {
                    pairings.qualified = qualified(file, round, &mirrored.entrants);
                }
                let earlier = self.round(pod, round.number).map(|round| &round.pairings);
                mirrored.changes.new_rounds += u32::from(earlier.is_none());
                if earlier != Some(&pairings) {
                    self.emit(Event::RoundPaired { pod, round: round.number, pairings });
                }
                kept.insert((pod, round.number));
            }
        }
        let lost: HashSet<_> = unclaimed.values().map(|table| table.r#match).collect();
        for round in &before {
            for table in round.pairings.tables.iter().filter(|t| lost.contains(&t.r#match)) {
                self.set_aside(round, table);
            }
            if !kept.contains(&(round.pod, round.number)) {
                self.emit(Event::RoundRemoved { pod: round.pod, round: round.number });
            }
        }
        mirrored.changes.set_aside = self.set_aside[were_aside..].to_vec();
        mirrored
    }

    /// Finishes the tournament if the file is finalised. Call it after recording the results.
    pub fn mirror_end(&mut self, file: &Tdf) {
        if file.is_finalised && !self.is_finished {
            self.emit(Event::TournamentFinished {});
        }
    }

    fn mirror_players(
        &mut self,
        file: &Tdf,
        known: &[Option<EntrantId>],
        bindings: &[Digest],
        out: &mut Mirrored,
    ) {
        let mut bindings = bindings.iter().copied();
        let mut statuses = vec![Participation::Withdrawn; self.entrants.len()];
        for ((lot, player), known) in (0..).zip(&file.players).zip(known) {
            let entry =
                Entry { division: player.division, late: player.is_late, earned_byes: 0, lot };
            let entrant = match known.and_then(|id| self.entrant(id)).map(|e| (e.id, e.entry)) {
                Some((entrant, earlier)) => {
                    if earlier != entry {
                        self.emit(Event::EntryChanged { entrant, entry });
                    }
                    statuses[entrant.index()] = player.participation;
                    entrant
                }
                None => {
                    let entrant = EntrantId::at(self.entrants.len());
                    self.emit(Event::Registered { entrant, entry, binding: bindings.next() });
                    statuses.push(player.participation);
                    out.changes.new_entrants += 1;
                    entrant
                }
            };
            out.entrants.push(entrant);
        }
        for (index, to) in statuses.into_iter().enumerate() {
            if self.entrants[index].participation != to {
                let entrant = EntrantId::at(index);
                self.set_status(entrant, to);
                out.changes.changed_entrants.push(entrant);
            }
        }
    }

    /// Two players who still meet in a round keep their match and their seats in it.
    fn mirror_round(
        &mut self,
        round: &tdf::Round,
        unclaimed: &mut HashMap<(u8, Vec<EntrantId>), Table>,
        Mirrored { entrants, results, changes }: &mut Mirrored,
    ) -> Pairings {
        let ids = |players: &[usize]| players.iter().map(|&p| entrants[p]).collect::<Vec<_>>();
        let mut tables = Vec::new();
        for &tdf::Table { number, players, outcome } in &round.tables {
            let seats = ids(&players);
            let table = match unclaimed.remove(&(round.number, pair(&seats))) {
                Some(table) => Table { number, ..table },
                None => {
                    changes.new_matches += 1;
                    self.new_table(number, seats.clone())
                }
            };
            // A result that the file lacks is kept, since it may not be in TOM yet.
            if let Some(mut to) = outcome {
                to.winner = to.winner.map(|s| if table.seats == seats { s } else { s.opponent() });
                let from = self.result(&table).map(TableOutcome::from);
                if from != Some(to) {
                    results.insert(table.r#match, to);
                    changes.new_results += u32::from(from.is_none());
                    let (round, table) = (round.number, table.clone());
                    changes.changed_results.extend(from.map(|before| ChangedResult {
                        round,
                        table,
                        before,
                        after: to,
                    }));
                }
            }
            tables.push(table);
        }
        Pairings {
            stage: round.stage,
            tables,
            byes: ids(&round.byes),
            earned_byes: ids(&round.earned_byes),
            missed: ids(&round.missed),
            ..Pairings::default()
        }
    }
}

fn pair(seats: &[EntrantId]) -> Vec<EntrantId> {
    let mut pair = seats.to_vec();
    pair.sort();
    pair
}

fn qualified(file: &Tdf, round: &tdf::Round, entrants: &[EntrantId]) -> Vec<EntrantId> {
    let seated = round.tables.iter().flat_map(|table| &table.players);
    let mut players: Vec<_> = seated.chain(&round.byes).chain(&round.earned_byes).collect();
    players.sort_by_key(|&&p| (file.players[p].division, file.players[p].seed.unwrap_or(u32::MAX)));
    players.into_iter().map(|&player| entrants[player]).collect()
}
