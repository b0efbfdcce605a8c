use std::ops::Not;

use matchbook_core::{CardRef, DeserializeTagged, Mentions, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::facts::{Keyword, Kind};
use super::terms::words;
use super::{Arena, UnitId, WindowKind, Zone};

/// One primitive of card text, or of a judge's repair. `seat` is the player whose cards it touches.
#[derive(Clone, Debug, PartialEq, Serialize, DeserializeTagged, ToSchema, Mentions)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = StarWarsEffect)]
pub enum Effect {
    /// Draws cards, or as many as the deck has left.
    Draw {
        seat: Seat,
        /// The number of `cards`, or 1, when left out.
        count: Option<u16>,
        #[serde(default)]
        cards: Vec<CardRef>,
    },
    /// Moves cards between piles.
    Move {
        seat: Seat,
        from: Zone,
        to: Zone,
        /// The number of `cards`, or 1, when left out.
        count: Option<u16>,
        #[serde(default)]
        cards: Vec<CardRef>,
        /// The cards were shown. Otherwise they stay secret between two hidden piles.
        #[serde(default, skip_serializing_if = "Not::not")]
        shown: bool,
    },
    /// Shuffles the deck.
    Shuffle {
        seat: Seat,
    },
    /// Shows cards that stay in their pile.
    Reveal {
        seat: Seat,
        zone: Zone,
        cards: Vec<CardRef>,
    },
    /// Gains Force, or loses as much as there is.
    Force {
        seat: Seat,
        amount: i16,
    },
    /// Gains build points, or loses as many as there are.
    BuildPoints {
        seat: Seat,
        amount: i16,
    },
    /// Adds counters to a face-down card, or removes them.
    BuildCounters {
        seat: Seat,
        slot: u16,
        amount: i16,
    },
    /// Puts a card from a pile face down in the build zone.
    PutFaceDown {
        seat: Seat,
        from: Zone,
        counters: u8,
        card: Option<CardRef>,
    },
    /// Moves a face-down card to a pile. A `card` that is named is shown.
    TakeFaceDown {
        seat: Seat,
        slot: u16,
        to: Zone,
        card: Option<CardRef>,
    },
    /// Puts a card into play without building it.
    PutIntoPlay {
        seat: Seat,
        card: CardRef,
        /// The hand, when this and `slot` are left out.
        from: Option<Zone>,
        slot: Option<u16>,
        kind: Option<Kind>,
        arena: Option<Arena>,
        /// The stack that it goes beneath.
        beneath: Option<UnitId>,
    },
    /// Moves a card or stack from play to its owner's pile.
    LeavePlay {
        unit: UnitId,
        /// The discard pile, when left out.
        to: Option<Zone>,
    },
    /// Moves a unit to an arena, or retreats it without tapping when `arena` is left out.
    MoveUnit {
        unit: UnitId,
        arena: Option<Arena>,
    },
    /// Puts a Pilot or Equipment on a unit, or takes it off.
    Attach {
        unit: UnitId,
        onto: Option<UnitId>,
    },
    Tap {
        unit: UnitId,
    },
    Untap {
        unit: UnitId,
    },
    /// Gives a player control of a unit.
    Control {
        unit: UnitId,
        seat: Seat,
    },
    /// Does damage, which gets a prevention window.
    Damage {
        unit: UnitId,
        amount: u8,
    },
    /// Does dice of damage, which are rolled next.
    DiceOfDamage {
        unit: UnitId,
        dice: u8,
    },
    /// Puts damage counters, which cannot be prevented, or removes them.
    DamageCounters {
        unit: UnitId,
        amount: i16,
    },
    /// Raises or lowers the damage in the open prevention window, without preventing any.
    ChangeDamage {
        unit: UnitId,
        amount: i16,
    },
    /// Prevents damage in the open prevention window: all of it, when `amount` is left out.
    Prevent {
        unit: UnitId,
        amount: Option<u8>,
    },
    /// Replaces dice of the latest roll, counted from 0.
    Reroll {
        dice: Vec<u8>,
        faces: Vec<u8>,
    },
    /// Cancels the card or ability whose disrupt window is open.
    Disrupt {},
    /// Has a unit attack at once, tapped or not. An open general window follows that attack.
    Attack {
        unit: UnitId,
        target: UnitId,
    },
    /// Makes a unit the defender.
    Redirect {
        unit: UnitId,
    },
    /// Rolls dice whose meaning the card's text gives.
    Roll {
        seat: Seat,
        dice: Vec<u8>,
    },
    /// Records dice or a bid that only this player may see.
    SecretNumbers {
        seat: Seat,
        numbers: Vec<u8>,
    },
    /// Puts or removes counters of another kind, such as `corruption`.
    Counters {
        unit: UnitId,
        name: String,
        amount: i16,
    },
    /// Modifies one `unit`, or else a `seat` and all its units, or those in one `arena`.
    Modify {
        unit: Option<UnitId>,
        seat: Option<Seat>,
        arena: Option<Arena>,
        modifier: Modifier,
        lasts: Lasts,
    },
    /// Ends the modifiers that a card in play gave.
    EndModifiers {
        source: UnitId,
    },
    /// Sets the battle steps that are still to come this turn.
    BattleSteps {
        arenas: Vec<Arena>,
    },
    /// Stops the turn's first build step. It goes on, with its points, after the second.
    PauseBuild {},
    /// Wins the game, unless the opponent can't lose.
    Win {
        seat: Seat,
    },
}

impl Effect {
    /// The restricted window that it belongs to.
    pub(super) fn window(&self) -> Option<WindowKind> {
        match self {
            Self::Reroll { .. } => Some(WindowKind::Reroll),
            Self::Prevent { .. } | Self::ChangeDamage { .. } => Some(WindowKind::Prevention),
            Self::Disrupt {} => Some(WindowKind::Disrupt),
            _ => None,
        }
    }
}

/// A lasting change to units or to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = StarWarsModifier)]
pub enum Modifier {
    Speed(i16),
    Power(i16),
    Health(i16),
    Keyword(Keyword),
    /// Its attacks roll this many dice, whatever its power.
    Dice(u8),
    /// A stack may hold this many cards.
    StackLimit(u8),
    Can(Permission),
    Cant(Prohibition),
}

impl Modifier {
    /// A change to a number, that many times over. Any other stays as it is.
    pub(super) fn times(self, times: i16) -> Self {
        match self {
            Self::Speed(amount) => Self::Speed(amount.saturating_mul(times)),
            Self::Power(amount) => Self::Power(amount.saturating_mul(times)),
            Self::Health(amount) => Self::Health(amount.saturating_mul(times)),
            other => other,
        }
    }

    /// What it changes, and by how much.
    pub(super) fn split(self) -> (Self, i32) {
        match self {
            Self::Speed(amount) | Self::Power(amount) | Self::Health(amount) => {
                (self.times(0), amount.into())
            }
            Self::Keyword(Keyword { name, value, .. }) => {
                let amount = if value == 0 { 1 } else { value.into() };
                (Self::Keyword(Keyword { name, value: 0, force: None }), amount)
            }
            other => (other, 1),
        }
    }
}

words! {
    Permission as StarWarsPermission {
        AttackAnyArena = "attack in any arena",
        AttackBuildZone = "attack units in the build zone",
        AttackOwnUnits = "attack its own side's units",
        TakeMorePilots = "take more Pilots",
        /// For a player.
        WinSpeedTies = "win speed ties",
        /// For a player.
        BuildFirst = "build first",
        /// For a player.
        RetreatFirst = "retreat first",
    }
}

words! {
    Prohibition as StarWarsProhibition {
        Attack = "attack",
        BeAttacked = "be attacked",
        Untap = "untap",
        /// Card text can still untap it.
        UntapWhenReady = "untap in the ready phase",
        Retreat = "retreat",
        UseAbilities = "use activated abilities",
        BeProtected = "have damage to it prevented",
        /// All damage to it is prevented.
        BeDamaged = "be damaged",
        HoldArena = "count toward controlling an arena",
        /// For a player.
        PlayBattleCards = "play Battle cards",
        /// For a player.
        Lose = "lose",
    }
}

words! {
    /// When a modifier ends.
    Lasts as StarWarsLasts {
        Attack = "for this attack",
        Battle = "until the end of battle",
        Turn = "until the end of the turn",
        NextTurn = "until the end of the next turn",
        /// It is off while its source is in the build zone, and ends when that leaves play.
        Source = "while its source is in an arena",
        Game = "for the rest of the game",
    }
}
