//! The manual's page on this game stays true.

use super::*;
use crate::components::read_sets;
use crate::rules;

const PAGE: &str = include_str!("../../../../docs/ss-anne.md");

#[test]
fn its_examples_play_and_load() {
    let blocks = PAGE.split("```json\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    let [actions, declared, set] = blocks.collect::<Vec<_>>()[..] else { panic!("three examples") };
    let mut game = Game::open(&SS_ANNE, 2, json!({"team_size": 1}));
    game.play(serde_json::from_str(actions).unwrap());
    assert_eq!((game.space(0), game.hand(1)), (0, 3));
    let mut game = Game::open(&SS_ANNE, 2, json!({"team_size": 1, "components": null}));
    game.play(serde_json::from_str(declared).unwrap());
    assert_eq!(game.offers(), ["name_roller"]);
    assert_eq!(read_sets(&[("attic.json".into(), set.into())]).unwrap().cards.len(), 1);
}

#[test]
fn it_maps_every_sentence_to_rules_that_exist_and_names_every_rule() {
    for sentence in 1..=31 {
        let row = PAGE.lines().find(|line| line.starts_with(&format!("| {sentence} |"))).unwrap();
        for code in row.split('|').nth(3).unwrap().split(',') {
            let code = format!("ss_anne.{}", code.trim_matches([' ', '`']));
            assert!(rules::ALL.iter().any(|rule| rule.code == code), "{sentence}: {code}");
        }
    }
    for rule in rules::ALL {
        assert!(PAGE.contains(&rule.code.replace("ss_anne.", "`")), "{}", rule.code);
    }
}
