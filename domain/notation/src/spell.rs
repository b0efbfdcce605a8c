//! Puts one action into words, as an answer to one of its table's choices.

use matchbook_core::{Choice, Input, InputKind, Match, Pick, Seat};
use serde_json::{Map, Value, json};

use crate::inputs::lead_input;
use crate::names::Name;
use crate::play::leads_with_card;
use crate::{Context, trial};

/// The most ways of filling in choices that are tried for one action.
const MOST_TRIES: usize = 48;

/// An action as a choice, with the values of its inputs.
pub struct Spelling {
    choice: Choice,
    values: Map<String, Value>,
    /// Whether it answered a prompt that went on with a play.
    continues: bool,
    /// Whether it was that prompt's likeliest choice.
    is_first: bool,
}

/// How much is left for the reader to work out.
#[derive(Clone, Copy, PartialEq)]
pub enum Wording {
    /// A choice goes by its card or its answer alone.
    Bare,
    Labelled,
    /// Cards have their ids or quotes too.
    Exact,
}

/// An action may name a thing in another way than the prompt does, or leave it out. So each choice
/// that could be meant is tried, until `is_same` takes what it gives.
pub fn spell(
    state: &dyn Match,
    action: &Value,
    is_same: impl Fn(&Value) -> bool,
) -> Option<Spelling> {
    let prompt = state.prompt();
    let among = |mut choices: Vec<Choice>| {
        choices.retain(|choice| choice.kind() == action["type"]);
        choices.sort_by_key(|choice| {
            let differs = |(field, value): &(&String, &Value)| action[field.as_str()] != **value;
            let is_unsuggested = |input: &&Input| match &input.takes {
                InputKind::Card { suggestions } => !json!(suggestions)
                    .as_array()
                    .is_some_and(|all| all.contains(&action[input.field.as_ref()])),
                _ => false,
            };
            (
                choice.action.iter().filter(differs).count(),
                choice.inputs.iter().filter(is_unsuggested).count(),
                !choice.declines,
            )
        });
        let ways = choices
            .iter()
            .flat_map(|it| fillings(it, action).into_iter().map(move |way| (it, way)));
        ways.take(MOST_TRIES).find_map(|(choice, values)| {
            let whole: Map<_, _> =
                choice.action.clone().into_iter().chain(values.clone()).collect();
            is_same(&whole.into()).then(|| Spelling {
                choice: choice.clone(),
                values,
                continues: prompt.continues,
                is_first: prompt.choices.first() == Some(choice),
            })
        })
    };
    among(prompt.choices.clone()).or_else(|| among(state.any_plays()))
}

fn fillings(choice: &Choice, action: &Value) -> Vec<Map<String, Value>> {
    let mut ways = vec![Map::new()];
    for input in &choice.inputs {
        let given = &action[input.field.as_ref()];
        let is_absent = given.is_null() || *given == json!([]);
        let values: Vec<_> = match &input.takes {
            _ if is_absent && input.optional => continue,
            InputKind::OneOf { options } if options.iter().all(|pick| pick.value != *given) => {
                options.iter().map(|pick| pick.value.clone()).collect()
            }
            &InputKind::Number { min, max } if is_absent => {
                (min..=max).take(12).map(Value::from).collect()
            }
            InputKind::Cards { .. } | InputKind::Dice { .. } if is_absent => vec![json!([])],
            _ if is_absent => Vec::new(),
            _ => vec![given.clone()],
        };
        let with = |way: &Map<_, _>, value: &Value| {
            way.clone().into_iter().chain([(input.field.to_string(), value.clone())]).collect()
        };
        let longer = ways.iter().flat_map(|way| values.iter().map(move |value| with(way, value)));
        ways = longer.take(MOST_TRIES).collect();
    }
    ways
}

impl Spelling {
    pub fn seat(&self) -> Option<Seat> {
        self.choice.seat
    }

    /// Whether it only passes, for one player or for all, as a reader does where a line is silent.
    pub fn goes_without_saying(&self) -> bool {
        self.continues && self.values.is_empty() && (self.choice.declines || self.seat().is_none())
    }

