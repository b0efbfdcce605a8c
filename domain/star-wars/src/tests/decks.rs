use matchbook_core::Ruleset;

use super::*;

fn deck_problems(rules: &'static Rules<StarWars>, list: &str, options: Value) -> Vec<&'static str> {
    let report = rules.check_deck(list.as_bytes(), &options, &*rules.demo_catalogue()).unwrap();
    report.problems.iter().map(|problem| problem.code).collect()
}

#[test]
fn each_deck_rule_is_checked_and_an_unknown_card_gets_the_benefit_of_the_doubt() {
    let legal = include_str!("../demo/dark.txt");
    let check = |list: &str| deck_problems(&EARLY, list, json!({}));
    assert_eq!(check(legal), [""; 0]);
    for (from, to, code) in [
        ("4 Brace", "3 Brace", "star_wars.deck.size"),
        ("4 Brace", "5 Brace", "star_wars.deck.copies"),
        ("4 Brace", "4 Dawn Fighter", "star_wars.deck.sides"),
        ("4 Brace", "4 Ember Belt", "star_wars.card.type"),
        ("4 Ash Walker", "4 Static Burst", "star_wars.deck.units"),
        ("4 Ash Walker", "4 Unheard Of", "deck.unknown_card"),
    ] {
        assert_eq!(check(&legal.replace(from, to)), [code]);
    }
    assert!(check(&format!("{legal}5 Dusk Ace")).contains(&"star_wars.deck.balance"));
    assert_eq!(
        deck_problems(&LAST, legal, json!({"restricted": ["brace"]})),
        ["star_wars.deck.banned"]
    );
}
