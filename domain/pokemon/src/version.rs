//! The rules that differ between versions of the rulesets. A match keeps the version that it
//! opened under, so every such rule is asked for here.

use matchbook_core::{Seat, Setup};

use super::{Edition, Pokemon};

/// The version that new matches get.
pub const CURRENT: u32 = 2;

/// The most piles that a cut can have. More count as a shuffle.
pub fn most_piles_in_a_cut(setup: &Setup<Pokemon>) -> u8 {
    if setup.edition == Edition::Standard && setup.version >= 2 { 2 } else { 3 }
}

/// The seat that chooses who starts game 1 without a flip, in a match of a tournament's cut.
pub fn seed_that_chooses(setup: &Setup<Pokemon>) -> Option<Seat> {
    setup.higher_seed.filter(|_| setup.version >= 2)
}

/// Whether a game beyond `best_of` is a tiebreaker game, won by the first lead in Prizes.
pub fn extra_game_is_a_tiebreaker(setup: &Setup<Pokemon>) -> bool {
    setup.version >= 2
}

/// Whether Knock Outs are judged for a Pokémon whose printings differ in HP.
pub fn judges_hp_ranges(setup: &Setup<Pokemon>) -> bool {
    setup.version >= 2
}
