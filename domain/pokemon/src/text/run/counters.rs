//! The steps that put, move and heal damage counters.

use matchbook_core::Seat;
use matchbook_pokemon_text::program::{Amount, Change, Count, Pokemon};

use super::{Ask, Flow, Machine, Mode};
use crate::text::Scope;
use crate::text::span::{self, Span};
use crate::{Event, PokemonId, PokemonRef, rules};

/// Counters are counted in counters, and healing in damage, as their events have them.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Counters,
    Healing,
}

impl Unit {
    fn of(self, event: &Event) -> Option<(Seat, &PokemonId)> {
        match (self, event) {
            (Self::Counters, Event::CountersPut { seat, pokemon, .. })
            | (Self::Healing, Event::Healed { seat, pokemon, .. }) => Some((*seat, pokemon)),
            _ => None,
        }
    }

    fn event(self, on: &PokemonRef, units: i32) -> Event {
        let (seat, pokemon, units) = (on.seat, on.id.clone(), units.try_into().unwrap_or(u16::MAX));
        match self {
            Self::Counters => Event::CountersPut { seat, pokemon, count: units, condition: None },
            Self::Healing => Event::Healed { seat, pokemon, amount: units },
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Counters => "The damage counters come to",
            Self::Healing => "The damage to remove comes to",
        }
    }
}

/// What a step has taken of the stated events.
#[derive(Default)]
struct Tally {
    units: i32,
    last: Option<usize>,
    on: Vec<PokemonRef>,
    is_blamed: bool,
}

impl Machine<'_, '_> {
    pub(super) fn counters(&mut self, on: &Pokemon, count: &Count) -> Flow {
        self.on_each(on, |machine, one| {
            let quota = machine.bounds(count, Span::of(Span::UNKNOWN.most));
            let quota = quota.only_if(span::not(machine.counters_are_stopped(one)));
            let is_known = machine.is_known(count);
            machine.settle(Unit::Counters, one, quota, is_known)
        })
    }

    fn counters_reach(&self, target: &PokemonRef) -> span::Truth {
        span::all([self.reaches(target), span::not(self.counters_are_stopped(target))])
    }

    fn counters_are_stopped(&self, target: &PokemonRef) -> span::Truth {
        let board = self.board();
        let is_ability = self.script.name.is_some() && self.scope.you != target.seat;
        match &self.attack {
            Some(attack) => {
                board.stops_counters(Some(board.get(&attack.attacker)?), board.get(target)?)
            }
            None if is_ability => board.stops_counters(None, board.get(target)?),
            None => Some(false),
        }
    }

    pub(super) fn heal(&mut self, which: &Pokemon, amount: Option<&Amount>) -> Flow {
        let board = self.board();
        let is_hurt = |(it, _): &(_, bool)| board.damage_on(*it).most > 0;
        if !board.select(which, &self.scope).iter().any(is_hurt)
            && self.trace.is_spent()
            && !matches!(which, Pokemon::Chosen(..))
        {
            self.scope.that = self.pick(which)?;
            self.scope.done = Span::ZERO;
            return Ok(());
        }
        self.on_each(which, |machine, one| {
            let board = machine.board();
            let Some(pokemon) = board.get(one) else { return Ok(0) };
            let damage = board.damage_on(pokemon);
            let amount = amount.map_or(damage, |it| machine.amount(it).not_negative());
            let may = span::not(board.has(pokemon, |it| *it == Change::CannotBeHealed));
            let quota = amount.capped(damage).only_if(may);
            machine.settle(Unit::Healing, one, quota, quota.exact().is_some())
        })
    }

    pub(super) fn survive(&mut self, hp_left: u16) -> Flow {
        let which = if self.scope.that.is_empty() { Pokemon::This } else { Pokemon::That };
        for (one, _) in self.candidates(&which) {
            let board = self.board();
            let Some(pokemon) = board.get(&one) else { continue };
            let quota = (board.damage_on(pokemon).minus(board.hp(pokemon)) + Span::of(hp_left))
                .not_negative();
            let quota = if self.mode == Mode::Stated { quota.or(Span::ZERO) } else { quota };
            self.settle(Unit::Healing, &one, quota, quota.exact().is_some())?;
        }
        self.scope.done = Span::of(1);
        Ok(())
    }

