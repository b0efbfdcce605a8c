//! Verbs that act on Pokémon in play: counters, healing, Special Conditions, switching, leaving.

use super::amounts::factor;
use super::cards::{count, destination};
use super::damage::equal_to;
use super::lasting::lasting_on;
use super::prelude::*;
use super::selectors::{pokemon, receiver, target};

pub fn pokemon_verb(i: &mut Input) -> Parsed<Steps> {
    i.first(&[
        put_counters,
        multiply_counters,
        move_counters,
        heal,
        remove,
        becomes,
        make,
        switch_in,
        switch,
        devolve,
        leave_play,
        |i| i.read(preceded("knock out", target)).map(|it| vec![Step::KnockOut(it)]),
        choose,
    ])
}

fn choose(i: &mut Input) -> Parsed<Steps> {
    let chosen = i.read(preceded("choose", target))?;
    ensure(!i.sees("from|attached|'s|you find"))?;
    Ok(vec![Step::Choose(chosen)])
}

fn put_counters(i: &mut Input) -> Parsed<Steps> {
    i.say("put|place")?;
    if i.takes("[a number of] damage counters on") {
        let on = target(i)?;
        let left = alt((
            preceded("until its remaining hp is", number),
            delimited("until it is", number, "hp away from being knocked out"),
        ));
        let counters = match i.maybe(left) {
            Some(left) => {
                let remaining = Amount::Stat(Stat::RemainingHp, Pokemon::That);
                Amount::InCounters(Box::new(minus(remaining, fixed(left))))
            }
            None => equal_to(i)?,
        };
        return Ok(vec![Step::Counters(on, Count::Exactly(counters))]);
    }
    let (count, on) = i.read((terminated(count, "damage counter [as you like] on"), target))?;
    Ok(vec![match count {
        Count::Exactly(number) if i.takes("in any way you like") => {
            Step::SpreadCounters(on, number)
        }
        Count::Exactly(number) => Step::Counters(on, Count::Exactly(times(number, factor(i)))),
        count @ Count::UpTo(_) => Step::Counters(on, count),
        _ => return refuse(),
    }])
}

fn multiply_counters(i: &mut Input) -> Parsed<Steps> {
    let more = i.pick(&[("double", 1), ("triple", 2), ("quadruple", 3)])?;
    let on = i.read(preceded("the number of damage counters on", target))?;
    let counters = times(fixed(more), Amount::Stat(Stat::Counters, Pokemon::That));
    Ok(vec![Step::Counters(on, Count::Exactly(counters))])
}

fn move_counters(i: &mut Input) -> Parsed<Steps> {
    let count = i.read(delimited("move", count, "[of] damage counter from"))?;
    let from = i.read(terminated(target, "to"))?;
    let to = receiver(i, &from)?;
    Ok(vec![Step::MoveCounters { from, to, count }])
}

fn heal(i: &mut Input) -> Parsed<Steps> {
    i.say("heal")?;
    if let Some(on) = i.maybe(delimited(
        "from",
        target,
        "the same amount of damage you did to your opponent 's active pokémon",
    )) {
        return Ok(vec![Step::Heal(on, Some(Amount::DamageDone))]);
    }
    let damage = if i.takes("all") { None } else { Some(fixed(number(i)?)) };
    if let Some(on) = i.maybe(preceded("damage and remove a special condition from", target)) {
        let is_chosen = matches!(on, Pokemon::Chosen(..));
        let recover = recover_from_one(if is_chosen { &Pokemon::That } else { &on });
        return Ok(vec![Step::Heal(on, damage), recover]);
    }
    let on = i.read(preceded("damage from", target))?;
    Ok(vec![Step::Heal(on, damage.map(|it| times(it, factor(i))))])
}

