use super::say_steps;
use crate::program::*;
use crate::{Condition, Tag, Type};

fn reading(steps: Vec<Step>) -> String {
    let quote = |says| Quoted { sentence: "Never said back.".into(), says };
    let steps = steps.into_iter().map(quote).collect();
    let play = Play { cause: Cause::Played, gates: Vec::new(), steps };
    Program { plays: vec![play], rules: Vec::new() }.to_string()
}

fn draw(cards: i32) -> Step {
    Step::Draw(Count::Exactly(Amount::Number(cards)))
}

fn heads() -> Test {
    Test::Compare(Amount::Heads, Comparison::AtLeast, Amount::Number(1))
}

fn small_basic() -> Filter {
    let small = Filter::Stat(Stat::Hp, Comparison::AtMost, Box::new(Amount::Number(70)));
    Filter::And(vec![small, Filter::Kind(CardKind::Pokemon), Filter::Stage(Stage::Basic)])
}

#[test]
fn a_filter_names_one_card() {
    let fire = Filter::And(vec![Filter::Type(Type::Fire), Filter::Kind(CardKind::BasicEnergy)]);
    let either = Filter::Or(vec![Filter::Kind(CardKind::Item), Filter::Tag(Tag::Ex)]);
    let plain = vec![Filter::Kind(CardKind::Pokemon), Filter::Not(Box::new(Filter::RuleBox))];
    assert_eq!(small_basic().as_card(), "a Basic Pokémon with 70 HP or less");
    assert_eq!(fire.as_card(), "a Basic Fire Energy card");
    assert_eq!(either.as_card(), "an Item card or a Pokémon ex");
    assert_eq!(Filter::And(plain).as_card(), "a Pokémon that doesn't have a Rule Box");
    assert_eq!(Filter::Any.as_card(), "a card");
}

#[test]
fn a_search_is_one_sentence() {
    let deck = Place::Pile(Owner::You, Pile::Deck);
    let steps = vec![
        Step::Find(Cards::new(deck, Count::UpTo(Amount::Number(2)), small_basic())),
        Step::Show,
        Step::Move { cards: Cards::all(Place::Found), to: Destination::Bench },
        Step::Shuffle(Owner::You, Pile::Deck),
    ];
    assert_eq!(
        reading(steps),
        "Search your deck for up to 2 Basic Pokémon with 70 HP or less, reveal them, \
         then put them onto your Bench. Shuffle your deck."
    );
}

#[test]
fn the_opponents_steps_are_said_from_the_cards_side() {
    let held = Amount::Cards(Owner::You, Pile::Hand, Filter::Any);
    let missing = vec![Amount::Number(6), Amount::Product(vec![Amount::Number(-1), held])];
    let steps = vec![
        Step::Draw(Count::Exactly(Amount::Sum(missing))),
        Step::Shuffle(Owner::You, Pile::Deck),
        Step::Shuffle(Owner::Opponent, Pile::Deck),
    ];
    assert_eq!(
        reading(vec![Step::As(Owner::Opponent, steps)]),
        "Your opponent draws cards until they have 6 cards in hand, shuffles their deck, \
         then shuffles your deck."
    );
}

#[test]
fn the_words_show_what_a_condition_covers() {
    let flip = || Step::Flip(Amount::Number(1));
    let when = |steps| Step::If(heads(), steps, Vec::new());
    let inside = Step::May(vec![flip(), when(vec![draw(1), draw(2)])]);
    let outside = Step::May(vec![flip(), when(vec![draw(1)]), draw(2)]);
    assert_eq!(
        reading(vec![inside]),
        "You may flip a coin, then if heads, draw a card, then draw 2 cards."
    );
    assert_eq!(
        reading(vec![outside]),
        "You may flip a coin, [if heads, draw a card], then draw 2 cards."
    );
}

#[test]
fn steps_can_follow_you_may() {
    assert_eq!(say_steps(&[draw(3)]), "draw 3 cards");
    assert_eq!(
        say_steps(&[Step::As(Owner::Opponent, vec![draw(1)])]),
        "have this happen: your opponent draws a card"
    );
}

#[test]
fn a_test_and_its_opposite_are_clauses() {
    let asleep = Filter::Affected(Some(Condition::Asleep));
    let test = Test::Any(Pokemon::all(Owner::Opponent, Filter::Benched), asleep);
    assert_eq!(test.to_string(), "any of your opponent's Benched Pokémon is Asleep");
    assert_eq!(
        Test::Not(Box::new(test)).to_string(),
        "none of your opponent's Benched Pokémon is Asleep"
    );
}

#[test]
fn the_opponents_choice_says_who_acts() {
    let options = vec![vec![draw(1)], vec![Step::As(Owner::Opponent, vec![draw(2)])]];
    assert_eq!(
        reading(vec![Step::As(Owner::Opponent, vec![Step::OneOf(options)])]),
        "Your opponent chooses 1: [your opponent draws a card] or [you draw 2 cards]."
    );
}

#[test]
fn what_happened_to_either_player_need_not_have_happened_to_both() {
    let times = Amount::Times(Owner::Both, Filter::Any, Deed::Healed, When::ThisTurn);
    let test = Test::Compare(times, Comparison::AtLeast, Amount::Number(1));
    assert_eq!(test.to_string(), "one of either player's Pokémon was healed during this turn");
    assert_eq!(
        Test::Not(Box::new(test)).to_string(),
        "none of either player's Pokémon was healed during this turn"
    );
}
