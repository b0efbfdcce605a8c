//! The nouns that card texts and the rest of the game share.

use std::fmt;

use matchbook_core::Mentions;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonType)]
pub enum Type {
    Grass,
    Fire,
    Water,
    Lightning,
    Psychic,
    Fighting,
    Darkness,
    Metal,
    Fairy,
    Dragon,
    Colorless,
}

impl Type {
    pub const ALL: [Self; 11] = [
        Self::Grass,
        Self::Fire,
        Self::Water,
        Self::Lightning,
        Self::Psychic,
        Self::Fighting,
        Self::Darkness,
        Self::Metal,
        Self::Fairy,
        Self::Dragon,
        Self::Colorless,
    ];
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A Special Condition.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Mentions,
)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonCondition)]
pub enum Condition {
    Poisoned,
    Burned,
    Asleep,
    Paralyzed,
    Confused,
}

impl Condition {
    pub const ALL: [Self; 5] =
        [Self::Poisoned, Self::Burned, Self::Asleep, Self::Paralyzed, Self::Confused];

    /// These three are shown by turning the card, so each replaces the others.
    pub fn turns_the_card(self) -> bool {
        matches!(self, Self::Asleep | Self::Paralyzed | Self::Confused)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A label on a card that other cards' texts ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonTag)]
pub enum Tag {
    /// A Pokémon ex, in small letters.
    Ex,
    /// A Pokémon-EX, in capitals.
    CapitalEx,
    Gx,
    /// A Pokémon V, VMAX, VSTAR or V-UNION.
    V,
    Vmax,
    Vstar,
    Mega,
    Radiant,
    Tera,
    Ancient,
    Future,
    AceSpec,
    Sp,
    SingleStrike,
    RapidStrike,
    FusionStrike,
}

impl Tag {
    pub fn has_rule_box(self) -> bool {
        use Tag::{CapitalEx, Ex, Gx, Radiant, V, Vmax, Vstar};
        matches!(self, Ex | CapitalEx | Gx | V | Vmax | Vstar | Radiant)
    }
}
