//! What can be said of a card or a Pokémon, after "that" or in a condition.

use smol_str::SmolStr;
use winnow::combinator::repeat;

use super::nouns::{described, noun, plain};
use super::prelude::*;
use super::selectors::pokemon;

/// "That has an Ability", "with 70 HP or less", "(excluding Pokémon LV.X)".
pub fn relative_clause(i: &mut Input) -> Parsed<Filter> {
    if i.takes("that you didn't choose") {
        i.scope.links.pokemon.refer();
        ensure(matches!(i.scope.pokemon, Some(Meant::That(_))))?;
        Ok(not(Filter::Among(Pokemon::That)))
    } else if i.takes(", each with") {
        i.read(terminated(hit_points, ","))
    } else if i.takes("that") {
        let mut all = vec![quality(i)?];
        all.extend(i.maybe(preceded("and [that]", evolves_from)));
        Ok(all_of(all))
    } else if i.takes("with") {
        i.first(&[hit_points, text_box, same_name, matchup, retreat_cost])
    } else if i.takes("{") {
        i.read(terminated(exception, "}"))
    } else {
        refuse()
    }
}

pub fn exception(i: &mut Input) -> Parsed<Filter> {
    i.say("except [for]|excluding")?;
    if i.takes("this pokémon") {
        return Ok(not(Filter::Among(Pokemon::This)));
    }
    let is_any = i.takes("any");
    // A bare own name may mean this one Pokémon or all of that name.
    ensure(is_any || own_name(&mut { *i }).is_err() || i.text.kind == TextKind::Ability)?;
    noun(i).map(|it| not(it.clone().in_play().unwrap_or(it.filter)))
}

pub fn quality(i: &mut Input) -> Parsed<Filter> {
    i.takes("already");
    if let Ok(is_so) = i.pick(&[("don't have", false), ("have", true)]) {
        let had =
            i.first(&[hit_points, text_box, name_part, matchup, retreat_cost, counters, attached])?;
        return Ok(if is_so { had } else { not(had) });
    }
    if let Ok(is_so) = i.pick(&[("isn't|is not", false), ("is|remains", true)]) {
        return state(i).map(|it| if is_so { it } else { not(it) });
    }
    i.first(&[evolves_from, history])
}

fn hit_points(i: &mut Input) -> Parsed<Filter> {
    if i.takes("full hp") {
        return Ok(stat(Stat::Counters, Comparison::Exactly, 0));
    }
    if let Some((hp, comparison)) = i.maybe(preceded("[a] maximum hp of", (number, or_more))) {
        return Ok(stat(Stat::Hp, comparison, hp));
    }
    let (hp, _, comparison) = i.read((number, "hp", or_more))?;
    Ok(stat(if i.takes("remaining") { Stat::RemainingHp } else { Stat::Hp }, comparison, hp))
}

fn text_box(i: &mut Input) -> Parsed<Filter> {
    if let Some(name) = i.maybe(preceded("the", title)) {
        let named = [
            ("attack", Filter::HasAttack(name.clone())),
            ("ability", Filter::HasAbility(Some(name))),
        ];
        return i.pick(&named);
    }
    let is_so = i.pick(&[("a|any", true), ("no", false)])?;
    let had = i.pick(&[
        ("rule box", Filter::RuleBox),
        ("ability|poké-power or [any] poké-body", Filter::HasAbility(None)),
        ("poké-power", Filter::HasAbilityKind(AbilityKind::Power)),
        ("poké-body", Filter::HasAbilityKind(AbilityKind::Body)),
    ])?;
    Ok(if is_so { had } else { not(had) })
}

fn name_part(i: &mut Input) -> Parsed<Filter> {
    fn part(i: &mut Input) -> Parsed<SmolStr> {
        i.read(alt((delimited("\"", title, "\""), title)))
    }
    let parts = list_without(i, Joined::And, part)?;
    i.say("in (its|their|the) name")?;
    Ok(any_of(parts.into_iter().map(Filter::NameHas).collect()))
}

fn same_name(i: &mut Input) -> Parsed<Filter> {
    i.say("the same name as")?;
    one_among(i).map(Filter::SameName)
}

/// Here "1 of your Pokémon" is any of them, and nobody chooses.
pub fn one_among(i: &mut Input) -> Parsed<Pokemon> {
    match pokemon(i)? {
        Pokemon::Chosen(count, owner, filter) => {
            ensure(*count == Count::ONE).map(|()| Pokemon::All(owner, filter))
        }
        pokemon => Ok(pokemon),
    }
}

fn matchup(i: &mut Input) -> Parsed<Filter> {
    if i.takes("any resistance") {
        return Ok(any_of(TYPES.iter().map(|&(_, it)| Filter::Resistance(it)).collect()));
    }
    if let Some(against) = i.maybe(delimited("weakness to", energy_type, "[type]")) {
        return Ok(Filter::Weakness(against));
    }
    let against = energy_type(i)?;
    i.pick(&[("resistance", Filter::Resistance(against)), ("weakness", Filter::Weakness(against))])
}

fn retreat_cost(i: &mut Input) -> Parsed<Filter> {
    let (comparison, cost) = if i.takes("a retreat cost of") {
        retreat_bound(i)?
    } else {
        i.read(terminated(bound, "retreat cost"))?
    };
    Ok(stat(Stat::RetreatCost, comparison, cost))
}

