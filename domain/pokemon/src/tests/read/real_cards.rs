//! The bots with decks of real cards.
//!
//! `MATCHBOOK_FULL=1` plays all the matches, and `SEEDS=3,17` only those of the random decks.
//! `STORY=1` prints the events of the latter.

use std::panic::{AssertUnwindSafe, catch_unwind};

use matchbook_core::Game as _;
use matchbook_testkit::{check_simulated, sample};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::bots::Watched;
use super::decks::{self, catalogue, theme_decks};
use super::*;
use crate::{Edition, corpus, text};

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_skull_charge_against_armor_fortress() {
    let is_wanted = |name: &str| ["Skull Charge", "Armor Fortress"].contains(&name);
    let lists = theme_decks().into_iter().filter(|deck| is_wanted(&deck.0)).map(|deck| deck.1);
    // The data gives Armor Fortress eight of the Special Energy that has the basic one's name.
    let mended = |list| String::from_utf8(list).unwrap().replace("dp2-120", "dp1-130").into_bytes();
    figures(&DP, &Vec::from_iter(lists.map(mended)));
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_two_standard_decks_against_each_other() {
    let list = |name| corpus::read(&format!("pokemon/decklists/{name}.txt"));
    figures(&STANDARD, &["ptcgl-energy-pseudo-set", "ptcgl-german-labels"].map(list));
}

fn figures(rules: &'static Rules<Pokemon>, lists: &[Vec<u8>]) {
    assert_eq!(lists.len(), 2);
    let decks = lists.iter().map(|list| Pokemon::read_deck(list, corpus::catalogue()).unwrap().0);
    let cards: Vec<_> = decks.flat_map(|deck| deck.entries).map(|entry| entry.card).collect();
    assert!(cards.iter().all(|card| card.facts().is_some()));
    let texts = cards.iter().flat_map(text::printed).map(|it| (it.text, it.program.is_ok()));
    let texts = std::collections::BTreeMap::from_iter(texts);
    let read = texts.values().filter(|&&is_read| is_read).count();
    println!("{read} of {} distinct texts are run as programs", texts.len());
    texts.iter().filter(|it| !it.1).for_each(|it| println!("  unread: {}", it.0));

    let (matches, mut comparisons) = (sample(2, 200), 0);
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    let mut count = |what: String| *counts.entry(what).or_default() += 1;
    for seed in 0..matches {
        let played = check_simulated(rules, catalogue(), lists, 1, seed);
        comparisons += played.secrecy_comparisons;
        count(format!("games ended by {}", played.summary.games[0].reason.as_ref().unwrap()));
        for event in &played.events {
            assert!(event.violations.is_empty(), "seed {seed}: {}", event.text);
            count(format!("events {}", json!(event.basis).as_str().unwrap()));
            if matches!(&*event.kind, "asked" | "triggered" | "turn_began") {
                count(event.kind.to_string());
            }
        }
    }
    println!("{matches} matches, {comparisons} secrecy comparisons: {counts:#?}");
    assert!(read * 100 >= texts.len() * 95);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn random_decks_are_played_by_prompts_that_agree_with_the_checks() {
    let seeds = match std::env::var("SEEDS") {
        Ok(seeds) => seeds.split(',').map(|seed| seed.parse().unwrap()).collect(),
        Err(_) => Vec::from_iter(0..sample(6, 1000)),
    };
    let (mut failed, mut stated, mut questions) = (Vec::new(), 0, 0);
    for &seed in &seeds {
        match catch_unwind(AssertUnwindSafe(|| play_random_decks(seed))) {
            Ok((plays, asked)) => (stated, questions) = (stated + plays, questions + asked),
            Err(_) => {
                println!("That was seed {seed}.");
                failed.push(seed);
            }
        }
    }
    println!("{} games, {questions} questions, {stated} plays stated at once", seeds.len());
    assert_eq!(failed, [0; 0]);
}

/// Gives how many plays were stated at once, and how many questions were asked.
fn play_random_decks(seed: u64) -> (usize, usize) {
    let (rules, edition) = match seed % 2 {
        0 => (&STANDARD, Edition::Standard),
        _ => (&DP, Edition::Dp),
    };
    let catalogue = if seed % 6 < 2 { catalogue() } else { decks::eager_catalogue() };
    let cards = Rules::<Pokemon>::typed(&**catalogue).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let lists = [(); 2].map(|()| decks::random(cards, edition, &mut rng));
    let game = Watched::play((rules, "read"), catalogue, &lists, seed);
    if std::env::var_os("STORY").is_some() {
        game.events().for_each(|event| println!("{}", event.text));
    }
    (agreement::check(&game), game.events().filter(|event| event.kind == "asked").count())
}