    pub(super) fn spread_counters(&mut self, among: &Pokemon, count: &Amount) -> Flow {
        let all: Vec<_> = self.candidates(among).into_iter().map(|(it, _)| it).collect();
        let (open, shielded): (Vec<_>, Vec<_>) =
            all.iter().cloned().partition(|it| self.counters_reach(it) != Some(false));
        let count = self.amount(count).not_negative().only_if(Some(!open.is_empty()));
        // Counters that are put on a shielded Pokémon vanish.
        let may_vanish =
            !shielded.is_empty() || open.iter().any(|it| self.counters_reach(it).is_none());
        let quota = if may_vanish { count.or(Span::ZERO) } else { count };
        self.could_act |= quota.most > 0;
        let mut tally = self.tally(Unit::Counters, &open, quota, count.exact().is_some(), false)?;
        if tally.units < quota.most && !tally.is_blamed {
            let left =
                Span::new(quota.least - tally.units, quota.most - tally.units).not_negative();
            match &open[..] {
                [only] if left.exact().is_some() && self.may_derive() => {
                    self.derive(Unit::Counters.event(only, left.most));
                    tally.units = quota.most;
                }
                _ if self.is_declined() => {}
                _ if self.may_ask() => {
                    let count = Span::new(left.least.min(1), left.most);
                    return self.ask(Ask::Counters { from: Vec::new(), to: open, count });
                }
                _ => {}
            }
        }
        self.check_enough(Unit::Counters, &tally, quota)?;
        (self.scope.that, self.scope.done) = (tally.on, Span::of(tally.units));
        Ok(())
    }

    pub(super) fn move_counters(&mut self, from: &Pokemon, to: &Pokemon, count: &Count) -> Flow {
        let is_single = |which: &Pokemon| !matches!(which, Pokemon::All(..));
        let board = self.board();
        let givers = board
            .select(from, &self.scope)
            .into_iter()
            .map(|(it, _)| (it.as_ref(), board.damage_on(it).map(|it| it / 10)));
        let givers: Vec<_> = givers.filter(|(_, counters)| counters.most > 0).collect();
        let scope = Scope {
            that: if matches!(from, Pokemon::Chosen(..)) {
                Vec::new()
            } else {
                self.scope.that.clone()
            },
            ..self.scope.clone()
        };
        let all: Vec<_> = board.select(to, &scope).into_iter().map(|(it, _)| it.as_ref()).collect();
        let each = givers.iter().map(|(_, counters)| *counters);
        let there =
            if is_single(from) { each.reduce(Span::or).unwrap_or(Span::ZERO) } else { each.sum() };
        let givers: Vec<_> = givers.into_iter().map(|(it, _)| it).collect();
        let has_a_way = givers.iter().any(|giver| all.iter().any(|it| it != giver));
        let quota = self.bounds(count, there).only_if(Some(has_a_way));
        self.could_act |= quota.most > 0;
        let is_known = self.is_known(count);
        let taken =
            self.tally(Unit::Healing, &givers, quota * Span::of(10), is_known, is_single(from))?;
        let mut moved = taken.units / 10;
        let receivers: Vec<_> = all
            .iter()
            .filter(|it| self.mode == Mode::Stated || !taken.on.contains(it) || !is_single(from))
            .cloned()
            .collect();
        let may_vanish = receivers.iter().any(|it| self.counters_reach(it) != Some(true));
        let due = Span::of(moved).only_if((!may_vanish).then_some(true));
        let put = self.tally(Unit::Counters, &receivers, due, is_known, is_single(to))?;
        self.check_enough(Unit::Counters, &put, due)?;
        let may_go_on = moved == 0 || !(is_single(from) && is_single(to));
        if moved < quota.most && may_go_on && !taken.is_blamed {
            match (&givers[..], &receivers[..]) {
                ([giver], [receiver]) if quota.exact().is_some() && self.may_derive() => {
                    self.derive(Unit::Healing.event(giver, (quota.most - moved) * 10));
                    if self.counters_reach(receiver) != Some(false) {
                        self.derive(Unit::Counters.event(receiver, quota.most - moved));
                    }
                    moved = quota.most;
                }
                _ if self.is_declined() => {}
                _ if self.may_ask() => {
                    let from = if is_single(from) && moved > 0 { taken.on } else { givers };
                    let to = if is_single(to) && moved > 0 { put.on } else { receivers };
                    let count = Span::new((quota.least - moved).clamp(0, 1), quota.most - moved);
                    return self.ask(Ask::Counters { from, to, count });
                }
                _ => {}
            }
        }
        // All of one Pokémon's counters are as many as that one has.
        let least =
            match taken.on.first().and_then(|it| self.board().get(it).map(|it| it.it.damage)) {
                Some(left)
                    if left >= 10
                        && *count == Count::All
                        && is_single(from)
                        && self.mode != Mode::Stated =>
                {
                    moved + 1
                }
                _ => quota.least,
            };
        self.check_enough(
            Unit::Counters,
            &Tally { units: moved, ..taken },
            Span::new(least, quota.most.max(least)),
        )?;
        (self.scope.that, self.scope.done) = (put.on, Span::of(moved));
        Ok(())
    }

