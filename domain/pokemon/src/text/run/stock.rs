//! Works out which cards a step may take: where they are, how many, and of what kinds.

use matchbook_core::{CardId, Seat};
use matchbook_pokemon_text::program::{
    Cards, Count, Filter, Gate, Owner, Pile, Place, Pokemon, Step,
};

use super::{Ask, Flow, Machine, Mode, Stop};
use crate::text::board::seats;
use crate::text::scope::Lot;
use crate::text::span::{self, Span, Truth};
use crate::{Event, PokemonRef, Zone};

/// The cards that earlier steps of a run have singled out.
#[derive(Default)]
pub struct Bindings<'c> {
    pub found: Option<Found<'c>>,
    /// The hidden cards that were looked at and have not moved: their pile, and how many.
    pub seen: Option<(Seat, Zone, Span)>,
    /// Where the last move put its cards.
    pub moved_to: Vec<Item>,
    /// How many moves there have been.
    pub moves: u32,
    pub touched_decks: Vec<Seat>,
}

impl Bindings<'_> {
    /// Notes that a deck was searched or added to, so that a later shuffle is owed.
    pub fn touch(&mut self, seat: Seat, zone: Zone) {
        if zone.pile() == Zone::Deck {
            self.touched_decks.push(seat);
        }
    }
}

/// A search or choice whose cards a later step moves. Which they are shows only then.
#[derive(Clone, Copy)]
pub struct Found<'c> {
    pub cards: &'c Cards,
    pub by: Seat,
    pub shown: bool,
    pub taken: i32,
}

/// A card that everyone can see.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub seat: Seat,
    pub zone: Zone,
    pub holder: Option<PokemonRef>,
    pub card: CardId,
}

/// The cards that one move can take from.
pub struct Stock {
    pub seat: Seat,
    pub zone: Zone,
    pub items: Vec<Item>,
    /// How many more there are that not everyone can see.
    pub unseen: Span,
    pub givers: Vec<PokemonRef>,
    pub from_one_giver: bool,
    /// The player picks among hidden cards, and may say that none fits.
    pub is_searched: bool,
}

/// One kind of card that a move takes.
pub struct Want {
    pub count: Span,
    pub filter: Filter,
    /// The record settles the most that may be taken.
    pub is_known: bool,
}

