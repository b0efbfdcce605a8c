//! The texts here are invented. `coverage` in `matchbook-pokemon` measures the real ones.

use super::pattern::matched;
use super::prelude::*;
use super::tokens::tokens;
use crate::{Printed, Program, Unread, compile};

pub const SLAM: TextKind = TextKind::Attack { damage: 40 };
const PLAIN_ATTACK: TextKind = TextKind::Attack { damage: 0 };

pub fn read(kind: TextKind, text: &str) -> Result<Program, Unread> {
    compile(Printed { text, card: "Mossback LV.X", kind })
}

fn steps(kind: TextKind, text: &str) -> Steps {
    let play = read(kind, text).unwrap().plays.remove(0);
    play.steps.into_iter().map(|it| it.says).collect()
}

fn rules(kind: TextKind, text: &str) -> Vec<Rule> {
    read(kind, text).unwrap().rules.into_iter().map(|it| it.says).collect()
}

fn defending() -> Pokemon {
    Pokemon::active(Owner::Opponent)
}

fn heads() -> Test {
    at_least(Amount::Heads, 1)
}

fn draw(cards: i32) -> Step {
    Step::Draw(Count::Exactly(fixed(cards)))
}

#[test]
fn a_pattern_has_options_groups_and_base_forms() {
    let length = |pattern, text| matched(pattern, &tokens(text), &mut 0);
    assert_eq!(
        length("(put|place) # [more] damage counter", "Places 3 damage counters on"),
        Some(4)
    );
    assert_eq!(length("a b|a [(c|d) e] _ {", "a d e Big Name ("), Some(6));
    assert_eq!(length("a (b|c) d", "a b e"), None);
}

#[test]
fn cards_that_were_looked_at_go_back_though_none_is_taken() {
    let text = "Look at the top 4 cards of your deck, and you may put any number of Energy cards \
        you find there into your hand. Shuffle the other cards back into your deck.";
    let steps = steps(PLAIN_ATTACK, text);
    assert!(matches!(steps[..], [.., Step::Move { .. }, Step::Shuffle(..)]), "{steps:?}");
}

#[test]
fn a_search_finds_shows_and_moves() {
    let text = "Search your deck for up to 5 Basic Fairy Energy cards, reveal them, and put them \
        into your hand. Then, shuffle your deck.";
    let energy = all_of([Filter::Kind(CardKind::BasicEnergy), Filter::Type(Type::Fairy)]);
    let wanted = Cards::new(Place::Pile(Owner::You, Pile::Deck), Count::UpTo(fixed(5)), energy);
    let take = Step::Move { cards: Cards::all(Place::Found), to: Destination::Pile(Pile::Hand) };
    let shuffle = Step::Shuffle(Owner::You, Pile::Deck);
    assert_eq!(steps(TextKind::Trainer, text), [Step::Find(wanted), Step::Show, take, shuffle]);
    let quoted = &read(TextKind::Trainer, text).unwrap().plays[0].steps[3];
    assert_eq!(&*quoted.sentence, "Then, shuffle your deck.");
}

#[test]
fn the_older_wording_makes_the_same_program() {
    let pairs = [
        (
            "This attack does 70 more damage for each damage counter on this Pokémon.",
            "Does 40 damage plus 70 more damage for each damage counter on Mossback.",
        ),
        ("Heal 90 damage from this Pokémon.", "Remove 9 damage counters from Mossback LV.X."),
        (
            "Your opponent discards 7 cards from their hand.",
            "Your opponent discards 7 cards from his or her hand.",
        ),
        (
            "During your opponent’s next turn, this Pokémon takes 70 less damage from attacks (after applying Weakness and Resistance).",
            "Any damage done to Mossback by attacks is reduced by 70 (after applying Weakness and Resistance) during your opponent's next turn.",
        ),
    ];
    for (today, older) in pairs {
        assert_eq!(steps(SLAM, today), steps(SLAM, older), "{older}");
    }
}

#[test]
fn the_damage_comes_after_what_changes_it_and_before_the_rest() {
    let text = "Flip a coin. If heads, this attack does 70 more damage, and draw 9 cards.";
    let more = only_if(heads(), vec![Step::MoreDamage(fixed(70))]);
    assert_eq!(
        steps(SLAM, text),
        [Step::Flip(fixed(1)), more, Step::Strike, only_if(heads(), vec![draw(9)])]
    );
    assert_eq!(steps(SLAM, "Draw 9 cards."), [Step::Strike, draw(9)]);
    assert_eq!(steps(SLAM, "Before doing damage, draw 9 cards."), [draw(9), Step::Strike]);
}

