//! Prints real texts beside their readings, for someone to compare who has not seen the grammar.
//!
//! `PAIRS` is how many, `SEED` picks them, and `SETS=sv,dp` keeps to sets whose ids begin so.

use std::env;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{REAL, Read};

fn setting(name: &str, default: u16) -> u16 {
    env::var(name).map_or(default, |it| it.parse().expect(name))
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn random_readings() {
    let sets = env::var("SETS").unwrap_or_default();
    let is_wanted = |it: &&Read| sets.split(',').any(|set| it.card.id().as_str().starts_with(set));
    let mut texts: Vec<_> = REAL.iter().filter(is_wanted).collect();
    texts.sort_by_key(|it| it.text);
    texts.dedup_by_key(|it| it.text);
    texts.shuffle(&mut ChaCha8Rng::seed_from_u64(setting("SEED", 1).into()));
    let pairs = setting("PAIRS", 3).into();
    assert!(texts.len() >= pairs, "only {} texts are read", texts.len());
    for (number, read) in (1..).zip(&texts[..pairs]) {
        println!("{number}. {read}\n");
    }
}
