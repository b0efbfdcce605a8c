//! A scorekeeper who knows nothing of the game can finish one from the prompts alone.

use matchbook_core::{Choice, InputKind, RefusalKind, Ruleset};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn tap(choice: &Choice, rng: &mut ChaCha8Rng) -> Value {
    let mut action = json!(choice.action);
    for input in &choice.inputs {
        if input.optional && rng.random() {
            continue;
        }
        let mut card = |from: &[_]| from.choose(rng).map_or(json!("Eevee"), |card| json!(card));
        action[&*input.field] = match &input.takes {
            InputKind::Card { suggestions } => card(suggestions),
            InputKind::Cards { min, suggestions, .. } => {
                (0..*min).map(|_| card(suggestions)).collect()
            }
            InputKind::Number { min, max } => json!(rng.random_range(*min..=*max.min(&3))),
            InputKind::Die { faces } => json!(faces.choose(rng)),
            InputKind::Dice { min, faces, .. } => {
                (0..*min).map(|_| json!(faces.choose(rng))).collect()
            }
            InputKind::OneOf { options } => options.choose(rng).unwrap().value.clone(),
            InputKind::ManyOf { options, .. } => json!([options.choose(rng).unwrap().value]),
            other => panic!("{other:?} needs more than a tap"),
        };
    }
    action
}

#[test]
fn tapping_at_random_ends_with_gary_beaten() {
    for (seed, components) in (0..).zip([json!("demo"), json!("demo"), Value::Null, Value::Null]) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut game = Game::open(&SS_ANNE, 3, json!({"components": components}));
        for taps in 0.. {
            assert!(taps < 5_000, "seed {seed} does not end");
            let prompt = game.prompt();
            let Some(choice) = prompt.choices.iter().choose(&mut rng) else { break };
            let action = tap(choice, &mut rng);
            // An input bounds each value, but not how values combine.
            let combined =
                ["ss_anne.battle.dice", "ss_anne.cards.components", "ss_anne.move.board"];
            if let Err(refusal) = game.send(Viewer::Judge, false, &action) {
                let is_unseen = refusal.code == "ss_anne.trainer.hand" && components.is_null();
                let is_excused = combined.contains(&refusal.code) || is_unseen;
                assert!(
                    is_excused && refusal.kind == RefusalKind::Irregular,
                    "{action}: {refusal}"
                );
            }
        }
        assert_eq!(game.ending().unwrap().1, "gary_beaten");
    }
}

#[test]
fn a_move_goes_on_with_its_roll_and_is_offered_furthest_first() {
    let mut game = placed([0, 2, 0]);
    assert!(!game.prompt().continues);
    game.play(roll(0, 1, 2));
    let options = json!(game.prompt().choices[0].inputs[0].takes)["options"].take();
    let expected = [(3, "3 spaces"), (2, "2 spaces"), (1, "1 space")];
    let expected = expected.map(|(value, label)| json!({"value": value, "label": label}));
    assert_eq!((options, game.prompt().continues), (json!(expected), true));
}

#[test]
fn the_prompts_can_be_written_down() {
    (0..4).for_each(|seed| {
        matchbook_testkit::check_prompts(&SS_ANNE, &SS_ANNE.demo_catalogue(), &[], seed)
    });
}
