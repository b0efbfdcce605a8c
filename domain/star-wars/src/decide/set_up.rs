//! From the opening hands to the first turn.

use matchbook_core::{Card, CardRef, Refusal, Seat, Verdict};

use super::order::{self, HAND_SIZE, Moment};
use super::{
    Decision, cards, deploy, flow, impossible, is_early, side, stats, unchecked_unless, who,
};
use crate::action::Placement;
use crate::event::DrawCause;
use crate::facts::{Facts, Kind, identity};
use crate::stats::{amount, count};
use crate::{Event, InPlay, Joining, Origin, Step, Zone, rules};

const HAND: Origin = Origin::Pile(Zone::Hand);

pub(super) fn choose_sides(d: &mut Decision, dark: Seat, points: Option<[u8; 2]>) -> Verdict {
    if d.table().step != Step::Hands {
        return impossible(rules::HAND, "The sides are settled before the hands are drawn.");
    }
    let setup_points = points.unwrap_or(d.setup().options.setup_points);
    if setup_points.contains(&0) {
        return Err(Refusal::malformed("`setup_points` are at least 1 for each seat."));
    }
    d.emit(Event::SidesChosen { dark, setup_points });
    Ok(())
}

pub(super) fn draw_hand(d: &mut Decision, seat: Seat, named: &[CardRef]) -> Verdict {
    if d.table().step != Step::Hands || !side(d, seat).draw_owed {
        return impossible(rules::HAND, format!("The {} has drawn its hand.", who(d, seat)));
    }
    if named.len() > HAND_SIZE.into() {
        d.irregular(rules::HAND, format!("A hand is seven cards, not {}.", named.len()))?;
    }
    let listed = d.deck(seat).into_iter().flat_map(|deck| &deck.entries);
    let sides: Vec<_> = listed.filter_map(|entry| entry.card.facts()?.side).collect();
    if !sides.is_empty() && !sides.contains(&d.table().allegiance(seat)) {
        let fault = format!(
            "{seat} is the {} with a {} deck. Send `choose_sides` first.",
            who(d, seat),
            sides[0]
        );
        d.irregular_in_secret(rules::CARD_SIDE, fault)?;
    }
    d.emit(Event::Shuffled { seat });
    cards::draw(d, seat, HAND_SIZE.max(count(named.len())), named, DrawCause::Hand)
}

pub(super) fn exchange(
    d: &mut Decision,
    seat: Seat,
    named: &[CardRef],
    drawn: &[CardRef],
) -> Verdict {
    let is_on_time = order::reach(d, Moment::by(Step::Exchange, seat), rules::EXCHANGE)?;
    let given = cards::in_pile(d, seat, Zone::Hand, count(named.len()), named)?;
    for card in &given {
        cards::check_side(d, seat, card)?;
        unchecked_unless(d, card.facts().is_some());
        let is_kept = |kind: &Kind| match kind {
            Kind::Battle | Kind::Mission => false,
            Kind::Location | Kind::Equipment => is_early(d),
            Kind::Unit | Kind::Other => true,
        };
        if let Some(kind) = card.facts().map(|facts| facts.kind).filter(is_kept) {
            d.irregular(rules::EXCHANGE, format!("{} is a {kind}, which is kept.", card.name()))?;
        }
    }
    d.emit(Event::Exchanged { seat, cards: cards::ids(&given) });
    if !(given.is_empty() && drawn.is_empty()) {
        cards::draw(d, seat, count(given.len()), drawn, DrawCause::Exchange)?;
    }
    if is_on_time {
        flow::next_step(d);
    }
    Ok(())
}

pub(super) fn place(d: &mut Decision, placement: &Placement) -> Verdict {
    let Placement { seat, ref card, arena, cost, unique, ref drawn } = *placement;
    check_move(d, seat)?;
    let card = unit_from_hand(d, seat, card)?;
    let stack =
        d.table().unique(seat, identity(card.name())).filter(|it| it.owner == seat).cloned();
    let printed = match stack {
        Some(stack) => join(d, &stack, &card, unique)?,
        None => {
            let arena = cards::arena(d, &card, arena)?;
            deploy::enter(d, seat, HAND, &card, Kind::Unit, Some(arena), false);
            cards::cost(&card)
        }
    };
    let cost = printed.map(amount).or(cost.map(u16::from));
    add_to_total(d, seat, cost, false)?;
    cards::draw(d, seat, 1, drawn.as_slice(), DrawCause::Refill)
}

