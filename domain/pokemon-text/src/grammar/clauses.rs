//! Joins verbs into steps: "and", "if", "you may", "for each", and who does them.

use super::amounts::{factor, for_each, tally};
use super::card_verbs::{card_verb, looks};
use super::choices::{alternatives, choice};
use super::conditions::condition;
use super::damage::{attack_verb, reaction};
use super::lasting::{delayed, lasting};
use super::pokemon_verbs::pokemon_verb;
use super::prelude::*;
use super::selectors::group;

const AND: &str = "[,] (and [then]|then)|,";

/// Clauses to the end of the sentence, or to where no more can be read.
pub fn steps(i: &mut Input) -> Parsed<Steps> {
    let clauses: Vec<Steps> = i.read(separated(1..=8, clause_or_other, AND))?;
    Ok(clauses.concat())
}

/// "A, or B". The pronouns of B mean what they did before A, and neither leaves any behind.
fn clause_or_other(i: &mut Input) -> Parsed<Steps> {
    let before = i.scope;
    let first = clause(i)?;
    let second = i.maybe(|i: &mut Input| {
        i.scope = before;
        i.read(preceded(", or", verb))
    });
    let Some(second) = second else { return Ok(first) };
    (i.scope.pokemon, i.scope.cards) = (None, None);
    Ok(vec![Step::OneOf(vec![first, second])])
}

fn clause(i: &mut Input) -> Parsed<Steps> {
    i.first(&[
        lasting,
        conditional,
        optional,
        repeated,
        delayed,
        others_act,
        choice,
        |i| {
            i.takes("you [must]");
            verb(i)
        },
        alternatives,
    ])
}

fn verb(i: &mut Input) -> Parsed<Steps> {
    i.first(&[flip, attack_verb, reaction, pokemon_verb, card_verb, prizes, count_up, |i| {
        let whose = i.read(terminated(whose, "turn ends"))?;
        Ok(vec![if whose == Owner::You {
            Step::EndTurn
        } else {
            Step::As(whose, vec![Step::EndTurn])
        }])
    }])
}

/// Steps that may not run. Cards that were seen are still "it" for the sentences after them.
fn branch(i: &mut Input) -> Parsed<Steps> {
    let (cards, link) = (i.scope.cards, i.scope.links.cards);
    let steps = steps(i)?;
    if matches!((cards, i.scope.cards), (Some((CardsMeant::Seen, _)), Some((CardsMeant::Moved, _))))
    {
        i.scope.cards = cards;
        i.scope.links.cards.introduces = link.introduces;
    }
    Ok(steps)
}

fn conditional(i: &mut Input) -> Parsed<Steps> {
    if i.takes("if you use this (ability|power) ,") {
        return steps(i);
    }
    // This holds wherever the search was made, so the steps go with it.
    if i.takes("if (you|(that|a) player) (searched|search) (your|their) deck [in this way] ,") {
        i.scope.links.cards.refer();
        let steps = steps(i)?;
        let is_shuffle = matches!(steps[..], [Step::Shuffle(..)]);
        return ensure(is_shuffle || i.scope.searched == Some(Pile::Deck)).map(|()| steps);
    }
    if i.sees("if your opponent doesn't discard") {
        i.say("if your opponent doesn't")?;
        let offered = Step::As(Owner::Opponent, vec![Step::May(i.acting(Owner::Opponent, verb)?)]);
        return Ok(vec![offered, only_if(unless(Test::Did), i.read(preceded(",", branch))?)]);
    }
    let test = i.read(delimited("if|as long as", condition, "[,]"))?;
    Ok(vec![only_if(test, branch(i)?)])
}

fn optional(i: &mut Input) -> Parsed<Steps> {
    ensure(i.read(terminated(player, "may"))? == Owner::You)?;
    let mut steps = branch(i)?;
    if let Some(gained) = i.maybe(preceded("to", verb)) {
        steps = [vec![Step::Pay(steps)], gained].concat();
    }
    Ok(vec![Step::May(steps)])
}

