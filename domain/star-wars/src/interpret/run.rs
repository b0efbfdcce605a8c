//! Lists the legal runs of an ability. The prompt offers them, and the check looks among them.

use matchbook_core::Seat;

use super::{Held, Scene};
use crate::text::program::*;
use crate::{Arena, Effect, InPlay, UnitId};

/// A text with more runs than this is left to be declared.
const MAX_RUNS: usize = 400;

/// One thing that a person had to tell.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    Unit(&'a InPlay),
    Arena(Arena),
    Player(Seat),
    /// Whether the player took the offer.
    Took(bool, &'a [Instruction]),
    /// Whether conditions hold that the record cannot settle.
    Holds(bool, &'a [Condition]),
    /// Which option, from 1.
    Option(usize, &'a Instruction),
}

#[derive(Clone)]
pub(super) struct Outcome {
    pub effect: Effect,
    /// Less of it, or none, is legal too.
    pub is_at_most: bool,
    /// It can't or needn't happen, so it is not derived.
    pub is_moot: bool,
}

#[derive(Clone)]
pub struct Run<'a> {
    pub(super) scene: Scene<'a>,
    pub answers: Vec<Answer<'a>>,
    pub(super) outcomes: Vec<Outcome>,
    /// Damage that follows the attack's end.
    pub overloads: Vec<(UnitId, u8)>,
    pub wanted: Option<&'a Wanted>,
    /// It rests on something unknown.
    pub is_unsure: bool,
    /// It is legal but pointless, such as preventing damage to a unit that faces none.
    pub is_idle: bool,
    /// Some instruction could not be carried out in full.
    pub(super) is_partial: bool,
}

/// The runs worth offering.
pub fn offered(mut runs: Vec<Run>) -> Vec<Run> {
    if runs.iter().any(|run| !run.is_idle) {
        runs.retain(|run| !run.is_idle);
    }
    runs
}

impl<'a> Scene<'a> {
    /// `None` if they cannot be listed, because it is unknown what the ability covers.
    pub fn runs(self, held: &Held<'a>) -> Option<Vec<Run<'a>>> {
        let start = Run {
            scene: self,
            answers: Vec::new(),
            outcomes: Vec::new(),
            overloads: Vec::new(),
            wanted: None,
            is_unsure: false,
            is_idle: false,
            is_partial: false,
        };
        match held.ability {
            Ability::Activated(it) => start.through(&it.instructions),
            Ability::Triggered(it) => {
                let mut conditions = it.conditions.clone();
                if let Occasion::Attacks(Some(units)) = &it.occasion {
                    conditions.push(Condition::Attacks(Who::This, Who::One(units.clone())));
                }
                // A condition may have been unknown as it fired, or have changed since.
                match self.hold(&conditions) {
                    Some(true) => start.through(&it.instructions),
                    _ => start.both_ways(&it.conditions, &it.instructions, &[]),
                }
            }
            _ => None,
        }
    }
}

impl<'a> Run<'a> {
    /// Its effects, with no hidden card named.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.outcomes.iter().filter(|it| !it.is_moot).map(|it| &it.effect)
    }

    /// How many cards its own player draws, and how many cards go from one pile to another.
    pub fn cards(&self) -> (u16, u16) {
        self.effects().fold((0, 0), |(drawn, moved): (u16, u16), effect| match *effect {
            Effect::Draw { seat, count: Some(count), .. } if seat == self.scene.seat => {
                (drawn.saturating_add(count), moved)
            }
            Effect::Move { count: Some(count), .. } => (drawn, moved.saturating_add(count)),
            _ => (drawn, moved),
        })
    }

    fn through(self, instructions: &'a [Instruction]) -> Option<Vec<Self>> {
        instructions.iter().try_fold(vec![self], |runs, instruction| {
            let mut next = Vec::new();
            for run in runs {
                next.extend(run.step(instruction)?);
                if next.len() > MAX_RUNS {
                    return None;
                }
            }
            Some(next)
        })
    }

    fn told(&self, answer: Answer<'a>) -> Self {
        let mut run = self.clone();
        run.answers.push(answer);
        run
    }

    /// The runs in which these instructions are carried out in full.
    fn paying(self, price: &'a [Instruction]) -> Option<Vec<Self>> {
        let mut runs = Self { is_partial: false, ..self }.through(price)?;
        runs.retain(|run| !run.is_partial);
        Some(runs)
    }

    fn both_ways(
        mut self,
        conditions: &'a [Condition],
        then: &'a [Instruction],
        otherwise: &'a [Instruction],
    ) -> Option<Vec<Self>> {
        self.is_unsure = true;
        let mut runs = self.told(Answer::Holds(true, conditions)).through(then)?;
        runs.extend(self.told(Answer::Holds(false, conditions)).through(otherwise)?);
        Some(runs)
    }

    fn choose(mut self, units: &Units) -> Vec<Self> {
        let pick = |(unit, truth): (&'a InPlay, Option<bool>)| {
            let mut run = self.told(Answer::Unit(unit));
            run.scene.chosen = Some(Some(unit));
            run.is_unsure |= truth.is_none();
            run
        };
        let mut runs: Vec<_> = self.scene.candidates(units).into_iter().map(pick).collect();
        // If no unit certainly fits, there may have been none to choose.
        if self.scene.candidates(units).iter().all(|it| it.1.is_none()) {
            (self.scene.chosen, self.is_partial) = (Some(None), true);
            runs.push(self);
        }
        runs
    }

    fn step(mut self, instruction: &'a Instruction) -> Option<Vec<Self>> {
        let scene = self.scene;
        Some(match instruction {
            Instruction::Choose(units) => self.choose(units),
            Instruction::ChoosePlayer => (scene.s.table.seats().into_iter())
                .map(|it| Self {
                    scene: Scene { player: Some(it), ..scene },
                    ..self.told(Answer::Player(it))
                })
                .collect(),
            Instruction::ChooseArena => (Arena::ALL.into_iter())
                .map(|it| Self {
                    scene: Scene { arena: Some(it), ..scene },
                    ..self.told(Answer::Arena(it))
                })
                .collect(),
            Instruction::If { conditions, then, otherwise } => match scene.hold(conditions) {
                Some(holds) => self.through(if holds { then } else { otherwise })?,
                None => self.both_ways(conditions, then, otherwise)?,
            },
            Instruction::May { offer, then, otherwise, .. } => {
                let mut runs = Vec::new();
                for run in self.told(Answer::Took(true, offer)).paying(offer)? {
                    runs.extend(run.through(then)?);
                }
                runs.extend(self.told(Answer::Took(false, offer)).through(otherwise)?);
                runs
            }
            Instruction::Either(options) => {
                let mut runs = Vec::new();
                for (number, option) in (1..).zip(options) {
                    let run = self.told(Answer::Option(number, option));
                    runs.extend(run.paying(std::slice::from_ref(option))?);
                }
                if runs.is_empty() { vec![self] } else { runs }
            }
            _ => match instruction.who() {
                Some(Who::One(units)) => (self.choose(units).into_iter())
                    .map(|run| run.on_the(&Who::Chosen, instruction))
                    .collect::<Option<_>>()?,
                Some(Who::Each(units)) => {
                    let was_idle = self.is_idle;
                    for (unit, truth) in scene.candidates(units) {
                        truth?;
                        self.on_unit(unit, instruction)?;
                    }
                    vec![Self { is_idle: was_idle, ..self }]
                }
                Some(who) => vec![self.on_the(who, instruction)?],
                None => {
                    self.on_player(instruction)?;
                    vec![self]
                }
            },
        })
    }

    fn on_the(mut self, who: &Who, instruction: &Instruction) -> Option<Self> {
        let unit = self.scene.the(who);
        if *who == Who::Attacker {
            self.scene.chosen = Some(unit);
        }
        match unit {
            Some(unit) => self.on_unit(unit, instruction)?,
            None => (self.is_partial, self.is_idle) = (true, true),
        }
        Some(self)
    }
}
