use std::sync::Arc;

use serde::Serialize;
use smol_str::SmolStr;
use utoipa::ToSchema;

use super::{Card, CardId};

/// A hand, deck or other hidden zone as one viewer knows it: cards that are certainly there,
/// and a number of unknown ones.
///
/// The count is public and the same for every viewer. Cards compare by name, because a sender
/// may give the printing for one play and only the name for the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HiddenZone {
    /// Shared, since a table is copied for each action and most piles stay as they were.
    known: Arc<Vec<(CardId, SmolStr)>>,
    unknown: u16,
}

/// A hidden zone as the viewer knows it.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct HiddenZoneView {
    pub count: u16,
    /// The cards that the viewer knows to be among them.
    pub known: Vec<CardId>,
}

impl HiddenZone {
    pub fn of_unknown(count: u16) -> Self {
        Self { known: Arc::default(), unknown: count }
    }

    pub fn count(&self) -> u16 {
        u16::try_from(self.known.len()).unwrap_or(u16::MAX).saturating_add(self.unknown)
    }

    pub fn unknown(&self) -> u16 {
        self.unknown
    }

    pub fn known(&self) -> impl Iterator<Item = &CardId> + Clone {
        self.known.iter().map(|(id, _)| id)
    }

    pub fn known_copies<F>(&self, card: &Card<F>) -> usize {
        self.known.iter().filter(|(_, key)| key == card.key()).count()
    }

    /// Whether some assignment of the unknown cards puts all of these here at once.
    pub fn may_hold<F>(&self, cards: &[Card<F>]) -> bool {
        let mut rest = self.known.to_vec();
        let missing = cards.iter().filter(|card| !take(&mut rest, card)).count();
        missing <= usize::from(self.unknown)
    }

    pub fn add<F>(&mut self, card: &Card<F>) {
        Arc::make_mut(&mut self.known).push((card.id().clone(), card.key().clone()));
    }

    pub fn add_unknown(&mut self, count: u16) {
        self.unknown = self.unknown.saturating_add(count);
    }

    /// A card leaves, and the viewer sees which.
    pub fn remove<F>(&mut self, card: &Card<F>) {
        if take(Arc::make_mut(&mut self.known), card) {
            return;
        }
        if self.unknown == 0 {
            // The card was not thought to be here, so what is known of this zone cannot be trusted.
            self.forget();
        }
        self.unknown = self.unknown.saturating_sub(1);
    }

    /// Removes cards that the viewer does not see. Any of them may have been a known card, so a
    /// name stays known only if it had more than `count` copies.
    pub fn remove_unknown(&mut self, count: u16) {
        let left = self.count().saturating_sub(count);
        let stays = |&(index, card): &(usize, &(CardId, SmolStr))| {
            let earlier = self.known[..index].iter().filter(|(_, key)| *key == card.1).count();
            earlier >= usize::from(count)
        };
        let known = self.known.iter().enumerate().filter(stays).map(|(_, card)| card.clone());
        self.known = Arc::new(known.collect());
        self.unknown = 0;
        self.unknown = left.saturating_sub(self.count());
    }

    /// Moves cards unseen into another zone. Moving all of them keeps what is known.
    pub fn move_unseen(&mut self, count: u16, to: &mut HiddenZone) {
        if count >= self.count() {
            Arc::make_mut(&mut to.known).append(Arc::make_mut(&mut self.known));
            to.add_unknown(std::mem::take(&mut self.unknown));
        } else {
            self.remove_unknown(count);
            to.add_unknown(count);
        }
    }

    /// The viewer sees that these cards are here, without their leaving.
    pub fn reveal<F>(&mut self, cards: &[Card<F>]) {
        let shown = &cards[..cards.len().min(self.count().into())];
        if !self.may_hold(shown) {
            self.forget();
        }
        shown.iter().for_each(|card| self.remove(card));
        shown.iter().for_each(|card| self.add(card));
    }

    pub fn forget(&mut self) {
        *self = Self::of_unknown(self.count());
    }

    pub fn view(&self) -> HiddenZoneView {
        HiddenZoneView { count: self.count(), known: self.known().cloned().collect() }
    }
}

fn take<F>(known: &mut Vec<(CardId, SmolStr)>, card: &Card<F>) -> bool {
    let printing = known.iter().position(|(id, _)| id == card.id());
    let found = printing.or_else(|| known.iter().position(|(_, key)| key == card.key()));
    found.map(|index| known.remove(index)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(name: &str) -> Card<()> {
        Card::named(name)
    }

    fn hand(known: &[&str], unknown: u16) -> HiddenZone {
        let mut hand = HiddenZone::of_unknown(unknown);
        known.iter().for_each(|name| hand.add(&card(name)));
        hand
    }

    #[test]
    fn an_unseen_card_leaving_weakens_knowledge() {
        let mut zone = hand(&["a", "a", "b"], 1);
        zone.remove_unknown(1);
        assert_eq!(zone, hand(&["a"], 2));
    }

    #[test]
    fn each_unknown_card_can_stand_for_one_card() {
        let zone = hand(&["a"], 1);
        assert!(zone.may_hold(&[card("A"), card("b")]));
        assert!(!zone.may_hold(&[card("b"), card("c")]));
    }

    #[test]
    fn a_card_that_cannot_be_there_still_leaves() {
        let mut zone = hand(&["a", "b"], 0);
        zone.remove(&card("c"));
        assert_eq!(zone, hand(&[], 1));
    }

    #[test]
    fn moving_a_whole_zone_keeps_what_is_known() {
        let (mut from, mut to) = (hand(&["a"], 1), hand(&[], 3));
        from.move_unseen(2, &mut to);
        assert_eq!((from, to), (hand(&[], 0), hand(&["a"], 4)));
    }

    #[test]
    fn revealing_counts_a_known_card_once() {
        let mut zone = hand(&["a"], 2);
        zone.reveal(&[card("a"), card("b")]);
        assert_eq!(zone, hand(&["a", "b"], 1));
    }
}
