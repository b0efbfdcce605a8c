use std::collections::BTreeMap;
use std::sync::Arc;

use matchbook_core::{AnyCatalogue, Card, File, Rules, Ruleset};
use matchbook_testkit::{fuzz, savings};
use serde_json::{Value, json};

use crate::tcg_data::read_cards;
use crate::{Facts, Pokemon, STANDARD, corpus};

const SET: &str = include_str!("sample/Examples/First Light.ts");
const CARD: &str = include_str!("sample/Examples/First Light/007.ts");

fn files(card: impl Into<Vec<u8>>) -> Vec<File> {
    vec![("data/x/set.ts".into(), SET.into()), ("data/x/set/007.ts".into(), card.into())]
}

fn card(literal: &str) -> Value {
    let read = read_cards(&files(format!("const card: Card = {literal}")));
    assert_eq!(read.skipped, [""; 0]);
    json!(read.cards[0])
}

fn imported(imports: &[&[File]]) -> Arc<dyn AnyCatalogue> {
    imports.iter().fold(STANDARD.demo_catalogue(), |base, files| {
        STANDARD.extend_catalogue(&*base, &STANDARD.read_cards(files).unwrap().cards).unwrap()
    })
}

fn moth(catalogue: &dyn AnyCatalogue) -> Card<Facts> {
    Rules::<Pokemon>::typed(catalogue).unwrap().get("x1pt5-7").unwrap().clone()
}

#[test]
fn a_card_has_the_id_of_the_other_source_and_its_gaps_are_unknown() {
    let expected = json!([{"id": "x1pt5-7", "name": "Gloomoth ex", "facts": {
        "kind": "pokemon", "stage": "basic", "hp": 210, "types": ["darkness"], "retreat": 1, "prizes": 2,
        "attacks": [{"name": "Dust", "cost": ["darkness", "colorless"], "damage": 60, "mark": "×",
            "text": true, "wording": "Discard a Darkness Energy from this Pokémon."}],
        "abilities": [{"name": "Dusk", "kind": "ability",
            "wording": "This Pokémon's attacks cost Colorless less. Note: it's {not} code."}],
        "print": "FLT 7", "tags": ["ex"], "possible_tags": ["tera", "ancient", "future"],
        "regulation_mark": "G", "released": "2024-05-24", "source": "tcgdex",
    }}]);
    assert_eq!(json!(read_cards(&files(CARD)).cards), expected);
}

#[test]
fn a_card_reads_the_same_however_it_was_saved() {
    let expected = read_cards(&files(CARD)).cards;
    for bytes in savings(CARD) {
        assert_eq!(read_cards(&files(bytes)).cards, expected);
    }
}

#[test]
fn what_the_fields_get_wrong_follows_from_the_name_and_the_text() {
    let energy = |rest| card(&format!("{{category: 'Energy', energyType: 'Normal', {rest}}}"));
    assert_eq!(energy("name: {en: 'Fire Energy'}")["name"], "Basic Fire Energy");
    assert_eq!(energy("name: {en: 'Fire Energy'}")["facts"]["kind"], "basic_energy");
    let special = energy("name: {en: 'Hot Fire Energy'}, effect: {en: 'It provides {R}.'}");
    assert_eq!(special["facts"]["kind"], "special_energy");

    let pokemon = |rest| card(&format!("{{category: 'Pokemon', hp: 90, {rest}}}"));
    let mega = pokemon("name: {en: 'Mega Moth ex'}, stage: 'Stage1', suffix: 'EX'");
    assert_eq!((&mega["facts"]["prizes"], &mega["facts"]["stage"]), (&json!(3), &json!("stage_1")));
    assert_eq!(pokemon("name: {en: 'Moth'}, stage: 'LEVEL-UP'")["name"], "Moth LV.X");
    assert_eq!(pokemon("name: {en: 'Wyrm'}, types: ['Dragon']")["facts"]["weakness"], json!([]));
}

#[test]
fn translations_are_in_the_catalogue_and_not_in_a_card_that_is_logged() {
    let stored = imported(&[&files(CARD)]).to_json();
    let catalogue = STANDARD.load_catalogue(&stored).unwrap();
    let card = moth(&*catalogue);
    assert_eq!(card.translations().original("fr", "poussiere"), Some("Dust"));
    assert_eq!(card.translations().original("de", "Dämmerung"), Some("Dusk"));
    assert!(!json!(card).to_string().contains("Poussière"));
    let found = STANDARD.search_cards(&*catalogue, "phalenuit ex", "", 9).unwrap();
    assert_eq!(found[0].1["translations"]["fr"]["Gloomoth ex"], "Phalénuit-ex");
    let report = STANDARD.check_deck("5 Phalénuit-ex".as_bytes(), &Value::Null, &*catalogue);
    assert!(report.unwrap().problems[1].message.starts_with("The deck has 5 Gloomoth ex"));
}

