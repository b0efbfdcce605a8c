//! Numbers and truths that may be unknown.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul};

use matchbook_pokemon_text::program::Comparison;

/// Larger than any number in a game, and small enough to multiply.
const FAR: i32 = 40_000;

/// A number that is known to lie between two others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub least: i32,
    pub most: i32,
}

impl Span {
    pub const ZERO: Self = Self { least: 0, most: 0 };
    pub const UNKNOWN: Self = Self { least: 0, most: FAR };

    pub fn new(least: i32, most: i32) -> Self {
        Self { least: least.min(most).clamp(-FAR, FAR), most: most.clamp(-FAR, FAR) }
    }

    pub fn of(number: impl TryInto<i32>) -> Self {
        let number = number.try_into().unwrap_or(FAR);
        Self::new(number, number)
    }

    pub fn exact(self) -> Option<i32> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn contains(self, number: i32) -> bool {
        (self.least..=self.most).contains(&number)
    }

    /// It is this number or the other.
    pub fn or(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    /// Becomes `other` where `holds`.
    pub fn replaced(self, holds: Truth, other: Self) -> Self {
        match holds {
            Some(true) => other,
            Some(false) => self,
            None => self.or(other),
        }
    }

    /// It is 0 unless `holds`.
    pub fn only_if(self, holds: Truth) -> Self {
        Self::ZERO.replaced(holds, self)
    }

    pub fn capped(self, by: Self) -> Self {
        Self::new(self.least.min(by.least), self.most.min(by.most))
    }

    pub fn not_negative(self) -> Self {
        self.map(|number| number.max(0))
    }

    /// `change` must never turn a larger number into a smaller one.
    pub fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self::new(change(self.least), change(self.most))
    }

    pub fn minus(self, other: Self) -> Self {
        self + Self::new(-other.most, -other.least)
    }

    pub fn is(self, comparison: Comparison, other: Self) -> Truth {
        let Self { least, most } = self.minus(other);
        let (always, never) = match comparison {
            Comparison::Less => (most < 0, least >= 0),
            Comparison::AtMost => (most <= 0, least > 0),
            Comparison::Exactly => (least == 0 && most == 0, least > 0 || most < 0),
            Comparison::AtLeast => (least >= 0, most < 0),
            Comparison::More => (least > 0, most <= 0),
        };
        (always || never).then_some(always)
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.least + other.least, self.most + other.most)
    }
}

impl Mul for Span {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let times = |factor: i32| Self::of(self.least * factor).or(Self::of(self.most * factor));
        times(other.least).or(times(other.most))
    }
}

impl Sum for Span {
    fn sum<I: Iterator<Item = Self>>(spans: I) -> Self {
        spans.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { least, most } if least == most => write!(f, "{most}"),
            Self { least, most: FAR } => write!(f, "at least {least}"),
            Self { least: 0, most } => write!(f, "up to {most}"),
            Self { least, most } => write!(f, "{least} to {most}"),
        }
    }
}

/// True, false or unknown. Only false supports a violation.
pub type Truth = Option<bool>;

pub fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut known = true;
    for truth in truths {
        match truth {
            Some(false) => return Some(false),
            truth => known &= truth.is_some(),
        }
    }
    known.then_some(true)
}

pub fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    not(all(truths.into_iter().map(not)))
}

pub fn not(truth: Truth) -> Truth {
    truth.map(|it| !it)
}

/// The truth that all of them share, as for the printings of one name.
pub fn agreed(truths: impl IntoIterator<Item = Truth>) -> Truth {
    truths.into_iter().reduce(|a, b| a.filter(|_| a == b)).flatten()
}

/// How many of them are true.
pub fn count(truths: impl IntoIterator<Item = Truth>) -> Span {
    truths.into_iter().map(|truth| Span::of(1).only_if(truth)).sum()
}

/// Unknown where it would be true, unless `sure`.
pub fn unless_unsure(truth: Truth, sure: bool) -> Truth {
    all([truth, sure.then_some(true)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comparison_is_known_only_if_every_value_agrees() {
        let two_to_four = Span::new(2, 4);
        let at_least = |number| two_to_four.is(Comparison::AtLeast, Span::of(number));
        assert_eq!([2, 3, 5].map(at_least), [Some(true), None, Some(false)]);
    }

    #[test]
    fn a_negative_factor_turns_a_span_round() {
        assert_eq!(Span::new(1, 3) * Span::of(-10), Span::new(-30, -10));
        assert_eq!(Span::UNKNOWN * Span::UNKNOWN, Span::UNKNOWN);
    }
}
