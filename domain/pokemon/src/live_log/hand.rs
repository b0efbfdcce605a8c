//! Counts a hand through the lines ahead, to tell whether an effect took its card from there.

use matchbook_core::Seat;

use super::routes::Origin;
use super::statement::{LogLine, Role, Statement as S};
use crate::Zone;

/// By how many cards later lines contradict a hand of this size. A hand cannot run below nothing,
/// and one that is shuffled and put away shows how large it was.
///
/// The effects in the first entry's block take their cards from the hand if `from_hand` says so,
/// and all later ones from their likeliest place.
pub(super) fn discrepancy(seat: Seat, size: u16, entries: &[LogLine], from_hand: bool) -> i32 {
    let (mut size, mut least, mut in_block, mut shuffled) = (i32::from(size), 0, true, false);
    for (at, entry) in entries.iter().enumerate() {
        in_block &= at == 0 || entry.sub;
        shuffled &= entry.sub;
        let takes = |from: &[Origin]| from.first().is_none_or(|it| *it == Origin::Hand);
        size += match &entry.said {
            S::Shuffle { who, zone: Some(Zone::Hand) } if *who == seat => {
                shuffled = true;
                0
            }
            S::Move { owner, .. } if *owner == seat && shuffled => {
                return (size - put_away(seat, &entries[at..])).abs().max(-least);
            }
            S::Move { owner, cards, to: Zone::Hand, .. } if *owner == seat => cards.count.into(),
            S::Move { owner, cards, from, .. } if *owner == seat && takes(from) => {
                -i32::from(cards.count)
            }
            S::Attach { who, .. } if *who == seat && in_block => -i32::from(from_hand),
            S::Attach { who, from, .. } if *who == seat && takes(from) => -1,
            S::Draw { who, cards } if *who == seat => cards.count.into(),
            S::Prizes { who, count, .. } if *who == seat => (*count).into(),
            S::Devolve { owner, to: None | Some(Zone::Hand), .. } if *owner == seat => 1,
            S::Place { who, from, .. } if *who == seat && (!entry.sub || takes(from)) => -1,
            S::Play { who, role: Role::Trainer, .. }
            | S::Stadium { who, .. }
            | S::Evolve { who, from_deck: false, .. }
                if *who == seat =>
            {
                -1
            }
            _ => 0,
        };
        least = least.min(size);
    }
    -least
}

/// The client may tell of one hand in several lines.
fn put_away(seat: Seat, entries: &[LogLine]) -> i32 {
    let counts = entries.iter().map_while(|entry| match &entry.said {
        S::Move { owner, cards, .. } if *owner == seat && entry.sub => Some(i32::from(cards.count)),
        _ => None,
    });
    counts.sum()
}
