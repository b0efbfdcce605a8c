//! Pairing, re-pairing and unpairing. Without a `pod`, each acts on every pod that it can.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use matchbook_core::Verdict;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

use super::TournamentEdit;
use super::entrants::MAX_ROUND_ROBIN;
use crate::pairing::{Draw, Player, round_robin, shared_tables, swiss};
use crate::rules::{self, ensure};
use crate::{Entrant, EntrantId, Event, Format, Pairings, Pod, Round, Table};

impl TournamentEdit {
    /// Pairs the next round, which after the last Swiss round is the cut's.
    pub fn pair_round(&mut self, pod: Option<u8>, seed: u32) -> Verdict {
        self.run_here()?;
        let pods = self.chosen_pods(pod)?;
        if self.rounds.is_empty() {
            let pods = self.pods().into_iter().map(|pod| pod.divisions).collect();
            self.emit(Event::PodsFormed { pods });
        }
        let mut has_paired = false;
        for pod in pods {
            self.rounds_of(pod.pod).try_for_each(|round| self.all_reported(round))?;
            self.bracket_agrees(&pod)?;
            let (draw, pairings) = self.draw(&pod, pod.round + 1, &HashSet::new(), seed)?;
            // A round of a cut or round robin may be a single bye. Swiss needs two players.
            let least = if pairings.seed.is_some() { 2 } else { 1 };
            if !draw.tables.is_empty() || draw.byes.len() + pairings.earned_byes.len() >= least {
                self.seat_draw(pod.pod, pod.round + 1, draw, pairings, &HashSet::new());
                has_paired = true;
            }
        }
        ensure(has_paired, rules::NO_ROUND, || {
            "No round is left to pair, or fewer than two entrants are left to play it.".into()
        })
    }

    /// Pairs the current round again. Tables that have a result or are `in_play` stay.
    pub fn pair_again(&mut self, pod: Option<u8>, seed: u32, in_play: &HashSet<Uuid>) -> Verdict {
        self.run_here()?;
        let pods = self.pods();
        for round in self.current_rounds(pod)? {
            let used = round.pairings.tables.iter().filter(|table| self.is_used(table, in_play));
            let used: Vec<_> = used.cloned().collect();
            let staying = used.iter().flat_map(|table| &table.seats).copied().collect();
            let pod = &pods[usize::from(round.pod)];
            let (mut draw, mut pairings) = self.draw(pod, round.number, &staying, seed)?;
            // The schedule of a cut or a round robin is fixed, and may no longer fit those tables.
            let is_staying = |seats: &[EntrantId]| {
                let is_there = |id| staying.contains(id);
                let sits_as_drawn = |t: &Table| seats.iter().all(|id| t.seats.contains(id));
                let stays = seats.iter().any(is_there);
                ensure(!stays || used.iter().any(sits_as_drawn), rules::TABLE_IN_USE, || {
                    "The new pairings would break up a table that has begun.".into()
                })
                .map(|()| stays)
            };
            for seats in std::mem::take(&mut draw.tables) {
                if !is_staying(&seats)? {
                    draw.tables.push(seats);
                }
            }
            draw.byes.retain(|id| !staying.contains(id));
            pairings.tables = used;
            let has_left = |id: &&EntrantId| self.entrant(**id).is_some_and(|e| !e.is_active());
            pairings.missed = round.pairings.missed.iter().filter(has_left).copied().collect();
            let outdated = self.outdated(&round, &pairings, in_play);
            self.seat_draw(round.pod, round.number, draw, pairings, &outdated);
        }
        Ok(())
    }

    /// Takes back the current round, unless one of its tables has a result or is `in_play`.
    pub fn unpair_round(&mut self, pod: Option<u8>, in_play: &HashSet<Uuid>) -> Verdict {
        self.run_here()?;
        for round in self.current_rounds(pod)? {
            for table in &round.pairings.tables {
                ensure(!self.is_used(table, in_play), rules::TABLE_IN_USE, || {
                    format!("Table {} has recorded moves or a result.", table.number)
                })?;
            }
            self.remove_round(&round);
        }
        Ok(())
    }

    pub(super) fn remove_round(&mut self, round: &Round) {
        for table in &round.pairings.tables {
            self.set_aside(round, table);
        }
        self.emit(Event::RoundRemoved { pod: round.pod, round: round.number });
    }

    /// The last round of one pod, or of each pod. Of several pods, one is left out if its last round
    /// is complete and another pod has a later one.
    pub fn current_rounds(&self, pod: Option<u8>) -> Verdict<Vec<Arc<Round>>> {
        let pods = self.chosen_pods(pod)?;
        let mut rounds: Vec<_> =
            pods.iter().filter_map(|pod| self.round(pod.pod, pod.round).cloned()).collect();
        let latest = rounds.iter().map(|round| round.number).max();
        rounds.retain(|round| Some(round.number) == latest || self.all_reported(round).is_err());
        ensure(!rounds.is_empty(), rules::NO_ROUND, || "No round has been paired.".into())?;
        Ok(rounds)
    }

