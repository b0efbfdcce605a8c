//! Each entrant's rounds, and the percentages that follow from them, as TOM computes them.

use matchbook_core::{MAX_SEATS, Seat};
use serde::Serialize;
use utoipa::ToSchema;

use super::percent::{Percent, Share};
use crate::people::SeatOutcome;
use crate::{EntrantId, MAX_ROUNDS, Points, Stage, Table, Tournament};

/// How a round ended for one entrant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoundOutcome {
    Win,
    Loss,
    Draw,
    /// Worth points, but left out of the win percentage.
    Bye,
    /// A win against an opponent of 100%.
    EarnedBye,
    /// A loss, with no opponent.
    Missed,
}

impl RoundOutcome {
    pub(super) fn points(self, points: Points) -> u32 {
        u32::from(match self {
            Self::Win => points.win,
            Self::Draw => points.draw,
            Self::Loss => points.loss,
            Self::Bye | Self::EarnedBye => points.bye,
            Self::Missed => 0,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Played<'a> {
    pub round: u8,
    pub outcome: RoundOutcome,
    pub table: Option<&'a Table>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct WinsLossesDraws {
    pub wins: u8,
    pub losses: u8,
    pub draws: u8,
}

impl WinsLossesDraws {
    pub(super) fn of(outcomes: impl Iterator<Item = RoundOutcome>) -> Self {
        let mut count = Self::default();
        for outcome in outcomes {
            match outcome {
                RoundOutcome::Win | RoundOutcome::Bye | RoundOutcome::EarnedBye => count.wins += 1,
                RoundOutcome::Loss | RoundOutcome::Missed => count.losses += 1,
                RoundOutcome::Draw => count.draws += 1,
            }
        }
        count
    }
}

#[derive(Clone, Debug, Default)]
struct Card<'a> {
    /// At most one for each round, in order.
    played: Vec<Played<'a>>,
    /// The last round that was paired in their pod.
    pod_round: u8,
    has_left: bool,
    left_early: bool,
    /// Their win percentage after each round, from round 0.
    win: Vec<Share>,
    opponents_win: Vec<Percent>,
}

/// The results up to one round, from which standings and their explanations are read.
pub struct Scores<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) through: u8,
    last_swiss: u8,
    cards: Vec<Card<'a>>,
}

impl<'a> Scores<'a> {
    /// With no `through`, every result so far counts.
    pub fn new(tournament: &'a Tournament, through: Option<u8>) -> Self {
        let cards = vec![Card::default(); tournament.entrants.len()];
        let through = through.unwrap_or(MAX_ROUNDS).min(MAX_ROUNDS);
        let mut scores = Self { tournament, through, last_swiss: 0, cards };
        scores.enter_results();
        for (card, entrant) in scores.cards.iter_mut().zip(&tournament.entrants) {
            let left = entrant.participation.left_after().filter(|&round| round <= through);
            card.has_left = left.is_some();
            card.left_early = left.is_some_and(|round| round < card.pod_round);
        }
        let rounds = 0..=scores.last_swiss;
        for entrant in &tournament.entrants {
            let win = rounds.clone().map(|round| scores.limited_win(entrant.id, round)).collect();
            scores.cards[entrant.id.index()].win = win;
        }
        for entrant in &tournament.entrants {
            let means = rounds.clone().map(|round| {
                let win = |id: Option<_>| id.map_or(Share::ALL, |id| scores.win(id, round));
                Share::mean(scores.opponents(entrant.id, round).map(win))
            });
            scores.cards[entrant.id.index()].opponents_win = means.collect();
        }
        scores
    }

