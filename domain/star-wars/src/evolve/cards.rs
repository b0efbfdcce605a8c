//! Where the cards are.

use matchbook_core::{Card, CardId, Cards, HiddenZone, Seat};

use super::{carried, change};
use crate::effect::Lasts;
use crate::event::{DrawCause, SideState};
use crate::facts::{Facts, Kind, identity};
use crate::table::{FaceDown, Side};
use crate::{Arena, InPlay, Origin, Table, UnitId, Zone, stats};

pub(super) fn draw(
    t: &mut Table,
    seat: Seat,
    count: u16,
    cause: DrawCause,
    named: &[CardId],
    cards: &Cards<Facts>,
) {
    let side = &mut t.sides[seat];
    side.draw_owed &= !matches!(cause, DrawCause::Hand | DrawCause::Turn);
    shift(side, (Zone::Deck, Zone::Hand), count, named, cards);
}

/// Moves `count` cards, of which the viewer knows those that are `named`.
pub(super) fn shift(
    side: &mut Side,
    (from, to): (Zone, Zone),
    count: u16,
    named: &[CardId],
    cards: &Cards<Facts>,
) {
    let mut moved = HiddenZone::default();
    for card in named.iter().map(|id| cards.get(id)) {
        side.pile_mut(from).remove(&card);
        moved.add(&card);
    }
    let unseen = count.saturating_sub(stats::count(named.len()));
    if unseen > 0 {
        side.pile_mut(from).move_unseen(unseen, &mut moved);
    }
    moved.move_unseen(u16::MAX, side.pile_mut(to));
}

pub(super) fn build(
    side: &mut Side,
    from: Zone,
    (slot, counters): (u16, u16),
    card: Option<&CardId>,
    cards: &Cards<Facts>,
) {
    match card {
        Some(id) => side.pile_mut(from).remove(&cards.get(id)),
        None => side.pile_mut(from).remove_unknown(1),
    }
    side.slots_used = slot;
    side.face_down.push(FaceDown { slot, counters, card: card.cloned() });
}

pub(super) fn unbuild(
    side: &mut Side,
    slot: u16,
    to: Zone,
    shown: Option<&CardId>,
    cards: &Cards<Facts>,
) {
    let known = shown.or_else(|| side.slot(slot)?.card.as_ref()).map(|id| cards.get(id));
    side.face_down.retain(|it| it.slot != slot);
    match known {
        Some(card) => side.pile_mut(to).add(&card),
        None => side.pile_mut(to).add_unknown(1),
    }
}

pub(super) fn take(side: &mut Side, from: Origin, card: &Card<Facts>) {
    match from {
        Origin::Pile(zone) => side.pile_mut(zone).remove(card),
        Origin::Slot(slot) => side.face_down.retain(|it| it.slot != slot),
    }
}

pub(super) fn deploy(t: &mut Table, from: Origin, new: InPlay, cards: &Cards<Facts>) {
    let card = cards.get(&new.card);
    take(&mut t.sides[new.owner], from, &card);
    t.ids.push(new.id.clone());
    let unique = identity(card.name()).filter(|_| new.kind == Kind::Unit);
    t.in_play.push(InPlay { unique, ..new });
}

pub(super) fn bring_up(stack: &mut InPlay, card: &CardId) {
    if let Some(lower) = stack.beneath.iter_mut().rfind(|id| *id == card) {
        std::mem::swap(lower, &mut stack.card);
    }
}

/// A Pilot that gets off stays in the arenas or the build zone, as its unit is. Equipment goes to
/// the build zone.
pub(super) fn attach(t: &mut Table, id: &UnitId, onto: Option<&UnitId>) {
    let with_host = onto.and_then(|host| t.get(host)).map(|host| host.in_build_zone);
    let alone = t.get(id).is_some_and(|it| it.in_build_zone || it.kind == Kind::Equipment);
    change(t, id, |it| it.on = onto.cloned());
    carried(t, id).for_each(|it| it.in_build_zone = with_host.unwrap_or(alone));
    t.piloted.push(id.clone());
}

/// Moves a unit, with all that is on it, to an arena or else the build zone.
pub(super) fn relocate(t: &mut Table, id: &UnitId, arena: Option<Arena>, tap: bool) {
    change(t, id, |it| (it.on, it.arena) = (None, arena.or(it.arena)));
    t.moved.push(id.clone());
    for it in carried(t, id) {
        it.in_build_zone = arena.is_none();
        it.tapped |= tap && it.kind == Kind::Unit;
    }
}

pub(super) fn leave(t: &mut Table, id: &UnitId, to: Zone, cards: &Cards<Facts>) {
    let Some(at) = t.in_play.iter().position(|it| it.id == *id) else { return };
    let gone = t.in_play.remove(at);
    gone.cards().for_each(|card| t.sides[gone.owner].pile_mut(to).add(&cards.get(card)));
    drop_references(t);
}

pub(super) fn restate(t: &mut Table, state: &SideState) {
    let side = &mut t.sides[state.seat];
    let counts =
        [(Zone::Hand, state.hand), (Zone::Deck, state.deck), (Zone::Discard, state.discard)];
    // Any card may have gone anywhere in the gap, but one that was discarded usually stays so.
    for (zone, count) in counts {
        let pile = side.pile_mut(zone);
        match count.checked_sub(pile.count()) {
            Some(more) if zone == Zone::Discard => pile.add_unknown(more),
            _ => *pile = HiddenZone::of_unknown(count),
        }
    }
    (side.force, side.build_points) = (state.force, state.build_points);
    if let Some(face_down) = &state.face_down {
        side.face_down.clone_from(face_down);
        side.slots_used = face_down.last().map_or(side.slots_used, |last| last.slot);
    }
    t.in_play.retain(|it| it.owner != state.seat);
    t.in_play.extend(state.in_play.iter().cloned());
    for it in &state.in_play {
        if !t.ids.contains(&it.id) {
            t.ids.push(it.id.clone());
        }
    }
    drop_references(t);
}

/// Forgets what concerned cards that have left play.
fn drop_references(t: &mut Table) {
    let ids: Vec<_> = t.in_play.iter().map(|it| it.id.clone()).collect();
    let stays = |id: &UnitId| ids.contains(id);
    t.modifiers.retain(|it| {
        it.unit.iter().chain(it.source.iter().filter(|_| it.lasts == Lasts::Source)).all(stays)
    });
    t.queued.retain(|damage| stays(&damage.target));
    t.contest.take_if(|contest| !contest.units.iter().all(stays));
    for it in &mut t.in_play {
        if it.on.take_if(|host| !stays(host)).is_some() {
            it.in_build_zone |= it.kind == Kind::Equipment;
        }
    }
}
