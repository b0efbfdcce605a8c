//! What the rules need to know of a card.

mod matchup;
mod merge;
mod shared;

use std::fmt;
use std::ops::Not;

use chrono::NaiveDate;
use matchbook_core::{CardFacts, name_key};
pub use matchbook_pokemon_text::{Tag, Type};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::matchup::{Adjustment, Matchup};
use super::Condition;

/// What is printed on a Pokémon card. A field that is left out is unknown, and
/// the checks that need it are skipped. An empty list says that the card has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = PokemonFacts)]
pub struct Facts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// The name of the card that it evolves or levels up from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evolves_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u16>,
    /// Stands in for `hp` on a card known only by name, when its printings differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp_range: Option<HpRange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub types: Option<Vec<Type>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weakness: Option<Vec<Matchup>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resistance: Option<Vec<Matchup>>,
    /// The retreat cost, in Energy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retreat: Option<u8>,
    /// The Prizes that the opponent takes when it is Knocked Out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prizes: Option<u8>,
    /// For a card known only by name, the attacks of all its printings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacks: Option<Vec<Attack>>,
    /// For a card known only by name, the Abilities of all its printings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abilities: Option<Vec<Ability>>,
    /// The Energy that it provides, one entry a unit. Unknown where that depends on card text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provides: Option<Vec<Type>>,
    /// It is an Item whose text attaches it to a Pokémon. It does not count as a Tool there.
    #[serde(skip_serializing_if = "Not::not")]
    pub attaches: bool,
    /// When its text discards it from the Pokémon that it is attached to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discarded_after: Option<Turn>,
    /// It is a Fossil whose text does not protect it from Special Conditions.
    #[serde(skip_serializing_if = "Not::not")]
    pub takes_conditions: bool,
    /// The name that counts for the four-copy rule, where it is not the card's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts_as: Option<String>,
    /// A deck limit printed on the card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// The set code and number by which deck lists name this printing, such as `SVI 196`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub print: Option<String>,
    /// The text of a Trainer or an Energy, or a Pokémon's own rule such as the Tera rule. It
    /// leaves out the rules that every card of its kind has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tags: Option<Vec<Tag>>,
    /// The tags that it may also have, because its source does not give them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub possible_tags: Vec<Tag>,
    /// The letter that decides in which seasons it is legal in Standard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regulation_mark: Option<char>,
    /// The day on which its set came out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub released: Option<NaiveDate>,
    /// Set if the facts come from TCGdex. It decides what another import of the card replaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// For a card known only by name, its printings that differ in play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(no_recursion)]
    pub printings: Vec<Facts>,
    /// For a Stage 2 Pokémon, the name of the Basic Pokémon that its line starts with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evolves_from_basic: Option<String>,
    #[serde(skip)]
    pub cache: crate::text::TextCache,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonCardSource)]
pub enum Source {
    Tcgdex,
    /// Another source, with its gaps filled from TCGdex.
    Both,
}

/// The least and the most HP among the printings of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonHpRange)]
pub struct HpRange {
    pub least: u16,
    pub most: u16,
}

impl fmt::Display for HpRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { least, most } = self;
        if least == most { write!(f, "{most}") } else { write!(f, "{least} to {most}") }
    }
}

/// A turn, as the owner of a card sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonTurn)]
pub enum Turn {
    OwnTurn,
    OpponentsTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonCardKind)]
pub enum Kind {
    Pokemon,
    /// An Item, or a plain Trainer of the editions before Items.
    #[serde(alias = "trainer")]
    Item,
    Supporter,
    Stadium,
    Tool,
    /// A Trainer that is played as if it were a Basic Pokémon.
    Fossil,
    BasicEnergy,
    SpecialEnergy,
}

impl Kind {
    pub fn is_energy(self) -> bool {
        matches!(self, Self::BasicEnergy | Self::SpecialEnergy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonStage)]
pub enum Stage {
    Basic,
    #[serde(rename = "stage_1")]
    One,
    #[serde(rename = "stage_2")]
    Two,
    /// A Pokémon LV.X.
    LevelUp,
    /// Any other evolution, such as a VMAX, VSTAR, BREAK or Mega Evolution Pokémon-EX.
    Evolution,
    /// Put into play only by card text, such as a V-UNION, LEGEND or Restored Pokémon.
    Special,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonAttack)]
pub struct Attack {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Vec<Type>>,
    /// The printed number, or 0 for an attack that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<u16>,
    /// The sign after the number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// Whether the attack has text, which may change its damage or do more.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub text: bool,
    /// The Special Conditions that its text can give the Defending Pokémon.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inflicts: Vec<Condition>,
    /// Its text, as printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = PokemonDamageMark)]
pub enum Mark {
    #[serde(rename = "+")]
    Plus,
    #[serde(rename = "×", alias = "x")]
    Times,
    #[serde(rename = "-")]
    Minus,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PokemonAbility)]
pub struct Ability {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<AbilityKind>,
    /// Its text, as printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonAbilityKind)]
pub enum AbilityKind {
    Ability,
    /// A Poké-Power or Pokémon Power.
    Power,
    /// A Poké-Body.
    Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonDeckLimit)]
pub enum Limit {
    /// One ACE SPEC card in a deck.
    AceSpec,
    /// One Radiant Pokémon in a deck.
    Radiant,
    /// One Pokémon ☆ in a deck.
    Star,
    /// One card of this name, as for a Prism Star.
    OneOfName,
    /// Any number, as for some Arceus.
    Unlimited,
}

impl Facts {
    /// Whether it is a Basic Pokémon, if that is known. A Fossil is not one.
    pub fn is_basic(&self) -> Option<bool> {
        match (self.kind, self.stage) {
            (Some(kind), _) if kind != Kind::Pokemon => Some(false),
            (_, stage) => stage.map(|stage| stage == Stage::Basic),
        }
    }

    /// The printings that the card may be.
    pub fn each_printing(&self) -> &[Self] {
        if self.printings.is_empty() { std::slice::from_ref(self) } else { &self.printings }
    }

    pub(crate) fn possible_hp(&self) -> Option<HpRange> {
        self.hp.map(|hp| HpRange { least: hp, most: hp }).or(self.hp_range)
    }

    pub fn attack(&self, name: &str) -> Option<&Attack> {
        let key = name_key(name);
        self.attacks.iter().flatten().find(|attack| name_key(&attack.name) == key)
    }

    pub fn ability(&self, name: &str) -> Option<&Ability> {
        let key = name_key(name);
        self.abilities.iter().flatten().find(|ability| name_key(&ability.name) == key)
    }
}

impl CardFacts for Facts {
    fn plain_name(written: &str) -> std::borrow::Cow<'_, str> {
        crate::names::plain(written)
    }

    fn tells_apart(one: &str, other: &str) -> bool {
        crate::names::tells_apart(one, other)
    }

    fn inherit(&mut self, earlier: &Self) {
        *self = merge::inherited(std::mem::take(self), earlier);
    }

    fn shared_by(printings: &[&Self]) -> Option<Self> {
        Some(shared::shared_by(printings))
    }
}
