//! The corrections, disputes and rulings that can be asked for. A typed reason is passed
//! separately, because it must stay out of the chain.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::Penalty;
use crate::{Mentions, ResultKind, Role, Seat};

#[derive(Clone, Debug)]
pub enum Mending {
    Correction(Correction),
    /// The game's `resync` action.
    Resync(Value),
    Dispute {
        from: u32,
        to: u32,
    },
    /// Asks to take back the play that has event `seq`.
    TakeBack {
        seq: u32,
        needs_staff: bool,
    },
    TakeBackAnswer {
        request: u32,
        agree: bool,
    },
    Ruling(Ruling),
    Appeal {
        ruling: u32,
    },
    Review(Review),
    /// If `seat` is `None`, the sender confirms for its own seat.
    Confirmation {
        seat: Option<Seat>,
    },
    Amendment(Amendment),
}

impl Mending {
    /// The lowest role that may send it.
    pub fn role(&self) -> Role {
        match self {
            Self::Dispute { .. }
            | Self::Appeal { .. }
            | Self::Confirmation { .. }
            | Self::TakeBack { .. }
            | Self::TakeBackAnswer { .. } => Role::Seat,
            Self::Correction(_) | Self::Resync(_) => Role::Scorer,
            Self::Ruling(_) | Self::Review(_) | Self::Amendment(_) => Role::Judge,
        }
    }

    /// Whether its answer can show the table.
    pub fn shows_table(&self) -> bool {
        self.role() > Role::Seat || matches!(self, Self::TakeBackAnswer { .. })
    }

    /// Whether it is about the play or the result, and not only about a player's conduct.
    pub fn bears_on_result(&self) -> bool {
        match self {
            Self::Dispute { .. } | Self::Appeal { .. } | Self::Review(_) => false,
            Self::Ruling(ruling) => ruling.rewind_to.is_some() || !ruling.repairs.is_empty(),
            _ => true,
        }
    }
}

/// The record was wrong, and the table was not.
#[derive(Clone, Debug)]
pub struct Correction {
    pub kind: CorrectionKind,
    /// Any event of the action concerned. With none, the last play is meant.
    pub seq: Option<u32>,
    /// Any event of the last action concerned, when several plays are dropped.
    pub to: Option<u32>,
    pub actions: Vec<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
pub enum CorrectionKind {
    /// Drops the action.
    Undo,
    /// Puts others in its place.
    Replace,
    /// Puts others before it.
    Insert,
}

/// The table was wrong, or a player says so.
#[derive(Clone, Debug, Default)]
pub struct Ruling {
    pub dispute: Option<u32>,
    pub flags: Vec<u32>,
    pub rewind_to: Option<u32>,
    /// Effects of the game.
    pub repairs: Vec<Value>,
    pub penalties: Vec<Penalty>,
    pub extension_minutes: u8,
}

#[derive(Clone, Debug)]
pub struct Review {
    pub ruling: u32,
    pub outcome: ReviewOutcome,
    /// Whether an overturned ruling takes the table back to just before it. With `None`, it does
    /// if nothing has been played since.
    pub restore_table: Option<bool>,
    pub extension_minutes: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
pub enum ReviewOutcome {
    Upheld,
    Overturned,
}

/// The result that is to be the official one.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    /// `win` when left out.
    pub outcome: Option<ResultKind>,
    pub winner: Option<Seat>,
    /// When left out, the score so far, with the old and the new winner's games exchanged. A score
    /// that would contradict the new result becomes all zeros.
    pub games_won: Option<Vec<u8>>,
    /// One of the reasons that `report_result` takes. `reported` when left out.
    pub reason: Option<String>,
}
