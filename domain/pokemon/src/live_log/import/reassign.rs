//! Gives an effect to the opponent where the table shows that its line names the wrong player.

use matchbook_core::Seat;
use matchbook_pokemon_text::program::Owner;

use super::Importer;
use crate::Zone;
use crate::live_log::routes::Origin;
use crate::live_log::statement::{Lot, Name, Statement as S};

impl Importer<'_, '_> {
    /// The statement as it is about the other player, if it must be.
    pub(super) fn reassigned(&self, said: &S) -> Option<S> {
        let mut said = said.clone();
        let (owner, is_wrong) = match &mut said {
            S::Attach { who: owner, pokemon, .. }
            | S::Devolve { owner, pokemon, .. }
            | S::DiscardFrom { owner, pokemon, .. }
            | S::MoveCounters { owner, pokemon, .. }
            | S::Damage { owner, pokemon, .. }
            | S::Heal { owner, pokemon, .. } => {
                let is_wrong = self.true_owner(*owner, pokemon, false) != *owner;
                (owner, is_wrong)
            }
            S::Move { owner, cards, from, to, .. } => {
                let is_wrong = self.is_the_opponents(*owner, cards, *from.first()?, *to);
                (owner, is_wrong)
            }
            _ => return None,
        };
        *owner = owner.opponent();
        is_wrong.then_some(said)
    }

    /// It is the opponent's Pokémon if the opponent has one of that name, and the owner that the
    /// line names is doubted or has none.
    pub(super) fn true_owner(&self, named: Seat, pokemon: &Name, doubted: bool) -> Seat {
        let other = named.opponent();
        let doubted = doubted || self.named(named, pokemon, None).is_empty();
        if doubted && !self.named(other, pokemon, None).is_empty() { other } else { named }
    }

    fn is_the_opponents(&self, named: Seat, cards: &Lot, origin: Origin, to: Zone) -> bool {
        let other = named.opponent();
        if origin.is_in_play() || origin == Origin::Discard && to == Zone::LostZone {
            return !self.may_hold(named, origin, cards) && self.may_hold(other, origin, cards);
        }
        // Where both players discard down to one size, the opponent does so first.
        let size = |seat| self.side(seat).hand.count();
        let next = self.rest.get(1).filter(|it| it.sub).and_then(|it| match &it.said {
            S::Move { cards, to: Zone::Discard, .. } => Some(cards.count),
            _ => None,
        });
        let left = size(other).checked_sub(cards.count);
        (origin, to, named) == (Origin::Hand, Zone::Discard, self.table().current)
            && self.block.routes.owner(to) == Some(Owner::Both)
            && !self.block.reassigned
            && left.is_some_and(|left| match next {
                Some(own) => size(named).checked_sub(own) == Some(left),
                None => size(named) <= left,
            })
    }
}
