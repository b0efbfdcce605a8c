use chrono::{DateTime, TimeDelta, Utc};
use matchbook_core::{MAX_SEATS, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::EntrantId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RoundStage)]
pub enum Stage {
    /// Swiss or round robin: played for points.
    #[default]
    Swiss,
    /// Single elimination.
    Cut,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Pairing)]
pub struct Table {
    #[serde(rename = "table")]
    pub number: u32,
    pub r#match: Uuid,
    pub seats: Vec<EntrantId>,
}

/// Where each entrant of one pod is in one round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Pairings {
    pub stage: Stage,
    /// The seed of the random choices. Null when there were none.
    pub seed: Option<u32>,
    pub tables: Vec<Table>,
    pub byes: Vec<EntrantId>,
    pub earned_byes: Vec<EntrantId>,
    /// Those who take a loss for missing the round.
    pub missed: Vec<EntrantId>,
    /// In the first round of a cut, those who made it: by division, then by rank.
    pub qualified: Vec<EntrantId>,
}

impl Table {
    /// The seat of whoever comes first in `seeds`.
    pub fn higher_seed(&self, seeds: &[EntrantId]) -> Option<Seat> {
        let rank = |id| seeds.iter().position(|seed| seed == id).unwrap_or(usize::MAX);
        let seats = Seat::all(MAX_SEATS).zip(&self.seats);
        seats.min_by_key(|&(_, id)| rank(id)).map(|(seat, _)| seat)
    }
}

impl Pairings {
    pub fn seated(&self) -> impl Iterator<Item = EntrantId> {
        self.tables.iter().flat_map(|table| &table.seats).copied()
    }

    /// Those with a table or a bye.
    pub fn present(&self) -> impl Iterator<Item = EntrantId> {
        self.seated().chain(self.byes.iter().chain(&self.earned_byes).copied())
    }

    pub fn everyone(&self) -> impl Iterator<Item = EntrantId> {
        self.present().chain(self.missed.iter().copied())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// From 0.
    pub pod: u8,
    /// From 1. The cut continues the Swiss numbering.
    pub number: u8,
    pub pairings: Pairings,
    pub paired_at: DateTime<Utc>,
    /// When the clock was started, and for how many minutes.
    pub clock: Option<(DateTime<Utc>, u16)>,
}

impl Round {
    /// When time runs out at a table with this extension. `None` until the clock is started.
    pub fn ends_at(&self, extension_minutes: u32) -> Option<DateTime<Utc>> {
        let (start, minutes) = self.clock?;
        Some(start + TimeDelta::minutes(i64::from(minutes) + i64::from(extension_minutes)))
    }
}

/// A table that a change of pairings undid. Its match counts for nothing, but is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SetAside {
    pub pod: u8,
    pub round: u8,
    #[serde(flatten)]
    pub table: Table,
}