impl<'c> Machine<'_, 'c> {
    pub(super) fn find(&mut self, cards: &'c Cards) -> Flow {
        let by = self.scope.you;
        self.bound.found = Some(Found { cards, by, shown: false, taken: 0 });
        // Cards of the hand may be only shown, and then no later move says how many they were.
        self.scope.done = match (&cards.from, &cards.wanted[..]) {
            (
                Place::Pile(Owner::You, Pile::Hand),
                [(count @ (Count::AnyNumber | Count::UpTo(_)), _)],
            ) => self.bounds(count, self.board().size(by, Zone::Hand)),
            _ => Span::of(1),
        };
        if let Place::Pile(owner, pile) = cards.from {
            seats(owner, by).for_each(|seat| self.bound.touch(seat, pile.into()));
        }
        Ok(())
    }

    /// Whether these steps only take cards that were looked at, and may take none.
    pub(super) fn finds_loosely(&self, steps: &[Step]) -> bool {
        steps.iter().all(|step| match step {
            Step::Find(cards) => {
                cards.from == Place::Seen && cards.wanted.iter().all(|it| it.1 != Filter::Any)
            }
            Step::Move { cards, .. } => cards.from == Place::Found,
            step => *step == Step::Show,
        })
    }

    pub(super) fn look(&mut self, cards: &'c Cards, shown: bool) -> Flow {
        let you = self.scope.you;
        for stock in self.stocks(&cards.from)? {
            let (seat, zone) = (stock.seat, stock.zone);
            let count: Span = self
                .wants(cards, &Stock { is_searched: false, ..stock })
                .iter()
                .map(|it| it.count)
                .sum();
            self.could_act |= count.most > 0;
            self.bound.touch(seat, zone);
            self.bound.seen = Some((seat, zone.pile(), count));
            (self.scope.seen, self.scope.done) =
                (Lot { count: count.most, named: Vec::new() }, count);
            let is_it = |event: &Event| matches!(event, Event::Revealed { seat: whose, zone: pile, .. } if (*whose, pile.pile()) == (seat, zone.pile()));
            match self.trace.open().into_iter().find(|(_, event)| is_it(event)) {
                Some((at, event @ Event::Revealed { cards, .. })) => {
                    self.scope.seen.named.clone_from(cards);
                    self.claim(at, event, true);
                }
                _ if count.most == 0 => {}
                _ if shown && self.may_ask() => return self.ask(Ask::Shown { seat, zone, count }),
                _ => {
                    let only_to = (!shown).then_some(you);
                    self.expect_quietly(
                        Event::Revealed { seat, zone, cards: Vec::new(), only_to },
                        is_it,
                    );
                }
            }
        }
        Ok(())
    }

    /// A stock for each player whose cards the place holds.
    pub(super) fn stocks(&mut self, place: &Place) -> Flow<Vec<Stock>> {
        let you = self.scope.you;
        let piles = |owner: &Owner, zone: Zone| {
            seats(*owner, you).map(|seat| self.pile(seat, zone)).collect()
        };
        Ok(match place {
            Place::Pile(owner, pile) => piles(owner, (*pile).into()),
            Place::DeckTop(owner) => piles(owner, Zone::DeckTop),
            Place::DeckBottom(owner) => piles(owner, Zone::DeckBottom),
            Place::Seen => {
                let seen = self.bound.seen.map(|(seat, zone, unseen)| Stock {
                    unseen,
                    is_searched: true,
                    ..empty(seat, zone)
                });
                seen.into_iter().collect()
            }
            Place::Attached(which) => self.attached(which)?,
            Place::Stadium => {
                let item = |(seat, card): (Seat, &CardId)| Item {
                    seat,
                    zone: Zone::Stadium,
                    holder: None,
                    card: card.clone(),
                };
                of_items(self.table.stadium().map(item).into_iter().collect())
            }
            Place::ThisCard => of_items(self.this_card().into_iter().collect()),
            Place::Moved => {
                let mut stocks = of_items(self.bound.moved_to.clone());
                let unnamed = Span::of(self.scope.moved.unnamed());
                if let Some(first) = stocks.first_mut() {
                    first.unseen = unnamed;
                } else if unnamed.most > 0 {
                    return Err(Stop::Unread);
                }
                stocks
            }
            // A search is resolved by the step that moves its cards.
            Place::Found => Vec::new(),
        })
    }

    fn pile(&self, seat: Seat, zone: Zone) -> Stock {
        let board = self.board();
        if zone.is_hidden() {
            let is_searched = matches!(zone, Zone::Deck | Zone::Hand | Zone::Prizes);
            return Stock { unseen: board.size(seat, zone), is_searched, ..empty(seat, zone) };
        }
        if self.table.sides[seat].guessed {
            return Stock { unseen: Span::UNKNOWN, ..empty(seat, zone) };
        }
        let lot = board.open_pile(seat, zone, &self.scope);
        let unseen = Span::of(lot.unnamed());
        let items =
            lot.named.into_iter().map(|card| Item { seat, zone, holder: None, card }).collect();
        Stock { items, unseen, ..empty(seat, zone) }
    }

    fn attached(&mut self, which: &Pokemon) -> Flow<Vec<Stock>> {
        // The move itself shows which one Pokémon was chosen, so that needs no question.
        let from_one_giver = matches!(which, Pokemon::Chosen(count, ..) if **count == Count::ONE);
        let givers = match which {
            Pokemon::Chosen(..) if !from_one_giver => self.pick(which)?,
            _ => self.candidates(which).into_iter().map(|(it, _)| it).collect(),
        };
        let (givers, shielded): (Vec<_>, Vec<_>) =
            givers.into_iter().partition(|it| self.reaches(it) != Some(false));
        self.could_act |= !shielded.is_empty();
        let Some(first) = givers.first() else { return Ok(Vec::new()) };
        let board = self.board();
        let holders: Vec<_> = givers.iter().filter_map(|it| board.get(it)).collect();
        let items = holders.iter().flat_map(|holder| {
            let item = |card: &CardId| Item {
                seat: holder.seat,
                zone: Zone::Attached,
                holder: Some(holder.as_ref()),
                card: card.clone(),
            };
            holder.it.attached().map(item).collect::<Vec<_>>()
        });
        let is_open = !shielded.is_empty()
            || holders.iter().any(|it| it.it.guessed)
            || givers.iter().any(|it| self.reaches(it).is_none() && self.mode == Mode::Stated);
        let (items, unseen) =
            if is_open { (Vec::new(), Span::UNKNOWN) } else { (items.collect(), Span::ZERO) };
        Ok(vec![Stock {
            items,
            unseen,
            from_one_giver,
            givers: givers.clone(),
            ..empty(first.seat, Zone::Attached)
        }])
    }

    fn this_card(&self) -> Option<Item> {
        let (seat, card) = (self.scope.you, self.script.card.clone());
        let board = self.board();
        let mut holders = self
            .scope
            .this
            .iter()
            .filter_map(|it| board.get(it))
            .flat_map(|it| board.mixed_up_with(it));
        if let Some(holder) = holders.find(|it| it.it.attached().any(|other| *other == card)) {
            return Some(Item {
                seat: holder.seat,
                zone: Zone::Attached,
                holder: Some(holder.as_ref()),
                card,
            });
        }
        if let Some((seat, _)) = self.table.stadium().filter(|(_, stadium)| **stadium == card) {
            return Some(Item { seat, zone: Zone::Stadium, holder: None, card });
        }
        let from_pile =
            self.script.play.iter().flat_map(|it| &it.gates).find_map(|gate| match gate.says {
                Gate::FromPile(pile) => Some(pile.into()),
                _ => None,
            });
        let zone = from_pile.or(self.scope.is_played_by.map(|_| Zone::Discard))?;
        Some(Item { seat, zone, holder: None, card })
    }

    /// How many of each kind the step takes from the stock.
    pub(super) fn wants(&self, cards: &Cards, stock: &Stock) -> Vec<Want> {
        let want = |(count, filter): &(Count, Filter)| {
            let fitting = |holder: Option<&PokemonRef>| {
                let items = stock
                    .items
                    .iter()
                    .filter(|it| holder.is_none() || it.holder.as_ref() == holder);
                span::count(items.map(|item| self.item_fits(item, filter)))
            };
            let seen = match stock.from_one_giver {
                true => stock
                    .givers
                    .iter()
                    .map(|it| fitting(Some(it)))
                    .filter(|it| it.most > 0)
                    .reduce(Span::or)
                    .unwrap_or(Span::ZERO),
                false => fitting(None),
            };
            let there = seen + stock.unseen.only_if((*filter == Filter::Any).then_some(true));
            let mut bounds = self.bounds(count, there);
            if stock.zone == Zone::Attached && !cards.whole_cards {
                bounds.least = bounds.least.min(self.fewest_cards(
                    stock,
                    filter,
                    self.bounds(count, Span::of(Span::UNKNOWN.most)).least,
                ));
            }
            let is_known =
                self.is_known(count) && (*count != Count::All || there.exact().is_some());
            Want { count: bounds, filter: filter.clone(), is_known }
        };
        cards.wanted.iter().map(want).collect()
    }

    /// One card can be several of the Energy that a text asks for.
    fn fewest_cards(&self, stock: &Stock, filter: &Filter, units: i32) -> i32 {
        let board = self.board();
        let fitting = stock.items.iter().filter(|item| self.item_fits(item, filter) != Some(false));
        let mut each: Vec<_> = fitting
            .filter_map(|item| Some((board.get(item.holder.as_ref()?)?, &item.card)))
            .map(|(holder, card)| {
                if holder.it.energy.contains(card) {
                    board.provided(holder, card).units().most
                } else {
                    1
                }
            })
            .collect();
        each.sort_unstable_by(|a, b| b.cmp(a));
        let totals =
            each.iter().scan(0, |total, units| Some(std::mem::replace(total, *total + units)));
        let needed = Span::of(totals.take_while(|&total| total < units).count()).most;
        if each.iter().sum::<i32>() < units && stock.unseen.most == 0 { units } else { needed }
    }

    pub(super) fn item_fits(&self, item: &Item, filter: &Filter) -> Truth {
        let board = self.board();
        match item.holder.as_ref().and_then(|it| board.get(it)) {
            Some(holder) => board.attached_fits(holder, &item.card, filter, &self.scope),
            None => board.card_fits(&item.card, filter, &self.scope),
        }
    }
}

fn empty(seat: Seat, zone: Zone) -> Stock {
    let (items, givers) = (Vec::new(), Vec::new());
    Stock {
        seat,
        zone,
        items,
        unseen: Span::ZERO,
        givers,
        from_one_giver: false,
        is_searched: false,
    }
}

fn of_items(items: Vec<Item>) -> Vec<Stock> {
    let places = items.chunk_by(|a, b| (a.seat, a.zone) == (b.seat, b.zone));
    let stock = |items: &[Item]| Stock {
        items: items.to_vec(),
        givers: items.iter().filter_map(|it| it.holder.clone()).collect(),
        ..empty(items[0].seat, items[0].zone)
    };
    places.map(stock).collect()
}
