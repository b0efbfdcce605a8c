//! What is worked out about players, across their matches.

mod name;
mod rating;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::name::{is_named_in, last_adult_birth_year, masked, search_words};
pub use self::rating::{Contestant, Rating, is_rated, rate};
use crate::record::{MatchResult, ResultKind, Seat};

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
            ResultKind::Draw => Self::Draw,
        }
    }
}
