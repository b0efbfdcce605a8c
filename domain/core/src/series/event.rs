use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::SmolStr;
use strum::{AsRefStr, VariantNames};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{GameRecord, MatchResult, Scope};
use crate::{
    AnyOptions, CardId, CorrectionKind, Digest, Enforcement, Mentions, Penalty, ReviewOutcome,
    Seat, TakeBackOutcome,
};

/// An event that any game can have.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions, AsRefStr, VariantNames,
)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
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
        /// The version of the rules that all games share, on series and penalties. Left out for 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        series_version: Option<u32>,
        /// Present in a match of a tournament's cut, which must have a winner.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[mentions(in_passing)]
        higher_seed: Option<Seat>,
        /// A salted hash of who sits where, and of the match's date, game and tournament.
        #[serde(skip_serializing_if = "Option::is_none")]
        binding: Option<Digest>,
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
        #[mentions(in_passing)]
        result: MatchResult,
    },
    SecretsReleased {},
    /// The table is again as it was just after event `to`. The record keeps everything.
    Rewound {
        to: u32,
    },
    /// The record was wrong about the action that begins at event `target`. A rewind follows,
    /// then the new actions, then the later ones again.
    Corrected {
        correction: CorrectionKind,
        target: u32,
        /// When several plays were wrong, the event at which the last of them ends.
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<u32>,
        note: Option<Uuid>,
    },
    /// Play was missed. The next action restates the table.
    GapNoted {
        note: Option<Uuid>,
    },
    /// A judge is called about the events from `from` to `to`.
    DisputeOpened {
        from: u32,
        to: u32,
        note: Option<Uuid>,
    },
    /// Its secret, which only staff may open, lists the penalties. Every ruling has one, so that
    /// nobody else can tell whether there were any.
    Ruled {
        /// The dispute that it settles.
        dispute: Option<u32>,
        /// The flagged events that it settles, besides those of the dispute.
        flags: Vec<u32>,
        rewind_to: Option<u32>,
        extension_minutes: u8,
        note: Option<Uuid>,
    },
    /// The action's other events are a judge's repair.
    Repaired {
        ruling: u32,
    },
    /// What the table needs to know of a penalty.
    PenaltyEnforced(Enforcement),
    PenaltyLifted(Enforcement),
    /// The games stand differently, because a penalty was overturned or falls on a finished game.
    /// The match has no played result until a `match_ended` follows.
    ScoreRestated(#[mentions(in_passing)] Score),
    Appealed {
        ruling: u32,
        note: Option<Uuid>,
    },
    Reviewed {
        ruling: u32,
        outcome: ReviewOutcome,
        extension_minutes: u8,
        note: Option<Uuid>,
    },
    ResultConfirmed {
        seat: Seat,
        #[mentions(in_passing)]
        result: MatchResult,
    },
    /// The official result is no longer the played one.
    ResultAmended {
        #[mentions(in_passing)]
        result: MatchResult,
        note: Option<Uuid>,
    },
    /// A seat asks to take back its play, which has the events from `from` to `to`.
    TakeBackAsked {
        seat: Seat,
        from: u32,
        to: u32,
        /// Whether only staff can grant it, as in a tournament.
        needs_staff: bool,
    },
    TakeBackAnswered {
        /// The event that asked.
        request: u32,
        /// Null when staff answer.
        seat: Option<Seat>,
        outcome: TakeBackOutcome,
    },
}

/// How the games of a match stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
pub struct Score {
    /// The finished games that count.
    pub games: Vec<GameRecord>,
    /// Whether another game is in progress.
    pub playing: bool,
    /// The seats that are out of that game or of the match.
    pub out: Vec<SeatOut>,
    /// The amendment that holds, if any.
    pub amended: Option<MatchResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
pub struct SeatOut {
    pub seat: Seat,
    pub scope: Scope,
}

/// The hidden part of a [`MatchEvent`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum MatchSecret {
    Deck { cards: Vec<Copies> },
    Penalties { penalties: Vec<Penalty> },
}

impl MatchSecret {
    pub(crate) fn deck(&self) -> Option<&[Copies]> {
        match self {
            Self::Deck { cards } => Some(cards),
            Self::Penalties { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
pub struct Copies {
    pub card: CardId,
    pub count: u16,
}

impl MatchEvent {
    /// Whether the event changes the table, so that an action prepared before it may be out of
    /// date.
    pub(crate) fn changes_table(&self) -> bool {
        !matches!(
            self,
            Self::SecretsReleased {}
                | Self::Corrected { .. }
                | Self::GapNoted { .. }
                | Self::DisputeOpened { .. }
                | Self::Ruled { .. }
                | Self::Appealed { .. }
                | Self::Reviewed { .. }
                | Self::ResultConfirmed { .. }
                | Self::TakeBackAsked { .. }
                | Self::TakeBackAnswered { .. }
        )
    }

    pub(crate) fn note(&self) -> Option<Uuid> {
        match *self {
            Self::Corrected { note, .. }
            | Self::GapNoted { note }
            | Self::DisputeOpened { note, .. }
            | Self::Ruled { note, .. }
            | Self::Appealed { note, .. }
            | Self::Reviewed { note, .. }
            | Self::ResultAmended { note, .. } => note,
            _ => None,
        }
    }
}
