//! Penalties, named as in the Play! Pokémon Penalty Guidelines.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Mentions, Scope, Seat};

/// An enum whose variants display as the guidelines print them.
macro_rules! printed {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($variant,)*
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $text,)*
                })
            }
        }
    };
}

printed!(Category {
    ProceduralError = "Procedural Error",
    Tardiness = "Tardiness",
    UnsportingConduct = "Unsporting Conduct",
    Cheating = "Cheating",
    GameplayError = "Gameplay Error",
    DeckLegality = "Deck Legality",
    PaceOfPlay = "Pace of Play",
});

printed!(Severity {
    Minor = "Minor",
    Major = "Major",
    Severe = "Severe",
});

printed!(PenaltyKind {
    Caution = "Caution",
    Warning = "Warning",
    DoublePrize = "Double Prize",
    QuadruplePrize = "Quadruple Prize",
    GameLoss = "Game Loss",
    MatchLoss = "Match Loss",
    Disqualification = "Disqualification",
});

printed!(
    /// What a penalty does at the table, which anyone can see. It does not tell a
    /// disqualification from a Match Loss.
    Sanction {
        DoublePrize = "Double Prize penalty",
        QuadruplePrize = "Quadruple Prize penalty",
        GameLoss = "Game Loss",
        MatchLoss = "Match Loss",
    }
);

/// For staff and the player concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(deny_unknown_fields)]
pub struct Penalty {
    pub seat: Seat,
    pub category: Category,
    pub severity: Severity,
    pub penalty: PenaltyKind,
}

impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({}, {})", self.penalty, self.category, self.severity)
    }
}

/// One ruling's sanction, with all the seats that get it at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
pub struct Enforcement {
    pub ruling: u32,
    pub sanction: Sanction,
    pub seats: Vec<Seat>,
}

impl PenaltyKind {
    pub(super) fn sanction(self) -> Option<Sanction> {
        match self {
            Self::Caution | Self::Warning => None,
            Self::DoublePrize => Some(Sanction::DoublePrize),
            Self::QuadruplePrize => Some(Sanction::QuadruplePrize),
            Self::GameLoss => Some(Sanction::GameLoss),
            Self::MatchLoss | Self::Disqualification => Some(Sanction::MatchLoss),
        }
    }
}

impl Sanction {
    /// A ruling's sanctions are applied lightest first, because a heavier one may end the game.
    pub(super) const ALL: [Self; 4] =
        [Self::DoublePrize, Self::QuadruplePrize, Self::GameLoss, Self::MatchLoss];

    /// What the seat loses outright.
    pub(crate) fn forfeits(self) -> Option<Scope> {
        match self {
            Self::DoublePrize | Self::QuadruplePrize => None,
            Self::GameLoss => Some(Scope::Game),
            Self::MatchLoss => Some(Scope::Match),
        }
    }
}
