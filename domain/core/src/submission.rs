//! Actions as they arrive, and who sent them.

use chrono::{DateTime, Utc};
use rand::Rng;
use serde::{Serialize, Serializer};
use serde_json::Value;
use strum::VariantNames;
use uuid::Uuid;

use super::json::parse;
use super::{
    AnyCatalogue, Game, MatchAction, Mentioned, Mentions, Refusal, Role, Seat, Verdict, Viewer,
};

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

    pub(super) fn check_flag(&self) -> Verdict {
        if self.flag && self.role <= Role::Seat {
            return Err(Refusal::forbidden("Only staff can record an action under a flag."));
        }
        Ok(())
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
        let [own, common] = [G::Action::VARIANTS, MatchAction::VARIANTS];
        if !own.contains(&kind) && !common.contains(&kind) {
            let known = [own, common].concat().join(", ");
            return Err(Refusal::malformed(format!(
                "No action has `type` `{kind}`. Use: {known}."
            )));
        }
        let parsed = check_size(json).and_then(|()| {
            if common.contains(&kind) {
                parse(json).map(Self::Match)
            } else {
                parse(json).map(Self::Play)
            }
        });
        parsed.map_err(|cause| malformed(kind, &cause))
    }

    /// Applies the size limits of JSON actions to a typed one, because a correction may later read
    /// it back from the log as JSON.
    pub(super) fn check_size(&self) -> Verdict {
        // Each item of a list takes at least a character, so most actions need no counting.
        if super::json::raw(self).get().len() <= MAX_ITEMS {
            return Ok(());
        }
        let kind = match self {
            Self::Play(action) => action.as_ref(),
            Self::Match(action) => action.as_ref(),
        };
        check_size(&serde_json::json!(self)).map_err(|cause| malformed(kind, &cause))
    }
}

fn malformed(kind: &str, cause: &str) -> Refusal {
    Refusal::malformed(format!("In `{kind}`: {cause}."))
}

impl<G: Game> From<MatchAction> for Action<G> {
    fn from(action: MatchAction) -> Self {
        Self::Match(action)
    }
}

impl<G: Game> Mentions for Action<G> {
    fn mention(&self, found: &mut Mentioned) {
        match self {
            Self::Play(action) => action.mention(found),
            Self::Match(action) => action.mention(found),
        }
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