fn repeated(i: &mut Input) -> Parsed<Steps> {
    if i.takes("for each of those pokémon ,") {
        ensure(matches!(i.scope.pokemon, Some(Meant::That(_))))?;
        i.scope.links.pokemon.refer();
        return Ok(vec![Step::ForEach(Pokemon::That, steps(i)?)]);
    }
    if let Some((Some(owner), filter)) = i.maybe(delimited("for each of", group, ",")) {
        let each = Pokemon::all(owner, filter);
        i.mention(&each);
        return Ok(vec![Step::ForEach(each, steps(i)?)]);
    }
    let count = i.read(terminated(for_each, ","))?;
    Ok(vec![repeat(count, steps(i)?)])
}

/// Doing a thing so many times is often doing it once, in that amount.
fn repeat(count: Amount, mut steps: Steps) -> Step {
    let is_settled = |on: &Pokemon| !matches!(on, Pokemon::Chosen(..));
    let amount = match &mut steps[..] {
        [Step::Draw(Count::Exactly(amount)) | Step::Flip(amount) | Step::Soften(Some(amount))] => {
            amount
        }
        [
            Step::Counters(on, Count::Exactly(amount))
            | Step::Heal(on, Some(amount))
            | Step::Damage(on, amount),
        ] if is_settled(on) => amount,
        [Step::Move { cards: Cards { from, wanted, .. }, to: Destination::Pile(_) }] if !matches!(&*from, Place::Attached(on) if !is_settled(on)) => {
            match &mut wanted[..] {
                [(Count::Exactly(amount), _)] => amount,
                _ => return Step::Repeat(count, steps),
            }
        }
        _ => return Step::Repeat(count, steps),
    };
    *amount = times(amount.clone(), count);
    steps.remove(0)
}

/// Verbs that share a subject have the same ending, which tells them from an order to "you".
pub fn same_subject(i: &mut Input) -> Parsed<Steps> {
    let is_inflected = |i: &Input| i.tokens.first().is_some_and(|it| it.word != it.base);
    if i.takes("may") {
        return Ok(vec![Step::May(same_subject(i)?)]);
    }
    let inflected = is_inflected(i);
    let next = |i: &mut Input| ensure(is_inflected(i) == inflected).and_then(|()| verb(i));
    let verbs: Vec<Steps> = i.read(separated(1..=6, next, AND))?;
    Ok(verbs.concat())
}

fn others_act(i: &mut Input) -> Parsed<Steps> {
    ensure(i.scope.actor == Owner::You)?;
    if i.takes("[have] your opponent reveal their hand") {
        return looks(i, Cards::all(Place::Pile(Owner::Opponent, Pile::Hand)), true);
    }
    if i.scope.they_act {
        i.say("that player|the player|they")?;
        return same_subject(i);
    }

    let actor = i.pick(&[
        ("[have] your opponent|they", Owner::Opponent),
        ("[have] each player", Owner::Both),
    ])?;
    let steps = i.acting(actor, same_subject)?;
    // Each player's coin would need its own outcome.
    ensure(actor != Owner::Both || !steps.iter().any(|it| matches!(it, Step::Flip(_))))?;
    Ok(vec![Step::As(actor, steps)])
}

fn flip(i: &mut Input) -> Parsed<Steps> {
    let coins = i.read(delimited("flip", how_many, "coin"))?;
    i.scope.coins = None;
    if coins == 1 && i.takes("until (you|they) get tails") {
        return Ok(vec![Step::FlipUntilTails]);
    }
    let count = times(fixed(coins), factor(i));
    i.scope.coins = (count == fixed(coins)).then_some(coins);
    Ok(vec![Step::Flip(count)])
}

fn prizes(i: &mut Input) -> Parsed<Steps> {
    let (count, sign) =
        i.read(delimited("take", (small_number, winnow::combinator::opt(sign)), "prize card"))?;
    let change = required(i8::try_from(i32::from(count) * sign.unwrap_or(1)).ok())?;
    Ok(vec![Step::Prizes(change)])
}

/// "Count the number of ...", for a later "that many".
fn count_up(i: &mut Input) -> Parsed<Steps> {
    let counted = i.read(preceded("count [the [(number|amount) of]]", tally))?;
    i.scope.counted = Some(i.keep(&counted));
    Ok(Vec::new())
}
