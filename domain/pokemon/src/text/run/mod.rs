//! Takes one play through its program.
//!
//! The interpreter reads a player's choices off the events that were stated, in whatever order they
//! came. Where that leaves a choice open, it tries each option in a run of its own. A play is legal
//! if some run explains every event, and otherwise the run with the least fault names the breach.

mod attack;
mod counters;
mod flow;
mod lasting;
mod moves;
mod pokemon;
mod question;
mod stock;
mod trace;

use std::borrow::Cow;

use matchbook_core::{Basis, Cards, Rule, Setup};
use matchbook_pokemon_text::program::{Amount, Gate};

use self::attack::Attacking;
pub use self::question::{Ask, CardsAsked, NO, Question};
use self::stock::Bindings;
use self::trace::Trace;
use super::span::Span;
use super::{Board, Breach, Scope, Script, scripts};
use crate::event::Duty;
use crate::history::Resolving;
use crate::table::DECK_SIZE;
use crate::{Event, Facts, InPlay, Pokemon, Table, evolve, rules};

/// Real texts stay far below these. They bound the work for a card that a sender made up.
const MOST_RUNS: usize = 400;
const MOST_STEPS: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// More may come, so it derives what needs no choice and asks for the rest.
    Open,
    /// The next play has come. It derives what it can, and takes the rest as declined.
    Closing,
    /// The sender has stated all that happened, as a log does.
    Stated,
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// The basis of each event of the play.
    pub bases: Vec<Basis>,
    pub faults: Vec<Fault>,
    pub derived: Vec<Derived>,
    pub question: Option<Question>,
    /// Each stated damage that is right, by its place in the play, as it would have been derived.
    pub explained: Vec<(usize, Event)>,
}

#[derive(Debug)]
pub struct Fault {
    pub breach: Breach,
    /// The event at fault. Without one, something is missing.
    pub at: Option<usize>,
    /// How many events the play had when the fault first showed.
    pub shown_by: usize,
    weight: u8,
}

#[derive(Debug)]
pub enum Derived {
    Event(Event, Basis),
    EndOfTurn,
}

/// Why a run ends early.
enum Stop {
    Ask(Box<Question>),
    /// The attack does nothing more.
    Done,
    /// The text is unread from here on.
    Unread,
    /// Another run has less fault already.
    Worse,
}

type Flow<T = ()> = Result<T, Stop>;

pub fn run(play: &Resolving, cards: &Cards<Facts>, setup: &Setup<Pokemon>, mode: Mode) -> Outcome {
    let unread =
        || Outcome { bases: vec![Basis::Declared; play.events.len()], ..Outcome::default() };
    let breaks_off = |event: &Event| matches!(event, Event::Skipped { step: Duty::Text, .. });
    let is_broken_off = play.events.iter().any(breaks_off);
    if is_broken_off && mode != Mode::Stated {
        return unread();
    }
    let Some((scripts, scope)) = scripts(&Board::new(&play.start, cards, setup), &play.heading)
    else {
        return unread();
    };
    let (mut path, mut best) = (Vec::new(), None::<(u32, Outcome)>);
    for _ in 0..MOST_RUNS {
        let Some(script) = scripts.first() else { break };
        let mut machine = Machine {
            table: Cow::Borrowed(&*play.start),
            cards,
            setup,
            mode,
            heading: &play.heading,
            trace: Trace::new(&play.events),
            path,
            turns_taken: 0,
            to_beat: best.as_ref().map_or(u32::MAX, |(weight, _)| *weight),
            script: script.clone(),
            sentence: "",
            scope: scope.clone(),
            bound: Bindings::default(),
            attack: None,
            outcome: Outcome::default(),
            steps: 0,
            unsure: false,
            is_guessing: false,
            is_paying: false,
            is_excused: false,
            could_act: false,
            declined_at: None,
        };
        let end = if is_broken_off { machine.give_up() } else { machine.begin(&scripts) };
        path = std::mem::take(&mut machine.path);
        path.truncate(machine.turns_taken);
        match machine.finish(end) {
            Some((0, outcome)) => return outcome,
            better => best = better.or(best),
        }
        // The next run takes the next option at the last turn that has one.
        while path.pop_if(|(taken, options)| *taken + 1 == *options).is_some() {}
        match path.last_mut() {
            Some((taken, _)) => *taken += 1,
            None => return best.map_or_else(unread, |(_, outcome)| outcome),
        }
    }
    unread()
}

/// One run. `'p` is the play, and `'c` the cards with their programs.
struct Machine<'p, 'c> {
    /// The table as this run has changed it.
    table: Cow<'p, Table>,
    cards: &'c Cards<Facts>,
    setup: &'p Setup<Pokemon>,
    mode: Mode,
    heading: &'p Event,
    trace: Trace<'p>,
    /// For each open choice, the option that this run takes and how many there are.
    path: Vec<(usize, usize)>,
    turns_taken: usize,
    to_beat: u32,
    script: Script<'c>,
    sentence: &'c str,
    scope: Scope,
    bound: Bindings<'c>,
    attack: Option<Attacking>,
    outcome: Outcome,
    steps: u32,
    /// The run rests on something unknown, so a wrong value might have passed.
    unsure: bool,
    /// It picked a Pokémon that no event has confirmed yet.
    is_guessing: bool,
    is_paying: bool,
    /// Only an unread text could explain some event, so a run that explains it is better.
    is_excused: bool,
    /// As far as everyone can see, some step had something to act on.
    could_act: bool,
    /// The answer that ended the current step.
    declined_at: Option<usize>,
}

