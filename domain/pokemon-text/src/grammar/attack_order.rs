//! Puts an attack's steps in the order in which they happen, and its damage among them.

use super::prelude::*;
use super::sequence::{Sequence, is_coin, is_outcome};

fn changes_damage(step: &Step) -> bool {
    contains(step, &|it| {
        matches!(
            it,
            Step::BaseDamage(_)
                | Step::MoreDamage(_)
                | Step::Ignore(_)
                | Step::ApplyWeaknessOnBench
                | Step::DoNothing
        )
    })
}

pub fn is_about_damage(step: &Step) -> bool {
    changes_damage(step) || contains(step, &|it| matches!(it, Step::Damage(..)))
}

/// It bears on the whole attack, wherever it is printed.
fn comes_first(step: &Step) -> bool {
    match step {
        Step::Ignore(_) | Step::ApplyWeaknessOnBench => true,
        Step::If(test, yes, _) => {
            yes[..] == [Step::DoNothing] && !is_coin(test) && !is_outcome(test)
        }
        _ => false,
    }
}

pub fn ordered(sequence: Sequence, printed: u16) -> Parsed<Vec<Quoted<Step>>> {
    let early = sequence
        .steps
        .iter()
        .enumerate()
        .filter(|(at, it)| *at < sequence.early || comes_first(&it.says))
        .count();
    let (mut steps, rest): (Vec<_>, Vec<_>) =
        sequence.steps.into_iter().partition(|it| comes_first(&it.says));
    steps.extend(rest);
    if printed == 0 {
        return Ok(steps);
    }
    let last = steps.iter().rposition(|it| changes_damage(&it.says));
    let at = last.map_or(0, |it| it + 1).max(early);
    let sentence = last.map(|it| steps[it].sentence.clone()).unwrap_or_default();
    let later =
        last.filter(|it| it + 1 == at).and_then(|it| split_off_effects(&mut steps[it].says));
    steps.splice(at..at, quoted([Step::Strike].into_iter().chain(later), &sentence));
    // The 20 of "20×" is no damage of its own when the sentence that multiplies it is passed over.
    let multiplies = |it: &Step| matches!(it, Step::BaseDamage(Amount::Product(_)));
    if let Some(at) =
        steps.iter().position(|it| !multiplies(&it.says) && contains(&it.says, &multiplies))
    {
        let sentence = steps[at].sentence.clone();
        steps.splice(0..0, quoted([Step::BaseDamage(fixed(0))], &sentence));
    }
    Ok(steps)
}

/// In "if heads, 30 more damage, and heal 30", the healing comes after the damage.
fn split_off_effects(step: &mut Step) -> Option<Step> {
    let Step::If(test, yes, no) = step else { return None };
    let at = yes.iter().rposition(changes_damage)? + 1;
    let can_ask_again =
        is_coin(test) && no.is_empty() && !yes.iter().any(|it| matches!(it, Step::Flip(_)));
    (can_ask_again && at < yes.len()).then(|| only_if(test.clone(), yes.split_off(at)))
}
