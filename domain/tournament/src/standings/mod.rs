//! The standings, with the tiebreak that decided each place.

mod explanation;
mod percent;
mod scores;

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

pub use self::explanation::Explanation;
use self::percent::Percent;
pub use self::scores::Scores;
use matchbook_core::ResultKind;

use self::scores::{RoundOutcome, WinsLossesDraws};
use super::{Division, Entrant, EntrantId, Participation, Stage};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = Place)]
pub struct Standing {
    pub entrant: EntrantId,
    pub division: Division,
    /// Within the division, from 1.
    pub place: u32,
    pub points: u32,
    /// Their record before the cut. A bye counts as a win.
    #[serde(flatten)]
    pub record: WinsLossesDraws,
    pub opponents_win_pct: Percent,
    pub opponents_opponents_win_pct: Percent,
    /// What puts them below the place above. Null for first place.
    pub behind_on: Option<Tiebreak>,
    pub late: bool,
    /// The round after which they dropped.
    pub dropped_after: Option<u8>,
}

/// What decides between two places, in the order in which they apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tiebreak {
    Cut,
    Points,
    Late,
    OpponentsWinPct,
    OpponentsOpponentsWinPct,
    HeadToHead,
    Lot,
}

/// How far someone went in the cut. The default is not to have made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    /// The round in which they were eliminated, or `u8::MAX` while they are still in.
    until: u8,
    won_playoff: bool,
}

impl Standing {
    fn rank(&self) -> impl Ord + use<> {
        let percents = (self.opponents_win_pct, self.opponents_opponents_win_pct);
        (self.division, Reverse(self.points), self.late, Reverse(percents))
    }
}

impl Scores<'_> {
    /// By division, youngest first, then by place.
    pub fn standings(&self) -> Vec<Standing> {
        let runs = self.runs();
        let run = |standing: &Standing| runs.get(&standing.entrant).copied().unwrap_or_default();
        let (mut all, head_to_head) = self.before_cut();
        all.sort_by_key(|standing| (standing.division, Reverse(run(standing))));
        for division in all.chunk_by_mut(|a, b| a.division == b.division) {
            for place in 1..division.len() {
                let (above, this) = (&division[place - 1], &division[place]);
                let reason = if run(above) != run(this) {
                    Tiebreak::Cut
                } else if above.points != this.points {
                    Tiebreak::Points
                } else if above.late != this.late {
                    Tiebreak::Late
                } else if above.opponents_win_pct != this.opponents_win_pct {
                    Tiebreak::OpponentsWinPct
                } else if above.rank() != this.rank() {
                    Tiebreak::OpponentsOpponentsWinPct
                } else if head_to_head.contains(&this.entrant) {
                    Tiebreak::HeadToHead
                } else {
                    Tiebreak::Lot
                };
                (division[place].place, division[place].behind_on) =
                    (above.place + 1, Some(reason));
            }
        }
        all
    }

    /// The order on points and tiebreaks, and those who lost a place head to head.
    fn before_cut(&self) -> (Vec<Standing>, Vec<EntrantId>) {
        let mut entrants: Vec<_> = self.tournament.entrants.iter().collect();
        entrants.sort_by_key(|entrant| entrant.entry.lot);
        let mut all: Vec<_> = entrants.into_iter().filter_map(|e| self.standing(e)).collect();
        all.sort_by_key(Standing::rank);
        let mut beaten = Vec::new();
        for level in all.chunk_by_mut(|a, b| a.rank() == b.rank()) {
            let [first, second] = level else { continue };
            let (won, lost) = (self.wins_over(first, second), self.wins_over(second, first));
            if won < lost {
                std::mem::swap(first, second);
            }
            beaten.extend((won != lost).then_some(second.entrant));
        }
        (all, beaten)
    }

    fn standing(&self, entrant: &Entrant) -> Option<Standing> {
        let dropped_after = match entrant.participation {
            Participation::Withdrawn => return None,
            Participation::Disqualified { after_round } if after_round <= self.through => {
                return None;
            }
            other => other.left_after().filter(|&round| round <= self.through),
        };
        let id = entrant.id;
        Some(Standing {
            entrant: id,
            division: entrant.entry.division,
            place: 1,
            points: self.points(id),
            record: WinsLossesDraws::of(self.played(id).iter().map(|played| played.outcome)),
            opponents_win_pct: self.opponents_win(id, self.last_counted(id)),
            opponents_opponents_win_pct: self.opponents_opponents_win(id),
            behind_on: None,
            late: entrant.entry.late,
            dropped_after,
        })
    }

    fn wins_over(&self, winner: &Standing, loser: &Standing) -> usize {
        let won = self.played(winner.entrant).iter().filter(|p| p.outcome == RoundOutcome::Win);
        won.filter_map(|p| p.table).filter(|table| table.seats.contains(&loser.entrant)).count()
    }

    fn runs(&self) -> HashMap<EntrantId, Run> {
        const STILL_IN: Run = Run { until: u8::MAX, won_playoff: false };
        let tournament = self.tournament;
        let mut runs: HashMap<EntrantId, Run> = HashMap::new();
        let mut last_seen = HashMap::new();
        let rounds = tournament.rounds.iter().filter(|round| round.number <= self.through);
        for round in rounds.filter(|round| round.pairings.stage == Stage::Cut) {
            let out = Run { until: round.number, won_playoff: false };
            for table in &round.pairings.tables {
                let has_lost = |id| runs.get(id).is_some_and(|run| *run != STILL_IN);
                let is_playoff = table.seats.iter().all(has_lost);
                let is_decided =
                    tournament.result(table).is_some_and(|r| r.outcome != ResultKind::Draw);
                let kept = tournament.kept_from(round, table);
                for &id in &table.seats {
                    let (run, won) =
                        (runs.entry(id).or_default(), tournament.winner(table) == Some(id));
                    let goes_on = kept.map_or(won || !is_decided, |kept| kept.contains(&id));
                    match is_playoff {
                        true => run.won_playoff = won,
                        false => *run = if goes_on { STILL_IN } else { out },
                    }
                }
            }
            runs.extend(round.pairings.byes.iter().map(|&id| (id, STILL_IN)));
            for id in round.pairings.present() {
                last_seen.insert(id, round.number);
            }
        }
        // A winner who drops is placed as if they had lost in the next round.
        let division = |id| tournament.division(id);
        let mut latest = HashMap::new();
        for (&id, &round) in &last_seen {
            let latest = latest.entry(division(id)).or_insert(round);
            *latest = round.max(*latest);
        }
        for (id, run) in &mut runs {
            if *run == STILL_IN && last_seen[id] < latest[&division(*id)] {
                run.until = last_seen[id] + 1;
            }
        }
        runs
    }
}
