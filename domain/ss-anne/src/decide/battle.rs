//! The rounds of a battle, and what its end brings about.

use matchbook_core::{Refusal, Rule, Seat, Verdict};

use super::{Decision, basis, earn, member};
use crate::battle::{Battle, Foe, Side, Stage};
use crate::components::{MAX_DICE, MAX_FACE};
use crate::event::Event;
use crate::options::ChoosesFirst;
use crate::table::{Deck, count};
use crate::{GARY_BEATEN, rules};

/// The Trainer cards drawn for beating a player, or for throwing for Gary when he wins.
const SPOILS: u8 = 3;

pub(super) fn in_progress(d: &Decision, rule: Rule) -> Verdict<Battle> {
    d.table().battle.clone().ok_or_else(|| Refusal::impossible(rule, "No battle is in progress."))
}

pub(super) fn send_out(d: &mut Decision, seat: Seat, name: &str) -> Verdict {
    let battle = in_progress(d, rules::SEND_OUT)?;
    let side = battle.side_of(seat).ok_or_else(|| {
        Refusal::impossible(rules::SEND_OUT, format!("{seat} is not in this battle."))
    })?;
    let pokemon = member(d, seat, name, rules::SEND_OUT)?;
    if !d.table().players[seat].has(&pokemon, false) {
        d.irregular(rules::SEND_OUT, format!("{pokemon} has fainted."))?;
    }
    let is_ordered = d.table().options.chooses_first != ChoosesFirst::Either;
    match (&battle[side].pokemon, battle.stage(d.table())) {
        (Some(out), _) => d.irregular(rules::SWITCH, format!("{seat} has {out} out."))?,
        (None, Stage::Roller) => d.irregular(rules::ROLLER, "No roller has been named.")?,
        (None, Stage::SendOut(first)) if first != side && is_ordered => {
            d.irregular(rules::SEND_OUT, format!("{seat} chooses second."))?;
        }
        _ => {}
    }
    d.emit(Event::SentOut { seat, side, pokemon });
    Ok(())
}

pub(super) fn throw(d: &mut Decision, seat: Seat, balls: &[u8], side: Option<Side>) -> Verdict {
    let impossible = |fault: &str| Refusal::impossible(rules::DICE, fault);
    let battle = in_progress(d, rules::DICE)?;
    let wild_side = battle.fighter(Side::Defender).is_none().then_some(Side::Defender);
    let side = side.or(battle.side_of(seat)).or(wild_side);
    let side = side.ok_or_else(|| impossible("Say which `side` the throw is for."))?;
    let (Some(pokemon), Some(_)) = (battle.pokemon(side), battle.pokemon(side.other())) else {
        return Err(impossible("Both sides put down a Pokémon before the dice are thrown."));
    };
    if balls.len() > usize::from(2 * MAX_DICE) || balls.iter().any(|&face| face > MAX_FACE) {
        return Err(impossible("A throw is at most 16 dice, each with 0 to 20 Poké Balls."));
    }
    let owner = battle.fighter(side);
    match battle.thrower(side) {
        Some(thrower) if thrower == seat => {}
        Some(thrower) => {
            let rule = if owner.is_some() { rules::DICE } else { rules::ROLLER };
            d.irregular(rule, format!("It is {thrower} who throws for {pokemon}."))?;
        }
        None => {
            d.irregular(rules::ROLLER, "No roller has been named.")?;
            d.emit(Event::RollerNamed { seat: battle.challenger, roller: seat });
        }
    }
    if battle[side].balls.is_some() {
        d.irregular(rules::DICE, format!("The dice of {pokemon} have been thrown."))?;
    }

    let table = d.table();
    let (listed, extra) = (battle.dice(table, side), battle[side].extra_dice);
    let dice = table.set().map(|set| set.faces(listed)).unwrap_or_default();
    let expected = count(dice.len()).saturating_add_signed(extra);
    // Card text does not say which dice it adds.
    let is_known = !dice.is_empty() && extra <= 0;
    let fault = if dice.is_empty() {
        (balls.is_empty() && extra >= 0).then(|| format!("{pokemon} throws at least one die."))
    } else if count(balls.len()) != expected {
        Some(format!("The number of dice for {pokemon} is {expected}, not {}.", balls.len()))
    } else {
        let fault = || format!("The dice of {pokemon} ({}) cannot show this.", listed.join(", "));
        (is_known && !can_show(&dice, balls)).then(fault)
    };
    fault.map_or(Ok(()), |fault| d.irregular(rules::DICE, fault))?;
    let thrown = Event::Thrown { seat, side, owner, pokemon, balls: balls.to_vec() };
    d.emit_as(basis(is_known), thrown);
    Ok(())
}

/// Whether each number can be given a die of its own that has such a face.
fn can_show(dice: &[&[u8]], balls: &[u8]) -> bool {
    // Hall's theorem: every group of the numbers needs as many dice that show one of them.
    (1u32..1 << balls.len()).all(|group| {
        let shows = |faces: &[u8]| {
            balls.iter().enumerate().any(|(at, face)| group & 1 << at != 0 && faces.contains(face))
        };
        dice.iter().filter(|faces| shows(faces)).count() >= group.count_ones() as usize
    })
}

/// Settles a round in which both sides have thrown.
pub(super) fn compare(d: &mut Decision) {
    let Some(battle) = &d.table().battle else { return };
    let [ours, theirs] = Side::BOTH.map(|side| battle[side].total().unwrap_or(0));
    if ours == theirs {
        return d.emit(Event::Tied { total: ours });
    }
    let side = if ours > theirs { Side::Challenger } else { Side::Defender };
    let (seat, beaten) = (battle.fighter(side.other()), battle.pokemon(side.other()));
    let may_switch = d.table().options.winner_may_switch;
    d.emit(Event::RoundWon {
        side,
        total: ours.max(theirs),
        against: ours.min(theirs),
        may_switch,
    });
    if let Some(pokemon) = beaten {
        d.emit(Event::Fainted { seat, pokemon, source: None });
    }
}

pub(super) fn end(d: &mut Decision, loser: Side) {
    let Some(battle) = d.table().battle.clone() else { return };
    d.emit(Event::BattleEnded { winner: Some(loser.other()) });
    if let Some(seat) = battle.fighter(loser) {
        d.emit(Event::SentToStart { seat });
    }
    let (rewarded, cards) = match (&battle.foe, loser) {
        (Foe::Gary { .. }, Side::Defender) => {
            return d.end_game(Some(battle.challenger), GARY_BEATEN);
        }
        (Foe::Gary { .. }, Side::Challenger) => (battle.roller, SPOILS),
        (Foe::Wild { reward, .. }, _) => (battle.fighter(loser.other()), *reward),
        (Foe::Player { .. }, _) => (battle.fighter(loser.other()), SPOILS),
    };
    if let Some(seat) = rewarded {
        earn(d, seat, Deck::Trainers, cards, None);
    }
}
