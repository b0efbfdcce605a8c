//! Carries out a read text, from a player's answers or from the effects that a sender states.

use matchbook_core::{Basis, CardRef, Refusal, Seat, Verdict};

use super::breach;
use crate::decide::effects::{self, Source};
use crate::decide::{Decision, cards, damage, flow, play, stats, weaken, with_basis};
use crate::interpret::{Answer, Run, offered};
use crate::pending::{Awaiting, Citation, Damage};
use crate::stats::count;
use crate::text::listed;
use crate::text::program::Wanted;
use crate::{Effect, Event, UnitId, Zone, prompt, rules};

/// What the sender of `resolve` tells.
#[derive(Clone, Copy, Default)]
pub struct Told<'a> {
    pub effects: &'a [Effect],
    pub choices: &'a [String],
    pub drawn: &'a [CardRef],
    pub cards: &'a [CardRef],
}

impl Told<'_> {
    pub fn has_answers(&self) -> bool {
        !(self.choices.is_empty() && self.drawn.is_empty() && self.cards.is_empty())
    }
}

/// What is to happen, free of the table that it was found on.
struct Plan {
    effects: Vec<Effect>,
    overloads: Vec<(UnitId, u8)>,
    wanted: Option<Wanted>,
    basis: Basis,
    fault: Option<&'static str>,
}

/// Resolves the waiting plays that leave nothing to ask.
pub fn resolve_unasked(d: &mut Decision) -> Verdict {
    while let (Awaiting::Resolution(play), false) = (d.table().awaiting(), d.is_game_over()) {
        let runs =
            play.text.as_ref().and_then(|it| stats(d).runs(play.seat, play.unit.as_ref(), it));
        if !runs.is_some_and(|runs| matches!(&offered(runs)[..], [only] if only.cards() == (0, 0)))
        {
            break;
        }
        with_basis(d, Basis::Checked, |d| play::carry_out(d, &play, Told::default()))?;
        flow::advance(d);
    }
    Ok(())
}

/// Emits `opening` and then the effects. It does nothing, and says so, if they must be declared.
pub fn run(
    d: &mut Decision,
    source: &Source,
    citation: Option<&Citation>,
    told: Told,
    opening: Event,
) -> Verdict<bool> {
    let s = stats(d);
    let runs = citation.and_then(|it| {
        Some((it, s.cited(it)?.printed, s.runs(source.seat, source.unit.as_ref(), it)?))
    });
    let Some((citation, printed, runs)) = runs else {
        if told.has_answers() {
            return Err(Refusal::malformed("This text is not run, so give its `effects`."));
        }
        return Ok(false);
    };
    let printed = printed.to_owned();
    let plan = match told.effects {
        [] => answered(d, source.seat, runs, told)?,
        _ if told.has_answers() => {
            return Err(Refusal::malformed(
                "Give `effects` or the answers to the prompt, not both.",
            ));
        }
        stated => checked(d, source.seat, runs, stated)?,
    };
    if let Some(fault) = plan.fault {
        breach(d, rules::TEXT_EFFECT, fault, &citation.card, &printed)?;
    }
    weaken(d, plan.basis);
    if let Some(wanted) = &plan.wanted {
        check_search(d, &plan.effects, wanted, citation, &printed)?;
    }
    d.emit(opening);
    effects::apply(d, source, &plan.effects)?;
    for (unit, amount) in plan.overloads {
        let damage = damage::from(d, source.seat, Some(&unit), &unit, amount.into());
        d.emit(Event::RetaliationReadied(Damage { bounty: None, ..damage }));
    }
    Ok(true)
}

fn plan(run: &Run, effects: Vec<Effect>) -> Plan {
    let basis = if run.is_unsure || run.is_in_doubt() { Basis::Unchecked } else { Basis::Checked };
    Plan {
        effects,
        overloads: run.overloads.clone(),
        wanted: run.wanted.cloned(),
        basis,
        fault: None,
    }
}

