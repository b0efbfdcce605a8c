//! Declared card text. The service checks that it can be done, not that the card says so.

use matchbook_core::{Basis, CardId, CardRef, Refusal, Seat, Verdict};

use super::cards::{emit_hidden, how_many, ids, in_pile, one_in, pile};
use super::{Decision, checkup, derives, infer, knock_out, moves, side, target, text, weaken};
use crate::event::{DrawReason, Duty};
use crate::table::count;
use crate::{Condition, Effect, Event, Lasts, Step, TrainerKind, Zone, rules};

/// Card text that is entered on its own.
pub(super) fn declare(
    d: &mut Decision,
    seat: Seat,
    source: Option<&CardRef>,
    effects: &[Effect],
    inferred: bool,
) -> Verdict {
    if inferred {
        infer(d)?;
        for (seat, count) in effects.iter().filter_map(|it| moved_cards(d, it)).collect::<Vec<_>>()
        {
            let count = d.table().reads_text.then_some(count);
            if !side(d, seat).guessed || count.is_some() {
                d.emit(Event::Guessed { seat, pokemon: Vec::new(), count });
            }
        }
    }
    let (source, fault) = match source {
        Some(card) => {
            let (card, table) = (d.card(seat, card)?, d.table());
            let lasting = table.modifiers.iter().filter_map(|it| it.source.as_ref());
            let open = table.window.iter().chain(&table.lingering).chain(table.cards_in_play());
            let open: Vec<_> = open.chain(lasting).collect();
            let printing = open.iter().find(|&&id| id == card.id());
            match printing.or_else(|| open.iter().find(|id| target::is_named(d, id, &card))) {
                Some(&id) => (Some(id.clone()), None),
                None => {
                    let fault = format!("{} is neither in play nor just played.", card.name());
                    (Some(card.id().clone()), Some(fault))
                }
            }
        }
        None => match d.table().window.clone() {
            Some(card) => (Some(card), None),
            None => (None, Some("No card has just been played or used; name the `source`.".into())),
        },
    };
    match fault {
        Some(fault) if derives(d) && !inferred => d.irregular(rules::EFFECT_WINDOW, fault)?,
        Some(_) => weaken(d, Basis::Unchecked),
        None => {}
    }
    let declared = Event::TextDeclared { seat, source: source.clone() };
    let is_judged = d.table().reads_text && !inferred && !d.is_rehearsal();
    let Some(card) = source.as_ref().filter(|_| is_judged) else {
        d.emit_as(Basis::Declared, declared);
        return apply(d, source.as_ref(), effects);
    };
    let effects = &*text::stated(d, &d.cards().get(card), effects);
    if continues_the_play(d, card) {
        let mark = text::Mark::now(d);
        d.emit_as(Basis::Declared, declared);
        apply(d, Some(card), effects)?;
        return text::run(d, mark);
    }
    text::close(d)?;
    if d.is_game_over() {
        return Ok(());
    }
    if text::board(d).is_some_and(|board| board.triggers_of(seat, card).is_empty())
        || effects.is_empty()
    {
        d.emit_as(Basis::Declared, declared);
    }
    text::resolve_arrival(d, seat, card, effects)
}

/// Whether effects of this card belong to the play in hand. In a log, each time that a text acts
/// by itself is a new play.
fn continues_the_play(d: &Decision, card: &CardId) -> bool {
    match d.table().resolving.as_ref().map(|play| &play.heading) {
        Some(Event::Triggered(trigger)) => derives(d) && trigger.card == *card,
        Some(Event::TrainerPlayed { kind: Some(TrainerKind::Stadium), .. }) | None => false,
        Some(_) => d.table().window.as_ref() == Some(card),
    }
}

