//! Draws the cut, and keeps it in line with the results.

use std::collections::HashSet;
use std::sync::Arc;

use matchbook_core::{Refusal, ResultKind, Verdict};
use uuid::Uuid;

use super::TournamentEdit;
use crate::pairing::{Draw, cut};
use crate::rules::{self, ensure};
use crate::{BracketConflict, EntrantId, Event, Pairings, Pod, Round, Scores, Stage, Table};

impl TournamentEdit {
    /// For each pod, the first round of its cut that the results no longer give.
    pub fn conflicting_rounds(&self) -> Vec<Arc<Round>> {
        let first = |pod: &Pod| self.round(pod.pod, self.conflicts(pod).first()?.round).cloned();
        self.pods().iter().filter_map(first).collect()
    }

    /// Pairs a conflicting round again if no play is lost by that, and otherwise leaves it to staff.
    pub fn redraw_if_unstarted(&mut self, round: &Round, in_play: &HashSet<Uuid>) {
        let is_last = self.round(round.pod, round.number + 1).is_none();
        if self.is_finished || !is_last || round.clock.is_some() {
            return;
        }
        let Ok((draw, pairings)) = self.redraw(round, in_play) else { return };
        let is_drawn = |table: &Table| {
            let is_same = |seats: &Vec<EntrantId>| {
                seats.len() == table.seats.len() && seats.iter().all(|id| table.seats.contains(id))
            };
            draw.tables.iter().any(is_same)
        };
        if round.pairings.tables.iter().filter(|it| self.is_used(it, in_play)).all(is_drawn) {
            let outdated = self.outdated(round, &pairings, in_play);
            self.seat_draw(round.pod, round.number, draw, pairings, &outdated);
        }
    }

    /// Pairs each conflicting round again, and takes back the rounds after it.
    pub fn redraw_bracket(&mut self, pod: Option<u8>, in_play: &HashSet<Uuid>) -> Verdict {
        self.run_here()?;
        self.some_conflicts(pod)?;
        let mut rounds = self.conflicting_rounds();
        rounds.retain(|round| pod.is_none_or(|pod| pod == round.pod));
        for round in rounds {
            let later = self.rounds_of(round.pod).filter(|later| later.number > round.number);
            for later in later.rev().cloned().collect::<Vec<_>>() {
                self.remove_round(&later);
            }
            let (draw, pairings) = self.redraw(&round, in_play)?;
            let outdated = self.outdated(&round, &pairings, in_play);
            self.seat_draw(round.pod, round.number, draw, pairings, &outdated);
        }
        Ok(())
    }

    /// Lets the bracket stand as it is paired, although the results now give another.
    pub fn keep_bracket(&mut self, pod: Option<u8>) -> Verdict {
        let conflicts = self.some_conflicts(pod)?;
        self.emit(Event::BracketKept { conflicts });
        Ok(())
    }

    pub(super) fn bracket_agrees(&self, pod: &Pod) -> Verdict {
        self.conflicts(pod).first().map_or(Ok(()), |conflict| {
            let fault = format!("{} Send `redraw_bracket` or `keep_bracket`.", conflict.text());
            Err(Refusal::impossible(rules::BRACKET, fault))
        })
    }

    fn some_conflicts(&self, pod: Option<u8>) -> Verdict<Vec<BracketConflict>> {
        let all: Vec<_> =
            self.chosen_pods(pod)?.iter().flat_map(|pod| self.conflicts(pod)).collect();
        ensure(!all.is_empty(), rules::NO_ROUND, || "The bracket agrees with the results.".into())?;
        Ok(all)
    }

    fn redraw(&self, round: &Round, in_play: &HashSet<Uuid>) -> Verdict<(Draw, Pairings)> {
        let mut earlier = self.rounds_of(round.pod).filter(|it| it.number < round.number);
        earlier.try_for_each(|earlier| self.all_reported(earlier))?;
        let used = round.pairings.tables.iter().filter(|table| self.is_used(table, in_play));
        let staying = used.flat_map(|table| &table.seats).copied().collect();
        self.draw_cut(&self.pods()[usize::from(round.pod)], round.number, &staying)
    }

    /// Those who are `staying` have begun the round, and keep their place even if they have left.
    pub(super) fn draw_cut(
        &self,
        pod: &Pod,
        number: u8,
        staying: &HashSet<EntrantId>,
    ) -> Verdict<(Draw, Pairings)> {
        let earlier = self.rounds_of(pod.pod).filter(|round| round.number < number);
        let earlier: Vec<_> = earlier.filter(|round| round.pairings.stage == Stage::Cut).collect();
        earlier.last().map_or(Ok(()), |round| self.all_decided(round))?;
        let earlier: Vec<_> = earlier.into_iter().map(|round| &round.pairings).collect();
        let mut pairings = Pairings { stage: Stage::Cut, ..Pairings::default() };
        let standings = Scores::new(self, Some(pod.rounds)).standings();
        let mut draw = Draw::default();
        for &division in &pod.divisions {
            let seeds = match earlier.first() {
                Some(_) => self.seeds(division),
                None => (standings.iter().filter(|standing| standing.division == division))
                    .map(|standing| standing.entrant)
                    .filter(|id| self.is_active(*id) || staying.contains(id))
                    .take(self.cut(division).into())
                    .collect(),
            };
            let Draw { tables, byes } = cut::pair(self, &seeds, &earlier, staying);
            if earlier.is_empty() && seeds.len() > 1 {
                pairings.qualified.extend(seeds);
            }
            draw.tables.extend(tables);
            draw.byes.extend(byes);
        }
        Ok((draw, pairings))
    }

    pub(super) fn all_decided(&self, round: &Round) -> Verdict {
        self.all_reported(round)?;
        let is_drawn = |t: &&Table| self.result(t).is_some_and(|r| r.outcome == ResultKind::Draw);
        round.pairings.tables.iter().find(is_drawn).map_or(Ok(()), |table| {
            let fault = format!("Table {} is drawn. Amend it to give a winner.", table.number);
            Err(Refusal::impossible(rules::PLAY_ON, fault))
        })
    }
}
