//! Knock Outs, Prizes, promotion and the win.

use std::cmp::Ordering;

use matchbook_core::{CardRef, Refusal, Seat, Verdict};

use super::cards::{emit_hidden, in_pile};
use super::{Decision, checked_if, derives, side, target, text, weaken};
use crate::options::Tiebreak;
use crate::table::count;
use crate::text::Placed;
use crate::{Event, InPlay, Side, Step, Target, Zone, hp, rules};

pub(super) fn derive(d: &mut Decision) {
    // One Knock Out can take away the HP that kept another Pokémon standing.
    while derives(d) && !d.table().is_waiting() {
        let current = d.table().current;
        let board = text::board(d);
        let is_down = |seat, it| match &board {
            Some(board) => board.has_fallen(Placed { seat, it }),
            None => has_fallen(d, seat, it),
        };
        let fallen = [current.opponent(), current].into_iter().find_map(|seat| {
            let pokemon = side(d, seat).in_play().find(|it| is_down(seat, it) == Some(true))?;
            Some((seat, pokemon.id.clone(), worth(d, seat, pokemon)))
        });
        let Some((seat, pokemon, prizes)) = fallen else { return };
        if text::fire_on_knock_out(d, seat, &pokemon) {
            continue;
        }
        let diverted = text::diversion(d, seat, &pokemon);
        d.emit(Event::KnockedOut { seat, pokemon, prizes });
        diverted.into_iter().for_each(|moved| d.emit(moved));
    }
}

/// Where Knock Outs are stated, checks that none was left out before a new turn.
pub(super) fn check_none_is_overdue(d: &mut Decision) -> Verdict {
    for seat in Seat::all(2).filter(|_| !derives(d)).collect::<Vec<_>>() {
        let is_down = |it: &&InPlay| it.damage > 0 && has_fallen(d, seat, it) == Some(true);
        let fallen = side(d, seat).in_play().find(is_down);
        let Some((pokemon, hp)) =
            fallen.and_then(|it| Some((it, hp::range(&d.sight(), seat, it)?)))
        else {
            continue;
        };
        let fault = format!(
            "{} has {} damage and {hp} HP, and is still in play.",
            target::name(d, pokemon),
            pokemon.damage
        );
        d.irregular(rules::KNOCK_OUT, fault)?;
    }
    Ok(())
}

/// A Knock Out that the sender states.
pub(super) fn stated(
    d: &mut Decision,
    seat: Seat,
    pokemon: &InPlay,
    prizes: Option<u8>,
) -> Verdict {
    let (name, fallen) = (target::name(d, pokemon), has_fallen(d, seat, pokemon));
    if let (Some(false), Some(hp)) = (fallen, hp::range(&d.sight(), seat, pokemon)) {
        let fault = format!("{name} has {} damage and {hp} HP.", pokemon.damage);
        d.irregular(rules::KNOCK_OUT, fault)?;
    }
    let printed = worth(d, seat, pokemon);
    if let Some((printed, stated)) = printed.zip(prizes).filter(|(a, b)| a != b && derives(d)) {
        let fault = format!("The Prizes for {name} are {printed}, not {stated}.");
        d.irregular(rules::PRIZE_COUNT, fault)?;
    }
    let event = Event::KnockedOut { seat, pokemon: pokemon.id.clone(), prizes: prizes.or(printed) };
    d.emit_as(checked_if(fallen.is_some()), event);
    Ok(())
}

pub(super) fn has_fallen(d: &Decision, seat: Seat, pokemon: &InPlay) -> Option<bool> {
    hp::is_knocked_out(&d.sight(), seat, pokemon)
}

/// The Prizes that a Pokémon gives.
pub(super) fn worth(d: &Decision, seat: Seat, it: &InPlay) -> Option<u8> {
    match text::board(d) {
        Some(board) => board.worth(Placed { seat, it }).exact()?.try_into().ok(),
        None => d.cards().facts(&it.card)?.prizes,
    }
}

