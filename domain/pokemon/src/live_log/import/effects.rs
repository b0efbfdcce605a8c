//! The lines under a play, which become declared effects.

use matchbook_core::{CardRef, Coin, Seat};

use super::Importer;
use crate::live_log::hand;
use crate::live_log::routes::Origin;
use crate::live_log::statement::{Lot, Spot, Statement as S};
use crate::{Action, Effect, Target, Zone};

impl Importer<'_, '_> {
    pub(super) fn effect(&mut self, said: &S) {
        let reassigned = self.reassigned(said);
        self.block.reassigned |= reassigned.is_some();
        let said = reassigned.as_ref().unwrap_or(said);
        let effect = match *said {
            S::Draw { who: seat, ref cards } => {
                self.stock(seat, Zone::Deck, cards.count);
                let (count, cards) = (Some(cards.count), self.cards(&cards.names));
                match self.block.routes.shows_its_finds() {
                    true => shown_find(seat, count, cards),
                    false => Effect::Draw { seat, count, cards },
                }
            }
            S::DrawToBench { who, ref cards } => {
                // The client also calls it drawing when they come from the discard pile.
                let mut from = self.block.routes.origins(Zone::Bench);
                if from.is_empty() {
                    from.extend((!self.block.shuffles()).then_some(Origin::Discard));
                    from.push(Origin::Deck);
                }
                return self.shift(who, cards, &from, Zone::Bench, None);
            }
            S::Place { who, ref card, spot: Spot::Bench, ref from } => {
                return self.shift(who, &Lot::of(card), from, Zone::Bench, None);
            }
            S::Place { who, ref card, ref from, .. } if self.side(who).active.is_none() => {
                self.shift(who, &Lot::of(card), from, Zone::Bench, None);
                let Some(new) = self.side(who).bench.last() else { return };
                return self.send(Action::Promote { seat: who, pokemon: (&new.id).into() });
            }
            S::Attach { who, ref card, ref pokemon, spot, ref from } => {
                let onto = self.target(who, pokemon, Some(spot));
                self.block.subject = self.in_play(who, &onto).map(|it| (who, it.id.clone()));
                let from = self.by_hand_size(who, from);
                return self.shift(who, &Lot::of(card), &from, Zone::Attached, Some(onto));
            }
            S::MoveIntoPlay { owner, ref cards, spot, .. } => {
                return self.move_into_play(owner, cards, spot);
            }
            S::Move { owner, ref cards, to, ref from, .. } => {
                return self.shift(owner, cards, from, to, None);
            }
            S::DiscardFrom { owner, ref pokemon, ref cards, loose: true } => {
                return self.discard_from_any(owner, pokemon, cards);
            }
            S::DiscardFrom { owner, ref pokemon, ref cards, .. } => {
                return self.discard_from(owner, pokemon, cards);
            }
            S::Evolve { who: seat, ref card, ref pokemon, spot, from_deck } => {
                let from = if from_deck { Zone::Deck } else { Zone::Hand };
                self.stock(seat, from, 1);
                let (pokemon, card) = (self.target(seat, pokemon, Some(spot)), self.card(card));
                return self
                    .declare(Effect::Evolve { seat, pokemon, card, from: Some(from) }, true);
            }
            S::Devolve { owner: seat, ref pokemon, spot, to } => {
                Effect::Devolve { seat, pokemon: self.target(seat, pokemon, Some(spot)), to }
            }
            S::Switch { owner: seat, ref pokemon } => {
                Effect::Switch { seat, pokemon: self.target(seat, pokemon, Some(Spot::Bench)) }
            }
            S::Shuffle { who: seat, zone: zone @ Some(_) } => Effect::Shuffle { seat, zone },
            S::Shuffle { zone: None, .. } | S::Choose { .. } | S::Detail => return,
            S::Flip { who: seat, coin } => Effect::Flip { seat, results: vec![coin] },
            S::Flips { who: seat, count, heads } => {
                // The log gives the number of heads, but not the order.
                let flip = |at| if at < heads { Coin::Heads } else { Coin::Tails };
                let results = (0..count).map(flip).collect();
                return self.declare(Effect::Flip { seat, results }, heads % count.max(1) != 0);
            }
            S::Damage { owner: seat, ref pokemon, damage: amount } => {
                let pokemon = self.patient(seat, pokemon, amount.into());
                self.note_damage(seat, &pokemon);
                Effect::Damage { seat, pokemon, amount }
            }
            S::Counters { owner, ref pokemon, count, doubted, .. } => {
                let seat = self.true_owner(owner, pokemon, doubted);
                let other = self.twin(seat, pokemon).filter(|_| doubted);
                let pokemon = self.patient(seat, pokemon, 10 * i32::from(count));
                self.note_damage(seat, &pokemon);
                self.declare(Effect::Counters { seat, pokemon, count }, doubted || seat != owner);
                let other =
                    other.map(|pokemon| Effect::Counters { seat: seat.opponent(), pokemon, count });
                return other.into_iter().for_each(|it| self.or_effect(it));
            }
            S::MoveCounters {
                owner: seat,
                ref pokemon,
                count,
                other_owner,
                ref other,
                doubted,
            } => {
                let to_seat = self.true_owner(other_owner, other, doubted);
                let pokemon = self.patient(seat, pokemon, -10 * i32::from(count));
                let (to_pokemon, to_seat) =
                    (self.patient(to_seat, other, 10 * i32::from(count)), Some(to_seat));
                let effect = Effect::MoveCounters { seat, pokemon, count, to_seat, to_pokemon };
                return self.declare(effect, doubted || to_seat != Some(other_owner));
            }
            S::Heal { owner: seat, ref pokemon, damage: amount } => Effect::Heal {
                seat,
                pokemon: self.patient(seat, pokemon, -i32::from(amount)),
                amount,
            },
            S::ConditionDamage { owner: seat, count, .. } => {
                Effect::Counters { seat, pokemon: Default::default(), count }
            }
            S::Afflict { owner: seat, condition } => {
                Effect::Condition { seat, condition, counters: None }
            }
            // Evolving and leaving the Active Spot have cleared it already.
            S::Recover { owner: seat, condition } => match &self.side(seat).active {
                Some(active) if condition.is_none_or(|condition| active.is(condition)) => {
                    Effect::Recover { seat, condition }
                }
                _ => return,
            },
            S::Hit { .. }
            | S::Use { .. }
            | S::Play { .. }
            | S::Stadium { .. }
            | S::Activate { .. }
            | S::Unnamed
            | S::KnockOut { .. }
            | S::Prizes { .. }
            | S::NowActive { .. }
            | S::Retreat { to: Some(_), .. }
            | S::EndTurn { .. } => return self.play(said),
            _ => return self.gap("The line is out of place.", Default::default()),
        };
        self.declare(effect, false);
    }

