//! The games that can be recorded.

use std::sync::LazyLock;

use matchbook_core::Ruleset;

/// Each game is a crate, and one line here registers it. The lines take references, because a copy
/// of a list would make this crate compile the game again.
#[rustfmt::skip]
static GAMES: &[&[&dyn Ruleset]] = &[
    &matchbook_pokemon::RULESETS,
    &matchbook_star_wars::RULESETS,
    &matchbook_ss_anne::RULESETS,
];

/// Every edition of every game.
pub static RULESETS: LazyLock<Vec<&dyn Ruleset>> = LazyLock::new(|| GAMES.concat());

pub fn ruleset(id: &str) -> Option<&'static dyn Ruleset> {
    RULESETS.iter().copied().find(|ruleset| ruleset.id() == id)
}