#[test]
fn the_sources_fill_each_others_gaps_in_any_order() {
    let row = json!([{
        "id": "x1pt5-7", "name": "Gloomoth ex", "supertype": "Pokémon", "hp": "200",
        "subtypes": ["Basic", "ex", "Tera"], "regulationMark": "F",
        "attacks": [{"name": "Dust", "damage": "60×"}], "weaknesses": [{"type": "Fire", "value": "×2"}],
    }]);
    let (dex, other) = (files(CARD), [("x.json".into(), row.to_string().into())]);
    let together = imported(&[&[&dex[..], &other].concat()]);
    for order in [&[&dex[..], &other][..], &[&other, &dex], &[&dex, &other, &dex, &other]] {
        assert_eq!(imported(order).to_json(), together.to_json());
    }
    let facts = json!(moth(&*together).facts());
    assert_eq!((&facts["tags"], &facts["possible_tags"]), (&json!(["ex", "tera"]), &Value::Null));
    assert_eq!((&facts["hp"], &facts["regulation_mark"]), (&json!(200), &json!("G")));
    assert_eq!((&facts["weakness"][0]["type"], &facts["print"]), (&json!("fire"), &json!("FLT 7")));
    assert_eq!(facts["attacks"][0]["cost"], json!(["darkness", "colorless"]));
    assert!(!moth(&*together).translations().is_empty());
}

#[test]
fn a_newer_tcgdex_corrects_an_older_one() {
    let catalogue = imported(&[&files(CARD), &files(CARD.replace("210", "220"))]);
    assert_eq!(moth(&*catalogue).facts().unwrap().hp, Some(220));
}

#[test]
fn a_file_that_gives_no_card_is_named_with_the_cause() {
    let deep = format!("const card: Card = {}", "[".repeat(100_000));
    for (text, cause) in [
        (CARD.replace("210", "roll(6)"), "line 9"),
        (CARD.replace("210", "'many'"), "line 9"),
        (CARD.replace("retreat: 1", "retreat: -1"), "line 27"),
        (CARD.replace("en: \"Gloomoth ex\", ", ""), "no English name"),
        (CARD[..300].to_owned(), "never closed"),
        ("Dear diary".into(), "declares no card"),
        (deep, "nested too deeply"),
    ] {
        let read = read_cards(&files(text));
        assert!(read.cards.is_empty() && read.skipped[0].contains(cause), "{:?}", read.skipped);
    }
    assert!(read_cards(&files(CARD)[1..]).skipped[0].contains("need their set's file"));
}

#[test]
fn the_cards_of_other_games_are_left_out() {
    let mut pocket = files(CARD);
    pocket.push(("data/x.ts".into(), "const serie: Serie = {id: 'tcgp'}".into()));
    let read = read_cards(&pocket);
    assert!(read.cards.is_empty() && read.skipped[0].contains("another game"));
}

#[test]
fn a_damaged_card_is_never_lost_in_silence() {
    let mut whole = 0;
    for bytes in fuzz::mutants(CARD, 500) {
        let read = read_cards(&files(bytes));
        assert_eq!(read.cards.len() + read.skipped.len(), 1);
        whole += read.cards.len();
    }
    assert!(whole > 20);
}

/// The facts with no text, which the sources punctuate differently, and with names folded.
fn comparable(card: &Card<Facts>) -> Value {
    let mut facts = card.facts().cloned().unwrap();
    let fold = |name: &mut String| *name = matchbook_core::name_key(name).into();
    facts.evolves_from.iter_mut().for_each(fold);
    for attack in facts.attacks.iter_mut().flatten() {
        fold(&mut attack.name);
        attack.wording = None;
        attack.cost.get_or_insert_default().sort();
    }
    for ability in facts.abilities.iter_mut().flatten() {
        fold(&mut ability.name);
        ability.wording = None;
    }
    let mut facts = json!(Facts { wording: None, released: None, tags: None, ..facts });
    facts["name"] = card.key().as_str().into();
    facts
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn the_real_cards_are_read_and_agree_with_the_other_source() {
    let read = read_cards(&corpus::tcgdex_files());
    assert_eq!((read.cards.len(), read.skipped.len()), (4870, 1), "{:?}", read.skipped);
    let mut differences = BTreeMap::<String, Vec<&str>>::new();
    let (mut shared, mut texts, mut same_texts) = (0, 0, 0);
    for card in &read.cards {
        let Some(other) = corpus::catalogue().get(card.id().as_str()) else { continue };
        shared += 1;
        let (ours, theirs) = (comparable(card), comparable(other));
        for (field, value) in ours.as_object().unwrap() {
            if theirs.get(field).is_some_and(|known| known != value) {
                differences.entry(field.clone()).or_default().push(card.id().as_str());
            }
        }
        let (ours, theirs) = (card.facts().unwrap(), other.facts().unwrap());
        let may_have: Vec<_> = ours.tags.iter().flatten().chain(&ours.possible_tags).collect();
        assert!(theirs.tags.iter().flatten().all(|tag| may_have.contains(&tag)), "{}", card.id());
        let words = |text: &str| text.split_whitespace().collect::<String>();
        let other_texts: Vec<_> =
            crate::text::printed(other).iter().map(|it| words(it.text)).collect();
        for text in crate::text::printed(card) {
            texts += 1;
            same_texts += usize::from(other_texts.contains(&words(text.text)));
        }
    }
    println!("{shared} cards in both; {same_texts} of {texts} texts equal; {differences:?}");
    assert!(shared > 4700 && same_texts * 100 > texts * 90);
    assert!(differences.values().flatten().count() < 20, "{differences:?}");
}
