use matchbook_core::{CardId, Mentions, Seat};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, VariantNames};
use utoipa::ToSchema;

use super::battle::{Foe, Side};
use super::components::{ShipCardKind, Space, TrainerKind};
use super::table::{Deck, Pokemon, Step};

/// A fact of an S.S. Anne game. `next` is the step that the turn goes on to.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions, AsRefStr, VariantNames,
)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = SsAnneEvent)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    TurnStarted {
        seat: Seat,
        turn: u16,
    },
    Rolled {
        seat: Seat,
        red: u8,
        white: u8,
        /// Whether both dice are known to show 1 to 6. Only such rolls count in a seat's tally.
        ordinary: bool,
    },
    Moved {
        seat: Seat,
        from: u16,
        to: u16,
        onto: Space,
        next: Step,
    },
    Passed {
        seat: Seat,
        on: Chance,
    },
    /// The players forgot something, and play went on.
    Skipped {
        what: Omission,
    },

    /// `source` is the card whose text says so, here and below.
    DrawEarned {
        seat: Seat,
        deck: Deck,
        count: u8,
        source: Option<CardId>,
    },
    /// The deck is empty, or the hand is full.
    DrawLapsed {
        seat: Seat,
        deck: Deck,
    },
    Reshuffled {
        deck: Deck,
    },
    MinisDrawn {
        seat: Seat,
        cards: Vec<CardId>,
    },
    /// The cards that were named are the event's secret.
    TrainersDrawn {
        seat: Seat,
        count: u8,
    },
    /// `cards` are those of them that were named.
    TrainersDiscarded {
        seat: Seat,
        count: u8,
        cards: Vec<CardId>,
        source: Option<CardId>,
    },
    TrainerPlayed {
        seat: Seat,
        card: CardId,
        kind: Option<TrainerKind>,
    },
    SsAnneDrawn {
        seat: Seat,
        card: Option<CardId>,
        kind: ShipCardKind,
        next: Step,
    },
    Teleported {
        seat: Seat,
        from: u16,
        to: u16,
    },

    BattleStarted {
        seat: Seat,
        #[mentions(in_passing)]
        foe: Foe,
    },
    /// Against Gary, this is the handing over of his card.
    RollerNamed {
        seat: Seat,
        #[mentions(in_passing)]
        roller: Seat,
    },
    SentOut {
        seat: Seat,
        side: Side,
        pokemon: CardId,
    },
    Thrown {
        /// Who threw the dice.
        seat: Seat,
        side: Side,
        /// Whose Pokémon they were for. Null for a wild one, and for Gary's.
        #[mentions(in_passing)]
        owner: Option<Seat>,
        pokemon: CardId,
        /// The Poké Balls on each die.
        balls: Vec<u8>,
    },
    Tied {
        total: u16,
    },
    RoundWon {
        side: Side,
        total: u16,
        against: u16,
        may_switch: bool,
    },
    /// `seat` is null for a wild Pokémon, and for Gary's.
    Fainted {
        seat: Option<Seat>,
        pokemon: CardId,
        source: Option<CardId>,
    },
    /// Nobody wins a battle that a fighter has conceded out of.
    BattleEnded {
        winner: Option<Side>,
    },
    /// The pawn goes back, and the whole team recovers.
    SentToStart {
        seat: Seat,
    },

    Revived {
        seat: Seat,
        pokemon: CardId,
        source: Option<CardId>,
    },
    Healed {
        seat: Seat,
        source: Option<CardId>,
    },
    MiniReturned {
        seat: Seat,
        pokemon: CardId,
        source: Option<CardId>,
    },
    /// To another hand, or with no `to`, back into the deck.
    TrainersMoved {
        seat: Seat,
        #[mentions(in_passing)]
        to: Option<Seat>,
        count: u8,
        source: Option<CardId>,
    },
    PawnPlaced {
        seat: Seat,
        from: u16,
        to: u16,
        source: Option<CardId>,
    },
    ReachChanged {
        spaces: i8,
        source: Option<CardId>,
    },
    ThrowChanged {
        side: Side,
        balls: i8,
        dice: i8,
        source: Option<CardId>,
    },
    ThrowVoided {
        side: Side,
        source: Option<CardId>,
    },

    /// A seat that has conceded leaves the board, and its Trainer cards are discarded unseen.
    Withdrew {
        seat: Seat,
    },
    TurnRestated {
        seat: Seat,
        turn: u16,
        step: Step,
    },
    SideRestated {
        seat: Seat,
        was: SideState,
        now: SideState,
    },
}

/// The hidden part of an S.S. Anne event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = SsAnneSecret)]
pub enum Secret {
    Trainers { cards: Vec<CardId> },
}

/// What a player may decline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneChance)]
pub enum Chance {
    Battle,
    Teleport,
    BattleCard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneOmission)]
pub enum Omission {
    Draws,
    Discards,
    /// The fighters neither played a battle card nor passed.
    Passes,
    /// Whatever the turn's step was waiting for, a battle included.
    Step,
}

/// All that is public of one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
#[schema(as = SsAnneSideState)]
pub struct SideState {
    pub space: u16,
    pub on: Option<Space>,
    pub team: Vec<Pokemon>,
    pub hand: u16,
}
