//! Finds the names that a mistyped one may have meant.

use std::cell::Cell;

use super::{CardFacts, Catalogue};
use crate::name_key;

/// The least Jaro-Winkler similarity of a name that is offered.
const NEAR: f64 = 0.75;
const LONGEST_KEY: usize = 64;
/// A list with more unknown names than this is of other cards altogether, and searching for each
/// would let anyone keep the server busy.
const HINTS_IN_A_LIST: u8 = 20;

impl<F: CardFacts> Catalogue<F> {
    /// Up to three names, the likeliest first.
    pub fn nearest(&self, name: &str) -> Vec<&str> {
        let key: String = name_key(name).chars().take(LONGEST_KEY).collect();
        let typed = Letters::of(&key);
        let mut scored: Vec<_> = (self.keyed_names())
            .filter(|(other, _)| typed.may_be_near(&Letters::of(other)))
            .map(|(other, name)| (strsim::jaro_winkler(&key, other), name))
            .filter(|(score, _)| *score > NEAR)
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        scored.into_iter().take(3).map(|(_, name)| name).collect()
    }
}

/// Gives the nearest names for the first unknown lines of one list.
pub struct Hints<'a, F> {
    catalogue: &'a Catalogue<F>,
    left: Cell<u8>,
}

impl<'a, F: CardFacts> Hints<'a, F> {
    pub fn new(catalogue: &'a Catalogue<F>) -> Self {
        Self { catalogue, left: Cell::new(HINTS_IN_A_LIST) }
    }

    pub fn nearest(&self, name: &str) -> Vec<&'a str> {
        let Some(left) = self.left.get().checked_sub(1) else { return Vec::new() };
        self.left.set(left);
        self.catalogue.nearest(name)
    }
}

/// Enough of a name to rule most others out, far more quickly than comparing them.
struct Letters {
    length: u32,
    first: Option<char>,
    /// A bit for each letter that it has. Rare letters share a bit.
    used: u64,
}

impl Letters {
    fn of(key: &str) -> Self {
        let empty = Self { length: 0, first: key.chars().next(), used: 0 };
        key.chars().fold(empty, |so_far, letter| Self {
            length: so_far.length + 1,
            used: so_far.used | 1 << (u32::from(letter) % u64::BITS),
            ..so_far
        })
    }

    fn may_be_near(&self, name: &Self) -> bool {
        let matching = |a: &Self, b: &Self| a.length - (a.used & !b.used).count_ones();
        let most = f64::from(matching(self, name).min(matching(name, self)));
        let jaro = (most / f64::from(self.length) + most / f64::from(name.length) + 1.0) / 3.0;
        // Winkler rewards a common start, by up to 0.4 of what is missing.
        let bonus = if self.first == name.first { 0.4 * (1.0 - jaro) } else { 0.0 };
        // What is typed may be the start of a long name, but a short name is no slip for a long one.
        jaro + bonus >= NEAR && self.length <= 2 * name.length + 8
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::{Letters, NEAR};

    #[test]
    fn no_near_name_of_a_like_length_is_ruled_out() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut name = || -> String {
            (0..rng.random_range(1..10)).map(|_| rng.random_range('a'..'i')).collect()
        };
        let (mut near, mut ruled_out) = (0, 0);
        for _ in 0..5000 {
            let (a, b) = (name(), name());
            let may_be = Letters::of(&a).may_be_near(&Letters::of(&b));
            let is = strsim::jaro_winkler(&a, &b) > NEAR;
            assert!(may_be || !is, "{a} and {b}");
            (near, ruled_out) = (near + u32::from(is), ruled_out + u32::from(!may_be));
        }
        assert!(near > 50 && ruled_out > 1000, "{near} near, {ruled_out} ruled out");
    }
}