/// Stacks a unique, and gives what that adds to the total.
fn join(
    d: &mut Decision,
    stack: &InPlay,
    card: &Card<Facts>,
    how: Option<Joining>,
) -> Verdict<Option<i32>> {
    let top = stats(d).facts(stack).and_then(|facts| facts.cost).map(i32::from);
    let dearer_by = cards::cost(card).zip(top).map(|(new, top)| new - top);
    let on_top = match how {
        Some(Joining::Replace | Joining::Discard) => {
            return impossible(rules::STACK, "At set-up a second version joins the stack.");
        }
        Some(how) => how == Joining::Top,
        None => dearer_by.is_some_and(|more| more >= 0),
    };
    if on_top && dearer_by.is_some_and(|more| more < 0) {
        d.irregular(rules::STACK, format!("{} is cheaper, so it goes beneath.", card.name()))?;
    }
    deploy::stack(d, HAND, card, stack, on_top)?;
    Ok(if on_top { dearer_by.map(|more| more + 1) } else { Some(1) })
}

pub(super) fn place_unfinished(
    d: &mut Decision,
    seat: Seat,
    card: &CardRef,
    counters: Option<u8>,
    drawn: &[CardRef],
) -> Verdict {
    check_move(d, seat)?;
    let card = unit_from_hand(d, seat, card)?;
    let setup = side(d, seat).setup;
    let left = u16::from(setup.limit).saturating_sub(setup.total);
    let counters = match counters {
        Some(counters) => counters.into(),
        None if setup.exact => left,
        None => {
            return impossible(rules::SETUP_UNFINISHED, "Give its `counters`: a cost was unknown.");
        }
    };
    if counters == 0 || setup.exact && counters < left {
        d.irregular(rules::SETUP_UNFINISHED, format!("It takes all {left} remaining points."))?;
    }
    let would_stack = d.table().unique(seat, identity(card.name())).is_some();
    if is_early(d) && !would_stack && cards::cost(&card) == Some(counters.into()) {
        let fault = format!("{} makes the total exactly, so it is set up in full.", card.name());
        d.irregular(rules::SETUP_UNFINISHED, fault)?;
    } else {
        check_may_stop(d, seat)?;
    }
    let (slot, shown) = (cards::next_slot(d, seat), Some(card.id().clone()));
    d.emit(Event::Built { seat, from: Zone::Hand, slot, counters, shown });
    add_to_total(d, seat, Some(counters), true)?;
    cards::draw(d, seat, 1, drawn, DrawCause::Refill)
}

pub(super) fn end(d: &mut Decision, seat: Seat) -> Verdict {
    check_move(d, seat)?;
    check_may_stop(d, seat)?;
    add_to_total(d, seat, Some(0), true)
}

fn check_may_stop(d: &mut Decision, seat: Seat) -> Verdict {
    let Some(card) = stats(d).bar_to_stopping(seat) else { return Ok(()) };
    let fault = format!("{} is in the hand, and makes the total exactly.", card.name());
    d.irregular_in_secret(rules::SETUP_UNFINISHED, fault)
}

fn check_move(d: &mut Decision, seat: Seat) -> Verdict {
    let rule = if d.table().step == Step::Hands { rules::HAND } else { rules::SETUP_ORDER };
    if !order::reach(d, Moment::of(Step::SetUp), rule)? {
        return Ok(());
    }
    let is_exact = d.table().is_setup_exact();
    unchecked_unless(d, is_exact);
    if side(d, seat).setup.done {
        d.irregular(rules::SETUP_ORDER, format!("The {} has ended its set-up.", who(d, seat)))?;
    } else if is_exact && d.table().current != seat {
        order::too_early(d, rules::SETUP_ORDER)?;
    }
    Ok(())
}

fn unit_from_hand(d: &mut Decision, seat: Seat, card: &CardRef) -> Verdict<Card<Facts>> {
    let card = cards::shown(d, seat, HAND, card)?;
    unchecked_unless(d, card.facts().is_some());
    if card.facts().is_some_and(|facts| facts.kind != Kind::Unit) {
        d.irregular(rules::SETUP_UNITS, format!("{} is not a unit.", card.name()))?;
    }
    Ok(card)
}

fn add_to_total(d: &mut Decision, seat: Seat, cost: Option<u16>, stops: bool) -> Verdict {
    let (own, other) = (side(d, seat).setup, side(d, seat.opponent()).setup);
    let total = own.total.saturating_add(cost.unwrap_or(0));
    if total > own.limit.into() {
        d.irregular(rules::SETUP_POINTS, format!("That makes {total} points, of {}.", own.limit))?;
    }
    let done = own.done || stops || total >= own.limit.into();
    let is_opening = seat == d.table().dark && d.table().in_play.len() == 1;
    let hands_over = !other.done && (done || is_opening || total > other.total);
    let next = match d.table().step {
        Step::SetUp if hands_over => seat.opponent(),
        Step::SetUp => seat,
        _ => d.table().current,
    };
    d.emit(Event::SetUpCounted { seat, total, exact: own.exact && cost.is_some(), done, next });
    Ok(())
}
