//! Rules about the damage and the effects that a Pokémon receives.

use super::amounts::factor;
use super::nouns::noun;
use super::prelude::*;
use super::selectors::{possessor, subject};

const ANY_ATTACKER: Attacker = Attacker { opposing: false, filter: Filter::Any };
const OPPOSING: Attacker = Attacker { opposing: true, filter: Filter::Any };

/// "An attack from your opponent's Pokémon ex", for a Pokémon on the side `hit`.
pub fn attacker(i: &mut Input, hit: Owner) -> Parsed<Attacker> {
    if i.takes("(an|your) opponent 's (attacks|attack)") {
        return ensure(hit == Owner::You).map(|()| OPPOSING);
    }
    if let Some(user) = i.maybe(terminated(possessor, "attacks")) {
        return user_of(user, hit);
    }
    i.say("attacks|an attack")?;
    if i.takes("{ both yours and your opponent 's }") {
        return Ok(ANY_ATTACKER);
    }
    Ok(i.maybe(preceded("from|used by", |i: &mut Input| users(i, hit))).unwrap_or(ANY_ATTACKER))
}

fn users(i: &mut Input, hit: Owner) -> Parsed<Attacker> {
    if !i.sees("your|the|this") {
        let kind = noun(i)?.in_play()?;
        let filter = all_of([kind].into_iter().chain(i.maybe(super::selectors::aside)));
        return Ok(Attacker { opposing: false, filter });
    }
    user_of(subject(i)?, hit)
}

fn user_of(user: Pokemon, hit: Owner) -> Parsed<Attacker> {
    match user {
        Pokemon::All(owner, filter) if owner != hit && owner != Owner::Both => {
            Ok(Attacker { opposing: true, filter: *filter })
        }
        Pokemon::This if hit == Owner::Opponent => {
            Ok(Attacker { opposing: true, filter: Filter::Among(Pokemon::This) })
        }
        _ => refuse(),
    }
}

/// Whether a change to damage comes before Weakness and Resistance.
pub fn is_before(i: &mut Input) -> Parsed<bool> {
    i.pick(&[
        ("{ before applying weakness and resistance }", true),
        ("{ after applying weakness and resistance }", false),
    ])
}

/// "Takes 30 less damage from attacks".
pub fn takes_damage(i: &mut Input, on: &Pokemon) -> Parsed<Change> {
    let (number, sign) = i.read(delimited("take", (number, sign), "damage from"))?;
    let from = attacker(i, i.side_of(on))?;
    Ok(Change::DamageTaken { amount: fixed(sign * i32::from(number)), from, before: is_before(i)? })
}

/// Whom the attacks hit and whose they are, in either order.
fn done(i: &mut Input, mut from: Option<Attacker>) -> Parsed<(Pokemon, Attacker)> {
    i.say("done")?;
    let by = |i: &mut Input, hit| {
        i.read(preceded(
            "by",
            alt((|i: &mut Input| attacker(i, hit), |i: &mut Input| users(i, hit))),
        ))
    };
    let early = i.maybe(|i: &mut Input| by(i, Owner::You));
    let on = i.read(preceded("to", subject))?;
    let side = i.side_of(&on);
    ensure(
        side != Owner::Opponent || early.is_none() && from.as_ref().is_none_or(|it| !it.opposing),
    )?;
    for by in early.into_iter().chain(i.maybe(|i: &mut Input| by(i, side))) {
        ensure(from.as_ref().is_none_or(|it| *it == ANY_ATTACKER))?;
        from = Some(by);
    }
    i.mention(&on);
    Ok((on, from.unwrap_or(ANY_ATTACKER)))
}

