//! Applies events. Nothing here judges or fails.

mod cards;
mod pending;
mod turn;

use matchbook_core::Cards;

use super::facts::Facts;
use super::stats::amount;
use super::{Event, InPlay, Secret, Table, UnitId, Zone};

pub(super) fn evolve(t: &mut Table, event: &Event, secret: Option<&Secret>, cards: &Cards<Facts>) {
    let hidden = secret.map_or(&[][..], |secret| &secret.cards);
    match *event {
        Event::SidesChosen { dark, setup_points } => {
            (t.dark, t.current) = (dark, dark);
            t.sides.iter_mut().zip(setup_points).for_each(|(side, limit)| side.setup.limit = limit);
        }
        Event::Drew { seat, count, cause } => cards::draw(t, seat, count, cause, hidden, cards),
        Event::Exchanged { seat, cards: ref ids } => {
            let count = super::stats::count(ids.len());
            cards::shift(&mut t.sides[seat], (Zone::Hand, Zone::Discard), count, ids, cards);
        }
        Event::CardsMoved { seat, from, to, count, cards: ref ids } => {
            let ids = if ids.is_empty() { hidden } else { ids };
            cards::shift(&mut t.sides[seat], (from, to), count, ids, cards);
        }
        Event::Revealed { seat, zone, cards: ref ids } => {
            let shown: Vec<_> = ids.iter().map(|id| cards.get(id)).collect();
            t.sides[seat].pile_mut(zone).reveal(&shown);
        }
        Event::SetUpCounted { seat, total, exact, done, next } => {
            let setup = &mut t.sides[seat].setup;
            (setup.total, setup.exact, setup.done) = (total, exact, done);
            t.current = next;
        }
        Event::TurnBegan { turn } => turn::begin(t, turn),
        Event::StepBegan { step, seat, arena } => turn::begin_step(t, step, seat, arena),
        Event::BuildPaused { .. } => t.is_build_paused = true,
        Event::BuildResumed { seat } => turn::resume_build(t, seat),
        Event::Skipped { what, seat } => turn::skip(t, what, seat),
        Event::TurnRestated { turn, step, seat, arena } => {
            turn::restate(t, turn, step, seat, arena)
        }
        Event::SideRestated(ref side) => cards::restate(t, side),
        Event::BattleStepsSet { ref arenas } => t.arenas_to_come.clone_from(arenas),
        Event::ForceChanged { seat, amount } => add(&mut t.sides[seat].force, amount),
        Event::BuildPointsChanged { seat, amount } => {
            t.sides[seat].build_points.iter_mut().for_each(|points| add(points, amount));
        }
        Event::Built { seat, from, slot, counters, ref shown } => {
            let card = shown.as_ref().or(hidden.first());
            cards::build(&mut t.sides[seat], from, (slot, counters), card, cards);
        }
        Event::CountersAdded { seat, slot, counters } => {
            let built = t.sides[seat].face_down.iter_mut().filter(|it| it.slot == slot);
            built.for_each(|it| add(&mut it.counters, counters));
        }
        Event::FaceDownLeft { seat, slot, to, ref card } => {
            cards::unbuild(&mut t.sides[seat], slot, to, card.as_ref(), cards);
        }
        Event::Deployed { seat, ref card, from, ref unit, kind, arena, in_build_zone } => {
            let new = InPlay::new(unit.clone(), seat, card.clone(), kind, arena);
            cards::deploy(t, from, InPlay { in_build_zone, ..new }, cards);
        }
        Event::Stacked { seat, ref card, from, ref unit, on_top } => {
            cards::take(&mut t.sides[seat], from, &cards.get(card));
            change(t, unit, |it| it.beneath.push(card.clone()));
            if on_top {
                change(t, unit, |it| cards::bring_up(it, card));
            }
        }
        Event::Reordered { ref unit, ref top } => change(t, unit, |it| cards::bring_up(it, top)),
        Event::Attached { ref unit, ref onto } => cards::attach(t, unit, onto.as_ref()),
        Event::Retreated { ref unit, tapped } => cards::relocate(t, unit, None, tapped),
        Event::UnitMoved { ref unit, arena } => cards::relocate(t, unit, arena, false),
        Event::LeftPlay { ref unit, to } => cards::leave(t, unit, to, cards),
        Event::ControlChanged { ref unit, seat } => {
            carried(t, unit).for_each(|it| it.controller = seat);
        }
        Event::Untapped { ref units } => {
            units.iter().for_each(|unit| change(t, unit, |it| it.tapped = false));
        }
        Event::Tapped { ref unit } => change(t, unit, |it| it.tapped = true),
        Event::Damaged { ref unit, amount } => change(t, unit, |it| add(&mut it.damage, amount)),
        Event::CountersChanged { ref unit, ref name, amount } => change(t, unit, |it| {
            add(it.counters.entry(name.clone()).or_default(), amount);
            it.counters.retain(|_, count| *count > 0);
        }),
        Event::Modified(ref lasting) => t.modifiers.push(lasting.clone()),
        Event::ModifiersEnded { ref source } => {
            t.modifiers.retain(|it| it.source.as_ref() != Some(source));
        }
        Event::BountyEarned { seat, ref card } => t.sides[seat].bounties.push(card.clone()),
        Event::Bid { seat, force, ref units } => pending::bid(t, seat, force, units),
        Event::ContestWon { .. } => t.contest = None,
        Event::Held { ref unit, .. } => pending::hold(t, unit),
        Event::Attacked { seat, ref unit, ref target } => pending::attack(t, seat, unit, target),
        Event::Redirected { ref unit } => {
            t.attack.iter_mut().for_each(|it| it.target = unit.clone())
        }
        Event::RetaliationReadied(ref damage) => {
            t.attack.iter_mut().for_each(|it| it.retaliations.push(damage.clone()));
        }
        Event::Rolled(ref roll) => pending::roll(t, roll),
        Event::Rerolled { ref dice, ref faces, .. } => pending::reroll(t, dice, faces),
        Event::HitsCounted { damage, excess, .. } => pending::count_hits(t, damage, excess),
        Event::AttackEnded {} => pending::end_attack(t),
        Event::WindowOpened { window, holder, ref damage, queued } => {
            pending::open_window(t, window, holder, damage, queued);
        }
        Event::Passed { seat, .. } => pending::pass(t, seat),
        Event::WindowClosed { .. } | Event::Resolved {} => drop(t.open.pop()),
        Event::DamageQueued(ref damage) => t.queued.push(damage.clone()),
        Event::Prevented { ref unit, amount } => {
            pending::change_damage(t, unit, -i32::from(amount))
        }
        Event::DamageChanged { ref unit, amount } => pending::change_damage(t, unit, amount),
        Event::Played(ref play) => pending::play(t, play),
        Event::Disrupted {} => pending::disrupt(t),
        Event::Triggered(ref trigger) => pending::fire(t, trigger),
        Event::TriggerResolved { number } => pending::resolve_trigger(t, number),
        Event::Shuffled { .. }
        | Event::DiceThrown { .. }
        | Event::NumbersHidden { .. }
        | Event::TextApplied { .. } => {}
    }
}

fn add(number: &mut u16, more: i32) {
    *number = amount(i32::from(*number).saturating_add(more));
}

fn change(t: &mut Table, id: &UnitId, how: impl FnMut(&mut InPlay)) {
    t.in_play.iter_mut().filter(|it| it.id == *id).for_each(how);
}

/// A unit and all that is on it, down to the Equipment of its Pilots.
fn carried<'a>(t: &'a mut Table, id: &UnitId) -> impl Iterator<Item = &'a mut InPlay> {
    let hosts: Vec<_> = t.attached_to(id).map(|it| &it.id).chain([id]).cloned().collect();
    t.in_play.iter_mut().filter(move |it| it.on.iter().chain([&it.id]).any(|id| hosts.contains(id)))
}