    fn enter_results(&mut self) {
        let tournament = self.tournament;
        for round in &tournament.rounds {
            let (number, pairings) = (round.number, &round.pairings);
            if number > self.through || pairings.stage == Stage::Cut {
                continue;
            }
            self.last_swiss = number;
            let pod_round = tournament.swiss_rounds(round.pod).min(self.through);
            let mut enter = |id: EntrantId, outcome, table| {
                let card = self.cards.get_mut(id.index());
                let is_new = |card: &&mut Card| card.played.last().is_none_or(|p| p.round < number);
                if let Some(card) = card.filter(is_new) {
                    card.played.push(Played { round: number, outcome, table });
                    card.pod_round = pod_round;
                }
            };
            for table in &pairings.tables {
                let Some(result) = tournament.result(table) else { continue };
                for (seat, &id) in Seat::all(MAX_SEATS).zip(&table.seats) {
                    let outcome = match SeatOutcome::of(result, seat) {
                        SeatOutcome::Win => RoundOutcome::Win,
                        SeatOutcome::Draw => RoundOutcome::Draw,
                        SeatOutcome::Loss => RoundOutcome::Loss,
                    };
                    enter(id, outcome, Some(table));
                }
            }
            for (ids, outcome) in [
                (&pairings.byes, RoundOutcome::Bye),
                (&pairings.earned_byes, RoundOutcome::EarnedBye),
                (&pairings.missed, RoundOutcome::Missed),
            ] {
                ids.iter().for_each(|&id| enter(id, outcome, None));
            }
        }
    }

    pub(super) fn played(&self, id: EntrantId) -> &[Played<'a>] {
        self.cards.get(id.index()).map_or(&[], |card| &card.played)
    }

    pub(crate) fn points(&self, id: EntrantId) -> u32 {
        let points = self.tournament.settings.points;
        self.played(id).iter().map(|played| played.outcome.points(points)).sum()
    }

    /// The results that make up a win percentage.
    pub(super) fn counted(&self, id: EntrantId, through: u8) -> WinsLossesDraws {
        let played = self.played(id).iter().take_while(|played| played.round <= through);
        WinsLossesDraws::of(played.map(|p| p.outcome).filter(|&o| o != RoundOutcome::Bye))
    }

    fn limited_win(&self, id: EntrantId, through: u8) -> Share {
        let WinsLossesDraws { wins, losses, draws } = self.counted(id, through);
        let most = if self.cards[id.index()].left_early { Share::CAP } else { Share::ALL };
        Share::won(wins, losses, draws).clamp(Share::FLOOR, most)
    }

    pub(super) fn win(&self, id: EntrantId, through: u8) -> Share {
        self.cards.get(id.index()).map_or(Share::FLOOR, |card| card.win[usize::from(through)])
    }

    /// `None` stands for the opponent of an earned bye.
    fn opponents(&self, id: EntrantId, through: u8) -> impl Iterator<Item = Option<EntrantId>> {
        let played = self.played(id).iter().take_while(move |played| played.round <= through);
        played.flat_map(move |played| played.opponents(id))
    }

    /// A player's tiebreaks freeze at their last result when they drop.
    fn stop(&self, id: EntrantId, round: u8) -> u8 {
        match self.cards.get(id.index()).filter(|card| card.has_left) {
            Some(card) => round.min(card.played.last().map_or(0, |played| played.round)),
            None => round,
        }
    }

    /// The last round that counts for an entrant's own tiebreaks.
    pub(super) fn last_counted(&self, id: EntrantId) -> u8 {
        self.stop(id, self.last_swiss)
    }

    pub(super) fn opponents_win(&self, id: EntrantId, round: u8) -> Percent {
        let card = self.cards.get(id.index());
        card.map(|card| card.opponents_win[usize::from(self.stop(id, round))]).unwrap_or_default()
    }

    pub(super) fn opponents_opponents_win(&self, id: EntrantId) -> Percent {
        let round = self.last_counted(id);
        let theirs = |id: Option<_>| id.map_or(Percent::ALL, |id| self.opponents_win(id, round));
        Percent::mean(self.opponents(id, round).map(theirs))
    }
}

impl<'a> Played<'a> {
    pub fn opponents(self, of: EntrantId) -> impl Iterator<Item = Option<EntrantId>> + use<'a> {
        let seats = self.table.map_or(&[][..], |table| &table.seats);
        let others =
            seats.iter().take(MAX_SEATS.into()).filter(move |&&id| id != of).map(|&id| Some(id));
        others.chain((self.outcome == RoundOutcome::EarnedBye).then_some(None))
    }
}
