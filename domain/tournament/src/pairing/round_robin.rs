//! Everyone plays everyone, by the circle method.

use super::Draw;
use crate::EntrantId;

/// `field` is the same in every round, with `None` for someone who has left. Their opponents get
/// a bye. Seats alternate, so that each player's counts of the two differ by at most one.
pub fn pair(field: &[Option<EntrantId>], round: u8) -> Draw {
    // One place is fixed and the others rotate. In an odd field, the fixed place is the bye.
    let circle = field.len().next_multiple_of(2).saturating_sub(1).max(1);
    let turn = usize::from(round.saturating_sub(1)) % circle;
    let mut draw = Draw::default();
    for step in 0..=circle / 2 {
        let ahead = (turn + step) % circle;
        let behind = if step == 0 { circle } else { (turn + circle - step) % circle };
        let is_swapped = if step == 0 { turn % 2 == 1 } else { step % 2 == 1 };
        let places = if is_swapped { [behind, ahead] } else { [ahead, behind] };
        draw.add(places.into_iter().filter_map(|place| *field.get(place)?).collect());
    }
    draw
}