/// The older wording for healing and for recovering.
fn remove(i: &mut Input) -> Parsed<Steps> {
    enum Removed {
        Counters(Option<Amount>),
        Conditions(Vec<Condition>),
        OneCondition,
    }
    fn removed(i: &mut Input) -> Parsed<Removed> {
        if i.takes("all special conditions") {
            return Ok(Removed::Conditions(Condition::ALL.into()));
        }
        if i.takes("a special condition") {
            return Ok(Removed::OneCondition);
        }
        if i.takes("the special condition") {
            return special_condition(i).map(|it| Removed::Conditions(vec![it]));
        }
        if i.takes("a number of damage counters") {
            return equal_to(i).map(|it| Removed::Counters(Some(it)));
        }
        match i.read(terminated(count, "damage counter"))? {
            Count::Exactly(counters) => Ok(Removed::Counters(Some(counters))),
            Count::All => Ok(Removed::Counters(None)),
            _ => refuse(),
        }
    }
    i.say("remove")?;
    let (all, mut on) =
        match i.maybe(delimited("from", target, "(the|a) number of damage counters")) {
            Some(on) => (vec![Removed::Counters(Some(equal_to(i)?))], on),
            None => (list_without(i, Joined::Or, removed)?, i.read(preceded("from", target))?),
        };
    let factor = factor(i);
    ensure(factor == fixed(1) || matches!(all[..], [Removed::Counters(Some(_))]))?;
    let mut steps = Vec::new();
    if all.len() > 1 && matches!(on, Pokemon::Chosen(..)) {
        steps.push(Step::Choose(std::mem::replace(&mut on, Pokemon::That)));
    }
    steps.extend(all.into_iter().map(|removed| match removed {
        Removed::Counters(counters) => {
            Step::Heal(on.clone(), counters.map(|it| times(times(fixed(10), it), factor.clone())))
        }
        Removed::Conditions(conditions) => Step::Recover(on.clone(), conditions),
        Removed::OneCondition => recover_from_one(&on),
    }));
    Ok(steps)
}

fn recover_from_one(on: &Pokemon) -> Step {
    Step::OneOf(Condition::ALL.map(|it| vec![Step::Recover(on.clone(), vec![it])]).into())
}

fn afflict(i: &mut Input, on: Pokemon) -> Parsed<Step> {
    let conditions = list_without(i, Joined::Or, special_condition)?;
    Ok(Step::Afflict { on, conditions, poison: None })
}

/// A sentence that has the Pokémon as its subject.
fn becomes(i: &mut Input) -> Parsed<Steps> {
    let both = (preceded("both", pokemon), "and the defending pokémon");
    let on = match i.maybe(both) {
        Some((Pokemon::This, _)) if i.is_attack() => Pokemon::active(Owner::Both),
        Some(_) => return refuse(),
        None => i.read(preceded("[have]", target))?,
    };
    if i.takes("recover from a special condition") {
        return Ok(vec![recover_from_one(&on)]);
    }
    if i.takes("(is [now]|will be) knocked out") {
        return Ok(vec![Step::KnockOut(on)]);
    }
    if i.takes("recover from all special conditions") {
        return Ok(vec![Step::Recover(on, Condition::ALL.into())]);
    }
    i.say("is now")?;
    let mut steps = vec![afflict(i, on.clone())?];
    steps.extend(i.maybe(preceded("and", |i: &mut Input| lasting_on(i, &on))).unwrap_or_default());
    Ok(steps)
}

fn make(i: &mut Input) -> Parsed<Steps> {
    let on = i.read(preceded("make", target))?;
    afflict(i, on).map(|it| vec![it])
}

fn switch_in(i: &mut Input) -> Parsed<Steps> {
    if i.takes("switch out your opponent 's active pokémon to the bench") {
        (i.scope.pokemon, i.scope.switched) = (None, Some(Owner::Opponent));
        i.scope.links.pokemon.introduces = true;
        let benched = Pokemon::chosen(Count::ONE, Owner::You, Filter::Benched);
        return Ok(vec![Step::As(Owner::Opponent, vec![Step::Switch(benched)])]);
    }
    let benched = i.read(delimited("switch in", target, "to the active spot"))?;
    i.scope.switched = Some(i.turned(i.side_of(&benched)));
    Ok(vec![Step::Switch(benched)])
}