#[test]
fn a_multiplied_number_does_nothing_when_its_sentence_is_passed_over() {
    let text = "Flip a coin. If heads, this attack does 40 damage for each card in your hand.";
    assert_eq!(steps(SLAM, text)[0], Step::BaseDamage(fixed(0)));
}

#[test]
fn a_sentence_about_what_a_condition_chose_is_under_that_condition() {
    let text = "Flip a coin. If heads, choose 4 of your Pokémon. Heal 70 damage from each of them.";
    let chosen = Pokemon::chosen(Count::Exactly(fixed(4)), Owner::You, Filter::Any);
    let inside = vec![Step::Choose(chosen), Step::Heal(Pokemon::That, Some(fixed(70)))];
    assert_eq!(steps(PLAIN_ATTACK, text)[1], only_if(heads(), inside));
}

#[test]
fn a_sentence_with_its_own_subject_is_not_under_the_last_condition() {
    let text = "If your opponent's Active Pokémon is Burned, draw 9 cards. If your opponent's \
        Active Pokémon isn't Burned, it is now Burned.";
    assert_eq!(steps(PLAIN_ATTACK, text).len(), 2);
}

#[test]
fn instead_replaces_the_last_step() {
    let text = "Draw 9 cards. If you go second, draw 11 cards instead.";
    let either = Step::If(unless(Test::YouWentFirst), vec![draw(11)], vec![draw(9)]);
    assert_eq!(steps(TextKind::Trainer, text), [either]);
}

#[test]
fn the_opponent_is_you_in_their_own_steps() {
    let text =
        "Your opponent switches the Defending Pokémon with 1 of his or her Benched Fairy Pokémon.";
    let benched = all_of([Filter::Benched, Filter::Type(Type::Fairy)]);
    let switch = Step::Switch(Pokemon::chosen(Count::ONE, Owner::You, benched));
    assert_eq!(steps(PLAIN_ATTACK, text), [Step::As(Owner::Opponent, vec![switch])]);
}

#[test]
fn a_lasting_effect_calls_its_pokemon_this() {
    let text = "Until the end of your next turn, the Defending Pokémon can't be healed.";
    let [Step::Lasting(effect)] = &steps(PLAIN_ATTACK, text)[..] else { panic!("not one effect") };
    assert_eq!((effect.during, &effect.on), (Duration::UntilEndOfYourNextTurn, &Some(defending())));
    assert_eq!(effect.rules, [Rule::new(Pokemon::This, Change::CannotBeHealed)]);
}

#[test]
fn an_ability_has_its_limits_and_its_cost() {
    let text = "You must discard 9 cards from your hand in order to use this Ability. Once during \
        your turn, if this Pokémon is Asleep, you may draw 9 cards. You can't use more than 1 Moss \
        and Stone Ability each turn.";
    let play = read(TextKind::Ability, text).unwrap().plays.remove(0);
    let gates: Vec<_> = play.gates.into_iter().map(|it| it.says).collect();
    let is_asleep = Gate::Only(this_is(Filter::Affected(Some(Condition::Asleep))));
    assert_eq!(
        (play.cause, gates),
        (Cause::Used, vec![Gate::OnceATurn, is_asleep, Gate::OnceATurnByName])
    );
    assert!(
        matches!(&steps(TextKind::Ability, text)[..], [Step::Pay(_), last] if *last == draw(9))
    );
}

#[test]
fn the_kind_of_a_tools_pokemon_bounds_all_that_is_said_of_it() {
    let text = "The Fairy Pokémon this card is attached to gets +90 HP, and it has no Resistance.";
    let when = Some(this_is(Filter::Type(Type::Fairy)));
    let rule = |change| Rule { when: when.clone(), ..Rule::new(Pokemon::This, change) };
    assert_eq!(
        rules(TextKind::Attached, text),
        [rule(Change::Hp(fixed(90))), rule(Change::NoResistance)]
    );
}

#[test]
fn a_stadium_counts_once_for_each_player() {
    let text = "Each Pokémon in play (both yours and your opponent's) gets +90 HP.";
    assert_eq!(rules(TextKind::Stadium, text)[0].on, Pokemon::all(Owner::You, Filter::Any));
    assert_eq!(rules(TextKind::Ability, text)[0].on, Pokemon::all(Owner::Both, Filter::Any));
}

fn afflicted(on: Pokemon, condition: Condition) -> Step {
    Step::Afflict { on, conditions: vec![condition], poison: None }
}

#[test]
fn what_a_pokemon_already_has_is_asked_before_the_damage_and_acted_on_after_it() {
    let text =
        "If the Defending Pokémon already has 9 or more damage counters on it, draw 9 cards.";
    let test = Test::Any(defending(), stat(Stat::Counters, Comparison::AtLeast, 9));
    let asked = Step::If(test, vec![Step::Strike, draw(9)], vec![Step::Strike]);
    assert_eq!(steps(SLAM, text), [asked]);
    let text = text.replace("If", "Before doing damage, if");
    assert_eq!(steps(SLAM, &text)[1..], [Step::Strike]);
}

