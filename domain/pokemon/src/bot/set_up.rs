//! From the shuffle to turning the Pokémon up.

use matchbook_core::{CardRef, Seat};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::board::{Board, is, is_basic};
use super::flip;
use super::piles::refs;
use crate::facts::Kind;
use crate::table::{BENCH_SIZE, HAND_SIZE, Preparation};
use crate::{Action, Zone};

/// The action for an offered step, unless the bot has no use for it.
pub(super) fn step(step: &str, board: Board, rng: &mut ChaCha8Rng) -> Option<Action> {
    let (seat, side) = (board.seat, board.own());
    let top = |count: u16| refs(board.piles.first(seat, Zone::Deck, count.into()));
    Some(match (step, side.preparation) {
        ("toss", _) => Action::Toss { seat, call: flip(rng), result: flip(rng), first: None },
        ("choose_first", _) => {
            let first = if rng.random_ratio(3, 4) { seat } else { seat.opponent() };
            Action::ChooseFirst { seat, first }
        }
        ("shuffle", Preparation::Unshuffled) => Action::Shuffle { seat },
        ("cut", _) => {
            Action::Cut { seat, piles: *[1, 2, 2, 2, 3, 4].choose(rng)?, shuffled: false }
        }
        ("recut", _) => Action::Recut { seat, piles: 2 },
        ("draw_hand", preparation) => {
            let cut = (preparation == Preparation::Unshuffled).then_some(1);
            Action::DrawHand { seat, cut, cards: top(HAND_SIZE) }
        }
        ("place" | "mulligan", Preparation::HandDrawn) => place(board),
        ("bonus_draw", _) if side.bonus_drawn.is_none() => {
            // A long run of mulligans must not empty the deck.
            let cards = top(board.table().bonus_left(seat).min(HAND_SIZE));
            Action::BonusDraw { seat, count: u8::try_from(cards.len()).ok()?, cards }
        }
        ("reveal", _) => {
            let sides = &board.table().sides;
            let seat = Seat::all(2).find(|&it| sides[it].preparation == Preparation::Placed)?;
            let mut cards = sides[seat].face_down.iter().flatten().map(CardRef::from);
            Action::Reveal { seat: Some(seat), active: cards.next(), bench: cards.collect() }
        }
        _ => return None,
    })
}

fn place(board: Board) -> Action {
    let (seat, hand, setup) = (board.seat, board.hand(), board.sight.setup);
    let fossils_start = setup.options.fossils_start(setup.edition);
    let fossils = hand.iter().filter(|card| fossils_start && is(card, Kind::Fossil));
    let starters = hand.iter().filter(|card| is_basic(card)).chain(fossils);
    let mut cards = refs(starters.take(usize::from(BENCH_SIZE) + 1)).into_iter();
    match cards.next() {
        None => Action::Mulligan { seat, cards: refs(hand) },
        active => Action::Place { seat, active, bench: cards.collect(), benched: None },
    }
}
