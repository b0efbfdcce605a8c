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
    let asked_early = sequence.is_only_asked_early;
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
    put_off_effects(&mut steps, early);
    let last = steps.iter().rposition(|it| changes_damage(&it.says));
    let at = last.map_or(0, |it| it + 1).max(early);
    let sentence = last.map(|it| steps[it].sentence.clone()).unwrap_or_default();
    let later =
        last.filter(|it| it + 1 == at).and_then(|it| split_off_effects(&mut steps[it].says));
    // The damage cannot come after its Pokémon have moved, unless the text says so.
    let moves = |it: &Step| matches!(it, Step::Switch(_) | Step::Return { .. });
    ensure(!steps[early..at].iter().any(|it| contains(&it.says, &moves)))?;
    // Without "already", it is not said whether such a test counts this attack's damage.
    ensure(
        !steps[at..]
            .iter()
            .any(|it| matches!(&it.says, Step::If(test, ..) if asks_about_damage(test))),
    )?;
    let is_told_early = at == early && !asked_early;
    if later.is_some() || is_told_early || !steps[..at].last_mut().is_some_and(strike_inside) {
        steps.splice(at..at, quoted([Step::Strike].into_iter().chain(later), &sentence));
    }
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

/// A Special Condition or healing follows the damage, also when a bonus is printed after it.
fn put_off_effects(steps: &mut [Quoted<Step>], early: usize) {
    fn is_effect(step: &Step) -> bool {
        match step {
            Step::If(test, yes, no) => is_steady(test) && yes.iter().chain(no).all(is_effect),
            Step::Afflict { on, .. } | Step::Heal(on, None | Some(Amount::Number(_))) => {
                matches!(on, Pokemon::This | Pokemon::All(..))
            }
            _ => false,
        }
    }
    let is_bonus = |step: &Step| {
        matches!(step, Step::If(test, yes, no) if is_steady(test)
            && no.is_empty()
            && matches!(yes[..], [Step::MoreDamage(Amount::Number(_))]))
    };
    let Some(last) = steps.iter().rposition(|it| changes_damage(&it.says)) else { return };
    // A later "it" means the Pokémon of the last step, so only the end of a text is rearranged.
    if last + 1 == steps.len() && last > early && is_bonus(&steps[last].says) {
        let effects = steps[early..last].iter().rev().take_while(|it| is_effect(&it.says)).count();
        steps[last - effects..].rotate_right(1);
    }
}

/// Whether neither damage, healing nor a Special Condition can change the answer.
fn is_steady(test: &Test) -> bool {
    match test {
        Test::Not(test) => is_steady(test),
        Test::Stadium(..) | Test::Compare(Amount::Moved(_), ..) => true,
        Test::Any(Pokemon::This, filter) => {
            matches!(filter, Filter::Beneath(_) | Filter::Stat(Stat::Energy(_), ..))
        }
        test => is_coin(test),
    }
}

/// A test that the damage would change is asked once, with the damage inside both of its answers.
fn strike_inside(step: &mut Quoted<Step>) -> bool {
    let Step::If(test, yes, no) = &mut step.says else { return false };
    let at = yes.iter().rposition(changes_damage).map_or(0, |it| it + 1);
    let has_effects = no.is_empty() && at < yes.len() && !is_outcome(test);
    if has_effects {
        yes.insert(at, Step::Strike);
        no.push(Step::Strike);
    }
    has_effects
}

/// In "if heads, 30 more damage, and heal 30", the healing comes after the damage.
fn split_off_effects(step: &mut Step) -> Option<Step> {
    let Step::If(test, yes, no) = step else { return None };
    let at = yes.iter().rposition(changes_damage)? + 1;
    let is_undisturbed = |it: &Step| match it {
        Step::Flip(_) | Step::FlipUntilTails => false,
        it => is_coin(test) || matches!(it, Step::MoreDamage(_) | Step::BaseDamage(_)),
    };
    let can_ask_again = no.is_empty()
        && !is_outcome(test)
        && !asks_about_damage(test)
        && yes[..at].iter().all(is_undisturbed);
    (can_ask_again && at < yes.len()).then(|| only_if(test.clone(), yes.split_off(at)))
}

/// Whether the attack's own damage can change the answer.
fn asks_about_damage(test: &Test) -> bool {
    let is_wound = |stat: &Stat| matches!(stat, Stat::Counters | Stat::RemainingHp);
    match test {
        Test::And(all) | Test::Or(all) => all.iter().any(asks_about_damage),
        Test::Not(test) => asks_about_damage(test),
        Test::Compare(Amount::Stat(stat, _), ..) => is_wound(stat),
        Test::Any(who, filter) | Test::Every(who, filter) => {
            let is_wounded = |it: &Filter| matches!(it, Filter::Stat(stat, ..) if is_wound(stat));
            let is_or_is_not = |it: Filter| {
                if let Filter::Not(it) = it { is_wounded(&it) } else { is_wounded(&it) }
            };
            *who == Pokemon::active(Owner::Opponent)
                && parts(filter.clone()).into_iter().any(is_or_is_not)
        }
        _ => false,
    }
}
