//! Hidden values stay out of the chain. The envelope holds a commitment: the SHA-256 of an
//! opening, which is the value with a random salt.

use std::fmt;

use rand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::{Digest, MAX_SEATS, Seat};

/// What a sender is to a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// One player of a tournament, who is no more than the public to its matches.
    Entrant,
    /// A broadcast or a venue's screen, which reads moves before they are public and nothing hidden.
    Viewer,
    Seat,
    Scorer,
    Judge,
    Organiser,
    /// The organiser of the tournaments that they open.
    Host,
    Admin,
}

impl Role {
    /// The most that someone in this role may see.
    pub fn viewer(self, seat: Option<Seat>) -> Viewer {
        match self {
            Role::Entrant | Role::Viewer => Viewer::Public,
            Role::Seat => seat.map_or(Viewer::Public, Viewer::Seat),
            Role::Scorer => Viewer::Scorer,
            Role::Judge | Role::Organiser | Role::Host | Role::Admin => Viewer::Judge,
        }
    }
}

/// Whose knowledge a table or event is shown with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub enum Viewer {
    Public,
    Seat(Seat),
    /// Knows the deck lists, and the hidden cards that scorers entered.
    Scorer,
    /// Knows every hidden card and deck list, as anyone may once staff have released them.
    Released,
    /// May open every secret.
    Judge,
}

impl Viewer {
    fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Public, Self::Scorer, Self::Released, Self::Judge];
        others.into_iter().chain(Seat::all(MAX_SEATS).map(Self::Seat))
    }

    pub(super) fn opens(self, audience: Audience) -> bool {
        !matches!(self, Viewer::Public | Viewer::Released)
            && audience.includes(Audience::JUDGES.with(self))
    }
}

impl fmt::Display for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Viewer::Public => f.write_str("public"),
            Viewer::Seat(seat) => write!(f, "seat-{}", seat.0),
            Viewer::Scorer => f.write_str("scorer"),
            Viewer::Released => f.write_str("released"),
            Viewer::Judge => f.write_str("judge"),
        }
    }
}

impl PartialSchema for Viewer {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .enum_values(Some(Self::all().map(|viewer| viewer.to_string())))
            .description(Some(
                "Whose knowledge to show. By default, the most that the token allows.",
            ))
            .into()
    }
}

impl ToSchema for Viewer {}

impl TryFrom<String> for Viewer {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::all().find(|viewer| viewer.to_string() == text).ok_or_else(|| {
            format!("`{text}` is no viewer: use public, scorer, released, judge, or a seat such as seat-0")
        })
    }
}

/// Who may open a secret, besides judges. It has a bit for each seat, one for scorers and one for
/// everyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Audience(u8);

impl Audience {
    pub const JUDGES: Self = Self(0);
    pub const EVERYONE: Self = Self(u8::MAX);

    pub fn of(seats: &[Seat]) -> Self {
        seats.iter().fold(Self::JUDGES, |audience, &seat| audience.with(Viewer::Seat(seat)))
    }

    pub fn with(self, viewer: Viewer) -> Self {
        match viewer {
            Viewer::Public | Viewer::Released => Self::EVERYONE,
            Viewer::Seat(seat) => Self(self.0 | 1 << seat.0.min(MAX_SEATS - 1)),
            Viewer::Scorer => Self(self.0 | 1 << MAX_SEATS),
            Viewer::Judge => self,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.and(other) == self
    }
}

/// A secret as the envelope shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seal {
    seats: Vec<Seat>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    scorer: bool,
    pub commitment: Digest,
}

impl Seal {
    pub(super) fn new(audience: Audience, opening: &str) -> Self {
        Self {
            seats: Seat::all(MAX_SEATS).filter(|&s| Viewer::Seat(s).opens(audience)).collect(),
            scorer: Viewer::Scorer.opens(audience),
            commitment: Digest::of(opening.as_bytes()),
        }
    }

    pub(super) fn audience(&self) -> Audience {
        let seats = Audience::of(&self.seats);
        if self.scorer { seats.with(Viewer::Scorer) } else { seats }
    }
}

/// Random bytes that are hashed with a secret. Without them, anyone could find a card by hashing
/// each of a deck's 60.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Salt(#[serde(with = "const_hex::serde::no_prefix")] [u8; 16]);

impl Salt {
    pub fn new(entropy: &mut dyn Rng) -> Self {
        let mut bytes = [0; 16];
        entropy.fill_bytes(&mut bytes);
        Self(bytes)
    }
}
