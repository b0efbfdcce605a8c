//! Rewinds, corrections and overturned rulings, in any order and in every game.

use matchbook_core::{
    Correction, CorrectionKind, Mending, Opening, Reader, Review, ReviewOutcome, Ruleset, Ruling,
    Seat, Viewer,
};
use matchbook_testkit::sample;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::run::Run;
use crate::games::RULESETS;

const ACTIONS: usize = 60;
const STEPS: usize = 24;

/// A match between bots that nobody mends, and how it looked after each number of actions.
struct Straight {
    opening: Opening,
    actions: Vec<(Viewer, Value)>,
    shown: Vec<Value>,
}

fn straight(ruleset: &'static dyn Ruleset, seed: u64) -> Straight {
    let mut bots = ruleset.simulate(ruleset.demo_catalogue(), &[], 1, seed).unwrap();
    let mut run = Run::open(ruleset, bots.opening());
    let (mut actions, mut shown) = (Vec::new(), vec![run.shown()]);
    while actions.len() < ACTIONS
        && let Some(action) = bots.next(&bots.prompt()).unwrap()
    {
        let staff = if actions.len() % 3 == 0 { Viewer::Judge } else { Viewer::Scorer };
        let mut senders = [Viewer::Seat(Seat(0)), staff].into_iter();
        actions.push((senders.find(|&by| run.play(by, &action).is_ok()).unwrap(), action));
        shown.push(run.shown());
    }
    Straight { opening: bots.opening().clone(), actions, shown }
}

/// Gives how many rewinds went to an event that was itself undone.
fn check(ruleset: &'static dyn Ruleset, seed: u64) -> usize {
    let Straight { opening, actions, shown } = straight(ruleset, seed);
    let (mut run, mut rng) = (Run::open(ruleset, &opening), ChaCha8Rng::seed_from_u64(seed));
    // A line holds the last event of the opening and of each action on the table.
    let (mut line, mut left_lines, mut rulings) = (vec![1], Vec::new(), Vec::new());
    let mut nested = 0;
    for step in 0..STEPS {
        let played = line.len() - 1;
        match rng.random_range(0..7) {
            0 | 1 if played > 0 => {
                let mut target = left_lines.choose(&mut rng).unwrap_or(&line).clone();
                target.truncate(rng.random_range(1..target.len()));
                let to = *target.last().unwrap();
                nested += usize::from(!line.contains(&to));
                rulings.push((run.seq() + 1, line.clone()));
                let ruling = Ruling { rewind_to: Some(to), ..Ruling::default() };
                run.mend(Viewer::Judge, &Mending::Ruling(ruling));
                left_lines.push(std::mem::replace(&mut line, target));
            }
            2 if !rulings.is_empty() => {
                let (ruling, before) = rulings.swap_remove(rng.random_range(0..rulings.len()));
                let (outcome, restore_table) = (ReviewOutcome::Overturned, Some(true));
                let review = Review { ruling, outcome, restore_table, extension_minutes: 0 };
                run.mend(Viewer::Judge, &Mending::Review(review));
                line = before;
            }
            3 if played > 0 => {
                let index = rng.random_range(0..played);
                let (by, action) = actions[index].clone();
                let (kind, actions) = match by {
                    Viewer::Seat(_) => (CorrectionKind::Undo, Vec::new()),
                    _ => (CorrectionKind::Replace, vec![action]),
                };
                let (by, index) =
                    if actions.is_empty() { (Viewer::Scorer, played - 1) } else { (by, index) };
                let correction = Correction { kind, seq: Some(line[index + 1]), to: None, actions };
                let again = run.mend(by, &Mending::Correction(correction));
                // A ruling cannot rewind to what a correction has replaced.
                let struck = line.split_off(index + 1);
                let is_intact = |line: &Vec<u32>| line.iter().all(|seq| !struck.contains(seq));
                left_lines.retain(is_intact);
                rulings.retain(|(_, before)| is_intact(before));
                line.extend(&again[1..]);
            }
            _ => {
                for (by, action) in actions.iter().skip(played).take(rng.random_range(1..16)) {
                    run.play(*by, action).unwrap();
                    line.push(run.seq());
                }
            }
        }
        let context = format!("{}, seed {seed}, step {step}", ruleset.id());
        assert_eq!(run.shown(), shown[line.len() - 1], "{context}");
    }

    let mut unmended = Run::open(ruleset, &opening);
    actions[..line.len() - 1].iter().for_each(|(by, action)| unmended.play(*by, action).unwrap());
    assert_eq!(run.plays(), unmended.plays(), "{}, seed {seed}", ruleset.id());
    for live in &run.live {
        let cold = run.log().at(live.viewer(), run.seq()).unwrap();
        assert_eq!(json!(cold.state()), json!(live.state()));
    }
    let audit = run.log().audit(&Reader::new(Viewer::Judge), &*run.catalogue).unwrap();
    assert_eq!(json!(audit)["violations"], json!([]), "hindsight faults legal play");
    nested
}

#[test]
fn nested_rewinds_equal_a_cold_replay_and_a_match_that_never_had_them() {
    for &ruleset in RULESETS.iter() {
        let nested: usize = (0..sample(2, 20)).map(|seed| check(ruleset, seed)).sum();
        assert!(nested > 0, "no rewind was nested in {}", ruleset.id());
    }
}
