//! Conditions on what a player has in play or in a pile.

use super::nouns::{Class, Noun, described, either, noun};
use super::prelude::*;
use super::qualities::relative_clause;
use super::selectors::subject;

/// How many such things the player has, by the words that say where.
fn held(i: &mut Input, owner: Owner, noun: Noun) -> Parsed<Amount> {
    i.takes("left");
    if let Some((side, pile)) = i.maybe(preceded("in", pile)) {
        ensure(side == owner)?;
        let filter = all_of([noun.filter].into_iter().chain(i.maybe(relative_clause)));
        return Ok(i.count_cards(owner, pile, filter));
    }
    if noun.class == Class::Energy {
        i.say("in play|attached to any of (your|their) pokémon")?;
        return Ok(Amount::Stat(noun.attached()?, Pokemon::all(owner, Filter::Any)));
    }
    let mut filter = noun.in_play()?;
    if let Some(side) = i.maybe(delimited("on", whose, "bench")) {
        ensure(side == owner)?;
        narrow(&mut filter, Filter::Benched);
    } else {
        ensure(i.takes("in play") || implies(&filter, &Filter::Benched))?;
    }
    Ok(Amount::Pokemon(Pokemon::all(
        owner,
        all_of([filter].into_iter().chain(i.maybe(relative_clause))),
    )))
}

fn each_held(i: &mut Input, owner: Owner, names: Vec<Noun>) -> Parsed<Test> {
    let (start, mut each) = (*i, Vec::new());
    for name in names {
        *i = start;
        each.push(at_least(held(i, owner, name)?, 1));
    }
    Ok(every(each))
}

pub fn holding(i: &mut Input, owner: Owner) -> Parsed<Amount> {
    if i.takes("prize card (remaining|left)") {
        return Ok(size(owner, Pile::Prizes));
    }
    let noun = noun(i)?;
    held(i, owner, noun)
}

/// "Exactly 3 or 4".
fn exact_numbers(i: &mut Input) -> Parsed<Vec<u16>> {
    i.say("exactly")?;
    let (numbers, joined) = list(i, number)?;
    ensure(joined == Joined::Or).map(|()| numbers)
}

pub fn possession(i: &mut Input) -> Parsed<Test> {
    let owner = if i.sees("there is") { Owner::You } else { player(i)? };
    let has = i.pick(&[("have|there is", true), ("don't have", false)])?;
    let test = if let Some(numbers) = i.maybe(exact_numbers) {
        let amount = holding(i, owner)?;
        let is = |it| Test::Compare(amount.clone(), Comparison::Exactly, fixed(it));
        Test::Or(numbers.into_iter().map(is).collect())
    } else if let Some(number) = i.maybe(terminated(number, winnow::combinator::not("or"))) {
        // One who lacks 3 has fewer, but one who has 3 may or may not have more.
        ensure(!has || i.sees("[prize] card (left|remaining)"))?;
        let comparison = if has { Comparison::Exactly } else { Comparison::AtLeast };
        Test::Compare(holding(i, owner)?, comparison, fixed(number))
    } else if let Some((comparison, number)) = i.maybe(bound) {
        Test::Compare(holding(i, owner)?, comparison, fixed(number))
    } else {
        // "A and B in play" needs each of them.
        let (names, joined) = list(i, described)?;
        let names = if joined == Joined::Or { vec![either(names)?] } else { names };
        each_held(i, owner, names)?
    };
    Ok(if has { test } else { unless(test) })
}

pub fn compared_players(i: &mut Input) -> Parsed<Test> {
    let is_joint = i.takes("you and your opponent have");
    let has = if is_joint {
        !i.sees("a different")
    } else {
        i.pick(&[("you have", true), ("you don't have", false)])?
    };
    let comparison = i.pick(&[
        ("more", Comparison::More),
        ("less|fewer", Comparison::Less),
        (
            if is_joint { "(the same|a different) number of" } else { "the same number of" },
            Comparison::Exactly,
        ),
    ])?;
    let yours = holding(i, Owner::You)?;
    ensure(is_joint || i.takes("(than|as) your opponent"))?;
    let mut theirs = yours.clone();
    match &mut theirs {
        Amount::Cards(owner, ..)
        | Amount::Pokemon(Pokemon::All(owner, _))
        | Amount::Stat(_, Pokemon::All(owner, _)) => *owner = Owner::Opponent,
        _ => return refuse(),
    }
    let test = Test::Compare(yours, comparison, theirs);
    Ok(if has { test } else { unless(test) })
}

/// "If A is anywhere under ...", "if B is in your discard pile".
pub fn card_somewhere(i: &mut Input) -> Parsed<Test> {
    // Only in an attack, or after "any", is its own name another card of that name.
    ensure(i.is_attack() || own_name(&mut { *i }).is_err())?;
    let (mut cards, joined) = i.read(preceded("[a|any]", |i: &mut Input| list(i, described)))?;
    if joined == Joined::And {
        i.say("are")?;
        return each_held(i, Owner::You, cards);
    }
    let card = if joined == Joined::Or { either(cards)? } else { cards.remove(0) };
    let is_so = i.pick(&[("isn't", false), ("is", true)])?;
    let test = if let Some(above) = i.maybe(preceded("anywhere under", subject)) {
        Test::Any(above, Filter::Beneath(Box::new(card.filter)))
    } else {
        ensure(i.sees("(on|in) your"))?;
        at_least(held(i, Owner::You, card)?, 1)
    };
    Ok(if is_so { test } else { unless(test) })
}
