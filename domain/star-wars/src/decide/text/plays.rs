//! Which text a play uses, whether its words allow it now, and its cost.

use matchbook_core::{Basis, Card, Refusal, Seat, Verdict, name_key};

use super::{breach, doubts, whole_text};
use crate::action::AbilityUse;
use crate::decide::{Decision, build, cards, damage, pay_force, play, stats, weaken};
use crate::facts::Facts;
use crate::interpret::Held;
use crate::pending::{Citation, Play};
use crate::text::program::{Ability, Activated, Cost, Limit, Resource};
use crate::text::{Aspect, listed};
use crate::{Event, InPlay, Zone, rules};

/// Cites the text of a Battle card or Mission that has just been shown, if it is read.
pub fn played_card(
    d: &mut Decision,
    seat: Seat,
    card: &Card<Facts>,
    force: Option<u8>,
) -> Verdict<Option<Citation>> {
    let s = stats(d);
    // The log may not have the card's facts yet, so they come from the card itself.
    let facts = card.facts().filter(|_| s.reads());
    let texts = facts.map_or(&[][..], |facts| crate::text::of(card.name(), facts));
    let found = (1..).zip(texts).find_map(|(number, text)| match text.abilities() {
        [Ability::Activated(ability)] => Some((number, text, ability)),
        _ => None,
    });
    let is_played = facts.is_some_and(|it| it.kind.is_played());
    let Some((text, printed, ability)) = found.filter(|_| is_played) else { return Ok(None) };
    let x = match (ability.price(Resource::Force), force) {
        (Some(_), _) => 0,
        (None, Some(force)) => force,
        (None, None) => return Err(Refusal::malformed("Give the `force` that is paid as X.")),
    };
    if !s.is_timely(seat, None, ability) && !doubts(d, Aspect::Effects) {
        let fault =
            format!("It is not the time for this. {} says: \"{}\"", card.name(), printed.printed);
        d.irregular(rules::TEXT_TIMING, fault)?;
    }
    Ok(Some(Citation { card: card.id().clone(), text, part: 1, x }))
}

/// An ability that has been identified, free of the table that it was found on.
struct Found {
    name: String,
    ability: Activated,
    printed: String,
    citation: Citation,
}

/// Checks and pays for an ability by its text. `None` leaves it to be declared.
pub fn ability(
    d: &mut Decision,
    unit: &InPlay,
    used: &AbilityUse,
    would_attack: bool,
) -> Verdict<Option<Play>> {
    let Some(Found { name, ability, printed, mut citation }) = identify(d, unit, used)? else {
        return Ok(None);
    };
    let (seat, s) = (used.seat, stats(d));
    let fault = match (s.works(unit, &ability), s.is_timely(seat, Some(unit), &ability)) {
        (false, _) => Some("It does not work where the card is."),
        (_, false) => Some("It is not the time for this."),
        _ => None,
    };
    if let Some(fault) = fault.filter(|_| !doubts(d, Aspect::Effects)) {
        breach(d, rules::TEXT_TIMING, fault, &citation.card, &printed)?;
    }
    let is_new_chance =
        would_attack && ability.taps() && !ability.limits.contains(&Limit::OncePerTurn);
    if !is_new_chance && play::was_used(d, &unit.id, &name) && !doubts(d, Aspect::Abilities) {
        let fault = format!("{} has used this ability.", cards::name(d, unit));
        breach(d, rules::ONCE, &fault, &citation.card, &printed)?;
    }
    if ability.taps() && unit.tapped {
        d.irregular(rules::TAPPED, format!("{} is tapped.", cards::name(d, unit)))?;
    }
    let may_differ = doubts(d, Aspect::Costs);
    let mut paid = [(Resource::Force, used.force), (Resource::BuildPoints, used.build_points)];
    for (resource, stated) in &mut paid {
        match ability.price(*resource) {
            None => citation.x = *stated,
            Some(price) if *stated == 0 => *stated = price,
            Some(price) if *stated != price && !may_differ => {
                breach(d, rules::TEXT_COST, "That is not its cost.", &citation.card, &printed)?;
            }
            Some(_) => {}
        }
    }
    if ability.taps() || used.tap {
        let unit = unit.id.clone();
        d.emit(if would_attack { Event::Held { seat, unit } } else { Event::Tapped { unit } });
    }
    pay_force(d, seat, paid[0].1.into())?;
    build::spend(d, seat, paid[1].1.into())?;
    for cost in &ability.costs {
        match *cost {
            Cost::Discard(_) => damage::leave_play(d, &unit.id, Zone::Discard),
            Cost::DamageCounters(count) => {
                d.emit(Event::Damaged { unit: unit.id.clone(), amount: count.into() });
            }
            Cost::Pay(..) | Cost::PayX(_) | Cost::Tap => {}
        }
    }
    Ok(Some(Play { text: Some(citation), ..play::of_unit(d, seat, unit, name) }))
}

/// The prompt's name settles it. Any other name fits the unit's only ability, or else the only one
/// with the stated cost.
fn identify(d: &mut Decision, unit: &InPlay, used: &AbilityUse) -> Verdict<Option<Found>> {
    let s = stats(d);
    let found = |held: &Held| {
        Some(Found {
            name: held.name(),
            ability: held.activated()?.clone(),
            printed: held.printed.to_owned(),
            citation: held.citation.clone(),
        })
    };
    let mut all: Vec<_> = s.abilities(unit).iter().filter_map(found).collect();
    if let Some(at) = all.iter().position(|it| name_key(&it.name) == name_key(&used.name)) {
        return Ok(Some(all.swap_remove(at)));
    }
    let window = s.table.window().map(|it| it.kind);
    let may_be_keyword = window.is_some()
        && s.keywords(unit)
            .iter()
            .any(|it| it.name.window() == window && it.force == Some(used.force));
    if s.may_have_more(unit) || may_be_keyword {
        return Ok(None);
    }
    let names = listed(all.iter().map(|it| format!("`{}`", it.name)), " or ");
    if all.is_empty() {
        let printed = whole_text(d, &unit.card);
        breach(d, rules::TEXT_ABILITY, "It has no such ability.", &unit.card, &printed)?;
        weaken(d, Basis::Declared);
        return Ok(None);
    }
    if all.len() > 1 {
        let stated = [(Resource::Force, used.force), (Resource::BuildPoints, used.build_points)];
        let has_the_cost = |it: &Activated| {
            it.taps() == used.tap
                && stated.iter().all(|&(of, paid)| it.price(of).is_none_or(|it| it == paid))
        };
        all.retain(|it| has_the_cost(&it.ability));
    }
    match all.pop() {
        Some(only) if all.is_empty() => Ok(Some(only)),
        _ => Err(Refusal::malformed(format!("Say in `name` which ability is meant: {names}."))),
    }
}
