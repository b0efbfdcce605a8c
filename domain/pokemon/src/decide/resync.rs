//! Restates the table after a gap, or at the start of a recording in mid-game.

use matchbook_core::{Basis, CardId, CardRef, Refusal, Seat, Verdict};

use super::{Decision, derives, side, target};
use crate::event::{PokemonState, SideState};
use crate::table::count;
use crate::{Event, InPlay, PokemonId, PokemonResync, Resync, SideResync, Step, rules};

pub(super) fn resync(d: &mut Decision, resync: &Resync) -> Verdict {
    d.set_basis(Basis::Resynced);
    let was_setting_up = d.table().step == Step::SetUp;
    restate_turn(d, resync)?;
    let is_playing = d.table().step != Step::SetUp;
    for seat in Seat::all(2) {
        let mut stated = resync.sides.iter().filter(|side| side.seat == seat);
        match (stated.next(), stated.next()) {
            (Some(_), Some(_)) => return Err(fault(format!("{seat} is described twice."))),
            (Some(side), None) => restate_side(d, side)?,
            _ if was_setting_up && is_playing => restate_side(d, &SideResync::unchanged(seat))?,
            _ => {}
        }
        if is_playing && derives(d) && side(d, seat).in_play().next().is_none() {
            return Err(fault(format!("{seat} needs a Pokémon in play.")));
        }
    }
    if d.table().sides.iter().all(|side| side.stadium.is_some()) {
        return Err(fault("Only one Stadium can be in play."));
    }
    Ok(())
}

fn restate_turn(d: &mut Decision, resync: &Resync) -> Verdict {
    let table = d.table();
    if (resync.turn, resync.current, resync.step) == (None, None, None) && !resync.sides.is_empty()
    {
        return Ok(());
    }
    let is_new = table.step == Step::SetUp;
    let turn = match (resync.turn, resync.current) {
        (Some(turn), _) => turn,
        (None, Some(_)) if is_new => return Err(fault("Give the number of the `turn` too.")),
        (None, current) => {
            table.turn.saturating_add(current.is_some_and(|seat| seat != table.current).into())
        }
    };
    let seat = match (resync.current, table.first) {
        (Some(seat), _) => seat,
        (None, _) if !is_new || turn == 0 => after(table.current, turn.abs_diff(table.turn)),
        (None, Some(first)) => after(first, turn - 1),
        (None, None) => return Err(fault("Say whose turn it is in `current`.")),
    };
    let is_same = (seat, turn) == (table.current, table.turn);
    let step = resync.step.unwrap_or(if is_same { table.step } else { Step::Main });
    if (turn == 0) != (step == Step::SetUp) || turn == 0 && !is_new {
        return Err(fault("Turns count from 1, and play cannot go back to the set-up."));
    }
    d.emit(Event::TurnRestated { seat, turn, step });
    Ok(())
}

/// Whose turn it is some turns after that of `seat`.
fn after(seat: Seat, turns: u16) -> Seat {
    if turns % 2 == 1 { seat.opponent() } else { seat }
}

fn restate_side(d: &mut Decision, stated: &SideResync) -> Verdict {
    let seat = stated.seat;
    let old = side(d, seat).clone();
    let (active, bench) = board(d, stated)?;
    let stadium = match stated.stadium.as_deref() {
        None => old.stadium.clone(),
        Some(cards @ ([] | [_])) => ids(d, seat, cards)?.pop(),
        Some(_) => return Err(fault("Only one Stadium can be in play.")),
    };
    let discard_cards = ids(d, seat, &stated.discard_cards)?;

    let in_play = d.table().step != Step::SetUp || active.is_some();
    let face_down = if in_play { 0 } else { old.face_down.len() };
    let on_pokemon = active.iter().chain(&bench).map(|it| it.cards().count()).sum::<usize>();
    let laid_out = count(on_pokemon + stadium.iter().count() + old.supporters.len() + face_down);
    // A recording that starts in mid-game has set no Prizes aside.
    let is_unset = in_play && old.ids.is_empty() && old.prizes.count() == 0;
    let usual_prizes = if is_unset { d.table().prize_count.into() } else { old.prizes.count() };
    let (hand, prizes) =
        (stated.hand.unwrap_or(old.hand.count()), stated.prizes.unwrap_or(usual_prizes));
    let lost_zone = stated.lost_zone.unwrap_or(old.lost_zone.count());

    let total = old.total();
    let too_many = || fault(format!("This gives {seat} more than their {total} cards."));
    let placed = [laid_out, hand, prizes, lost_zone];
    let rest = placed.into_iter().try_fold(total, u16::checked_sub).ok_or_else(too_many)?;
    let named = count(discard_cards.len());
    let discard = match (stated.discard, stated.deck) {
        (Some(discard), _) => discard,
        (None, Some(deck)) => rest.checked_sub(deck).ok_or_else(too_many)?,
        // If the deck cannot supply the missing cards, they come from the discard pile.
        (None, None) => old.discard.count().min(rest).max(named),
    };
    let deck = rest.checked_sub(discard).ok_or_else(too_many)?;
    if let Some(counted) = stated.deck.filter(|&counted| counted != deck) {
        return Err(fault(format!("The rest leaves {seat} a deck of {deck}, not {counted}.")));
    }
    if named > discard {
        return Err(fault(format!("The discard pile has {discard} cards, and {named} are named.")));
    }
    d.emit(Event::SideRestated(Box::new(SideState {
        seat,
        hand,
        deck,
        prizes,
        discard,
        discard_cards,
        lost_zone,
        active: active.map(state),
        bench: bench.into_iter().map(state).collect(),
        stadium,
        prizes_owed: stated.prizes_owed,
        energy_attached: stated.energy_attached,
        supporter_played: stated.supporter_played,
        retreated: stated.retreated,
    })));
    Ok(())
}

