use std::collections::BTreeSet;

use matchbook_core::Card;
use matchbook_testkit::{corpus, fuzz, sample};

use super::*;
use crate::text::{self, Aspect, Text};

fn card(kind: &str, text: &str) -> Card<Facts> {
    let header = DEMO_SET.lines().next().unwrap();
    let set = format!("{header}\nKell Arno (A)\tD\t{kind}\tOfficer\t1\t10\t1\t1\t{text}");
    lackey::read_cards(&[(String::new(), set.into())]).cards.remove(0)
}

fn texts(card: &Card<Facts>) -> &[Text] {
    text::of(card.name(), card.facts().unwrap())
}

fn reading(kind: &str, text: &str) -> Option<String> {
    texts(&card(kind, text))[0].reading()
}

#[test]
fn phrases_combine_into_sentences_that_no_card_has() {
    for (kind, text, said) in [
        (
            "Character",
            "As long as Kell is tapped, each of your opponent's non-Droid Characters gets -20 speed and Stun 1.",
            "Each non-Droid Character unit of your opponent's gets -20 speed and Stun 1 as long as this unit is tapped.",
        ),
        (
            "Battle",
            "Pay 3 Force -> Choose a player. That player draws 2 cards, then loses 1 Force.",
            "Pay 3 Force: choose a player; then that player draws 2 cards; then that player loses 1 Force.",
        ),
        (
            "Character",
            "[tap] -> Draw a card, then gain 2 Force. Play only during your build step.",
            "Only during your build step, tap this unit: you draw 1 card; then you gain 2 Force.",
        ),
        (
            "Ground",
            "When the battle phase ends, if you have no other Walkers, retreat this unit unless you pay 2 Force.",
            "When the battle phase ends, if there is no other Walker unit of yours, you may pay 2 Force; otherwise retreat this unit.",
        ),
    ] {
        assert_eq!(reading(kind, text).as_deref(), Some(said));
    }
}

#[test]
fn a_text_is_read_whole_or_not_at_all() {
    assert!(reading("Character", "[tap] -> Draw a card.").is_some());
    for text in [
        "[tap] -> Draw a card. Then sing.",
        "[tap] -> Draw a card (if it is raining).",
        "[tap] -> Draw a card. Each of your units gets +1 power.",
        "[tap] -> Tap that unit.",
        "[tap] -> Kell gets +X power for this attack.",
        "Each of your Stromtroopers gets +1 power.",
        "When your build step starts, Kell gets +1 power for this attack.",
        "Pay 1 Force -> Prevent 1 damage to Kell. Play only once per turn.",
        "[Pilot] Speeder Pilot. The Speeder gets \"[tap] -> Untap Kell.\"",
    ] {
        assert_eq!(reading("Character", text), None, "{text}");
    }
}

#[test]
fn abilities_without_dividers_are_told_apart() {
    let card = card(
        "Character",
        "Kell sings. Pay 2 Force -> Evade 1 (Prevent 1 damage. Pay 1 Force -> No.); Tap -> Draw a card.",
    );
    let read: Vec<_> = texts(&card).iter().map(|it| it.program.is_ok()).collect();
    assert_eq!(read, [false, true, true]);
}

#[test]
fn a_card_lists_its_texts_with_their_readings() {
    let card = card("Ground", "Armor | It sings.");
    assert_eq!(
        json!(<StarWars as matchbook_core::Game>::texts(&card)),
        json!([
            {"name": "Kell Arno (A)", "text": "Armor", "reading": "This card has Armor."},
            {"name": "Kell Arno (A)", "text": "It sings.", "reading": null},
        ])
    );
}

#[test]
fn an_unread_text_reaches_what_it_names_and_a_strange_keyword_everything() {
    let reaches = |text, aspect| {
        texts(&card("Ground", text))[0].program.as_ref().unwrap_err().includes(aspect)
    };
    assert!(reaches("Speeders have twice the power.", Aspect::Power));
    assert!(!reaches("Speeders have twice the power.", Aspect::Speed));
    assert!(reaches("Focus 2", Aspect::Speed));
}

/// If the text has one of the first phrases, the reading has one of the second.
const MARKS: [(&str, &str); 16] = [
    ("if|as long as", "if|as long as|only when"),
    ("unless|instead", "otherwise"),
    ("may", "may"),
    ("only", "only"),
    ("other|another", "other"),
    ("each", "each"),
    ("up to", "up to"),
    ("all", "all|any arena"),
    ("until|for this attack|for that attack", "until|for this attack"),
    ("when|whenever", "when"),
    ("can't|doesn't|no", "can't|not|no|undamaged"),
    ("untapped", "untapped"),
    ("attacking", "attacking"),
    ("of your opponent's", "opponent's"),
    ("one of your|each of your", "yours|opponent's"),
    ("[tap]|tap", "tap"),
];