    /// Whether the record settles the most that the count allows.
    pub(super) fn is_known(&self, count: &Count) -> bool {
        match count {
            Count::Exactly(amount) | Count::UpTo(amount) => self.amount(amount).exact().is_some(),
            Count::AnyNumber | Count::All => true,
        }
    }

    /// Settles the counters or the healing of one Pokémon, and gives how much it was.
    fn settle(&mut self, unit: Unit, on: &PokemonRef, quota: Span, is_known: bool) -> Flow<i32> {
        let tally = self.tally(unit, std::slice::from_ref(on), quota, is_known, true)?;
        if tally.units > 0 || tally.is_blamed || quota.most == 0 {
            self.check_enough(unit, &tally, quota)?;
            return Ok(tally.units);
        }
        let units = match quota.exact() {
            Some(units) => Some(units).filter(|_| self.may_derive()),
            None => self.answered_number(quota, "How many")?,
        };
        self.unsure |= !is_known;
        match units {
            Some(0) => {}
            Some(units) => self.expect_derived(unit, on, units),
            None => self.check_enough(unit, &tally, quota)?,
        }
        Ok(units.unwrap_or(0))
    }

    /// After an answer, the event that followed from it may be on record already.
    fn expect_derived(&mut self, unit: Unit, on: &PokemonRef, units: i32) {
        let wanted = unit.event(on, units);
        match self.trace.open().into_iter().find(|(_, event)| **event == wanted) {
            Some((at, event)) => self.claim(at, event, true),
            None => self.derive(wanted),
        }
    }

    /// Takes stated units on these Pokémon up to the quota. One run also takes those that are too
    /// many or on another Pokémon, and blames them.
    fn tally(
        &mut self,
        unit: Unit,
        on: &[PokemonRef],
        quota: Span,
        is_known: bool,
        on_one: bool,
    ) -> Flow<Tally> {
        let mut tally = Tally::default();
        let mut wrong = None;
        let mut open = self.trace.open();
        // Another Pokémon of its name will do only if no event is about the very one.
        open.sort_by_key(|(_, it)| {
            unit.of(it).is_none_or(|(seat, id)| on.iter().all(|on| !on.is(seat, id)))
        });
        for (at, event) in open {
            let Some((seat, id)) = unit.of(event) else { continue };
            let allowed = if on_one && !tally.on.is_empty() { &tally.on } else { on };
            let is_meant = allowed.iter().any(|it| self.is_same(it, seat, id));
            let units = self.trace.left(at).min(quota.most - tally.units);
            // With several Pokémon of one name, each line of a log is about another of them.
            let is_taken = is_meant
                && units > 0
                && !(on_one && on.len() == 1 && tally.units > 0 && !on[0].is(seat, id));
            if is_taken {
                let pokemon = PokemonRef::new(seat, id);
                self.trace.claim(at, units, is_known && !self.unsure);
                self.apply(&unit.event(&pokemon, units));
                self.is_guessing = false;
                (tally.units, tally.last) = (tally.units + units, Some(at));
                tally.on.retain(|it| *it != pokemon);
                tally.on.push(pokemon);
            }
            if self.trace.left(at) > 0 && (is_meant || tally.units < quota.most) {
                wrong = wrong.or(Some((at, PokemonRef::new(seat, id), is_meant)));
            }
        }
        let wrong = wrong.filter(|(_, _, is_meant)| *is_meant || tally.units < quota.most);
        if let Some((at, pokemon, is_meant)) = wrong.filter(|_| self.branch(2) == 1) {
            let units = self.trace.left(at);
            self.trace.claim(at, units, true);
            self.apply(&unit.event(&pokemon, units));
            (tally.units, tally.is_blamed) = (tally.units + units, true);
            match is_meant {
                true => self.fault(
                    rules::TEXT_COUNT,
                    Some(at),
                    &format!("{} {quota}, not {}.", unit.in_words(), tally.units),
                )?,
                false => self.fault(
                    rules::TEXT_TARGET,
                    Some(at),
                    &format!("It cannot be {}.", self.name(&pokemon)),
                )?,
            }
        }
        Ok(tally)
    }

    fn check_enough(&mut self, unit: Unit, tally: &Tally, quota: Span) -> Flow {
        if tally.units >= quota.least || tally.is_blamed {
            return Ok(());
        }
        self.shortfall(tally.last, &format!("{} {quota}, not {}.", unit.in_words(), tally.units))
    }
}
