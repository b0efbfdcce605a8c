//! Swiss pairing at tables of three or more.
//!
//! No quick method is sure to find the fewest repeated meetings here. Tables are filled in order
//! of points, and then players swap with nearby tables while that removes a repeat.

use std::cmp::Reverse;

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Draw, Player};

/// How many tables away a player may be moved by one swap.
const REACH: usize = 8;

pub fn pair(mut players: Vec<Player>, table_size: usize, rng: &mut impl Rng) -> Draw {
    if let [alone] = &players[..] {
        return Draw { tables: vec![], byes: vec![alone.id] };
    }
    players.shuffle(rng);
    players.sort_by_key(|player| Reverse(player.points));

    // Sizes differ by at most one, so nobody needs a bye.
    let mut tables: Vec<Vec<&Player>> = Vec::new();
    let mut waiting = players.iter();
    for left in (1..=players.len().div_ceil(table_size)).rev() {
        let size = waiting.len().div_ceil(left);
        tables.push(waiting.by_ref().take(size).collect());
    }
    while (0..tables.len()).filter(|&table| swap_out(&mut tables, table)).count() > 0 {}

    let mut tables: Vec<Vec<_>> =
        tables.iter().map(|table| table.iter().map(|player| player.id).collect()).collect();
    tables.iter_mut().for_each(|table| table.shuffle(rng));
    Draw { tables, byes: vec![] }
}

/// Makes the nearest swap that leaves fewer repeated meetings, if there is one.
fn swap_out(tables: &mut [Vec<&Player>], here: usize) -> bool {
    let nearby = (1..=REACH).flat_map(|distance| [here + distance, here.wrapping_sub(distance)]);
    for there in nearby {
        let Ok([a, b]) = tables.get_disjoint_mut([here, there]) else { continue };
        for seat in (0..a.len()).filter(|&seat| repeats(a[seat], a, seat) > 0) {
            let helps = |&other: &usize| {
                repeats(b[other], a, seat) + repeats(a[seat], b, other)
                    < repeats(a[seat], a, seat) + repeats(b[other], b, other)
            };
            if let Some(other) = (0..b.len()).find(helps) {
                std::mem::swap(&mut a[seat], &mut b[other]);
                return true;
            }
        }
    }
    false
}

/// The meetings that `player` would repeat in this seat.
fn repeats(player: &Player, table: &[&Player], seat: usize) -> usize {
    let others = table.iter().enumerate().filter(|&(other, _)| other != seat);
    others.map(|(_, other)| player.meetings(other)).sum()
}