fn check_nothing_is_dropped(card: &Card<Facts>) {
    let words = |text: &str| format!(" {}", text::words(text, card.name(), card.facts().unwrap()));
    let numbers = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_ascii_digit())
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect()
    };
    for text in texts(card) {
        let Some(reading) = text.reading() else { continue };
        let (printed, said) = (words(&text.printed), words(&reading));
        let mut left = numbers(&said);
        for number in numbers(&printed) {
            let at = left.iter().position(|it| *it == number);
            left.remove(at.unwrap_or_else(|| panic!("{number} of {printed}\nis not in {reading}")));
        }
        let has =
            |text: &str, marks: &str| marks.split('|').any(|it| text.contains(&format!(" {it} ")));
        for (mark, echo) in MARKS {
            assert!(
                !has(&printed, mark) || has(&said, echo),
                "{mark} of {printed}\nis not in {reading}"
            );
        }
    }
}

#[test]
fn a_reading_keeps_every_number_and_condition() {
    CARDS.iter().for_each(check_nothing_is_dropped);
    assert!(CARDS.iter().flat_map(texts).filter(|it| it.program.is_ok()).count() > 50);
}

/// Senders can describe cards of their own, so no text may panic or make a huge program.
#[test]
fn a_damaged_text_is_unread_or_makes_a_small_program_that_can_be_said() {
    let cards = CARDS.iter().filter_map(|card| Some((card.name(), card.facts()?)));
    let (mut count, mut read) = (0, 0);
    for (name, facts) in cards.filter(|(_, facts)| !facts.text.is_empty()) {
        // The fuzzer empties a few lines at most, and borrows words from the others.
        let sheet = [facts.text.as_str(); 6].join("\n");
        for bytes in fuzz::mutants(&sheet, sample(10, 1000)) {
            let sheet = String::from_utf8_lossy(&bytes);
            for line in sheet.lines().filter(|line| *line != facts.text) {
                let damaged =
                    Facts { text: line.into(), compiled: Default::default(), ..facts.clone() };
                let texts = text::of(name, &damaged).iter();
                for text in texts.filter(|it| !facts.text.contains(&it.printed)) {
                    count += 1;
                    let Some(reading) = text.reading() else { continue };
                    assert!(reading.len() < 50 * line.len() + 50, "{line}");
                    read += 1;
                }
            }
        }
    }
    println!("{read} of {count} damaged texts were read");
    assert!(read * 50 > count);
}

fn real_cards() -> Catalogue<Facts> {
    Catalogue::new(lackey::read_cards(&corpus::files("star-wars/sets")).cards)
}

/// `LIST=readings` also prints each text with its reading.
#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn the_readings_of_real_cards_keep_every_number_and_condition() {
    let is_listed = std::env::var("LIST").is_ok_and(|wanted| wanted == "readings");
    for card in real_cards().iter() {
        for text in texts(card).iter().filter(|it| is_listed && !it.is_only_keywords()) {
            if let Some(reading) = text.reading() {
                println!("{}\t{}\t{reading}", card.name(), text.printed);
            }
        }
        check_nothing_is_dropped(card);
    }
}

/// Prints how much is read, and gives the share of all texts. Two texts are the same if their
/// words are, apart from case, reminders, the card's own name and a last full stop. One that is
/// unread on any card counts as unread.
fn share_read(of: &str, cards: &[&Card<Facts>]) -> f64 {
    let [mut all, mut unread, mut keywords, mut boxes, mut unread_boxes] =
        [(); 5].map(|()| BTreeSet::new());
    for card in cards.iter().filter(|card| !texts(card).is_empty()) {
        let key = |text: &str| {
            text::words(text, card.name(), card.facts().unwrap())
                .trim_end_matches(['.', ' '])
                .to_owned()
        };
        let whole = key(&card.facts().unwrap().text);
        for text in texts(card) {
            all.insert(key(&text.printed));
            if text.program.is_err() {
                unread.insert(key(&text.printed));
                unread_boxes.insert(whole.clone());
            } else if text.is_only_keywords() {
                keywords.insert(key(&text.printed));
            }
        }
        boxes.insert(whole);
    }
    let share = |what: &str, total: usize, unread: usize| {
        let share = 100.0 * (total - unread) as f64 / total as f64;
        println!(
            "Star Wars, {of}: {} of {total} {what} are read whole ({share:.1}%)",
            total - unread
        );
        share
    };
    let figure = share("distinct texts", all.len(), unread.len());
    share(
        "that are more than keywords",
        all.len() - keywords.difference(&unread).count(),
        unread.len(),
    );
    share("distinct text boxes", boxes.len(), unread_boxes.len());
    figure
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_texts_read() {
    let cards = real_cards();
    let mut lists = corpus::files("star-wars/decks");
    lists.retain(|(path, _)| path.ends_with(".txt"));
    assert_eq!(lists.len(), 10);
    let decks: Vec<_> =
        lists.iter().map(|(_, list)| lackey::read_deck(list, &cards).unwrap().0).collect();
    let listed: Vec<_> =
        decks.iter().flat_map(|deck| deck.cards()).filter(|it| it.facts().is_some()).collect();
    assert!(share_read("the ten lists", &listed) >= 60.0);
    share_read("all sets", &cards.iter().collect::<Vec<_>>());
}
