//! The step between turns: Poisoned, Burned, Asleep, Paralyzed, then Knock Outs.

use matchbook_core::{Basis, Coin, Refusal, Seat, Verdict};
use matchbook_pokemon_text::program::Change;

use super::{Decision, derives, effects, knock_out, side, target, text, turn};
use crate::event::{Duty, Movement, OwedFlip};
use crate::facts::Turn;
use crate::text::Placed;
use crate::{Condition, Edition, Effect, Event, InPlay, Step, Zone, rules};

const BURN_COUNTERS: u16 = 2;

pub(super) fn checkup(d: &mut Decision, stated: &[Effect]) -> Verdict {
    let fault = match d.table().step {
        Step::SetUp => "No turn has been played yet.",
        Step::Checkup | Step::BetweenTurns if stated.is_empty() => "The turn has ended already.",
        _ => {
            start(d)?;
            return effects::apply(d, None, stated);
        }
    };
    Err(Refusal::impossible(rules::CHECKUP, fault))
}

pub(super) fn flip(d: &mut Decision, seat: Seat, result: Coin) -> Verdict {
    if d.table().step == Step::Attacked {
        start(d)?;
    }
    let Some(&OwedFlip { condition, .. }) = d.table().flips_owed.iter().find(|it| it.seat == seat)
    else {
        let fault = format!("{seat} owes no flip for a Burned or Asleep Pokémon.");
        return Err(Refusal::impossible(rules::CHECKUP_FLIP, fault));
    };
    let pokemon = target::active(d, seat)?.id;
    let flips_for_damage = condition == Condition::Burned && d.setup().edition == Edition::Dp;
    let condition = Some(condition);
    d.emit(Event::Flipped { seat, result, condition });
    match (flips_for_damage, result) {
        (true, Coin::Tails) => {
            d.emit(Event::CountersPut { seat, pokemon, count: BURN_COUNTERS, condition });
        }
        (false, Coin::Heads) => d.emit(Event::Recovered { seat, condition }),
        _ => {}
    }
    Ok(())
}

/// Ends the turn in progress, if one is.
pub(super) fn start(d: &mut Decision) -> Verdict {
    let seat = d.table().current;
    if d.table().step == Step::Draw {
        turn::skip_draw(d, seat)?;
    }
    if matches!(d.table().step, Step::Main | Step::Attacked) {
        turn::check_prizes_taken(d)?;
        if d.table().step == Step::Main && !d.table().may_have_attacked {
            d.irregular(rules::TURN_ORDER, format!("{seat} has neither attacked nor passed."))?;
        }
        end_turn(d);
    }
    Ok(())
}

/// Runs the whole step, which under a flag skips the flips that were not made.
pub(super) fn finish(d: &mut Decision) -> Verdict {
    start(d)?;
    while let Some(&OwedFlip { seat, condition }) = d.table().flips_owed.first() {
        let fault = format!("{seat} has yet to flip for their {condition} Pokémon.");
        d.irregular(rules::CHECKUP_FLIP, fault)?;
        d.emit(Event::Skipped { seat, step: Duty::CheckupFlip });
    }
    Ok(())
}

/// Ends the turn, and does all that comes before the first flip.
pub(super) fn end_turn(d: &mut Decision) {
    knock_out::derive(d);
    let current = d.table().current;
    let having = |condition| {
        let seats = [current, current.opponent()].into_iter().filter(|_| derives(d));
        let active = seats.filter_map(|seat| Some((seat, side(d, seat).active.clone()?)));
        active.filter(|(_, pokemon)| pokemon.is(condition)).collect::<Vec<_>>()
    };
    let (poisoned, burned) = (having(Condition::Poisoned), having(Condition::Burned));
    let flips = [Condition::Burned, Condition::Asleep].into_iter().flat_map(|condition| {
        having(condition).into_iter().map(move |(seat, _)| OwedFlip { seat, condition })
    });
    d.emit(Event::TurnEnded { seat: current, flips: flips.collect() });

    let basis = d.set_basis(Basis::Checked);
    for (seat, it) in poisoned {
        let (more, basis) = more_poison(d, seat, &it);
        let (count, condition) =
            (u16::from(it.poison).saturating_add(more), Some(Condition::Poisoned));
        d.emit_as(basis, Event::CountersPut { seat, pokemon: it.id, count, condition });
    }
    if d.setup().edition == Edition::Standard {
        for (seat, it) in burned {
            let (count, condition) = (BURN_COUNTERS, Some(Condition::Burned));
            d.emit(Event::CountersPut { seat, pokemon: it.id, count, condition });
        }
    }
    d.set_basis(basis);
}

/// The counters that card text surely adds to those of Poison, and whether it may add others.
fn more_poison(d: &Decision, seat: Seat, it: &InPlay) -> (u16, Basis) {
    let Some(board) = text::board(d) else { return (0, Basis::Checked) };
    let rules = board.rules_on(Placed { seat, it }, |it| matches!(it, Change::Poison(_)));
    let more = rules.iter().map(|rule| match rule.change {
        Change::Poison(more) if rule.sure => u16::from(*more),
        _ => 0,
    });
    let basis = if rules.iter().all(|rule| rule.sure) { Basis::Checked } else { Basis::Unchecked };
    (more.fold(0, u16::saturating_add), basis)
}

/// Discards the attached cards whose text discards them after the turn that has just ended.
pub(super) fn discard_expired(d: &mut Decision) {
    if !derives(d) || !matches!(d.table().step, Step::Checkup | Step::BetweenTurns) {
        return;
    }
    let current = d.table().current;
    for (seat, ended) in [(current, Turn::OwnTurn), (current.opponent(), Turn::OpponentsTurn)] {
        let attached =
            side(d, seat).in_play().flat_map(|it| it.attached().map(move |card| (&it.id, card)));
        let expired = attached.filter(|(_, card)| {
            d.cards().facts(card).is_some_and(|facts| facts.discarded_after == Some(ended))
        });
        let moves = expired.map(|(pokemon, card)| Movement {
            seat,
            from: Zone::Attached,
            to: Zone::Discard,
            count: 1,
            cards: vec![card.clone()],
            from_pokemon: Some(pokemon.clone()),
            to_pokemon: None,
            attach_as: None,
        });
        let moves: Vec<_> = moves.collect();
        moves.into_iter().for_each(|movement| d.emit(Event::Moved(movement)));
    }
}

/// Paralysis ends once it has cost its owner a whole turn.
pub(super) fn end_paralysis(d: &mut Decision) {
    let (seat, turn) = (d.table().current, d.table().turn);
    let has_lasted = (side(d, seat).active.as_ref())
        .is_some_and(|it| it.is(Condition::Paralyzed) && it.paralyzed_in < turn);
    if has_lasted && d.table().step == Step::BetweenTurns {
        d.emit(Event::Recovered { seat, condition: Some(Condition::Paralyzed) });
    }
}
