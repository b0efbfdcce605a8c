//! The steps that choose Pokémon, or move them, or give them Special Conditions.

use matchbook_core::Seat;
use matchbook_pokemon_text::program::{Cards, Count, Destination, Filter, Place, Pokemon};

use super::trace::Shift;
use super::{Ask, Flow, Machine, Mode, Stop};
use crate::text::span::{self, Span};
use crate::{Condition, Event, PokemonId, PokemonRef, Zone, rules};

/// More Pokémon than this are never in play on a real table.
const MOST_OPTIONS: usize = 18;

impl<'c> Machine<'_, 'c> {
    /// Whether an event names this Pokémon. A log cannot tell two of one name apart.
    pub(super) fn is_same(&self, meant: &PokemonRef, seat: Seat, id: &PokemonId) -> bool {
        let key =
            |id| Some(self.cards.get(&self.table.sides[seat].pokemon(id)?.card).key().clone());
        meant.is(seat, id)
            || self.mode == Mode::Stated
                && meant.seat == seat
                && key(id).is_some()
                && key(id) == key(&meant.id)
    }

    /// Whether an import has guessed at this Pokémon, before the play or in it.
    pub(super) fn is_guessed(&self, seat: Seat, id: &PokemonId) -> bool {
        let names_it = |&(_, event): &(_, &Event)| matches!(event, Event::Guessed { seat: whose, pokemon, .. } if *whose == seat && pokemon.contains(id));
        self.table.sides[seat].pokemon(id).is_some_and(|it| it.guessed)
            || self.trace.open().iter().any(names_it)
    }

    /// All that could be meant, with no choice made.
    pub(super) fn candidates(&self, which: &Pokemon) -> Vec<(PokemonRef, bool)> {
        self.board()
            .select(which, &self.scope)
            .into_iter()
            .map(|(it, sure)| (it.as_ref(), sure))
            .collect()
    }

    /// The Pokémon that a step acts on.
    pub(super) fn pick(&mut self, which: &Pokemon) -> Flow<Vec<PokemonRef>> {
        let all = self.candidates(which);
        let sure = Span::of(all.iter().filter(|(_, sure)| *sure).count());
        let there = sure.or(Span::of(all.len()));
        let (count, is_free) = match which {
            Pokemon::Chosen(count, ..) if **count != Count::All => {
                (self.bounds(count, there), true)
            }
            _ => (there, false),
        };
        if count.least == Span::of(all.len()).most || count.most == 0 {
            return Ok(all
                .into_iter()
                .take(count.most.try_into().unwrap_or(0))
                .map(|(it, _)| it)
                .collect());
        }
        self.could_act = true;
        if let Some((at, Event::Chose { pokemon, .. })) = self.trace.next_answer() {
            self.trace.claim(at, 1, there.exact().is_some());
            if pokemon.iter().any(|it| all.iter().all(|(other, _)| other != it)) {
                self.fault(rules::TEXT_TARGET, Some(at), "That Pokémon cannot be chosen.")?;
            } else if !count.contains(Span::of(pokemon.len()).most) {
                self.fault(
                    rules::TEXT_COUNT,
                    Some(at),
                    &format!("The Pokémon to choose are {count}, not {}.", pokemon.len()),
                )?;
            }
            return Ok(pokemon.clone());
        }
        if self.may_ask() {
            return self
                .ask(Ask::Pokemon { among: all.into_iter().map(|(it, _)| it).collect(), count });
        }
        let sets = self.likely_sets(&all, count, is_free);
        let set = sets.get(self.branch(sets.len())).copied().unwrap_or(0);
        let picked = all.into_iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
        let (picked, sure): (Vec<_>, Vec<_>) = picked.map(|(_, it)| it).unzip();
        self.unsure |= sure.contains(&false) || !is_free;
        self.is_guessing = true;
        Ok(picked)
    }

    /// The ways to choose, as bits. Those that the stated events speak of come first. Of the Pokémon
    /// that no event names one choice is as good as another, so few of those are tried.
    fn likely_sets(&self, all: &[(PokemonRef, bool)], count: Span, is_free: bool) -> Vec<u32> {
        let open = self.trace.open();
        let is_named = |it: &PokemonRef| {
            let mut alike = all.iter().filter(|(other, _)| self.is_same(it, other.seat, &other.id));
            alike.any(|(other, _)| open.iter().any(|(_, event)| names(event, other)))
        };
        let bits = |wanted: &dyn Fn(&(PokemonRef, bool)) -> bool| {
            let each = all.iter().take(MOST_OPTIONS).enumerate().filter(|(_, it)| wanted(it));
            each.map(|(at, _)| 1_u32 << at).collect::<Vec<_>>()
        };
        let forced: u32 = bits(&|it| !is_free && it.1).iter().sum();
        let named = bits(&|it| (is_free || !it.1) && is_named(&it.0));
        let others = bits(&|it| (is_free || !it.1) && !is_named(&it.0));
        let subsets = named.iter().take(8).fold(vec![forced], |sets, bit| {
            sets.iter().map(|set| set | bit).chain(sets.iter().copied()).collect()
        });
        let mut sets = Vec::new();
        for set in subsets.into_iter().filter(|set| Span::of(set.count_ones()).least <= count.most)
        {
            let lacking =
                usize::try_from(count.least).unwrap_or(0).saturating_sub(set.count_ones() as usize);
            match lacking {
                0 => sets.push(set),
                _ => {
                    sets.extend(others.windows(lacking).map(|more| set | more.iter().sum::<u32>()))
                }
            }
        }
        sets
    }

    /// The least and the most that a count allows, where so many are there.
    pub(super) fn bounds(&self, count: &Count, there: Span) -> Span {
        match count {
            Count::Exactly(amount) if self.is_paying => self.amount(amount).not_negative(),
            Count::Exactly(amount) => self.amount(amount).not_negative().capped(there),
            Count::UpTo(amount) => self.amount(amount).not_negative().capped(there).or(Span::ZERO),
            Count::AnyNumber => there.or(Span::ZERO),
            Count::All => there,
        }
    }

    /// Whether text lets the effects of this play reach the Pokémon.
    pub(super) fn reaches(&self, target: &PokemonRef) -> span::Truth {
        let board = self.board();
        let target = board.get(target)?;
        match (&self.attack, self.heading) {
            (Some(attack), _) => {
                board.effects_reach(board.get(&attack.attacker).unwrap_or(target), target)
            }
            (None, Event::TrainerPlayed { seat, card, .. }) if *seat != target.seat => {
                board.play_reaches(target, Some(card))
            }
            (None, Event::AbilityUsed { seat, .. }) if *seat != target.seat => {
                board.play_reaches(target, None)
            }
            (None, Event::Triggered(it)) if it.seat != target.seat && it.name.is_some() => {
                board.play_reaches(target, None)
            }
            _ => Some(true),
        }
    }

    /// Those of them that no text shields from this play.
    pub(super) fn reached(&mut self, all: Vec<PokemonRef>) -> Flow<Vec<PokemonRef>> {
        let mut reached = Vec::new();
        for one in all {
            self.could_act = true;
            let is_shielded = span::not(self.reaches(&one));
            // An unread text may shield it, but seldom does, so a prompt need not ask.
            let is_shielded = is_shielded.or((self.mode != Mode::Stated).then_some(false));
            let name = self.name(&one);
            if !self.holds(is_shielded, || format!("Is {name} shielded from this?"))? {
                reached.push(one);
            }
        }
        Ok(reached)
    }

    pub(super) fn name(&self, pokemon: &PokemonRef) -> String {
        let board = self.board();
        board.get(pokemon).map_or_else(|| pokemon.id.to_string(), |it| board.name(it))
    }

    /// Picks the Pokémon, makes them "that Pokémon", and runs `work` for each that it reaches. What
    /// the step did is the sum of what `work` gives.
    pub(super) fn on_each(
        &mut self,
        which: &Pokemon,
        mut work: impl FnMut(&mut Self, &PokemonRef) -> Flow<i32>,
    ) -> Flow {
        let (all, before) = (self.pick(which)?, self.scope.done);
        let mut done = 0;
        for one in self.reached(all.clone())? {
            // An amount may speak of "that Pokémon" as the one that an earlier step chose.
            if *which != Pokemon::This || self.scope.that.is_empty() {
                self.scope.that = vec![one.clone()];
            }
            self.scope.done = before;
            done += work(self, &one)?;
        }
        (self.scope.that, self.scope.done) = (all, Span::of(done));
        Ok(())
    }

    pub(super) fn afflict(
        &mut self,
        on: &Pokemon,
        conditions: &[Condition],
        poison: Option<u8>,
    ) -> Flow {
        self.on_each(on, |machine, one| {
            let mut done = 0;
            for &condition in conditions.iter().filter(|_| machine.table.sides[one.seat].is_active(&one.id)).collect::<Vec<_>>() {
                let board = machine.board();
                let Some(target) = board.get(one) else { continue };
                // A log says nothing of a condition that the Pokémon has already.
                let is_known = machine.mode == Mode::Stated && target.it.is(condition);
                let can = span::unless_unsure(board.can_get(target, condition), !is_known);
                let counters = poison.filter(|_| condition == Condition::Poisoned);
                let name = machine.name(one);
                let is_it = |_: &Self, event: &Event| {
                    matches!(*event, Event::ConditionGiven { seat, condition: given, .. } if (seat, given) == (one.seat, condition))
                };
                if machine.holds(can, || format!("Is {name} now {condition}?"))? {
                    let wanted = Event::ConditionGiven { seat: one.seat, condition, counters };
                    done += i32::from(machine.expect(wanted, is_it, &format!("{name} is now {condition}."))?);
                }
            }
            Ok(done)
        })
    }

    pub(super) fn recover(&mut self, which: &Pokemon, conditions: &[Condition]) -> Flow {
        self.on_each(which, |machine, one| {
            let had =
                machine.board().get(one).map(|it| it.it.conditions.clone()).unwrap_or_default();
            let ended: Vec<_> = had.into_iter().filter(|it| conditions.contains(it)).collect();
            for &condition in &ended {
                let wanted = Event::Recovered { seat: one.seat, condition: Some(condition) };
                machine.expect_quietly(
                    wanted,
                    |event| matches!(event, Event::Recovered { seat, .. } if *seat == one.seat),
                );
            }
            Ok(Span::of(ended.len()).most)
        })
    }

    pub(super) fn switch(&mut self, benched: &Pokemon) -> Flow {
        let mut picked = self.pick(benched)?;
        picked.retain(|it| !self.table.sides[it.seat].is_active(&it.id));
        self.scope.done = Span::ZERO;
        let Some(new) = picked.first().cloned() else { return Ok(()) };
        let old = self.board().active(new.seat).map(|it| it.as_ref());
        // Choosing the opponent's new Pokémon acts on that one, and making them switch on the old.
        let touched = if new.seat == self.scope.you { old.clone() } else { Some(new.clone()) };
        if touched.is_some() && self.reached(touched.into_iter().collect())?.is_empty() {
            self.scope.that.clear();
            return Ok(());
        }
        let wanted = Event::Switched { seat: new.seat, pokemon: new.id.clone() };
        let is_it = |machine: &Self, event: &Event| matches!(event, Event::Switched { seat, pokemon } if machine.is_same(&new, *seat, pokemon));
        if self.expect(wanted, is_it, &format!("{} switches a Benched Pokémon in.", new.seat))? {
            self.scope.that =
                self.board().active(new.seat).map(|it| it.as_ref()).into_iter().collect();
            (self.scope.switched_out, self.scope.done) = (old, Span::of(1));
        }
        Ok(())
    }

    pub(super) fn devolve(&mut self, which: &Pokemon, to: Zone) -> Flow {
        self.on_each(which, |machine, one| {
            if machine.board().get(one).is_none_or(|it| it.it.beneath.is_empty()) {
                return Ok(0);
            }
            machine.bound.touch(one.seat, to);
            let wanted = Event::Devolved { seat: one.seat, pokemon: one.id.clone(), to };
            let is_it = |machine: &Self, event: &Event| {
                matches!(event, Event::Devolved { seat, pokemon, to: zone } if machine.is_same(one, *seat, pokemon) && zone.pile() == to)
            };
            let lack = format!("{} devolves.", machine.name(one));
            machine.expect(wanted, is_it, &lack).map(i32::from)
        })
    }

    pub(super) fn take_out(
        &mut self,
        which: &Pokemon,
        to: &Destination,
        attached_to: Zone,
    ) -> Flow {
        let to = match to {
            Destination::Pile(pile) => Zone::from(*pile),
            Destination::DeckTop => Zone::DeckTop,
            Destination::DeckBottom => Zone::DeckBottom,
            Destination::Bench | Destination::Attach(_) | Destination::Evolve(_) => {
                return Err(Stop::Unread);
            }
        };
        self.on_each(which, |machine, one| {
            let Some(is_bare) = machine.board().get(one).map(|it| it.it.attached().next().is_none() || it.it.guessed) else {
                return Ok(0);
            };
            machine.bound.touch(one.seat, to);
            let wanted = Event::Returned { seat: one.seat, pokemon: one.id.clone(), to, attached_to };
            let is_it = |machine: &Self, event: &Event| {
                matches!(event, Event::Returned { seat, pokemon, to: zone, attached_to: other }
                    if machine.is_same(one, *seat, pokemon) && zone.pile() == to.pile() && (is_bare || other.pile() == attached_to))
            };
            let lack = format!("{} goes to {to}.", machine.name(one));
            machine.expect(wanted, is_it, &lack).map(i32::from)
        })
    }

    pub(super) fn exchange(&mut self, which: &Pokemon, with: &'c Cards, old: Zone) -> Flow {
        let source = match (&with.from, &self.bound.found) {
            (Place::Found, Some(found)) => found.cards,
            _ => with,
        };
        let Place::Pile(_, pile) = source.from else { return Err(Stop::Unread) };
        let (from, filter) =
            (Zone::from(pile), Filter::Or(source.wanted.iter().map(|it| it.1.clone()).collect()));
        self.on_each(which, |machine, one| {
            machine.bound.touch(one.seat, from);
            machine.could_act = true;
            let open = machine.trace.open().into_iter();
            let stated = open.filter_map(|(at, event)| match event {
                Event::Exchanged { seat, pokemon, card, .. }
                    if machine.is_same(one, *seat, pokemon) =>
                {
                    Some((at, event, card))
                }
                _ => None,
            });
            if let Some((at, event, card)) = stated.into_iter().next() {
                let fits = machine.board().card_fits(card, &filter, &machine.scope);
                machine.claim(at, event, fits.is_some());
                if fits == Some(false) {
                    machine.fault(
                        rules::TEXT_KIND,
                        Some(at),
                        &format!("{} is not {}.", machine.cards.name(card), filter.as_card()),
                    )?;
                }
                return Ok(1);
            }
            if let Some((at, _)) = machine.trace.next_answer() {
                machine.trace.claim(at, 1, true);
            } else if machine.may_ask() {
                return machine.ask(Ask::Exchange {
                    pokemon: one.clone(),
                    from,
                    to: old,
                    filter: filter.clone(),
                });
            }
            Ok(0)
        })
    }

    pub(super) fn knock_out(&mut self, which: &Pokemon) -> Flow {
        self.on_each(which, |machine, one| {
            let board = machine.board();
            let Some(worth) = board.get(one).map(|it| board.worth(it)) else { return Ok(0) };
            let prizes = worth.exact().and_then(|it| it.try_into().ok());
            let wanted = Event::KnockedOut { seat: one.seat, pokemon: one.id.clone(), prizes };
            let is_it = |machine: &Self, event: &Event| {
                matches!(event, Event::KnockedOut { seat, pokemon, .. } if machine.is_same(one, *seat, pokemon))
            };
            // A log tells of the Knock Out in a line of its own.
            if machine.mode == Mode::Stated && machine.trace.open().iter().all(|(_, it)| !is_it(machine, it)) {
                return Ok(1);
            }
            let lack = format!("{} is Knocked Out.", machine.name(one));
            machine.expect(wanted, is_it, &lack).map(i32::from)
        })
    }
}

/// Whether the event is about this Pokémon.
fn names(event: &Event, it: &PokemonRef) -> bool {
    match event {
        Event::Damaged { seat, pokemon, .. }
        | Event::CountersPut { seat, pokemon, .. }
        | Event::Healed { seat, pokemon, .. }
        | Event::Switched { seat, pokemon }
        | Event::Devolved { seat, pokemon, .. }
        | Event::Exchanged { seat, pokemon, .. }
        | Event::Returned { seat, pokemon, .. }
        | Event::KnockedOut { seat, pokemon, .. } => it.is(*seat, pokemon),
        Event::ConditionGiven { seat, .. } => it.seat == *seat,
        Event::TextLasts(lasting) => lasting.on.as_ref() == Some(it),
        _ => Shift::of(event).is_some_and(|shift| {
            shift.giver.into_iter().chain(shift.receiver).any(|id| it.is(shift.seat, id))
        }),
    }
}
