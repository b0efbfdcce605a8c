use matchbook_core::{Game, Ruleset};
use matchbook_testkit::{fuzz, savings};
use serde_json::json;

use super::*;
use crate::corpus;
use crate::{Edition, Pokemon, STANDARD};

fn check_deck(deck: &DeckList<Facts>) -> Vec<DeckProblem> {
    Pokemon::check_deck(Edition::Standard, &Default::default(), deck)
}

fn catalogue() -> Catalogue<Facts> {
    let card = |id, name, kind, print| {
        let card = json!({"id": id, "name": name, "facts": {"kind": kind, "print": print}});
        serde_json::from_value(card).unwrap()
    };
    Catalogue::new([
        card("x1-1", "Flabé", "pokemon", "XON 1"),
        card("x1tg-TG05", "Flabé", "pokemon", "XON TG05"),
        card("swshp-SWSH009", "Flabé LV.X", "pokemon", "PR-SW SWSH009"),
        card("x1-2", "Ann's Gear 3.0", "item", "XON 2"),
        card("x1-4", "Nib ♀", "pokemon", "XON 4"),
        card("x1-5", "Moth ex", "pokemon", "XON 5"),
        card("base4-8", "Relic", "pokemon", "B2 8"),
        card("pop3-8", "Relic", "pokemon", "NONE 8"),
        card("x1-3", "Metal Energy", "special_energy", "XON 3"),
    ])
}

