//! Whether it is time for an action. Under a flag, what the players forgot is skipped, and what
//! they did too late is recorded where it happened.

use matchbook_core::{Rule, Seat, Verdict};

use super::{Decision, cards, damage, flow, impossible, side, window};
use crate::event::{DrawCause, Omission};
use crate::pending::Awaiting;
use crate::{Arena, Event, Step, Table, prompt, rules};

pub(super) const HAND_SIZE: u16 = 7;

/// A step of the turn, with the player or the arena that it belongs to.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    step: Step,
    seat: Option<Seat>,
    arena: Option<Arena>,
}

impl Moment {
    pub fn of(step: Step) -> Self {
        Self { step, seat: None, arena: None }
    }

    pub fn by(step: Step, seat: Seat) -> Self {
        Self { seat: Some(seat), ..Self::of(step) }
    }

    pub fn battle(arena: Option<Arena>) -> Self {
        Self { arena, ..Self::of(Step::Battle) }
    }

    pub fn is_now(self, table: &Table) -> bool {
        self.step == table.step
            && self.seat.is_none_or(|seat| seat == table.current)
            && self.arena.is_none_or(|arena| Some(arena) == table.arena)
    }

    fn is_ahead(self, table: &Table) -> bool {
        let is_next_turn = match self.step {
            Step::Draw | Step::BuildRoll => table.step >= Step::Retreat,
            Step::Build => table.step == Step::EndOfTurn,
            _ => false,
        };
        match self.arena {
            Some(arena) => {
                table.step <= Step::Battle
                    && (table.turn == 0 || table.arenas_to_come.contains(&arena))
            }
            None => {
                is_next_turn
                    || self.step > table.step
                    || self.step == table.step && (!table.is_second || table.is_build_paused)
            }
        }
    }
}

/// Brings the table to the moment, and says whether it is there or has already passed it.
pub(super) fn reach(d: &mut Decision, moment: Moment, rule: Rule) -> Verdict<bool> {
    let (is_now, awaiting) = (moment.is_now(d.table()), d.table().awaiting());
    if is_now && awaiting == Awaiting::Step {
        return Ok(true);
    }
    let is_reachable = is_now || moment.is_ahead(d.table());
    let rule = if is_reachable { holding_up(&awaiting).unwrap_or(rule) } else { rule };
    too_early(d, rule)?;
    if is_reachable {
        let turn = d.table().turn;
        // Card text can take a step out of a turn, so the search ends with the next one.
        skip_until(d, |t| {
            t.awaiting() == Awaiting::Step
                && (moment.is_now(t) || !moment.is_ahead(t) || t.turn - turn > 1)
        })?;
    }
    Ok(moment.is_now(d.table()))
}

/// Reports an action that is not what the table is waiting for.
pub(super) fn too_early(d: &mut Decision, rule: Rule) -> Verdict {
    let fault = format!("It is not the time for this. {}", prompt::text(&d.sight()));
    d.irregular(rule, fault)
}

/// The rule that a player would break by skipping what the table is waiting for.
pub(super) fn holding_up(awaiting: &Awaiting) -> Option<Rule> {
    Some(match awaiting {
        Awaiting::Window(..) => rules::WINDOW_OPEN,
        Awaiting::Resolution(_) => rules::RESOLVE,
        Awaiting::Overkill(_) => rules::OVERKILL,
        Awaiting::Damage(_) | Awaiting::Attack(_) => rules::ROLL,
        Awaiting::Trigger(_) => rules::TRIGGER_ORDER,
        Awaiting::Contest(_) => rules::CONTEST,
        Awaiting::Step => return None,
    })
}

pub(super) fn skip_until(d: &mut Decision, is_there: impl Fn(&Table) -> bool) -> Verdict {
    while !is_there(d.table()) {
        skip(d)?;
        flow::advance(d);
        if d.is_game_over() {
            return impossible(
                rules::ORDER,
                "The game was won before this, at the end of the turn.",
            );
        }
    }
    Ok(())
}

fn skip(d: &mut Decision) -> Verdict {
    match d.table().awaiting() {
        Awaiting::Window(..) => {
            omit(d, Omission::Passes);
            window::close(d);
        }
        Awaiting::Resolution(_) => d.emit(Event::Resolved {}),
        Awaiting::Overkill(attack) => damage::divide(d, &attack, None),
        Awaiting::Damage(_) => omit(d, Omission::Dice),
        Awaiting::Trigger(_) => omit(d, Omission::Triggers),
        Awaiting::Contest(_) => omit(d, Omission::Contest),
        Awaiting::Attack(_) => d.emit(Event::AttackEnded {}),
        Awaiting::Step => return skip_step(d),
    }
    Ok(())
}

fn skip_step(d: &mut Decision) -> Verdict {
    let step = d.table().step;
    for seat in d.table().seats() {
        match step {
            _ if !side(d, seat).draw_owed => {}
            // The player must have drawn a hand, so the draw is entered instead of being skipped.
            Step::Hands => cards::draw(d, seat, HAND_SIZE, &[], DrawCause::Hand)?,
            _ => d.emit(Event::Skipped { what: Omission::Draw, seat: Some(seat) }),
        }
    }
    match step {
        Step::Hands | Step::Draw => {}
        Step::BuildRoll => omit(d, Omission::BuildRoll),
        _ => omit(d, Omission::Step),
    }
    flow::next_step(d);
    Ok(())
}

fn omit(d: &mut Decision, what: Omission) {
    d.emit(Event::Skipped { what, seat: None });
}

pub(super) fn end_turn(d: &mut Decision) -> Verdict {
    reach(d, Moment::of(Step::EndOfTurn), rules::ORDER)?;
    flow::next_step(d);
    Ok(())
}
