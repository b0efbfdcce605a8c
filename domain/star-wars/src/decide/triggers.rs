//! Triggered abilities, which wait for their cause to finish.

use matchbook_core::{Basis, CardId, Seat, Verdict};

use super::effects::{self, Source};
use super::{Decision, cards, checked_name, impossible, order, play, side, stats, weaken};
use crate::facts::{KeywordName, Kind};
use crate::pending::{Awaiting, Trigger};
use crate::{Effect, Event, UnitId, Zone, rules};

/// Upkeep is due even in the build zone or aboard, and a Bounty even if its unit is gone.
pub(super) fn start_of_build(d: &mut Decision, seat: Seat, bounties: Vec<CardId>) {
    let own = d.table().in_play.iter().filter(|it| it.controller == seat);
    let kept = own.filter(|it| stats(d).keyword(it, KeywordName::Upkeep).is_some());
    for unit in kept.cloned().collect::<Vec<_>>() {
        fire(d, seat, unit.card, Some(unit.id), Some(KeywordName::Upkeep.to_string()));
    }
    for card in bounties {
        fire(d, seat, card, None, Some(KeywordName::Bounty.to_string()));
    }
}

pub(super) fn declare(
    d: &mut Decision,
    seat: Seat,
    source: &UnitId,
    name: Option<&str>,
    effects: Option<&[Effect]>,
) -> Verdict {
    play::check_text_is_on(d)?;
    let name = name.map(checked_name).transpose()?;
    let (card, unit) = find_source(d, seat, source)?;
    // A unit that moved this turn is not checked, because retreating can itself fire a trigger.
    let settled = unit.as_ref().filter(|id| !d.table().moved.contains(id));
    if let Some(settled) = settled.and_then(|id| d.table().get(id)).cloned() {
        play::check_not_retreated(d, &settled, true)?;
    }
    let wave = d.table().triggers_resolved;
    let is_same =
        |it: &Trigger| (&it.card, &it.unit, &it.name, it.wave) == (&card, &unit, &name, wave);
    if unit.is_some() && name.is_some() && d.table().triggers.iter().any(is_same) {
        d.irregular(rules::ONCE, "That trigger is already waiting for this occasion.")?;
    }
    weaken(d, Basis::Declared);
    let trigger = fire(d, seat, card, unit, name);
    effects.map_or(Ok(()), |effects| resolve(d, &trigger, effects))
}

/// A card in play, or else one in a pile, as after its discard.
pub(super) fn find_source(
    d: &mut Decision,
    seat: Seat,
    source: &UnitId,
) -> Verdict<(CardId, Option<UnitId>)> {
    let refusal = match cards::find(d, Some(seat), source) {
        Ok(unit) if unit.controller == seat || unit.kind == Kind::Location => {
            return Ok((unit.card, Some(unit.id)));
        }
        Ok(unit) => {
            impossible(rules::CONTROL, format!("{} is the opponent's.", cards::name(d, &unit)))
        }
        Err(refusal) => Err(refusal),
    };
    let card = d.card(seat, &source.0.as_str().into())?;
    let was_shown = |zone| side(d, seat).pile(zone).may_hold(std::slice::from_ref(&card));
    if was_shown(Zone::Discard) || was_shown(Zone::Removed) {
        return Ok((card.id().clone(), None));
    }
    refusal
}

fn fire(
    d: &mut Decision,
    seat: Seat,
    card: CardId,
    unit: Option<UnitId>,
    name: Option<String>,
) -> Trigger {
    let (number, wave) = (d.table().triggers_fired.saturating_add(1), d.table().triggers_resolved);
    let trigger = Trigger { number, seat, card, unit, name, wave };
    d.emit(Event::Triggered(trigger.clone()));
    trigger
}

/// The player's trigger with this number, or else their oldest.
pub(super) fn waiting(d: &Decision, seat: Seat, number: Option<u16>) -> Option<Trigger> {
    let is_meant =
        |it: &&Trigger| it.seat == seat && number.is_none_or(|number| number == it.number);
    d.table().triggers.iter().find(is_meant).cloned()
}

pub(super) fn resolve(d: &mut Decision, trigger: &Trigger, effects: &[Effect]) -> Verdict {
    if !matches!(d.table().awaiting(), Awaiting::Trigger(_)) {
        order::too_early(d, rules::TRIGGER_WAITS)?;
    } else if !d.table().next_triggers().contains(&trigger) {
        order::too_early(d, rules::TRIGGER_ORDER)?;
    }
    weaken(d, Basis::Declared);
    d.emit(Event::TriggerResolved { number: trigger.number });
    effects::apply(d, &Source::new(trigger.seat, trigger.unit.clone()), effects)
}