pub(super) fn take_prizes(
    d: &mut Decision,
    seat: Seat,
    stated: Option<u8>,
    named: &[CardRef],
) -> Verdict {
    let side = side(d, seat);
    let (due, most, unpriced) = (side.prizes_due(), side.prizes_at_most(), side.owed.unpriced);
    // Most Pokémon give one Prize.
    let likely = due.saturating_add(if side.awaits_unpriced() { unpriced } else { 0 });
    let likely = likely.min(side.prizes.count()).max(count(named.len())).max(1);
    let count = stated.map_or(likely, u16::from);
    if count > most && count <= side.prizes.count() {
        let fault = match most {
            0 => format!("{seat} is owed no Prize."),
            _ => format!("{seat} may take {most}, not {count}."),
        };
        d.irregular(rules::PRIZE_COUNT, fault)?;
    }
    let cards = in_pile(d, seat, Zone::Prizes, count, named)?;
    weaken(d, checked_if(unpriced == 0));
    emit_hidden(d, Event::PrizesTaken { seat, count }, seat, &cards);
    Ok(())
}

pub(super) fn promote(d: &mut Decision, seat: Seat, target: &Target) -> Verdict {
    if side(d, seat).active.is_some() {
        return Err(Refusal::impossible(rules::PROMOTE, format!("{seat} has an Active Pokémon.")));
    }
    let pokemon = target::benched(d, seat, target)?.id;
    let next = d.table().next();
    if seat != next && side(d, next).must_promote() && derives(d) {
        d.irregular(rules::PROMOTE_ORDER, format!("{next} plays next, and so promotes first."))?;
    }
    d.emit(Event::Promoted { seat, pokemon });
    Ok(())
}

pub(super) fn derive_win(d: &mut Decision) {
    let sides = &d.table().sides;
    let is_open = |side: &Side| side.prizes_due() > 0 || side.awaits_unpriced();
    let is_decided = if sides.iter().any(is_wiped_out) {
        // Prizes of unknown number could still make it a tie.
        !sides.iter().any(|side| is_wiped_out(side) && side.awaits_unpriced())
    } else {
        !sides.iter().any(|side| side.prizes_needed() > 0 && is_open(side))
    };
    let is_lead = d.table().by_lead && !sides.iter().any(is_open);
    let is_won = sides.iter().any(|side| is_wiped_out(side) || side.prizes_needed() == 0);
    if derives(d) && is_decided && (is_won || is_lead) {
        conclude(d);
    }
}

pub(super) fn declare_end(d: &mut Decision) -> Verdict {
    if d.table().step != Step::SetUp && conclude(d) {
        return Ok(());
    }
    Err(Refusal::impossible(rules::WIN, "Both players still have Prizes and Pokémon in play."))
}

/// Ends the game or starts its tiebreak. Returns false if nobody has won yet.
fn conclude(d: &mut Decision) -> bool {
    let (a, b) = (Seat(0), Seat(1));
    let needed = |seat| side(d, seat).prizes_needed().saturating_sub(side(d, seat).prizes_due());
    let ways =
        |seat: Seat| u8::from(needed(seat) == 0) + u8::from(is_wiped_out(side(d, seat.opponent())));
    let order = match (ways(a), ways(b)) {
        (0, 0) if d.table().by_lead && needed(a) != needed(b) => needed(b).cmp(&needed(a)),
        (0, 0) => return false,
        (ways_a, ways_b) => ways_a.cmp(&ways_b),
    };
    if order == Ordering::Equal {
        let options = &d.setup().options;
        let by_lead = options.tiebreak(d.setup().edition) == Tiebreak::PrizeLead;
        d.emit(Event::TiebreakBegan { prizes: if by_lead { options.prizes } else { 1 }, by_lead });
        return true;
    }
    let winner = if order == Ordering::Greater { a } else { b };
    let by_board = is_wiped_out(side(d, winner.opponent())) && side(d, winner).prizes_needed() > 0;
    d.end_game(Some(winner), if by_board { "no_pokemon" } else { "prizes" });
    true
}

fn is_wiped_out(side: &Side) -> bool {
    side.in_play().next().is_none()
}
