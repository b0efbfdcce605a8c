//! Edits a fault into a real log, as a person would, and looks for it at that line.

use std::collections::BTreeMap;

use matchbook_testkit::sample;
use rand::seq::{IndexedRandom, SliceRandom};

use super::figures::{RealLog, in_parallel, real_logs};
use super::*;

/// Lines put in before a line of the log, or in the place of some.
#[derive(Clone, Debug)]
pub struct Plant {
    pub fault: &'static str,
    /// The rule's code begins with this.
    pub code: &'static str,
    pub line: usize,
    pub text: String,
    pub replaces: usize,
    pub flagged_at: usize,
}

fn is_flagged(real: &RealLog, plant: &Plant) -> bool {
    let mut lines: Vec<_> = real.text.lines().collect();
    let at = plant.line - 1;
    lines.splice(at..at + plant.replaces, [plant.text.as_str()]);
    let log = LiveLog::parse(lines.join("\n").as_bytes()).unwrap();
    let wanted = format!("{}: {}", plant.flagged_at, plant.code);
    let imported = import_with(&log, corpus::both_sources()).unwrap();
    faults(&imported).iter().any(|fault| fault.starts_with(&wanted))
}

/// Plants one fault of each kind in each English log, and prints what was flagged. Gives the
/// percentage, and the number of kinds. A quick run tries only `few` of each kind.
pub fn measure(title: &str, plants: fn(&RealLog) -> Vec<Plant>, few: usize) -> (f64, usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut trials = Vec::new();
    for real in real_logs().iter().filter(|real| real.log.wording.is_english()) {
        let mut plants = plants(real);
        plants.sort_by_key(|plant| plant.fault);
        let kinds = plants.chunk_by(|a, b| a.fault == b.fault);
        trials.extend(kinds.map(|kind| (real, kind.choose(&mut rng).unwrap().clone())));
    }
    assert!(trials.len() >= 500);
    // The quick run takes a few of each kind, so that the rare kinds are tried too.
    trials.shuffle(&mut rng);
    trials.sort_by_key(|(_, plant)| plant.fault);
    let kinds = trials.chunk_by(|(_, a), (_, b)| a.fault == b.fault);
    let trials: Vec<_> = kinds.flat_map(|kind| kind.iter().take(sample(few, usize::MAX))).collect();
    let flagged = in_parallel(&trials, |(real, plant)| is_flagged(real, plant));

    let mut by_fault = BTreeMap::<_, (usize, usize)>::new();
    let mut report = String::new();
    for ((real, plant), &flagged) in trials.iter().zip(&flagged) {
        let (found, planted) = by_fault.entry(plant.fault).or_default();
        (*found, *planted) = (*found + usize::from(flagged), *planted + 1);
        if !flagged {
            let Plant { fault, line, text, .. } = plant;
            report += &format!("\n   missed {fault} at {}:{line}: {text:?}", real.file());
        }
    }
    for (fault, (found, planted)) in &by_fault {
        report += &format!("\n   {fault}: {found} of {planted}");
    }
    // An event is `checked` only if a wrong value in it would have been flagged.
    let alters_checked = |(real, plant): &&(&RealLog, Plant)| {
        let line = u32::try_from(plant.line).ok();
        let mut events =
            real.imports[0].outcome.events.iter().filter(|it| it.line == line).peekable();
        plant.replaces > 0 && events.peek().is_some() && events.all(|it| it.basis == Basis::Checked)
    };
    let altered = trials.iter().zip(&flagged).filter(|(trial, _)| alters_checked(trial));
    let missed: Vec<_> =
        altered.clone().filter(|it| !it.1).map(|((real, plant), _)| (real.file(), plant)).collect();
    report += &format!("\n   {} of them alter a line whose events were checked", altered.count());
    assert!(missed.is_empty(), "{report}\n{missed:#?}");
    let (found, planted) = (flagged.iter().filter(|&&it| it).count(), flagged.len());
    let share = 100.0 * found as f64 / planted as f64;
    println!("{title}: {found} of {planted} flagged at their line ({share:.1}%){report}");
    (share, by_fault.len())
}
