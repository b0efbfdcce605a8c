//! Pilots and Equipment.

use matchbook_core::{Seat, Verdict};

use super::{Decision, build, cards, impossible, pay_force, stats, text, unchecked_unless};
use crate::facts::{KeywordName, Kind};
use crate::stats::amount;
use crate::text::Aspect;
use crate::{Event, InPlay, UnitId, rules};

pub(super) fn attach(
    d: &mut Decision,
    seat: Seat,
    unit: &UnitId,
    onto: Option<&UnitId>,
) -> Verdict {
    build::check_step(d, seat)?;
    let it = cards::own(d, seat, unit)?;
    let host = onto.map(|host| cards::own(d, seat, host)).transpose()?;
    check_possible(d, &it, host.as_ref())?;
    let is_known = host.iter().chain([&it]).all(|card| stats(d).facts(card).is_some());
    unchecked_unless(d, is_known);
    match it.kind {
        Kind::Equipment => equip(d, seat, &it, host.as_ref())?,
        _ => pilot(d, &it, host.as_ref())?,
    }
    d.emit(Event::Attached { unit: it.id, onto: host.map(|host| host.id) });
    Ok(())
}

/// Refuses, even under a flag, an attachment that cannot exist, such as two cards on each other.
pub(super) fn check_possible(d: &Decision, it: &InPlay, host: Option<&InPlay>) -> Verdict {
    let is_pilot = it.kind == Kind::Unit;
    let fault = match host {
        _ if it.kind == Kind::Location => "is a Location",
        None if it.on.is_none() => "is on no unit",
        Some(host) if host.id == it.id || host.kind != Kind::Unit => "can go only on another unit",
        Some(host) if is_pilot && host.on.is_some() => "cannot pilot a Pilot",
        Some(_) if d.table().attached_to(&it.id).any(|on| on.kind == Kind::Unit) => "has a Pilot",
        _ => return Ok(()),
    };
    let rule = if is_pilot { rules::PILOT } else { rules::EQUIP };
    impossible(rule, format!("{} {fault}.", cards::name(d, it)))
}

fn pilot(d: &mut Decision, pilot: &InPlay, host: Option<&InPlay>) -> Verdict {
    let name = cards::name(d, pilot);
    if d.table().piloted.contains(&pilot.id) {
        d.irregular(rules::PILOT, format!("{name} has moved in this build step."))?;
    }
    let Some(host) = host else { return Ok(()) };
    let may_differ = text::doubts(d, Aspect::Pilots) | text::doubts(d, Aspect::Subtypes);
    match stats(d).pilot_fault(pilot, host).filter(|_| !may_differ) {
        Some(fault) => d.irregular(
            rules::PILOT,
            format!("{name} cannot pilot {}: {fault}.", cards::name(d, host)),
        ),
        None => Ok(()),
    }
}

fn equip(d: &mut Decision, seat: Seat, equipment: &InPlay, host: Option<&InPlay>) -> Verdict {
    let name = cards::name(d, equipment);
    let former = equipment.on.as_ref().and_then(|id| d.table().get(id));
    if former.into_iter().chain(host).any(|unit| unit.on.is_some()) {
        d.irregular(rules::EQUIP, format!("{name} cannot go on or off a Pilot who is aboard."))?;
    }
    let (Some(host), Some(facts)) = (host, stats(d).facts(equipment).cloned()) else {
        return Ok(());
    };
    if !text::doubts(d, Aspect::Subtypes) && !stats(d).fits(equipment, host) {
        d.irregular(rules::EQUIP, format!("{name} does not fit {}.", cards::name(d, host)))?;
    }
    let Some(cost) = facts.keyword(KeywordName::Equip) else {
        unchecked_unless(d, false);
        return Ok(());
    };
    build::spend(d, seat, amount(cost.value.into()))?;
    pay_force(d, seat, cost.force.unwrap_or(0).into())
}
