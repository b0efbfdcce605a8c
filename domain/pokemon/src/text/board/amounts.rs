//! The amounts and conditions of a text.

use matchbook_core::{CardId, Coin, Seat, name_key};
use matchbook_pokemon_text::program::{Amount, Comparison, Deed, Filter, Pile, Test, When};

use super::{Board, Placed, seats};
use crate::history::{Happening, What};
use crate::text::Scope;
use crate::text::scope::Lot;
use crate::text::span::{self, Span, Truth};
use crate::{Step, Zone};

impl From<Pile> for Zone {
    fn from(pile: Pile) -> Self {
        match pile {
            Pile::Deck => Self::Deck,
            Pile::Hand => Self::Hand,
            Pile::Prizes => Self::Prizes,
            Pile::Discard => Self::Discard,
            Pile::LostZone => Self::LostZone,
        }
    }
}

impl<'t, 'c: 't> Board<'t, 'c> {
    pub fn amount(&self, amount: &Amount, scope: &Scope) -> Span {
        let of = |amount| self.amount(amount, scope);
        let coins = |side| Span::of(scope.flips.iter().filter(|&&coin| coin == side).count());
        match amount {
            Amount::Number(number) => Span::of(*number),
            Amount::Heads => coins(Coin::Heads),
            Amount::Tails => coins(Coin::Tails),
            Amount::Pokemon(which) => {
                span::count(self.select(which, scope).iter().map(|(_, sure)| sure.then_some(true)))
            }
            Amount::Stat(stat, which) => self.total(stat, which, scope),
            Amount::Cards(owner, pile, filter) => seats(*owner, scope.you)
                .map(|seat| self.in_pile(seat, (*pile).into(), filter, scope))
                .sum(),
            Amount::PrizesTaken(owner) => (seats(*owner, scope.you))
                .map(|seat| {
                    Span::of(self.table.prize_count)
                        .minus(self.size(seat, Zone::Prizes))
                        .not_negative()
                })
                .sum(),
            Amount::Moved(filter) => self.in_lot(&scope.moved, filter, scope),
            Amount::Seen(filter) => self.in_lot(&scope.seen, filter, scope),
            Amount::Done => scope.done,
            Amount::DamageDone => scope.damage_done,
            Amount::AttackCost => scope.attack_cost,
            Amount::Times(owner, filter, deed, when) => {
                let all = self.happenings(*when, scope.you);
                let theirs = all.filter(|it| seats(*owner, scope.you).any(|seat| seat == it.seat));
                let times = theirs.map(|it| {
                    let times = self.times(it, deed, scope);
                    if times == Span::ZERO {
                        times
                    } else {
                        times.only_if(self.was_such(it, filter, scope))
                    }
                });
                let times: Span = times.sum();
                if self.remembers(*when, scope.you) { times } else { times.or(Span::UNKNOWN) }
            }
            Amount::Sum(all) => all.iter().map(of).sum(),
            Amount::Product(all) => all.iter().map(of).fold(Span::of(1), |a, b| a * b),
            Amount::Least(a, b) => of(a).capped(of(b)),
            Amount::InCounters(damage) => of(damage).map(|damage| damage / 10),
        }
    }

    pub fn test(&self, test: &Test, scope: &Scope) -> Truth {
        let table = self.table;
        match test {
            Test::And(all) => span::all(all.iter().map(|test| self.test(test, scope))),
            Test::Or(all) => span::any(all.iter().map(|test| self.test(test, scope))),
            Test::Not(test) => span::not(self.test(test, scope)),
            Test::Compare(a, comparison, b) => {
                self.amount(a, scope).is(*comparison, self.amount(b, scope))
            }
            Test::Any(which, filter) => span::any(
                (self.select(which, scope).into_iter())
                    .map(|(it, sure)| span::unless_unsure(self.fits(it, filter, scope), sure)),
            ),
            Test::Every(which, filter) => {
                let all = self.select(which, scope);
                let exists = span::any(all.iter().map(|(_, sure)| sure.then_some(true)));
                let each = all
                    .iter()
                    .map(|&(it, sure)| self.fits(it, filter, scope).filter(|&fits| fits || sure));
                span::all(each.chain([exists]))
            }
            Test::Did => scope.done.is(Comparison::More, Span::ZERO),
            Test::CoinIsHeads(index) => {
                Some(scope.flips.get(usize::from(*index)) == Some(&Coin::Heads))
            }
            Test::Stadium(owner, filter) => match table.stadium() {
                Some((seat, card)) if seats(*owner, scope.you).any(|it| it == seat) => {
                    self.card_fits(card, filter, scope)
                }
                _ => Some(false),
            },
            Test::YourTurn => Some(
                table.current == scope.you
                    && !matches!(table.step, Step::Checkup | Step::BetweenTurns),
            ),
            Test::YourFirstTurn => Some(table.current == scope.you && table.turn <= 2),
            Test::YouWentFirst => table.first.map(|first| first == scope.you),
            Test::KnocksOut => span::any(self.side(scope.you.opponent()).map(|it| {
                let was_hit = table.history.hit_by(it.seat, &it.it.id, table.turn).is_some();
                if was_hit { self.has_fallen(it) } else { Some(false) }
            })),
        }
    }

    pub fn size(&self, seat: Seat, zone: Zone) -> Span {
        let side = &self.table.sides[seat];
        match side.pile(zone) {
            Some(pile) if zone == Zone::Prizes => Span::of(pile.count()),
            Some(pile) => {
                let doubt = i32::from(side.miscounted);
                (Span::of(pile.count()) + Span::new(-doubt, doubt)).not_negative()
            }
            None => Span::new(0, side.total().into()),
        }
    }

    /// The cards of an open pile, without the Trainer that is being played.
    pub fn open_pile(&self, seat: Seat, zone: Zone, scope: &Scope) -> Lot {
        let Some(pile) = self.table.sides[seat].pile(zone) else { return Lot::default() };
        let mut named: Vec<CardId> = pile.known().cloned().collect();
        let own = named.iter().rposition(|card| *card == scope.card);
        let own = own.filter(|_| zone == Zone::Discard && scope.is_played_by == Some(seat));
        named.drain(own.map_or(0..0, |at| at..at + 1));
        Lot { count: Span::of(named.len()).most + i32::from(pile.unknown()), named }
    }

    pub fn in_pile(&self, seat: Seat, zone: Zone, filter: &Filter, scope: &Scope) -> Span {
        let side = &self.table.sides[seat];
        if zone.is_hidden() {
            let size = self.size(seat, zone);
            return if *filter == Filter::Any { size } else { size.or(Span::ZERO) };
        }
        let found = self.in_lot(&self.open_pile(seat, zone, scope), filter, scope);
        if side.guessed { Span::new(0, side.total().into()) } else { found }
    }

    pub fn in_lot(&self, lot: &Lot, filter: &Filter, scope: &Scope) -> Span {
        let unnamed = Span::of(lot.unnamed()).only_if((*filter == Filter::Any).then_some(true));
        span::count(lot.named.iter().map(|card| self.card_fits(card, filter, scope))) + unnamed
    }

    pub(super) fn has_done(
        &self,
        pokemon: Placed<'t>,
        deed: &Deed,
        when: When,
        scope: &Scope,
    ) -> Truth {
        let is_its = |it: &Happening, whose: Placed| {
            it.seat == whose.seat && it.pokemon.as_ref() == Some(&whose.it.id)
        };
        let did = |whose| {
            let own = self.happenings(when, scope.you).filter(|it| is_its(it, whose));
            own.map(|it| self.times(it, deed, scope)).sum::<Span>().is(Comparison::More, Span::ZERO)
        };
        span::agreed(self.mixed_up_with(pokemon).map(did))
            .filter(|&did| did || self.remembers(when, scope.you))
    }

    /// The turn that is meant, if there has been one.
    fn turn(&self, when: When, you: Seat) -> Option<u16> {
        let is_yours = self.table.current == you;
        let ago = match when {
            When::ThisTurn => 0,
            When::OpponentsLastTurn if is_yours => 1,
            When::YourLastTurn if !is_yours => 1,
            When::OpponentsLastTurn | When::YourLastTurn => 2,
        };
        self.table.turn.checked_sub(ago).filter(|&turn| turn > 0)
    }

    /// Whether all of that turn is on record, with no resync since it began.
    fn remembers(&self, when: When, you: Seat) -> bool {
        self.turn(when, you).is_none_or(|turn| turn > self.table.history.restated_in)
    }

    fn happenings(&self, when: When, you: Seat) -> impl Iterator<Item = &'t Happening> + use<'t> {
        let turn = self.turn(when, you);
        // The Checkup belongs to neither player's turn.
        let of_turn = self.table.history.recent.iter().filter(move |it| Some(it.turn) == turn);
        of_turn.take_while(move |it| when == When::ThisTurn || it.what != What::TurnEnded)
    }

    /// How many times the happening counts as the deed.
    fn times(&self, happening: &Happening, deed: &Deed, scope: &Scope) -> Span {
        let is_it = match (deed, &happening.what) {
            (Deed::TookPrize, What::TookPrizes(count)) => return Span::of(*count),
            (Deed::Played, What::Benched { from_hand } | What::Evolved { from_hand, .. }) => {
                Some(*from_hand)
            }
            (Deed::Evolved(filter), What::Evolved { from: card, .. })
            | (Deed::Attached(filter), What::Attached(card)) => self.card_fits(card, filter, scope),
            (Deed::Attacked(wanted), What::Attacked(name)) => {
                Some(wanted.as_ref().is_none_or(|wanted| name_key(wanted) == *name))
            }
            (Deed::KnockedOutByAttack, What::KnockedOut { by_attack }) => *by_attack,
            (Deed::Played, What::TrainerPlayed)
            | (Deed::CameIntoPlay, What::Benched { .. })
            | (Deed::DamagedByAttack, What::Damaged { .. })
            | (Deed::Healed, What::Healed)
            | (Deed::MovedToActive, What::MovedToActive)
            | (Deed::KnockedOut, What::KnockedOut { .. }) => Some(true),
            _ => Some(false),
        };
        Span::of(1).only_if(is_it)
    }

    /// Whether the card or Pokémon that it happened to fits.
    fn was_such(&self, happening: &Happening, filter: &Filter, scope: &Scope) -> Truth {
        let in_play = happening.pokemon.as_ref().and_then(|id| self.find(happening.seat, id));
        match (in_play, &happening.card) {
            (Some(pokemon), Some(card)) if pokemon.it.card == *card => {
                self.fits(pokemon, filter, scope)
            }
            (_, Some(card)) if is_about_the_card(filter) => self.card_fits(card, filter, scope),
            // It has left play, so it is not this Pokémon, but where it stood is forgotten.
            (_, Some(_)) => None,
            (_, None) => Some(true),
        }
    }
}

fn is_about_the_card(filter: &Filter) -> bool {
    match filter {
        Filter::And(all) | Filter::Or(all) => all.iter().all(is_about_the_card),
        Filter::Not(filter) => is_about_the_card(filter),
        Filter::Active | Filter::Benched | Filter::Evolved | Filter::Beneath(_) => false,
        Filter::Affected(_) | Filter::Did(..) | Filter::Stat(..) => false,
        _ => true,
    }
}
