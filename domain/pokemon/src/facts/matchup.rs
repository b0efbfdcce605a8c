//! Weakness and Resistance.

use std::fmt;

use matchbook_core::Mentions;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Type;

/// A Weakness or Resistance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonMatchup)]
pub struct Matchup {
    #[serde(rename = "type")]
    pub against: Type,
    /// As printed: `×2`, `+20` or `-30`.
    #[schema(value_type = String, example = "+20")]
    pub value: Adjustment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Mentions)]
#[serde(try_from = "String", into = "String")]
pub enum Adjustment {
    Times(u16),
    Plus(u16),
    Minus(u16),
}

impl Adjustment {
    pub fn apply(self, damage: u16) -> u16 {
        match self {
            Self::Times(factor) => damage.saturating_mul(factor),
            Self::Plus(more) => damage.saturating_add(more),
            Self::Minus(less) => damage.saturating_sub(less),
        }
    }
}

impl TryFrom<String> for Adjustment {
    type Error = String;

    fn try_from(printed: String) -> Result<Self, String> {
        let mut chars = printed.trim().chars();
        match (chars.next(), chars.as_str().trim().parse()) {
            (Some('×' | 'x' | 'X' | '*'), Ok(factor)) => Ok(Self::Times(factor)),
            (Some('+'), Ok(more)) => Ok(Self::Plus(more)),
            (Some('-' | '−' | '–'), Ok(less)) => Ok(Self::Minus(less)),
            _ => Err(format!("`{printed}` is not a value such as ×2, +20 or -30")),
        }
    }
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Times(factor) => write!(f, "×{factor}"),
            Self::Plus(more) => write!(f, "+{more}"),
            Self::Minus(less) => write!(f, "-{less}"),
        }
    }
}

impl From<Adjustment> for String {
    fn from(adjustment: Adjustment) -> Self {
        adjustment.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weakness_and_resistance_apply_as_printed() {
        let after = |printed: &str| Adjustment::try_from(printed.to_owned()).map(|it| it.apply(20));
        assert_eq!([after("x2"), after("+10"), after("-30")], [Ok(40), Ok(30), Ok(0)]);
        assert!(after("20").is_err());
    }
}
