//! How much of the real logs is checked.

use std::collections::BTreeMap;

use super::figures::real_logs;
use super::*;

/// `LIST=unchecked` also prints each event that has this basis.
#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_events_checked() {
    let (mut by_basis, listed) = (BTreeMap::<Basis, u32>::new(), std::env::var("LIST").ok());
    for real in real_logs() {
        for event in &real.imports[0].outcome.events {
            *by_basis.entry(event.basis).or_default() += 1;
            let (basis, line) = (json!(event.basis), event.line.unwrap_or(0));
            if listed.as_ref().is_some_and(|it| it.split(',').any(|it| basis == it)) {
                println!("{}:{line}\t{basis}\t{}\t{}", real.file(), event.kind, event.text);
            }
        }
    }
    let all: u32 = by_basis.values().sum();
    let share = |basis| 100.0 * f64::from(by_basis[&basis]) / f64::from(all);
    for (&basis, count) in &by_basis {
        println!("Events that are {basis:?}: {count} of {all} ({:.1}%)", share(basis));
    }
    assert!(share(Basis::Checked) >= 85.0 && share(Basis::Declared) <= 3.0);
}
