//! The manual's page on Pokémon stays true.

use super::*;
use crate::rules;

const PAGE: &str = include_str!("../../../../docs/pokemon.md");

#[test]
fn its_examples_play_one_after_the_other() {
    let mut game = open(&DP);
    for block in PAGE.split("```json").skip(1) {
        game.play(serde_json::from_str(block.split_once("```").unwrap().0).unwrap());
    }
    assert_eq!(game.active(1)["damage"], 10);
    assert_eq!(game.side(1)["hand"]["known"], json!(["demo-9"]));
}

#[test]
fn it_maps_every_step_but_the_handshakes_to_rules_that_exist() {
    for step in (1..=25).filter(|&step| step != 3) {
        let row = PAGE.lines().find(|line| line.starts_with(&format!("| {step} |"))).unwrap();
        for code in row.split('|').nth(4).unwrap().split(',') {
            let code = format!("pokemon.{}", code.trim_matches([' ', '`']));
            assert!(rules::ALL.iter().any(|rule| rule.code == code), "step {step}: {code}");
        }
    }
}
