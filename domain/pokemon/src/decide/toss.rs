//! Who goes first.

use matchbook_core::{Basis, Coin, Seat, Verdict};

use super::{Decision, derives, weaken};
use crate::table::Preparation;
use crate::{Edition, Event, rules};

pub(super) fn toss(
    d: &mut Decision,
    seat: Seat,
    call: Coin,
    result: Coin,
    first: Option<Seat>,
) -> Verdict {
    let is_dp = d.setup().edition == Edition::Dp;
    if d.table().tossed || d.table().first.is_some() {
        d.irregular(rules::TOSS, "The coin has been flipped, or the starting player chosen.")?;
    } else if is_dp && !d.table().both_are(Preparation::Placed) {
        d.irregular(rules::TOSS, "The coin is flipped after both have placed their Pokémon.")?;
    }
    d.emit(Event::Tossed { seat, call, result });
    let winner = if call == result { seat } else { seat.opponent() };
    if is_dp && first.is_some_and(|first| first != winner) {
        d.irregular(rules::FIRST_PLAYER, format!("{winner} won the flip, and so goes first."))?;
    }
    if let Some(seat) = first.or(is_dp.then_some(winner)) {
        d.emit(Event::FirstChosen { seat });
    }
    Ok(())
}

pub(super) fn choose_first(d: &mut Decision, seat: Seat, first: Seat) -> Verdict {
    match (d.table().first, d.table().chooser) {
        (Some(settled), _) => {
            d.irregular(rules::FIRST_PLAYER, format!("It is settled that {settled} goes first."))?;
        }
        // A log may lack the lines about the flip.
        (None, None) if d.table().reads_text && !derives(d) => weaken(d, Basis::Unchecked),
        (None, None) => d.irregular(rules::TOSS, "The coin has not been flipped.")?,
        (None, Some(chooser)) if chooser != seat => {
            d.irregular(rules::FIRST_PLAYER, format!("The choice belongs to {chooser}."))?;
        }
        (None, Some(_)) => {}
    }
    d.emit(Event::FirstChosen { seat: first });
    Ok(())
}

/// `before` is the step that may not come until the starting player is known.
pub(super) fn check_settled(d: &mut Decision, before: &str) -> Verdict {
    if d.table().first.is_none() {
        d.irregular(rules::TOSS, format!("Who goes first is settled before {before}."))?;
    }
    Ok(())
}
