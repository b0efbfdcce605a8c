//! Clauses that have a player choose between steps.

use super::clauses::steps;
use super::prelude::*;
use super::selectors::target;

pub fn choice(i: &mut Input) -> Parsed<Steps> {
    ensure(i.scope.actor == Owner::You && i.sees("choose|ask|have either"))?;
    i.first(&[options, special_condition_of_choice, player_of_choice, offer]).map(|it| vec![it])
}

fn sentences(i: &mut Input) -> Parsed<Steps> {
    let sentences: Vec<Steps> = i.read(separated(1..=4, steps, ". [then ,]"))?;
    Ok(sentences.concat())
}

fn options(i: &mut Input) -> Parsed<Step> {
    let may_do_both = i.pick(&[("choose 1 or both : [•]", true), ("choose 1 : [•]", false)])?;
    let mut options: Vec<Steps> = i.read(separated(2..=4, sentences, "[.] •|; or"))?;
    if may_do_both {
        ensure(options.len() == 2)?;
        options.push(options.concat());
    }
    Ok(Step::OneOf(options))
}

fn special_condition_of_choice(i: &mut Input) -> Parsed<Step> {
    i.say("choose [either]")?;
    let conditions = if i.takes("a special condition") {
        Condition::ALL.into()
    } else {
        list_without(i, Joined::And, special_condition)?
    };
    let on = i.read(delimited(".", target, "is now affected by that special condition"))?;
    let afflict = |it| vec![Step::Afflict { on: on.clone(), conditions: vec![it], poison: None }];
    Ok(Step::OneOf(conditions.into_iter().map(afflict).collect()))
}

/// "Choose a player. That player ...". Both players do the same steps.
fn player_of_choice(i: &mut Input) -> Parsed<Step> {
    i.say("choose (a player|you or your opponent) .|have either player")?;
    // "Your" would not say whose.
    ensure(!i.tokens.iter().any(|it| it.word == "your" || it.word == "you"))?;
    let steps = i.acting(Owner::You, sentences)?;
    Ok(Step::OneOf(vec![steps.clone(), vec![Step::As(Owner::Opponent, steps)]]))
}

/// "Ask your opponent if ... If yes, ... If no, ...".
fn offer(i: &mut Input) -> Parsed<Step> {
    let mut asked = *i;
    asked.say("ask your opponent if")?;
    // The question is the same as what follows "if yes", but for its "may".
    asked.read(steps)?;
    i.tokens = asked.tokens;
    let (yes, no) = i.read((preceded(". if yes ,", steps), preceded(". if no ,", steps)))?;
    let as_before = |steps| vec![Step::As(Owner::Opponent, steps)];
    Ok(Step::As(Owner::Opponent, vec![Step::OneOf(vec![as_before(yes), as_before(no)])]))
}

/// "Either player's deck" and "up to 2 A or 1 B" are read twice, once for each alternative.
pub fn alternatives(i: &mut Input) -> Parsed<Steps> {
    let has_two = i.tokens.iter().any(|it| it.word == "either" || it.word == "or");
    ensure(has_two && i.scope.is_first.is_none())?;
    let start = *i;
    let reading = |is_first| {
        let mut input = start;
        input.scope.is_first = Some(is_first);
        steps(&mut input).map(|steps| (steps, input))
    };
    let ((first, other), (second, end)) = (reading(true)?, reading(false)?);
    ensure(first != second && other.tokens.len() == end.tokens.len())?;
    *i = end;
    i.scope.is_first = None;
    // What the two readings mean by a pronoun must be the same.
    if other.scope.cards != end.scope.cards || other.scope.seen != end.scope.seen {
        (i.scope.cards, i.scope.seen) = (None, None);
    }
    i.scope.pokemon = end.scope.pokemon.filter(|_| other.scope.pokemon == end.scope.pokemon);
    Ok(vec![Step::OneOf(vec![first, second])])
}
