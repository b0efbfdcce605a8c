use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::SmolStr;
use utoipa::ToSchema;

use super::{MatchResult, ResultKind, Scope};
use crate::record::{AnyOptions, CardFacts, CardId, Digest, Narrator, Seat};

/// An event that any game can have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum MatchEvent {
    /// Always the first event. It pins all that later ones are judged by.
    MatchOpened {
        ruleset: String,
        version: u32,
        #[schema(value_type = AnyOptions)]
        options: Value,
        /// The hash of the card catalogue.
        catalogue: Digest,
        seats: u8,
        best_of: u8,
    },
    /// The list itself is the event's secret.
    DeckRegistered {
        seat: Seat,
        size: u16,
    },
    GameStarted {
        game: u8,
    },
    Conceded {
        seat: Seat,
        scope: Scope,
    },
    DrawAgreed {
        scope: Scope,
    },
    GameEnded {
        winner: Option<Seat>,
        #[schema(value_type = String)]
        reason: SmolStr,
    },
    MatchEnded {
        result: MatchResult,
    },
    SecretsReleased {},
    /// The table is again as it was just after event `to`. The record keeps everything.
    Rewound {
        to: u32,
    },
}

/// The hidden part of a [`MatchEvent`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum MatchSecret {
    Deck { cards: Vec<Copies> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Copies {
    pub card: CardId,
    pub count: u16,
}

impl MatchEvent {
    /// Whether an action that was prepared before this event may no longer fit.
    pub(in crate::record) fn changes_table(&self) -> bool {
        !matches!(self, Self::SecretsReleased {})
    }

    pub(in crate::record) fn describe(&self, narrator: &Narrator<impl CardFacts>) -> String {
        let words = |reason: &str| reason.replace('_', " ");
        let part = |scope: &Scope| if *scope == Scope::Game { "game" } else { "match" };
        match self {
            Self::MatchOpened { ruleset, seats, best_of, .. } => {
                format!("The match opens: {ruleset}, {seats} seats, best of {best_of}.")
            }
            Self::DeckRegistered { seat, size } => {
                format!("{} registers a deck of {size} cards.", narrator.seat(*seat))
            }
            Self::GameStarted { game } => format!("Game {game} starts."),
            Self::Conceded { seat, scope } => {
                format!("{} concedes the {}.", narrator.seat(*seat), part(scope))
            }
            Self::DrawAgreed { scope } => format!("The players agree to draw the {}.", part(scope)),
            Self::GameEnded { winner: Some(seat), reason } => {
                format!("{} wins the game ({}).", narrator.seat(*seat), words(reason))
            }
            Self::GameEnded { winner: None, reason } => {
                format!("The game ends with no winner ({}).", words(reason))
            }
            Self::MatchEnded { result } => match (result.winner, result.outcome) {
                (Some(seat), _) => format!("{} wins the match.", narrator.seat(seat)),
                (None, ResultKind::DoubleLoss) => "The match is a loss for every seat.".into(),
                (None, _) => "The match is drawn.".into(),
            },
            Self::SecretsReleased {} => "Hidden cards and deck lists are released.".into(),
            Self::Rewound { to } => format!("The table goes back to how it was after event {to}."),
        }
    }
}
