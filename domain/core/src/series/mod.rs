//! The match around the games: deck lists, best of N, concessions, draws and results.

mod action;
mod decide;
mod describe;
mod ending;
mod event;
mod penalties;
pub mod rules;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;

pub use action::{MatchAction, Scope};
pub(super) use decide::{ENDINGS, begin_game, check_stated_score, decide, end_game, is_behind};
pub(super) use describe::describe_result;
pub use event::{MatchEvent, MatchSecret, Score};
pub(super) use penalties::{amend, enforce, lift, restate};

use super::{Progress, Seat};
use crate::Mentions;

/// The version of the rules on series and penalties that a new match gets.
pub(super) const VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Finished,
}

/// One game of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
pub struct GameRecord {
    /// Who took the first turn.
    pub first: Option<Seat>,
    /// Every turn begun.
    pub turns: u32,
    pub winner: Option<Seat>,
    /// Why the game ended. Null while it is being played.
    #[schema(value_type = Option<String>)]
    pub reason: Option<SmolStr>,
    /// In a game that nobody won, the seats that had gone out of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub losers: Vec<Seat>,
}

impl GameRecord {
    pub(super) fn unfinished(Progress { first, turns }: Progress) -> Self {
        Self { first, turns, winner: None, reason: None, losers: Vec::new() }
    }
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
pub struct MatchResult {
    pub outcome: ResultKind,
    pub winner: Option<Seat>,
    #[schema(value_type = String)]
    pub reason: SmolStr,
    /// For each seat.
    pub games_won: Vec<u8>,
    /// The seats that have no share in a draw between the others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub losers: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
pub enum ResultKind {
    Win,
    Draw,
    /// Every seat loses.
    DoubleLoss,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Series {
    pub finished: Vec<GameRecord>,
    pub playing: bool,
    /// Seats that have conceded or forfeited the game in progress, or the whole match.
    pub conceded: Vec<(Seat, Scope)>,
    /// The result before any amendment.
    pub result: Option<MatchResult>,
    pub amended: Option<MatchResult>,
}

impl From<Score> for Series {
    fn from(Score { games, playing, out, amended }: Score) -> Self {
        let conceded = out.into_iter().map(|it| (it.seat, it.scope)).collect();
        Self { finished: games, playing, conceded, result: None, amended }
    }
}

impl Series {
    pub fn score(&self) -> Score {
        let out = self.conceded.iter().map(|&(seat, scope)| event::SeatOut { seat, scope });
        let (games, amended) = (self.finished.clone(), self.amended.clone());
        Score { games, playing: self.playing, out: out.collect(), amended }
    }

    pub fn official(&self) -> Option<&MatchResult> {
        self.amended.as_ref().or(self.result.as_ref())
    }

    /// The number of the game that the next action belongs to, or of the last once all is over.
    pub fn upcoming(&self) -> u8 {
        self.game().saturating_add((!self.playing && self.result.is_none()).into())
    }

    pub fn has_conceded(&self, seat: Seat) -> bool {
        self.conceded.iter().any(|(other, _)| *other == seat)
    }

    pub fn has_left(&self, seat: Seat) -> bool {
        self.conceded.contains(&(seat, Scope::Match))
    }

    /// The number of the game in progress or last played, from 1.
    pub fn game(&self) -> u8 {
        u8::try_from(self.finished.len() + usize::from(self.playing)).unwrap_or(u8::MAX)
    }

    /// In a draw between three or more seats, the seats that lose all the same: those that left the
    /// match, finished it behind, or went out of its last game without sharing the lead.
    pub fn losers(&self, outcome: ResultKind, seats: u8, best_of: u8) -> Vec<Seat> {
        if outcome != ResultKind::Draw || seats == 2 {
            return Vec::new();
        }
        let won = self.games_won(seats);
        let staying = Seat::all(seats).filter(|&seat| !self.has_left(seat));
        let most = staying.map(|seat| won[seat.index()]).max().unwrap_or(0);
        let last = self.finished.last().filter(|_| !self.playing && self.game() >= best_of);
        let has_lost = |&seat: &Seat| {
            let went_out =
                self.has_conceded(seat) || last.is_some_and(|it| it.losers.contains(&seat));
            let is_behind = won[seat.index()] < most;
            self.has_left(seat)
                || last.is_some() && is_behind
                || went_out && (is_behind || most == 0)
        };
        Seat::all(seats).filter(has_lost).collect()
    }

    pub fn games_won(&self, seats: u8) -> Vec<u8> {
        let won = |seat| self.finished.iter().filter(|game| game.winner == Some(seat)).count();
        Seat::all(seats).map(|seat| u8::try_from(won(seat)).unwrap_or(u8::MAX)).collect()
    }
}