    /// The unused matches that were opened with another number of games or another higher seed
    /// than the new `pairings` would give them.
    pub(super) fn outdated(
        &self,
        round: &Round,
        pairings: &Pairings,
        in_play: &HashSet<Uuid>,
    ) -> HashSet<Uuid> {
        let best_of = self.settings.best_of(pairings.stage);
        let has_changed = |table: &&Table| {
            self.earlier_best_of.get(&table.r#match).is_some_and(|&games| games != best_of)
                || table.higher_seed(&round.pairings.qualified)
                    != table.higher_seed(&pairings.qualified)
        };
        let unused = round.pairings.tables.iter().filter(|table| !self.is_used(table, in_play));
        unused.filter(has_changed).map(|table| table.r#match).collect()
    }

    pub(super) fn is_used(&self, table: &Table, in_play: &HashSet<Uuid>) -> bool {
        self.result(table).is_some() || in_play.contains(&table.r#match)
    }

    pub(super) fn chosen_pods(&self, chosen: Option<u8>) -> Verdict<Vec<Pod>> {
        let mut pods = self.pods();
        pods.retain(|pod| chosen.is_none_or(|chosen| chosen == pod.pod));
        ensure(!pods.is_empty(), rules::NO_ROUND, || "There is no such pod.".into())?;
        Ok(pods)
    }

    fn entrants_in(&self, pod: &Pod) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| pod.divisions.contains(&entrant.entry.division))
    }

    /// A round's draw, and the rest of its pairings. Swiss leaves out those who are `staying`.
    fn draw(
        &self,
        pod: &Pod,
        number: u8,
        staying: &HashSet<EntrantId>,
        seed: u32,
    ) -> Verdict<(Draw, Pairings)> {
        if number > pod.rounds {
            return self.draw_cut(pod, number, staying);
        }
        if self.settings.format == Format::RoundRobin {
            return Ok((self.draw_round_robin(pod, number)?, Pairings::default()));
        }
        let waiting = self.entrants_in(pod).filter(|e| e.is_active() && !staying.contains(&e.id));
        let (resting, playing): (Vec<_>, Vec<_>) =
            waiting.partition(|entrant| entrant.entry.earned_byes >= number);
        let all = Player::all(self, number);
        let players = playing.iter().map(|entrant| all[entrant.id.index()].clone()).collect();
        let draw = self.draw_swiss(players, seed);
        let earned_byes = resting.iter().map(|entrant| entrant.id).collect();
        Ok((draw, Pairings { seed: Some(seed), earned_byes, ..Pairings::default() }))
    }

    pub(super) fn draw_swiss(&self, players: Vec<Player>, seed: u32) -> Draw {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed.into());
        match self.settings.table_size {
            2 => swiss::pair(players, rng),
            size => shared_tables::pair(players, size.into(), rng),
        }
    }

    fn draw_round_robin(&self, pod: &Pod, number: u8) -> Verdict<Draw> {
        let first = self.round(pod.pod, 1).filter(|_| number > 1);
        let began: Option<HashSet<_>> = first.map(|round| round.pairings.everyone().collect());
        let is_in =
            |e: &&Entrant| began.as_ref().map_or(!e.is_withdrawn(), |ids| ids.contains(&e.id));
        let mut field: Vec<_> = self.entrants_in(pod).filter(is_in).collect();
        ensure(field.len() <= MAX_ROUND_ROBIN, rules::SEATING, || {
            format!("A round robin takes at most {MAX_ROUND_ROBIN} players in a pod.")
        })?;
        field.sort_by_key(|entrant| entrant.entry.lot);
        let field: Vec<_> = field.iter().map(|e| e.is_active().then_some(e.id)).collect();
        Ok(if field.len() < 2 { Draw::default() } else { round_robin::pair(&field, number) })
    }

    /// Adds a draw to `pairings`. Players who were already at a table together keep it,
    /// unless its match is `outdated`.
    pub(super) fn seat_draw(
        &mut self,
        pod: u8,
        number: u8,
        draw: Draw,
        mut pairings: Pairings,
        outdated: &HashSet<Uuid>,
    ) {
        let has_sides = !self.settings.sides.is_empty();
        let key = |seats: &[EntrantId]| {
            let mut key = seats.to_vec();
            if !has_sides {
                key.sort();
            }
            key
        };
        let before = self.round(pod, number).cloned();
        let before = before.iter().flat_map(|round| &round.pairings.tables);
        let before = before.filter(|table| !outdated.contains(&table.r#match));
        let before: HashMap<_, _> = before.map(|table| (key(&table.seats), table)).collect();
        let mut new = Vec::new();
        for seats in draw.tables {
            match before.get(&key(&seats)) {
                Some(&table) => pairings.tables.push(table.clone()),
                None => new.push(seats),
            }
        }
        let numbers = self.free_tables(pod, number, &pairings.tables);
        for (seats, number) in new.into_iter().zip(numbers) {
            let table = self.new_table(number, seats);
            pairings.tables.push(table);
        }
        pairings.tables.sort_by_key(|table| table.number);
        pairings.byes.extend(draw.byes);
        self.put_round(pod, number, pairings);
    }

    /// Table numbers that no other pod is using, in this round or in one still being played.
    fn free_tables(
        &self,
        pod: u8,
        number: u8,
        kept: &[Table],
    ) -> impl Iterator<Item = u32> + use<> {
        let others = self.tables().filter(|(round, table)| {
            round.pod != pod && (round.number == number || self.result(table).is_none())
        });
        let taken: HashSet<_> =
            others.map(|(_, table)| table).chain(kept).map(|t| t.number).collect();
        (1..).filter(move |number| !taken.contains(number))
    }
}