/// "Any damage done to ... is reduced by 20".
pub fn damage_changed(i: &mut Input) -> Parsed<Vec<Rule>> {
    i.say("[any] damage")?;
    let by = |i: &mut Input| {
        let sign = i.pick(&[("is reduced by", -1), ("is increased by", 1)])?;
        let amount = times(fixed(sign * i32::from(number(i)?)), factor(i));
        Ok((amount, is_before(i)?))
    };
    if let Some((on, from)) = i.maybe(|i: &mut Input| done(i, None)) {
        let (amount, before) = by(i)?;
        return Ok(vec![Rule::new(on, Change::DamageTaken { amount, from, before })]);
    }
    let on = if i.takes("done by an opponent 's attack") {
        Pokemon::all(Owner::Opponent, Filter::Any)
    } else {
        i.read(preceded("done by attacks from", subject))?
    };
    let (amount, before) = by(i)?;
    ensure(before)?;
    Ok(vec![Rule::new(
        on,
        Change::DamageDealt { attack: AttackName::Any, amount, to: Filter::Any },
    )])
}

fn size(i: &mut Input) -> Parsed<(Comparison, u16)> {
    i.read(preceded("if that damage is", (number, or_more)))
        .map(|(size, comparison)| (comparison, size))
}

pub fn prevention(i: &mut Input) -> Parsed<Vec<Rule>> {
    i.say("prevent all")?;
    let (mut damage, effects) = i.pick(&[
        ("damage from and effects", (true, true)),
        ("damage", (true, false)),
        ("effects", (false, true)),
    ])?;
    let from = i.maybe(preceded("of|from", |i: &mut Input| attacker(i, Owner::You)));
    let is_spelled_out = i.takes(", including damage ,");
    damage |= is_spelled_out;
    ensure(!effects || from.is_some() || is_spelled_out)?;
    if !damage {
        i.takes(", excluding damage ,");
    }
    let (on, from) = done(i, from)?;
    let size = i.maybe(size);
    ensure(size.is_none() || !effects)?;
    let changes = [
        damage.then(|| Change::PreventDamage { from: from.clone(), size }),
        effects.then_some(Change::PreventEffects(from)),
    ];
    Ok(changes.into_iter().flatten().map(|it| Rule::new(on.clone(), it)).collect())
}

/// The older wording for preventing damage of a certain size.
pub fn prevention_by_size(i: &mut Input) -> Parsed<Vec<Rule>> {
    let on = i.read(delimited(
        "if",
        subject,
        "would be damaged by an attack , prevent that attack 's damage done to",
    ))?;
    ensure(subject(i)? == on)?;
    Ok(vec![Rule::new(on, Change::PreventDamage { from: ANY_ATTACKER, size: Some(size(i)?) })])
}

pub fn prevention_of_counters(i: &mut Input) -> Parsed<Vec<Rule>> {
    let on = i.read(preceded("prevent all damage counters from being (placed|put) on", subject))?;
    ensure(i.is_stadium() || i.side_of(&on) == Owner::You)?;
    i.say("by effects of")?;
    let abilities = i.takes("attacks and abilities from (your|the) opponent 's pokémon");
    let from = if abilities { OPPOSING } else { attacker(i, Owner::You)? };
    Ok(vec![Rule::new(on, Change::PreventCounters { from, abilities })])
}

pub fn prevention_of_plays(i: &mut Input) -> Parsed<Vec<Rule>> {
    if i.takes("prevent all effects of your opponent 's pokémon 's") {
        let of_attacks = i.takes("attacks and");
        let on = i.read(preceded("abilities done to", subject))?;
        let attacks = Change::PreventEffects(OPPOSING);
        let changes = of_attacks.then_some(attacks).into_iter().chain([Change::PreventPlays(None)]);
        return Ok(changes.map(|it| Rule::new(on.clone(), it)).collect());
    }
    let card = i.read(preceded("whenever your opponent plays a", noun))?;
    let on =
        i.read(preceded("from their hand , prevent all effects of that card done to", subject))?;
    Ok(vec![Rule::new(on, Change::PreventPlays(Some(card.filter)))])
}
