//! Tries actions on a copy of a match. Nothing is stored, and nothing hidden is consulted.

use matchbook_core::{AnyCatalogue, Choice, Decided, Input, InputKind, Match, Sender, Verdict};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// `state` comes from [`matchbook_core::Scoresheet::for_trying`].
pub fn attempt(
    state: &dyn Match,
    actions: &[Value],
    catalogue: &dyn AnyCatalogue,
    flag: bool,
) -> Verdict<Decided> {
    let salts = &mut ChaCha8Rng::seed_from_u64(0);
    let actions: Vec<_> = actions.iter().map(|action| action.clone().into()).collect();
    state.decide(&actions, &mut Sender { flag, ..Sender::offline(catalogue, salts) })
}

/// The value of a needed input that can have no other.
pub fn only_value(input: &Input) -> Option<Value> {
    match &input.takes {
        _ if input.optional => None,
        InputKind::OneOf { options } if options.len() == 1 => Some(options[0].value.clone()),
        InputKind::Number { min, max } if min == max => Some(json!(min)),
        _ => None,
    }
}

/// The choice's action, if there is nothing that its sender must add.
pub fn settled(choice: &Choice) -> Option<Value> {
    let mut action = choice.action.clone();
    for input in choice.inputs.iter().filter(|input| !input.optional) {
        action.insert(input.field.to_string(), only_value(input)?);
    }
    Some(action.into())
}

pub fn is_same(one: &Decided, other: &Decided) -> bool {
    let events = |it: &Decided| it.events.iter().map(|it| it.data.to_string()).collect::<Vec<_>>();
    events(one) == events(other) && one.after.has_same_table(&*other.after)
}
