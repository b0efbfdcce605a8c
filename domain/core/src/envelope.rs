//! The stored form of a match's events. Type parameters let one definition both write
//! already serialised parts and read typed ones.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::secret::{Salt, Seal};
use super::{Basis, Card, Digest, MatchEvent, Role, Seat, Viewer, Violation};

/// The bytes that are hashed. Exactly one of `play` and `record` is present.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Envelope<Play, Record, F> {
    pub seq: u32,
    /// Present on the first event of each action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Origin>,
    /// The line of the imported file that tells of it, if that is not its action's line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// An event of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<Play>,
    /// An event that any game can have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
    #[serde(default, skip_serializing_if = "Basis::is_checked")]
    pub basis: Basis,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub violations: Vec<Violation>,
    /// The cards that this event is the first to name in public.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Card<F>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<Seal>,
}

impl<Play, F> Envelope<Play, MatchEvent, F> {
    pub fn secret_is_open_to(&self, viewer: Viewer) -> bool {
        let is_cards = matches!(self.record, None | Some(MatchEvent::DeckRegistered { .. }));
        self.secret.as_ref().is_some_and(|seal| {
            viewer.opens(seal.audience()) || (viewer == Viewer::Released && is_cards)
        })
    }

    pub fn action_is_open_to(&self, viewer: Viewer) -> bool {
        self.action.is_some_and(|origin| viewer == Viewer::Judge || viewer == origin.viewer())
    }
}

/// Who entered an action, and when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub at: DateTime<Utc>,
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    pub token: Uuid,
    /// The line of the imported file that it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The first event of the action that a correction put this one in place of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<u32>,
    /// The hash of the action as it was sent, which only judges and its sender may open.
    pub commitment: Digest,
}

impl Origin {
    pub fn viewer(&self) -> Viewer {
        self.role.viewer(self.seat)
    }
}

/// Where an action came from, when not straight from its sender.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Source<'a> {
    pub line: Option<u32>,
    /// A file can tell of each of an action's effects in a line of its own.
    pub effect_lines: &'a [u32],
    pub replaces: Option<u32>,
}

/// An action as it was sent, kept so that it can be decided again after a correction.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ActionOpening<A> {
    pub salt: Salt,
    pub action: A,
    /// Violations that rest on hidden cards, and so cannot stand in the envelope.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub violations: Vec<Violation>,
}

/// An event's hidden part, with the facts of the cards that its audience had not met.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SecretOpening<V, F> {
    pub salt: Salt,
    pub value: V,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Card<F>>,
}
