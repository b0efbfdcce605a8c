use matchbook_core::{CardsRead, Catalogue, text};
use matchbook_testkit::{corpus, fuzz};

use super::*;
use crate::DEMO_SET;
use crate::facts::{Facts, KeywordName};

const TYPED: &str =
    "My deck\nSpace: 5\n4 dusk-fighter\nDusk Bomber\n\nground\nAsh Walker x2\n3 Ash Troper\n";
const DEK: &str = "<deck version=\"0.8\">\n<superzone name=\"Deck\">\n\
    <card><name id=\"a\">Dusk&#32;Fighter</name><set>D</set></card>\n\
    <card><name id=\"a\">Dusk Fighter</name><set>D</set></card>\n</superzone>\n\
    <superzone name=\"Sideboard\"><card><name>Brace</name></card></superzone>\n</deck>\n";

fn set(bytes: impl Into<Vec<u8>>) -> CardsRead<Facts> {
    read_cards(&[("set.txt".to_owned(), bytes.into())])
}

fn facts(kind: &str, text: &str) -> Facts {
    let header = DEMO_SET.lines().next().unwrap();
    let read = set(format!("{header}\nX\tN\t{kind}\tCharacter\t6.0\t10\t*\t1\t{text}"));
    assert_eq!(read.skipped, [""; 0]);
    read.cards[0].facts().unwrap().clone()
}

fn keywords(text: &str) -> Vec<String> {
    facts("Ground", text).keywords.iter().map(|it| format!("{} {}", it.name, it.value)).collect()
}

#[test]
fn a_reminder_or_a_line_break_may_end_a_keyword() {
    let both = ["Overkill 0", "Shields 1"];
    assert_eq!(keywords("Overkill (Excess hits may move) Shields 1 (Attackers get less)"), both);
    assert_eq!(keywords("\"Overkill\nShields 1\""), both);
    assert_eq!(keywords("Shields 1 (Attackers get less) while it is tapped."), [""; 0]);
}

#[test]
fn a_battle_card_and_its_enhance_have_their_whole_force_cost() {
    for (text, plain, enhanced) in [
        ("Pay 1 Force -> Go. | Enhance: Pay 2 more Force -> Go far.", Some(1), Some(3)),
        ("Pay 1 Force -> Go. | Enhance: Pay 4 Force -> Go far.", Some(1), Some(4)),
        (
            "Play only at night. | Pay 3 Force -> Go. | Enhance: Tap a unit -> Run.",
            Some(3),
            Some(3),
        ),
        ("Pay 3 Force -> Go. | Enhance: Go far.", Some(3), None),
        ("Pay 2 Force, Discard your hand -> Go.", Some(2), None),
        ("Discard your hand -> Go.", Some(0), None),
        ("A unit gets \"Pay 2 Force -> Intercept\" for now.", Some(0), None),
        ("Pay X Force -> Go X.", None, None),
        ("Pay 1 Force -> Go. | Pay 2 Force -> Stay.", None, None),
    ] {
        let card = facts("Battle", text);
        let enhance = card.keywords.first().and_then(|it| it.force);
        assert_eq!((card.force, enhance), (plain, enhanced), "{text}");
    }
}

#[test]
fn equipment_gives_a_bonus_only_where_the_subtype_alone_decides_it() {
    let blade = facts("Equipment", "Equipped Knight Character or Sage unit gets +2 power.");
    assert_eq!(blade.equips, ["knight character", "sage"]);
    assert_eq!(blade.gives.map(|it| it.power), Some(2));
    for text in [
        "Equipped Neutral Knight gets +2 power.",
        "Equipped Knight gets +2 power. | Equipped Sage gets +1 health.",
    ] {
        let card = facts("Equipment", text);
        assert_eq!((card.equips.len(), card.gives), (0, None), "{text}");
    }
}

#[test]
fn only_a_cards_own_plain_keywords_are_read() {
    assert_eq!(
        keywords("Armor | 2 Force pay -> Evade 3 | Accuracy -1"),
        ["Armor 0", "Evade 3", "Accuracy -1"]
    );
    assert_eq!(
        keywords("Draw. Pay 2 -> Evade 4 (Prevent 3. Stun 1. ); Lucky 1"),
        ["Evade 4", "Lucky 1"]
    );
    for text in [
        "Each of your units gets Armor.",
        "As long as it attacks a Droid, it gets Stun 2.",
        "[Pilot] Speeder Pilot. The Speeder gets: * +20 speed. * Lucky 1.",
        "Each Jedi gets \"Draw a card. Shields 1.\"",
        "Pay 1 Force -> Evade 1. Play only if you control an arena.",
    ] {
        assert_eq!(keywords(text), [""; 0], "{text}");
    }
}

