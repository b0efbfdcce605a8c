//! The steps that move cards. A move first takes what was `stated`, and then settles the `rest`.

mod rest;
mod stated;

use matchbook_core::CardId;
use matchbook_pokemon_text::program::{
    Amount, Cards, Count, Destination, Filter, Owner, Pile, Place, Pokemon,
};

use super::stock::{Item, Stock, Want};
use super::{Flow, Machine, Mode};
use crate::text::scope::Lot;
use crate::text::span::Span;
use crate::{PokemonRef, Zone};

/// One move of cards, as far as it has got.
struct Move {
    stock: Stock,
    wants: Vec<Want>,
    different_types: bool,
    shown: bool,
    to: Zone,
    receivers: Vec<PokemonRef>,
    to_one_receiver: bool,
    evolves: bool,
    /// The most cards that the destination has room for.
    room: Span,
    taken: Vec<Taken>,
    last: Option<usize>,
    is_blamed: bool,
}

struct Taken {
    card: Option<CardId>,
    giver: Option<PokemonRef>,
    receiver: Option<PokemonRef>,
    /// For each want, whether the card can be counted for it.
    fits: Vec<bool>,
}

impl Move {
    fn quota(&self) -> Span {
        self.wants.iter().map(|want| want.count).sum::<Span>().capped(self.room)
    }

    fn count(&self) -> i32 {
        Span::of(self.taken.len()).most
    }

    fn filter(&self) -> Filter {
        match &self.wants[..] {
            [only] => only.filter.clone(),
            all => Filter::Or(all.iter().map(|want| want.filter.clone()).collect()),
        }
    }

    /// Whether each card can be counted for a want of its own.
    fn has_place_for(&self, fits: &[bool]) -> bool {
        fn assign(cards: &[&[bool]], room: &mut [i32]) -> bool {
            let Some((first, rest)) = cards.split_first() else { return true };
            (0..room.len()).any(|want| {
                let is_free = first[want] && room[want] > 0;
                room[want] -= 1;
                let works = is_free && assign(rest, room);
                room[want] += 1;
                works
            })
        }
        let cards: Vec<_> = self.taken.iter().map(|it| &it.fits[..]).chain([fits]).collect();
        let mut room: Vec<_> = self.wants.iter().map(|want| want.count.most).collect();
        self.count() < self.quota().most
            && (cards.len() > 12 && fits.contains(&true) || assign(&cards, &mut room))
    }
}

