//! Restates the table after a gap, or at the start of a recording in mid-game.

use matchbook_core::{Basis, CardId, Refusal, Seat, Verdict};

use super::cards::{MAX_HELD, mini};
use super::{Decision, still_playing};
use crate::action::{Resync, SideResync};
use crate::components::Space;
use crate::event::{Event, SideState};
use crate::rules;
use crate::table::{Deck, Pokemon, Step, Table, count};

pub(super) fn resync(d: &mut Decision, resync: &Resync) -> Verdict {
    let usual = d.set_basis(Basis::Resynced);
    restate_turn(d, resync)?;
    let mut changes: Vec<(Seat, SideState, SideState)> = Vec::new();
    for stated in &resync.sides {
        let seat = stated.seat;
        still_playing(d, seat)?;
        if changes.iter().any(|(other, ..)| *other == seat) {
            return Err(fault(format!("{seat} is described twice.")));
        }
        let was = state(d.table(), seat);
        changes.push((seat, was.clone(), restated(d, stated, was)?));
    }
    restate_sides(d, changes)?;
    check_teams(d.table())?;
    d.set_basis(usual);
    Ok(())
}

fn restate_turn(d: &mut Decision, resync: &Resync) -> Verdict {
    if (resync.turn, resync.current, resync.step) == (None, None, None) {
        return Ok(());
    }
    let table = d.table();
    let (seat, turn) = match (resync.current, resync.turn) {
        (Some(seat), Some(turn)) => (seat, turn),
        _ if table.step == Step::SetUp => return Err(fault("Give both `turn` and `current`.")),
        (Some(seat), None) => {
            let turns = std::iter::successors(Some(table.current), |&it| Some(table.after(it)));
            let later = turns.take(table.players.len()).position(|it| it == seat).unwrap_or(0);
            (seat, table.turn.saturating_add(count(later)))
        }
        (None, Some(turn)) if turn != table.turn => {
            return Err(fault("Say whose turn it is in `current`."));
        }
        (None, _) => (table.current, table.turn),
    };
    still_playing(d, seat)?;
    let step = resync.step.unwrap_or(Step::Roll);
    if turn == 0 || step == Step::SetUp {
        return Err(fault("Turns count from 1, and play cannot go back to the set-up."));
    }
    if step == Step::Battle {
        return Err(fault("Restate the step before the battle, then enter how it began."));
    }
    d.emit(Event::TurnRestated { seat, turn, step });
    Ok(())
}

fn state(table: &Table, seat: Seat) -> SideState {
    let player = &table.players[seat];
    let (space, team, hand) = (player.space, player.team.clone(), player.hand.count());
    SideState { space, on: table.space(space), team, hand }
}

fn restated(d: &Decision, stated: &SideResync, was: SideState) -> Verdict<SideState> {
    let (seat, table) = (stated.seat, d.table());
    let space = stated.space.unwrap_or(was.space);
    if space > table.last_space() {
        return Err(fault(format!("The track has no space {space}.")));
    }
    let on = stated.on.or(table.space(space));
    let is_fixed = table.set().is_some() || space == 0 || on == Some(Space::Start);
    if is_fixed && on != table.space(space) {
        return Err(fault(format!("Space {space} is of another kind.")));
    }
    let hand = stated.hand.map_or(was.hand, u16::from);
    let lists = [&stated.team, &stated.fainted].into_iter().flatten();
    if lists.map(|names| count(names.len())).chain([hand]).any(|held| held > MAX_HELD) {
        return Err(fault(format!("Nobody holds over {MAX_HELD} cards of a kind.")));
    }

    let mut cards: Vec<CardId> = Vec::new();
    match &stated.team {
        Some(names) => names.iter().try_for_each(|typed| {
            let (card, copies) = mini(d, seat, typed, &cards)?;
            let is_new = table.players[seat].member(card.as_str()).is_none();
            if copies.is_none() && table.set().is_some() && is_new {
                return Err(fault(format!("The component set has no {card}.")));
            }
            cards.push(card);
            Ok(())
        })?,
        None => cards.extend(was.team.iter().map(|it| it.card.clone())),
    }
    let fainted = match &stated.fainted {
        Some(names) => {
            names.iter().map(|it| Ok(mini(d, seat, it, &cards)?.0)).collect::<Verdict<Vec<_>>>()?
        }
        None => was.team.into_iter().filter(|it| it.fainted).map(|it| it.card).collect(),
    };
    let mut team: Vec<_> = cards.into_iter().map(|card| Pokemon { card, fainted: false }).collect();
    for card in fainted {
        match team.iter_mut().find(|it| it.card == card && !it.fainted) {
            Some(pokemon) => pokemon.fainted = true,
            None if stated.fainted.is_none() => {}
            None => return Err(fault(format!("{seat} has no {card} left to faint."))),
        }
    }
    Ok(SideState { space, on, team, hand })
}

/// Each event must find its cards in the decks, so the sides that give cards back go first.
fn restate_sides(d: &mut Decision, mut changes: Vec<(Seat, SideState, SideState)>) -> Verdict {
    while !changes.is_empty() {
        let fits = |(_, was, now): &(Seat, SideState, SideState)| {
            let minis = count(now.team.len().saturating_sub(was.team.len()));
            minis <= d.table().available(Deck::Minis)
                && now.hand.saturating_sub(was.hand) <= d.table().available(Deck::Trainers)
        };
        let index = changes.iter().position(fits);
        let index = index.ok_or_else(|| fault("This takes more cards than the set has."))?;
        let (seat, was, now) = changes.remove(index);
        d.emit(Event::SideRestated { seat, was, now });
    }
    Ok(())
}

fn check_teams(table: &Table) -> Verdict {
    for seat in table.playing() {
        let team = &table.players[seat].team;
        if team.is_empty() && table.step != Step::SetUp {
            return Err(fault(format!("Give the `team` of {seat}.")));
        }
    }
    Ok(())
}

fn fault(message: impl Into<String>) -> Refusal {
    Refusal::impossible(rules::RESYNC, message)
}
