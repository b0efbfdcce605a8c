use std::collections::BTreeSet;

use matchbook_core::Ruleset;
use matchbook_testkit::{check_planted_leak, check_simulated, sample};

use super::read::decks::{catalogue, theme_decks};
use super::*;

#[test]
fn diamond_and_pearl_has_the_shared_properties() {
    for seed in 0..3 {
        let played = check_simulated(&DP, &DP.demo_catalogue(), &[], 1, seed);
        assert!(played.secrecy_comparisons >= 10, "seed {seed}");
    }
}

#[test]
fn standard_has_the_shared_properties_over_a_series() {
    let played = check_simulated(&STANDARD, &STANDARD.demo_catalogue(), &[], 3, 0);
    assert!(played.summary.games.len() >= 2);
    assert!(played.secrecy_comparisons >= 20);
    assert!(played.events.iter().all(|event| event.violations.is_empty()));
}

#[test]
#[should_panic(expected = "can tell")]
fn a_planted_leak_breaks_the_secrecy_property() {
    check_planted_leak(&STANDARD);
}

#[test]
fn the_bots_finish_their_matches_and_use_every_action() {
    let mut used = BTreeSet::new();
    for (rules, seed) in (0..8).flat_map(|seed| [(&DP, seed), (&STANDARD, seed)]) {
        let mut bots = rules.simulate(rules.demo_catalogue(), &[], 1, seed).unwrap();
        while let Some(action) = bots.next(&bots.prompt()).unwrap() {
            used.insert(action["type"].as_str().unwrap().to_owned());
        }
    }
    let wanted = "shuffle cut recut draw_hand mulligan place bonus_draw toss choose_first reveal \
        draw bench attach_energy attach_tool evolve play_trainer use_ability retreat attack pass \
        checkup_flip take_prizes promote answer";
    let unused: Vec<_> = wanted.split(' ').filter(|kind| !used.contains(*kind)).collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn real_theme_decks_have_the_shared_properties() {
    let catalogue = catalogue();
    let legal = |deck: &Vec<u8>| {
        DP.check_deck(deck, &Value::Null, &**catalogue).is_ok_and(|it| it.problems.is_empty())
    };
    let decks: Vec<_> = theme_decks().into_iter().map(|deck| deck.1).filter(legal).collect();
    assert!(decks.len() >= 4, "{}", decks.len());
    for (pair, seed) in decks.chunks_exact(2).zip(0..sample(2, u64::MAX)) {
        check_simulated(&DP, catalogue, pair, 1, seed);
    }
}
