use matchbook_core::{Card, Ruleset};
use matchbook_testkit::{fuzz, savings};
use serde_json::{Value, json};

use super::read_cards;
use crate::Facts;
use crate::corpus;

fn facts(row: Value) -> Value {
    let read = read_cards(&[("set.json".into(), json!([row]).to_string().into())]);
    assert_eq!(read.skipped, [""; 0]);
    json!(read.cards[0].facts())
}

#[test]
fn both_schemas_give_the_same_facts() {
    let official = json!({
        "id": "x1-1", "name": "Mega Gloomoth ex", "supertype": "Pokémon", "hp": "280",
        "subtypes": ["Basic", "MEGA", "ex"], "types": ["Darkness"], "retreatCost": ["Colorless"],
        "abilities": [{"name": "Dusk", "type": "Ability"}],
        "attacks": [{"name": "Dust", "cost": ["Darkness", "Colorless"], "damage": "60×", "text": "Flip."}],
        "weaknesses": [{"type": "Fire", "value": "×2"}],
    });
    let unofficial = json!({
        "id": "x1-1", "name": "Mega Gloomoth ex", "supertype": "Pokémon", "hp": 280,
        "subtypes": ["Basic Stage", "ex", "Mega Evolution ex"], "types": ["Dark"],
        "baseEvolution": "Mega Gloomoth ex", "retreatCost": ["Colorless"],
        "abilities": [{"name": "[Ability] Dusk"}],
        "attacks": [{"name": "Dust", "cost": "DC", "damage": "60x", "text": "<i>Flip</i>."}],
        "weaknesses": [{"type": "Fire", "value": "×2"}], "resistances": [{"type": "", "value": ""}],
    });
    let expected = json!({
        "kind": "pokemon", "stage": "basic", "hp": 280, "types": ["darkness"],
        "weakness": [{"type": "fire", "value": "×2"}], "resistance": [], "retreat": 1, "prizes": 3,
        "attacks": [{"name": "Dust", "cost": ["darkness", "colorless"], "damage": 60, "mark": "×", "text": true, "wording": "Flip."}],
        "tags": ["ex", "mega"],
        "abilities": [{"name": "Dusk", "kind": "ability"}],
    });
    assert_eq!(facts(official), expected);
    assert_eq!(facts(unofficial), expected);
}

#[test]
fn an_attack_inflicts_only_what_its_text_gives_the_other_pokemon() {
    let inflicts = |text: &str| {
        let attacks = json!([{"name": "Dust", "text": text}]);
        let row = json!({"id": "x1-1", "name": "Moth", "supertype": "Pokémon", "attacks": attacks});
        facts(row)["attacks"][0]["inflicts"].take()
    };
    assert_eq!(inflicts("If heads, the Defending Pokémon is now Asleep."), json!(["asleep"]));
    let both = "Your opponent’s Active Pokémon is now Burned and Poisoned.";
    assert_eq!(inflicts(both), json!(["poisoned", "burned"]));
    assert!(inflicts("This Pokémon is now Confused.").is_null());
    assert!(inflicts("If the Defending Pokémon is Asleep, this does more.").is_null());
}

#[test]
fn a_set_file_alone_keeps_the_code_that_its_cards_had() {
    let rules = &crate::STANDARD;
    let moth = |hp| json!([{"id": "x1-1", "name": "Moth", "supertype": "Pokémon", "hp": hp}]);
    let sets = json!([{"id": "x1", "ptcgoCode": "EX"}]);
    let mut catalogue = rules.demo_catalogue();
    for files in [vec![moth(50), sets], vec![moth(60)]] {
        let files: Vec<_> = files.iter().map(|it| (String::new(), it.to_string().into())).collect();
        let cards = rules.read_cards(&files).unwrap().cards;
        catalogue = rules.extend_catalogue(&*catalogue, &cards).unwrap();
    }
    let facts = rules.search_cards(&*catalogue, "Moth", "x", 1).unwrap()[0].1["facts"].take();
    assert_eq!((&facts["print"], &facts["hp"]), (&json!("EX 1"), &json!(60)));
}

#[test]
fn a_pokemon_whose_hp_is_no_number_is_skipped() {
    let row = json!([{"id": "x1-1", "name": "Moth", "supertype": "Pokémon", "hp": "n/a"}]);
    let read = read_cards(&[("set.json".into(), row.to_string().into())]);
    assert_eq!(read.skipped, ["set.json: x1-1: `hp` is no number"]);
}