fn switch(i: &mut Input) -> Parsed<Steps> {
    let (one, other) = i.read((preceded("switch", pokemon), preceded("with", pokemon)))?;
    i.takes(", if any");
    let is_active =
        |it: &Pokemon| matches!(it, Pokemon::All(_, filter) if implies(filter, &Filter::Active));
    let (active, benched) = if is_active(&other) { (other, one) } else { (one, other) };
    let side = i.side_of(&benched);
    ensure(side == i.side_of(&active) && side != Owner::Both)?;
    ensure(match &benched {
        Pokemon::Chosen(count, _, filter) => {
            **count == Count::ONE && implies(filter, &Filter::Benched)
        }
        Pokemon::This | Pokemon::That => is_active(&active),
        _ => false,
    })?;
    let needed = match &active {
        Pokemon::All(_, filter) if **filter == Filter::Active => None,
        Pokemon::All(_, filter) if is_active(&active) => {
            Some(Test::Any(Pokemon::active(side), (**filter).clone()))
        }
        Pokemon::This if i.is_attack() => None,
        Pokemon::This => Some(this_is(Filter::Active)),
        _ => return refuse(),
    };
    i.mention(&benched);
    i.scope.switched = Some(i.turned(side));
    let switch = Step::Switch(benched);
    Ok(vec![needed.map_or(switch.clone(), |test| only_if(test, vec![switch]))])
}

fn devolve(i: &mut Input) -> Parsed<Steps> {
    const TOP_CARD: &str = "the highest stage evolution card";
    let (on, is_shuffled) = if i.takes("devolve") {
        let on = target(i)?;
        if on == Pokemon::This && i.maybe(("and put", own_name)).is_some() {
            (on, false)
        } else {
            let is_shuffled = i.pick(&[("by putting", false), ("by shuffling", true)])?;
            i.read((TOP_CARD, "on it"))?;
            (on, is_shuffled)
        }
    } else {
        let on = i.read(preceded(("remove", TOP_CARD, "from"), target))?;
        let is_shuffled =
            i.pick(&[("[,] and put", false), ("and [have your opponent] shuffle", true)])?;
        i.say("that card|it")?;
        (on, is_shuffled)
    };
    let owner = i.side_of(&on);
    let Destination::Pile(pile) = destination(i, owner)? else { return refuse() };
    let shuffle = is_shuffled.then_some(Step::Shuffle(owner, pile));
    Ok([Step::Devolve(on, pile)].into_iter().chain(shuffle).collect())
}

fn leave_play(i: &mut Input) -> Parsed<Steps> {
    let (is_discard, is_shuffle) = (i.sees("discard"), i.sees("shuffle"));
    i.say("discard|shuffle|put|return")?;
    let has_found = matches!(i.scope.cards, Some((CardsMeant::Found, _)));
    let is_pronoun = i.sees("it|them") || has_found && i.sees("that|those");
    let pokemon = target(i)?;
    let takes_all = i.takes(
        "and all (attached cards|cards attached to [it|them])|\
         , and all cards attached to those pokémon ,",
    );
    // Without those words, a pronoun or a kind of Pokémon may mean cards in a pile.
    let is_in_play =
        takes_all || i.takes("from play") || !is_pronoun && !i.sees("from|you find|attached");
    ensure(is_in_play && (takes_all || !matches!(pokemon, Pokemon::All(..))))?;
    let owner = i.side_of(&pokemon);
    let to = if is_discard { Destination::Pile(Pile::Discard) } else { destination(i, owner)? };
    let attached = match to {
        Destination::Pile(pile) if takes_all => pile,
        Destination::DeckTop | Destination::DeckBottom if takes_all => Pile::Deck,
        Destination::Pile(_) | Destination::DeckTop | Destination::DeckBottom => Pile::Discard,
        _ => return refuse(),
    };
    ensure(!is_shuffle || to == Destination::Pile(Pile::Deck))?;
    let shuffle = is_shuffle.then_some(Step::Shuffle(owner, Pile::Deck));
    Ok([Step::Return { pokemon, to, attached }].into_iter().chain(shuffle).collect())
}
