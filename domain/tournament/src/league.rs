//! A league's table, from the standings of its tournaments.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Division, EntrantId, Scores, Tournament};

/// What an event is worth. A field that is left out has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = LeagueScoring)]
pub struct Scoring {
    /// For taking part in at least one round.
    pub attendance: u16,
    /// For each win or bye before the cut.
    pub win: u16,
    /// For each draw before the cut.
    pub draw: u16,
    /// For the first place of a division, the second and so on, once the event is finished.
    pub places: Vec<u16>,
    /// How many of a player's events count. Null for all.
    #[schema(minimum = 1)]
    pub best: Option<u16>,
    /// Whether each age division has a table of its own.
    pub by_division: bool,
}

impl Default for Scoring {
    fn default() -> Self {
        let places = vec![8, 6, 4, 4, 2, 2, 2, 2];
        Self { attendance: 1, win: 3, draw: 1, places, best: None, by_division: true }
    }
}

/// How someone did in one event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = LeagueFinish)]
pub struct Finish {
    pub division: Division,
    /// Within the division. Null until the event is finished.
    #[schema(required)]
    pub place: Option<u32>,
    /// Before the cut, with byes.
    pub wins: u8,
    pub losses: u8,
    pub draws: u8,
}

impl Tournament {
    /// Everyone in the standings who has had a table or a bye, in the order of the standings.
    pub fn finishes(&self) -> Vec<(EntrantId, Finish)> {
        let present: HashSet<_> = self.rounds.iter().flat_map(|it| it.pairings.present()).collect();
        let standings = Scores::new(self, None).standings().into_iter();
        let finishes = standings.filter(|it| present.contains(&it.entrant)).map(|standing| {
            let finish = Finish {
                division: standing.division,
                place: self.is_finished.then_some(standing.place),
                wins: standing.record.wins,
                losses: standing.record.losses,
                draws: standing.record.draws,
            };
            (standing.entrant, finish)
        });
        finishes.collect()
    }
}

/// What one event gave one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = LeagueScore)]
pub struct Score {
    #[serde(flatten)]
    pub finish: Finish,
    pub attendance_points: u32,
    /// For wins and draws.
    pub match_points: u32,
    pub place_points: u32,
    /// The sum of the three.
    pub points: u32,
    /// Whether it is among the player's best events, which make their total.
    pub counts: bool,
}

/// A line of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Total<P> {
    pub player: P,
    /// None in a league with one table.
    pub division: Option<Division>,
    /// Equal totals share a place.
    pub place: u32,
    pub points: u32,
    /// Each with the index of its event, earliest first.
    pub scores: Vec<(usize, Score)>,
}

impl Scoring {
    fn score(&self, finish: Finish) -> Score {
        let attendance_points = u32::from(self.attendance);
        let match_points = u32::from(self.win) * u32::from(finish.wins)
            + u32::from(self.draw) * u32::from(finish.draws);
        let paid = finish.place.and_then(|place| self.places.get(place.checked_sub(1)? as usize));
        let place_points = paid.copied().map_or(0, u32::from);
        let points = attendance_points + match_points + place_points;
        Score { finish, attendance_points, match_points, place_points, points, counts: false }
    }

    /// The table of these events, which come earliest first. It is by division, youngest first,
    /// then by points. Points stay in the division where they were won.
    pub fn table<P: Copy + Eq + Hash>(&self, events: &[Vec<(P, Finish)>]) -> Vec<Total<P>> {
        let (mut table, mut lines) = (Vec::new(), HashMap::new());
        for (event, finishes) in events.iter().enumerate() {
            for &(player, finish) in finishes {
                let division = self.by_division.then_some(finish.division);
                let line = *lines.entry((player, division)).or_insert_with(|| {
                    table.push(Total { player, division, place: 1, points: 0, scores: Vec::new() });
                    table.len() - 1
                });
                table[line].scores.push((event, self.score(finish)));
            }
        }
        table.iter_mut().for_each(|total| self.count_best(total));
        table.sort_by_key(|total| (total.division, Reverse(total.points)));
        for division in table.chunk_by_mut(|a, b| a.division == b.division) {
            for (index, place) in (1..division.len()).zip(2..) {
                let above = &division[index - 1];
                let is_level = above.points == division[index].points;
                division[index].place = if is_level { above.place } else { place };
            }
        }
        table
    }

    /// Of two events that are worth the same, the earlier counts.
    fn count_best<P>(&self, total: &mut Total<P>) {
        let mut scores: Vec<_> = total.scores.iter_mut().map(|(_, score)| score).collect();
        scores.sort_by_key(|score| Reverse(score.points));
        for score in scores.into_iter().take(self.best.map_or(usize::MAX, usize::from)) {
            score.counts = true;
            total.points = total.points.saturating_add(score.points);
        }
    }
}
