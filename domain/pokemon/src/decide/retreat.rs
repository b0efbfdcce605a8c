//! The retreat and its cost.

use matchbook_core::{CardId, CardRef, Refusal, Seat, Verdict};

use super::target::{self, is_used_up, modifiers};
use super::{Decision, cards, checked_if, derives, infer, side, text, turn};
use crate::text::{Placed, Span};
use crate::{Event, InPlay, Modifier, Target, in_force, rules};

pub(super) fn retreat(
    d: &mut Decision,
    seat: Seat,
    to: &Target,
    discard: Option<&[CardRef]>,
    stated_cost: Option<u8>,
    inferred: bool,
) -> Verdict {
    let to = target::benched(d, seat, to)?.id;
    turn::check_may_play(d, seat)?;
    let active = target::active(d, seat)?;
    let (name, in_force) = (target::name(d, &active), modifiers(d, seat, Some(&active), &[]));
    if is_used_up(side(d, seat).used.retreats, &in_force, Modifier::ExtraRetreat) {
        d.irregular(rules::RETREAT_ONCE, format!("{seat} has retreated this turn."))?;
    }
    if active.is_fossil(d.cards()) {
        d.irregular(rules::RETREAT_FOSSIL, format!("{name} is a Fossil, and cannot retreat."))?;
    }
    if let Some(condition) = active.held_by(&in_force) {
        d.irregular(rules::RETREAT_CONDITION, format!("{name} is {condition}."))?;
    }
    if in_force.contains(&Modifier::CannotRetreat) && !active.guessed {
        d.irregular(rules::EFFECT_FORBIDS, format!("Card text stops {name} from retreating."))?;
    }

    let lock = text::board(d).and_then(|board| board.bars_retreat(Placed { seat, it: &active }));
    text::report(d, lock.filter(|_| !active.is_fossil(d.cards())))?;

    let cost = in_force::retreat_cost(&d.sight(), seat, &active, stated_cost);
    let discarded = match discard {
        Some(named) => cards::attached(d, seat, &active, active.energy.clone(), named)?,
        None => only_payment(d, seat, &active, cost.least.try_into().unwrap_or(0))?,
    };
    if inferred {
        infer(d)?;
    }
    let is_judged = d.table().reads_text || derives(d) && !active.guessed;
    let known = !inferred && is_judged && check_payment(d, seat, &active, cost, &discarded)?;
    d.emit_as(checked_if(known), Event::Retreated { seat, to, discarded });
    Ok(())
}

/// The Energy that must have been paid, when the sender names none.
fn only_payment(d: &Decision, seat: Seat, active: &InPlay, cost: usize) -> Verdict<Vec<CardId>> {
    let each = |card| in_force::energy_units(&d.sight(), seat, active, card).unwrap_or(1).max(1);
    match &active.energy[..] {
        _ if cost == 0 => Ok(Vec::new()),
        all @ [first, ..] if all.iter().all(|card| card == first) => {
            Ok(all.iter().take(cost.div_ceil(each(first))).cloned().collect())
        }
        all if all.iter().map(each).sum::<usize>() <= cost => Ok(all.to_vec()),
        _ => {
            let fault = "The retreat can be paid in several ways; name the Energy in `discard`.";
            Err(Refusal::impossible(rules::CARD_UNNAMED, fault))
        }
    }
}

/// Says whether the cost was known, and what all the cards provide.
fn check_payment(
    d: &mut Decision,
    seat: Seat,
    active: &InPlay,
    cost: Span,
    paid: &[CardId],
) -> Verdict<bool> {
    let units = |card| in_force::energy_units(&d.sight(), seat, active, card);
    let known = paid.iter().all(|card| units(card).is_some());
    let each: Vec<_> = paid.iter().map(|card| Span::of(units(card).unwrap_or(1)).most).collect();
    let total: i32 = each.iter().sum();
    // Cards are discarded one by one until the cost is met, so the last may overpay.
    let too_much = each.iter().max().is_some_and(|last| total - last >= cost.most);
    if too_much || known && total < cost.least {
        let name = target::name(d, active);
        let fault = format!("The retreat of {name} costs {cost} Energy, and this pays {total}.");
        d.irregular(rules::RETREAT_COST, fault)?;
    }
    Ok(known && cost.exact().is_some())
}
