//! Rolling, moving, and what a space brings about.

use matchbook_core::{Refusal, Seat, Verdict};

use super::{Decision, basis, earn, reach_step, still_playing};
use crate::battle::{Foe, Stage};
use crate::components::{MAX_FACE, MovementDice, Space};
use crate::event::{Chance, Event, Omission};
use crate::rules;
use crate::table::{Deck, Step};

/// Starts a turn and so ends the last. No action ends a turn, because special cards may follow a
/// move.
pub(super) fn begin(d: &mut Decision, seat: Seat) -> Verdict {
    let table = d.table();
    let next = table.after(table.current);
    if table.step != Step::SetUp && seat != next {
        d.irregular(rules::TURN_ORDER, format!("The next turn is that of {next}, not {seat}."))?;
    }
    finish(d)?;
    d.emit(Event::TurnStarted { seat, turn: d.table().turn.saturating_add(1) });
    Ok(())
}

/// Reports the step that the turn still owes, and skips it if the action is flagged.
pub(super) fn finish(d: &mut Decision) -> Verdict {
    let (rule, duty) = match d.table().step {
        Step::SetUp | Step::Done => return Ok(()),
        Step::Roll => (rules::TURN_ORDER, "roll"),
        Step::Move => (rules::DISTANCE, "move"),
        Step::Challenge => (rules::CHALLENGE, "battle or pass"),
        Step::DrawSsAnne => (rules::SS_ANNE_DRAW, "draw an S.S. Anne card"),
        Step::Teleport => (rules::TELEPORT, "teleport or pass"),
        Step::Cabin => (rules::GARY, "battle Gary"),
        Step::Battle => (rules::FINISH, "finish the battle"),
    };
    d.irregular(rule, format!("{} has yet to {duty}.", d.table().current))?;
    d.emit(Event::Skipped { what: Omission::Step });
    Ok(())
}

pub(super) fn roll(d: &mut Decision, seat: Seat, red: u8, white: u8) -> Verdict {
    let dice = d.table().options.movement_dice.clone();
    let faces = dice.as_ref().map(|dice| (&dice.red, &dice.white)).unzip();
    for (colour, face, faces) in [("red", red, faces.0), ("white", white, faces.1)] {
        if !faces.map_or(face <= MAX_FACE, |faces| faces.contains(&face)) {
            return Err(Refusal::impossible(
                rules::ROLL,
                format!("The {colour} die has no {face}."),
            ));
        }
    }
    match (d.table().current == seat, d.table().step) {
        (true, Step::Roll) => {}
        (true, Step::Move) => d.irregular(rules::TURN_ORDER, format!("{seat} has rolled."))?,
        _ => begin(d, seat)?,
    }
    let ordinary = dice == Some(MovementDice::default());
    d.emit_as(basis(dice.is_some()), Event::Rolled { seat, red, white, ordinary });
    Ok(())
}

pub(super) fn move_pawn(d: &mut Decision, seat: Seat, spaces: i16, onto: Option<Space>) -> Verdict {
    reach_step(d, seat, Step::Move, rules::ROLL, "has no roll to move by")?;
    let table = d.table();
    let (from, reach, zero_move) =
        (table.players[seat].space, table.reach(), table.options.zero_move);
    let to = from.checked_add_signed(spaces).filter(|&to| to <= table.last_space());
    let to = to.ok_or_else(|| {
        let fault = format!("The track has no space {spaces} on from space {from}.");
        Refusal::impossible(rules::BOARD, fault)
    })?;
    if table.cabin().is_some_and(|cabin| to > cabin) {
        d.irregular(rules::BOARD, format!("Space {to} lies beyond the Captain's Cabin."))?;
    } else if let Some(reach) = reach.filter(|&reach| to.saturating_sub(from) > reach) {
        d.irregular(rules::DISTANCE, format!("{seat} may move {reach} at most, not {spaces}."))?;
    } else if spaces < 0 || spaces == 0 && !zero_move && reach != Some(0) {
        d.irregular(rules::DISTANCE, format!("{seat} must move forward."))?;
    }
    let onto = space(d, to, onto)?;

    let table = d.table();
    let has_arrived = spaces != 0 || zero_move;
    let meets = table.met_at(seat, to).next().is_some();
    let next = match onto {
        Space::Cabin => Step::Cabin,
        _ if !has_arrived => Step::Done,
        Space::SsAnne => Step::DrawSsAnne,
        Space::Plain if meets => Step::Challenge,
        Space::Start if meets && table.options.battles_on_start => Step::Challenge,
        Space::Plain | Space::Start | Space::DrawTwo => Step::Done,
    };
    let basis = basis(table.set().is_some() && reach.is_some());
    d.emit_as(basis, Event::Moved { seat, from, to, onto, next });
    if onto == Space::DrawTwo && has_arrived {
        earn(d, seat, Deck::Trainers, 2, None);
    }
    Ok(())
}