#[test]
fn a_set_reads_the_same_however_it_was_saved_and_a_bad_row_is_named() {
    for bytes in matchbook_testkit::savings(DEMO_SET) {
        assert_eq!(set(bytes).cards, set(DEMO_SET).cards);
    }
    let read = set(DEMO_SET.replacen("\t50\t", "\tfast\t", 1));
    assert_eq!(read.skipped, ["set.txt: line 2: the speed `fast` is not a number from 0 to 255"]);
    let read = set(DEMO_SET.replacen("\tSpace\t", "\tOrbit\t", 1));
    assert_eq!(read.skipped, ["set.txt: line 2: `Orbit`, the type of Dusk Fighter, is unknown"]);
    let read = set(DEMO_SET.replacen("Side\t", "", 1));
    assert_eq!(read.skipped, ["set.txt: the header has no column `side`"]);
}

#[test]
fn a_stray_quote_does_not_swallow_the_next_row() {
    let read = set(DEMO_SET.replacen("Bombard 2", "\"Bombard 2", 1));
    assert_eq!(read.cards.len(), set(DEMO_SET).cards.len());
}

#[test]
fn a_quote_is_kept_unless_it_encloses_a_whole_cell() {
    for (cell, text) in [
        (r#""Fire!" Draw a card."#, r#""Fire!" Draw a card."#),
        (r#""Draw a card."#, r#""Draw a card."#),
        (r#"Say "Fire!""#, r#"Say "Fire!""#),
        (r#""Say ""Fire!""""#, r#"Say "Fire!""#),
        (" \"Draw\ta card.\" ", "Draw\ta card."),
    ] {
        assert_eq!(facts("Ground", cell).text, text, "{cell}");
    }
}

#[test]
fn a_set_may_have_any_of_four_separators_and_its_rows_keep_their_line_numbers() {
    let file = "My set\n\nName~Side~Type~Subtype~Cost~Speed~Power~Health~Text\n\
        Probe~D~Space~Droid~1~20~1~1~\"Armor~\nLucky 1\"\n\n\
        Scout~D~Space~Droid~1~fast~1~1~\n";
    for separator in ["\t", ",", ";", "|"] {
        let read = set(file.replace('~', separator));
        let texts: Vec<_> = read.cards.iter().map(|card| &card.facts().unwrap().text).collect();
        assert_eq!(texts, [&format!("Armor{separator} | Lucky 1")]);
        let skipped = "set.txt: line 7: the speed `fast` is not a number from 0 to 255";
        assert_eq!(read.skipped, [skipped]);
    }
}

/// The line, count and name of each card in a `.dek` that has these tags in its deck.
fn exported(tags: &str) -> Vec<String> {
    let file = format!("<deck>\n<superzone name='Deck'>\n{tags}\n</superzone>\n</deck>");
    let (deck, _) = read_deck(file.as_bytes(), &Catalogue::new(set(DEMO_SET).cards)).unwrap();
    let entries = deck.entries.iter();
    entries.map(|it| format!("{}: {} {}", it.line.unwrap(), it.count, it.card.name())).collect()
}

#[test]
fn an_export_need_not_escape_its_names() {
    for (written, name) in [
        ("Hit & Run", "Hit & Run"),
        ("Hit &amp; Run", "Hit & Run"),
        ("Cut&copy", "Cut&copy"),
        ("R&D; Lab &", "R&D; Lab &"),
        ("Hit &unknown; Run", "Hit &unknown; Run"),
        ("Ace&apos;s &quot;Caf&#xE9;&quot;", "Ace's \"Café\""),
        ("Ace's 5\" Gun", "Ace's 5\" Gun"),
    ] {
        let card = format!("<card><name id=\"{written}\">{written}</name></card>");
        assert_eq!(exported(&card), [format!("3: 1 {name}")]);
    }
}

#[test]
fn an_export_that_was_edited_by_hand_keeps_its_cards_and_their_lines() {
    let tags = "<!-- <card><name>Dusk Bomber</name></card>\n -- no more -->\n\
        <card><name\n id=\"a\">Dusk\n Fighter</card></set>\n\
        <card><name>Ash Walker</name><name>Dusk Fighter</name>";
    assert_eq!(exported(tags), ["5: 2 Dusk Fighter", "8: 1 Ash Walker"]);
    let catalogue = Catalogue::new(set(DEMO_SET).cards);
    let framed = format!("I <3 Ace's deck\n<?xml version=\"1.0\"?>\n{DEK}Have fun & win <");
    for bytes in matchbook_testkit::savings(&framed) {
        assert_eq!(read_deck(&bytes, &catalogue).unwrap().0.size(), 2);
    }
}

#[test]
fn a_missing_quote_in_an_export_does_not_swallow_a_card() {
    let tags =
        "<card><name id=\"a>Brace</name></card>\n<card><name id=\"b\">Ash Walker</name></card>";
    assert_eq!(exported(tags), ["3: 1 Brace", "4: 1 Ash Walker"]);
}

#[test]
fn an_export_that_is_cut_short_or_too_large_is_refused_at_its_line() {
    let catalogue = Catalogue::new(set(DEMO_SET).cards);
    let card = "<card><name>Brace</name></card>\n";
    for (file, line, cause) in [
        (DEK.replace("</deck>\n", ""), 7, "ends before `</deck>`"),
        (DEK.replacen("<card>", &format!("{}<card>", card.repeat(500)), 1), 503, "at most 500"),
        (DEK.replace("Dusk Fighter", &"x".repeat(121)), 4, "1 to 120 characters"),
        (DEK.replace("Dusk Fighter", ""), 4, "1 to 120 characters"),
    ] {
        let error = read_deck(file.as_bytes(), &catalogue).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn no_card_is_passed_over_as_a_title_or_a_heading() {
    let catalogue = Catalogue::new(set(DEMO_SET).cards);
    let list = "Dusk Fihgter\nAsh Walker x2\n4 Штурмовик\n";
    let (deck, problems) = read_deck(list.as_bytes(), &catalogue).unwrap();
    let lines: Vec<_> = problems.iter().filter_map(|it| it.line).collect();
    assert_eq!((deck.size(), lines), (7, vec![1, 3]));
}

#[test]
fn a_starter_decks_card_is_the_card_that_it_reprints() {
    let catalogue = Catalogue::new(set(DEMO_SET).cards);
    let dek = "<deck><superzone name=\"Deck\"><card><name>Dusk Fighter (Starter)</name></card>\
               <card><name>Dusk Fighter</name></card></superzone></deck>";
    let (deck, problems) = read_deck(dek.as_bytes(), &catalogue).unwrap();
    assert_eq!((deck.entries.len(), deck.size(), problems), (1, 2, vec![]));

    let starters = set(DEMO_SET.replace("Dusk Fighter\t", "Dusk Fighter (Starter)\t")).cards;
    let both = Catalogue::new(starters.into_iter().chain(catalogue.iter().cloned()));
    let (deck, _) = read_deck(dek.as_bytes(), &both).unwrap();
    assert_eq!(deck.entries[0].card.id().as_str(), "Dusk Fighter (Starter)");
    assert_eq!(deck.copies_of(&deck.entries[1].card), 2);
}

#[test]
fn remarks_after_a_whole_deck_are_not_cards() {
    let catalogue = Catalogue::new(set(DEMO_SET).cards);
    for (list, size) in [
        ("60 Dusk Fighter\n\nGood luck to all!\nhttps://example.org/decks", 60),
        ("60 Dusk Fighter\n\nUnheard Of\nAsh Walker", 62),
        ("60 Dusk Fighter\n\nAsh Wlaker", 61),
        ("60 Dusk Fighter\nUnheard Of", 61),
        ("59 Dusk Fighter\n\nUnheard Of", 60),
    ] {
        assert_eq!(read_deck(list.as_bytes(), &catalogue).unwrap().0.size(), size, "{list}");
    }
}

#[test]
fn decks_are_read_as_typed_or_exported() {
    let catalogue = Catalogue::new(set(DEMO_SET).cards);
    let (deck, problems) = read_deck(TYPED.as_bytes(), &catalogue).unwrap();
    assert_eq!((deck.size(), problems.len(), problems[0].line), (10, 1, Some(8)));
    assert!(problems[0].message.contains("nearest are: Ash Trooper"), "{problems:?}");
    let (deck, problems) = read_deck(DEK.as_bytes(), &catalogue).unwrap();
    assert_eq!((deck.size(), problems), (2, vec![]));
    assert!(read_deck(&DEK.as_bytes()[..150], &catalogue).is_err());
}

#[test]
fn damaged_files_give_no_more_than_they_hold() {
    for bytes in fuzz::mutants(DEMO_SET, 40) {
        let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
        let read = set(bytes);
        assert!(read.cards.len() + read.skipped.len() <= lines);
    }
    let catalogue = Catalogue::new(set(DEMO_SET).cards);
    for bytes in fuzz::mutants(TYPED, 150).chain(fuzz::mutants(DEK, 150)) {
        if let Ok((deck, problems)) = read_deck(&bytes, &catalogue) {
            assert_eq!(
                deck.entries.iter().filter(|it| it.card.facts().is_none()).count(),
                problems.len()
            );
        }
    }
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn every_row_of_the_real_sets_is_a_card_and_real_exports_are_read() {
    let files = corpus::files("star-wars/sets");
    let rows =
        files.iter().map(|(_, bytes)| text::numbered(&text::decode(bytes).unwrap()).count() - 1);
    let read = read_cards(&files);
    assert_eq!((read.cards.len(), read.skipped), (rows.sum(), vec![]));
    for card in &read.cards {
        let facts = card.facts().unwrap();
        let enhance = facts.keyword(KeywordName::Enhance).and_then(|it| it.force);
        let is_dearer = enhance.zip(facts.force).is_some_and(|(more, plain)| more > plain);
        assert!(is_dearer || !facts.text.contains(" more Force ->"), "{}", card.id());
    }
    let export = corpus::read("star-wars/decks/Rep_DS_Starter.dek");
    let catalogue = Catalogue::new(read.cards);
    assert_eq!(read_deck(&export, &catalogue).unwrap().0.size(), 60);
    let export = corpus::read("star-wars/decks/Starter_Reb_DS.dek");
    let (deck, _) = read_deck(&export, &catalogue).unwrap();
    assert!(deck.cards().any(|card| card.facts().is_some()));
}
