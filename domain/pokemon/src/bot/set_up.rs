//! From the shuffle to turning the Pokémon up.

use matchbook_core::Seat;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::board::{Board, is, is_basic};
use super::piles::refs;
use super::{Bot, Card, flip};
use crate::Action;
use crate::facts::Kind;
use crate::table::{BENCH_SIZE, HAND_SIZE, Preparation};

impl Bot {
    /// The action for an offered step, unless the bot has no use for it.
    pub(super) fn set_up(
        &mut self,
        step: &str,
        board: Board,
        rng: &mut ChaCha8Rng,
    ) -> Option<Action> {
        let (seat, side) = (board.seat, board.own());
        let piles = &mut self.piles[seat];
        Some(match (step, side.preparation) {
            ("toss", _) => Action::Toss { seat, call: flip(rng), result: flip(rng), first: None },
            ("choose_first", _) => {
                let first = if rng.random_ratio(3, 4) { seat } else { seat.opponent() };
                Action::ChooseFirst { seat, first }
            }
            ("shuffle", Preparation::Unshuffled) => {
                piles.gather(rng);
                Action::Shuffle { seat }
            }
            ("cut", _) => {
                let count = *[1, 2, 2, 2, 3, 4].choose(rng)?;
                self.piles[seat.opponent()].cut(count, rng);
                Action::Cut { seat, piles: count, shuffled: false }
            }
            ("recut", _) => {
                piles.cut(2, rng);
                Action::Recut { seat, piles: 2 }
            }
            ("draw_hand", preparation) => {
                let unshuffled = preparation == Preparation::Unshuffled;
                if unshuffled {
                    piles.gather(rng);
                }
                let cards = refs(&piles.draw(HAND_SIZE));
                Action::DrawHand { seat, cut: unshuffled.then_some(1), cards }
            }
            ("place" | "mulligan", Preparation::HandDrawn) => self.place(board),
            ("bonus_draw", _) if side.bonus_drawn.is_none() => {
                // A long run of mulligans must not empty the deck.
                let cards = refs(&piles.draw(board.table().bonus_left(seat).min(HAND_SIZE)));
                Action::BonusDraw { seat, count: u8::try_from(cards.len()).ok()?, cards }
            }
            ("reveal", _) => {
                let sides = &board.table().sides;
                let seat = Seat::all(2).find(|&it| sides[it].preparation == Preparation::Placed)?;
                let mut cards = refs(&self.piles[seat].placed).into_iter();
                Action::Reveal { seat: Some(seat), active: cards.next(), bench: cards.collect() }
            }
            _ => return None,
        })
    }

    fn place(&mut self, board: Board) -> Action {
        let (seat, piles) = (board.seat, &mut self.piles[board.seat]);
        let setup = board.sight.setup;
        let fossils_start = setup.options.fossils_start(setup.edition);
        let fossil = |card: &Card| fossils_start && is(card, Kind::Fossil);
        let starters = std::iter::from_fn(|| piles.play(is_basic).or_else(|| piles.play(fossil)));
        piles.placed = starters.take(usize::from(BENCH_SIZE) + 1).collect();
        let mut cards = refs(&piles.placed).into_iter();
        let Some(active) = cards.next() else {
            return Action::Mulligan { seat, cards: refs(&piles.hand) };
        };
        piles.set_prizes(board.table().prize_count.into());
        Action::Place { seat, active: Some(active), bench: cards.collect(), benched: None }
    }
}
