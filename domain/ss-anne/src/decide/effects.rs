//! Card text as the players declare it, and a judge's repairs.

use matchbook_core::{Basis, CardId, Refusal, Seat, Verdict};

use super::{Decision, battle, cards, earn, member, still_playing};
use crate::components::{MAX_DICE, MAX_DRAW};
use crate::effect::Effect;
use crate::event::Event;
use crate::rules;
use crate::table::Deck;

const MAX_EFFECTS: usize = 20;

pub(super) fn declare(d: &mut Decision, effects: &[Effect], source: &CardId) -> Verdict {
    if effects.len() > MAX_EFFECTS {
        return Err(fault(format!("A card has at most {MAX_EFFECTS} effects.")));
    }
    let usual = d.set_basis(Basis::Declared);
    for (index, effect) in effects.iter().enumerate() {
        let applied = apply(d, effect, Some(source.clone()));
        applied.map_err(|refusal| refusal.within("effects", index))?;
    }
    d.set_basis(usual);
    Ok(())
}

pub(super) fn apply(d: &mut Decision, effect: &Effect, source: Option<CardId>) -> Verdict {
    let event = match *effect {
        Effect::Revive { seat, ref pokemon } => {
            Event::Revived { seat, pokemon: in_state(d, seat, pokemon, true)?, source }
        }
        Effect::Faint { seat, ref pokemon } => {
            Event::Fainted { seat: Some(seat), pokemon: in_state(d, seat, pokemon, false)?, source }
        }
        Effect::FaintWild {} => {
            let battle = battle::in_progress(d, rules::EFFECT)?;
            let wild = battle.wild().ok_or_else(|| fault("No wild Pokémon is standing."))?;
            Event::Fainted { seat: None, pokemon: CardId::new(&wild.name), source }
        }
        Effect::Heal { seat } => Event::Healed { seat, source },
        Effect::DrawMinis { seat, count } => return grant(d, seat, Deck::Minis, count, source),
        Effect::DrawTrainers { seat, count } => {
            return grant(d, seat, Deck::Trainers, count, source);
        }
        Effect::ReturnMini { seat, ref pokemon } => {
            Event::MiniReturned { seat, pokemon: member(d, seat, pokemon, rules::EFFECT)?, source }
        }
        Effect::ReturnTrainers { seat, count } => {
            cards::check_held(d, seat, count, &[])?;
            Event::TrainersMoved { seat, to: None, count, source }
        }
        Effect::DiscardTrainers { seat, count } => {
            cards::check_held(d, seat, count, &[])?;
            Event::TrainersDiscarded { seat, count, cards: Vec::new(), source }
        }
        Effect::GiveTrainers { seat, to, count } => {
            still_playing(d, to)?;
            cards::check_held(d, seat, count, &[])?;
            Event::TrainersMoved { seat, to: Some(to), count, source }
        }
        Effect::PlacePawn { seat, space } => {
            still_playing(d, seat)?;
            if space > d.table().last_space() {
                return Err(fault(format!("The track has no space {space}.")));
            }
            Event::PawnPlaced { seat, from: d.table().players[seat].space, to: space, source }
        }
        Effect::ExtraSpaces { count } => Event::ReachChanged { spaces: count, source },
        Effect::ExtraBalls { side, count } => {
            battle::in_progress(d, rules::EFFECT)?;
            Event::ThrowChanged { side, balls: count, dice: 0, source }
        }
        Effect::ExtraDice { side, count } => {
            let extra = battle::in_progress(d, rules::EFFECT)?[side].extra_dice;
            if extra.saturating_add(count.into()).unsigned_abs() > MAX_DICE.into() {
                return Err(fault(format!("A throw gains or loses at most {MAX_DICE} dice.")));
            }
            Event::ThrowChanged { side, balls: 0, dice: count, source }
        }
        Effect::Rethrow { side } => {
            if battle::in_progress(d, rules::EFFECT)?[side].balls.is_none() {
                return Err(fault("That side has not thrown."));
            }
            Event::ThrowVoided { side, source }
        }
    };
    d.emit(event);
    Ok(())
}

fn grant(d: &mut Decision, seat: Seat, deck: Deck, count: u8, source: Option<CardId>) -> Verdict {
    still_playing(d, seat)?;
    if !(1..=MAX_DRAW).contains(&count) {
        return Err(fault(format!("An effect draws 1 to {MAX_DRAW} cards.")));
    }
    earn(d, seat, deck, count, source.as_ref());
    Ok(())
}

fn in_state(d: &Decision, seat: Seat, typed: &str, fainted: bool) -> Verdict<CardId> {
    let pokemon = member(d, seat, typed, rules::EFFECT)?;
    check_state(d, seat, &pokemon, fainted)?;
    Ok(pokemon)
}

pub(super) fn check_state(d: &Decision, seat: Seat, pokemon: &CardId, fainted: bool) -> Verdict {
    if d.table().players[seat].has(pokemon, fainted) {
        return Ok(());
    }
    Err(fault(format!(
        "{pokemon} has {}.",
        if fainted { "not fainted" } else { "fainted already" }
    )))
}

fn fault(message: impl Into<String>) -> Refusal {
    Refusal::impossible(rules::EFFECT, message)
}
