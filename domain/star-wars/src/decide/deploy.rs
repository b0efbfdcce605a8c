//! Finishing a card: units and their stacks, Missions, Locations and Equipment.

use matchbook_core::{Card, Refusal, Seat, Verdict};

use super::{
    Decision, build, cards, damage, is_early, pay_force, play, stats, text, unchecked_unless,
    window,
};
use crate::action::Deployment;
use crate::facts::{Facts, Keyword, KeywordName, Kind, identity};
use crate::pending::{Awaiting, Play, PlayKind};
use crate::stats::amount;
use crate::text::Aspect;
use crate::{Arena, Event, InPlay, Joining, Origin, Step, Zone, rules};

/// What finishing a card does.
enum Arrival {
    Mission,
    /// It enters play, where it may take the place of another card.
    Enters(Kind, Option<Arena>, Option<InPlay>),
    Stacks(InPlay, bool),
    /// It is a second copy of this unique, which stays.
    Yields(InPlay),
}

pub(super) fn deploy(d: &mut Decision, it: &Deployment) -> Verdict {
    let seat = it.seat;
    let in_window =
        matches!(d.table().awaiting(), Awaiting::Window(kind, _) if !kind.is_restricted());
    let is_hidden_cost = in_window && d.table().step == Step::Battle && it.slot.is_some();
    if is_hidden_cost {
        window::check_holder(d, seat)?;
    } else {
        build::check_step(d, seat)?;
    }
    let from = it.slot.map_or(Origin::Pile(Zone::Hand), Origin::Slot);
    let card = cards::shown(d, seat, from, &it.card)?;
    let arrival = arrival(d, it, &card)?;
    let cost = cost(d, &card, &arrival);
    unchecked_unless(d, cost.is_some());
    if is_hidden_cost {
        pay_hidden_cost(d, it, &card, cost)?;
    } else {
        pay_counters(d, it, &card, cost)?;
    }
    match arrival {
        Arrival::Mission => {
            let force = if it.enhance { play::enhance_cost(d, &card)? } else { None };
            pay_force(d, seat, force.or(it.force).unwrap_or(0).into())?;
            let text = if it.enhance { None } else { text::played_card(d, seat, &card, it.force)? };
            cards::discard(d, seat, from, &card);
            let play = play::of_card(d, seat, PlayKind::Mission, &card, it.enhance);
            return play::announce(d, Play { text, ..play }, it.effects.as_deref());
        }
        _ if it.effects.as_ref().is_some_and(|effects| !effects.is_empty()) => {
            return Err(Refusal::malformed(
                "Only a Mission has `effects`. Send a `trigger` after this.",
            ));
        }
        Arrival::Enters(kind, arena, replaced) => {
            if let Some(old) = replaced {
                if kind == Kind::Unit {
                    pay_difference(d, seat, stats(d).cost(&old), cards::cost(&card))?;
                }
                damage::leave_play(d, &old.id, Zone::Discard);
            }
            if it.stay && is_early(d) {
                d.irregular(rules::DEPLOY, format!("{} goes to its arena.", card.name()))?;
            }
            enter(d, seat, from, &card, kind, arena, it.stay && kind == Kind::Unit);
            text::on_deploy(d);
        }
        Arrival::Stacks(onto, on_top) => stack(d, from, &card, &onto, on_top)?,
        Arrival::Yields(old) => {
            pay_difference(d, seat, cards::cost(&card), stats(d).cost(&old))?;
            cards::discard(d, seat, from, &card);
        }
    }
    if is_hidden_cost {
        let name = Some(KeywordName::HiddenCost.to_string());
        let play = play::of_card(d, seat, PlayKind::Ability, &card, false);
        // It takes the player's turn in the window, but is static and so cannot be disrupted.
        d.emit(Event::Played(Play { name, ..play }));
        d.emit(Event::Resolved {});
    }
    Ok(())
}

fn arrival(d: &mut Decision, it: &Deployment, card: &Card<Facts>) -> Verdict<Arrival> {
    let kind = cards::kind(d, card, it.kind)?;
    let twin = d.table().unique(it.seat, identity(card.name())).cloned();
    let replaced = match (kind, twin, it.unique) {
        (Kind::Mission | Kind::Battle | Kind::Other, ..) => return Ok(Arrival::Mission),
        (Kind::Equipment, ..) => return Ok(Arrival::Enters(kind, None, None)),
        (Kind::Location, ..) => {
            let arena = cards::arena(d, card, it.arena)?;
            return Ok(Arrival::Enters(kind, Some(arena), d.table().location_in(arena).cloned()));
        }
        (_, None, None) => None,
        (_, None, Some(_)) => {
            d.irregular(rules::STACK, format!("No other version of {} is in play.", card.name()))?;
            None
        }
        (_, Some(twin), Some(how @ (Joining::Top | Joining::Beneath))) if twin.owner == it.seat => {
            return Ok(Arrival::Stacks(twin, how == Joining::Top));
        }
        (_, Some(twin), Some(Joining::Discard)) => return Ok(Arrival::Yields(twin)),
        (_, Some(twin), Some(Joining::Replace)) => Some(twin),
        (_, Some(twin), _) => {
            let fault = format!(
                "{} is in play. Say in `unique` what becomes of this one.",
                cards::name(d, &twin)
            );
            d.irregular(rules::UNIQUE, fault)?;
            None
        }
    };
    Ok(Arrival::Enters(kind, Some(cards::arena(d, card, it.arena)?), replaced))
}

