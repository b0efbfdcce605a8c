//! Rounds and cut by attendance.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Which table suggests the rounds and the cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Structure {
    /// Swiss rounds, then a cut from nine players up.
    #[default]
    Cup,
    /// Swiss rounds alone.
    Challenge,
}

/// Up to so many players in a division: the Swiss rounds, and the size of the cut.
type Row = (usize, u8, u16);

/// As of the 2026 season.
const CUP: &[Row] = &[
    (2, 1, 0),
    (8, 3, 0),
    (12, 4, 4),
    (20, 5, 4),
    (32, 5, 8),
    (64, 6, 8),
    (128, 7, 8),
    (226, 8, 8),
    (409, 9, 8),
    (usize::MAX, 10, 8),
];

const CHALLENGE: &[Row] = &[
    (2, 1, 0),
    (8, 3, 0),
    (16, 4, 0),
    (32, 5, 0),
    (64, 6, 0),
    (128, 7, 0),
    (256, 8, 0),
    (512, 9, 0),
    (usize::MAX, 10, 0),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = RoundsAndCut)]
pub struct Plan {
    /// Before the cut.
    pub rounds: u8,
    /// 0 for none.
    pub cut: u16,
}

impl Structure {
    pub fn suggest(self, players: usize) -> Plan {
        let rows = if self == Self::Cup { CUP } else { CHALLENGE };
        let row = rows.iter().find(|&&(most, ..)| players <= most);
        row.map(|&(_, rounds, cut)| Plan { rounds, cut }).unwrap_or_default()
    }
}
