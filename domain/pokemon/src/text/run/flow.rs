//! The steps that steer a program: conditions, options, loops and coins.

use matchbook_core::{Coin, Seat};
use matchbook_pokemon_text::program::{Pile, Step, Test};
use matchbook_pokemon_text::say_steps;

use super::{Ask, Derived, Flow, MOST_STEPS, Machine, Mode, Stop};
use crate::text::board::seats;
use crate::text::scope::Lot;
use crate::text::span::Span;
use crate::{Event, Zone};

impl<'c> Machine<'_, 'c> {
    pub(super) fn steps(&mut self, steps: &'c [Step]) -> Flow {
        steps.iter().try_for_each(|step| self.step(step))
    }

    pub(super) fn step(&mut self, step: &'c Step) -> Flow {
        (self.steps, self.declined_at) = (self.steps + 1, None);
        if self.steps > MOST_STEPS {
            return Err(Stop::Unread);
        }
        match step {
            Step::If(test, yes, no) => self.conditional(test, yes, no),
            Step::May(steps) => self.optional(steps),
            Step::OneOf(options) => {
                let label =
                    |(number, steps): (u8, &Vec<Step>)| (number.to_string(), say_steps(steps));
                let chosen = self.choose(
                    "Choose 1",
                    || (1..).zip(options).map(label).collect(),
                    options.len(),
                )?;
                self.could_act = true;
                self.is_guessing = self.mode == Mode::Closing;
                options.get(chosen).map_or(Ok(()), |steps| self.steps(steps))
            }
            Step::Repeat(times, steps) => {
                let times = self.number(self.amount(times).not_negative(), "How many times")?;
                self.each(0..times, |machine, _| machine.steps(steps))
            }
            Step::ForEach(which, steps) => {
                let all = self.pick(which)?;
                self.each(all.clone(), |machine, one| {
                    machine.scope.that = vec![one];
                    machine.steps(steps)
                })?;
                self.scope.that = all;
                Ok(())
            }
            Step::As(who, steps) => {
                let you = self.scope.you;
                let done = self.each(seats(*who, you), |machine, seat| {
                    machine.scope.you = seat;
                    machine.steps(steps)
                });
                self.scope.you = you;
                done
            }
            Step::Pay(steps) => {
                self.is_paying = true;
                let could_act = self.could_act;
                self.steps(steps)?;
                (self.is_paying, self.could_act) = (false, could_act);
                Ok(())
            }
            Step::Flip(count) => self.flip(Some(self.amount(count).not_negative())),
            Step::FlipUntilTails => self.flip(None),
            Step::Choose(which) => {
                self.scope.that = self.pick(which)?;
                self.scope.done = Span::of(self.scope.that.len());
                Ok(())
            }
            Step::Draw(count) => self.draw(count),
            Step::Look { cards, shown } => self.look(cards, *shown),
            Step::Find(cards) => self.find(cards),
            Step::Show => {
                self.bound.found.iter_mut().for_each(|found| found.shown = true);
                Ok(())
            }
            Step::Move { cards, to } => self.move_cards(cards, to),
            Step::Shuffle(owner, pile) => {
                seats(*owner, self.scope.you).for_each(|seat| self.shuffle(seat, *pile));
                Ok(())
            }
            Step::Strike => self.strike(),
            Step::BaseDamage(_)
            | Step::MoreDamage(_)
            | Step::Ignore(_)
            | Step::ApplyWeaknessOnBench
            | Step::Soften(_) => {
                self.change_damage(step);
                Ok(())
            }
            Step::DoNothing => Err(Stop::Done),
            Step::Damage(which, amount) => self.damage(which, amount),
            Step::Borrow(attacks) => self.borrow(attacks),
            Step::Survive(hp) => self.survive(*hp),
            Step::Counters(on, count) => self.counters(on, count),
            Step::SpreadCounters(among, count) => self.spread_counters(among, count),
            Step::MoveCounters { from, to, count } => self.move_counters(from, to, count),
            Step::Heal(which, amount) => self.heal(which, amount.as_ref()),
            Step::Afflict { on, conditions, poison } => self.afflict(on, conditions, *poison),
            Step::Recover(which, conditions) => self.recover(which, conditions),
            Step::Switch(benched) => self.switch(benched),
            Step::Devolve(which, to) => self.devolve(which, (*to).into()),
            Step::Return { pokemon, to, attached } => {
                self.take_out(pokemon, to, (*attached).into())
            }
            Step::Exchange { pokemon, with, old } => self.exchange(pokemon, with, (*old).into()),
            Step::KnockOut(which) => self.knock_out(which),
            Step::Prizes(change) => {
                let wanted = Event::PrizesOwed { seat: self.scope.you, change: *change };
                self.always(wanted.clone(), |event| *event == wanted);
                Ok(())
            }
            Step::EndTurn => {
                self.could_act = true;
                match self
                    .trace
                    .open()
                    .into_iter()
                    .find(|(_, it)| matches!(it, Event::TurnEnded { .. }))
                {
                    Some((at, event)) => self.claim(at, event, true),
                    None => self.outcome.derived.push(Derived::EndOfTurn),
                }
                Ok(())
            }
            Step::Lasting(lasting) => self.lasting(lasting),
        }
    }

    /// Runs `work` for each item. What a later sentence says was done is the sum over all of them.
    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut work: impl FnMut(&mut Self, T) -> Flow,
    ) -> Flow {
        let (before, mut done, mut moved) = (self.scope.done, Span::ZERO, Lot::default());
        let earlier = self.scope.moved.clone();
        for item in items {
            (self.scope.done, self.scope.moved) = (before, earlier.clone());
            let moves = self.bound.moves;
            work(self, item)?;
            done = done + self.scope.done;
            if self.bound.moves > moves {
                moved.count += self.scope.moved.count;
                moved.named.append(&mut self.scope.moved.named);
            }
        }
        (self.scope.done, self.scope.moved) = (done, if moved.count > 0 { moved } else { earlier });
        Ok(())
    }

    fn conditional(&mut self, test: &'c Test, yes: &'c [Step], no: &'c [Step]) -> Flow {
        let truth = self.board().test(test, &self.scope);
        if !self.holds(truth, || format!("Is it so that {test}?"))? {
            // "If you do" and "if you don't" in turn both look at the step before them.
            if no.is_empty() && !is_about_the_last_step(test) {
                self.scope.done = Span::ZERO;
            }
            return self.steps(no);
        }
        let parts = match test {
            Test::And(all) => &all[..],
            one => std::slice::from_ref(one),
        };
        for part in parts {
            let Test::Any(which, filter) = part else { continue };
            let board = self.board();
            let all = board.select(which, &self.scope).into_iter().map(|(it, _)| it);
            let fitting = all.filter(|&it| board.fits(it, filter, &self.scope) != Some(false));
            self.scope.that = fitting.map(|it| it.as_ref()).collect();
        }
        self.steps(yes)
    }

    fn optional(&mut self, steps: &'c [Step]) -> Flow {
        // A question that can be answered with no cards needs no "may" before it.
        let asks_anyway =
            matches!(steps, [Step::Find(_), .., Step::Move { .. }] if self.finds_loosely(steps));
        // Nor does a text that would act by itself, when a player has entered it.
        let is_entered = matches!(self.heading, Event::AbilityUsed { .. })
            && self.mode != Mode::Stated
            && self.script.is_triggered()
            && self.steps == 1;
        if asks_anyway
            || is_entered
            || self.yes_or_no(&format!("{}?", say_steps(steps).trim_end_matches('.')), true)?
        {
            self.scope.done = Span::of(1);
            return self.steps(steps);
        }
        (self.could_act, self.scope.done, self.scope.moved) =
            (true, Span::ZERO, Default::default());
        Ok(())
    }

    fn flip(&mut self, count: Option<Span>) -> Flow {
        self.could_act = true;
        self.scope.flips.clear();
        let is_checked = count.is_none_or(|count| count.exact().is_some());
        let is_over = |flips: &[Coin]| match count {
            Some(count) => Span::of(flips.len()).most >= count.most,
            None => flips.last() == Some(&Coin::Tails),
        };
        let mut last = None;
        for (at, event) in self.trace.open() {
            let Event::Flipped { result, .. } = event else { continue };
            if is_over(&self.scope.flips) {
                break;
            }
            self.scope.flips.push(*result);
            self.claim(at, event, is_checked);
            last = Some(at);
        }
        self.unsure |= !is_checked;
        let made = Span::of(self.scope.flips.len());
        self.scope.done = made;
        let is_enough = count
            .is_some_and(|count| made.least >= count.least && (made.least > 0 || !self.may_ask()));
        if is_enough || is_over(&self.scope.flips) {
            return Ok(());
        }
        if self.is_declined() && count.is_some_and(|count| made.least >= count.least) {
            return Ok(());
        }
        if self.may_ask() && self.declined_at.is_none() {
            return self.ask(Ask::Flips(count.map(|count| count.minus(made).not_negative())));
        }
        let lack = match count {
            Some(count) => format!("Coins: the text flips {count}, and this play {made}."),
            None => "Coins are flipped until one is tails.".to_owned(),
        };
        self.shortfall(last, &lack)
    }

    fn shuffle(&mut self, seat: Seat, pile: Pile) {
        let zone = Some(Zone::from(pile)).filter(|&zone| zone != Zone::Deck);
        let wanted = Event::Shuffled { seat, zone };
        let is_stated = self.trace.open().iter().any(|(_, event)| **event == wanted);
        if is_stated || zone.is_some() || self.bound.touched_decks.contains(&seat) {
            self.expect_quietly(wanted.clone(), |event| *event == wanted);
        }
    }

    /// Settles a step that no log states, so that it is derived in every mode.
    pub(super) fn always(&mut self, wanted: Event, exact: impl Fn(&Event) -> bool) {
        (self.could_act, self.scope.done) = (true, Span::of(1));
        match self.trace.open().into_iter().find(|(_, event)| exact(event)) {
            Some((at, event)) => self.claim(at, event, true),
            None => self.derive(wanted),
        }
    }
}

fn is_about_the_last_step(test: &Test) -> bool {
    match test {
        Test::Not(test) => is_about_the_last_step(test),
        test => *test == Test::Did,
    }
}
