use super::*;
use crate::formats::{corpus, fuzz, text};
use crate::games::star_wars::DEMO_SET;
use crate::games::star_wars::facts::Facts;
use crate::record::{CardsRead, Catalogue};

const TYPED: &str =
    "My deck\nSpace: 5\n4 dusk-fighter\nDusk Bomber\n\nground\nAsh Walker x2\n3 Ash Troper\n";
const DEK: &str = "<deck version=\"0.8\">\n<superzone name=\"Deck\">\n\
    <card><name id=\"a\">Dusk&#32;Fighter</name><set>D</set></card>\n\
    <card><name id=\"a\">Dusk Fighter</name><set>D</set></card>\n</superzone>\n\
    <superzone name=\"Sideboard\"><card><name>Brace</name></card></superzone>\n</deck>\n";

fn set(bytes: impl Into<Vec<u8>>) -> CardsRead<Facts> {
    read_cards(&[("set.txt".to_owned(), bytes.into())])
}

fn keywords(text: &str) -> Vec<String> {
    let header = DEMO_SET.lines().next().unwrap();
    let read = set(format!("{header}\nX\tN\tCharacter\tJedi\t6.0\t10\t*\t1\t{text}"));
    read.cards[0]
        .facts()
        .unwrap()
        .keywords
        .iter()
        .map(|it| format!("{} {}", it.name, it.value))
        .collect()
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
    for bytes in text::tests::savings(DEMO_SET) {
        assert_eq!(set(bytes).cards, set(DEMO_SET).cards);
    }
    let read = set(DEMO_SET.replacen("\t50\t", "\tfast\t", 1));
    assert_eq!(read.skipped, ["set.txt: line 2: the speed `fast` is not a number from 0 to 255"]);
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
    let export = corpus::read("star-wars/decks/Rep_DS_Starter.dek");
    assert_eq!(read_deck(&export, &Catalogue::new(read.cards)).unwrap().0.size(), 60);
}
