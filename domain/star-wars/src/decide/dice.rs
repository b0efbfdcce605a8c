//! Rolls, rerolls and what they come to.

use matchbook_core::{Seat, Verdict};

use super::order::{self, Moment};
use super::{Decision, damage, flow, impossible, stats, text, unchecked_unless, who, window};
use crate::facts::KeywordName;
use crate::pending::{Awaiting, Damage, Purpose, Roll, Stage};
use crate::stats::{amount, count};
use crate::text::Aspect;
use crate::text::program::Occasion;
use crate::{Arena, Event, InPlay, Step, Table, WindowKind, rules};

const MAX_DICE: usize = 100;

pub(super) fn check_faces(faces: &[u8]) -> Verdict {
    if faces.len() > MAX_DICE || faces.iter().any(|face| !(1..=6).contains(face)) {
        return impossible(
            rules::ROLL,
            format!("A roll is at most {MAX_DICE} dice that show 1 to 6."),
        );
    }
    Ok(())
}

pub(super) fn build_roll(d: &mut Decision, seat: Seat, face: u8) -> Verdict {
    if !(1..=6).contains(&face) {
        return impossible(rules::BUILD_ROLL, "The die shows 1 to 6.");
    }
    let is_on_time = order::reach(d, Moment::of(Step::BuildRoll), rules::BUILD_ROLL)?;
    if seat != d.table().light() {
        d.irregular(rules::BUILD_ROLL, "The Light Side rolls for build points.")?;
    }
    let dice = vec![face];
    if is_on_time {
        throw(d, Roll { seat, purpose: Purpose::Build, dice, critical_hit: 0, damage: None });
    } else {
        d.emit(Event::DiceThrown { seat, dice });
    }
    Ok(())
}

pub(super) fn roll(d: &mut Decision, seat: Seat, faces: &[u8]) -> Verdict {
    check_faces(faces)?;
    let is_due = |t: &Table| matches!(t.awaiting(), Awaiting::Attack(_) | Awaiting::Damage(_));
    let is_to_come = |t: &Table| {
        t.attack.as_ref().is_some_and(|it| it.stage == Stage::Roll)
            || t.queued.iter().any(|it| it.dice)
    };
    if !is_due(d.table()) {
        let obstacle = order::holding_up(&d.table().awaiting()).filter(|_| is_to_come(d.table()));
        order::too_early(d, obstacle.unwrap_or(rules::ROLL))?;
        order::skip_until(d, |table| is_due(table) || !is_to_come(table))?;
    }
    let (purpose, due, damage, critical_hit) = match d.table().awaiting() {
        Awaiting::Damage(damage) => (Purpose::Damage, Some(damage.amount.into()), damage, 0),
        Awaiting::Attack(attack) => {
            let unit = d.table().get(&attack.unit);
            let critical = unit.and_then(|it| stats(d).keyword(it, KeywordName::CriticalHit));
            let damage = damage::from(d, attack.seat, Some(&attack.unit), &attack.target, 0);
            (Purpose::Attack, stats(d).dice(&attack), damage, critical.map_or(0, amount))
        }
        _ => {
            d.emit(Event::DiceThrown { seat, dice: faces.into() });
            return Ok(());
        }
    };
    if seat != damage.seat {
        d.irregular(rules::ROLL, format!("These dice are the {}'s.", who(d, damage.seat)))?;
    }
    unchecked_unless(d, due.is_some());
    if let Some(due) = due.filter(|&due| due != i32::from(count(faces.len()))) {
        d.irregular(rules::DICE, format!("This roll is {due} dice, not {}.", faces.len()))?;
    }
    throw(d, Roll { seat, purpose, dice: faces.into(), critical_hit, damage: Some(damage) });
    Ok(())
}

fn throw(d: &mut Decision, roll: Roll) {
    d.emit(Event::Rolled(roll));
    window::open(d, WindowKind::Reroll);
}

/// Replaces dice of the latest roll. After its window, this still changes damage that is not placed.
pub(super) fn reroll(d: &mut Decision, seat: Seat, dice: &[u8], faces: &[u8]) -> Verdict {
    check_faces(faces)?;
    let Some(before) = d.table().roll.clone() else {
        return impossible(rules::REROLL, "Nothing has been rolled.");
    };
    let is_sound = |(at, &die): (usize, &u8)| {
        usize::from(die) < before.dice.len() && !dice[..at].contains(&die)
    };
    if dice.is_empty() || dice.len() != faces.len() || !dice.iter().enumerate().all(is_sound) {
        let fault = format!(
            "`dice` names some of the {} dice once each, from 0, with a face for each in `faces`.",
            before.dice.len()
        );
        return impossible(rules::REROLL, fault);
    }
    d.emit(Event::Rerolled { seat, dice: dice.into(), faces: faces.into() });
    if let (Some(after), Some(damage)) = (d.table().roll.clone(), &before.damage)
        && d.table().threat(&damage.target).is_some()
    {
        let amount = i32::from(score(d, &after).1) - i32::from(score(d, &before).1);
        d.emit(Event::DamageChanged { unit: damage.target.clone(), amount });
    }
    Ok(())
}

/// The reroll window has closed, so the dice are final.
pub(super) fn settle(d: &mut Decision) {
    let Some(roll) = d.table().roll.clone() else { return };
    let Some(template) = roll.damage.clone() else { return give_build_points(d, &roll) };
    let (hits, total) = score(d, &roll);
    let (attacker, target) = (attacker(d, &roll), d.table().get(&template.target));
    let excess = attacker.zip(target).map_or(0, |(it, target)| damage::excess(d, it, target, hits));
    let is_known = attacker.into_iter().chain(target).all(|it| stats(d).is_sure(it, Aspect::Hits));
    unchecked_unless(d, is_known);
    d.emit(Event::HitsCounted { hits, damage: total, excess });
    if excess == 0 {
        window::threaten(d, vec![Damage { amount: total, dice: false, ..template }], false);
    }
}

fn give_build_points(d: &mut Decision, roll: &Roll) {
    let face = roll.dice.first().copied().unwrap_or(0);
    for seat in d.table().seats() {
        let is_everywhere = Arena::ALL.iter().all(|&arena| d.table().has_unit_in(seat, arena));
        d.emit(Event::BuildPointsChanged {
            seat,
            amount: i32::from(face) + i32::from(is_everywhere),
        });
    }
    text::fire_for_all(d, |_, it| *it == Occasion::BuildRoll);
    flow::next_step(d);
}

fn attacker<'d>(d: &'d Decision, roll: &Roll) -> Option<&'d InPlay> {
    let attack = d.table().attack.as_ref().filter(|_| roll.purpose == Purpose::Attack)?;
    d.table().get(&attack.unit)
}

/// The hits, and the damage that they do.
fn score(d: &Decision, roll: &Roll) -> (u16, u16) {
    let target = roll.damage.as_ref().and_then(|damage| d.table().get(&damage.target));
    let has_armor = target.is_some_and(|it| stats(d).keyword(it, KeywordName::Armor).is_some());
    let accuracy = attacker(d, roll).and_then(|it| stats(d).keyword(it, KeywordName::Accuracy));
    let needed = (4 + i32::from(has_armor)).saturating_sub(accuracy.unwrap_or(0));
    let hits = count(roll.dice.iter().filter(|&&face| i32::from(face) >= needed).count());
    let critical = if roll.dice.contains(&6) { roll.critical_hit } else { 0 };
    (hits, hits.saturating_add(critical))
}
