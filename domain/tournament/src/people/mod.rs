//! What is worked out about players, across their matches.

mod name;
mod rating;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::name::{
    comparable, could_be, fold_case, is_named_in, last_adult_birth_year, masked, search_words,
    surname,
};
pub(crate) use self::name::{full_name, is_suffix};
pub use self::rating::{Contestant, Rating, is_rated, rate};
use matchbook_core::{GameRecord, MatchResult, ResultKind, Seat, Summary};

/// How a match ended for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SeatOutcome {
    Win,
    Loss,
    Draw,
}

impl SeatOutcome {
    pub fn of(result: &MatchResult, seat: Seat) -> Self {
        match result.outcome {
            ResultKind::Win if result.winner == Some(seat) => Self::Win,
            ResultKind::Win | ResultKind::DoubleLoss => Self::Loss,
            ResultKind::Draw if result.losers.contains(&seat) => Self::Loss,
            ResultKind::Draw => Self::Draw,
        }
    }
}

/// The games whose official outcome for this seat is known. When an amendment changes the score of
/// several games, it does not say which went the other way, so none is.
pub fn official_games(summary: &Summary, seat: Seat) -> Vec<(&GameRecord, SeatOutcome)> {
    let is_cut_short = |game: &GameRecord| game.reason.as_deref() == Some("unfinished");
    if let (Some(official), Some(played)) = (&summary.result, &summary.played_result) {
        let decided: u32 = official.games_won.iter().copied().map(u32::from).sum();
        match &summary.games[..] {
            [only] if decided <= 1 && (official != played || is_cut_short(only)) => {
                return vec![(only, SeatOutcome::of(official, seat))];
            }
            _ if official.games_won != played.games_won => return Vec::new(),
            _ => {}
        }
    }
    let outcome = |game: &GameRecord| match game.winner {
        Some(winner) if winner == seat => SeatOutcome::Win,
        Some(_) => SeatOutcome::Loss,
        None if game.losers.contains(&seat) => SeatOutcome::Loss,
        None => SeatOutcome::Draw,
    };
    let finished = summary.games.iter().filter(|game| !is_cut_short(game));
    finished.map(|game| (game, outcome(game))).collect()
}
