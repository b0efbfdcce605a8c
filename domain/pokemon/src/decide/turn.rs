//! The start and end of a turn, and what must be settled before play goes on.

use matchbook_core::{CardRef, Refusal, Seat, Verdict};

use super::cards::{emit_hidden, in_pile};
use super::{Decision, checkup, knock_out, settle, side, text, toss};
use crate::event::{DrawReason, Duty};
use crate::{Event, Side, Step, Zone, rules};

/// Closes the last turn and begins the next, unless the step between them ends the game.
pub(super) fn begin(d: &mut Decision, seat: Seat) -> Verdict {
    if d.table().step == Step::SetUp {
        toss::check_settled(d, "the first turn")?;
    } else {
        checkup::finish(d)?;
        settle(d);
        text::close(d)?;
        knock_out::check_none_is_overdue(d)?;
        if d.is_game_over() || d.table().step == Step::SetUp {
            return Ok(());
        }
        check_nothing_owed(d)?;
    }
    let next = d.table().next();
    if seat != next && d.table().first.is_some() {
        d.irregular(rules::TURN_ORDER, format!("The next turn belongs to {next}."))?;
    }
    d.emit(Event::TurnBegan { seat, turn: d.table().turn.saturating_add(1) });
    Ok(())
}

pub(super) fn draw(d: &mut Decision, seat: Seat, named: &[CardRef]) -> Verdict {
    let table = d.table();
    let is_own = table.current == seat && table.step != Step::SetUp;
    let reason = if is_own && table.step == Step::Draw {
        DrawReason::Turn
    } else if is_own && !(table.turn_is_over() && table.next() == seat) {
        DrawReason::Extra
    } else {
        begin(d, seat)?;
        if d.is_game_over() || d.table().step != Step::Draw {
            return Ok(());
        }
        DrawReason::Turn
    };
    if reason == DrawReason::Turn && side(d, seat).deck.count() == 0 && named.is_empty() {
        d.end_game(Some(seat.opponent()), "deck_out");
        return Ok(());
    }
    if reason == DrawReason::Extra && side(d, seat).deck.count() > 0 {
        d.irregular(rules::DRAW_ONCE, format!("{seat} has had this turn's draw."))?;
    }
    let cards = in_pile(d, seat, Zone::Deck, 1, named)?;
    emit_hidden(d, Event::Drew { seat, count: 1, reason }, seat, &cards);
    Ok(())
}

pub(super) fn pass(d: &mut Decision, seat: Seat) -> Verdict {
    // After an attack, a pass only declines a further attack.
    if (d.table().current, d.table().step) == (seat, Step::Attacked) {
        return checkup::start(d);
    }
    check_may_play(d, seat)?;
    d.emit(Event::Passed { seat });
    if (d.table().current, d.table().step) == (seat, Step::Main) {
        checkup::end_turn(d);
    }
    Ok(())
}

/// Checks that it is the main part of the player's turn, and under a flag skips ahead to it.
pub(super) fn check_may_play(d: &mut Decision, seat: Seat) -> Verdict {
    let table = d.table();
    let (current, next) = (table.current, table.next());
    let is_between = table.turn_is_over() || table.step == Step::SetUp;
    match table.step {
        Step::Main if seat == current => {}
        Step::Draw if seat == current => skip_draw(d, seat)?,
        _ if is_between && seat == next => {
            // A refusal names only the missing draw, even if more is owed.
            if !d.is_flagging() {
                return skip_draw(d, seat);
            }
            let in_play = |d: &Decision| d.table().sides.iter().flat_map(Side::in_play).count();
            let before = in_play(d);
            begin(d, seat)?;
            if d.is_game_over() || d.table().step != Step::Draw || in_play(d) < before {
                let fault = "A Pokémon is Knocked Out between the turns; enter `checkup` first.";
                return Err(Refusal::impossible(rules::CHECKUP, fault));
            }
            skip_draw(d, seat)?;
        }
        Step::SetUp => d.irregular(rules::TURN_ORDER, format!("{next} goes first."))?,
        _ if seat == current => {
            d.irregular(rules::TURN_OVER, format!("The turn of {seat} is over."))?;
            // Prizes and promotions can still come in time, so they are not reported as missed.
            return Ok(());
        }
        _ => d.irregular(rules::TURN_ORDER, format!("It is the turn of {current}."))?,
    }
    check_nothing_owed(d)
}

pub(super) fn skip_draw(d: &mut Decision, seat: Seat) -> Verdict {
    d.irregular(rules::DRAW_FIRST, format!("{seat} has not drawn a card to begin the turn."))?;
    d.emit(Event::Skipped { seat, step: Duty::Draw });
    Ok(())
}

pub(super) fn check_nothing_owed(d: &mut Decision) -> Verdict {
    check_prizes_taken(d)?;
    for seat in Seat::all(2) {
        if side(d, seat).must_promote() {
            d.irregular(rules::PROMOTE, format!("{seat} has yet to promote a Benched Pokémon."))?;
        }
    }
    Ok(())
}

pub(super) fn check_prizes_taken(d: &mut Decision) -> Verdict {
    for seat in Seat::all(2) {
        let due = side(d, seat).prizes_due();
        if due > 0 {
            let prizes = if due == 1 { "a Prize".to_owned() } else { format!("{due} Prizes") };
            d.irregular(rules::PRIZE_OWED, format!("{seat} has yet to take {prizes}."))?;
            d.emit(Event::Skipped { seat, step: Duty::Prizes });
        }
    }
    Ok(())
}
