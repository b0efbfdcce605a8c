//! A win rate, and how far it can be trusted.

use std::ops::{AddAssign, Sub};

use serde::Serialize;
use utoipa::ToSchema;

/// The usual rule of thumb. At this size an even record's interval is still 33% to 67%.
const SMALL_SAMPLE: u64 = 30;
/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_963_985;

#[derive(Clone, Copy, Default)]
pub(super) struct Outcomes {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl Outcomes {
    pub fn total(self) -> u64 {
        self.wins + self.losses + self.draws
    }
}

impl AddAssign for Outcomes {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }
}

impl Sub for Outcomes {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self {
            wins: self.wins.saturating_sub(part.wins),
            losses: self.losses.saturating_sub(part.losses),
            draws: self.draws.saturating_sub(part.draws),
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = MatchupRate)]
pub struct WinRate {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// The wins' share of all three, such as 56.67. Null when there are none.
    #[schema(required)]
    pub win_pct: Option<f64>,
    /// Null when there are none, and for the matches of a mirror, which are even by definition.
    #[schema(required)]
    pub interval: Option<WinInterval>,
    /// Whether it rests on fewer than 30 results.
    pub small_sample: bool,
}

/// The 95% Wilson score interval of a win rate, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct WinInterval {
    pub low: f64,
    pub high: f64,
}

impl WinRate {
    pub(super) fn new(outcomes: Outcomes) -> Self {
        let (Outcomes { wins, losses, draws }, total) = (outcomes, outcomes.total());
        Self {
            wins,
            losses,
            draws,
            win_pct: (total > 0).then(|| percent(wins, total)),
            interval: (total > 0).then(|| wilson(wins, total)),
            small_sample: total < SMALL_SAMPLE,
        }
    }

    /// For outcomes that count each match from both of its sides.
    pub(super) fn of_both_sides(outcomes: Outcomes) -> Self {
        let small_sample = outcomes.total() / 2 < SMALL_SAMPLE;
        Self { interval: None, small_sample, ..Self::new(outcomes) }
    }
}

pub(super) fn two_decimals(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

pub(super) fn percent(part: u64, whole: u64) -> f64 {
    two_decimals(100.0 * part as f64 / whole.max(1) as f64)
}

fn wilson(wins: u64, total: u64) -> WinInterval {
    let (wins, total) = (wins as f64, total as f64);
    let spread = Z * (wins * (total - wins) / total + Z * Z / 4.0).sqrt();
    // Rounding can leave the lower bound of no wins a hair below zero.
    let bound = |offset: f64| (wins + Z * Z / 2.0 + offset).abs() / (total + Z * Z);
    let [low, high] = [-spread, spread].map(|offset| two_decimals(100.0 * bound(offset)));
    WinInterval { low, high }
}

#[cfg(test)]
mod tests {
    use super::{WinInterval, wilson};

    #[test]
    fn the_interval_is_wilsons() {
        for (wins, total, low, high) in [
            (81, 263, 25.53, 36.62),
            (15, 148, 6.24, 16.05),
            (0, 20, 0.0, 16.11),
            (1, 1, 20.65, 100.0),
        ] {
            assert_eq!(wilson(wins, total), WinInterval { low, high });
        }
    }
}
