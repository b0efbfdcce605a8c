use matchbook_core::{CardFacts, Opening, Ruleset};
use matchbook_testkit::fuzz;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::components::{ComponentSet, DEMO, read_sets};

fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<ComponentSet>, String> {
    let read =
        read_sets(&[("box.json".into(), bytes.into())]).map_err(|cause| cause.to_string())?;
    Ok(read.cards.iter().filter_map(|entry| entry.facts().cloned()).collect())
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let file = format!("Our box\n\n```json\n{}```\n", DEMO.replace("Gullet", "Mouétte"));
    let expected = read(file.clone()).unwrap();
    assert_eq!(expected[0].minis[1].name, "Mouétte");
    for bytes in matchbook_testkit::savings(&file) {
        assert_eq!(read(bytes).as_ref(), Ok(&expected));
    }
    assert_eq!(read(r#"[{"supertype": "Trainer", "name": "Gary"}]"#), Ok(Vec::new()));
}

#[test]
fn a_fault_is_reported_with_its_place() {
    for (right, wrong, place) in [
        ("\"draw_two\"", "\"draw_2\"", "board[3]: unknown variant `draw_2`"),
        ("\"start\",", "\"start\"", "at line 5"),
        ("\"start\",", "", "board[0]: the first space is `start`"),
        ("\"cabin\"", "\"cabin\", \"plain\"", "board[30]: the last space is `cabin`"),
        ("\"battle_dice\"", "\"dice\"", "unknown field `dice`"),
        ("\"gold\": [", "\"blue\": [", "battle_dice: `blue` is defined twice at line 13"),
        ("[0, 0, 1, 1, 1, 2]", "[1, 1]", "battle_dice.blue: needs two different faces"),
        ("[1, 2, 3, 4, 5, 6]", "[1, 99]", "movement_dice.red[1]: a face shows 0 to 20"),
        ("[\"gold\"]", "[\"teal\"]", "minis[3].dice[0]: `teal` is not among `battle_dice`"),
        ("\"Barnacub\"", "\"GULLET\"", "minis[2].name: `GULLET` is also minis[1]"),
        ("\"copies\": 8", "\"copies\": 0", "trainers[0].copies: takes 1 to 50 copies, not 0"),
        ("\"copies\": 8", "\"copies\": -8", "-8`, expected a small whole number"),
        (", \"revive\": true", "", "trainers[0]: needs `revive`"),
        ("\"teleport\"", "\"encounter\"", "ss_anne[3].wild: takes 1 to 12 Pokémon, not 0"),
        ("\"teleport\"", "\"bonus\"", "ss_anne[3]: a bonus needs"),
    ] {
        let fault = read(DEMO.replacen(right, wrong, 1)).unwrap_err();
        assert!(fault.starts_with("box.json: ") && fault.contains(place), "{fault}");
    }
    let other = DEMO.replace("\"copies\": 8", "\"copies\": 9");
    let clash = read_sets(&[("a.json".into(), DEMO.into()), ("b.json".into(), other.into())]);
    assert_eq!(clash.unwrap_err().to_string(), "b.json: name: a.json is also `demo`");
}

#[test]
fn a_damaged_file_is_refused_or_can_be_played() {
    let (mut refused, mut played) = (0, Vec::new());
    for bytes in fuzz::mutants(DEMO, 2_000) {
        match read(bytes) {
            Err(_) => refused += 1,
            Ok(sets) => played.extend(sets.into_iter().filter(|set| set != ComponentSet::demo())),
        }
    }
    assert!(refused > 1_000 && played.len() > 20, "{refused} refused, {} read", played.len());
    for (set, seed) in played.iter().step_by(played.len() / 10).zip(0..) {
        assert_eq!(set.check(), Ok(()));
        let entry = json!({"id": "demo", "name": "demo", "facts": set});
        let catalogue = SS_ANNE.extend_catalogue(&*SS_ANNE.demo_catalogue(), &[entry]).unwrap();
        match SS_ANNE.simulate(catalogue, &[], 1, seed) {
            Ok(mut bots) => while bots.next(&bots.prompt()).unwrap().is_some() {},
            Err(refusal) => assert!(refusal.message.contains("the teams need"), "{refusal}"),
        }
    }
}

#[test]
fn a_match_pins_the_whole_set_and_refuses_one_that_cannot_be_played() {
    let pinned = Game::open(&SS_ANNE, 2, Value::Null).view(Viewer::Public)["options"].take();
    assert!(pinned["components"]["about"].as_str().unwrap().starts_with("Invented"));
    assert_eq!(Game::open(&SS_ANNE, 2, pinned.clone()).view(Viewer::Public)["options"], pinned);

    let catalogue = SS_ANNE.demo_catalogue();
    let refusal = |options| {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut sender = matchbook_testkit::sender_as(Viewer::Judge, false, &*catalogue, &mut rng);
        let opening = Opening { seats: 6, best_of: 1, options, higher_seed: None, binding: None };
        SS_ANNE.open(uuid::Uuid::nil(), &opening, &mut sender).err().unwrap().message
    };
    let mut set = pinned["components"].clone();
    set["gary"] = json!([]);
    assert!(refusal(json!({"components": set})).contains("`components`: gary: takes 1 to 12"));
    let entry = json!({"id": "x", "name": "x", "facts": set});
    assert!(
        SS_ANNE.extend_catalogue(&*catalogue, &[entry]).err().unwrap().message.contains("gary")
    );
    set["minis"][1]["copies"] = json!("two");
    assert!(refusal(json!({"components": set})).contains("minis[1].copies: invalid type"));
    assert!(refusal(json!({"components": "attic"})).contains("one of: demo"));
    assert!(refusal(json!({"team_size": 5})).contains("need 30 mini cards, and the set has 24"));
}
