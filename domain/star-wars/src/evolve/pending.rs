//! Attacks, windows, plays, triggers and contests.

use matchbook_core::Seat;

use super::{add, change};
use crate::effect::Lasts;
use crate::pending::{
    Attack, Contest, Damage, Open, Play, PlayKind, Purpose, Roll, Stage, Trigger, Window,
};
use crate::{Edition, Step, Table, UnitId, WindowKind};

pub(super) fn bid(t: &mut Table, seat: Seat, force: u16, units: &[UnitId; 2]) {
    let new = || Contest { units: units.clone(), bids: [0, 0], holder: seat, unraised: 0 };
    let contest = t.contest.get_or_insert_with(new);
    let last = std::mem::replace(&mut contest.bids[seat.index().min(1)], force);
    contest.unraised = if force > last { 0 } else { contest.unraised.saturating_add(1) };
    contest.holder = seat.opponent();
}

pub(super) fn hold(t: &mut Table, unit: &UnitId) {
    change(t, unit, |it| it.tapped = true);
    t.window_due = t.step == Step::Battle && t.edition == Edition::Last;
}

pub(super) fn attack(t: &mut Table, seat: Seat, unit: &UnitId, target: &UnitId) {
    change(t, unit, |it| it.tapped = true);
    t.attack = Some(Attack {
        seat,
        unit: unit.clone(),
        target: target.clone(),
        stage: Stage::Window,
        damage: 0,
        excess: 0,
        retaliations: Vec::new(),
        in_build_zone: t
            .in_play
            .iter()
            .filter(|it| it.in_build_zone)
            .map(|it| it.id.clone())
            .collect(),
    });
}

pub(super) fn roll(t: &mut Table, roll: &Roll) {
    match roll.purpose {
        Purpose::Attack => move_on(t, Stage::Roll, Stage::Hits),
        Purpose::Damage => dequeue(t),
        Purpose::Build => {}
    }
    t.roll = Some(roll.clone());
}

pub(super) fn reroll(t: &mut Table, dice: &[u8], faces: &[u8]) {
    let Some(roll) = &mut t.roll else { return };
    for (&index, &face) in dice.iter().zip(faces) {
        if let Some(die) = roll.dice.get_mut(usize::from(index)) {
            *die = face;
        }
    }
}

pub(super) fn count_hits(t: &mut Table, damage: u16, excess: u16) {
    if let Some(attack) = t.attack.as_mut().filter(|attack| attack.stage == Stage::Hits) {
        (attack.damage, attack.excess) = (damage, excess);
        attack.stage = if excess > 0 { Stage::Overkill } else { Stage::End };
    }
}

pub(super) fn end_attack(t: &mut Table) {
    let Some(attack) = t.attack.take() else { return };
    if t.get(&attack.unit).is_some() {
        t.queued.extend(attack.retaliations);
    }
    t.modifiers.retain(|it| it.lasts != Lasts::Attack);
    t.window_due = t.step == Step::Battle;
}

pub(super) fn open_window(
    t: &mut Table,
    kind: WindowKind,
    holder: Seat,
    damage: &[Damage],
    queued: bool,
) {
    match kind {
        _ if queued => dequeue(t),
        WindowKind::General => t.window_due = false,
        WindowKind::Attack => move_on(t, Stage::Window, Stage::Roll),
        WindowKind::Prevention => move_on(t, Stage::Overkill, Stage::End),
        WindowKind::Reroll | WindowKind::Disrupt => {}
    }
    let window = Window { kind, holder, passed: None, damage: damage.into(), used: Vec::new() };
    t.open.push(Open::Window(window));
}

pub(super) fn pass(t: &mut Table, seat: Seat) {
    if let Some(Open::Window(window)) = t.open.last_mut() {
        (window.holder, window.passed) = (seat.opponent(), Some(seat));
    }
}

pub(super) fn change_damage(t: &mut Table, unit: &UnitId, amount: i32) {
    if let Some(Open::Window(window)) = t.open.last_mut()
        && let Some(damage) = window.damage.iter_mut().find(|damage| damage.target == *unit)
    {
        add(&mut damage.amount, amount);
    }
}

pub(super) fn play(t: &mut Table, play: &Play) {
    let mut used = &mut t.used;
    if let Some(Open::Window(window)) = t.open.last_mut() {
        (window.holder, window.passed) = (play.seat.opponent(), None);
        if window.kind != WindowKind::General {
            used = &mut window.used;
        }
    }
    used.extend(play.unit.clone().zip(play.name.clone()));
    if play.kind != PlayKind::Ability && play.text.is_none() {
        t.played.push(play.card.clone());
    }
    t.open.push(Open::Play(play.clone()));
}

pub(super) fn disrupt(t: &mut Table) {
    if let [.., Open::Play(play), Open::Window(_)] = &mut t.open[..] {
        play.disrupted = true;
    }
}

pub(super) fn fire(t: &mut Table, trigger: &Trigger) {
    let bounties = &mut t.sides[trigger.seat].bounties;
    let earned = bounties.iter().position(|card| *card == trigger.card);
    if let Some(at) = earned.filter(|_| trigger.name.as_deref() == Some("Bounty")) {
        bounties.remove(at);
    }
    t.triggers_fired = trigger.number;
    t.triggers.push(trigger.clone());
}

pub(super) fn resolve_trigger(t: &mut Table, number: u16) {
    let Some(at) = t.triggers.iter().position(|it| it.number == number) else { return };
    let seat = t.triggers.remove(at).seat;
    t.triggers_resolved = t.triggers_resolved.saturating_add(1);
    t.trigger_turn = (!t.triggers.is_empty()).then(|| seat.opponent());
}

pub(super) fn dequeue(t: &mut Table) {
    t.queued.drain(..t.queued.len().min(1));
}

fn move_on(t: &mut Table, from: Stage, to: Stage) {
    t.attack.iter_mut().filter(|attack| attack.stage == from).for_each(|attack| attack.stage = to);
}
