//! The rulebook's words.

use std::fmt;

use matchbook_core::Mentions;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;

/// Declares an enum of plain words, with how each reads in a sentence.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident as $schema:ident { $($(#[$note:meta])* $word:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, utoipa::ToSchema, matchbook_core::Mentions)]
        #[serde(rename_all = "snake_case")]
        #[schema(as = $schema)]
        pub enum $name {
            $($(#[$note])* $word,)*
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(match self {
                    $(Self::$word => $text,)*
                })
            }
        }
    };
}
pub(super) use words;

words! {
    Arena as StarWarsArena {
        Space = "Space",
        Ground = "Ground",
        Character = "Character",
    }
}

impl Arena {
    /// In the order of battle.
    pub const ALL: [Arena; 3] = [Arena::Space, Arena::Ground, Arena::Character];
}

words! {
    /// A part of the opening or of a turn, in the order of play.
    Step as StarWarsStep {
        Hands = "draw of the opening hands",
        Exchange = "exchange",
        SetUp = "set-up",
        /// Only in 2002. In 2005 each side draws as its build step starts.
        Draw = "ready phase's draw",
        BuildRoll = "build roll",
        Build = "build step",
        Retreat = "retreat step",
        Battle = "battle step",
        EndOfTurn = "end of the turn",
    }
}

words! {
    /// A kind of play-or-pass chance.
    WindowKind as StarWarsWindowKind {
        /// While no unit is attacking.
        General = "general",
        /// Between naming the target and the roll.
        Attack = "attack",
        Reroll = "reroll",
        Prevention = "prevention",
        /// Only in 2005.
        Disrupt = "disrupt",
    }
}

impl WindowKind {
    /// Whether it admits only plays of its own kind.
    pub fn is_restricted(self) -> bool {
        self > Self::Attack
    }
}

words! {
    /// A pile of one player's cards.
    Zone as StarWarsZone {
        Deck = "the deck",
        Hand = "the hand",
        Discard = "the discard pile",
        /// Out of the game.
        Removed = "the cards out of the game",
        /// Held under a card, or put aside by one.
        SetAside = "the cards set aside",
    }
}

impl Zone {
    pub const ALL: [Zone; 5] =
        [Zone::Deck, Zone::Hand, Zone::Discard, Zone::Removed, Zone::SetAside];

    pub fn is_hidden(self) -> bool {
        matches!(self, Self::Deck | Self::Hand | Self::SetAside)
    }
}

words! {
    /// What becomes of a unique whose owner already has it in play.
    Joining as StarWarsJoining {
        Top = "on top of the stack",
        Beneath = "beneath the stack",
        /// The one in play is discarded.
        Replace = "in place of the one in play",
        /// The new one is discarded.
        Discard = "into the discard pile",
    }
}

/// Where a card comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = StarWarsOrigin)]
pub enum Origin {
    Pile(Zone),
    /// A face-down card in the build zone.
    Slot(u16),
}

/// A face-up card or stack in play, such as `dusk-fighter-2`. An action may give its name instead,
/// where that fits only one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = StarWarsUnitId, value_type = String)]
pub struct UnitId(pub SmolStr);

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
