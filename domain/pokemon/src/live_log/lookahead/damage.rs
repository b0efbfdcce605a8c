//! Follows damage, which tells Pokémon apart only when their HP is known.

use matchbook_core::Seat;

use super::{Board, Printed, Sketch, each, has_active, then};
use crate::live_log::statement::{LogLine, Name, Spot, Statement as S};

/// The boards that an entry can lead to, if it changes the seat's damage.
pub(super) fn follow(
    seat: Seat,
    board: &Board,
    entry: &LogLine,
    printed: &Printed,
) -> Option<Vec<(Board, usize)>> {
    if printed.hp.is_empty() {
        return None;
    }
    let change = |board: &Board, name: &Name, spot, amount: i32| {
        let mut boards = each(board, name, spot, |board, at| {
            let left = i32::from(board[at].damage) + amount;
            board[at].damage = left.try_into().unwrap_or(0);
            usize::from(left < 0)
        });
        boards.retain(|(changed, _)| changed != board);
        if boards.is_empty() { vec![(board.clone(), 0)] } else { boards }
    };
    let counters = |count: &u16| 10 * i32::from(*count);
    // Where the client may have named the wrong owner, it usually has.
    let is_own = |owner: &Seat, doubted: &bool| (*owner == seat) != *doubted;
    Some(match &entry.said {
        S::Hit { owner, other, damage, .. } if *owner != seat => {
            let is_active = board.iter().any(|it| it.active && it.name == other.key);
            let outcomes =
                change(board, other, is_active.then_some(Spot::Active), (*damage).into());
            // Nobody attacks while the other Active Spot is empty.
            let is_too_soon = !entry.sub && !has_active(board);
            let missing = usize::from(is_too_soon || board.iter().all(|it| it.name != other.key));
            outcomes.into_iter().map(|(board, _)| (board, missing)).collect()
        }
        S::Damage { owner, pokemon, damage } if *owner == seat => {
            change(board, pokemon, None, (*damage).into())
        }
        S::Heal { owner, pokemon, damage } if *owner == seat => {
            change(board, pokemon, None, -i32::from(*damage))
        }
        S::Counters { owner, pokemon, count, doubted, .. } if is_own(owner, doubted) => {
            change(board, pokemon, None, counters(count))
        }
        S::MoveCounters { owner, pokemon, count, other_owner, other, doubted } => {
            let mut boards = vec![(board.clone(), 0)];
            if *owner == seat {
                boards = change(board, pokemon, None, -counters(count));
            }
            if is_own(other_owner, doubted) {
                boards = then(boards, |board| change(board, other, None, counters(count)));
            }
            boards
        }
        S::ConditionDamage { owner, count, .. } if *owner == seat => {
            let mut board = board.clone();
            let active = board.iter_mut().filter(|it| it.active);
            active.for_each(|it| it.damage = it.damage.saturating_add(count.saturating_mul(10)));
            vec![(board, 0)]
        }
        _ => return None,
    })
}

impl Sketch {
    /// Whether its damage is a certain Knock Out. It is not with a Tool, which may add HP.
    pub(super) fn should_have_fallen(&self, printed: &Printed) -> bool {
        printed.hp.get(&self.name).is_some_and(|hp| self.damage >= *hp.end())
            && self.attached.iter().all(|card| card.ends_with("energy"))
    }
}
