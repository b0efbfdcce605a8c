//! What a viewer is shown. Each is built from a replay with that viewer's secrets alone, never
//! by removing fields.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use smol_str::SmolStr;
use utoipa::ToSchema;
use uuid::Uuid;

use super::envelope::Origin;
use super::schemas::{AnyEvent, AnyOptions, AnySecret, AnyTable};
use super::{
    Basis, CardDescription, Digest, GameRecord, MatchEvent, MatchResult, Prompt, Role, Seat,
    Status, TakeBack, Tally, Violation,
};

/// A match at one position.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MatchState {
    pub ruleset: &'static str,
    #[schema(value_type = AnyOptions)]
    pub options: Box<RawValue>,
    /// The hash of the card catalogue.
    pub catalogue: Digest,
    pub best_of: u8,
    pub status: Status,
    /// The last event that this state includes.
    pub seq: u32,
    /// Whose knowledge it is shown with.
    pub viewer: String,
    /// Whether staff have released the hidden cards and deck lists.
    pub released: bool,
    pub games: Vec<GameRecord>,
    /// The official result: as amended, or else as played.
    pub result: Option<MatchResult>,
    /// The result as the games gave it or staff first reported it.
    pub played_result: Option<MatchResult>,
    /// The seats that have confirmed `result`.
    pub confirmed_by: Vec<Seat>,
    /// Present while a request to take back a play waits for its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take_back: Option<TakeBack>,
    /// The time that rulings have added.
    pub extension_minutes: u32,
    /// The game in progress, or else the last one played. Null while moves are not public.
    #[schema(value_type = Option<AnyTable>)]
    pub table: Option<Box<RawValue>>,
    pub prompt: Prompt,
    /// For each seat, the cards of its deck list, if the viewer may see one.
    pub decks: Vec<Option<BTreeMap<String, u16>>>,
    /// The cards that the viewer has met, by id.
    #[schema(value_type = BTreeMap<String, CardDescription>)]
    pub cards: BTreeMap<String, Box<RawValue>>,
}

/// One stored fact.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Event)]
pub struct EventView {
    pub seq: u32,
    /// The same as in `data`.
    #[serde(rename = "type")]
    #[schema(value_type = String)]
    pub kind: SmolStr,
    /// The event as a plain sentence.
    pub text: String,
    /// The game that it belongs to, from 1; 0 before the first.
    pub game: u8,
    /// The turn of that game, from 1; 0 during set-up.
    pub turn: u32,
    /// The first event of the action that gave this one.
    pub action_seq: u32,
    pub at: DateTime<Utc>,
    pub by: Author,
    /// The line of the imported file that it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The `action_seq` of the action that a correction put this one in place of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<u32>,
    /// What its author typed, for judges and for the author. The log holds only the note's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// `data`, when the event is one that any game can have.
    #[serde(skip)]
    pub record: Option<Box<MatchEvent>>,
    /// The seats that it is about.
    #[serde(skip)]
    pub subjects: Vec<Seat>,
    pub basis: Basis,
    pub violations: Vec<Violation>,
    /// Whether a rewind has taken it off the table.
    pub undone: bool,
    #[schema(value_type = AnyEvent)]
    pub data: Box<RawValue>,
    /// Present when the event has a hidden part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commitment: Option<Digest>,
    /// The hidden part, if the viewer may open it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<AnySecret>)]
    pub secret: Option<Box<RawValue>>,
    /// The cards that the viewer meets with this event.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<CardDescription>, required = false)]
    pub cards: Vec<Box<RawValue>>,
    pub hash: Digest,
    /// In a stream with `table=true`: the table just after this event.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<AnyTable>)]
    pub table: Option<Box<RawValue>>,
}

impl EventView {
    /// The note that holds its reason.
    pub fn note(&self) -> Option<Uuid> {
        self.record.as_ref()?.note()
    }

    /// Whether the event is about this seat or its cards, whoever entered it.
    pub fn concerns(&self, seat: Seat) -> bool {
        self.subjects.contains(&seat)
    }
}

/// Who entered an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Author {
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// The token's id, which grants nothing.
    pub token: Uuid,
}

impl From<&Origin> for Author {
    fn from(origin: &Origin) -> Self {
        Self { role: origin.role, seat: origin.seat, token: origin.token }
    }
}

/// What histories keep of a match. It is the same for every viewer, and changes only when a game
/// ends or a result is mended, so that most appends leave the history rows alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The official result: as amended, or else as played.
    pub result: Option<MatchResult>,
    pub played_result: Option<MatchResult>,
    /// The finished games.
    pub games: Vec<GameRecord>,
    pub seats: Vec<SeatSummary>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatSummary {
    /// The side played in the last game, once the match has ended.
    pub side: Option<SmolStr>,
    /// Counted once the match has ended.
    pub tally: Tally,
}

impl Summary {
    pub fn status(&self) -> Status {
        if self.result.is_some() { Status::Finished } else { Status::Open }
    }
}
