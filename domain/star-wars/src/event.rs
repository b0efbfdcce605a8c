use std::ops::Not;

use matchbook_core::{CardId, Mentions, Seat};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, VariantNames};
use utoipa::ToSchema;

use super::facts::Kind;
use super::pending::{Damage, Play, Roll, Trigger};
use super::table::{FaceDown, Lasting};
use super::terms::words;
use super::{Arena, InPlay, Origin, Step, UnitId, WindowKind, Zone};

/// The public part of a Star Wars event.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions, AsRefStr, VariantNames,
)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = StarWarsEvent)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    SidesChosen {
        #[mentions(in_passing)]
        dark: Seat,
        #[schema(value_type = Vec<u8>)]
        setup_points: [u8; 2],
    },
    Shuffled {
        seat: Seat,
    },
    /// The cards, if they were named, are in the secret.
    Drew {
        seat: Seat,
        count: u16,
        cause: DrawCause,
    },
    Exchanged {
        seat: Seat,
        cards: Vec<CardId>,
    },
    /// A player's set-up total, and who goes on.
    SetUpCounted {
        seat: Seat,
        total: u16,
        exact: bool,
        done: bool,
        #[mentions(in_passing)]
        next: Seat,
    },
    TurnBegan {
        turn: u16,
    },
    StepBegan {
        step: Step,
        seat: Option<Seat>,
        arena: Option<Arena>,
    },
    /// The player's build step stops, and keeps its points.
    BuildPaused {
        seat: Seat,
    },
    BuildResumed {
        seat: Seat,
    },
    /// Staff recorded that play went on without this.
    Skipped {
        what: Omission,
        seat: Option<Seat>,
    },
    Untapped {
        units: Vec<UnitId>,
    },
    Tapped {
        unit: UnitId,
    },
    ForceChanged {
        seat: Seat,
        amount: i32,
    },
    BuildPointsChanged {
        seat: Seat,
        amount: i32,
    },
    /// A card goes face down. Unless it was shown, it is in the secret.
    Built {
        seat: Seat,
        from: Zone,
        slot: u16,
        counters: u16,
        shown: Option<CardId>,
    },
    CountersAdded {
        seat: Seat,
        slot: u16,
        counters: i32,
    },
    FaceDownLeft {
        seat: Seat,
        slot: u16,
        to: Zone,
        card: Option<CardId>,
    },
    Deployed {
        seat: Seat,
        card: CardId,
        from: Origin,
        unit: UnitId,
        kind: Kind,
        arena: Option<Arena>,
        in_build_zone: bool,
    },
    Stacked {
        seat: Seat,
        card: CardId,
        from: Origin,
        unit: UnitId,
        on_top: bool,
    },
    Reordered {
        unit: UnitId,
        top: CardId,
    },
    Attached {
        unit: UnitId,
        onto: Option<UnitId>,
    },
    Retreated {
        unit: UnitId,
        tapped: bool,
    },
    /// A unit goes to an arena, or to the build zone without retreating.
    UnitMoved {
        unit: UnitId,
        arena: Option<Arena>,
    },
    LeftPlay {
        unit: UnitId,
        to: Zone,
    },
    ControlChanged {
        unit: UnitId,
        seat: Seat,
    },
    /// Between two hidden piles the cards, if they were named, are in the secret.
    CardsMoved {
        seat: Seat,
        from: Zone,
        to: Zone,
        count: u16,
        cards: Vec<CardId>,
    },
    Revealed {
        seat: Seat,
        zone: Zone,
        cards: Vec<CardId>,
    },
    Bid {
        seat: Seat,
        force: u16,
        #[schema(value_type = Vec<UnitId>)]
        units: [UnitId; 2],
    },
    ContestWon {
        seat: Seat,
        unit: UnitId,
    },
    Held {
        seat: Seat,
        unit: UnitId,
    },
    Attacked {
        seat: Seat,
        unit: UnitId,
        target: UnitId,
    },
    Redirected {
        unit: UnitId,
    },
    RetaliationReadied(Damage),
    Rolled(Roll),
    Rerolled {
        seat: Seat,
        dice: Vec<u8>,
        faces: Vec<u8>,
    },
    /// `damage` includes any Critical Hit, and `excess` is what Overkill may move.
    HitsCounted {
        hits: u16,
        damage: u16,
        excess: u16,
    },
    AttackEnded {},
    WindowOpened {
        window: WindowKind,
        #[mentions(in_passing)]
        holder: Seat,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[mentions(in_passing)]
        damage: Vec<Damage>,
        /// The damage is the first that was queued.
        #[serde(default, skip_serializing_if = "Not::not")]
        queued: bool,
    },
    /// A pass. It is `bulk` if it was entered with others, for both players at once.
    Passed {
        seat: Seat,
        window: WindowKind,
        bulk: bool,
    },
    WindowClosed {
        window: WindowKind,
    },
    DamageQueued(Damage),
    Prevented {
        unit: UnitId,
        amount: u16,
    },
    DamageChanged {
        unit: UnitId,
        amount: i32,
    },
    /// Damage counters are placed, or removed for a negative amount.
    Damaged {
        unit: UnitId,
        amount: i32,
    },
    Played(Play),
    Disrupted {},
    Resolved {},
    Triggered(Trigger),
    TriggerResolved {
        number: u16,
    },
    BountyEarned {
        seat: Seat,
        card: CardId,
    },
    /// Dice that card text asked for.
    DiceThrown {
        seat: Seat,
        dice: Vec<u8>,
    },
    /// The numbers are in the secret.
    NumbersHidden {
        seat: Seat,
    },
    CountersChanged {
        unit: UnitId,
        name: String,
        amount: i32,
    },
    Modified(Lasting),
    ModifiersEnded {
        source: UnitId,
    },
    BattleStepsSet {
        arenas: Vec<Arena>,
    },
    /// Card text is applied. Its effects follow.
    TextApplied {
        seat: Seat,
        card: CardId,
        /// Null for a card that is not in play, such as a Battle card.
        unit: Option<UnitId>,
    },
    TurnRestated {
        turn: u16,
        step: Step,
        seat: Seat,
        arena: Option<Arena>,
    },
    SideRestated(Box<SideState>),
}

words! {
    DrawCause as StarWarsDrawCause {
        Hand = "as the opening hand",
        Exchange = "in exchange",
        Refill = "to refill the hand",
        Turn = "for the turn",
        Effect = "by card text",
    }
}

words! {
    Omission as StarWarsOmission {
        Draw = "the draw",
        BuildRoll = "the build roll",
        Passes = "the passes",
        Dice = "the dice of damage",
        Triggers = "the waiting triggers",
        Contest = "the contest",
        Step = "the rest of the step",
    }
}

/// One player's side after a resync.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsSideState)]
pub struct SideState {
    pub seat: Seat,
    pub hand: u16,
    pub deck: u16,
    pub discard: u16,
    pub force: u16,
    pub build_points: Option<u16>,
    #[mentions(in_passing)]
    pub in_play: Vec<InPlay>,
    /// Null if they stay as they were.
    pub face_down: Option<Vec<FaceDown>>,
}

/// The hidden part of a Star Wars event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(default)]
#[schema(as = StarWarsSecret)]
pub struct Secret {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<u8>,
}
