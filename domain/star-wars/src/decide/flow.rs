//! Derives the automatic steps, until the table needs a player's input.

use matchbook_core::{Basis, Seat};

use super::{
    Decision, damage, is_early, keywords, side, stats, text, triggers, window, with_basis,
};
use crate::effect::{Modifier, Permission, Prohibition};
use crate::pending::{Attack, Awaiting, Stage};
use crate::text::Aspect;
use crate::text::program::Occasion;
use crate::{Arena, Event, Step, WindowKind};

const FORCE_PER_TURN: i32 = 4;

pub(super) fn advance(d: &mut Decision) {
    with_basis(d, Basis::Checked, |d| while !d.is_game_over() && take_a_step(d) {});
}

/// Whether anything happened.
fn take_a_step(d: &mut Decision) -> bool {
    damage::discard_the_fallen(d);
    match d.table().awaiting() {
        Awaiting::Resolution(play) if play.disrupted => d.emit(Event::Resolved {}),
        Awaiting::Resolution(play) if play.keyword.is_some() => keywords::resolve(d, &play),
        Awaiting::Damage(damage) if !damage.dice => window::threaten(d, vec![damage], true),
        Awaiting::Attack(attack) => match attack.stage {
            Stage::Window => window::open(d, WindowKind::Attack),
            Stage::Roll if has_a_roll(d, &attack) => return false,
            _ => d.emit(Event::AttackEnded {}),
        },
        Awaiting::Step if d.table().window_due => window::open(d, WindowKind::General),
        Awaiting::Step if is_step_done(d) => next_step(d),
        _ => return false,
    }
    true
}

/// There is no roll without power, or once either unit has left.
fn has_a_roll(d: &Decision, attack: &Attack) -> bool {
    let is_there = |id| {
        d.table().get(id).is_some_and(|it| !it.in_build_zone || attack.in_build_zone.contains(id))
    };
    is_there(&attack.unit) && is_there(&attack.target) && stats(d).dice(attack) != Some(0)
}

fn is_step_done(d: &Decision) -> bool {
    let table = d.table();
    match table.step {
        Step::Hands | Step::Draw => table.sides.iter().all(|side| !side.draw_owed),
        Step::SetUp => table.sides.iter().all(|side| side.setup.done),
        Step::Battle => table.arena.is_none_or(|arena| table.units_in(arena).all(|it| it.tapped)),
        _ => false,
    }
}

/// Ends the step, or one side's part of it.
pub(super) fn next_step(d: &mut Decision) {
    let table = d.table();
    let (step, other) = (table.step, table.current.opponent());
    match step {
        Step::Exchange | Step::Build | Step::Retreat if !table.is_second => {
            begin(d, step, Some(other))
        }
        Step::Build if table.is_build_paused => d.emit(Event::BuildResumed { seat: other }),
        Step::Hands => begin(d, Step::Exchange, Some(table.dark)),
        Step::Exchange => begin(d, Step::SetUp, Some(table.dark)),
        Step::SetUp => begin_turn(d),
        Step::Draw => begin(d, Step::BuildRoll, Some(table.light())),
        Step::BuildRoll => begin(d, Step::Build, Some(first(d, Permission::BuildFirst))),
        Step::Build => begin(d, Step::Retreat, Some(first(d, Permission::RetreatFirst))),
        Step::Retreat | Step::Battle => next_arena(d),
        Step::EndOfTurn => match winner(d) {
            Some(seat) => d.end_game(Some(seat), "arenas"),
            None => begin_turn(d),
        },
    }
}

fn next_arena(d: &mut Decision) {
    let (last, next) = (d.table().arena, d.table().arenas_to_come.first().copied());
    match next {
        None => begin(d, Step::EndOfTurn, None),
        arena => d.emit(Event::StepBegan { step: Step::Battle, seat: None, arena }),
    }
    text::fire_for_all(d, |_, occasion| match *occasion {
        Occasion::BattleEnds(None) => last.is_some() && next.is_none(),
        Occasion::BattleStarts(None) => last.is_none() && next.is_some(),
        Occasion::TurnEnds => next.is_none(),
        Occasion::BattleEnds(arena) => arena == last,
        Occasion::BattleStarts(arena) => arena == next,
        _ => false,
    });
}

fn first(d: &Decision, permission: Permission) -> Seat {
    let light = d.table().light();
    if stats(d).applies_to(light, Modifier::Can(permission)) { light } else { d.table().dark }
}

fn begin(d: &mut Decision, step: Step, seat: Option<Seat>) {
    d.emit(Event::StepBegan { step, seat, arena: None });
    if let (Step::Build, Some(seat)) = (step, seat) {
        let bounties = side(d, seat).bounties.clone();
        triggers::start_of_build(d, seat, bounties);
    }
}

fn begin_turn(d: &mut Decision) {
    d.emit(Event::TurnBegan { turn: d.table().turn.saturating_add(1) });
    let tapped = d.table().in_play.iter().filter(|it| it.tapped);
    let bars = [Prohibition::Untap, Prohibition::UntapWhenReady];
    let free = tapped.filter(|it| !bars.iter().any(|&bar| stats(d).cant(it, bar)));
    let units = free.map(|it| it.id.clone()).collect();
    let basis =
        if stats(d).is_in_doubt(Aspect::Untapping) { Basis::Unchecked } else { Basis::Checked };
    d.emit_as(basis, Event::Untapped { units });
    for seat in d.table().seats() {
        d.emit(Event::ForceChanged { seat, amount: FORCE_PER_TURN });
    }
    if is_early(d) {
        begin(d, Step::Draw, None);
    } else {
        begin(d, Step::BuildRoll, Some(d.table().light()));
    }
}

fn winner(d: &Decision) -> Option<Seat> {
    let held =
        |seat| Arena::ALL.into_iter().filter(move |&it| stats(d).controller(it) == Some(seat));
    d.table()
        .seats()
        .into_iter()
        .find(|&seat| held(seat).count() >= 2 && can_lose(d, seat.opponent()))
}

pub(super) fn can_lose(d: &Decision, seat: Seat) -> bool {
    !stats(d).applies_to(seat, Modifier::Cant(Prohibition::Lose))
}
