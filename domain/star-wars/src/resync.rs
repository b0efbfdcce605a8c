//! What staff say when they restate the table.

use matchbook_core::{CardRef, Mentions, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::facts::Kind;
use super::{Arena, Step, UnitId};

/// The table as it really is. What is left out stays as it was recorded. Giving `turn`, `step`,
/// `current` or `arena` drops any attack, window or trigger that the record still has open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(default, deny_unknown_fields)]
#[schema(as = StarWarsResync)]
pub struct Resync {
    /// From 1. A turn holds both sides' play.
    pub turn: Option<u16>,
    /// `build_roll`, when the turn changes and this is left out.
    pub step: Option<Step>,
    /// Whose build or retreat step it is. The Dark Side's, when left out.
    pub current: Option<Seat>,
    /// Whose battle step it is. Space, when left out.
    pub arena: Option<Arena>,
    pub sides: Vec<SideResync>,
}

/// One player's side as it really is. No card appears or vanishes: the deck takes up any
/// difference, or the discard pile does when the deck is counted too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = StarWarsSideResync)]
pub struct SideResync {
    pub seat: Seat,
    pub hand: Option<u16>,
    pub deck: Option<u16>,
    pub discard: Option<u16>,
    pub force: Option<u16>,
    pub build_points: Option<u16>,
    /// All the face-up cards in play that the player owns.
    pub in_play: Option<Vec<UnitResync>>,
    /// Changes to some of them, or additions, which leave the rest as they are.
    #[serde(default)]
    pub units: Vec<UnitResync>,
    /// The counters on each of the face-down cards, which get new slots.
    pub face_down: Option<Vec<u16>>,
}

/// A face-up card or stack as it really is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(default, deny_unknown_fields)]
#[schema(as = StarWarsUnitResync)]
pub struct UnitResync {
    /// The recorded one that it is. Leave it out for one that the record lacks.
    pub unit: Option<UnitId>,
    /// Top card first.
    pub cards: Vec<CardRef>,
    /// For a card without facts. A unit, when left out.
    pub kind: Option<Kind>,
    pub arena: Option<Arena>,
    pub in_build_zone: Option<bool>,
    pub tapped: Option<bool>,
    pub damage: Option<u16>,
    /// The unit that it pilots or equips: a recorded one, or one earlier in the list.
    pub on: Option<UnitId>,
}