/// The kind of a space, from the record or else as it is declared.
fn space(d: &mut Decision, index: u16, declared: Option<Space>) -> Verdict<Space> {
    let table = d.table();
    let (known, cabin) = (table.space(index), table.cabin());
    let kind = declared.or(known).ok_or_else(|| {
        Refusal::impossible(rules::BOARD, format!("Say in `onto` what kind space {index} is."))
    })?;
    let is_fixed = table.set().is_some() || index == 0;
    let furthest = table.declared.keys().next_back().copied().unwrap_or(0);
    match known.filter(|&known| known != kind) {
        Some(known) if is_fixed => {
            return Err(Refusal::impossible(rules::BOARD, format!("Space {index} is {known}.")));
        }
        _ if kind == Space::Start && index > 0 => {
            return Err(Refusal::impossible(rules::BOARD, "Only space 0 is Start."));
        }
        Some(known) => d.irregular(rules::BOARD, format!("Space {index} was {known} before."))?,
        None if kind == Space::Cabin && cabin != Some(index) && index < furthest => {
            d.irregular(rules::BOARD, format!("The track goes on to space {furthest}."))?;
        }
        None => {}
    }
    Ok(kind)
}

pub(super) fn challenge(d: &mut Decision, seat: Seat, opponent: Seat) -> Verdict {
    may_battle(d, seat, opponent)?;
    let players = &d.table().players;
    if players[seat].space != players[opponent].space {
        d.irregular(rules::CHALLENGE, format!("{opponent} stands on another space."))?;
    }
    reach_step(d, seat, Step::Challenge, rules::CHALLENGE, "has no battle to start now")?;
    start_battle(d, seat, opponent);
    Ok(())
}

/// Checks a battle on the opponent's space.
pub(super) fn may_battle(d: &mut Decision, seat: Seat, opponent: Seat) -> Verdict {
    still_playing(d, opponent)?;
    if seat == opponent {
        return Err(Refusal::impossible(rules::CHALLENGE, "Nobody can battle themselves."));
    }
    let table = d.table();
    let index = table.players[opponent].space;
    match table.space(index).filter(|_| !table.allows_battle(index)) {
        Some(kind) => d.irregular(rules::SAFE_SPACE, format!("{opponent} stands on {kind}.")),
        None => Ok(()),
    }
}

pub(super) fn start_battle(d: &mut Decision, seat: Seat, opponent: Seat) {
    let is_known = d.table().space(d.table().players[opponent].space).is_some();
    d.emit_as(basis(is_known), Event::BattleStarted { seat, foe: Foe::Player { seat: opponent } });
}

pub(super) fn pass(d: &mut Decision, seat: Seat) -> Verdict {
    let table = d.table();
    let is_fighter = table.battle.as_ref().is_some_and(|battle| battle.side_of(seat).is_some());
    let on = match (table.step, table.stage()) {
        (Step::Challenge, _) if table.current == seat => Chance::Battle,
        (Step::Teleport, _) if table.current == seat => Chance::Teleport,
        (_, Some(Stage::Card(asked, _))) if is_fighter => {
            if asked != seat {
                d.irregular(rules::PASS, format!("It is for {asked} to play a card or pass."))?;
            }
            Chance::BattleCard
        }
        _ => {
            return Err(Refusal::impossible(
                rules::PASS,
                format!("{seat} has nothing to decline."),
            ));
        }
    };
    d.emit(Event::Passed { seat, on });
    Ok(())
}
