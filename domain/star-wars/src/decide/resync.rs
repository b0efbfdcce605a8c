//! Restates the table after a gap, or at the start of a recording in mid-game.

use matchbook_core::{Basis, Seat, Verdict, name_key};

use super::{Decision, cards, impossible, is_early, side};
use crate::event::SideState;
use crate::facts::{Kind, identity};
use crate::resync::{SideResync, UnitResync};
use crate::stats::count;
use crate::table::FaceDown;
use crate::{Arena, Event, InPlay, Resync, Step, UnitId, Zone, rules};

pub(super) fn resync(d: &mut Decision, resync: &Resync) -> Verdict {
    d.set_basis(Basis::Resynced);
    if *resync != (Resync { sides: resync.sides.clone(), ..Resync::default() }) {
        restate_turn(d, resync)?;
    }
    for (index, stated) in resync.sides.iter().enumerate() {
        if resync.sides[..index].iter().any(|other| other.seat == stated.seat) {
            return fault(format!("{} is described twice.", stated.seat));
        }
        restate_side(d, stated)?;
    }
    let locations = |arena| {
        d.table()
            .in_play
            .iter()
            .filter(move |it| it.kind == Kind::Location && it.arena == Some(arena))
    };
    match Arena::ALL.into_iter().find(|&arena| locations(arena).count() > 1) {
        Some(arena) => fault(format!("The {arena} arena can hold only one Location.")),
        None => Ok(()),
    }
}

fn restate_turn(d: &mut Decision, resync: &Resync) -> Verdict {
    let table = d.table();
    let turn = resync.turn.unwrap_or(table.turn);
    let usual = if turn == table.turn { table.step } else { Step::BuildRoll };
    let step = resync.step.or(resync.arena.map(|_| Step::Battle)).unwrap_or(usual);
    if turn == 0 || step < Step::Draw {
        return fault("Give a `turn` from 1: play cannot be restated into the set-up.");
    }
    if step == Step::Draw && !is_early(d) {
        return fault("In 2005 the draw is part of the `build` step.");
    }
    let is_same = (turn, step) == (table.turn, table.step);
    let seat = resync.current.unwrap_or(if is_same { table.current } else { table.dark });
    let arena = resync.arena.or(table.arena.filter(|_| is_same)).unwrap_or(Arena::Space);
    d.emit(Event::TurnRestated {
        turn,
        step,
        seat,
        arena: (step == Step::Battle).then_some(arena),
    });
    Ok(())
}

fn restate_side(d: &mut Decision, stated: &SideResync) -> Verdict {
    let (seat, total) = (stated.seat, d.table().total(stated.seat));
    let old = side(d, seat).clone();
    let too_many = || fault(format!("This gives {seat} more than their {total} cards."));
    let changes = stated.in_play.iter().flatten().chain(&stated.units);
    if changes.clone().map(|it| it.cards.len().max(1)).sum::<usize>() > 2 * total {
        return too_many();
    }
    let kept = d.table().owned_by(seat).filter(|_| stated.in_play.is_none());
    let (mut in_play, mut given) = (kept.cloned().collect::<Vec<_>>(), d.table().ids.clone());
    for change in changes {
        let new = restated(d, seat, change, &in_play, &mut given)?;
        match in_play.iter_mut().find(|it| it.id == new.id) {
            Some(old) => *old = new,
            None => in_play.push(new),
        }
    }
    let face_down = stated.face_down.as_ref().map(|all| {
        let slots = (old.slots_used..u16::MAX).zip(all);
        slots
            .map(|(last, &counters)| FaceDown { slot: last + 1, counters, card: None })
            .collect::<Vec<_>>()
    });

    let size = |zone| old.pile(zone).count();
    let hand = stated.hand.unwrap_or(size(Zone::Hand));
    let laid_out = in_play.iter().flat_map(InPlay::cards).count()
        + face_down.as_ref().unwrap_or(&old.face_down).len();
    let placed = [count(laid_out), hand, size(Zone::Removed), size(Zone::SetAside)];
    let Some(rest) = placed.into_iter().try_fold(count(total), u16::checked_sub) else {
        return too_many();
    };
    let discard = match (stated.discard, stated.deck) {
        (Some(discard), _) => discard,
        (None, Some(deck)) => rest.saturating_sub(deck),
        // If the deck cannot supply the missing cards, they come from the discard pile.
        (None, None) => size(Zone::Discard).min(rest),
    };
    let Some(deck) = rest.checked_sub(discard) else { return too_many() };
    if let Some(counted) = stated.deck.filter(|&counted| counted != deck) {
        return fault(format!("The rest leaves {seat} a deck of {deck}, not {counted}."));
    }
    let (force, build_points) =
        (stated.force.unwrap_or(old.force), stated.build_points.or(old.build_points));
    let state = SideState { seat, hand, deck, discard, force, build_points, in_play, face_down };
    d.emit(Event::SideRestated(Box::new(state)));
    Ok(())
}

fn restated(
    d: &mut Decision,
    seat: Seat,
    stated: &UnitResync,
    earlier: &[InPlay],
    given: &mut Vec<UnitId>,
) -> Verdict<InPlay> {
    let stack = stated.cards.iter().map(|card| d.card(seat, card)).collect::<Verdict<Vec<_>>>()?;
    let mut it = match (&stated.unit, stack.first()) {
        (Some(recorded), _) => cards::find(d, Some(seat), recorded)?,
        (None, Some(top)) => {
            let kind = cards::kind(d, top, stated.kind)?;
            let arena = match kind {
                Kind::Unit | Kind::Location => Some(cards::arena(d, top, stated.arena)?),
                Kind::Equipment => None,
                _ => return fault(format!("A {kind} does not stay in play.")),
            };
            let id = cards::new_id(given, top);
            given.push(id.clone());
            InPlay::new(id, seat, top.id().clone(), kind, arena)
        }
        (None, None) => return fault("Give each card in play its `cards`, or its id in `unit`."),
    };
    if it.owner != seat {
        return fault(format!("{} belongs under its owner.", it.id));
    }
    if let Some((top, beneath)) = stack.split_first() {
        (it.card, it.beneath) = (top.id().clone(), cards::ids(beneath));
        it.unique = identity(top.name()).filter(|_| it.kind == Kind::Unit);
    }
    it.arena = it.arena.and(stated.arena.or(it.arena));
    it.in_build_zone = stated.in_build_zone.unwrap_or(it.in_build_zone);
    it.tapped = stated.tapped.unwrap_or(it.tapped);
    it.damage = stated.damage.unwrap_or(it.damage);
    if let Some(on) = &stated.on {
        // An id is its card's name and a number.
        let is_named = |host: &InPlay| {
            name_key(host.id.0.trim_end_matches(|c: char| c.is_ascii_digit())) == name_key(&on.0)
        };
        let hosts = earlier.iter().filter(|host| host.is_unit() && host.id != it.id);
        let Some(host) = hosts.rev().find(|host| host.id == *on || is_named(host)) else {
            return fault(format!(
                "`{on:.120}` is no unit of {seat} that comes earlier in the list."
            ));
        };
        (it.on, it.in_build_zone) = (Some(host.id.clone()), host.in_build_zone);
    }
    Ok(it)
}

fn fault<T>(message: impl Into<String>) -> Verdict<T> {
    impossible(rules::RESYNC, message)
}