#[test]
fn a_special_condition_follows_the_damage_unless_the_bonus_asks_about_it() {
    let text =
        "This Pokémon is now Burned. If a Stadium is in play, this attack does 70 more damage.";
    let burned = afflicted(Pokemon::This, Condition::Burned);
    assert_eq!(steps(SLAM, text)[1..], [Step::Strike, burned.clone()]);
    assert_eq!(steps(SLAM, &text.replace("a Stadium is in play", "it is Burned"))[0], burned);
}

#[test]
fn a_deck_is_shuffled_only_if_it_was_searched() {
    let search = "search your deck for 9 cards and discard them. Then, shuffle your deck.";
    let shuffle = Step::Shuffle(Owner::You, Pile::Deck);
    let [_, Step::If(_, yes, _)] =
        &steps(PLAIN_ATTACK, &format!("Flip a coin. If heads, {search}"))[..]
    else {
        panic!("the shuffle is outside the condition")
    };
    assert_eq!(yes.last(), Some(&shuffle));
    let text = format!("Put your hand into your deck. You may {search}");
    assert_eq!(steps(PLAIN_ATTACK, &text).last(), Some(&shuffle));
}

#[test]
fn those_that_were_healed_are_those_that_had_damage() {
    let text = "Heal 70 damage from each of your Pokémon. If you healed any damage in this way, \
        discard all Fairy Energy from those Pokémon.";
    let hurt = Pokemon::all(Owner::You, stat(Stat::Counters, Comparison::AtLeast, 1));
    assert_eq!(steps(PLAIN_ATTACK, text)[0], Step::Heal(hurt, Some(fixed(70))));
}

#[test]
fn a_search_for_that_many_counts_the_cards_that_moved() {
    let text = "Discard up to 9 cards from your hand. Search your deck for that many cards and \
        discard them.";
    let count = Count::Exactly(Amount::Moved(Filter::Any));
    let wanted = Cards::new(Place::Pile(Owner::You, Pile::Deck), count, Filter::Any);
    assert_eq!(steps(PLAIN_ATTACK, text)[1], Step::Find(wanted));
}

#[test]
fn a_card_takes_a_prizes_place_only_if_one_has_left_it() {
    let text = "Look at your face-down Prize cards. Put a Fairy Pokémon you find there into your \
        hand, and put this card in its place as a face-down Prize card.";
    let to = Destination::Pile(Pile::Prizes);
    let replaces = Step::Move { cards: Cards::all(Place::ThisCard), to };
    assert_eq!(steps(TextKind::Trainer, text)[2], only_if(Test::Did, vec![replaces]));
}

#[test]
fn cards_from_either_of_two_places_are_a_choice() {
    let text = "Choose a Fairy Energy card from your hand, or any Stadium in play, and discard it.";
    let [Step::OneOf(options)] = &steps(TextKind::Trainer, text)[..] else { panic!("no choice") };
    assert_eq!(options[1][0], Step::Find(Cards::all(Place::Stadium)));
}

#[test]
fn or_if_is_asked_only_when_the_first_condition_fails() {
    let text = "If you go first, draw 9 cards. Or, if a Stadium is in play, draw 11 cards.";
    let second = only_if(Test::Stadium(Owner::Both, Filter::Any), vec![draw(11)]);
    let either = Step::If(Test::YouWentFirst, vec![draw(9)], vec![second]);
    assert_eq!(steps(TextKind::Trainer, text), [either]);
}

#[test]
fn a_text_that_cannot_be_said_exactly_is_not_read() {
    let texts = [
        "Draw 9 cards (but only on a Tuesday).",
        "Draw 9 cards. Sing a song.",
        "Heal 70 damage from that Pokémon.",
        "Put them into your hand.",
        "If heads, draw 9 cards.",
        "Put 9 cards from your opponent's discard pile into your hand.",
        "Does 50 damage plus 70 more damage.",
        "This attack does 70 damage to your opponent's Active Pokémon.",
        "The Defending Pokémon can't retreat.",
        "If you go first, draw 9 cards. Then, draw 9 cards.",
        "Draw 9 cards. Instead, draw 11 cards.",
        "The Defending Pokémon is Knocked Out. If this Pokémon is Knocked Out in this way, draw 9 cards.",
        "Search your deck for an Ultra Beast card and discard it.",
    ];
    for text in texts {
        assert!(read(SLAM, text).is_err(), "{text}");
    }
    assert_eq!(read(SLAM, "Draw 9 cards from a hat.").unwrap_err().at, "a hat");
}
