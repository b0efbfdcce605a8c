//! Changes each text a little, and expects another reading or none.
//!
//! Readings are compared because programs also differ in the sentences that they quote.

use std::sync::LazyLock;

use matchbook_core::Card;
use matchbook_testkit::sample;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use regex::Regex;

use super::repeats::{blanked, sentences};
use super::{INVENTED, REAL, Read, assert_at_most, printed, regex};

const TYPES: [&str; 9] = [
    "Grass",
    "Fire",
    "Water",
    "Lightning",
    "Psychic",
    "Fighting",
    "Darkness",
    "Metal",
    "Colorless",
];
const CONDITIONS: [&str; 5] = ["Asleep", "Burned", "Confused", "Paralyzed", "Poisoned"];
const SIDES: [&str; 2] = ["your opponent's", "your"];
const CAPITAL_SIDES: [&str; 2] = ["Your opponent's", "Your"];
const SWAPS: [&[&str]; 4] = [&TYPES, &CONDITIONS, &SIDES, &CAPITAL_SIDES];

/// Every text that differs by one number, one word or one sentence, after what was changed.
fn mutants(text: &str, random: &mut ChaCha8Rng) -> Vec<(String, String)> {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| regex(&format!("[0-9]+|{}", SWAPS.concat().join("|"))));
    let mut mutants = Vec::new();
    for found in WORDS.find_iter(&blanked(text)) {
        let word = found.as_str();
        let other = match word.parse::<u32>() {
            Ok(number) => (number + if number % 10 == 0 { 10 } else { 1 }).to_string(),
            Err(_) => {
                let kind = SWAPS.iter().find(|kind| kind.contains(&word)).unwrap();
                let others: Vec<_> = kind.iter().filter(|other| **other != word).collect();
                others.choose(random).unwrap().to_string()
            }
        };
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let next: String = after.chars().take(25).collect();
        mutants.push((format!("{word} -> {other}{next}"), format!("{before}{other}{after}")));
    }
    for sentence in sentences(text) {
        mutants.push((format!("without {sentence}"), text.replacen(sentence, "", 1)));
    }
    mutants
}

/// The reading of the same card with other words in place of this text.
fn reading_with(read: &Read, text: &str) -> Option<String> {
    let mut facts = read.card.facts()?.clone();
    let attacks = facts.attacks.iter_mut().flatten().map(|it| &mut it.wording);
    let abilities = facts.abilities.iter_mut().flatten().map(|it| &mut it.wording);
    for wording in attacks.chain(abilities).chain([&mut facts.wording]) {
        *wording = (wording.as_deref() == Some(read.text)).then(|| text.trim().into());
    }
    let card = Card::new(read.card.id().clone(), read.card.name(), Some(facts));
    let program = printed(&card).into_iter().next()?.program;
    program.as_ref().as_ref().ok().map(ToString::to_string)
}

/// The changes that `reader` does not notice.
fn unnoticed(read: &Read, reader: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let text = read.text;
    let reading = reader(text);
    let mut mutants = mutants(text, &mut ChaCha8Rng::seed_from_u64(text.len() as u64));
    mutants.retain(|(_, mutant)| reader(mutant) == reading);
    mutants.into_iter().map(|(change, _)| change).collect()
}

#[test]
fn a_changed_text_has_another_reading_or_none() {
    assert_at_most(0, &*INVENTED, |read| unnoticed(read, |text| reading_with(read, text)));
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn a_changed_real_text_has_another_reading_or_none() {
    let texts = REAL.sample(&mut ChaCha8Rng::seed_from_u64(1), sample(400, REAL.len()));
    assert_at_most(20, texts, |read| unnoticed(read, |text| reading_with(read, text)));
}

#[test]
fn a_reader_that_skips_something_is_noticed() {
    let careless: [fn(&str) -> String; 4] = [
        |text| text.replace("40", "30"),
        |text| CONDITIONS.iter().fold(text.to_owned(), |text, it| text.replace(it, "Asleep")),
        |text| text.replace("your opponent's", "your"),
        |text| sentences(text).first().copied().unwrap_or_default().to_owned(),
    ];
    for skip in careless {
        let is_noticed = |read: &Read| {
            let reader = |text: &str| reading_with(read, &skip(text));
            reader(read.text).is_some() && !unnoticed(read, reader).is_empty()
        };
        assert!(INVENTED.iter().any(is_noticed));
    }
}
