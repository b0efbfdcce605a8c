//! Single elimination. Neighbouring winners meet, with no reseeding.

use std::collections::HashSet;

use super::Draw;
use crate::{EntrantId, Pairings, Tournament};

/// The next round for one division, whose `seeds` have played the rounds in `earlier`. It is
/// empty once there is a winner. Those who are `staying` have begun the round, and are drawn even
/// if they have left since.
pub fn pair(
    tournament: &Tournament,
    seeds: &[EntrantId],
    earlier: &[&Pairings],
    staying: &HashSet<EntrantId>,
) -> Draw {
    let table_size = usize::from(tournament.settings.table_size);
    let mut groups = first_groups(seeds, table_size);
    for (round, pairings) in earlier.iter().enumerate() {
        let through = groups.iter().map(|group| match earlier.get(round + 1) {
            // Staff may have kept a bracket against the results, so follow who did play on.
            Some(next) => next.present().find(|id| group.contains(id)),
            None => going_on(tournament, group, pairings, staying),
        });
        let through: Vec<_> = through.collect();
        groups =
            through.chunks(table_size).map(|g| g.iter().flatten().copied().collect()).collect();
    }
    let mut draw = Draw::default();
    if groups.iter().flatten().count() > 1 {
        for mut group in groups {
            group.retain(|&id| tournament.is_active(id) || staying.contains(&id));
            draw.add(group);
        }
    }
    draw
}

/// For a top 8 at tables of two: 1 and 8, 5 and 4, 3 and 6, 7 and 2. The best seeds get any byes.
fn first_groups(seeds: &[EntrantId], table_size: usize) -> Vec<Vec<EntrantId>> {
    if table_size > 2 {
        let mut groups = vec![Vec::new(); seeds.len().div_ceil(table_size)];
        let there_and_back = (0..groups.len()).chain((0..groups.len()).rev()).cycle();
        there_and_back.zip(seeds).for_each(|(group, &id)| groups[group].push(id));
        return groups;
    }
    let mut order = vec![0];
    while order.len() < seeds.len() {
        let last = 2 * order.len() - 1;
        let pairs = order.iter().enumerate();
        order = pairs
            .flat_map(|(n, &s)| if n % 2 == 0 { [s, last - s] } else { [last - s, s] })
            .collect();
    }
    order
        .chunks(2)
        .map(|pair| pair.iter().filter_map(|&s| seeds.get(s).copied()).collect())
        .collect()
}

/// When a winner is disqualified between rounds, their last opponent advances instead.
fn going_on(
    tournament: &Tournament,
    group: &[EntrantId],
    round: &Pairings,
    staying: &HashSet<EntrantId>,
) -> Option<EntrantId> {
    let Some(table) = round.tables.iter().find(|t| t.seats.iter().any(|id| group.contains(id)))
    else {
        return round.byes.iter().copied().find(|id| group.contains(id));
    };
    let winner = tournament.entrant(tournament.winner(table)?)?;
    let is_replaced = winner.participation.is_disqualified() && !staying.contains(&winner.id);
    match table.seats[..] {
        [a, b] if is_replaced => Some(if a == winner.id { b } else { a }),
        _ => Some(winner.id),
    }
}