#[test]
fn a_card_with_a_control_character_is_skipped_by_name() {
    let attacks = json!([{"name": "Du\0st"}]);
    let row = json!([{"id": "x1-1", "name": "Moth", "supertype": "Pokémon", "attacks": attacks}]);
    let read = read_cards(&[("set.json".into(), row.to_string().into())]);
    assert_eq!(read.skipped, [r#"set.json: x1-1: "Du\0st" holds a control character"#]);
}

#[test]
fn a_fossil_gives_the_prizes_that_its_text_says() {
    let prizes = |rule| {
        let row = json!({"id": "x1-2", "name": "Fern", "supertype": "Trainer", "hp": "40", "rules": [rule]});
        facts(row)["prizes"].clone()
    };
    assert_eq!(prizes("You may discard it. (This doesn't count as a Knocked Out Pokémon.)"), 1);
    assert_eq!(prizes("If it is Knocked Out, it doesn't count as a Knocked Out Pokémon."), 0);
}

#[test]
fn a_bad_card_or_file_is_named_and_the_rest_is_read() {
    let files = [
        (
            "a/cards/en/x1.json",
            r#"[{"id": "x1-7", "name": "Net", "supertype": "Trainer"}, {"id": "x1-8"}]"#,
        ),
        ("a/cards/en/x2.json", r#"[{"supertype": "#),
        ("a/sets/en.json", r#"[{"id": "x1", "ptcgoCode": "XON"}, {"id": "x2"}]"#),
        ("a/decks/en/x1.json", r#"[{"id": "d-x1-1", "cards": []}]"#),
        ("a/README.md", r#"Each card has a "supertype"."#),
    ];
    let read = read_cards(&files.map(|(path, text)| (path.into(), text.into())));
    assert_eq!(
        json!(read.cards),
        json!([{"id": "x1-7", "name": "Net", "facts": {"kind": "item", "print": "XON 7"}}])
    );
    assert_eq!(read.skipped.len(), 2);
    assert_eq!(read.skipped[0], "a/cards/en/x1.json: card 2: missing field `name`");
    assert!(read.skipped[1].starts_with("a/cards/en/x2.json: the JSON is broken"));
}

#[test]
fn theme_decks_become_lists_whose_many_energy_cards_are_basic() {
    let copies = |id, name, count| json!({"id": id, "name": name, "count": count});
    let cards = json!([
        {"id": "x1-1", "name": "Metal Energy", "supertype": "Energy", "subtypes": ["Special"]},
        {"id": "x1-2", "name": "Fire Energy", "supertype": "Energy", "subtypes": ["Basic"]},
    ]);
    let many = [copies("x1-1", "Metal Energy", 8), copies("x1-2", "Fire Energy", 9)];
    let decks = json!([
        {"id": "d-1", "name": "Forge", "cards": many},
        {"id": "d-2", "name": "Forge", "cards": [copies("x1-1", "Metal Energy", 2)]},
        {"id": "d-3", "cards": many},
    ]);
    let files = [("cards.json", cards), ("decks.json", decks)];
    let read = read_cards(&files.map(|(path, json)| (path.into(), json.to_string().into())));
    let expected = json!([
        {"name": "Forge", "list": "8 Metal Energy\n9 Fire Energy x1-2\n"},
        {"name": "Forge (d-2)", "list": "2 Metal Energy x1-1\n"},
    ]);
    assert_eq!(json!(read.decks), expected);
    assert_eq!(read.skipped, ["decks.json: deck 3: missing field `name`"]);
}

#[test]
fn a_delta_species_counts_under_its_pokemons_name() {
    let card = json!([{"id": "x1-1", "name": "Moth δ", "supertype": "Pokémon"}]);
    let read = read_cards(&[("x1.json".into(), card.to_string().into())]);
    assert_eq!(json!(read.cards)[0]["facts"]["counts_as"], "Moth");
}

#[test]
fn a_set_file_reads_the_same_however_it_was_saved() {
    let text =
        "My set\n[\n{\"id\": \"x1-1\", \"name\": \"Ann's Flabé\", \"supertype\": \"Pokémon\"}]";
    for bytes in savings(text) {
        assert_eq!(read_cards(&[("x1".into(), bytes)]).cards[0].name(), "Ann's Flabé");
    }
}

#[test]
fn a_fence_and_stray_characters_around_a_type_make_no_difference() {
    let card = r#"[{"id": "x1-1", "name": "Ann", "supertype": "Pokémon", "types": [" Ｆire."]}]"#;
    let read = read_cards(&[("x1.json".into(), format!("```json\n{card}\n```\n").into())]);
    assert_eq!(json!(read.cards[0].facts())["types"], json!(["fire"]));
}

#[test]
fn a_damaged_set_file_loses_no_card_in_silence() {
    let card = |id| {
        json!({
            "id": id, "name": "Gloomoth", "supertype": "Pokémon", "hp": "60", "subtypes": ["Basic"],
            "attacks": [{"name": "Dust", "cost": "DC", "damage": "10+"}],
            "weaknesses": [{"type": "Fire", "value": "×2"}],
        })
    };
    let text = format!("{:#}", json!([card("x1-1"), card("x1-2")]));
    let mut whole = 0;
    for bytes in fuzz::mutants(&text, 1500) {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let read = read_cards(&[("x1.json".into(), bytes)]);
        let both_there =
            text.contains("x1-1") && text.contains("x1-2") && text.contains("\"supertype\"");
        assert!(!both_there || read.cards.len() >= 2 || !read.skipped.is_empty(), "{text}");
        // A catalogue is stored as JSON, and must read back.
        let stored: Vec<Card<Facts>> = serde_json::from_value(json!(read.cards)).unwrap();
        assert_eq!(stored, read.cards);
        whole += usize::from(read.cards.len() == 2);
    }
    assert!(whole > 20);
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn every_real_card_is_read() {
    let read = read_cards(&corpus::files("pokemon/cards"));
    assert_eq!((read.cards.len(), read.skipped), (8222, vec![]));
    let facts = |id| json!(corpus::catalogue().get(id).unwrap().facts());
    assert_eq!(facts("dp1-122")["counts_as"], "Torterra");
    assert_eq!(facts("dp2-116")["prizes"], 1);
    assert_eq!(facts("ex2-91")["prizes"], 0);
    assert_eq!(facts("sv4-178")["discarded_after"], "own_turn");
    assert_eq!(facts("pl4-84")["discarded_after"], "opponents_turn");
    assert_eq!(facts("sv4-178")["attacks"][0]["name"], "Evolution");
    assert_eq!(facts("pl4-AR1")["limit"], "unlimited");
    assert_eq!(facts("sv1-196")["print"], "SVI 196");
}
