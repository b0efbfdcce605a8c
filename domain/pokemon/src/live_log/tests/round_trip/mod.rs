//! Bots play real cards, the game is written out as a battle log, and the log is imported.
//!
//! `SEEDS=3,17` plays only those games, and `KEEP=DIR` saves each log that has a fault.

mod sentences;
mod set_up;
mod turns;
mod writer;

use std::sync::{Arc, LazyLock};

use matchbook_core::Game as _;
use matchbook_testkit::sample;

use self::sentences::{LANGUAGES, Language};
use self::writer::{Moment, Writer};
use super::figures::in_parallel;
use super::*;
use crate::tests::read::{Watched, random_deck};
use crate::{Edition, Secret, evolve};

static CARDS: LazyLock<Arc<dyn AnyCatalogue>> =
    LazyLock::new(|| Arc::new(Catalogue::new(corpus::both_sources().iter().cloned())));

fn moments(game: &Watched) -> Vec<Moment> {
    let (cards, mut moments) = (game.last.cards::<Pokemon>().unwrap(), Vec::new());
    for (before, _, events) in &game.steps {
        let mut table = before.looking_ahead::<Pokemon, _>(|it| it.table.clone()).unwrap();
        for view in events {
            let Ok(event) = serde_json::from_str::<Event>(view.data.get()) else { continue };
            let secret =
                view.secret.as_ref().map(|it| serde_json::from_str::<Secret>(it.get()).unwrap());
            let before = table.clone();
            evolve::evolve(&mut table, &event, secret.as_ref(), cards);
            // The client lists the cards that come into the exporter's hand or leave it.
            let mut hands = game.hands.range(..=view.seq).rev().map(|(_, hand)| hand.clone());
            let (mut more, mut fewer) = (hands.next().unwrap(), hands.next().unwrap_or_default());
            if more.len() < fewer.len() {
                std::mem::swap(&mut more, &mut fewer);
            }
            more.retain(|card| {
                fewer.iter().position(|it| it == card).map(|at| fewer.remove(at)).is_none()
            });
            moments.push(Moment { event, hidden: more, table: before });
        }
    }
    moments
}

/// The faults of one game in each of these languages.
fn round_trip(lists: &[Vec<u8>], seed: u64, languages: &[usize]) -> Vec<String> {
    let game = Watched::play((&STANDARD, "read"), &CARDS, lists, seed);
    let (moments, played) = (moments(&game), game.last.summary().games.remove(0));
    // The client plays Sudden Death, where the bots play a whole tiebreaker game.
    if moments.iter().any(|it| matches!(it.event, Event::TiebreakBegan { .. })) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for &language in languages {
        let mut writer = Writer {
            language: Language(language),
            cards: game.last.cards::<Pokemon>().unwrap(),
            is_later_client: seed % 2 == 1,
            lines: Vec::new(),
            pending: Vec::new(),
            actor: Seat(0),
        };
        writer.write(&moments);
        writer.end(played.winner.unwrap(), played.reason.as_ref().unwrap());
        let (text, name) =
            (writer.lines.join("\n"), format!("{seed}-{}.txt", LANGUAGES[language].0));
        let imported = LiveLog::parse(text.as_bytes()).and_then(|log| import_with(&log, &**CARDS));
        let faults = match &imported {
            Ok(imported) => {
                let games = imported.outcome.after.summary().games;
                let result =
                    (games != [played.clone()]).then(|| format!("0: the result is {games:?}"));
                explained_faults(imported).into_iter().chain(result).collect()
            }
            Err(error) => vec![format!("0: {error}")],
        };
        if let Some(folder) = std::env::var_os("KEEP").filter(|_| !faults.is_empty()) {
            std::fs::write(std::path::Path::new(&folder).join(&name), &text).unwrap();
        }
        found.extend(faults.iter().map(|fault| format!("{name}:{fault}")));
    }
    found
}

fn seeds(quick: u64, full: u64) -> Vec<u64> {
    match std::env::var("SEEDS") {
        Ok(seeds) => seeds.split(',').map(|seed| seed.parse().unwrap()).collect(),
        Err(_) => Vec::from_iter(0..sample(quick, full)),
    }
}

/// Prints the faults, and gives the percentage of games that have none.
fn report(title: &str, faults: &[Vec<String>]) -> usize {
    let clean = faults.iter().filter(|it| it.is_empty()).count();
    faults.concat().iter().for_each(|fault| println!("{fault}"));
    println!("{title}: {clean} of {} games come back whole", faults.len());
    100 * clean / faults.len()
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_round_trips_with_real_decks() {
    let is_standard = |list: &Vec<u8>| {
        let (deck, _) = Pokemon::read_deck(list, corpus::both_sources()).unwrap();
        let is_current = |facts: &Facts| {
            facts.regulation_mark.is_some() || facts.kind != Some(crate::Kind::Pokemon)
        };
        deck.cards().count() == 60 && deck.cards().all(|card| card.facts().is_some_and(is_current))
    };
    let lists = corpus::files("pokemon/decklists").into_iter().map(|(_, list)| list);
    let lists: Vec<_> = lists.filter(is_standard).collect();
    let faults = in_parallel(&seeds(2, 500), |&seed| {
        let list = |number: u64| lists[usize::try_from(number).unwrap() % lists.len()].clone();
        let pair = [list(seed / 2), list(seed / 2 / u64::try_from(lists.len()).unwrap() + 1)];
        round_trip(&pair, seed, &Vec::from_iter(0..LANGUAGES.len()))
    });
    assert_eq!(report(&format!("Round trips with {} real decks", lists.len()), &faults), 100);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_round_trips_with_random_decks() {
    let faults = in_parallel(&seeds(4, 500), |&seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let lists =
            [0, 1].map(|_| random_deck(corpus::both_sources(), Edition::Standard, &mut rng));
        round_trip(&lists, seed, &[0])
    });
    assert!(report("Round trips with random decks, in English", &faults) >= 90);
}