pub fn retreat_bound(i: &mut Input) -> Parsed<(Comparison, u16)> {
    match i.maybe(colorless) {
        Some(cost) => Ok((or_more(i).unwrap_or(Comparison::Exactly), cost as u16)),
        None => bound(i),
    }
}

fn counters(i: &mut Input) -> Parsed<Filter> {
    let (comparison, number) = i.maybe(bound).unwrap_or((Comparison::AtLeast, 1));
    i.say("damage counter on (it|them)")?;
    Ok(stat(Stat::Counters, comparison, number))
}

fn attached(i: &mut Input) -> Parsed<Filter> {
    fn some(i: &mut Input) -> Parsed<Filter> {
        let (comparison, number) = i.maybe(bound).unwrap_or((Comparison::AtLeast, 1));
        if i.takes("extra energy attached { in addition to this attack 's cost }") {
            let needed = Amount::Sum(vec![Amount::AttackCost, fixed(number)]);
            let energy = Stat::Energy(Box::new(Filter::Kind(CardKind::Energy)));
            return Ok(Filter::Stat(energy, comparison, Box::new(needed)));
        }
        // This card is itself one of them.
        let is_other = i.takes("other");
        let noun = noun(i)?;
        if is_other {
            ensure(noun.filter == Filter::Kind(CardKind::SpecialEnergy))?;
            ensure(
                i.text.kind == TextKind::Attached
                    && i.text.card.last().is_some_and(|it| it.word == "energy"),
            )?;
            return Ok(stat(Stat::Attached(Box::new(noun.filter)), comparison, number + 1));
        }
        Ok(stat(noun.attached()?, comparison, number))
    }
    let is_extra = i.sees("[at least] # extra");
    let (all, joined) = list(i, some)?;
    ensure(is_extra || i.takes("attached [to (it|them)]"))?;
    Ok(if joined == Joined::Or { any_of(all) } else { all_of(all) })
}

fn state(i: &mut Input) -> Parsed<Filter> {
    i.first(&[
        |i| {
            i.pick(&[
                ("in the active spot|(your|the) active pokémon", Filter::Active),
                ("on (your|the) bench", Filter::Benched),
                ("in play", Filter::Any),
                ("affected by (a|any) special condition", Filter::Affected(None)),
            ])
        },
        |i| {
            let (conditions, joined) = list(i, special_condition)?;
            let each: Vec<_> =
                conditions.into_iter().map(|it| Filter::Affected(Some(it))).collect();
            Ok(if joined == Joined::Or { any_of(each) } else { all_of(each) })
        },
        |i| i.read(preceded("the same type as", one_among)).map(Filter::SameType),
        |i| {
            let lower = i.read(preceded("evolved from", name))?;
            Ok(Filter::Beneath(Box::new(Filter::Named(lower))))
        },
        |i| {
            i.takes("a");
            let (mut kinds, mut more) = (vec![described(i)?.in_play()?], Vec::new());
            more.extend(i.read(repeat::<_, _, Vec<_>, _, _>(0..4, preceded("or [a]", plain)))?);
            for kind in more {
                kinds.push(kind.in_play()?);
            }
            Ok(any_of(kinds))
        },
        |i| i.read(terminated(energy_type, "[type]")).map(Filter::Type),
    ])
}

fn evolves_from(i: &mut Input) -> Parsed<Filter> {
    i.say("evolve from|level up from")?;
    if i.sees("a (fossil|item)") {
        let card = i.read(preceded("a", described))?;
        return Ok(Filter::EvolvesFromCard(Box::new(card.filter)));
    }
    if own_name(&mut { *i }).is_err()
        && let Some(name) = i.maybe(terminated(name, winnow::combinator::not("'s")))
    {
        return Ok(Filter::EvolvesFromCard(Box::new(Filter::Named(name))));
    }
    let pokemon = one_among(i)?;
    if let Pokemon::All(owner, _) = pokemon {
        i.scope.pokemon = Some(Meant::AnyOf(i.turned(owner)));
    }
    Ok(Filter::EvolvesFrom { pokemon, skipping: false })
}

fn history(i: &mut Input) -> Parsed<Filter> {
    let is_denied = i.takes("didn't");
    let (deed, when) = (deed(i)?, past_turn(i)?);
    // A Pokémon that was Knocked Out is no longer there to be asked about.
    ensure(!matches!(deed, Deed::KnockedOut | Deed::KnockedOutByAttack))?;
    let did = Filter::Did(Box::new(deed), when);
    Ok(if is_denied { not(did) } else { did })
}

pub fn deed(i: &mut Input) -> Parsed<Deed> {
    if i.takes("(evolved|evolve) from") {
        return name(i).map(|it| Deed::Evolved(Filter::Named(it)));
    }
    if let Some(attack) = i.maybe(preceded("used|use", title)) {
        return Ok(Deed::Attacked(Some(attack)));
    }
    i.pick(&[
        ("(used|use) (an attack|any attacks)", Deed::Attacked(None)),
        ("evolved", Deed::Evolved(Filter::Any)),
        ("was damaged by an attack", Deed::DamagedByAttack),
        ("was healed", Deed::Healed),
        ("was put into play", Deed::CameIntoPlay),
        ("(moved|move) from (your|the) bench to the active spot", Deed::MovedToActive),
        ("was knocked out by damage from an [opponent 's] attack [from your opponent 's pokémon]", Deed::KnockedOutByAttack),
        ("was knocked out", Deed::KnockedOut),
    ])
}
