//! What a text counts: "for each ...", "the number of ...".

use super::nouns::{Class, noun};
use super::prelude::*;
use super::qualities::relative_clause;
use super::selectors::{group, possessor, subject};

/// "The number of ...", and other phrases that stand for a number.
pub fn amount(i: &mut Input) -> Parsed<Amount> {
    if i.takes("the damage (you did to (the defending|your opponent 's active) pokémon|done to this pokémon)") {
        return Ok(Amount::InCounters(Box::new(Amount::DamageDone)));
    }
    i.read(preceded("the [total] (number|amount) of", tally))
}

/// A factor that follows a number, or 1 if none does.
pub fn factor(i: &mut Input) -> Amount {
    i.maybe(alt((for_each, preceded("times", amount)))).unwrap_or(fixed(1))
}

pub fn for_each(i: &mut Input) -> Parsed<Amount> {
    i.read(preceded("for each", tally))
}

pub fn tally(i: &mut Input) -> Parsed<Amount> {
    i.first(&[
        |i| i.pick(&[("heads", Amount::Heads), ("tails", Amount::Tails)]),
        counters,
        retreat_cost,
        prizes,
        |i| {
            let affected = i.read(preceded("special condition affecting", subject))?;
            Ok(Amount::Stat(Stat::Conditions, affected))
        },
        different_types,
        cards,
        pokemon_in_play,
    ])
}

fn counters(i: &mut Input) -> Parsed<Amount> {
    i.say("damage counter")?;
    if i.takes("[that] you (placed|put|removed) in this way") {
        return Ok(Amount::Done);
    }
    i.say("on")?;
    over(i, Stat::Counters)
}

/// The sum over some Pokémon, which may be named in two parts.
fn over(i: &mut Input, stat: Stat) -> Parsed<Amount> {
    let mut all = vec![Amount::Stat(stat.clone(), subject(i)?)];
    let second = i.maybe(|i: &mut Input| {
        let second = i.read(preceded("and [to|on]", subject))?;
        ensure(!i.sees("is|does|can't")).map(|()| second)
    });
    all.extend(second.map(|it| Amount::Stat(stat, it)));
    Ok(sum(all))
}

fn retreat_cost(i: &mut Input) -> Parsed<Amount> {
    let of = i.read(delimited("colorless [energy] in", possessor, "retreat cost"))?;
    ensure(!matches!(of, Pokemon::Chosen(..)))?;
    Ok(Amount::Stat(Stat::RetreatCost, of))
}

fn prizes(i: &mut Input) -> Parsed<Amount> {
    if let Some(owner) = i.maybe(delimited("[of]", whose, "remaining prize card")) {
        return Ok(size(owner, Pile::Prizes));
    }
    if let Some(owner) = i.maybe(terminated(whose, "prize cards")) {
        return Ok(i.count_cards(owner, Pile::Prizes, Filter::Any));
    }
    let taker = i.read(preceded("prize card", player))?;
    if i.takes("took") {
        return Ok(Amount::Times(taker, Filter::Any, Deed::TookPrize, past_turn(i)?));
    }
    i.pick(&[
        ("have taken", Amount::PrizesTaken(taker)),
        ("have (left|remaining)", size(taker, Pile::Prizes)),
    ])
}

/// Each type counts once if any of the things has it.
fn different_types(i: &mut Input) -> Parsed<Amount> {
    i.say("[different] type of")?;
    let counted = i.first(&[cards, pokemon_in_play])?;
    let mut each = Vec::new();
    for (_, kind) in TYPES {
        let mut counted = counted.clone();
        let filter = match &mut counted {
            Amount::Pokemon(Pokemon::All(_, filter)) => &mut **filter,
            Amount::Stat(Stat::Attached(filter) | Stat::Energy(filter), _) => &mut **filter,
            Amount::Cards(_, _, filter) | Amount::Moved(filter) => filter,
            _ => return refuse(),
        };
        // One Special Energy can be of every type at once.
        ensure(!implies(filter, &Filter::Kind(CardKind::Energy)))?;
        narrow(filter, Filter::Type(kind));
        each.push(Amount::Least(Box::new(fixed(1)), Box::new(counted)));
    }
    Ok(Amount::Sum(each))
}

fn cards(i: &mut Input) -> Parsed<Amount> {
    let mut noun = noun(i)?;
    if i.takes(
        "[that] [you|they] (discarded|attached|returned|put in the lost zone|\
 (shuffled|put) into your (deck|hand)) in this way|[that] you (discarded|returned)",
    ) {
        // A discarded Energy card may have provided two units.
        ensure(
            noun.class != Class::Energy
                || implies(&noun.filter, &Filter::Kind(CardKind::BasicEnergy)),
        )?;
        ensure(matches!(i.scope.cards, Some((CardsMeant::Moved, _))))?;
        return Ok(Amount::Moved(noun.filter));
    }
    if i.takes("[that] you (revealed in this way|chose)") {
        ensure(matches!(i.scope.cards, Some((CardsMeant::Found, _))))?;
        return Ok(Amount::Done);
    }
    if i.takes("[that] you find there") {
        return i.seen().map(|_| Amount::Seen(noun.filter));
    }
    if i.takes("attached to") {
        let attached = over(i, noun.attached()?)?;
        if i.takes("but not used to pay for this attack 's energy cost") {
            let energy = Stat::Energy(Box::new(Filter::Kind(CardKind::Energy)));
            let spare = minus(Amount::Stat(energy, Pokemon::This), Amount::AttackCost);
            return ensure(
                attached
                    == Amount::Stat(
                        Stat::Energy(Box::new(Filter::Kind(CardKind::Energy))),
                        Pokemon::This,
                    ),
            )
            .map(|()| spare);
        }
        return Ok(attached);
    }
    let (owner, pile) = i.read(preceded("in", pile))?;
    if let Some(clause) = i.maybe(relative_clause) {
        narrow(&mut noun.filter, clause);
    }
    Ok(i.count_cards(owner, pile, noun.filter))
}

fn pokemon_in_play(i: &mut Input) -> Parsed<Amount> {
    i.takes("of");
    // "For each A and each B you have in play".
    let first = i.maybe(terminated(name, "and each")).map(Filter::Named);
    let (owner, mut filter) = group(i)?;
    if let Some(first) = first {
        ensure(matches!(filter, Filter::Named(_)))?;
        filter = Filter::Or(vec![first, filter]);
    }
    Ok(Amount::Pokemon(Pokemon::all(required(owner)?, filter)))
}
