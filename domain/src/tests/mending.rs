//! Rewinds, corrections and overturned rulings, in any order and in every game.

use std::sync::Arc;

use matchbook_core::{
    AnyCatalogue, Decided, Log, Match, Opening, Reader, Ruleset, Seat, Stored, Verdict, Viewer,
};
use matchbook_core::{Correction, CorrectionKind, Mending, Review, ReviewOutcome, Ruling};
use matchbook_testkit::sender_as;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::games::RULESETS;

const ACTIONS: usize = 60;
const STEPS: usize = 24;

/// A match with a live state for each viewer, kept as a node keeps them.
struct Run {
    ruleset: &'static dyn Ruleset,
    catalogue: Arc<dyn AnyCatalogue>,
    events: Vec<Stored>,
    live: Vec<Box<dyn Match>>,
    rng: ChaCha8Rng,
}

impl Run {
    fn open(ruleset: &'static dyn Ruleset, opening: &Opening) -> Self {
        let (catalogue, mut rng) = (ruleset.demo_catalogue(), ChaCha8Rng::seed_from_u64(0));
        let admin = &mut sender_as(Viewer::Judge, false, &*catalogue, &mut rng);
        let events = ruleset.open(Uuid::nil(), opening, admin).unwrap().stored;
        let viewers = [Viewer::Judge, Viewer::Scorer, Viewer::Public, Viewer::Seat(Seat(0))];
        let live = viewers.map(|viewer| ruleset.replay(Uuid::nil(), viewer, &events).unwrap());
        Self { ruleset, catalogue, events, live: live.into(), rng }
    }

    fn log(&self) -> Log<'_> {
        Log { ruleset: self.ruleset, stream: Uuid::nil(), events: &self.events }
    }

    fn seq(&self) -> u32 {
        self.events.len() as u32
    }

    fn play(&mut self, by: Viewer, action: &Value) -> Verdict {
        let state = self.live.iter().find(|state| state.viewer() == by).unwrap();
        let sender = &mut sender_as(by, false, &*self.catalogue, &mut self.rng);
        let outcome = state.decide(&[action.clone().into()], sender)?;
        self.append(outcome);
        Ok(())
    }

    /// Gives the last event of each action that was added.
    fn mend(&mut self, by: Viewer, mending: &Mending) -> Vec<u32> {
        let state = self.live.iter().find(|state| state.viewer() == by).unwrap();
        let log = Log { ruleset: self.ruleset, stream: Uuid::nil(), events: &self.events };
        let sender = &mut sender_as(by, false, &*self.catalogue, &mut self.rng);
        let outcome = state.mend(log, mending, None, sender);
        let outcome = outcome.unwrap_or_else(|error| panic!("{mending:?}: {error}"));
        let actions = outcome.events.chunk_by(|a, b| a.action_seq == b.action_seq);
        let ends = actions.map(|events| events.last().unwrap().seq).collect();
        self.append(outcome);
        ends
    }

    fn append(&mut self, Decided { stored, .. }: Decided) {
        self.events.extend_from_slice(&stored);
        let next = self.live.iter().map(|state| match state.follow(&stored, None) {
            Ok((next, _)) => next,
            Err(_) => self.log().at(state.viewer(), self.seq()).unwrap(),
        });
        self.live = next.collect();
    }

    /// What each viewer is shown, without what depends on positions in the log.
    fn shown(&self) -> Value {
        let shown = self.live.iter().map(|live| {
            let state = live.state();
            json!([state.table, state.prompt, state.games, state.result, live.gauges().tallies])
        });
        shown.collect()
    }

    /// The game's events that have not been undone, each with its author.
    fn plays(&self) -> Vec<Value> {
        let events = self.log().narrate(&Reader::new(Viewer::Judge)).unwrap().1.into_iter();
        let plays = events.filter(|event| event.record.is_none() && !event.undone);
        plays.map(|it| json!([it.data, it.secret, it.by, it.violations])).collect()
    }
}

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
                let correction = Correction { kind, seq: Some(line[index + 1]), actions };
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
        let nested: usize = (0..4).map(|seed| check(ruleset, seed)).sum();
        assert!(nested > 0, "no rewind was nested in {}", ruleset.id());
    }
}
