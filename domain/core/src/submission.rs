//! Actions as they arrive, and who sent them.

use chrono::{DateTime, Utc};
use rand::Rng;
use serde::{Deserialize, Serialize, Serializer, de::DeserializeOwned};
use serde_json::Value;
use uuid::Uuid;

use super::{AnyCatalogue, Game, MatchAction, Refusal, Role, Seat, Verdict, Viewer, tags};

const MAX_ITEMS: usize = 500;
const MAX_VALUES: usize = 20_000;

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

impl<'a> Sender<'a> {
    /// An admin at a fixed time, for matches that are never stored.
    pub fn offline(catalogue: &'a dyn AnyCatalogue, entropy: &'a mut dyn Rng) -> Self {
        let (token, at) = (Uuid::nil(), DateTime::UNIX_EPOCH);
        Self { role: Role::Admin, seat: None, token, at, flag: false, catalogue, entropy }
    }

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
    pub fn parse(json: &Value) -> Verdict<Self> {
        let Some(kind) = json.get("type").and_then(Value::as_str) else {
            return Err(Refusal::malformed("An action is an object with a `type`."));
        };
        let [own, common] = [tags::of::<G::Action>(), tags::of::<MatchAction>()];
        if !own.contains(&kind) && !common.contains(&kind) {
            let known = [own, common].concat().join(", ");
            return Err(Refusal::malformed(format!(
                "No action has `type` `{kind}`. Use: {known}."
            )));
        }
        let parsed = check_size(json).and_then(|()| {
            if common.contains(&kind) {
                return parse(json).map(Self::Match);
            }
            parse(json).map(Self::Play).map_err(|cause| in_effects::<G>(json, cause))
        });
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

/// Bounds the work and the events of one action, whatever its game checks.
pub(super) fn check_size(json: &Value) -> Result<(), String> {
    fn count(value: &Value, field: &str) -> Result<usize, String> {
        let inner: Result<usize, String> = match value {
            Value::Array(items) if items.len() > MAX_ITEMS => {
                Err(format!("`{field}` holds at most {MAX_ITEMS} items"))
            }
            Value::Array(items) => items.iter().map(|item| count(item, field)).sum(),
            Value::Object(fields) => fields.iter().map(|(field, item)| count(item, field)).sum(),
            _ => Ok(0),
        };
        Ok(inner? + 1)
    }
    if count(json, "")? > MAX_VALUES {
        return Err(format!("an action holds at most {MAX_VALUES} values"));
    }
    Ok(())
}

/// Narrows an action's fault down to one of its effects, if it lies there.
fn in_effects<G: Game>(action: &Value, cause: String) -> String {
    let mut effects = action["effects"].as_array().into_iter().flatten().enumerate();
    let narrowed = effects.find_map(|(index, effect)| {
        let error = G::Effect::deserialize(effect).err()?.to_string();
        let fault = parse::<G::Effect>(effect).err()?;
        cause.ends_with(&error).then(|| format!("`effects[{index}]`: {fault}"))
    });
    narrowed.unwrap_or(cause)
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
