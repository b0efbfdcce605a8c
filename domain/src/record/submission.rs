//! Actions as they arrive, and who sent them.

use chrono::{DateTime, Utc};
use rand::Rng;
use serde::{Serialize, Serializer, de::DeserializeOwned};
use serde_json::Value;
use uuid::Uuid;

use super::{AnyCatalogue, Game, MatchAction, Refusal, Role, Seat, Verdict, Viewer};

/// An action that has not been judged yet.
#[derive(Clone, Debug)]
pub struct Submission {
    pub action: Value,
    /// The line of the imported file that it came from.
    pub line: Option<u32>,
}

impl From<Value> for Submission {
    fn from(action: Value) -> Self {
        Self { action, line: None }
    }
}

/// Who is entering actions, with all that deciding needs from the outside world.
pub struct Sender<'a> {
    pub role: Role,
    /// The seat of a sender whose role is [`Role::Seat`].
    pub seat: Option<Seat>,
    pub token: Uuid,
    pub at: DateTime<Utc>,
    /// Whether to record irregular actions with their violations, not refuse them.
    pub flag: bool,
    /// The catalogue that the match pins.
    pub catalogue: &'a dyn AnyCatalogue,
    /// The source of salts.
    pub entropy: &'a mut dyn Rng,
}

impl Sender<'_> {
    /// The knowledge that this sender's actions are judged on.
    pub fn viewer(&self) -> Viewer {
        self.role.viewer(self.seat)
    }
}

/// An action of one game, or one that any game can have.
pub enum Action<G: Game> {
    Play(G::Action),
    Match(MatchAction),
}

impl<G: Game> Action<G> {
    pub(super) fn parse(json: &Value) -> Verdict<Self> {
        let Some(kind) = json.get("type").and_then(Value::as_str) else {
            return Err(Refusal::malformed("An action is an object with a `type`."));
        };
        let parsed = if MatchAction::TYPES.contains(&kind) {
            parse(json).map(Self::Match)
        } else {
            parse(json).map(Self::Play)
        };
        parsed.map_err(|cause| Refusal::malformed(format!("In `{kind}`: {cause}.")))
    }
}

impl<G: Game> Serialize for Action<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Play(action) => action.serialize(serializer),
            Self::Match(action) => action.serialize(serializer),
        }
    }
}

/// Deserialises an object, naming the field at fault.
pub(super) fn parse<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    let cause = match T::deserialize(json) {
        Ok(value) => return Ok(value),
        Err(error) => error.to_string(),
    };
    // Serde loses the path inside a tagged enum. Fields are read in order, so the first one
    // that brings the same error about is the culprit.
    let fields = json.as_object().into_iter().flatten().take(64);
    let mut so_far = serde_json::Map::new();
    so_far.extend(json.get("type").map(|kind| ("type".to_owned(), kind.clone())));
    for (field, value) in fields {
        if T::deserialize(&so_far).is_err_and(|error| error.to_string() == cause) {
            break;
        }
        so_far.insert(field.clone(), value.clone());
        let same = T::deserialize(&so_far).is_err_and(|error| error.to_string() == cause);
        if same && !cause.starts_with("missing field") && !cause.contains(&format!("`{field}`")) {
            return Err(format!("`{field}`: {cause}"));
        }
    }
    Err(cause)
}