impl<'c> Machine<'_, 'c> {
    pub(super) fn draw(&mut self, count: &Count) -> Flow {
        let cards = Cards::new(Place::DeckTop(Owner::You), count.clone(), Filter::Any);
        self.transfer(&cards, &Destination::Pile(Pile::Hand), false)
    }

    pub(super) fn move_cards(&mut self, cards: &'c Cards, to: &Destination) -> Flow {
        if cards.from != Place::Found {
            return self.transfer(cards, to, false);
        }
        let Some(found) = self.bound.found else {
            (self.scope.done, self.scope.moved) = (Span::ZERO, Lot::default());
            return Ok(());
        };
        let mut search = found.cards.clone();
        let takes_all = matches!(cards.wanted[..], [(Count::All, Filter::Any)]);
        if !takes_all || found.taken > 0 {
            let most = search
                .wanted
                .iter()
                .map(|(count, _)| self.bounds(count, Span::UNKNOWN).most)
                .sum::<i32>();
            let left = Count::UpTo(Amount::Number(most - found.taken));
            let kinds =
                Filter::Or(search.wanted.iter().map(|(_, filter)| filter.clone()).collect());
            let narrowed = |(count, filter): &(Count, Filter)| {
                (
                    if *count == Count::All { left.clone() } else { count.clone() },
                    Filter::And(vec![kinds.clone(), filter.clone()]),
                )
            };
            search.wanted = cards.wanted.iter().map(narrowed).collect();
        }
        // The cards are those of the player who searched, even if the other one now moves them.
        let you = self.scope.you;
        if you != found.by {
            search.from = mirrored(search.from);
        }
        self.transfer(&search, to, found.shown)?;
        self.bound.found.iter_mut().for_each(|found| found.taken += self.scope.moved.count);
        Ok(())
    }

    fn transfer(&mut self, cards: &Cards, to: &Destination, shown: bool) -> Flow {
        let (mut moved, mut moved_to, mut that) = (Lot::default(), Vec::new(), Vec::new());
        for mut stock in self.stocks(&cards.from)? {
            for barred in self.bound.moved_to.iter().filter(|_| cards.except_moved) {
                let at = stock.items.iter().position(|it| it == barred);
                stock.items.drain(at.map_or(0..0, |at| at..at + 1));
            }
            let mut step = self.plan(cards, stock, to, shown)?;
            self.carry_out(&mut step)?;
            if cards.from == Place::Seen {
                let seen = self.bound.seen.iter_mut();
                seen.for_each(|(.., left)| {
                    *left = left.minus(Span::of(step.count())).not_negative()
                });
            }
            moved.count += step.count();
            for Taken { card, giver, receiver, .. } in step.taken {
                let seat = giver.as_ref().map_or(step.stock.seat, |giver| giver.seat);
                let holder = receiver.clone().filter(|_| step.to == Zone::Attached);
                moved_to.extend(card.iter().map(|card| Item {
                    seat,
                    zone: step.to.pile(),
                    holder: holder.clone(),
                    card: card.clone(),
                }));
                moved.named.extend(card);
                that.extend(receiver.or(giver).filter(|it| !that.contains(it)));
            }
        }
        if (&cards.from, to) == (&Place::ThisCard, &Destination::Bench) {
            self.scope.this = that.first().cloned();
        }
        if !that.is_empty()
            || matches!(to, Destination::Attach(Pokemon::Chosen(..) | Pokemon::All(..)))
        {
            self.scope.that = that;
        }
        self.bound.moves += 1;
        (self.scope.done, self.scope.moved, self.bound.moved_to) =
            (Span::of(moved.count), moved, moved_to);
        Ok(())
    }

    fn plan(
        &mut self,
        cards: &Cards,
        mut stock: Stock,
        to: &Destination,
        shown: bool,
    ) -> Flow<Move> {
        let (mut receivers, mut to_one_receiver, mut room) =
            (Vec::new(), false, Span::of(Span::UNKNOWN.most));
        let zone = match to {
            Destination::Pile(pile) => (*pile).into(),
            Destination::DeckTop => Zone::DeckTop,
            Destination::DeckBottom => Zone::DeckBottom,
            Destination::Bench => {
                let benched = Span::of(self.table.sides[stock.seat].bench.len());
                room = self.board().bench_size(stock.seat).minus(benched).not_negative();
                Zone::Bench
            }
            Destination::Attach(which) | Destination::Evolve(which) => {
                // "Another of your Pokémon" is another than the one that gives the card.
                let that = if stock.from_one_giver { Vec::new() } else { self.scope.that.clone() };
                let that = std::mem::replace(&mut self.scope.that, that);
                to_one_receiver =
                    matches!(which, Pokemon::Chosen(count, ..) if **count == Count::ONE);
                let is_open = *which == Pokemon::That
                    && that.is_empty()
                    && matches!(to, Destination::Evolve(_));
                receivers = match which {
                    _ if is_open => self.board().side(stock.seat).map(|it| it.as_ref()).collect(),
                    Pokemon::Chosen(..) if !to_one_receiver => self.pick(which)?,
                    _ => self.candidates(which).into_iter().map(|(it, _)| it).collect(),
                };
                // With several printings to a name, it may be that none of them can take the card.
                let may_be_none =
                    self.mode == Mode::Stated && self.candidates(which).iter().all(|it| !it.1);
                room = room.only_if((!may_be_none).then_some(true));
                self.scope.that = that;
                receivers.retain(|it| stock.givers.len() != 1 || stock.givers[0] != *it);
                room = room.only_if(Some(!receivers.is_empty()));
                // A card does not move to the Pokémon that has it.
                if let ([only], false) = (&receivers[..], self.mode == Mode::Stated) {
                    stock.givers.retain(|giver| giver != only);
                    stock.items.retain(|item| item.holder.as_ref() != Some(only));
                }
                Zone::Attached
            }
        };
        let evolves = matches!(to, Destination::Evolve(_));
        let mut wants = self.wants(cards, &stock);
        // "All the other cards" of a search or a look are at most as many as are left.
        for want in wants
            .iter_mut()
            .filter(|want| stock.is_searched && want.filter != Filter::Any && !self.is_paying)
        {
            want.count.least = 0;
        }
        // A log lists a card that discards itself with its Pokémon, if that is Knocked Out.
        if cards.from == Place::ThisCard
            && self.mode == Mode::Stated
            && stock.zone == Zone::Attached
        {
            wants.iter_mut().for_each(|want| want.count.least = 0);
        }
        // The kinds may be spread over several Pokémon, of which only one gives its cards.
        if wants.len() > 1 && stock.from_one_giver && stock.givers.len() > 1 {
            wants.iter_mut().for_each(|want| want.count.least = 0);
        }
        // A card that is of two of the listed kinds can be taken only once.
        if wants.len() > 1 && stock.unseen.most == 0 && !self.is_paying {
            let fits = |item: &&Item| {
                wants.iter().any(|it| self.item_fits(item, &it.filter) != Some(false))
            };
            room = room.capped(Span::of(stock.items.iter().filter(fits).count()));
        }
        let (different_types, taken) = (cards.different_types, Vec::new());
        Ok(Move {
            stock,
            wants,
            different_types,
            shown,
            to: zone,
            receivers,
            to_one_receiver,
            evolves,
            room,
            taken,
            last: None,
            is_blamed: false,
        })
    }

    fn carry_out(&mut self, step: &mut Move) -> Flow {
        let quota = step.quota();
        self.could_act |= quota.most > 0;
        let stays = step.stock.zone.pile() == step.to.pile() && step.to != Zone::Attached;
        if step.stock.zone == Zone::Deck || step.to.pile() == Zone::Deck {
            self.bound.touch(step.stock.seat, Zone::Deck);
        }
        self.take_stated(step)?;
        let is_spread =
            step.to == Zone::Attached && !step.to_one_receiver && step.receivers.len() > 1
                || step.stock.givers.len() > 1 && !step.stock.from_one_giver;
        let count = step.count();
        if stays
            || step.is_blamed
            || count >= quota.most
            || count >= quota.least && count > 0 && !is_spread
        {
            return Ok(());
        }
        let left = Span::new(quota.least - count, quota.most - count).not_negative();
        let is_affordable = !self.is_paying || self.stock_holds(step, left.least);
        if self.is_declined() || !is_affordable {
        } else if self.may_derive() && self.trace.is_spent() && self.derive_move(step, left) {
            return Ok(());
        } else if self.may_ask() {
            return self.ask_for_cards(step, left, is_spread);
        }
        if count < quota.least {
            self.shortfall(step.last, &self.wrong_count(step))?;
        }
        Ok(())
    }

    fn stock_holds(&self, step: &Move, count: i32) -> bool {
        let filter = step.filter();
        let seen =
            step.stock.items.iter().filter(|item| self.item_fits(item, &filter) != Some(false));
        Span::of(seen.count()).most + step.stock.unseen.most >= count + step.count()
    }

    fn wrong_count(&self, step: &Move) -> String {
        let (from, to) = (step.stock.zone.pile(), step.to.pile());
        format!(
            "Cards from {from} to {to}: the text moves {}, and this play {}.",
            step.quota(),
            step.count()
        )
    }
}

/// The same place, as the other player names it.
fn mirrored(place: Place) -> Place {
    let other = |owner| match owner {
        Owner::You => Owner::Opponent,
        Owner::Opponent => Owner::You,
        Owner::Both => Owner::Both,
    };
    match place {
        Place::Pile(owner, pile) => Place::Pile(other(owner), pile),
        Place::DeckTop(owner) => Place::DeckTop(other(owner)),
        Place::DeckBottom(owner) => Place::DeckBottom(other(owner)),
        Place::Attached(Pokemon::All(owner, filter)) => {
            Place::Attached(Pokemon::All(other(owner), filter))
        }
        Place::Attached(Pokemon::Chosen(count, owner, filter)) => {
            Place::Attached(Pokemon::Chosen(count, other(owner), filter))
        }
        place => place,
    }
}