/// Whose cards the effect moves, and how many of them leave a pile or reach one.
fn moved_cards(d: &Decision, effect: &Effect) -> Option<(Seat, u16)> {
    let most_on_one = |seat| side(d, seat).in_play().map(|it| count(it.cards().count())).max();
    Some(match *effect {
        Effect::Move { seat, all: true, .. } => (seat, side(d, seat).total()),
        Effect::Draw { seat, count, ref cards } | Effect::Move { seat, count, ref cards, .. } => {
            (seat, how_many(count, cards))
        }
        Effect::Evolve { seat, .. }
        | Effect::Devolve { seat, .. }
        | Effect::Exchange { seat, .. } => (seat, 1),
        Effect::Return { seat, .. } => (seat, most_on_one(seat).unwrap_or(0)),
        Effect::KnockOut { seat, .. } if d.table().reads_text => (seat, 0),
        _ => return None,
    })
}

pub(super) fn apply(d: &mut Decision, source: Option<&CardId>, effects: &[Effect]) -> Verdict {
    let usual = d.set_basis(Basis::Declared);
    for (index, effect) in effects.iter().enumerate() {
        d.set_basis(usual.max(Basis::Declared));
        d.set_effect(Some(index));
        apply_one(d, source, effect).map_err(|refusal| refusal.within("effects", index))?;
    }
    d.set_effect(None);
    d.set_basis(usual);
    Ok(())
}