/// The Active and Benched Pokémon as they really are.
fn board(d: &mut Decision, stated: &SideResync) -> Verdict<(Option<InPlay>, Vec<InPlay>)> {
    let seat = stated.seat;
    let old = side(d, seat).clone();
    let (mut active, mut bench, mut given) = (old.active, old.bench, old.ids);
    if let Some(stated) = &stated.active {
        let new = pokemon(d, seat, stated, &mut given)?;
        let from_bench = bench.iter().position(|it| it.id == new.id);
        if let (former, Some(at)) = (active.replace(new), from_bench) {
            bench.splice(at..=at, former);
        }
    }
    if let Some(all) = &stated.bench {
        bench = all.iter().map(|it| pokemon(d, seat, it, &mut given)).collect::<Verdict<_>>()?;
        if stated.active.is_none() {
            active.take_if(|active| bench.iter().any(|it| it.id == active.id));
        }
    }
    for change in &stated.pokemon {
        let new = pokemon(d, seat, change, &mut given)?;
        match active.iter_mut().chain(&mut bench).find(|it| it.id == new.id) {
            Some(slot) => *slot = new,
            None => {
                return Err(fault("Each entry of `pokemon` names a Pokémon that stays in play."));
            }
        }
    }
    let all: Vec<_> = active.iter().chain(&bench).map(|it| &it.id).collect();
    if let Some((_, id)) = all.iter().enumerate().find(|&(at, id)| all[..at].contains(id)) {
        return Err(fault(format!("{id} cannot be in two places.")));
    }
    bench.iter_mut().for_each(|it| it.conditions.clear());
    Ok((active, bench))
}

fn pokemon(
    d: &mut Decision,
    seat: Seat,
    stated: &PokemonResync,
    given: &mut Vec<PokemonId>,
) -> Verdict<InPlay> {
    if given.len() > usize::from(side(d, seat).total()) + side(d, seat).ids.len() {
        return Err(fault(format!("This gives {seat} more Pokémon than cards.")));
    }
    let mut pokemon = match (&stated.pokemon, stated.cards.first()) {
        (Some(recorded), _) => target::find(d, seat, recorded)?,
        (None, Some(basic)) => {
            let basic = d.card(seat, basic)?;
            InPlay::new(target::new_id(given, &basic), basic.id().clone(), 0)
        }
        (None, None) => return Err(fault("Give each Pokémon's `cards`, or its id in `pokemon`.")),
    };
    let mut stages = ids(d, seat, &stated.cards)?;
    if let Some(top) = stages.pop() {
        (pokemon.card, pokemon.beneath) = (top, stages);
    }
    if let Some(energy) = &stated.energy {
        pokemon.energy = ids(d, seat, energy)?;
    }
    if let Some(tools) = &stated.tools {
        pokemon.tools = ids(d, seat, tools)?;
    }
    pokemon.damage = stated.damage.unwrap_or(pokemon.damage);
    if let Some(conditions) = &stated.conditions {
        pokemon.conditions.clear();
        conditions.iter().for_each(|&condition| pokemon.afflict(condition));
    }
    Ok(pokemon)
}

fn state(pokemon: InPlay) -> PokemonState {
    let cards = pokemon.stages().cloned().collect();
    let InPlay { id, energy, tools, damage, conditions, .. } = pokemon;
    PokemonState { id, cards, energy, tools, damage, conditions }
}

fn ids(d: &mut Decision, seat: Seat, cards: &[CardRef]) -> Verdict<Vec<CardId>> {
    if cards.len() > side(d, seat).total().into() {
        return Err(fault(format!("This names more cards than {seat} has.")));
    }
    cards.iter().map(|card| Ok(d.card(seat, card)?.id().clone())).collect()
}

fn fault(message: impl Into<String>) -> Refusal {
    Refusal::impossible(rules::RESYNC, message)
}
