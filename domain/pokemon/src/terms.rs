//! The nouns that actions, events and the table share.

use std::fmt;

use matchbook_core::{Mentions, Seat};
pub use matchbook_pokemon_text::Condition;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;

use super::Kind;

/// Names a Pokémon among its owner's for the rest of the game. `dreepy#2` is the second that came
/// into play as a Dreepy, so a correction that inserts another Pokémon leaves the id alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonId, value_type = String, example = "dreepy#2")]
pub struct PokemonId(pub(super) SmolStr);

impl PokemonId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for PokemonId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One Pokémon in play, on either side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonRef)]
pub struct PokemonRef {
    /// Its owner.
    pub seat: Seat,
    pub id: PokemonId,
}

impl PokemonRef {
    pub(crate) fn new(seat: Seat, id: &PokemonId) -> Self {
        Self { seat, id: id.clone() }
    }

    pub(crate) fn is(&self, seat: Seat, id: &PokemonId) -> bool {
        self.seat == seat && self.id == *id
    }
}

/// A Pokémon in play: `active`, its id, or its card's name when no other has that name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(untagged, expecting = "expected `active`, or the id or name of a Pokémon in play")]
#[schema(as = PokemonTarget)]
pub enum Target {
    Stated(String),
    /// An import's guess among Pokémon of one name. The guess causes no violation.
    Inferred {
        inferred: String,
    },
}

impl Target {
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Stated(text) | Self::Inferred { inferred: text } => text,
        }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::Stated("active".to_owned())
    }
}

impl From<&PokemonId> for Target {
    fn from(id: &PokemonId) -> Self {
        Self::Stated(id.to_string())
    }
}

/// A place where a player's cards can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonZone)]
pub enum Zone {
    Deck,
    DeckTop,
    DeckBottom,
    Hand,
    Prizes,
    Discard,
    LostZone,
    /// Attached to a Pokémon.
    Attached,
    Bench,
    Stadium,
}

impl Zone {
    pub(crate) fn is_hidden(self) -> bool {
        matches!(self, Self::Deck | Self::DeckTop | Self::DeckBottom | Self::Hand | Self::Prizes)
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Deck => "the deck",
            Self::DeckTop => "the top of the deck",
            Self::DeckBottom => "the bottom of the deck",
            Self::Hand => "the hand",
            Self::Prizes => "the Prizes",
            Self::Discard => "the discard pile",
            Self::LostZone => "the Lost Zone",
            Self::Attached => "a Pokémon",
            Self::Bench => "the Bench",
            Self::Stadium => "the Stadium spot",
        })
    }
}

/// The kinds of Trainer that are played on their own. Tools are attached, and Fossils benched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonTrainerKind)]
pub enum TrainerKind {
    /// An Item, or a plain Trainer of the editions before Items.
    #[serde(alias = "trainer")]
    Item,
    Supporter,
    Stadium,
}

impl TrainerKind {
    pub(super) fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Item => Some(Self::Item),
            Kind::Supporter => Some(Self::Supporter),
            Kind::Stadium => Some(Self::Stadium),
            _ => None,
        }
    }

    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Item => "an Item",
            Self::Supporter => "a Supporter",
            Self::Stadium => "a Stadium",
        }
    }
}

/// What an attached card is attached as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonAttachment)]
pub enum Attachment {
    Energy,
    Tool,
}

/// Where in a turn the game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonStep)]
pub enum Step {
    SetUp,
    /// The turn has begun, and its draw is owed.
    Draw,
    Main,
    /// The player has attacked. The attack's effects can still be entered.
    Attacked,
    /// The step between turns is waiting for a flip.
    Checkup,
    /// The next turn can begin. Effects between turns can still be entered.
    BetweenTurns,
}
