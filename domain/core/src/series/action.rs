use serde::{Deserialize, Serialize};
use strum::{AsRefStr, VariantNames};
use utoipa::ToSchema;

use super::ResultKind;
use crate::{CardRef, DeserializeTagged, Mentions, Seat};

/// An action that any game can have.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Serialize,
    DeserializeTagged,
    ToSchema,
    Mentions,
    AsRefStr,
    VariantNames,
)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum MatchAction {
    /// Gives a seat's deck list, which adds checks. It stays closed to the other seats.
    RegisterDeck {
        seat: Seat,
        /// The list as people type or export it.
        #[serde(skip_serializing_if = "Option::is_none")]
        deck: Option<String>,
        /// The list card by card, in place of `deck`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<DeckLine>,
        /// For staff who have no list, in place of `deck`: how many cards the deck has.
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<u16>,
    },
    /// A seat gives up. With three or more seats, the rest play on.
    Concede {
        seat: Seat,
        #[serde(default)]
        scope: Scope,
    },
    /// The players agree to a draw.
    AgreeDraw {
        #[serde(default)]
        scope: Scope,
    },
    /// Staff end the game for a reason that the record cannot derive, such as `time`.
    EndGame {
        /// Left out for a game that nobody won.
        winner: Option<Seat>,
        reason: String,
    },
    /// Staff give the match's result, whether or not any play was recorded.
    ReportResult {
        /// `win` when left out.
        outcome: Option<ResultKind>,
        winner: Option<Seat>,
        /// For each seat. When left out, the games that the record holds.
        games_won: Option<Vec<u8>>,
        /// `reported` when left out.
        reason: Option<String>,
    },
    /// A judge opens the hidden cards and deck lists to whoever may read the moves.
    ReleaseSecrets {},
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
pub struct DeckLine {
    pub card: CardRef,
    pub count: u16,
}

/// Whether one game is meant, or the whole match.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions,
)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    #[default]
    Game,
    Match,
}
