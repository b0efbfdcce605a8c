//! Whose turn it is in an arena, and whom a unit may attack.

use matchbook_core::{Seat, Verdict};

use super::order::{self, Moment};
use super::{Decision, cards, dice, flow, impossible, stats, text, unchecked_unless, window};
use crate::effect::Prohibition;
use crate::facts::Kind;
use crate::pending::Awaiting;
use crate::text::Aspect;
use crate::{Event, InPlay, Step, UnitId, WindowKind, rules};

pub(super) fn attack(d: &mut Decision, seat: Seat, unit: &UnitId, target: &UnitId) -> Verdict {
    let unit = take_turn(d, seat, unit)?;
    name_target(d, seat, unit, target)
}

/// An attack that card text gives, outside the order of speed.
pub(super) fn extra_attack(d: &mut Decision, unit: InPlay, target: &UnitId) -> Verdict {
    let table = d.table();
    let is_between = table.window().is_some_and(|it| it.kind == WindowKind::General);
    let is_free = table.attack.is_none() && table.open.len() == usize::from(is_between);
    if table.step != Step::Battle || !is_free || unit.fights_in().is_none() {
        let fault = "An extra attack is made in battle, between attacks, by a unit in an arena.";
        return impossible(rules::EFFECT, fault);
    }
    if is_between {
        window::close(d);
    }
    name_target(d, unit.controller, unit, target)
}

fn name_target(d: &mut Decision, seat: Seat, unit: InPlay, target: &UnitId) -> Verdict {
    let target = cards::find(d, Some(seat.opponent()), target)?;
    let (name, other) = (cards::name(d, &unit), cards::name(d, &target));
    if target.kind != Kind::Unit || target.id == unit.id {
        return impossible(
            rules::TARGET,
            format!("{other} is not a unit that {name} could attack."),
        );
    }
    if stats(d).cant(&unit, Prohibition::Attack) {
        d.irregular(rules::CANT, format!("{name} can't attack."))?;
    }
    if stats(d).cant(&target, Prohibition::BeAttacked) {
        d.irregular(rules::CANT, format!("{other} can't be attacked."))?;
    }
    if !stats(d).reaches(&unit, &target) && !text::doubts(d, Aspect::Targets) {
        let rule = if target.in_build_zone { rules::RETREATED } else { rules::TARGET };
        d.irregular(rule, format!("{other} is not an enemy unit within reach of {name}."))?;
    }
    d.emit(Event::Attacked { seat, unit: unit.id.clone(), target: target.id });
    text::on_attack(d, &unit.id);
    Ok(())
}

/// An attack in which nobody plays anything. The window after it stays open.
pub(super) fn plain_attack(
    d: &mut Decision,
    seat: Seat,
    unit: &UnitId,
    target: &UnitId,
    faces: &[u8],
) -> Verdict {
    window::pass_while(d, |_| true);
    attack(d, seat, unit, target)?;
    flow::advance(d);
    if stats(d).reads() && matches!(d.table().awaiting(), Awaiting::Trigger(_)) {
        order::too_early(d, rules::TRIGGER_ORDER)?;
        order::skip_until(d, |table| table.triggers.is_empty())?;
    }
    window::pass_while(d, |kind| kind == WindowKind::Attack);
    if matches!(d.table().awaiting(), Awaiting::Attack(_)) {
        dice::roll(d, seat, faces)?;
    } else if !faces.is_empty() {
        dice::check_faces(faces)?;
        d.irregular(rules::DICE, "This attack has no power, so it rolls no dice.")?;
        d.emit(Event::DiceThrown { seat, dice: faces.into() });
    }
    window::pass_while(d, WindowKind::is_restricted);
    Ok(())
}

pub(super) fn hold(d: &mut Decision, seat: Seat, unit: &UnitId) -> Verdict {
    let unit = take_turn(d, seat, unit)?;
    d.emit(Event::Held { seat, unit: unit.id });
    Ok(())
}

/// Checks that the unit is the one to act.
fn take_turn(d: &mut Decision, seat: Seat, unit: &UnitId) -> Verdict<InPlay> {
    let unit = cards::own(d, seat, unit)?;
    let name = cards::name(d, &unit);
    if unit.kind != Kind::Unit {
        return impossible(rules::CARD_TYPE, format!("{name} is not a unit."));
    }
    if unit.in_build_zone {
        d.irregular(rules::RETREATED, format!("{name} is in the build zone."))?;
    } else if unit.on.is_some() {
        d.irregular(rules::PILOT, format!("{name} is aboard, and so is not a unit."))?;
    } else if unit.tapped {
        if !text::doubts(d, Aspect::Untapping) {
            d.irregular(rules::TAPPED, format!("{name} is tapped."))?;
        }
    } else if order::reach(d, Moment::battle(unit.arena), rules::ORDER)? {
        let next = stats(d).next_to_act();
        let is_known = next.iter().all(|it| stats(d).speed(it).is_some());
        let is_next = next.iter().any(|it| it.id == unit.id);
        let first = next.iter().find(|it| stats(d).speed(it).is_some()).filter(|_| !is_next);
        if let Some(first) = first {
            let fault = format!("{} acts before {name}.", cards::name(d, first));
            d.irregular(rules::SPEED, fault)?;
        }
        unchecked_unless(d, is_known);
    }
    // Even an attack that should never have been made ends the one before it.
    order::skip_until(d, |table| table.awaiting() == Awaiting::Step)?;
    cards::find(d, None, &unit.id)
}
