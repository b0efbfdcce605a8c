//! The cards that lie face down, which only the physical table knows. They follow the events, so
//! they are right whether a player or a card's text moved them.

use matchbook_core::{CardId, CardRef, Cards, PerSeat, Seat};
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Card;
use crate::{Event, Facts, Secret, Table, Zone, evolve};

pub(super) struct Piles {
    sides: PerSeat<FaceDown>,
    /// The record's table before the next event, which says what a Pokémon takes out of play.
    table: Table,
}

/// The top card of a pile is its last.
#[derive(Default)]
struct FaceDown {
    list: Vec<Card>,
    deck: Vec<Card>,
    hand: Vec<Card>,
    prizes: Vec<Card>,
}

impl Piles {
    pub fn new(table: &Table, list: impl Fn(Seat) -> Vec<Card>, rng: &mut ChaCha8Rng) -> Self {
        let mut sides =
            PerSeat::new(2, |seat| FaceDown { list: list(seat), ..FaceDown::default() });
        sides.iter_mut().for_each(|side| side.gather(rng));
        Self { sides, table: table.clone() }
    }

    /// It is empty for a zone that is not hidden.
    pub fn of(&self, seat: Seat, zone: Zone) -> &[Card] {
        let side = &self.sides[seat];
        match zone.pile() {
            Zone::Deck => &side.deck,
            Zone::Hand => &side.hand,
            Zone::Prizes => &side.prizes,
            _ => &[],
        }
    }

    /// The cards that come off the pile first.
    pub fn first(&self, seat: Seat, zone: Zone, count: usize) -> &[Card] {
        let pile = self.of(seat, zone);
        let count = count.min(pile.len());
        if zone == Zone::DeckBottom { &pile[..count] } else { &pile[pile.len() - count..] }
    }

    pub fn follow(
        &mut self,
        event: &Event,
        secret: Option<&Secret>,
        cards: &Cards<Facts>,
        rng: &mut ChaCha8Rng,
    ) {
        let hidden = secret.map_or(&[][..], |secret| &secret.cards);
        let Self { sides, table } = self;
        let one = std::slice::from_ref;
        match *event {
            Event::Shuffled { seat, zone } => {
                let pile = sides[seat].pile(zone.unwrap_or(Zone::Deck));
                pile.into_iter().for_each(|pile| pile.shuffle(rng));
            }
            Event::Mulligan { seat, .. } => sides[seat].gather(rng),
            Event::TiebreakBegan { .. } => sides.iter_mut().for_each(|side| side.gather(rng)),
            Event::Drew { seat, count, .. } => {
                sides[seat].shift(Zone::Deck, Zone::Hand, count, hidden, cards);
            }
            Event::PrizesSet { seat, count } => {
                sides[seat].shift(Zone::Deck, Zone::Prizes, count, &[], cards);
            }
            Event::PrizesTaken { seat, count } => {
                sides[seat].shift(Zone::Prizes, Zone::Hand, count, hidden, cards);
            }
            Event::Moved(ref it) => {
                let named = if it.cards.is_empty() { hidden } else { &it.cards };
                sides[it.seat].shift(it.from, it.to, it.count, named, cards);
            }
            Event::Placed { seat, .. } => sides[seat].take(Zone::Hand, hidden),
            Event::EnergyAttached { seat, ref card, .. }
            | Event::ToolAttached { seat, ref card, .. }
            | Event::TrainerPlayed { seat, ref card, .. } => {
                sides[seat].take(Zone::Hand, one(card))
            }
            Event::Benched { seat, ref card, from, .. }
            | Event::Evolved { seat, ref card, from, .. } => {
                sides[seat].take(from.unwrap_or(Zone::Hand), one(card));
            }
            Event::Devolved { seat, ref pokemon, to } => {
                let top = table.sides[seat].pokemon(pokemon).map(|it| cards.get(&it.card));
                sides[seat].put(to, top);
            }
            Event::Exchanged { seat, ref pokemon, ref card, from, to } => {
                let top = table.sides[seat].pokemon(pokemon).map(|it| cards.get(&it.card));
                sides[seat].take(from, one(card));
                sides[seat].put(to, top);
            }
            Event::Returned { seat, ref pokemon, to, attached_to } => {
                if let Some(it) = table.sides[seat].pokemon(pokemon) {
                    sides[seat].put(to, it.stages().map(|card| cards.get(card)));
                    sides[seat].put(attached_to, it.attached().map(|card| cards.get(card)));
                }
            }
            _ => {}
        }
        evolve::evolve(table, event, secret, cards);
    }
}

impl FaceDown {
    /// Gathers all the cards into a shuffled deck: for a game, a mulligan or a tiebreak.
    fn gather(&mut self, rng: &mut ChaCha8Rng) {
        let list = std::mem::take(&mut self.list);
        *self = Self { deck: list.clone(), list, ..Self::default() };
        self.deck.shuffle(rng);
    }

    fn pile(&mut self, zone: Zone) -> Option<&mut Vec<Card>> {
        match zone.pile() {
            Zone::Deck => Some(&mut self.deck),
            Zone::Hand => Some(&mut self.hand),
            Zone::Prizes => Some(&mut self.prizes),
            _ => None,
        }
    }

    /// Moves the named cards, and the rest of `count` from the end of the pile.
    fn shift(&mut self, from: Zone, to: Zone, count: u16, named: &[CardId], cards: &Cards<Facts>) {
        self.take(from, named);
        let mut moving: Vec<_> = named.iter().map(|card| cards.get(card)).collect();
        if let Some(pile) = self.pile(from) {
            let more = usize::from(count).saturating_sub(named.len()).min(pile.len());
            let start = if from == Zone::DeckBottom { 0 } else { pile.len() - more };
            moving.extend(pile.drain(start..start + more));
        }
        self.put(to, moving);
    }

    fn take(&mut self, zone: Zone, named: &[CardId]) {
        let Some(pile) = self.pile(zone) else { return };
        for card in named {
            let mut copies = (0..pile.len()).filter(|&at| pile[at].id() == card);
            let nearest = if zone == Zone::DeckBottom { copies.next() } else { copies.next_back() };
            if let Some(at) = nearest {
                pile.remove(at);
            }
        }
    }

    fn put(&mut self, zone: Zone, cards: impl IntoIterator<Item = Card>) {
        let Some(pile) = self.pile(zone) else { return };
        let at = if zone == Zone::DeckBottom { 0 } else { pile.len() };
        pile.splice(at..at, cards);
    }
}

pub(super) fn refs<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Vec<CardRef> {
    cards.into_iter().map(|card| card.id().into()).collect()
}
