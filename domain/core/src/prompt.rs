//! Who owes what next. A prompt carries enough for a client to build each action without
//! knowing the game.

use std::borrow::Cow;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{CardId, Seat};

type Text = Cow<'static, str>;

/// What the table is waiting for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Prompt {
    /// The same as a sentence.
    #[schema(value_type = String)]
    pub text: Text,
    /// The actions that can come next, the likeliest first. Empty once the match has ended.
    pub choices: Vec<Choice>,
    /// Whether the choices go on with the last play, such as a card's question or an attack's dice.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub continues: bool,
}

impl Prompt {
    pub fn new(text: impl Into<Text>, choices: Vec<Choice>) -> Self {
        Self { text: text.into(), choices, continues: false }
    }

    pub fn continuing(self) -> Self {
        Self { continues: true, ..self }
    }

    /// The choices with this action type.
    pub fn offers<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Choice> {
        self.choices.iter().filter(move |choice| choice.kind() == kind)
    }
}

/// An action that can come next. Add a field for each input to `action`, and send it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Choice {
    /// Who owes it. Null when it speaks for the whole table, which only staff may do.
    pub seat: Option<Seat>,
    #[schema(value_type = String)]
    pub label: Text,
    /// The fields that are already settled, `type` among them.
    #[schema(value_type = Object)]
    pub action: Map<String, Value>,
    pub inputs: Vec<Input>,
    /// Whether it is the way to do nothing, such as a pass or a search that finds no card.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub declines: bool,
    /// With `ahead=true`: the prompts with which the play is expected to go on after this choice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Sequel>,
}

/// What a play is expected to ask next. The prompt that the action really gets may differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Sequel {
    /// The inputs' values that lead to it. For a list of cards or options, that is its length.
    #[schema(value_type = Object)]
    pub given: Map<String, Value>,
    #[schema(no_recursion)]
    pub prompt: Prompt,
}

impl Choice {
    pub fn new(kind: &'static str, label: impl Into<Text>) -> Self {
        let action = Map::from_iter([("type".to_owned(), kind.into())]);
        let (inputs, then) = (Vec::new(), Vec::new());
        Self { seat: None, label: label.into(), action, inputs, declines: false, then }
    }

    pub fn declining(self) -> Self {
        Self { declines: true, ..self }
    }

    /// Says who owes it, and fills in the action's `seat`.
    pub fn by(self, seat: Seat) -> Self {
        Self { seat: Some(seat), ..self }.with("seat", seat)
    }

    pub fn with(mut self, field: &str, value: impl Serialize) -> Self {
        self.action.insert(field.to_owned(), serde_json::json!(value));
        self
    }

    pub fn needs(self, field: &'static str, label: impl Into<Text>, kind: InputKind) -> Self {
        self.input(field, label.into(), false, kind)
    }

    pub fn accepts(self, field: &'static str, label: impl Into<Text>, kind: InputKind) -> Self {
        self.input(field, label.into(), true, kind)
    }

    pub fn kind(&self) -> &str {
        self.action.get("type").and_then(Value::as_str).unwrap_or_default()
    }

    fn input(mut self, field: &'static str, label: Text, optional: bool, takes: InputKind) -> Self {
        self.inputs.push(Input { field: field.into(), label, optional, takes });
        self
    }
}

/// A field that the sender fills in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Input {
    #[schema(value_type = String)]
    pub field: Text,
    #[schema(value_type = String)]
    pub label: Text,
    pub optional: bool,
    pub takes: InputKind,
}

/// The kind and bounds of an input's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum InputKind {
    /// One card. With no suggestions, offer the seat's deck list.
    Card { suggestions: Vec<CardId> },
    /// A list of cards.
    Cards { min: u16, max: u16, suggestions: Vec<CardId> },
    /// A whole number.
    Number { min: i32, max: i32 },
    /// A short name, such as an attack's when the card's facts are unknown.
    Name {},
    /// `heads` or `tails`.
    Coin {},
    /// A list of `heads` and `tails`.
    Coins { min: u16, max: u16 },
    /// The face of one die.
    Die { faces: Vec<u8> },
    /// A list of the faces of several dice.
    Dice { min: u16, max: u16, faces: Vec<u8> },
    /// One option's value.
    OneOf { options: Vec<Pick> },
    /// A list of options' values.
    ManyOf { min: u16, max: u16, options: Vec<Pick> },
    /// A list of the game's declared effects.
    Effects {},
}

/// An option of an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Pick {
    pub value: Value,
    #[schema(value_type = String)]
    pub label: Text,
}

impl Pick {
    pub fn new(value: impl Serialize, label: impl Into<Text>) -> Self {
        Self { value: serde_json::json!(value), label: label.into() }
    }
}
