//! Swiss pairing at tables of two, by minimum-cost perfect matching.
//!
//! Matching takes cubic time, so a large field is matched in bands of neighbours in the
//! standings. A band whose best matching has a rematch or a second bye is joined to the next and
//! matched again, until it has none or holds everyone. So both are avoided wherever possible.

use std::cmp::Reverse;

use integer_blossom::min_weight_perfect_matching;
use rand::Rng;
use rand::seq::SliceRandom;

use super::{Draw, Player};

const BAND: usize = 64;

// Each cost outweighs any sum of those below it.
const SECOND_BYE: i128 = 1 << 100;
const REMATCH: i128 = 1 << 80;
const THIRD_EXTRA_SIDE: i128 = 1 << 64;
const BYE_ABOVE_LAST: i128 = 1 << 48;
const SCORE_GAP: i128 = 1 << 16;
const SAME_SIDE_DUE: i128 = 1;

pub fn pair(mut players: Vec<Player>, rng: &mut impl Rng) -> Draw {
    players.shuffle(rng);
    players.sort_by_key(|player| Reverse(player.points));
    players.chunk_by_mut(|a, b| a.points == b.points).for_each(alternate_sides);
    let fewest_byes = players.iter().map(|player| player.byes).min().unwrap_or(0);
    if players.len() % 2 == 1 {
        // The bye is in the last band, which must hold someone who may take it.
        let lowest = players.iter().rposition(|player| player.byes == fewest_byes).unwrap_or(0);
        players[lowest..].rotate_left(1);
    }

    let mut bands: Vec<(usize, Draw)> = Vec::new();
    let (mut start, mut end) = (0, 0);
    while end < players.len() {
        end = if end + 2 * BAND > players.len() { players.len() } else { end + BAND };
        loop {
            let (draw, is_clean) = pair_band(&players[start..end], fewest_byes);
            if is_clean || end - start == players.len() {
                bands.push((start, draw));
                start = end;
            } else if end == players.len() {
                start = bands.pop().map_or(0, |(start, _)| start);
                continue;
            }
            break;
        }
    }
    let (tables, byes): (Vec<_>, Vec<_>) =
        bands.into_iter().map(|(_, d)| (d.tables, d.byes)).unzip();
    Draw { tables: tables.concat(), byes: byes.concat() }
}

/// Spreads those due each side evenly through a score group, so that every band has both.
fn alternate_sides(group: &mut [Player]) {
    let mut seen = [0_usize; 3];
    group.sort_by_cached_key(|player| {
        let seen = &mut seen[(player.lean.signum() + 1) as usize];
        *seen += 1;
        // Those due neither side come last, since they can be paired with anyone left over.
        (player.lean == 0, *seen)
    });
}

/// The best draw, and whether it is free of rematches and second byes.
fn pair_band(players: &[Player], fewest_byes: u8) -> (Draw, bool) {
    let mut scores: Vec<_> = players.iter().map(|player| player.points).collect();
    scores.sort_unstable();
    scores.dedup();
    let groups: Vec<_> =
        players.iter().map(|p| scores.partition_point(|&s| s < p.points) as i128).collect();

    // With an odd number of players, one more vertex stands for the bye.
    let size = players.len().next_multiple_of(2);
    let mut costs = vec![0; size * size];
    for (a, player) in players.iter().enumerate() {
        for b in a + 1..size {
            costs[a * size + b] = match players.get(b) {
                Some(other) => cost(player, other) + (groups[a] - groups[b]).pow(2) * SCORE_GAP,
                None => {
                    i128::from(player.byes - fewest_byes) * SECOND_BYE + groups[a] * BYE_ABOVE_LAST
                }
            };
        }
    }

    let (mut draw, mut is_clean) = (Draw::default(), true);
    let mates = min_weight_perfect_matching(&costs, size);
    for (a, b) in mates.into_iter().enumerate().filter(|(a, b)| a < b) {
        is_clean &= costs[a * size + b] < REMATCH;
        match players.get(b) {
            Some(other) => draw.tables.push(players[a].table_with(other)),
            None => draw.byes.push(players[a].id),
        }
    }
    (draw, is_clean)
}

fn cost(a: &Player, b: &Player) -> i128 {
    // When both are due the same side, the one with the smaller imbalance does not get it.
    let slighted =
        if a.lean.signum() == b.lean.signum() { a.lean.abs().min(b.lean.abs()) } else { 0 };
    let sides = match slighted {
        0 => 0,
        1 => SAME_SIDE_DUE,
        _ => THIRD_EXTRA_SIDE,
    };
    a.meetings(b) as i128 * REMATCH + sides
}
