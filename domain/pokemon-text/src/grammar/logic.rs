//! Builds nodes in their simplest form, and looks through nested steps.

use std::sync::Arc;

use crate::program::*;

pub fn opposite(owner: Owner) -> Owner {
    match owner {
        Owner::You => Owner::Opponent,
        Owner::Opponent => Owner::You,
        Owner::Both => Owner::Both,
    }
}

pub fn parts(filter: Filter) -> Vec<Filter> {
    match filter {
        Filter::Any => Vec::new(),
        Filter::And(parts) => parts,
        filter => vec![filter],
    }
}

pub fn all_of(filters: impl IntoIterator<Item = Filter>) -> Filter {
    let mut all: Vec<_> = filters.into_iter().flat_map(parts).collect();
    if all.len() > 1 { Filter::And(all) } else { all.pop().unwrap_or(Filter::Any) }
}

pub fn any_of(mut filters: Vec<Filter>) -> Filter {
    if filters.len() == 1 { filters.remove(0) } else { Filter::Or(filters) }
}

pub fn not(filter: Filter) -> Filter {
    Filter::Not(Box::new(filter))
}

/// Whether all that fit the filter must also fit `part`.
pub fn implies(filter: &Filter, part: &Filter) -> bool {
    match filter {
        Filter::And(all) => all.iter().any(|it| implies(it, part)),
        Filter::Or(any) => any.iter().all(|it| implies(it, part)),
        filter => filter == part,
    }
}

pub fn narrow(filter: &mut Filter, by: Filter) {
    *filter = all_of([filter.clone(), by]);
}

pub fn stat(stat: Stat, comparison: Comparison, number: impl Into<i32>) -> Filter {
    Filter::Stat(stat, comparison, Box::new(fixed(number)))
}

pub fn every(mut tests: Vec<Test>) -> Test {
    if tests.len() == 1 { tests.remove(0) } else { Test::And(tests) }
}

pub fn unless(test: Test) -> Test {
    match test {
        Test::Not(test) => *test,
        test => Test::Not(Box::new(test)),
    }
}

pub fn at_least(amount: Amount, number: impl Into<i32>) -> Test {
    Test::Compare(amount, Comparison::AtLeast, fixed(number))
}

pub fn this_is(filter: Filter) -> Test {
    Test::Any(Pokemon::This, filter)
}

pub fn fixed(number: impl Into<i32>) -> Amount {
    Amount::Number(number.into())
}

pub fn times(factor: Amount, amount: Amount) -> Amount {
    match (factor, amount) {
        (Amount::Number(1), other) | (other, Amount::Number(1)) => other,
        (Amount::Number(a), Amount::Number(b)) => Amount::Number(a.saturating_mul(b)),
        (factor, amount) => Amount::Product(vec![factor, amount]),
    }
}

pub fn sum(mut amounts: Vec<Amount>) -> Amount {
    if amounts.len() == 1 { amounts.remove(0) } else { Amount::Sum(amounts) }
}

pub fn minus(amount: Amount, less: Amount) -> Amount {
    Amount::Sum(vec![amount, times(fixed(-1), less)])
}

pub fn size(owner: Owner, pile: Pile) -> Amount {
    Amount::Cards(owner, pile, Filter::Any)
}

pub fn only_if(test: Test, steps: Vec<Step>) -> Step {
    Step::If(test, steps, Vec::new())
}

pub fn hold_while(rule: &mut Rule, test: Test) {
    rule.when = Some(every([test].into_iter().chain(rule.when.take()).collect()));
}

/// Whether the step or one inside it fits. A lasting effect's triggers are plays of their own.
pub fn contains(step: &Step, fits: &dyn Fn(&Step) -> bool) -> bool {
    let any = |steps: &[Step]| steps.iter().any(|it| contains(it, fits));
    fits(step)
        || match step {
            Step::If(_, yes, no) => any(yes) || any(no),
            Step::OneOf(options) => options.iter().any(|it| any(it)),
            Step::May(steps)
            | Step::Repeat(_, steps)
            | Step::ForEach(_, steps)
            | Step::As(_, steps)
            | Step::Pay(steps) => any(steps),
            _ => false,
        }
}

/// The step that runs last, inside any "if" or "may".
pub fn innermost(step: &mut Step) -> Option<&mut Step> {
    if matches!(step, Step::If(_, _, no) if !no.is_empty()) {
        return None;
    }
    match step {
        Step::If(_, steps, _) | Step::May(steps) => innermost(steps.last_mut()?),
        step => Some(step),
    }
}

pub fn quoted<T>(all: impl IntoIterator<Item = T>, sentence: &Arc<str>) -> Vec<Quoted<T>> {
    all.into_iter().map(|says| Quoted { sentence: sentence.clone(), says }).collect()
}

/// The sentences as one quotation, each once.
pub fn joined<'a>(sentences: impl IntoIterator<Item = &'a Arc<str>>) -> Arc<str> {
    let mut all: Vec<&str> = sentences.into_iter().map(|it| &**it).collect();
    all.dedup();
    all.join(" ").into()
}