/// The counters that it needs.
fn cost(d: &Decision, card: &Card<Facts>, arrival: &Arrival) -> Option<i32> {
    let top = |other: &InPlay| cards::cost(&d.cards().get(&other.card));
    match arrival {
        Arrival::Stacks(_, false) => Some(1),
        Arrival::Stacks(stack, true) => Some((cards::cost(card)? - top(stack)?).max(0) + 1),
        Arrival::Enters(Kind::Location, _, Some(old)) => {
            cards::cost(card).map(|new| new.max(top(old).unwrap_or(0)))
        }
        _ => cards::cost(card),
    }
}

fn pay_counters(
    d: &mut Decision,
    it: &Deployment,
    card: &Card<Facts>,
    cost: Option<i32>,
) -> Verdict {
    let (seat, stated) = (it.seat, it.counters.map(u16::from));
    let (had, added) = match it.slot {
        Some(slot) => (cards::slot(d, seat, slot)?.counters, stated.unwrap_or(0)),
        None => (0, stated.unwrap_or(cost.map_or(0, amount).max(is_early(d).into()))),
    };
    if it.slot.is_none() && is_early(d) {
        build::check_minimum(d, added)?;
    }
    let counters = had.saturating_add(added);
    // The card's own text may lower its cost too.
    let may_be_less = text::doubts(d, Aspect::Costs) || stats(d).might_discount(card);
    unchecked_unless(d, !may_be_less);
    if let Some(cost) = cost.filter(|&cost| cost > counters.into() && !may_be_less) {
        let fault = format!("{} needs {cost} counters, and has {counters}.", card.name());
        d.irregular(rules::BUILD_COST, fault)?;
    }
    build::spend(d, seat, added)
}

fn pay_hidden_cost(
    d: &mut Decision,
    it: &Deployment,
    card: &Card<Facts>,
    cost: Option<i32>,
) -> Verdict {
    let counters = i32::from(cards::slot(d, it.seat, it.slot.unwrap_or(0))?.counters);
    match card.facts().map(|facts| facts.keyword(KeywordName::HiddenCost)) {
        Some(None) => {
            d.irregular(rules::HIDDEN_COST, format!("{} has no Hidden Cost.", card.name()))?
        }
        Some(Some(Keyword { value, .. })) if i32::from(value) > counters => {
            let fault = format!("{} needs {value} counters, and has {counters}.", card.name());
            d.irregular(rules::HIDDEN_COST, fault)?;
        }
        _ => {}
    }
    let force = cost.map(|cost| amount(cost - counters)).or(it.force.map(u16::from));
    pay_force(d, it.seat, force.unwrap_or(0))
}

/// A player who discards the more expensive of two copies of a unique pays the difference.
fn pay_difference(
    d: &mut Decision,
    seat: Seat,
    discarded: Option<i32>,
    kept: Option<i32>,
) -> Verdict {
    pay_force(d, seat, discarded.zip(kept).map_or(0, |(discarded, kept)| amount(discarded - kept)))
}

pub(super) fn enter(
    d: &mut Decision,
    seat: Seat,
    from: Origin,
    card: &Card<Facts>,
    kind: Kind,
    arena: Option<Arena>,
    stays: bool,
) {
    let (unit, card) = (cards::new_id(&d.table().ids, card), card.id().clone());
    let in_build_zone = stays || arena.is_none();
    d.emit(Event::Deployed { seat, card, from, unit, kind, arena, in_build_zone });
}

pub(super) fn stack(
    d: &mut Decision,
    from: Origin,
    card: &Card<Facts>,
    onto: &InPlay,
    on_top: bool,
) -> Verdict {
    if onto.cards().any(|id| d.cards().get(id).key() == card.key()) {
        d.irregular(rules::STACK, format!("The stack already holds {}.", card.name()))?;
    }
    let limit = stats(d).stack_limit(onto);
    if onto.cards().count() >= limit {
        d.irregular(rules::STACK, format!("The stack is full at {limit} cards."))?;
    }
    let (seat, card, unit) = (onto.owner, card.id().clone(), onto.id.clone());
    d.emit(Event::Stacked { seat, card, from, unit, on_top });
    Ok(())
}
