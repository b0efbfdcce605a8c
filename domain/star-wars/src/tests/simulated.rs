use std::collections::BTreeSet;
use std::sync::Arc;

use matchbook_core::{AnyCatalogue, Card, Catalogue, DeckList, Rules, Ruleset};
use matchbook_testkit::{check_planted_leak, check_simulated, corpus, sample};

use crate::facts::{Facts, Kind};
use crate::{Arena, EARLY, LAST, StarWars, lackey};

#[test]
fn the_2002_rules_have_the_shared_properties() {
    let played = check_simulated(&EARLY, &EARLY.demo_catalogue(), &[], 1, 0);
    assert!(played.secrecy_comparisons >= 20);
}

#[test]
fn the_2005_rules_have_the_shared_properties() {
    let played = check_simulated(&LAST, &LAST.demo_catalogue(), &[], 1, 1);
    assert!(played.secrecy_comparisons >= 20);
}

#[test]
#[should_panic(expected = "can tell")]
fn a_planted_leak_breaks_the_secrecy_property() {
    check_planted_leak(&LAST);
}

#[test]
fn the_bots_finish_their_matches_and_use_the_main_actions() {
    let mut used = BTreeSet::new();
    for (rules, seed) in (0..5).flat_map(|seed| [(&EARLY, seed), (&LAST, seed)]) {
        let mut bots = rules.simulate(rules.demo_catalogue(), &[], 1, seed).unwrap();
        while let Some(action) = bots.next(&bots.prompt()).unwrap() {
            used.insert(action["type"].as_str().unwrap().to_owned());
        }
    }
    let wanted = "draw_hand exchange place place_unfinished draw build_roll build deploy end_build \
        retreat attack hold roll reroll pass pass_on use_keyword play_battle resolve end_turn";
    let unused: Vec<_> = wanted.split(' ').filter(|kind| !used.contains(*kind)).collect();
    assert_eq!(unused, [""; 0]);
}

fn check_published(rules: &'static Rules<StarWars>) {
    let cards = Catalogue::new(lackey::read_cards(&corpus::files("star-wars/sets")).cards);
    let mut decks = Vec::new();
    for (_, list) in corpus::files("star-wars/decks") {
        let (deck, unknown) = lackey::read_deck(&list, &cards).unwrap();
        if unknown.is_empty() {
            decks.push(if rules.id() == EARLY.id() {
                without_locations(&deck, &cards)
            } else {
                list
            });
        }
    }
    assert_eq!(decks.len(), 9);
    let catalogue: Arc<dyn AnyCatalogue> = Arc::new(cards);
    let matches = sample(1, 200);
    let mut won = 0;
    for seed in 0..matches {
        let played = check_simulated(rules, &catalogue, &decks, 1, seed);
        assert!(played.events.iter().all(|event| event.violations.is_empty()), "seed {seed}");
        won += u64::from(played.summary.result.unwrap().reason == "arenas");
    }
    println!("{}: {won} of {matches} won in the arenas", rules.id());
    assert!(won * 10 >= matches * 9);
}

/// Each Location gives way to a unit of the deck's scarcest type: the first by name that it lacks.
fn without_locations(deck: &DeckList<Facts>, catalogue: &Catalogue<Facts>) -> Vec<u8> {
    let facts = |card: &Card<Facts>| card.facts().unwrap().clone();
    let side = deck.cards().find_map(|card| facts(card).side);
    let mut cards: Vec<_> = deck.cards().filter(|it| facts(it).kind != Kind::Location).collect();
    while cards.len() < deck.cards().count() {
        let is_in = |card, arena| facts(card).kind == Kind::Unit && facts(card).arenas == [arena];
        let count = |&arena: &Arena| cards.iter().filter(|card| is_in(card, arena)).count();
        let arena = Arena::ALL.into_iter().min_by_key(count).unwrap();
        let mut units =
            catalogue.iter().filter(|card| is_in(card, arena) && facts(card).side == side);
        cards.push(units.find(|card| cards.iter().all(|it| it.key() != card.key())).unwrap());
    }
    cards.iter().map(|card| format!("1 {}\n", card.id())).collect::<String>().into()
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn published_decks_have_the_shared_properties_in_2002() {
    check_published(&EARLY);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn published_decks_have_the_shared_properties_in_2005() {
    check_published(&LAST);
}
