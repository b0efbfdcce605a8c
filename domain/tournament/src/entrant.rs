use std::fmt;

use chrono::{Datelike, NaiveDate};
use matchbook_core::{Digest, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// An entrant's number within one tournament, from 1. Names are kept outside the events.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[schema(example = 1)]
pub struct EntrantId(pub u32);

impl EntrantId {
    pub(crate) fn at(index: usize) -> Self {
        Self(u32::try_from(index + 1).unwrap_or(u32::MAX))
    }

    /// For the number 0, an index past the end of any list.
    pub fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }
}

impl fmt::Display for EntrantId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Entrant {}", self.0)
    }
}

/// An age division. Each has its own standings and its own cut.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Division {
    Junior,
    Senior,
    Masters,
}

impl Division {
    pub const ALL: [Self; 3] = [Self::Junior, Self::Senior, Self::Masters];

    pub fn of(birth_year: i32, day: NaiveDate) -> Self {
        let fits = |it: &Self| it.earliest_birth_year(day).is_none_or(|year| birth_year >= year);
        Self::ALL.into_iter().find(fits).unwrap_or(Self::Masters)
    }

    /// A season is named for the year in which it ends, and begins on 1 September.
    pub(crate) fn earliest_birth_year(self, day: NaiveDate) -> Option<i32> {
        let season = day.year() + i32::from(day.month() >= 9);
        match self {
            Self::Junior => Some(season - 12),
            Self::Senior => Some(season - 16),
            Self::Masters => None,
        }
    }
}

/// What pairings and standings need to know of an entrant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub division: Division,
    /// Ranks them below punctual players on the same points.
    pub late: bool,
    /// How many of the first rounds they win without playing.
    pub earned_byes: u8,
    /// The last tiebreak: the lower ranks first.
    pub lot: u32,
}

/// Whether an entrant is still playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Participation {
    Active,
    /// Paired no more, but still in the standings.
    Dropped {
        after_round: u8,
    },
    /// Out of the standings. Their results still count for their opponents.
    Disqualified {
        after_round: u8,
    },
    /// Left before being paired. The public is also told this of someone who was disqualified.
    Withdrawn,
}

impl Participation {
    /// What the public is told. Penalties are given discreetly, so it never names one.
    pub fn public(self) -> Self {
        if self.is_disqualified() { Self::Withdrawn } else { self }
    }

    pub fn is_disqualified(self) -> bool {
        matches!(self, Self::Disqualified { .. })
    }

    pub fn left_after(self) -> Option<u8> {
        match self {
            Self::Active => None,
            Self::Dropped { after_round } | Self::Disqualified { after_round } => Some(after_round),
            Self::Withdrawn => Some(0),
        }
    }
}

/// A registered deck list. The text is kept outside the events, in a salted note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SealedDeck)]
pub struct Deck {
    /// In a game with sides, the seat that it is played from.
    pub seat: Option<Seat>,
    pub note: Uuid,
    /// The SHA-256 of the note.
    pub commitment: Digest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub id: EntrantId,
    pub entry: Entry,
    pub participation: Participation,
    pub decks: Vec<Deck>,
}

impl Entrant {
    pub fn is_active(&self) -> bool {
        self.participation == Participation::Active
    }

    pub fn is_withdrawn(&self) -> bool {
        self.participation == Participation::Withdrawn
    }

    pub fn deck(&self, seat: Seat) -> Option<&Deck> {
        self.decks.iter().find(|deck| deck.seat.is_none_or(|side| side == seat))
    }
}