impl<'c> Machine<'_, 'c> {
    fn board(&self) -> Board<'_, 'c> {
        Board::new(&self.table, self.cards, self.setup)
    }

    fn begin(&mut self, scripts: &[Script<'c>]) -> Flow {
        let script = self.choose_script(scripts)?;
        self.script = script.clone();
        if self.script.attack.is_some() {
            return self.make_attack();
        }
        let first_scope = self.scope.clone();
        self.play()?;
        // A log tells in one play of each use of an Ability that has no limit, and of each copy of
        // one that acts by itself.
        let mut next = self.trace.next_open();
        for _ in 1..self.most_uses().filter(|_| next.is_some()).unwrap_or(0) {
            self.scope = first_scope.clone();
            self.play()?;
            let before = std::mem::replace(&mut next, self.trace.next_open());
            if next.is_none() || next == before {
                break;
            }
        }
        Ok(())
    }

    fn most_uses(&self) -> Option<usize> {
        let Event::AbilityUsed { seat, card, .. } = self.heading else { return None };
        let gates = &self.script.play.filter(|_| self.mode == Mode::Stated)?.gates;
        let is_copy = |it: &&InPlay| self.cards.get(&it.card).key() == self.cards.get(card).key();
        match self.script.is_triggered() {
            _ if gates.iter().any(|it| !matches!(it.says, Gate::Only(_))) => None,
            true => Some(self.table.sides[*seat].in_play().filter(is_copy).count()),
            false => Some(DECK_SIZE.into()),
        }
    }

    /// Runs the steps of the current script.
    fn play(&mut self) -> Flow {
        if !self.script.text.is_read() {
            return Err(Stop::Unread);
        }
        for step in self.script.play.into_iter().flat_map(|play| &play.steps) {
            self.sentence = &step.sentence;
            self.step(&step.says)?;
        }
        Ok(())
    }

    /// Takes one of the options, and leaves the others for later runs.
    fn branch(&mut self, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        if self.turns_taken == self.path.len() {
            self.path.push((0, options));
        }
        self.turns_taken += 1;
        self.path[self.turns_taken - 1].0.min(options - 1)
    }

    fn apply(&mut self, event: &Event) {
        let table = self.table.to_mut();
        evolve::evolve(table, event, None, self.cards);
    }

    fn derive(&mut self, event: Event) {
        self.apply(&event);
        let basis = if self.unsure { Basis::Unchecked } else { Basis::Checked };
        self.outcome.derived.push(Derived::Event(event, basis));
    }

    fn may_derive(&self) -> bool {
        self.mode != Mode::Stated && !self.is_guessing
    }

    fn may_ask(&self) -> bool {
        self.mode == Mode::Open && self.trace.is_spent()
    }

    /// Blames a stated event, or with `None` the lack of one.
    fn fault(&mut self, rule: Rule, at: Option<usize>, fault: &str) -> Flow {
        let rule = if self.is_paying { rules::TEXT_COST } else { rule };
        let breach = Breach::new(rule, fault, &self.script.title(self.cards), self.sentence);
        let shown_by = at.or(self.trace.next_open()).unwrap_or(self.trace.len()) + 1;
        self.add(Fault { breach, at, shown_by, weight: 2 })
    }

    /// Blames a step that was not done in full. `last` is the last event that it did have.
    fn shortfall(&mut self, last: Option<usize>, fault: &str) -> Flow {
        let rule = if last.is_some() { rules::TEXT_COUNT } else { rules::TEXT_UNFINISHED };
        let result = self.fault(rule, last, fault);
        let shown_at = self.declined_at.or(self.trace.next_open()).unwrap_or(self.trace.len());
        self.outcome.faults.last_mut().into_iter().for_each(|it| it.shown_by = shown_at + 1);
        result
    }

    /// Takes the answer that ends a step which could go on.
    fn is_declined(&mut self) -> bool {
        self.declined_at = self.trace.next_answer().map(|(at, _)| at);
        self.declined_at.map(|at| self.trace.claim(at, 1, true)).is_some()
    }

    fn add(&mut self, fault: Fault) -> Flow {
        self.outcome.faults.push(fault);
        if self.weight() >= self.to_beat { Err(Stop::Worse) } else { Ok(()) }
    }

    fn weight(&self) -> u32 {
        self.outcome.faults.iter().map(|fault| u32::from(fault.weight)).sum::<u32>()
            + u32::from(self.is_excused)
    }

    /// The outcome with the weight of its faults, unless another run has less.
    fn finish(mut self, end: Flow) -> Option<(u32, Outcome)> {
        let is_read = match end {
            Err(Stop::Worse) => return None,
            Err(Stop::Unread) => false,
            Err(Stop::Ask(question)) => {
                self.outcome.question = Some(*question);
                true
            }
            Ok(()) | Err(Stop::Done) => {
                self.account_for_the_rest().ok()?;
                self.check_it_had_an_effect().ok()?;
                true
            }
        };
        self.outcome.bases = self.trace.bases(is_read);
        Some((self.weight(), self.outcome)).filter(|(weight, _)| *weight < self.to_beat)
    }

    fn check_it_had_an_effect(&mut self) -> Flow {
        let is_chosen = matches!(
            self.heading,
            Event::TrainerPlayed { .. } | Event::AbilityUsed { .. } | Event::StadiumUsed { .. }
        );
        let is_idle = !self.could_act
            && !self.unsure
            && self.trace.len() == 0
            && self.outcome.faults.is_empty();
        if is_chosen && is_idle && self.script.play.is_some() && !self.script.is_triggered() {
            self.sentence = self.script.play.map_or("", super::script::first_sentence);
            return self.fault(rules::TEXT_NO_EFFECT, None, "It would do nothing.");
        }
        Ok(())
    }

    fn amount(&self, amount: &Amount) -> Span {
        self.board().amount(amount, &self.scope)
    }
}
