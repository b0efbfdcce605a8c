//! The texts here are invented. `coverage` in `matchbook-pokemon` measures the real ones.

use super::pattern::matched;
use super::prelude::*;
use super::tokens::tokens;
use crate::{Printed, Program, Unread, compile};

const SLAM: TextKind = TextKind::Attack { damage: 40 };
const PLAIN_ATTACK: TextKind = TextKind::Attack { damage: 0 };

fn read(kind: TextKind, text: &str) -> Result<Program, Unread> {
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
        "Search your deck for an Ultra Beast card and discard it.",
    ];
    for text in texts {
        assert!(read(SLAM, text).is_err(), "{text}");
    }
    assert_eq!(read(SLAM, "Draw 9 cards from a hat.").unwrap_err().at, "a hat");
}

#[test]
fn no_text_hangs_or_overflows_a_small_stack() {
    let units = [
        "If you go first, ",
        "you may ",
        "for each heads, ",
        "a card that evolves from ",
        "(",
        ")",
        "É.",
        "Pokémon that is a ",
        "A or B, ",
        "9999 ",
        "during this turn, if this Pokémon is Knocked Out, ",
        "this Pokémon 's ",
        "Energy attached to Pokémon that has ",
        "Choose 1: • ",
        "Flip a coin. If heads, flip a coin. ",
        "Draw a card. Ignore this effect if you go first. ",
        "Ignore this effect if you go first. ",
    ];
    let all = move || {
        for (unit, start) in
            units.iter().flat_map(|it| ["", "Draw a card. ", "Discard "].map(|start| (it, start)))
        {
            for times in [12, 40, 100_000] {
                let text = format!("{start}{}sing.", unit.repeat(times));
                assert!(read(SLAM, &text).is_err() && read(TextKind::Ability, &text).is_err());
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(all).unwrap().join().unwrap();
}
