//! A client that knows nothing of the game, or of any card, can keep score from the prompts alone.

use matchbook_core::{CardId, Choice, InputKind};
use matchbook_testkit::Scenario;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::{DP, STANDARD};

const MAX_ACTIONS: usize = 3000;

#[test]
fn prompts_alone_lead_through_a_game_without_card_data() {
    for (rules, seed) in (0..6).flat_map(|seed| [(&DP, seed), (&STANDARD, seed)]) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut game = Scenario::open(rules, 2, json!({}));
        for _ in 0..MAX_ACTIONS {
            let mut choices = game.prompt().choices;
            choices.retain(|choice| choice.kind() != "effects");
            let Some(choice) = choices.choose(&mut rng) else { break };
            game.play(answer(choice, &mut rng));
        }
        assert!(game.ending().is_some(), "seed {seed} stops at: {}", game.prompt().text);
    }
}

fn answer(choice: &Choice, rng: &mut ChaCha8Rng) -> Value {
    let mut action = choice.action.clone();
    for input in &choice.inputs {
        let is_wanted = matches!(&*input.field, "damage" | "benched") && rng.random_bool(0.7);
        if !input.optional || is_wanted {
            action.insert(input.field.to_string(), value(&input.takes, rng));
        }
    }
    action.into()
}

fn value(takes: &InputKind, rng: &mut ChaCha8Rng) -> Value {
    let card = |suggestions: &[CardId], rng: &mut ChaCha8Rng| match suggestions.choose(rng) {
        Some(card) => json!(card),
        None => json!(format!("Card {}", rng.random::<u16>())),
    };
    match takes {
        InputKind::Card { suggestions } => card(suggestions, rng),
        InputKind::Cards { min, suggestions, .. } => {
            (0..*min).map(|_| card(suggestions, rng)).collect()
        }
        InputKind::Number { min, max } => json!(rng.random_range(*min..=*max)),
        InputKind::Name {} => json!("Tackle"),
        InputKind::Coin {} => json!(["heads", "tails"].choose(rng)),
        InputKind::OneOf { options } => options.choose(rng).unwrap().value.clone(),
        other => panic!("no answer to {other:?}"),
    }
}
