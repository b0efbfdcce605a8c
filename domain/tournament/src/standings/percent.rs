//! Exact percentages. Floating point would round some halves the wrong way.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::MAX_ROUNDS;

/// A percentage to two decimals, such as 56.67.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ToSchema)]
#[schema(value_type = f64)]
pub struct Percent(u16);

impl Percent {
    pub(super) const ALL: Self = Self(10_000);

    pub(super) fn mean(percents: impl Iterator<Item = Self>) -> Self {
        let (sum, count) = total(percents.map(|percent| percent.0.into()));
        Self::nearest(sum, count)
    }

    /// Halves go to the even neighbour. The mean of nothing is 0.
    fn nearest(hundredths: u128, divisor: u128) -> Self {
        let Some(whole) = hundredths.checked_div(divisor) else { return Self(0) };
        let twice_rest = 2 * (hundredths - whole * divisor);
        let is_up = twice_rest > divisor || (twice_rest == divisor && whole % 2 == 1);
        Self(u16::try_from(whole + u128::from(is_up)).unwrap_or(u16::MAX))
    }
}

impl std::fmt::Display for Percent {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

impl Serialize for Percent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / 100.0)
    }
}

/// A share of matches won. The unit is so small that every possible share is a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Share(u128);

impl Share {
    pub const ALL: Self = Self(2 * least_common_multiple_up_to(MAX_ROUNDS as u128));
    pub const FLOOR: Self = Self(Self::ALL.0 / 4);
    pub const CAP: Self = Self(Self::ALL.0 / 4 * 3);

    pub fn won(wins: u8, losses: u8, draws: u8) -> Self {
        let [wins, losses, draws] = [wins, losses, draws].map(u128::from);
        let half = Self::ALL.0.checked_div(2 * (wins + losses + draws)).unwrap_or(0);
        Self(half * (2 * wins + draws))
    }

    pub fn mean(shares: impl Iterator<Item = Self>) -> Percent {
        let (sum, count) = total(shares.map(|share| share.0));
        Percent::nearest(sum * 10_000, count * Self::ALL.0)
    }
}

fn total(values: impl Iterator<Item = u128>) -> (u128, u128) {
    values.fold((0, 0), |(sum, count), value| (sum + value, count + 1))
}

const fn least_common_multiple_up_to(last: u128) -> u128 {
    if last == 1 {
        return 1;
    }
    let step = least_common_multiple_up_to(last - 1);
    let mut multiple = step;
    while !multiple.is_multiple_of(last) {
        multiple += step;
    }
    multiple
}
