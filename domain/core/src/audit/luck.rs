//! Each seat's coins and dice against fair ones.

use probability::distribution::{Binomial, Distribution};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Seat, Tally};

#[derive(Debug, Serialize, ToSchema)]
pub(super) struct Luck {
    seat: Seat,
    /// How often each face from 1 to 6 came up.
    dice: [u32; 6],
    /// Those for which the seat has thrown anything.
    tests: Vec<Trial>,
}

/// An exact two-sided binomial test. It is information, and no evidence against a player.
#[derive(Debug, Serialize, ToSchema)]
struct Trial {
    /// `heads`, `four_or_more` or `sixes`.
    of: &'static str,
    count: u32,
    sample: u32,
    expected: f64,
    /// Twice the smaller tail, and at most 1.
    p_value: f64,
    text: String,
}

impl Luck {
    pub fn new(seat: Seat, Tally { heads, tails, dice, .. }: Tally) -> Self {
        let (rolls, high) = (dice.iter().sum(), dice[3..].iter().sum());
        let tests = [
            Trial::new("heads", heads, heads + tails, 0.5, "flips were heads"),
            Trial::new("four_or_more", high, rolls, 0.5, "dice showed 4 or more"),
            Trial::new("sixes", dice[5], rolls, 1.0 / 6.0, "dice showed 6"),
        ];
        Self { seat, dice, tests: tests.into_iter().flatten().collect() }
    }
}

impl Trial {
    fn new(of: &'static str, count: u32, sample: u32, chance: f64, what: &str) -> Option<Self> {
        let p_value = (sample > 0).then(|| p_value(count, sample, chance))?;
        let often = match p_value * 100.0 {
            ..0.1 => "under 0.1".to_owned(),
            percent => format!("{percent:.1}"),
        };
        let text = format!(
            "{count} of {sample} {what}. Chance alone is at least this uneven in {often}% of such \
             samples, and every large event has some rare ones."
        );
        Some(Self { of, count, sample, expected: f64::from(sample) * chance, p_value, text })
    }
}

fn p_value(count: u32, sample: u32, chance: f64) -> f64 {
    // The upper tail is computed as the lower tail of the misses, because subtracting from 1 would
    // lose small values.
    let at_most =
        |count: u32, chance| Binomial::new(sample as usize, chance).distribution(f64::from(count));
    (2.0 * at_most(count, chance).min(at_most(sample - count, 1.0 - chance))).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::p_value;

    #[test]
    fn p_values_equal_the_sums_of_their_terms() {
        for (count, sample, chance, exact) in [
            (9, 10, 0.5, 22.0 / 1024.0),
            (1, 10, 0.5, 22.0 / 1024.0),
            (5, 10, 0.5, 1.0),
            (0, 1, 0.5, 1.0),
            (40, 40, 0.5, 0.5_f64.powi(39)),
            (3, 4, 1.0 / 6.0, 42.0 / 1296.0),
        ] {
            let found = p_value(count, sample, chance);
            assert!((found / exact - 1.0).abs() < 1e-9, "{count} of {sample}: {found}");
        }
    }
}
