//! What is in the box. The real board, dice and cards are not published, so they are data.

mod check;
mod read;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::check::{MAX_DICE, MAX_DRAW, MAX_FACE, MAX_SPACE, MAX_WILD, is_name};
pub use self::read::read_sets;
use matchbook_core::{Card, CardId, Mentions, name_key};

pub const DEMO: &str = include_str!("demo.json");

/// A board with its dice and cards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneComponentSet)]
pub struct ComponentSet {
    /// What a match's `components` option calls it.
    pub name: String,
    /// Where the set comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// Every space, from Start to the Captain's Cabin.
    pub board: Vec<Space>,
    #[serde(default)]
    pub movement_dice: MovementDice,
    /// The Poké Balls on each face of each battle die, by the die's name.
    #[serde(deserialize_with = "read::dice_by_name")]
    pub battle_dice: BTreeMap<String, Vec<u8>>,
    pub minis: Vec<Mini>,
    pub trainers: Vec<Trainer>,
    pub ss_anne: Vec<ShipCard>,
    /// Gary's Pokémon, from the top of his card.
    pub gary: Vec<Wild>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneSpace)]
pub enum Space {
    Start,
    Plain,
    SsAnne,
    DrawTwo,
    Cabin,
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "Start",
            Self::Plain => "a plain space",
            Self::SsAnne => "an S.S. Anne space",
            Self::DrawTwo => "a Draw 2 space",
            Self::Cabin => "the Captain's Cabin",
        })
    }
}

/// The number on each face. Two ordinary dice by default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneMovementDice)]
pub struct MovementDice {
    pub red: Vec<u8>,
    pub white: Vec<u8>,
}

impl Default for MovementDice {
    fn default() -> Self {
        Self { red: (1..=6).collect(), white: (1..=6).collect() }
    }
}

/// A mini card: a Pokémon that a player can have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneMini)]
pub struct Mini {
    pub name: String,
    #[serde(default = "one")]
    pub copies: u8,
    /// The names of its battle dice.
    pub dice: Vec<String>,
}

/// A Pokémon on an encounter card or on Gary's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneWild)]
pub struct Wild {
    pub name: String,
    /// The names of its battle dice. In play, empty when they are unknown.
    pub dice: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneTrainer)]
pub struct Trainer {
    pub name: String,
    #[serde(default = "one")]
    pub copies: u8,
    pub kind: TrainerKind,
    /// Whether it revives one of its player's Pokémon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub revive: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub draw_minis: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub draw_trainers: u8,
    /// Whatever else it does, which its player declares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneTrainerKind)]
pub enum TrainerKind {
    Special,
    Battle,
}

/// An S.S. Anne card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneCard)]
pub struct ShipCard {
    pub name: String,
    #[serde(default = "one")]
    pub copies: u8,
    pub kind: ShipCardKind,
    /// An encounter's Pokémon, from the top.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wild: Vec<Wild>,
    /// The Trainer cards for winning an encounter.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reward: u8,
    /// What a bonus gives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub draw_minis: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub draw_trainers: u8,
    /// Whatever else a bonus gives, which its player declares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneCardKind)]
pub enum ShipCardKind {
    Encounter,
    Teleport,
    Bonus,
}

fn one() -> u8 {
    1
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A card that a deck holds some copies of.
pub trait Printed {
    fn name(&self) -> &str;
    fn copies(&self) -> u8;
}

macro_rules! printed {
    ($($card:ty),*) => {$(
        impl Printed for $card {
            fn name(&self) -> &str {
                &self.name
            }

            fn copies(&self) -> u8 {
                self.copies
            }
        }
    )*};
}

printed!(Mini, Trainer, ShipCard);

/// The card with this name, however it is typed.
pub fn find<'a, T: Printed>(deck: &'a [T], name: &str) -> Option<&'a T> {
    deck.iter().find(|card| card.name() == name).or_else(|| {
        let key = name_key(name);
        deck.iter().find(|card| name_key(card.name()) == key)
    })
}

pub fn size(deck: &[impl Printed]) -> u16 {
    deck.iter().fold(0, |sum, card| sum.saturating_add(card.copies().into()))
}

impl ComponentSet {
    /// The invented set that matches use by default.
    pub fn demo() -> &'static Self {
        static SET: LazyLock<ComponentSet> =
            LazyLock::new(|| serde_json::from_str(DEMO).expect("the demo set is well formed"));
        &SET
    }

    pub fn into_entry(self) -> Card<Self> {
        let name = self.name.clone();
        Card::new(CardId::new(&name), &name, Some(self))
    }

    pub fn mini_count(&self) -> u16 {
        size(&self.minis)
    }

    /// The faces of the named battle dice.
    pub fn faces(&self, dice: &[String]) -> Vec<&[u8]> {
        dice.iter().filter_map(|die| self.battle_dice.get(die)).map(Vec::as_slice).collect()
    }
}
