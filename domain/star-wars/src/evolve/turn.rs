//! Turns and their steps.

use matchbook_core::Seat;

use crate::effect::Lasts;
use crate::event::Omission;
use crate::{Arena, Edition, Step, Table};

pub(super) fn begin(t: &mut Table, turn: u16) {
    t.turn = turn;
    t.arenas_to_come = Arena::ALL.into();
    t.used.clear();
    t.played.clear();
    t.piloted.clear();
    t.moved.clear();
    t.modifiers.retain(|it| it.lasts > Lasts::Turn);
    let lasting = t.modifiers.iter_mut().filter(|it| it.lasts == Lasts::NextTurn);
    lasting.for_each(|it| it.lasts = Lasts::Turn);
}

pub(super) fn begin_step(t: &mut Table, step: Step, seat: Option<Seat>, arena: Option<Arena>) {
    if t.step == Step::Build && !t.is_build_paused {
        t.sides[t.current].build_points = Some(0);
    }
    t.is_second = t.step == step;
    (t.step, t.current, t.arena) = (step, seat.unwrap_or(t.dark), arena);
    t.window_due = step == Step::Battle && t.edition == Edition::Last;
    t.contests_skipped &= step == Step::Battle;
    let draws_now = step == Step::Build && t.edition == Edition::Last;
    for seat in t.seats() {
        t.sides[seat].draw_owed = step == Step::Draw || draws_now && seat == t.current;
    }
    if arena.is_some() && t.arenas_to_come.first() == arena.as_ref() {
        t.arenas_to_come.remove(0);
    }
    if step == Step::EndOfTurn {
        t.modifiers.retain(|it| it.lasts > Lasts::Battle);
    }
}

pub(super) fn resume_build(t: &mut Table, seat: Seat) {
    t.sides[t.current].build_points = Some(0);
    (t.current, t.is_build_paused) = (seat, false);
}

pub(super) fn skip(t: &mut Table, what: Omission, seat: Option<Seat>) {
    match what {
        Omission::Draw => t.sides[seat.unwrap_or(t.current)].draw_owed = false,
        Omission::BuildRoll => t.sides.iter_mut().for_each(|side| side.build_points = None),
        Omission::Dice => super::pending::dequeue(t),
        Omission::Triggers => (t.triggers, t.trigger_turn) = (Vec::new(), None),
        Omission::Contest => (t.contest, t.contests_skipped) = (None, true),
        Omission::Passes | Omission::Step => {}
    }
}

pub(super) fn restate(t: &mut Table, turn: u16, step: Step, seat: Seat, arena: Option<Arena>) {
    let is_after_roll = turn == t.turn && t.step >= Step::Build;
    if turn != t.turn {
        begin(t, turn);
    }
    (t.step, t.current, t.arena, t.is_second) = (step, seat, arena, seat != t.dark);
    t.arenas_to_come = Arena::ALL.into_iter().filter(|&later| Some(later) > arena).collect();
    (t.open, t.queued, t.triggers) = (Vec::new(), Vec::new(), Vec::new());
    (t.attack, t.contest, t.roll, t.trigger_turn) = (None, None, None, None);
    (t.window_due, t.contests_skipped, t.is_build_paused) = (false, false, false);
    t.modifiers.retain(|it| it.lasts != Lasts::Attack);
    for side in t.sides.iter_mut() {
        side.draw_owed = step == Step::Draw;
        side.setup.done = true;
        side.build_points = match step {
            Step::Build => side.build_points.filter(|_| is_after_roll),
            _ => Some(0),
        };
    }
}
