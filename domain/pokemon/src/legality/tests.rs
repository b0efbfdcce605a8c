use matchbook_core::{Catalogue, Ruleset};
use serde_json::{Value, from_value, json};

use crate::{DP, Facts, STANDARD, corpus, demo};

fn catalogue() -> Catalogue<Facts> {
    let card = |id: &str, name, mark: Option<char>, released, mut facts: Value| {
        facts["regulation_mark"] = json!(mark);
        facts["released"] = json!(released);
        facts["print"] = json!(id.to_uppercase().replace('-', " "));
        from_value(json!({"id": id, "name": name, "facts": facts})).unwrap()
    };
    let item = || json!({"kind": "item"});
    let moth = |attack| json!({"kind": "pokemon", "hp": 60, "attacks": [{"name": attack}]});
    let cards = [
        card("old-1", "Net", None, "2007-05-01", item()),
        card("old-2", "Moth", None, "2007-05-01", moth("Nip")),
        card("old-3", "Fire Energy", None, "2007-05-01", json!({"kind": "basic_energy"})),
        card("mid-1", "Net", Some('G'), "2023-03-31", item()),
        card("mid-2", "Moth", Some('G'), "2023-03-31", moth("Dust")),
        card("mid-3", "Moth", Some('G'), "2023-03-31", moth("Ram")),
        card("mid-4", "Lamp", Some('G'), "2023-03-31", item()),
        card("mid-5", "Rope", None, "2023-03-31", item()),
        card("mid-6", "Lamp", Some('G'), "2023-03-31", item()),
        card("new-1", "Net", Some('I'), "2025-09-26", item()),
        card("new-2", "Moth", Some('I'), "2025-09-26", moth("Dust")),
        card("new-3", "Whistle", Some('I'), "2025-09-26", item()),
    ];
    Catalogue::new(demo::cards().into_iter().chain(cards))
}

fn is_legal(card: &str, on: &str, options: Value) -> bool {
    let list = format!("1 {card}");
    let found =
        STANDARD.check_legality(list.as_bytes(), &options, &catalogue(), on.parse().unwrap());
    found.unwrap().problems.is_empty()
}

#[test]
fn a_card_is_legal_by_its_mark_its_release_or_a_reprint() {
    for (card, on, expected) in [
        ("Lamp MID 4", "2026-04-09", true),
        ("Lamp MID 4", "2026-04-10", false),
        ("Lamp", "2026-04-10", false),
        ("Net MID 1", "2026-04-10", true),
        ("Net OLD 1", "2026-04-10", true),
        ("Moth MID 2", "2026-04-10", true),
        ("Moth MID 3", "2026-04-10", false),
        ("Moth OLD 2", "2026-04-10", false),
        ("Moth", "2026-04-10", true),
        ("Whistle NEW 3", "2025-09-25", false),
        ("Whistle NEW 3", "2025-09-26", true),
        ("Net NEW 1", "2025-09-01", true),
        ("Fire Energy OLD 3", "2026-04-10", true),
    ] {
        assert_eq!(is_legal(card, on, Value::Null), expected, "{card} on {on}");
    }
}

#[test]
fn what_is_unknown_is_never_called_illegal() {
    for card in ["Cindrel", "Rope MID 5", "Lamp NEXT 9", "Moth NEXT 9", "Never Heard Of"] {
        assert!(is_legal(card, "2026-04-10", Value::Null), "{card}");
    }
    assert!(is_legal("Moth OLD 2", "2008-01-01", Value::Null));
    let on = "2026-04-10".parse().unwrap();
    assert_eq!(
        DP.check_legality(b"1 Moth OLD 2", &Value::Null, &catalogue(), on).unwrap().problems,
        []
    );
}

#[test]
fn an_organiser_overrides_the_calendar() {
    let with = |card, legality| is_legal(card, "2026-04-10", json!({"legality": legality}));
    assert!(with("Lamp MID 4", json!({"lowest_mark": "G"})));
    assert!(!with("Whistle", json!({"lowest_mark": "J"})));
    assert!(with("Lamp MID 4", json!({"allowed": ["lamp"]})));
    assert!(!with("Net NEXT 9", json!({"banned": ["Net"]})));
    assert!(!with("Moth NEW 2", json!({"banned": ["new-2"]})));
    assert!(with("Moth MID 2", json!({"banned": ["new-2"]})));
    let options = json!({"legality": {"lowest_mark": "7"}});
    let refusal = STANDARD.check_deck(b"1 Net", &options, &catalogue()).unwrap_err();
    assert!(refusal.message.contains("capital letter"));
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn real_cards_rotate_unless_they_were_reprinted() {
    let list = "4 Ultra Ball SVI 196\n4 Iono PAL 185\n3 Dragapult ex TWM 130\n1 Torterra dp1-17\n\
        4 Rare Candy dp4-102\n8 Basic {P} Energy SVE 5\n1 Lumineon V BRS 40";
    let lines = |on: &str| -> Vec<u32> {
        let on = on.parse().unwrap();
        let found = STANDARD.check_legality(list.as_bytes(), &Value::Null, corpus::catalogue(), on);
        found.unwrap().problems.iter().filter_map(|problem| problem.line).collect()
    };
    assert_eq!(lines("2024-05-01"), [3, 4]);
    assert_eq!(lines("2025-05-01"), [4, 7]);
    assert_eq!(lines("2026-05-01"), [2, 4, 7]);
}
