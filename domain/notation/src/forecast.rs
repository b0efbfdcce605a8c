//! Foresees the questions of a play, so that a page need not wait for the server after each answer.

use std::collections::VecDeque;

use matchbook_core::{AnyCatalogue, CardId, Choice, Input, InputKind, Match, Prompt, Sequel};
use serde_json::{Map, Value, json};

use crate::trial;

/// How many answers are tried. The nearest questions come first, and each real answer brings a new
/// forecast.
const TRIALS: usize = 24;
/// The most values of one input that are tried.
const MOST_VALUES: usize = 6;

/// One way to fill in a choice: its action, and what a real answer must share with it.
#[derive(Clone)]
struct Way {
    action: Map<String, Value>,
    given: Map<String, Value>,
}

/// The prompt, with what is expected to follow each choice of a play that goes on.
pub fn forecast(state: &dyn Match, catalogue: &dyn AnyCatalogue) -> Prompt {
    let mut root = state.prompt();
    let mut left = TRIALS;
    // A path names a prompt by the choice and the sequel taken at each step.
    let mut queue = VecDeque::from([(state.for_trying(), Vec::<(usize, usize)>::new())]);
    while let Some((state, path)) = queue.pop_front() {
        let mut prompt = &mut root;
        for &(choice, sequel) in &path {
            prompt = &mut prompt.choices[choice].then[sequel].prompt;
        }
        if !prompt.continues {
            break;
        }
        for (index, choice) in prompt.choices.iter_mut().enumerate() {
            for Way { action, given } in ways(&*state, choice).into_iter().take(left) {
                left -= 1;
                let Ok(decided) = trial::attempt(&*state, &[action.into()], catalogue, true) else {
                    continue;
                };
                let next = decided.after.prompt();
                if next.continues {
                    queue.push_back((
                        decided.after,
                        [&path[..], &[(index, choice.then.len())]].concat(),
                    ));
                    choice.then.push(Sequel { given, prompt: next });
                }
            }
        }
    }
    root
}

fn ways(state: &dyn Match, choice: &Choice) -> Vec<Way> {
    let needed: Vec<_> = choice.inputs.iter().filter(|input| !input.optional).collect();
    let mut ways = vec![Way { action: choice.action.clone(), given: Map::new() }];
    for input in &needed {
        let samples = samples(state, choice, input, needed.len() == 1);
        let with = |way: &Way, (value, given): &(Value, Option<Value>)| {
            let mut way = way.clone();
            way.action.insert(input.field.to_string(), value.clone());
            way.given.extend(given.clone().map(|given| (input.field.to_string(), given)));
            way
        };
        let longer =
            ways.iter().flat_map(|way| samples.iter().map(move |sample| with(way, sample)));
        ways = longer.take(TRIALS).collect();
    }
    ways
}

/// Values to try, each with what it stands for. Which card is chosen seldom changes the next
/// question, so one card stands for all.
fn samples(
    state: &dyn Match,
    choice: &Choice,
    input: &Input,
    is_alone: bool,
) -> Vec<(Value, Option<Value>)> {
    let itself = |value: Value| (value.clone(), Some(value));
    let lists = |min: u16, max: u16, items: Vec<Value>| {
        let list =
            |length| (items.iter().cycle().take(length).cloned().collect(), Some(json!(length)));
        (usize::from(min)..=max.into()).take(MOST_VALUES).map(list).collect()
    };
    let cards = |suggestions: &[CardId]| {
        let listed = choice.seat.and_then(|seat| state.cards_listed(seat)).unwrap_or_default();
        let mut cards: Vec<_> = suggestions.iter().chain(listed).map(|card| json!(card)).collect();
        cards.truncate(suggestions.len().max(1));
        if cards.is_empty() { vec![json!("Any card")] } else { cards }
    };
    match &input.takes {
        InputKind::Card { suggestions } => vec![(cards(suggestions).swap_remove(0), None)],
        InputKind::Cards { min, max, suggestions } => lists(*min, *max, cards(suggestions)),
        InputKind::Number { min, max } => {
            (*min..=*max).take(MOST_VALUES).map(|number| itself(json!(number))).collect()
        }
        InputKind::Coin {} => vec![itself(json!("heads")), itself(json!("tails"))],
        InputKind::Coins { min: length @ 1..=3, max } if length == max => {
            let side =
                |flips: u8, coin: u16| if flips >> coin & 1 == 0 { "heads" } else { "tails" };
            let flips = |flips| itself((0..*length).map(|coin| side(flips, coin)).collect());
            (0..1 << length).map(flips).collect()
        }
        InputKind::OneOf { options } if is_alone => {
            options.iter().map(|pick| itself(pick.value.clone())).collect()
        }
        InputKind::OneOf { options } => {
            options.iter().take(1).map(|pick| (pick.value.clone(), None)).collect()
        }
        InputKind::ManyOf { min, max, options } => {
            lists(*min, *max, options.iter().map(|pick| pick.value.clone()).collect())
        }
        // What follows a throw depends on its faces, which are too many to try.
        _ => Vec::new(),
    }
}
