use chrono::{DateTime, Utc};
use matchbook_core::{Digest, Role};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::tdf::Save;
use super::{
    BracketConflict, Deck, Division, EntrantId, Entry, Pairings, Participation, Recorded, SetAside,
    Settings, TimeCall,
};

/// The bytes that are hashed. They hold no name and no secret, so anyone may read them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TournamentEnvelope)]
pub struct Envelope {
    pub seq: u32,
    pub at: DateTime<Utc>,
    /// Null when the service notes a match's result, or acts on a change to one.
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
        /// With `withdrawn`: the last round of someone who has played and leaves the standings.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        after_round: Option<u8>,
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
    /// Replaces any earlier pairings of that round.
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
    /// Staff let the bracket stand as it was played, although results have changed since.
    BracketKept {
        conflicts: Vec<BracketConflict>,
    },
    /// How far TOM's file had come, so that an earlier save can be recognised.
    SaveImported {
        save: Save,
    },
    DecksReleased {},
    TournamentFinished {},
    TournamentReopened {},
}

impl Event {
    /// The form that is stored and shown to the public, which does not name a disqualification.
    pub fn for_public(self) -> Self {
        match self {
            Self::StatusChanged { entrant, to, .. } if to.is_disqualified() => {
                Self::StatusChanged { entrant, to: to.public(), after_round: to.left_after() }
            }
            other => other,
        }
    }

    /// The reverse of [`Self::for_public`].
    pub fn for_staff(self) -> Self {
        match self {
            Self::StatusChanged { entrant, after_round: Some(after_round), .. } => {
                let to = Participation::Disqualified { after_round };
                Self::StatusChanged { entrant, to, after_round: None }
            }
            other => other,
        }
    }
}
