//! The turn's draw, the build step and the retreat step.

use matchbook_core::{CardRef, Seat, Verdict};

use super::order::{self, Moment};
use super::{
    Decision, cards, flow, impossible, is_early, side, stats, text, unchecked_unless, who,
};
use crate::effect::Prohibition;
use crate::event::{DrawCause, Omission};
use crate::facts::Kind;
use crate::pending::Awaiting;
use crate::stats::amount;
use crate::text::Aspect;
use crate::{Arena, Event, Step, UnitId, Zone, rules};

pub(super) fn draw(d: &mut Decision, seat: Seat, named: &[CardRef]) -> Verdict {
    // The player chooses the order of the draw and the triggers that start a build step.
    let is_free = matches!(d.table().awaiting(), Awaiting::Step | Awaiting::Trigger(_));
    if !(d.table().turn > 0 && side(d, seat).draw_owed && is_free) {
        let moment =
            if is_early(d) { Moment::of(Step::Draw) } else { Moment::by(Step::Build, seat) };
        if order::reach(d, moment, rules::DRAW)?
            && !side(d, seat).draw_owed
            && !text::doubts(d, Aspect::Draw)
        {
            d.irregular(rules::DRAW, format!("The {} has drawn this turn.", who(d, seat)))?;
        }
    }
    cards::draw(d, seat, 1, named, DrawCause::Turn)
}

/// Checks that it is the player's build step, and says whether it is.
pub(super) fn check_step(d: &mut Decision, seat: Seat) -> Verdict<bool> {
    let rule = if d.table().is_ready_phase() { rules::READY } else { rules::ORDER };
    let is_now = order::reach(d, Moment::by(Step::Build, seat), rule)?;
    if is_now && side(d, seat).draw_owed {
        d.irregular(rules::DRAW, format!("The {} draws before it builds.", who(d, seat)))?;
        d.emit(Event::Skipped { what: Omission::Draw, seat: Some(seat) });
    }
    Ok(is_now)
}

pub(super) fn spend(d: &mut Decision, seat: Seat, points: u16) -> Verdict {
    if points == 0 {
        return Ok(());
    }
    let left = side(d, seat).build_points;
    unchecked_unless(d, left.is_some());
    let may_suffice = text::doubts_shortfall(d);
    if let Some(left) = left.filter(|&left| left < points && !may_suffice) {
        let fault =
            format!("This takes {points} build points, and the {} has {left}.", who(d, seat));
        d.irregular(rules::BUILD_POINTS, fault)?;
    }
    d.emit(Event::BuildPointsChanged { seat, amount: -i32::from(points) });
    Ok(())
}

pub(super) fn check_minimum(d: &mut Decision, counters: u16) -> Verdict {
    if counters == 0 {
        d.irregular(rules::BUILD_MINIMUM, "Building takes at least one counter.")?;
    }
    Ok(())
}

pub(super) fn build(d: &mut Decision, seat: Seat, counters: u8, card: Option<&CardRef>) -> Verdict {
    check_step(d, seat)?;
    check_minimum(d, counters.into())?;
    spend(d, seat, counters.into())?;
    cards::put_face_down(d, seat, Zone::Hand, counters.into(), card)
}

pub(super) fn add_counters(d: &mut Decision, seat: Seat, slot: u16, counters: u8) -> Verdict {
    check_step(d, seat)?;
    cards::slot(d, seat, slot)?;
    check_minimum(d, counters.into())?;
    spend(d, seat, counters.into())?;
    d.emit(Event::CountersAdded { seat, slot, counters: counters.into() });
    Ok(())
}

pub(super) fn return_unit(
    d: &mut Decision,
    seat: Seat,
    unit: &UnitId,
    arena: Option<Arena>,
) -> Verdict {
    check_step(d, seat)?;
    let unit = cards::own(d, seat, unit)?;
    if !(unit.is_unit() && unit.in_build_zone) {
        let fault = format!("{} is not a unit in the build zone.", cards::name(d, &unit));
        return impossible(rules::RETURN, fault);
    }
    let card = d.cards().get(&unit.card);
    // Card text may have moved it to an arena that is not its own.
    let is_printed = |it: &Arena| card.facts().is_none_or(|facts| facts.arenas.contains(it));
    let arena = cards::arena(d, &card, arena.or(unit.arena.filter(is_printed)))?;
    d.emit(Event::UnitMoved { unit: unit.id, arena: Some(arena) });
    Ok(())
}

pub(super) fn reorder(d: &mut Decision, seat: Seat, unit: &UnitId, top: &CardRef) -> Verdict {
    check_step(d, seat)?;
    let (stack, wanted) = (cards::own(d, seat, unit)?, d.card(seat, top)?);
    let mut lower = stack.beneath.iter().map(|id| d.cards().get(id));
    let Some(top) = lower.find(|card| card.key() == wanted.key()) else {
        return impossible(rules::STACK, format!("{} is not beneath that stack.", wanted.name()));
    };
    let costs = cards::cost(&top).zip(cards::cost(&d.cards().get(&stack.card)));
    unchecked_unless(d, costs.is_some());
    spend(d, seat, costs.map_or(0, |(new, old)| amount(new - old)))?;
    d.emit(Event::Reordered { unit: stack.id, top: top.id().clone() });
    Ok(())
}

pub(super) fn end(d: &mut Decision, seat: Seat) -> Verdict {
    if !check_step(d, seat)? {
        return impossible(rules::ORDER, format!("The {}'s build step is over.", who(d, seat)));
    }
    flow::next_step(d);
    Ok(())
}

/// The other side builds in the middle of this side's step.
pub(super) fn pause(d: &mut Decision) -> Verdict {
    let table = d.table();
    if table.step != Step::Build || table.is_second || !table.open.is_empty() {
        return impossible(rules::EFFECT, "Only the turn's first build step can stop.");
    }
    d.emit(Event::BuildPaused { seat: table.current });
    flow::next_step(d);
    Ok(())
}

pub(super) fn retreat(d: &mut Decision, seat: Seat, units: &[UnitId]) -> Verdict {
    let is_on_time = order::reach(d, Moment::by(Step::Retreat, seat), rules::ORDER)?;
    for unit in units {
        let unit = cards::own(d, seat, unit)?;
        let name = cards::name(d, &unit);
        if unit.kind != Kind::Unit || unit.in_build_zone {
            return impossible(rules::RETREAT, format!("{name} is not a unit in an arena."));
        }
        if !d.table().is_ready_to_retreat(&unit) {
            d.irregular(rules::RETREAT, format!("{name} or its Pilot is tapped."))?;
        }
        if stats(d).cant(&unit, Prohibition::Retreat) {
            d.irregular(rules::CANT, format!("{name} can't retreat."))?;
        }
        d.emit(Event::Retreated { unit: unit.id, tapped: true });
    }
    if is_on_time {
        flow::next_step(d);
    }
    Ok(())
}
