//! The steps that move cards.

use matchbook_core::{CardId, Rule, name_key};
use matchbook_pokemon_text::program::{
    Amount, Cards, Count, Destination, Filter, Owner, Pile, Place, Pokemon,
};

use super::stock::{Item, Stock, Want};
use super::trace::Shift;
use super::{Ask, CardsAsked, Flow, Machine, Mode};
use crate::decide::new_id;
use crate::event::{DrawReason, Movement};
use crate::facts::Stage;
use crate::text::scope::Lot;
use crate::text::span::{self, Span, Truth};
use crate::{Attachment, Event, Kind, PokemonRef, Zone, rules};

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
            "The cards that go from {from} to {to} come to {}, not {}.",
            step.quota(),
            step.count()
        )
    }

    /// Takes the stated cards that this move allows. One run also takes those that look like a wrong
    /// try at it, and blames them.
    fn take_stated(&mut self, step: &mut Move) -> Flow {
        let mut wrong = None;
        for (at, event) in self.trace.open() {
            let Some(shift) = Shift::of(event) else { continue };
            for card in self.trace.cards(at) {
                match self.judge(step, shift, card) {
                    Ok((fits, is_known)) => self.take(step, (at, event), card, fits, is_known),
                    Err(Some(fault)) => wrong = wrong.or(Some((at, event, fault))),
                    Err(None) => {}
                }
            }
        }
        let is_a_try = |(.., (rule, _)): &(_, _, (Rule, _))| {
            *rule == rules::TEXT_COUNT || step.count() < step.quota().most || step.count() == 0
        };
        let Some((at, event, (rule, fault))) =
            wrong.filter(is_a_try).filter(|_| self.branch(2) == 1)
        else {
            return Ok(());
        };
        for card in self.trace.cards(at) {
            self.take(step, (at, event), card, vec![true; step.wants.len()], true);
        }
        step.is_blamed = true;
        self.fault(rule, Some(at), &fault.unwrap_or_else(|| self.wrong_count(step)))
    }

    /// Which wants a stated card counts for, and whether that is known. Otherwise, what is wrong with
    /// it, if it looks like a try at this move.
    #[expect(clippy::type_complexity, reason = "it has one caller, which takes it apart at once")]
    fn judge(
        &self,
        step: &Move,
        shift: Shift,
        card: Option<&CardId>,
    ) -> Result<(Vec<bool>, bool), Option<(Rule, Option<String>)>> {
        let stock = &step.stock;
        let is_own =
            stock.seat == shift.seat || stock.givers.iter().any(|it| it.seat == shift.seat);
        let (is_from, is_to) = (
            shift.from == stock.zone.pile(),
            shift.to == step.to.pile() && shift.evolves == step.evolves,
        );
        let wrong = |rule, fault: String| Err(Some((rule, Some(fault))));
        match (is_own, is_from, is_to) {
            (true, true, true) => {}
            (true, false, true) => {
                return wrong(
                    rules::TEXT_EFFECT,
                    format!("The cards come from {}, not {}.", stock.zone.pile(), shift.from),
                );
            }
            (true, true, false) => {
                return wrong(
                    rules::TEXT_EFFECT,
                    format!("The cards go to {}, not {}.", step.to.pile(), shift.to),
                );
            }
            (false, true, true) if shift.from == Zone::Attached => {
                return wrong(
                    rules::TEXT_TARGET,
                    "The cards cannot come from that Pokémon.".to_owned(),
                );
            }
            _ => return Err(None),
        }
        let among = |id, all: &[PokemonRef], earlier: Option<&PokemonRef>| match earlier {
            Some(earlier) => self.is_same(earlier, shift.seat, id),
            None => all.iter().any(|it| self.is_same(it, shift.seat, id)),
        };
        let first = step.taken.first();
        let giver = first.and_then(|it| it.giver.as_ref()).filter(|_| stock.from_one_giver);
        if shift.giver.is_some_and(|id| !among(id, &stock.givers, giver)) {
            return wrong(
                rules::TEXT_TARGET,
                "The cards cannot come from that Pokémon.".to_owned(),
            );
        }
        let receiver = first.and_then(|it| it.receiver.as_ref()).filter(|_| step.to_one_receiver);
        let is_back = shift.giver == shift.receiver && self.mode != Mode::Stated;
        if shift.to == Zone::Attached
            && shift.receiver.is_none_or(|id| is_back || !among(id, &step.receivers, receiver))
        {
            return wrong(rules::TEXT_TARGET, "The card cannot go on that Pokémon.".to_owned());
        }
        let fits: Vec<Truth> = step
            .wants
            .iter()
            .map(|want| self.stated_fits(step, shift, card, &want.filter))
            .collect();
        if let Some(card) = card.filter(|_| span::any(fits.iter().copied()) == Some(false)) {
            return wrong(
                rules::TEXT_KIND,
                format!("{} is not {}.", self.cards.name(card), step.filter().as_card()),
            );
        }
        let key = |card: &CardId| {
            self.cards.facts(card).and_then(|it| it.provides.clone().or(it.types.clone()))
        };
        let is_twin = |it: &Taken| {
            it.card.as_ref().and_then(key).is_some_and(|types| Some(types) == card.and_then(key))
        };
        if step.different_types && step.taken.iter().any(is_twin) {
            return wrong(rules::TEXT_KIND, "Two of the cards are of one type.".to_owned());
        }
        let may_fit: Vec<_> = fits.iter().map(|it| *it != Some(false)).collect();
        if step.count() >= step.quota().most {
            return Err(Some((rules::TEXT_COUNT, None)));
        }
        if !step.has_place_for(&may_fit) {
            return wrong(rules::TEXT_KIND, "It takes too many cards of one kind.".to_owned());
        }
        // A card that nobody was shown has no name that could be wrong.
        let is_secret = card.is_none() && !step.shown && step.to.is_hidden();
        Ok((
            may_fit,
            (is_secret || fits.contains(&Some(true))) && step.wants.iter().all(|it| it.is_known),
        ))
    }

    fn stated_fits(
        &self,
        step: &Move,
        shift: Shift,
        card: Option<&CardId>,
        filter: &Filter,
    ) -> Truth {
        let Some(card) = card else { return (*filter == Filter::Any).then_some(true) };
        let board = self.board();
        if let Some(onto) =
            shift.receiver.filter(|_| step.evolves).and_then(|id| board.find(shift.seat, id))
        {
            let facts = self.cards.facts(card)?;
            let lower = self.cards.get(&onto.it.card);
            let names =
                |name: &Option<String>| name.as_deref().map(|name| name_key(name) == *lower.key());
            let is_in_line = span::any([
                names(&facts.evolves_from),
                names(&facts.evolves_from_basic).or(Some(false)),
            ]);
            let by_name = Some(true).filter(|_| matches!(filter, Filter::Named(_)));
            let fits = board.card_fits(card, filter, &self.scope.about(onto.as_ref()));
            // The filter says whether a stage may be skipped, so an unknown line is left to it.
            return span::all([
                fits,
                by_name.or(is_in_line.filter(|&is| {
                    is || facts.evolves_from_basic.is_some() || facts.stage != Some(Stage::Two)
                })),
            ]);
        }
        let holder = shift.giver.map(|id| PokemonRef::new(shift.seat, id));
        let item = Item { seat: shift.seat, zone: shift.from, holder, card: card.clone() };
        let is_there = step.stock.unseen.most > 0
            || self.mode == Mode::Stated
            || step
                .stock
                .items
                .iter()
                .any(|it| self.cards.get(&it.card).key() == self.cards.get(card).key());
        span::all([Some(is_there), self.item_fits(&item, filter)])
    }

    fn take(
        &mut self,
        step: &mut Move,
        (at, event): (usize, &Event),
        card: Option<&CardId>,
        fits: Vec<bool>,
        is_known: bool,
    ) {
        let Some(shift) = Shift::of(event) else { return };
        self.trace.claim_card(at, card, is_known && !self.unsure);
        self.is_guessing = false;
        match event {
            Event::Moved(movement) => {
                let cards = card.into_iter().cloned().collect();
                self.apply(&Event::Moved(Movement { count: 1, cards, ..movement.clone() }));
            }
            Event::Drew { seat, reason, .. } => {
                self.apply(&Event::Drew { seat: *seat, count: 1, reason: *reason })
            }
            whole => self.apply(whole),
        }
        let pokemon = |id| PokemonRef::new(shift.seat, id);
        step.taken.push(Taken {
            card: card.cloned(),
            giver: shift.giver.map(pokemon),
            receiver: shift.receiver.map(pokemon),
            fits,
        });
        step.last = Some(at);
    }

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
    fn derive_move(&mut self, step: &mut Move, left: Span) -> bool {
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

    fn ask_for_cards(&self, step: &Move, left: Span, is_spread: bool) -> Flow {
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