fn answered(d: &Decision, seat: Seat, runs: Vec<Run>, told: Told) -> Verdict<Plan> {
    let s = stats(d);
    let is_meant = |(answer, word): (&Answer, &String)| match answer {
        Answer::Unit(unit) => cards::find(d, Some(unit.controller), &UnitId(word.into()))
            .is_ok_and(|it| it.id == unit.id),
        _ => prompt::word(s, answer) == *word,
    };
    let is_told = |run: &&Run| {
        run.answers.len() == told.choices.len()
            && run.answers.iter().zip(told.choices).all(is_meant)
    };
    let likely = offered(runs.clone());
    let only = likely.first().filter(|_| likely.len() == 1 && told.choices.is_empty());
    let Some(run) = runs.iter().find(is_told).or(only) else {
        let words = |run: &Run| {
            format!("[{}]", listed(run.answers.iter().map(|it| prompt::word(s, it)), ", "))
        };
        let fault = format!("`choices` is {}.", listed(likely.iter().take(20).map(words), " or "));
        return Err(Refusal::impossible(rules::TEXT_CHOICE, fault));
    };
    let (drawn, moved) = run.cards();
    if count(told.drawn.len()) > drawn || count(told.cards.len()) > moved {
        let fault = format!("`drawn` names at most {drawn} here, and `cards` at most {moved}.");
        return Err(Refusal::impossible(rules::TEXT_CHOICE, fault));
    }
    let (mut drawn, mut moved) = (told.drawn.iter().cloned(), told.cards.iter().cloned());
    let mut effects: Vec<_> = run.effects().cloned().collect();
    for effect in &mut effects {
        match effect {
            Effect::Draw { seat: by, count: Some(count), cards } if *by == seat => {
                cards.extend(drawn.by_ref().take((*count).into()));
            }
            Effect::Move { count: Some(count), cards, .. } => {
                cards.extend(moved.by_ref().take((*count).into()));
            }
            _ => {}
        }
    }
    Ok(plan(run, effects))
}

fn checked(d: &Decision, seat: Seat, runs: Vec<Run>, stated: &[Effect]) -> Verdict<Plan> {
    effects::check_length(stated.len())?;
    let by_id = (stated.iter().enumerate())
        .map(|(at, it)| with_ids(d, seat, it).map_err(|refusal| refusal.within("effects", at)));
    let by_id = by_id.collect::<Verdict<Vec<_>>>()?;
    // The sender may list the damage that follows the attack, which is placed when it is due.
    let due_now = |run: &Run| -> Vec<Effect> {
        let is_later = |it: &Effect| matches!(it, Effect::Damage { unit, amount } if run.overloads.contains(&(unit.clone(), *amount)));
        by_id.iter().filter(|it| !is_later(it)).cloned().collect()
    };
    let fitting = runs.iter().filter(|run| run.explains(&due_now(run)));
    if let Some(run) = fitting.min_by_key(|run| run.is_unsure) {
        return Ok(plan(run, due_now(run)));
    }
    let fault = (!runs.iter().any(Run::is_in_doubt)).then_some("The text does not do this.");
    Ok(Plan { effects: by_id, overloads: Vec::new(), wanted: None, basis: Basis::Declared, fault })
}

/// The effect with its unit's id in place of a name.
fn with_ids(d: &Decision, by: Seat, effect: &Effect) -> Verdict<Effect> {
    let mut effect = effect.clone();
    match &mut effect {
        Effect::Modify { unit: Some(unit), seat, .. } => *unit = cards::find(d, *seat, unit)?.id,
        Effect::Modify { seat, .. } => *seat = seat.or(Some(by)),
        Effect::LeavePlay { unit, .. }
        | Effect::MoveUnit { unit, .. }
        | Effect::Tap { unit }
        | Effect::Untap { unit }
        | Effect::Damage { unit, .. }
        | Effect::DiceOfDamage { unit, .. }
        | Effect::DamageCounters { unit, .. }
        | Effect::Prevent { unit, .. } => *unit = cards::find(d, None, unit)?.id,
        _ => {}
    }
    Ok(effect)
}

/// The card that a search finds is shown, so a wrong one is a public finding.
fn check_search(
    d: &mut Decision,
    effects: &[Effect],
    wanted: &Wanted,
    citation: &Citation,
    printed: &str,
) -> Verdict {
    for effect in effects {
        let Effect::Move { seat, from: Zone::Deck, to: Zone::Hand, cards, shown, .. } = effect
        else {
            continue;
        };
        let card = cards.first().filter(|_| *shown).map(|card| d.card(*seat, card)).transpose()?;
        match card.as_ref().and_then(|card| Some((card.name(), card.facts()?))) {
            Some((name, facts)) if !wanted.admits(facts) => {
                let fault = format!("{name} is not such a card.");
                breach(d, rules::TEXT_EFFECT, &fault, &citation.card, printed)?;
            }
            Some(_) => {}
            None => weaken(d, Basis::Unchecked),
        }
    }
    Ok(())
}
