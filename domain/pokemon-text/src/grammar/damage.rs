//! What an attack says of its own damage, and of other attacks that it uses.

use super::amounts::{amount, factor};
use super::nouns::noun;
use super::prelude::*;
use super::qualities::one_among;
use super::selectors::{pokemon, target, this_pokemon};

/// Weakness and Resistance never apply to the attacker's own Pokémon anyway.
const NOT_ON_OWN_SIDE: &str = ", and don't apply weakness and resistance to this damage";

pub fn attack_verb(i: &mut Input) -> Parsed<Steps> {
    ensure(i.is_attack() && i.scope.actor == Owner::You && !i.scope.is_triggered)?;
    i.first(&[
        |i| i.say("this attack does nothing").map(|()| vec![Step::DoNothing]),
        no_damage,
        does_damage,
        recoil,
        base_damage,
        |i| {
            i.read(preceded("this (attack ['s] damage|damage)", unaffected))
                .map(|it| vec![Step::Ignore(it)])
        },
        borrow,
    ])
}

fn printed(i: &Input) -> u16 {
    if let TextKind::Attack { damage } = i.text.kind { damage } else { 0 }
}

fn defending() -> Pokemon {
    Pokemon::active(Owner::Opponent)
}

/// What follows the first number, as in "plus 10 more damage for each ...".
fn addition(i: &mut Input) -> Parsed<Amount> {
    let sign = i.pick(&[("[,] plus", 1), ("minus", -1)])?;
    let number = i.read(terminated(number, "[more] [damage]"))?;
    Ok(times(fixed(sign * i32::from(number)), factor(i)))
}

fn no_damage(i: &mut Input) -> Parsed<Steps> {
    i.say("this attack does no damage to the defending pokémon")?;
    i.scope.does_no_damage = true;
    ensure(printed(i) > 0).map(|()| vec![Step::BaseDamage(fixed(0))])
}

fn does_damage(i: &mut Input) -> Parsed<Steps> {
    // "You may do ...".
    let is_offered = i.tokens.first().is_some_and(|it| it.word == "do");
    let is_also =
        i.pick(&[("this attack also does", true), ("[have] (this|the) attack do|do", false)])?;
    let (first, had_referred) = (number(i)?, i.scope.links.pokemon.refers_back);
    if let Some(sign) = i.maybe(terminated(sign, "damage")) {
        let more = times(fixed(sign * i32::from(first)), factor(i));
        return ensure(printed(i) > 0).map(|()| vec![Step::MoreDamage(more)]);
    }
    ensure(i.takes("damage") || i.sees("to|times"))?;
    let mut base = times(fixed(first), factor(i));
    let added = i.maybe(addition);
    if i.takes("instead of #") {
        i.takes("to the defending pokémon");
        return ensure(printed(i) > 0 && added.is_none()).map(|()| vec![Step::BaseDamage(base)]);
    }
    if let Some(on) = i.maybe(preceded("to", target)) {
        if added.is_none() {
            base = times(base, factor(i));
        }
        if on == defending() && first == printed(i) && base != fixed(first) && added.is_none() {
            return Ok(vec![Step::BaseDamage(base)]);
        }
        // Beside a printed number, this could be that damage again or more of it.
        ensure(is_also || printed(i) == 0 || !may_be_defending(&on))?;
        if i.side_of(&on) == Owner::You {
            i.takes(NOT_ON_OWN_SIDE);
        }
        let is_aimed_elsewhere = printed(i) > 0 && is_offered && i.takes("instead");
        let mut steps = vec![Step::Damage(on, sum([base].into_iter().chain(added).collect()))];
        if is_aimed_elsewhere {
            steps.insert(0, Step::BaseDamage(fixed(0)));
        }
        if let Some((number, on)) = i.maybe((delimited("and", number, "damage to"), target)) {
            steps.push(Step::Damage(on, fixed(number)));
        }
        return Ok(steps);
    }
    let is_restated = base == fixed(printed(i));
    Ok(vec![match added {
        Some(added) if is_restated => Step::MoreDamage(added),
        _ if is_restated || is_also => return refuse(),
        Some(_) if printed(i) > 0 => return refuse(),
        None if printed(i) > 0 => Step::BaseDamage(base),
        // With a Pokémon already chosen, the damage may be meant for that one.
        added => match i.scope.pokemon {
            Some(Meant::That(_))
                if i.sees("instead") || i.scope.links.pokemon.refers_back && !had_referred =>
            {
                Step::Damage(Pokemon::That, sum([base].into_iter().chain(added).collect()))
            }
            Some(Meant::That(_)) => return refuse(),
            _ => Step::Damage(defending(), sum([base].into_iter().chain(added).collect())),
        },
    }])
}

