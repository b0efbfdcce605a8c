use std::collections::BTreeSet;

use matchbook_core::Ruleset;
use matchbook_testkit::{check_planted_leak, check_simulated, sample};

use crate::SS_ANNE;

#[test]
fn simulated_matches_end_with_gary_beaten_and_have_the_shared_properties() {
    let (mut seat_counts, mut comparisons, matches) = (BTreeSet::new(), 0, sample(12, 200));
    for seed in 0..matches {
        let played = check_simulated(&SS_ANNE, &SS_ANNE.demo_catalogue(), &[], 1, seed);
        assert_eq!(played.summary.result.unwrap().reason, "gary_beaten", "seed {seed}");
        assert!(played.events.iter().all(|event| event.violations.is_empty()), "seed {seed}");
        comparisons += played.secrecy_comparisons as u64;
        seat_counts.insert(played.summary.seats.len());
    }
    assert!(comparisons >= matches, "{comparisons} comparisons of secrecy");
    assert_eq!(Vec::from_iter(seat_counts), [2, 3, 4, 5, 6]);
}

#[test]
#[should_panic(expected = "can tell")]
fn a_planted_leak_breaks_the_secrecy_property() {
    check_planted_leak(&SS_ANNE);
}
