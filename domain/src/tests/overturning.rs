//! Any series of rulings and reviews leaves the result of a match in which only the rulings that
//! stand were given.

use matchbook_core::{
    Category, Mending, Opening, Penalty, PenaltyKind, Review, ReviewOutcome, Ruleset, Ruling, Seat,
    Severity, Viewer,
};
use matchbook_pokemon::STANDARD;
use matchbook_testkit::sample;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::run::Run;
use crate::games::RULESETS;

#[derive(Clone, Debug)]
enum Step {
    Play(Value),
    Rule(Ruling),
}

impl Step {
    /// Not every game has each action, but a resync is only sent where it must work.
    fn may_be_refused(&self) -> bool {
        !matches!(self, Self::Play(action) if action["type"] == "resync")
    }
}

impl Run {
    /// Whether the step was accepted.
    fn take(&mut self, step: &Step) -> bool {
        match step {
            Step::Play(action) => self.play(Viewer::Scorer, action).is_ok(),
            Step::Rule(it) => self.try_mend(Viewer::Judge, &Mending::Ruling(it.clone())).is_ok(),
        }
    }

    /// The official result, the games and the extra time, on which every viewer must agree.
    fn official(&self) -> Value {
        let each = self.live.iter().map(|live| {
            let (summary, minutes) = (live.summary(), live.state().extension_minutes);
            let winners: Vec<_> = summary.games.iter().map(|game| game.winner).collect();
            json!([summary.result, winners, minutes])
        });
        each.reduce(|a, b| if a == b { a } else { panic!("{a} is not {b}") }).unwrap()
    }
}

fn ruling(kinds: &[PenaltyKind], rng: &mut ChaCha8Rng) -> Step {
    let (category, severity) = (Category::GameplayError, Severity::Major);
    let penalty = *kinds.choose(rng).unwrap();
    let mut seats: &[u8] = [&[0][..], &[1], &[0], &[1], &[0, 1]].choose(rng).unwrap();
    // Prize penalties for both can start a tiebreak, which only `restore_table` takes back.
    if matches!(penalty, PenaltyKind::DoublePrize | PenaltyKind::QuadruplePrize) {
        seats = &seats[..1];
    }
    let penalties = seats.iter().map(|&s| Penalty { seat: Seat(s), category, severity, penalty });
    let extension_minutes = rng.random_range(0..5);
    Step::Rule(Ruling { penalties: penalties.collect(), extension_minutes, ..Ruling::default() })
}

/// Plays random steps and overturns some of the rulings. Gives how many reviews changed the result.
fn check(
    ruleset: &'static dyn Ruleset,
    opening: &Opening,
    rng: &mut ChaCha8Rng,
    next: impl Fn(usize, &mut ChaCha8Rng) -> Step,
) -> usize {
    let (mut run, mut changed) = (Run::open(ruleset, opening), 0);
    let mut standing: Vec<(u32, Step)> = Vec::new();
    for index in 0..12 {
        let (seq, step) = (run.seq() + 1, next(index, rng));
        if run.take(&step) {
            standing.push((seq, step));
        } else {
            assert!(index > 0 || step.may_be_refused(), "{step:?}");
        }
        let rulings = standing.iter().filter(|(_, step)| matches!(step, Step::Rule(_)));
        let rulings: Vec<_> = rulings.map(|(seq, _)| *seq).collect();
        let Some(&ruling) = rulings.choose(rng).filter(|_| rng.random_ratio(1, 3)) else {
            continue;
        };
        let before = run.official();
        let review = |restore_table| {
            let outcome = ReviewOutcome::Overturned;
            Mending::Review(Review { ruling, outcome, restore_table, extension_minutes: 0 })
        };
        if rng.random() || run.try_mend(Viewer::Judge, &review(None)).is_err() {
            run.mend(Viewer::Judge, &review(Some(false)));
        }
        let context = format!("{opening:?}, without {ruling} of {standing:#?}");
        standing.retain(|(seq, _)| *seq != ruling);

        let mut clean = Run::open(ruleset, opening);
        for (_, step) in &standing {
            // Where the match is over sooner, a Prize penalty is refused, but its time was given.
            if let (false, Step::Rule(ruling)) = (clean.take(step), step) {
                clean.take(&Step::Rule(Ruling { penalties: Vec::new(), ..ruling.clone() }));
            }
        }
        assert_eq!(run.official(), clean.official(), "{}: {context}", ruleset.id());
        changed += usize::from(before[0] != run.official()[0]);
    }
    changed
}

#[test]
fn overturned_losses_decide_nothing_in_any_game() {
    use PenaltyKind::{Disqualification, GameLoss, MatchLoss, Warning};
    let next = |_, rng: &mut ChaCha8Rng| {
        let seat = rng.random_range(0..2);
        Step::Play(match rng.random_range(0..12) {
            0 | 1 => json!({"type": "concede", "seat": seat}),
            2 => json!({"type": "end_game", "winner": seat, "reason": "time"}),
            3 => json!({"type": "agree_draw"}),
            4 => json!({"type": "report_result", "winner": seat, "reason": "time"}),
            5 | 6 => json!({"type": "draw_hand", "seat": seat}),
            7 => return ruling(&[Warning, MatchLoss, Disqualification], rng),
            _ => return ruling(&[GameLoss], rng),
        })
    };
    let mut changed = 0;
    for seed in 0..sample(40, 1000) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let two_seats = RULESETS.iter().filter(|ruleset| ruleset.view().min_seats == 2);
        let ruleset = *two_seats.collect::<Vec<_>>().choose(rng).copied().unwrap();
        let best_of = *[1, 3, 3, 5].choose(rng).unwrap();
        let higher_seed = rng.random_ratio(1, 3).then_some(Seat(0));
        let opening =
            Opening { seats: 2, best_of, options: Value::Null, higher_seed, binding: None };
        changed += check(ruleset, &opening, rng, next);
    }
    assert!(changed > 20, "only {changed} reviews changed a result");
}

#[test]
fn overturned_prize_penalties_decide_nothing() {
    use PenaltyKind::{DoublePrize, GameLoss, QuadruplePrize};
    let next = |index, rng: &mut ChaCha8Rng| {
        let side = |seat| json!({"seat": seat, "prizes": 6, "active": {"cards": ["Cindrel"]}});
        let taken = json!({"seat": rng.random_range(0..2), "prizes": rng.random_range(1..6)});
        match (index, rng.random_range(0..2)) {
            (0, _) => Step::Play(
                json!({"type": "resync", "turn": 5, "current": 0, "sides": [side(0), side(1)]}),
            ),
            (_, 0) => Step::Play(json!({"type": "resync", "sides": [taken]})),
            _ => ruling(&[DoublePrize, DoublePrize, QuadruplePrize, GameLoss], rng),
        }
    };
    let opening =
        Opening { seats: 2, best_of: 1, options: Value::Null, higher_seed: None, binding: None };
    let seeds = (0..sample(30, 1000)).map(ChaCha8Rng::seed_from_u64);
    let changed: usize = seeds.map(|mut rng| check(&STANDARD, &opening, &mut rng, next)).sum();
    assert!(changed > 10, "only {changed} reviews changed a result");
}