fn may_be_defending(on: &Pokemon) -> bool {
    match on {
        Pokemon::All(owner, filter) | Pokemon::Chosen(_, owner, filter) => {
            *owner != Owner::You && !implies(filter, &Filter::Benched)
        }
        _ => false,
    }
}

fn recoil(i: &mut Input) -> Parsed<Steps> {
    let damage =
        i.read(delimited(("[have]", this_pokemon, "[also] do"), number, "damage to itself"))?;
    i.mention(&Pokemon::This);
    let damage = times(fixed(damage), factor(i));
    i.takes(NOT_ON_OWN_SIDE);
    Ok(vec![Step::Damage(Pokemon::This, damage)])
}

fn base_damage(i: &mut Input) -> Parsed<Steps> {
    let damage = i.read(preceded("this attack 's base damage is", number))?;
    i.takes("[damage] instead of #");
    ensure(printed(i) > 0).map(|()| vec![Step::BaseDamage(fixed(damage))])
}

/// "Isn't affected by Weakness or Resistance, or by any effects on ...".
pub fn unaffected(i: &mut Input) -> Parsed<Ignored> {
    i.say("isn't affected by")?;
    let weakness = i.takes("weakness");
    let resistance = i.takes("[,|or] resistance");
    let effects = i.takes(
        "[,] [or by|poké-powers , poké-bodies , or] any [other] effects on \
         ((that|those|the defending) pokémon|your opponent 's active pokémon)",
    );
    ensure(weakness || resistance || effects).map(|()| Ignored { weakness, resistance, effects })
}

/// "1 of X's attacks", "an attack from ...".
pub fn some_attack(i: &mut Input) -> Parsed<Attacks> {
    if i.takes("1 of its attacks") {
        return ensure(i.cards_meant()? == Place::Moved).map(|()| Attacks::Moved(Filter::Any));
    }
    if let Some(of) = i.maybe(delimited("1 of", pokemon, "'s attacks")) {
        return Ok(Attacks::Of(of));
    }
    i.say("an attack (from|on)")?;
    attacks_of(i)
}

pub fn attacks_of(i: &mut Input) -> Parsed<Attacks> {
    if let Some((kind, (owner, pile))) = i.maybe((preceded("a|any", noun), preceded("in", pile))) {
        let except = i.maybe(super::selectors::aside);
        return Ok(Attacks::In(owner, pile, all_of([kind.filter].into_iter().chain(except))));
    }
    one_among(i).map(Attacks::Of)
}

fn borrow(i: &mut Input) -> Parsed<Steps> {
    let attacks = i.read(preceded("choose", some_attack))?;
    if i.takes("and use it as this attack") {
        return Ok(vec![Step::Borrow(attacks)]);
    }
    // A later sentence says what becomes of the attack.
    let Attacks::Of(of) = attacks else { return refuse() };
    i.mention(&of);
    i.scope.links.pokemon.introduces = true;
    i.scope.named_attack = true;
    Ok(vec![Step::Choose(of)])
}

/// What a trigger does to the attack that set it off.
pub fn reaction(i: &mut Input) -> Parsed<Steps> {
    ensure(i.scope.is_triggered)?;
    if i.takes("that attack (doesn't happen|does nothing)") {
        return Ok(vec![Step::DoNothing]);
    }
    if i.takes("prevent that damage")
        || i.maybe(("prevent all damage done to", this_pokemon, "by that attack")).is_some()
    {
        return Ok(vec![Step::Soften(None)]);
    }
    if let Some(less) = i.maybe(alt((
        preceded("reduce that damage by", number),
        delimited("it takes", number, "less damage"),
    ))) {
        i.takes("{ after applying weakness and resistance }");
        return Ok(vec![Step::Soften(Some(fixed(less)))]);
    }
    ensure(pokemon(i)? == Pokemon::This)?;
    let hp = i.read(delimited(
        "is not knocked out [,] and its remaining hp becomes",
        number,
        "[instead]",
    ))?;
    Ok(vec![Step::Survive(hp)])
}

/// "The number of damage counters equal to ...", in counters.
pub fn equal_to(i: &mut Input) -> Parsed<Amount> {
    i.read(preceded("equal to", amount))
}
