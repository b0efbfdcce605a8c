//! The cards that lie face down, which only the physical table knows.

use matchbook_core::CardRef;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Card;

#[derive(Default)]
pub(super) struct Piles {
    list: Vec<Card>,
    /// The top card is the last.
    pub deck: Vec<Card>,
    pub hand: Vec<Card>,
    prizes: Vec<Card>,
    /// The Pokémon placed at set-up, the Active one first.
    pub placed: Vec<Card>,
}

impl Piles {
    pub fn new(list: Vec<Card>) -> Self {
        Self { list, ..Self::default() }
    }

    /// Gathers all the cards into a shuffled deck: for a game, a mulligan or a tiebreak.
    pub fn gather(&mut self, rng: &mut ChaCha8Rng) {
        *self = Self::new(std::mem::take(&mut self.list));
        self.deck.clone_from(&self.list);
        self.deck.shuffle(rng);
    }

    pub fn cut(&mut self, piles: u8, rng: &mut ChaCha8Rng) {
        for _ in 1..piles {
            let depth = rng.random_range(0..=self.deck.len());
            self.deck.rotate_left(depth);
        }
    }

    pub fn draw(&mut self, count: u16) -> Vec<Card> {
        let drawn = take_top(&mut self.deck, count);
        self.hand.extend_from_slice(&drawn);
        drawn
    }

    pub fn set_prizes(&mut self, count: u16) {
        self.prizes = take_top(&mut self.deck, count);
    }

    pub fn take_prizes(&mut self, count: u16) -> Vec<Card> {
        let taken = take_top(&mut self.prizes, count);
        self.hand.extend_from_slice(&taken);
        taken
    }

    /// Takes the first such card out of the hand.
    pub fn play(&mut self, wanted: impl Fn(&Card) -> bool) -> Option<Card> {
        let index = self.hand.iter().position(wanted)?;
        Some(self.hand.remove(index))
    }

    /// Moves such a card from the deck to the hand.
    pub fn search(&mut self, wanted: impl Fn(&Card) -> bool) -> Option<Card> {
        let index = self.deck.iter().position(wanted)?;
        let found = self.deck.remove(index);
        self.hand.push(found.clone());
        Some(found)
    }
}

fn take_top(pile: &mut Vec<Card>, count: u16) -> Vec<Card> {
    pile.split_off(pile.len().saturating_sub(count.into()))
}

pub(super) fn refs(cards: &[Card]) -> Vec<CardRef> {
    cards.iter().map(|card| card.id().into()).collect()
}