    pub(super) fn declare(&mut self, effect: Effect, inferred: bool) {
        // A read text says where the cards came from, and judges the owners that were guessed.
        if self.block.routes.is_read {
            return self.add_effect(effect);
        }
        let (seat, effects) = (self.table().current, vec![effect]);
        if self.block.unexplained && self.in_checkup {
            return self.send(Action::Checkup { seat, effects });
        }
        let inferred = inferred || self.block.unexplained || self.block.reassigned;
        let source = self.block.source.clone();
        self.send(Action::Effects { seat, source, effects, inferred });
    }

    fn note_damage(&mut self, seat: Seat, pokemon: &Target) {
        self.block.damaged.extend(self.in_play(seat, pokemon).map(|it| (seat, it.id.clone())));
    }

    /// Uses later lines to decide, where they can, whether an attached card came from the hand.
    fn by_hand_size(&self, seat: Seat, origins: &[Origin]) -> Vec<Origin> {
        let size = self.side(seat).hand.count();
        let others = origins.iter().copied().filter(|&it| it != Origin::Hand);
        match [true, false].map(|from_hand| hand::discrepancy(seat, size, self.rest, from_hand)) {
            _ if origins.len() < 2 || !origins.contains(&Origin::Hand) => origins.to_vec(),
            [0, (1..)] => [Origin::Hand].into_iter().chain(others).collect(),
            [(1..), 0] => others.collect(),
            _ => origins.to_vec(),
        }
    }
}

fn shown_find(seat: Seat, count: Option<u16>, cards: Vec<CardRef>) -> Effect {
    Effect::Move {
        seat,
        from: Zone::Deck,
        to: Zone::Hand,
        count,
        all: false,
        cards,
        shown: true,
        from_pokemon: None,
        to_pokemon: None,
        attach_as: None,
    }
}