    /// `after` has met the cards.
    pub fn words(&self, after: &dyn Match, context: Context, wording: Wording) -> Option<String> {
        let in_full = wording != Wording::Bare;
        let Self { choice, values, continues, is_first } = self;
        let label = Name::of_label(&choice.label, context.players);
        let lead =
            lead_input(choice).filter(|(_, input)| values.contains_key(input.field.as_ref()));
        let is_card =
            |input: &Input| !input.optional && matches!(input.takes, InputKind::Card { .. });
        let is_bare = lead.is_some_and(|(_, it)| {
            *continues && *is_first || (*continues || is_card(it)) && leads_with_card(choice)
        });
        let mut words = match label.detail.eq_ignore_ascii_case(choice.kind()) {
            _ if is_bare && !in_full => Vec::new(),
            true if !in_full => vec![label.short],
            _ => vec![label.long()],
        };
        let mut has_gap = false;
        for (index, input) in choice.inputs.iter().enumerate() {
            let Some(value) = values.get(input.field.as_ref()) else {
                has_gap = true;
                continue;
            };
            let is_implied = is_bare && lead.is_some_and(|(lead, _)| index < lead)
                || trial::only_value(input).is_some()
                    && !matches!(input.takes, InputKind::OneOf { .. });
            if is_implied && !in_full && self.is_implied_count(input) {
                continue;
            }
            let written =
                write_value(&input.takes, value, after, context, wording == Wording::Exact)?;
            let is_obscure = value.is_boolean() || value.is_number() && input.optional;
            let is_named = has_gap && (in_full || input.optional) || is_obscure;
            if !written.is_empty() {
                words.push(if is_named { format!("{}={written}", input.field) } else { written });
            }
            has_gap = false;
        }
        (!words.is_empty()).then(|| words.join(", "))
    }

    /// Whether a reader gets this value from the prompt, or from the length of the list after it.
    fn is_implied_count(&self, input: &Input) -> bool {
        let lengths = self.values.values().filter_map(|it| Some(json!(it.as_array()?.len())));
        trial::only_value(input)
            .into_iter()
            .chain(lengths)
            .any(|it| it == self.values[input.field.as_ref()])
    }
}

fn write_value(
    takes: &InputKind,
    value: &Value,
    after: &dyn Match,
    context: Context,
    is_exact: bool,
) -> Option<String> {
    let pick = |options: &[Pick], value: &Value| {
        let pick = options.iter().find(|pick| pick.value == *value)?;
        Some(Name::of_label(&pick.label, context.players).long())
    };
    let card = |card: &Value| Some(write_card(card.as_str()?, after, is_exact));
    let plain = |value: &Value| Some(value.as_str().map_or_else(|| value.to_string(), Into::into));
    let each = |write: &dyn Fn(&Value) -> Option<String>, between| {
        Some(value.as_array()?.iter().map(write).collect::<Option<Vec<_>>>()?.join(between))
    };
    match takes {
        InputKind::Card { .. } => card(value),
        InputKind::Cards { .. } => each(&card, ", "),
        InputKind::OneOf { options } => pick(options, value),
        InputKind::ManyOf { options, .. } => each(&|value| pick(options, value), ", "),
        InputKind::Coins { .. } | InputKind::Dice { .. } => each(&plain, " "),
        InputKind::Coin {} | InputKind::Die { .. } | InputKind::Number { .. } => plain(value),
        InputKind::Name {} | InputKind::Effects {} => Some(value.to_string()),
    }
}

/// A card by its name, and by its id too where the name may not be enough.
fn write_card(card: &str, after: &dyn Match, is_exact: bool) -> String {
    let met = after.cards_met();
    let name = met.iter().find(|(id, _)| id.as_str() == card).map_or(card, |(_, name)| name);
    let has_twin = met.iter().any(|(id, other)| *other == name && id.as_str() != card);
    match is_exact {
        true if name != card && has_twin => Name::new(name, card).long(),
        true if name == card => format!("\"{card}\""),
        _ => Name::new(name, "").short,
    }
}
