//! The part of a move that nobody has stated: it is derived, or else asked for.

use matchbook_pokemon_text::program::Filter;

use super::{Move, Taken};
use crate::decide::new_id;
use crate::event::{DrawReason, Movement};
use crate::text::run::stock::{Item, Want};
use crate::text::run::{Ask, CardsAsked, Flow, Machine};
use crate::text::span::Span;
use crate::{Attachment, Event, Kind, PokemonRef, Zone};

impl Machine<'_, '_> {
    /// The open cards that the move could still take.
    fn options(&self, step: &Move) -> Vec<Item> {
        let (filter, mut items) = (step.filter(), step.stock.items.clone());
        for taken in &step.taken {
            let at = items
                .iter()
                .position(|it| Some(&it.card) == taken.card.as_ref() && it.holder == taken.giver);
            items.drain(at.map_or(0..0, |at| at..at + 1));
        }
        let giver = step
            .taken
            .first()
            .and_then(|it| it.giver.as_ref())
            .filter(|_| step.stock.from_one_giver);
        items.retain(|it| {
            giver.is_none_or(|giver| it.holder.as_ref() == Some(giver))
                && (step.evolves || self.item_fits(it, &filter) != Some(false))
        });
        items
    }

    /// Derives the rest of the move, if it leaves no choice and shows no card that has no name yet.
    pub(super) fn derive_move(&mut self, step: &mut Move, left: Span) -> bool {
        let (Some(count), Ok(length)) = (left.exact(), usize::try_from(left.most)) else {
            return false;
        };
        let (seat, from, to) = (step.stock.seat, step.stock.zone, step.to);
        let mut movement = Movement {
            seat,
            from,
            to,
            count: count.try_into().unwrap_or(u16::MAX),
            cards: Vec::new(),
            from_pokemon: None,
            to_pokemon: None,
            attach_as: None,
        };
        let unnamed = || Taken { card: None, giver: None, receiver: None, fits: Vec::new() };
        if step.stock.items.is_empty() && from.is_hidden() && to.is_hidden() && !step.shown {
            self.derive(match (from, to) {
                (Zone::DeckTop, Zone::Hand) => {
                    Event::Drew { seat, count: movement.count, reason: DrawReason::Effect }
                }
                _ => Event::Moved(movement),
            });
            step.taken.extend(std::iter::repeat_with(unnamed).take(length));
            return true;
        }
        let options = self.options(step);
        let filter = step.filter();
        let is_forced = options.len() == length
            || options.len() > length && options.iter().all(|it| *it == options[0]);
        let is_sure = step.stock.unseen.most == 0
            && options.iter().all(|it| self.item_fits(it, &filter) == Some(true));
        if !is_forced
            || !is_sure
            || step.receivers.len() > 1
            || step.evolves
            || step.wants.len() > 1 && options.len() > length
        {
            return false;
        }
        let options = &options[..length];
        let together = |a: &Item, b: &Item| {
            a.holder == b.holder && !matches!(to, Zone::Attached | Zone::Bench)
        };
        for items in options.chunk_by(together) {
            let (first, mut receiver) = (&items[0], step.receivers.first().cloned());
            movement.seat = first.seat;
            let is_tool = self
                .cards
                .facts(&first.card)
                .is_some_and(|it| !it.kind.is_some_and(Kind::is_energy));
            let event = if to == Zone::Bench {
                let pokemon =
                    new_id(&mut self.table.sides[seat].ids.clone(), &self.cards.get(&first.card));
                receiver = Some(PokemonRef::new(seat, &pokemon));
                Event::Benched { seat, pokemon, card: first.card.clone(), from: Some(from) }
            } else {
                Event::Moved(Movement {
                    count: items.len().try_into().unwrap_or(u16::MAX),
                    cards: items.iter().map(|it| it.card.clone()).collect(),
                    from_pokemon: first.holder.as_ref().map(|it| it.id.clone()),
                    to_pokemon: receiver.as_ref().map(|it| it.id.clone()),
                    attach_as: receiver
                        .as_ref()
                        .map(|_| if is_tool { Attachment::Tool } else { Attachment::Energy }),
                    ..movement.clone()
                })
            };
            self.derive(event);
            let taken = |it: &Item| Taken {
                card: Some(it.card.clone()),
                giver: it.holder.clone(),
                receiver: receiver.clone(),
                ..unnamed()
            };
            step.taken.extend(items.iter().map(taken));
        }
        true
    }

    pub(super) fn ask_for_cards(&self, step: &Move, left: Span, is_spread: bool) -> Flow {
        let stock = &step.stock;
        let options = self.options(step);
        let is_open = stock.unseen.most == 0;
        let gives = |giver: &&PokemonRef| {
            !is_open || options.iter().any(|it| it.holder.as_ref() == Some(giver))
        };
        let receiver =
            step.taken.first().and_then(|it| it.receiver.clone()).filter(|_| step.to_one_receiver);
        // A want that is used up is no longer offered.
        let has_room = |(at, _): &(usize, &Want)| {
            step.has_place_for(&(0..step.wants.len()).map(|it| it == *at).collect::<Vec<_>>())
        };
        let wants =
            step.wants.iter().enumerate().filter(has_room).map(|(_, want)| want.filter.clone());
        let filter =
            if step.wants.len() == 1 { step.filter() } else { Filter::Or(wants.collect()) };
        let taken = step.taken.iter().filter_map(|it| self.cards.facts(it.card.as_ref()?));
        let types = taken.filter_map(|it| it.provides.as_ref().or(it.types.as_ref())).flatten();
        let filter = match Vec::from_iter(types.map(|&it| Filter::Type(it))) {
            used if used.is_empty() || !step.different_types => filter,
            used => Filter::And(vec![filter, Filter::Not(Box::new(Filter::Or(used)))]),
        };
        self.ask(Ask::Cards(Box::new(CardsAsked {
            seat: stock.seat,
            from: stock.zone,
            to: step.to,
            givers: stock.givers.iter().filter(gives).cloned().collect(),
            receivers: receiver.map_or_else(|| step.receivers.clone(), |only| vec![only]),
            evolves: step.evolves,
            shown: step.shown,
            count: if is_spread { Span::new(left.least.min(1), left.most) } else { left },
            options: is_open.then(|| options.iter().map(|it| it.card.clone()).collect()),
            filter,
            kinds: step.wants.iter().map(|want| (want.filter.clone(), want.count.most)).collect(),
            different_types: step.different_types,
            scope: self.scope.clone(),
        })))
    }
}