pub(super) fn apply_one(d: &mut Decision, source: Option<&CardId>, effect: &Effect) -> Verdict {
    let event = match *effect {
        Effect::Draw { seat, count, ref cards } => {
            let count = how_many(count, cards).min(side(d, seat).deck.count());
            let cards = in_pile(d, seat, Zone::Deck, count, cards)?;
            emit_hidden(d, Event::Drew { seat, count, reason: DrawReason::Effect }, seat, &cards);
            return Ok(());
        }
        Effect::Move { .. } => return moves::apply(d, effect),
        Effect::Shuffle { seat, zone } => match zone {
            Some(zone) if !zone.is_hidden() => {
                return Err(invalid(format!("Only hidden cards are shuffled, not {zone}.")));
            }
            zone => Event::Shuffled { seat, zone: zone.filter(|&zone| zone != Zone::Deck) },
        },
        Effect::Flip { seat, ref results } => {
            for &result in results {
                d.emit(Event::Flipped { seat, result, condition: None });
            }
            return Ok(());
        }
        Effect::Reveal { seat, zone, ref cards, only_to } => {
            let seen = in_pile(d, seat, zone, count(cards.len()), cards)?;
            let Some(viewer) = only_to else {
                d.emit(Event::Revealed { seat, zone, cards: ids(&seen), only_to });
                return Ok(());
            };
            emit_hidden(
                d,
                Event::Revealed { seat, zone, cards: Vec::new(), only_to },
                viewer,
                &seen,
            );
            return Ok(());
        }
        Effect::Damage { seat, ref pokemon, amount } => {
            let pokemon = target::find(d, seat, pokemon)?.id;
            Event::Damaged {
                seat,
                pokemon,
                amount,
                weakness: None,
                resistance: None,
                computed: None,
                sum: None,
            }
        }
        Effect::Counters { seat, ref pokemon, count } => {
            let pokemon = target::find(d, seat, pokemon)?.id;
            Event::CountersPut { seat, pokemon, count, condition: None }
        }
        Effect::Heal { seat, ref pokemon, amount } => {
            let pokemon = target::find(d, seat, pokemon)?;
            Event::Healed { seat, amount: amount.min(pokemon.damage), pokemon: pokemon.id }
        }
        Effect::MoveCounters { seat, ref pokemon, count, to_seat, ref to_pokemon } => {
            let (to_seat, amount) = (to_seat.unwrap_or(seat), count.saturating_mul(10));
            let from = target::find(d, seat, pokemon)?;
            let to = target::find(d, to_seat, to_pokemon)?;
            if amount > from.damage && derives(d) && !from.guessed {
                let name = target::name(d, &from);
                return Err(invalid(format!("{name} has only {} damage.", from.damage)));
            }
            d.emit(Event::Healed { seat, pokemon: from.id, amount });
            Event::CountersPut { seat: to_seat, pokemon: to.id, count, condition: None }
        }
        Effect::Condition { seat, condition, counters } => {
            let active = target::active(d, seat)?;
            if counters.is_some() && condition != Condition::Poisoned {
                return Err(invalid("Only Poison takes a number of `counters`."));
            }
            let is_exposed = d.cards().facts(&active.card).is_some_and(|it| it.takes_conditions);
            if active.is_fossil(d.cards()) && !is_exposed {
                let fault = format!("{} is a Fossil.", target::name(d, &active));
                d.irregular(rules::CONDITION_FOSSIL, fault)?;
            }
            Event::ConditionGiven { seat, condition, counters }
        }
        Effect::Recover { seat, condition } => {
            target::active(d, seat)?;
            Event::Recovered { seat, condition }
        }
        Effect::Switch { seat, ref pokemon } => {
            Event::Switched { seat, pokemon: target::benched(d, seat, pokemon)?.id }
        }
        Effect::Evolve { seat, ref pokemon, ref card, from } => {
            let (pokemon, from) = (target::find(d, seat, pokemon)?.id, from.unwrap_or(Zone::Hand));
            let card = one_in(d, seat, from, card)?.id().clone();
            Event::Evolved { seat, pokemon, card, from: Some(from) }
        }
        Effect::Devolve { seat, ref pokemon, to } => {
            let (pokemon, to) = (target::find(d, seat, pokemon)?, to.unwrap_or(Zone::Hand));
            pile(d, seat, to)?;
            if pokemon.beneath.is_empty() {
                return Err(invalid(format!("{} has not evolved.", target::name(d, &pokemon))));
            }
            Event::Devolved { seat, pokemon: pokemon.id, to }
        }
        Effect::Exchange { seat, ref pokemon, ref card, from, to } => {
            let pokemon = target::find(d, seat, pokemon)?.id;
            pile(d, seat, to)?;
            let card = one_in(d, seat, from, card)?.id().clone();
            Event::Exchanged { seat, pokemon, card, from, to }
        }
        Effect::Return { seat, ref pokemon, to, attached_to } => {
            let attached_to = attached_to.unwrap_or(to);
            pile(d, seat, to).and(pile(d, seat, attached_to))?;
            Event::Returned { seat, pokemon: target::find(d, seat, pokemon)?.id, to, attached_to }
        }
        Effect::KnockOut { seat, ref pokemon, prizes } => {
            let pokemon = target::find(d, seat, pokemon)?;
            let prizes = prizes.or(knock_out::worth(d, seat, &pokemon));
            Event::KnockedOut { seat, pokemon: pokemon.id, prizes }
        }
        Effect::Prizes { seat, change } => {
            // The text is about a Knock Out that this very action may have caused.
            knock_out::derive(d);
            Event::PrizesOwed { seat, change }
        }
        Effect::EndTurn {} => {
            if !matches!(d.table().step, Step::Draw | Step::Main | Step::Attacked) {
                return Err(invalid("No turn is in progress."));
            }
            checkup::end_turn(d);
            return Ok(());
        }
        Effect::BreakOff {} => {
            infer(d)?;
            Event::Skipped { seat: d.table().current, step: Duty::Text }
        }
        Effect::Modify { seat, ref pokemon, modifier, lasts } => {
            let pokemon = pokemon.as_ref().map(|it| target::find(d, seat, it)).transpose()?;
            let is_gone = |card: &&CardId| d.table().cards_in_play().all(|other| other != *card);
            if let Some(card) = source.filter(|_| lasts == Lasts::InPlay).filter(is_gone) {
                let name = d.cards().name(card);
                return Err(invalid(format!(
                    "{name} is not in play, so nothing lasts while it is."
                )));
            }
            let (pokemon, source) = (pokemon.map(|it| it.id), source.cloned());
            Event::Modified { seat, pokemon, modifier, lasts, source }
        }
        Effect::Lift { seat, ref source } => {
            let card = source.as_ref().map(|card| d.card(seat, card)).transpose()?;
            let source = card.map(|card| {
                let mut sources = d.table().modifiers.iter().filter_map(|it| it.source.as_ref());
                sources.find(|id| target::is_named(d, id, &card)).unwrap_or(card.id()).clone()
            });
            Event::Lifted { seat, source }
        }
    };
    d.emit(event);
    Ok(())
}

pub(super) fn invalid(fault: impl Into<String>) -> Refusal {
    Refusal::impossible(rules::EFFECT_INVALID, fault)
}
