//! The numbers and types of a Pokémon in play, with all the text that changes them.

use matchbook_core::Seat;
use matchbook_pokemon_text::Aspect;
use matchbook_pokemon_text::program::{
    Cause, Change, Comparison, Filter, Moment, Play, Pokemon, Stat, Step,
};

use super::{Board, Placed, seats};
use crate::facts::Type;
use crate::options::KnockOutRule;
use crate::table::{BENCH_SIZE, MOST_PRIZES};
use crate::text::span::{self, Span, Truth};
use crate::text::{Scope, any_step};
use crate::{Facts, Modifier};

impl<'t, 'c: 't> Board<'t, 'c> {
    pub fn stat(&self, stat: &Stat, pokemon: Placed<'t>, scope: &Scope) -> Span {
        match stat {
            Stat::Hp => self.hp(pokemon),
            Stat::RemainingHp => self.hp(pokemon).minus(self.damage_on(pokemon)).not_negative(),
            Stat::RetreatCost => self.retreat_cost(pokemon),
            Stat::Conditions => Span::of(pokemon.it.conditions.len()),
            Stat::Counters => self.damage_on(pokemon).map(|damage| damage / 10),
            Stat::Energy(_) | Stat::Attached(_) => {
                self.allowing_for_guesses(pokemon, |it| self.as_recorded(stat, it, scope))
            }
        }
    }

    /// The sum over some Pokémon.
    pub fn total(&self, stat: &Stat, which: &Pokemon, scope: &Scope) -> Span {
        let all = self.select(which, scope);
        let is_movable = matches!(stat, Stat::Counters | Stat::Energy(_) | Stat::Attached(_));
        let each = all.iter().map(|&(it, sure)| {
            // A guess only moves things among those Pokémon, so it leaves their sum alone.
            let is_meant =
                |other: Placed| all.iter().any(|&(it, sure)| sure && it.is(&other.as_ref()));
            let is_whole = is_movable
                && self.mixed_up_with(it).all(is_meant)
                && !self.table.sides[it.seat].guessed
                && !(*stat == Stat::Counters && self.table.sides[it.seat].stray_damage > 0);
            let stat = if is_whole {
                self.as_recorded(stat, it, scope)
            } else {
                self.stat(stat, it, scope)
            };
            stat.only_if(sure.then_some(true))
        });
        each.sum()
    }

    pub fn damage_on(&self, pokemon: Placed<'t>) -> Span {
        if !pokemon.it.guessed {
            return Span::of(pokemon.it.damage);
        }
        let in_play: Span = self.mixed_up_with(pokemon).map(|it| Span::of(it.it.damage)).sum();
        (in_play + Span::of(self.table.sides[pokemon.seat].stray_damage)).or(Span::ZERO)
    }

    pub fn hp(&self, pokemon: Placed<'t>) -> Span {
        if self.doubts(Aspect::Hp) {
            return Span::UNKNOWN;
        }
        let printed = self.printed(pokemon, |facts| facts.hp.map(Span::of));
        let declared = self.declared(pokemon, |it| match it {
            Modifier::Hp(change) => Some(change),
            _ => None,
        });
        (printed + declared + self.changes(pokemon, |it| matches!(it, Change::Hp(_))))
            .not_negative()
    }

    /// Whether its damage is a Knock Out.
    pub fn has_fallen(&self, pokemon: Placed<'t>) -> Truth {
        let comparison = match self.setup.options.knock_out {
            KnockOutRule::AtHp => Comparison::AtLeast,
            KnockOutRule::AboveHp => Comparison::More,
        };
        match self.damage_on(pokemon) {
            Span::ZERO => Some(false),
            damage => damage.is(comparison, self.hp(pokemon)),
        }
    }

    pub fn retreat_cost(&self, pokemon: Placed<'t>) -> Span {
        if self.doubts(Aspect::Retreat) {
            return Span::UNKNOWN;
        }
        let printed = self.printed(pokemon, |facts| facts.retreat.map(Span::of));
        let declared = self.declared(pokemon, |it| match it {
            Modifier::RetreatCost(change) => Some(change.into()),
            _ => None,
        });
        let changes = self.changes(pokemon, |it| matches!(it, Change::RetreatCost(_)));
        let is_free = self.has(pokemon, |it| *it == Change::NoRetreatCost);
        (printed + declared + changes).not_negative().replaced(is_free, Span::ZERO)
    }

    pub fn types(&self, pokemon: Placed<'t>) -> Option<Vec<Type>> {
        let changed = self.rules_on(pokemon, |it| matches!(it, Change::Types(_)));
        match changed.last() {
            Some(rule) => match rule.change {
                Change::Types(types) if rule.sure => Some(types.clone()),
                _ => None,
            },
            None => {
                let printings = self.printings_of(pokemon);
                let types = printings.first()?.types.clone();
                types.filter(|types| printings.iter().all(|it| it.types.as_ref() == Some(types)))
            }
        }
    }

    pub fn bench_size(&self, seat: Seat) -> Span {
        let rules = self.player_rules(|it| matches!(it, Change::BenchSize(..)));
        let sizes = rules.iter().filter_map(|rule| match rule.change {
            Change::BenchSize(owner, size)
                if seats(*owner, rule.scope.you).any(|it| it == seat) =>
            {
                Some((Span::of(*size), rule.sure))
            }
            _ => None,
        });
        let declared = self.table.modifiers(seat, None).filter_map(|it| match it {
            Modifier::BenchSize(size) => Some((Span::of(size), true)),
            _ => None,
        });
        let sizes: Vec<_> = sizes.chain(declared).collect();
        let sure = sizes.iter().filter(|it| it.1).map(|it| it.0).reduce(Span::capped);
        let perhaps = sizes.iter().map(|it| sure.map_or(it.0, |sure| sure.capped(it.0)));
        let size = perhaps.fold(sure.unwrap_or(Span::of(BENCH_SIZE)), Span::or);
        if self.doubts(Aspect::Bench) { size.or(Span::UNKNOWN) } else { size }
    }

    /// The Prizes that it gives if it is Knocked Out now.
    pub fn worth(&self, pokemon: Placed<'t>) -> Span {
        let history = &self.table.history;
        let hit = history.hit_by(pokemon.seat, &pokemon.it.id, self.table.turn);
        let mut prizes = self.printed(pokemon, |facts| facts.prizes.map(Span::of));
        let mut gives_none = Vec::new();
        for rule in self.rules_on(pokemon, |it| matches!(it, Change::Prizes { .. })) {
            let Change::Prizes { change, by, once_a_game } = rule.change else { continue };
            let by_it = by.as_ref().map_or(Some(true), |by| match &hit {
                Some((attacker, is_last)) => {
                    let fits = self.is_attacker(by, self.get(attacker)?, pokemon.seat, &rule.scope);
                    span::unless_unsure(fits, *is_last)
                }
                None => (!pokemon.it.guessed).then_some(false),
            });
            let may_be_spent = *once_a_game
                && history
                    .lost_in_knock_outs
                    .contains(&(rule.source.seat, rule.source.card.clone()));
            let holds = span::unless_unsure(by_it, rule.sure && !may_be_spent);
            match change {
                Some(change) => prizes = prizes + Span::of(*change).only_if(holds),
                None => gives_none.push(holds),
            }
        }
        let prizes = prizes.not_negative().replaced(span::any(gives_none), Span::ZERO);
        // A log tells of a trigger's Prizes at no fixed place, if at all.
        let gives_prizes = |step: &Step| matches!(step, Step::Prizes(_));
        let is_open = !self.setup.options.derives()
            && (self.acts_on_knock_out(pokemon, gives_prizes)
                || self.table.sides[pokemon.seat.opponent()].owed.prizes == 0
                    && self.text_of_this_turn_may(gives_prizes, Aspect::Prizes));
        if is_open || self.doubts(Aspect::Prizes) {
            return Span::new(0, prizes.most.max(MOST_PRIZES.into()));
        }
        prizes
    }

    /// Whether a text of this turn may Knock a Pokémon Out whatever its damage. A log tells of that
    /// only later.
    pub fn text_may_knock_out(&self) -> bool {
        let knocks_out = |step: &Step| matches!(step, Step::KnockOut(_));
        self.text_of_this_turn_may(knocks_out, Aspect::Hp)
            || self.standing().triggers.iter().any(|(_, play)| any_step(play, knocks_out))
    }

    /// Whether something that was played or used in this turn has such a step, or may have.
    fn text_of_this_turn_may(&self, wanted: fn(&Step) -> bool, aspect: Aspect) -> bool {
        let has_it = |play: &Play| any_step(play, wanted);
        let this_turn = self.table.history.recent.iter().filter(|it| it.turn == self.table.turn);
        this_turn.flat_map(|it| self.texts_of(it)).any(|text| {
            text.may_touch(aspect) || text.program().iter().flat_map(|it| &it.plays).any(has_it)
        })
    }

    /// Whether a trigger with such a step may act on its Knock Out.
    pub fn acts_on_knock_out(&self, pokemon: Placed<'t>, wanted: fn(&Step) -> bool) -> bool {
        self.standing().triggers.iter().any(|(source, play)| {
            let Cause::Triggered(Moment::KnockedOut(who, _)) = &play.cause else { return false };
            any_step(play, wanted) && self.is_among(who, pokemon, &source.scope()) != Some(false)
        })
    }

    /// What the table says, without allowing for an import's guesses.
    fn as_recorded(&self, stat: &Stat, pokemon: Placed<'t>, scope: &Scope) -> Span {
        let fits = |card, filter: &Filter| self.attached_fits(pokemon, card, filter, scope);
        match stat {
            Stat::Energy(filter) => (pokemon.it.energy.iter())
                .map(|card| self.provided(pokemon, card).units().only_if(fits(card, filter)))
                .sum(),
            Stat::Attached(filter) => {
                span::count(pokemon.it.attached().map(|card| fits(card, filter)))
            }
            _ => Span::of(pokemon.it.damage / 10),
        }
    }

    /// Where an import guessed, all that is on the Pokémon it mixed up may be on this one, or none.
    /// So may what it took out of play with one of them.
    fn allowing_for_guesses(&self, pokemon: Placed<'t>, of: impl Fn(Placed<'t>) -> Span) -> Span {
        match (pokemon.it.guessed, self.table.sides[pokemon.seat].guessed) {
            (false, _) => of(pokemon),
            (true, false) => self.mixed_up_with(pokemon).map(of).sum::<Span>().or(Span::ZERO),
            (true, true) => Span::UNKNOWN,
        }
    }

    fn printed(&self, pokemon: Placed, number: fn(&Facts) -> Option<Span>) -> Span {
        let each =
            self.printings_of(pokemon).into_iter().map(|it| number(it).unwrap_or(Span::UNKNOWN));
        each.reduce(Span::or).unwrap_or(Span::UNKNOWN)
    }

    /// The sum of the modifiers that were declared for unread text, or by a judge.
    pub(super) fn declared(&self, pokemon: Placed, change: fn(Modifier) -> Option<i16>) -> Span {
        self.table
            .modifiers(pokemon.seat, Some(&pokemon.it.id))
            .filter_map(change)
            .map(Span::of)
            .sum()
    }

    fn changes(&self, pokemon: Placed<'t>, wanted: fn(&Change) -> bool) -> Span {
        let rules = self.rules_on(pokemon, wanted);
        let each = rules.iter().map(|rule| match rule.change {
            Change::Hp(amount) | Change::RetreatCost(amount) => {
                let amount = self.nested(|| Some(self.amount(amount, &rule.scope)));
                amount.unwrap_or(Span::UNKNOWN.minus(Span::UNKNOWN)).only_if(rule.holds())
            }
            _ => Span::ZERO,
        });
        each.sum()
    }
}
