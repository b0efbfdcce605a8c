//! The games. Each is a folder here and a line in [`RULESETS`].

pub mod pokemon;
pub mod ss_anne;
pub mod star_wars;

use crate::record::Ruleset;

/// Every game and edition that can be recorded.
pub static RULESETS: &[&dyn Ruleset] =
    &[&pokemon::DP, &pokemon::STANDARD, &star_wars::EARLY, &star_wars::LAST, &ss_anne::SS_ANNE];

pub fn ruleset(id: &str) -> Option<&'static dyn Ruleset> {
    RULESETS.iter().copied().find(|ruleset| ruleset.id() == id)
}
