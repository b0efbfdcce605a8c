use chrono::{DateTime, Utc};
use matchbook_core::{Digest, Role};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    Deck, Division, EntrantId, Entry, Pairings, Participation, Recorded, SetAside, Settings,
    TimeCall,
};

/// The bytes that are hashed. They hold no name and no secret, so anyone may read them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TournamentEnvelope)]
pub struct Envelope {
    pub seq: u32,
    pub at: DateTime<Utc>,
    /// Null when the service notes a match's result, whose author is in that match.
    pub by: Option<Signatory>,
    pub data: Event,
}

/// Who changed a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Signatory {
    pub role: Role,
    /// The token's id, which grants nothing.
    pub token: Uuid,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = TournamentEvent)]
pub enum Event {
    /// Always the first event.
    TournamentOpened {
        settings: Settings,
    },
    SettingsChanged {
        settings: Settings,
    },
    Registered {
        entrant: EntrantId,
        entry: Entry,
        /// A salted hash of which player the entrant is.
        #[serde(skip_serializing_if = "Option::is_none")]
        binding: Option<Digest>,
    },
    EntryChanged {
        entrant: EntrantId,
        entry: Entry,
    },
    /// The entry was of the wrong player. It passes to another, with its seats and results.
    EntryReassigned {
        entrant: EntrantId,
        binding: Digest,
    },
    DeckRegistered {
        entrant: EntrantId,
        deck: Deck,
    },
    /// A drop, disqualification, withdrawal or reinstatement.
    StatusChanged {
        entrant: EntrantId,
        to: Participation,
    },
    /// A late or reinstated entrant takes a loss for each.
    RoundsMissed {
        entrant: EntrantId,
        pod: u8,
        rounds: Vec<u8>,
    },
    PodsFormed {
        pods: Vec<Vec<Division>>,
    },
    /// It replaces any earlier pairings of that round.
    RoundPaired {
        pod: u8,
        round: u8,
        pairings: Pairings,
    },
    RoundRemoved {
        pod: u8,
        round: u8,
    },
    TableSetAside(SetAside),
    ClockStarted {
        pod: u8,
        round: u8,
        minutes: u16,
    },
    TimeCalled {
        r#match: Uuid,
        call: TimeCall,
    },
    /// A match's result was given, amended or taken back.
    MatchRecorded(Recorded),
    DecksReleased {},
    TournamentFinished {},
    TournamentReopened {},
}
