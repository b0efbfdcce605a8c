use matchbook_core::{DeserializeTagged, Mentions, Seat};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, VariantNames};
use utoipa::ToSchema;

use super::battle::Side;
use super::components::{ShipCardKind, Space, TrainerKind};
use super::effect::Effect;
use super::table::Step;

/// Something that happened in an S.S. Anne game. Cards go by their names.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Serialize,
    DeserializeTagged,
    ToSchema,
    Mentions,
    AsRefStr,
    VariantNames,
)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = SsAnneAction)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Takes mini cards: the starting team, or those that a card gave.
    DrawMinis {
        seat: Seat,
        cards: Vec<String>,
    },
    /// Rolls to move. The first roll of a game settles who starts.
    Roll {
        seat: Seat,
        red: u8,
        white: u8,
    },
    Move {
        seat: Seat,
        spaces: i16,
        /// The kind of space stopped on, if the record does not know it yet.
        #[serde(skip_serializing_if = "Option::is_none")]
        onto: Option<Space>,
    },
    /// Battles a player on the same space.
    Challenge {
        seat: Seat,
        opponent: Seat,
    },
    /// Declines a battle, a teleport, or to play a battle card.
    Pass {
        seat: Seat,
    },
    DrawSsAnne(ShipDraw),
    /// Uses the teleport card just drawn to jump to a player and battle them.
    Teleport {
        seat: Seat,
        opponent: Seat,
    },
    /// Names the player who throws for the wild Pokémon.
    NameRoller {
        seat: Seat,
        roller: Seat,
    },
    /// Hands Gary's card to the player who will throw for him.
    HandGary {
        seat: Seat,
        roller: Seat,
        /// Gary's Pokémon from the top, if the record does not know them yet.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        team: Vec<String>,
    },
    /// Puts down the mini card that fights this round.
    SendOut {
        seat: Seat,
        pokemon: String,
    },
    /// Throws battle dice. `seat` is whoever threw them.
    Throw {
        seat: Seat,
        /// The Poké Balls on each die, in any order.
        balls: Vec<u8>,
        /// Needed only when someone throws for a side that is not theirs.
        #[serde(skip_serializing_if = "Option::is_none")]
        side: Option<Side>,
    },
    /// Takes Trainer cards. Naming them is optional: they stay secret, and add checks.
    DrawTrainers(Trainers),
    /// Discards Trainer cards beyond the eighth, face up.
    Discard(Trainers),
    PlayTrainer(Play),
    /// Staff restate part of the table after a gap, or start a recording in mid-game.
    Resync(Resync),
}

impl Action {
    pub fn seat(&self) -> Option<Seat> {
        match *self {
            Self::DrawMinis { seat, .. }
            | Self::Roll { seat, .. }
            | Self::Move { seat, .. }
            | Self::Challenge { seat, .. }
            | Self::Pass { seat }
            | Self::DrawSsAnne(ShipDraw { seat, .. })
            | Self::Teleport { seat, .. }
            | Self::NameRoller { seat, .. }
            | Self::HandGary { seat, .. }
            | Self::SendOut { seat, .. }
            | Self::Throw { seat, .. }
            | Self::DrawTrainers(Trainers { seat, .. })
            | Self::Discard(Trainers { seat, .. })
            | Self::PlayTrainer(Play { seat, .. }) => Some(seat),
            Self::Resync(_) => None,
        }
    }
}

/// Draws an S.S. Anne card. Without a component set, the action says what is on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneCardDraw)]
pub struct ShipDraw {
    pub seat: Seat,
    /// Optional without a component set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<ShipCardKind>,
    /// An encounter's Pokémon, from the top.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wild: Vec<String>,
    /// The Trainer cards for winning an encounter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reward: Option<u8>,
    /// What a bonus card's text does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

/// Some Trainer cards, of which any may be named.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneTrainers)]
pub struct Trainers {
    pub seat: Seat,
    /// By default as many as are due, or as are named if that is more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<String>,
}

/// Plays a Trainer card, which is then discarded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnnePlay)]
pub struct Play {
    pub seat: Seat,
    pub card: String,
    /// Without a component set, giving it has the card's timing checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<TrainerKind>,
    /// The Pokémon that it revives. May be left out when only one has fainted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pokemon: Option<String>,
    /// What its text does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

/// The table as it really is. What is left out stays as recorded. Restating the turn drops any
/// battle in progress and any draws that are due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneResync)]
pub struct Resync {
    /// The turn's number, counting every player's turns from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u16>,
    /// Whose turn it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<Seat>,
    /// `roll` when left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<SideResync>,
}

/// One player as they really are. No card appears or vanishes: the decks take up any difference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneSideResync)]
pub struct SideResync {
    pub seat: Seat,
    /// Where the pawn stands, counting Start as 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space: Option<u16>,
    /// The kind of that space, in a match with no component set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<Space>,
    /// Every mini card, fainted or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<Vec<String>>,
    /// Those of them that have fainted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fainted: Option<Vec<String>>,
    /// The number of Trainer cards held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<u8>,
}
