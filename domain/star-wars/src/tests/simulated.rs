use std::collections::BTreeSet;
use std::sync::Arc;

use matchbook_core::{AnyCatalogue, Basis, Card, Catalogue, DeckList, Rules, Ruleset, Sender};
use matchbook_testkit::{check_planted_leak, check_prompts, check_simulated, corpus, sample};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::facts::{Allegiance, Facts, Kind};
use crate::pending::Awaiting;
use crate::stats::Stats;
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
        retreat attack hold roll reroll pass pass_on use_keyword use_ability play_battle resolve end_turn";
    let unused: Vec<_> = wanted.split(' ').filter(|kind| !used.contains(*kind)).collect();
    assert_eq!(unused, [""; 0]);
}

/// Two legal decks, of the Dark Side and the Light Side, with one each of cards whose text is read.
fn decks_of_read_cards(cards: &Catalogue<Facts>, seed: u64) -> Vec<Vec<u8>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut deck = |side| {
        let mut list = String::new();
        let units = Arena::ALL.map(|arena| (Kind::Unit, Some(arena), 14));
        let others = [
            (Kind::Battle, None, 12),
            (Kind::Mission, None, 4),
            (Kind::Location, None, 3),
            (Kind::Equipment, None, 1),
        ];
        for (kind, arena, count) in units.into_iter().chain(others) {
            let fits = |card: &&Card<Facts>| {
                let facts = card.facts().unwrap();
                let mut texts = crate::text::of(card.name(), facts).iter();
                facts.kind == kind
                    && facts.side.is_none_or(|it| it == side)
                    && arena.is_none_or(|arena| {
                        facts.arenas == [arena]
                            && facts.power.and(facts.speed).and(facts.health).is_some()
                    })
                    && texts.any(|it| it.program.is_ok() && !it.is_only_keywords())
            };
            let chosen = cards.iter().filter(fits).sample(&mut rng, count);
            list.extend(chosen.iter().map(|card| format!("1 {}\n", card.id())));
        }
        list.into_bytes()
    };
    vec![deck(Allegiance::Dark), deck(Allegiance::Light)]
}

/// Plays a match, and states the effects of every run that is open to a player. Gives their number.
fn check_every_run(catalogue: &Arc<dyn AnyCatalogue>, decks: &[Vec<u8>], seed: u64) -> usize {
    let mut bots = LAST.simulate(catalogue.clone(), decks, 1, seed).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut sender = Sender::offline(&**catalogue, &mut rng);
    let mut state = LAST.open(Default::default(), bots.opening(), &mut sender).unwrap().after;
    let mut stated = 0;
    while let Some(action) = bots.next(&state.prompt()).unwrap() {
        let sight = state.sight::<StarWars>().unwrap();
        let waiting = match sight.table.awaiting() {
            Awaiting::Resolution(it) => Some((it.seat, it.unit, it.text, None)),
            Awaiting::Trigger(_) => (sight.table.next_triggers().first())
                .map(|it| (it.seat, it.unit.clone(), it.text.clone(), Some(it.number))),
            _ => None,
        };
        if let Some((seat, unit, Some(text), trigger)) = &waiting {
            let runs = Stats::new(sight.table, sight.cards).runs(*seat, unit.as_ref(), text);
            for run in runs.iter().flatten().filter(|run| run.effects().next().is_some()) {
                let effects: Vec<_> = run.effects().collect();
                let resolve = json!({"type": "resolve", "seat": seat, "trigger": trigger, "effects": effects});
                let verdict = state
                    .decide(&[resolve.clone().into()], &mut sender)
                    .map(|it| it.events[0].basis);
                assert!(
                    verdict.as_ref().is_ok_and(|it| *it != Basis::Declared),
                    "seed {seed}: {text:?}: {resolve}: {verdict:?}"
                );
                stated += 1;
            }
        }
        state = state.decide(&[action.into()], &mut sender).unwrap().after;
    }
    stated
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn read_cards_of_every_set_have_the_shared_properties_and_each_run_passes_the_check() {
    let cards = Catalogue::new(lackey::read_cards(&corpus::files("star-wars/sets")).cards);
    let decks: Vec<_> = (0..sample(1, 100)).map(|seed| decks_of_read_cards(&cards, seed)).collect();
    let catalogue: Arc<dyn AnyCatalogue> = Arc::new(cards);
    let mut stated = 0;
    for (seed, decks) in (0..).zip(&decks) {
        stated += check_every_run(&catalogue, decks, seed);
        check_simulated(&LAST, &catalogue, decks, 1, seed);
    }
    println!("{stated} runs passed the check");
    assert!(stated > 0);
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
    let (mut won, mut checked, mut events) = (0, 0, 0);
    for seed in 0..matches {
        check_prompts(rules, &catalogue, &decks, seed);
        let played = check_simulated(rules, &catalogue, &decks, 1, seed);
        assert!(played.events.iter().all(|event| event.violations.is_empty()), "seed {seed}");
        checked += played.events.iter().filter(|event| event.basis == Basis::Checked).count();
        events += played.events.len();
        won += u64::from(played.summary.result.unwrap().reason == "arenas");
    }
    println!("{}: {won} of {matches} won in the arenas", rules.id());
    println!("{}: {checked} of {events} events are checked", rules.id());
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

#[test]
fn the_prompts_can_be_written_down() {
    for rules in [&EARLY, &LAST] {
        check_prompts(rules, &rules.demo_catalogue(), &[], 1);
    }
}
