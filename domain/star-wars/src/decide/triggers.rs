//! Triggered abilities, which wait for their cause to finish.

use matchbook_core::{Basis, CardId, Seat, Verdict};

use super::effects::{self, Source};
use super::text::{self, Told};
use super::{Decision, cards, checked_name, impossible, order, play, side, stats, weaken};
use crate::facts::{KeywordName, Kind};
use crate::pending::{Awaiting, Citation, Trigger};
use crate::text::program::Occasion;
use crate::{Effect, Event, UnitId, Zone, rules};

/// Upkeep is due even in the build zone or aboard, and a Bounty even if its unit is gone.
pub(super) fn start_of_build(d: &mut Decision, seat: Seat, bounties: Vec<CardId>) {
    let own = d.table().in_play.iter().filter(|it| it.controller == seat);
    let kept = own.filter(|it| stats(d).keyword(it, KeywordName::Upkeep).is_some());
    for unit in kept.cloned().collect::<Vec<_>>() {
        let text = text::cite_labelled(d, &unit.card, Some(&unit), KeywordName::Upkeep);
        fire(d, seat, unit.card, Some(unit.id), Some(KeywordName::Upkeep.to_string()), text);
    }
    for card in bounties {
        let text = text::cite_labelled(d, &card, None, KeywordName::Bounty);
        fire(d, seat, card, None, Some(KeywordName::Bounty.to_string()), text);
    }
    text::fire_for_all(d, |it, occasion| {
        it.controller == seat && *occasion == Occasion::OwnBuildStep
    });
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
    let text = text::cite_declared(d, &card, unit.as_ref(), name.as_deref());
    let told = effects.map(|effects| Told { effects, ..Told::default() });
    if let Some(fired) = already_fired(d, seat, &card, unit.as_ref(), text.as_ref()) {
        let Some(told) = told else {
            let fault = format!("That is trigger {}, which has fired. Resolve it.", fired.number);
            return impossible(rules::RESOLVE, fault);
        };
        return resolve(d, &fired, told);
    }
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
    let trigger = fire(d, seat, card, unit, name, text);
    told.map_or(Ok(()), |told| resolve(d, &trigger, told))
}

/// The read trigger that a sender's declaration repeats.
fn already_fired(
    d: &Decision,
    seat: Seat,
    card: &CardId,
    unit: Option<&UnitId>,
    text: Option<&Citation>,
) -> Option<Trigger> {
    let is_it = |it: &&Trigger| {
        let is_its =
            it.card == *card && (unit.is_none() || it.unit.is_none() || it.unit.as_ref() == unit);
        let is_meant = it.text.as_ref() == text || text.is_none() && stats(d).is_read_whole(card);
        it.seat == seat && it.text.is_some() && is_its && is_meant
    };
    d.table().triggers.iter().find(is_it).cloned()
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

pub(super) fn fire(
    d: &mut Decision,
    seat: Seat,
    card: CardId,
    unit: Option<UnitId>,
    name: Option<String>,
    text: Option<Citation>,
) -> Trigger {
    let (number, wave) = (d.table().triggers_fired.saturating_add(1), d.table().triggers_resolved);
    let trigger = Trigger { number, seat, card, unit, name, wave, text };
    d.emit(Event::Triggered(trigger.clone()));
    trigger
}

/// The player's trigger with this number, or else their oldest.
pub(super) fn waiting(d: &Decision, seat: Seat, number: Option<u16>) -> Option<Trigger> {
    let is_meant =
        |it: &&Trigger| it.seat == seat && number.is_none_or(|number| number == it.number);
    d.table().triggers.iter().find(is_meant).cloned()
}

pub(super) fn resolve(d: &mut Decision, trigger: &Trigger, told: Told) -> Verdict {
    if !matches!(d.table().awaiting(), Awaiting::Trigger(_)) {
        order::too_early(d, rules::TRIGGER_WAITS)?;
    } else if !d.table().next_triggers().contains(&trigger) && !are_of_two_occasions(d) {
        order::too_early(d, rules::TRIGGER_ORDER)?;
    }
    let source = Source::new(trigger.seat, trigger.unit.clone());
    let resolved = Event::TriggerResolved { number: trigger.number };
    if text::run(d, &source, trigger.text.as_ref(), told, resolved.clone())? {
        return Ok(());
    }
    // Upkeep and Bounty may have been given by a declared modifier, which holds no text.
    let labels = [KeywordName::Upkeep, KeywordName::Bounty].map(|it| Some(it.to_string()));
    let effects = match labels.contains(&trigger.name) {
        true => told.effects.to_vec(),
        false => text::not_computed(d, &trigger.card, trigger.unit.as_ref(), told.effects)?,
    };
    weaken(d, Basis::Declared);
    d.emit(resolved);
    effects::apply(d, &source, &effects)
}

/// The end of one step and the start of the next fire their read triggers together, though at the
/// table the earlier ones came first.
fn are_of_two_occasions(d: &Decision) -> bool {
    let occasion = |it| Some(&stats(d).cited(Option::as_ref(it)?)?.triggered()?.occasion);
    let all: Vec<_> = d.table().triggers.iter().map(|it| occasion(&it.text)).collect();
    let is_earlier = |it: &Option<&Occasion>| {
        matches!(
            it,
            Some(Occasion::BuildRoll | Occasion::BattleEnds(_) | Occasion::BattleStarts(None))
        )
    };
    all.iter().any(is_earlier) && all.iter().any(|it| *it != all[0])
}
