//! The cards that a player may hold, as far as the viewer can tell.

use std::cmp::Reverse;

use matchbook_core::{Card, CardId, InputKind, Seat, Sight};

use crate::facts::Facts;
use crate::{InPlay, StarWars, Zone};

pub(super) struct Hand {
    /// The known ones first, and then those with the most copies unseen.
    cards: Vec<Card<Facts>>,
    /// Without a deck list, an unknown card may be any card.
    is_open: bool,
}

impl Hand {
    pub fn of(sight: &Sight<StarWars>, seat: Seat) -> Self {
        let hand = sight.table.sides[seat].pile(Zone::Hand);
        Self::new(sight, seat, hand.known(), hand.unknown() > 0)
    }

    /// The same for the player's face-down cards.
    pub fn face_down(sight: &Sight<StarWars>, seat: Seat) -> Self {
        let slots = &sight.table.sides[seat].face_down;
        let has_unknown = slots.iter().any(|it| it.card.is_none());
        Self::new(sight, seat, slots.iter().flat_map(|it| &it.card), has_unknown)
    }

    fn new<'a>(
        sight: &Sight<StarWars>,
        seat: Seat,
        known: impl Iterator<Item = &'a CardId>,
        has_unknown: bool,
    ) -> Self {
        let mut cards: Vec<_> = known.map(|id| sight.cards.get(id)).collect();
        cards.sort_by(|one, other| one.id().cmp(other.id()));
        cards.dedup_by(|one, other| one.id() == other.id());
        if has_unknown {
            for card in unseen(sight, seat) {
                if cards.iter().all(|it| it.key() != card.key()) {
                    cards.push(card);
                }
            }
        }
        Self { cards, is_open: has_unknown && sight.decks[seat].is_none() }
    }

    /// The cards whose facts are known and fit.
    pub fn surely(&self, fits: impl Fn(&Card<Facts>, &Facts) -> bool) -> Option<InputKind> {
        let suggestions = self.ids(|card| card.facts().is_some_and(|facts| fits(card, facts)));
        (!suggestions.is_empty()).then_some(InputKind::Card { suggestions })
    }

    /// The cards that may fit. It is `None` if none can.
    pub fn perhaps(&self, fits: impl Fn(&Card<Facts>, &Facts) -> bool) -> Option<Vec<CardId>> {
        let suggestions = self.ids(|card| card.facts().is_none_or(|facts| fits(card, facts)));
        (self.is_open || !suggestions.is_empty()).then_some(suggestions)
    }

    pub fn one(&self, fits: impl Fn(&Card<Facts>, &Facts) -> bool) -> Option<InputKind> {
        self.perhaps(fits).map(|suggestions| InputKind::Card { suggestions })
    }

    fn ids(&self, fits: impl Fn(&Card<Facts>) -> bool) -> Vec<CardId> {
        self.cards.iter().filter(|card| fits(card)).map(|card| card.id().clone()).collect()
    }
}

/// The listed cards of which some copy has not been seen, those with the most first.
fn unseen(sight: &Sight<StarWars>, seat: Seat) -> Vec<Card<Facts>> {
    let Some(deck) = &sight.decks[seat] else { return Vec::new() };
    let side = &sight.table.sides[seat];
    let piled = Zone::ALL.iter().flat_map(|&zone| side.pile(zone).known());
    let seen = (piled.chain(sight.table.owned_by(seat).flat_map(InPlay::cards)))
        .chain(side.face_down.iter().flat_map(|it| &it.card));
    let seen: Vec<_> = seen.map(|id| sight.cards.get(id).key().clone()).collect();
    let left = |card: &Card<Facts>| {
        let gone = seen.iter().filter(|key| *key == card.key()).count();
        (deck.copies_of(card) as usize).saturating_sub(gone)
    };
    let mut cards: Vec<_> = deck.entries.iter().map(|it| (left(&it.card), &it.card)).collect();
    cards.sort_by_key(|(left, _)| Reverse(*left));
    cards.into_iter().filter(|(left, _)| *left > 0).map(|(_, card)| card.clone()).collect()
}
