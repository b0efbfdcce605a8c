//! What the notation and the scorekeeper's page need of a game's prompts.

use std::collections::BTreeSet;
use std::sync::Arc;

use matchbook_core::{AnyCatalogue, Choice, InputKind, Ruleset, Sender};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use uuid::Uuid;

/// Plays a match between bots. Throughout it, a seat's labels differ, at most one choice declines,
/// and some choice's inputs give the play that the bot makes.
pub fn check_prompts(
    rules: &'static dyn Ruleset,
    catalogue: &Arc<dyn AnyCatalogue>,
    decks: &[Vec<u8>],
    seed: u64,
) {
    let mut bots = rules.simulate(catalogue.clone(), decks, 1, seed).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut sender = Sender::offline(&**catalogue, &mut rng);
    let mut state = rules.open(Uuid::nil(), bots.opening(), &mut sender).unwrap().after;
    while let Some(action) = bots.next(&bots.prompt()).unwrap() {
        let (prompt, any) = (state.prompt(), state.any_plays());
        let context = || format!("seed {seed}: {action} at {}", json!(prompt));
        for choices in [&prompt.choices, &any] {
            let mut labels = BTreeSet::new();
            let twin = choices.iter().find(|it| !labels.insert((it.seat, &it.label)));
            assert!(twin.is_none(), "{twin:?} has a twin; {}", context());
        }
        assert!(prompt.choices.iter().filter(|it| it.declines).count() <= 1, "{}", context());
        let is_of_the_match = ["register_deck", "concede", "end_game"].map(Value::from);
        let is_listed =
            |it: &Choice| it.seat.is_some_and(|seat| state.cards_listed(seat).is_some());
        let is_offered = prompt.choices.iter().any(|it| gives(it, &action, is_listed(it)));
        assert!(is_offered || is_of_the_match.contains(&action["type"]), "{}", context());
        state = state.decide(&[action.into()], &mut sender).unwrap().after;
    }
}

/// Without a deck list, a card that is not suggested can still be named.
fn gives(choice: &Choice, action: &Value, is_listed: bool) -> bool {
    let is_default = |value: &Value| [json!(null), json!([]), json!(0)].contains(value);
    let is_given = |(field, value): (&String, &Value)| {
        let input = choice.inputs.iter().find(|input| input.field == **field);
        is_default(value)
            || choice.action.contains_key(field)
            || input.is_some_and(|input| match &input.takes {
                InputKind::OneOf { options } => options.iter().any(|it| it.value == *value),
                InputKind::Card { suggestions } => {
                    input.optional
                        || !is_listed
                        || suggestions.iter().any(|it| *value == it.as_str())
                }
                _ => true,
            })
    };
    choice.action.iter().all(|(field, value)| action[field] == *value)
        && action.as_object().into_iter().flatten().all(is_given)
}
