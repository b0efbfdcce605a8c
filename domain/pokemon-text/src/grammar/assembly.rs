//! Puts what the sentences said together into plays and rules.

use std::sync::Arc;

use super::amendments::Amendment;
use super::attack_order;
use super::prelude::*;
use super::scope::Links;
use super::sentences::Said;
use super::sequence::{Sequence, is_of_a_run};

pub struct Assembly {
    kind: TextKind,
    plays: Vec<Draft>,
    rules: Vec<Quoted<Rule>>,
    /// Limits and costs may be printed before or after their play.
    gates: Vec<Quoted<Gate>>,
    costs: Vec<Quoted<Step>>,
    /// Where the rules of the last sentence begin, if it stated rules and not steps.
    stated: Option<usize>,
}

struct Draft {
    cause: Cause,
    gates: Vec<Quoted<Gate>>,
    optional: bool,
    steps: Sequence,
}

impl Draft {
    fn new(cause: Cause, gates: Vec<Quoted<Gate>>, optional: bool) -> Self {
        Self { cause, gates, optional, steps: Sequence::default() }
    }
}

impl Assembly {
    pub fn new(kind: TextKind) -> Self {
        let is_played = matches!(kind, TextKind::Attack { .. } | TextKind::Trainer);
        let plays = is_played.then(|| Draft::new(Cause::Played, Vec::new(), false));
        let (rules, gates, costs) = Default::default();
        Self { kind, plays: plays.into_iter().collect(), rules, gates, costs, stated: None }
    }

    fn is_attack(&self) -> bool {
        matches!(self.kind, TextKind::Attack { .. })
    }

    /// The steps that a sentence goes on with.
    fn open(&mut self) -> Parsed<&mut Sequence> {
        ensure(self.stated.is_none() || self.is_attack())?;
        Ok(&mut required(self.plays.last_mut())?.steps)
    }

    pub fn add(&mut self, said: Vec<Said>, sentence: &Arc<str>, links: Links) -> Parsed<()> {
        for said in said {
            match said {
                Said::Opens { cause, gates, optional } => {
                    self.plays.push(Draft::new(cause, quoted(gates, sentence), optional));
                    self.stated = None;
                }
                Said::Steps(timing, steps) => self.open()?.add(timing, steps, sentence, links)?,
                Said::Instead(test, steps) => self.open()?.replace(test, steps, sentence)?,
                Said::Otherwise(steps) => self.open()?.otherwise(steps, sentence)?,
                Said::Cost(steps) => self.costs.extend(quoted([Step::Pay(steps)], sentence)),
                Said::Rules(rules) => {
                    self.stated = Some(self.rules.len());
                    self.rules.extend(quoted(rules, sentence));
                }
                Said::Gate(Gate::OnceATurnByName) if self.stated.is_some() => {
                    let from = required(self.stated)?;
                    Amendment::Unstacked.of_rules(&mut self.rules[from..])?;
                }
                Said::Amends(Amendment::Unstacked) if self.stated.is_none() => {
                    ensure(matches!(required(self.plays.last())?.cause, Cause::Triggered(_)))?;
                    self.gates.extend(quoted([Gate::Unstacked], sentence));
                }
                Said::Gate(gate) => self.gates.extend(quoted([gate], sentence)),
                Said::Amends(Amendment::WeaknessOnBench) => {
                    let steps = vec![Step::ApplyWeaknessOnBench];
                    ensure(self.is_attack())?;
                    self.open()?.add(super::sentences::Timing::InOrder, steps, sentence, links)?;
                }
                Said::Amends(amendment) => match self.stated {
                    Some(from) => amendment.of_rules(&mut self.rules[from..])?,
                    None => amendment.of_steps(&mut self.open()?.steps, sentence)?,
                },
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Parsed<Program> {
        if self.kind == TextKind::Trainer {
            let is_fossil = |it: &Quoted<Rule>| {
                matches!(it.says.change, Change::AsPrinted(Framework::PlaysAsPokemon(_)))
            };
            if self.rules.first().is_some_and(is_fossil) {
                ensure(self.plays.remove(0).steps.steps.is_empty())?;
            } else {
                ensure(self.rules.is_empty() && self.plays.len() == 1)?;
            }
        }
        ensure(self.plays.len() == 1 || self.gates.is_empty() && self.costs.is_empty())?;
        let mut plays = Vec::new();
        for Draft { mut cause, mut gates, optional, steps } in self.plays {
            gates.append(&mut self.gates);
            let own = match self.kind {
                TextKind::Attack { damage } => attack_order::ordered(steps, damage)?,
                _ => ensure(!steps.steps.is_empty()).map(|()| steps.steps)?,
            };
            ensure(
                !gates.iter().any(|it| matches!(&it.says, Gate::Only(test) if is_of_a_run(test))),
            )?;
            let mut steps: Vec<_> = self.costs.drain(..).chain(own).collect();
            settle(&mut cause, &mut steps)?;
            if optional {
                let sentence = joined(steps.iter().map(|it| &it.sentence));
                steps =
                    quoted([Step::May(steps.into_iter().map(|it| it.says).collect())], &sentence);
            }
            plays.push(Play { cause, gates, steps });
        }
        ensure(!plays.is_empty() || !self.rules.is_empty())?;
        Ok(Program { plays, rules: self.rules })
    }
}

/// A step that answers an attack needs the moment at which it still can.
fn settle(cause: &mut Cause, steps: &mut [Quoted<Step>]) -> Parsed<()> {
    let has = |fits: &dyn Fn(&Step) -> bool| steps.iter().any(|it| contains(&it.says, fits));
    if has(&|it| matches!(it, Step::Soften(_))) {
        let Cause::Triggered(Moment::Damaged(who, by) | Moment::WouldBeDamaged(who, by)) = cause
        else {
            return refuse();
        };
        *cause = Cause::Triggered(Moment::WouldBeDamaged(who.clone(), by.clone()));
    }
    ensure(
        !has(&|it| matches!(it, Step::Survive(_)))
            || matches!(cause, Cause::Triggered(Moment::KnockedOut(..))),
    )?;
    ensure(
        !has(&|it| *it == Step::DoNothing)
            || matches!(cause, Cause::Played | Cause::Triggered(Moment::WouldAttack(_))),
    )?;
    for step in steps {
        if let Some(Step::Lasting(lasting)) = innermost(&mut step.says) {
            lasting.triggers.iter_mut().try_for_each(|it| settle(&mut it.cause, &mut it.steps))?;
        }
    }
    Ok(())
}