fn read(text: &str) -> (Vec<String>, Vec<(&'static str, Option<u32>)>) {
    let (deck, problems) = read_deck(text.as_bytes(), &catalogue()).unwrap();
    let entries = deck.entries.iter().map(|entry| format!("{} {}", entry.count, entry.card.id()));
    (entries.collect(), problems.iter().map(|problem| (problem.code, problem.line)).collect())
}

#[test]
fn every_dialect_names_its_card() {
    for (line, entry) in [
        ("4 Flabé XON 1", "4 x1-1"),
        ("* 4  flabe\txon 001 PH", "4 x1-1"),
        ("4x Flabé x1-1", "4 x1-1"),
        ("4 x1-1", "4 x1-1"),
        ("4 Flabé (XON 1)", "4 x1-1"),
        ("4 Flabé XON #1/98 RH", "4 x1-1"),
        ("Flabé XON 1 x4", "4 x1-1"),
        ("4 Flabé", "4 Flabé"),
        ("4 Flabé LV.12 XON 1", "4 x1-1"),
        ("4 Flabé Lv. 12", "4 Flabé"),
        ("4 Flabé δ", "4 Flabé"),
        ("2 Ann's Gear 3.0 (Aunt Bea) OLD 77", "2 x1-2"),
        ("3 Nib F", "3 x1-4"),
        ("3 Nib-F XON 4", "3 x1-4"),
        ("3 Moth-ex", "3 x1-5"),
        ("3 MOTH EX", "3 x1-5"),
        ("1 Relic BS2 8", "1 base4-8"),
        ("1 Relic p3 08", "1 pop3-8"),
        ("1 Relic POP3 8", "1 pop3-8"),
        ("1 Flabé XON-TG 5", "1 x1tg-TG05"),
        ("1 Flabé Lv.x SP 9", "1 swshp-SWSH009"),
        ("2 Ann's Gear 3.0", "2 x1-2"),
        ("2 Ann's Gear 3.0 OLD 77", "2 x1-2"),
        ("4 Metal Energy XON 3", "4 x1-3"),
        ("9 Metal Energy", "9 Basic Metal Energy"),
        ("9 Metal Energy  8", "9 Basic Metal Energy"),
        ("9 Basic {M} Energy Energy 16", "9 Basic Metal Energy"),
    ] {
        assert_eq!(read(line), (vec![entry.to_owned()], vec![]), "{line}");
    }
}

#[test]
fn titles_headings_and_totals_are_not_cards() {
    let list = "2009 Worlds\n##Pok?mon - 3\n4 Pokémon\nÉnergie : 3\nTrainer (9)\n4 x1-1\nTotal: 60";
    assert_eq!(read(list), (vec!["4 x1-1".to_owned()], vec![]));
}

#[test]
fn what_cannot_be_made_out_is_reported_at_its_line() {
    let (entries, problems) = read("Flabé XON 1\n3 Flabby\n1 Flabé OLD 4\n1 Flabé XON 2\nhello");
    assert_eq!(entries.len(), 3);
    let (unread, unknown) = ("deck.unread_line", "deck.unknown_card");
    let expected = [(unread, 1), (unknown, 2), (unknown, 3), (unknown, 4), (unread, 5)];
    assert_eq!(problems, expected.map(|(code, line)| (code, Some(line))));
    let (_, problems) = read_deck(b"3 Flabby", &catalogue()).unwrap();
    assert!(problems[0].message.contains("Nearest names: Flabé"));
    assert!(read_deck(b"Dear judge,", &catalogue()).is_err());
}

#[test]
fn a_name_that_disagrees_with_its_number_is_reported() {
    for (line, taken, told) in [
        ("4 Blümchen XON 1", "x1-1", "that of Flabé. That card is taken"),
        ("4 Moth-EX XON 5", "x1-5", "that of Moth ex. That card is taken"),
        ("4 Nib M XON 4", "x1-4", "that of Nib ♀."),
        ("4 Fire Energy XON 2", "Basic Fire Energy", "that of Ann's Gear 3.0."),
        ("4 Moth EX", "Moth EX", "Nearest names: Moth ex"),
        ("4 Moth-EX OLD 9", "Moth-EX", "Nearest names: Moth ex"),
    ] {
        let (deck, problems) = read_deck(line.as_bytes(), &catalogue()).unwrap();
        assert_eq!(deck.entries[0].card.id().as_str(), taken);
        assert_eq!(problems[0].code, DeckProblem::UNKNOWN_CARD.code);
        assert!(problems[0].message.contains(told), "{problems:?}");
    }
}

#[test]
fn text_after_a_whole_list_is_passed_over() {
    let unread = vec![("deck.unread_line", Some(2))];
    for (after, entries, problems) in [
        ("Made by hand\nhttps://example.org/7", 1, vec![]),
        (&"Good luck! ".repeat(30), 1, vec![]),
        ("Total Cards: 60\n3 wins and a loss", 1, vec![]),
        ("My record\n3 wins in round 4", 1, vec![]),
        ("Total Cards: 60\n3 Flabé", 2, vec![]),
        ("Flabé XON 1", 1, unread.clone()),
        ("Made by hand\n3 Flabé", 2, unread),
    ] {
        let found = read(&format!("60 Fire Energy\n{after}"));
        assert_eq!((found.0.len(), found.1), (entries, problems), "{after}");
    }
}

#[test]
fn a_search_finds_a_card_by_any_way_to_write_its_name() {
    for (name, id) in [("Ann's Gear 3.0 (Aunt Bea)", "x1-2"), ("nib f", "x1-4")] {
        let found = STANDARD.search_cards(&catalogue(), name, "", 9).unwrap();
        assert_eq!(found.iter().map(|(id, _)| id).collect::<Vec<_>>(), [id]);
    }
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let list = "Pokémon: 1\n4 Flabé\n\n2 Ann's Gear 3.0 XON 2\n";
    for bytes in savings(list) {
        assert_eq!(read_deck(&bytes, &catalogue()), read_deck(list.as_bytes(), &catalogue()));
    }
}

#[test]
fn a_damaged_list_loses_no_card_in_silence() {
    let list = "Pokémon: 3\n4 Flabé XON 1 PH\n1 Flabé Lv.X SP 9\n* 2 x1tg-TG05\nTrainer (2)\n\
                Ann's Gear 3.0 x2\n9 Basic {M} Energy Energy 16\nTotal Cards: 18";
    let catalogue = catalogue();
    for bytes in fuzz::mutants(list, 1500) {
        let Ok((deck, problems)) = read_deck(&bytes, &catalogue) else { continue };
        let text = text::decode(&bytes).unwrap();
        let lines = deck.entries.iter().map(|it| it.line).chain(problems.iter().map(|it| it.line));
        let told: Vec<_> = lines.flatten().collect();
        for (number, line) in text::numbered(&text) {
            let is_card = ["4 Flabé", "1 Flabé", "9 Basic"].iter().any(|it| line.starts_with(it));
            assert!(!is_card || told.contains(&number), "line {number} of\n{text}");
        }
        check_deck(&deck);
    }
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_real_lists() {
    let lists = corpus::files("pokemon/decklists");
    assert_eq!(lists.len(), 10);
    let mut sizes = Vec::new();
    for (path, bytes) in lists {
        sizes.push(read_deck(&bytes, corpus::catalogue()).unwrap().0.size());
        for catalogue in [corpus::catalogue(), &Catalogue::new([])] {
            let (deck, problems) = read_deck(&bytes, catalogue).unwrap();
            assert_eq!(deck.size(), if path.contains("sm-era") { 64 } else { 60 }, "{path}");
            let is_told = check_deck(&deck).iter().any(|it| it.code == "pokemon.deck.size");
            assert_eq!(is_told, deck.size() != 60, "{path}");
            let unread = problems.iter().filter(|it| it.code == DeckProblem::UNREAD_LINE.code);
            assert_eq!(unread.count(), 0, "{path}");
        }
        let problems = read_deck(&bytes, corpus::catalogue()).unwrap().1;
        assert!(!problems.iter().any(|it| it.message.contains("the number is")), "{problems:?}");
        if ["ptcgsim", "german", "pseudo-set"].iter().any(|name| path.contains(name)) {
            assert_eq!(read_deck(&bytes, corpus::catalogue()).unwrap().1, [], "{path}");
        }
    }
    println!("4. Deck lists: sizes {sizes:?}, and each that is not 60 is told so");
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn real_theme_decks_break_no_rule_but_for_one_of_61_cards() {
    let decks = crate::tcg_data::read_cards(&corpus::files("pokemon/cards")).decks;
    assert_eq!(decks.len(), 33);
    let mut misnamed = Vec::new();
    for named in decks {
        let (deck, problems) = read_deck(named.list.as_bytes(), corpus::catalogue()).unwrap();
        assert_eq!(check_deck(&deck).len(), usize::from(deck.size() == 61), "{}", named.name);
        misnamed.extend((!problems.is_empty()).then_some(named.name));
    }
    println!("In these, the data's names and ids disagree: {misnamed:?}");
    assert!(!misnamed.iter().any(|name| name == "Skull Charge" || name == "Armor Fortress"));
}
