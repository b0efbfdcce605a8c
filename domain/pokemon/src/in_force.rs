//! The limits and costs that hold now, whether card text is declared or read. `decide` and `prompt`
//! both ask here, so that they agree.

use matchbook_core::{CardId, Seat, Sight};

use crate::printed::units;
use crate::text::{Board, Placed, Span};
use crate::{InPlay, Modifier, Pokemon};

/// The modifiers on a player or on one of their Pokémon, with the limits that read text lifts.
pub fn modifiers(sight: &Sight<Pokemon>, seat: Seat, pokemon: Option<&InPlay>) -> Vec<Modifier> {
    let declared = sight.table.modifiers(seat, pokemon.map(|it| &it.id));
    let lifted = Board::of(sight).zip(pokemon).map(|(board, it)| board.lifted(Placed { seat, it }));
    declared.chain(lifted.into_iter().flatten()).collect()
}

/// How many times a thing may be done that is allowed once, and once more for each `extra`.
pub fn limit(modifiers: &[Modifier], extra: Modifier) -> usize {
    1 + modifiers.iter().filter(|&&it| it == extra).count()
}

pub fn bench_size(sight: &Sight<Pokemon>, seat: Seat) -> usize {
    match Board::of(sight) {
        Some(board) => board.bench_size(seat).most.try_into().unwrap_or(0),
        None => sight.table.bench_size(seat),
    }
}

/// `stated` stands in for a cost that is not known.
pub fn retreat_cost(sight: &Sight<Pokemon>, seat: Seat, it: &InPlay, stated: Option<u8>) -> Span {
    let cost = match Board::of(sight) {
        Some(board) => board.retreat_cost(Placed { seat, it }),
        None => {
            let declared: Vec<_> = sight.table.modifiers(seat, Some(&it.id)).collect();
            return it.retreat_cost(stated, &declared, sight.cards).map_or(Span::UNKNOWN, Span::of);
        }
    };
    stated.map(Span::of).filter(|stated| cost.contains(stated.most)).unwrap_or(cost)
}

/// The units of Energy that an attached card provides.
pub fn energy_units(
    sight: &Sight<Pokemon>,
    seat: Seat,
    it: &InPlay,
    card: &CardId,
) -> Option<usize> {
    match Board::of(sight) {
        Some(board) => board.provided(Placed { seat, it }, card).units().exact()?.try_into().ok(),
        None => units(card, sight.cards),
    }
}
