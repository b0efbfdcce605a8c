use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::TrainerKind;
use super::legality::Overrides;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// The reference rules, of the Diamond & Pearl period.
    Dp,
    Standard,
}

impl Edition {
    /// Whether the starting player's first turn bars a Trainer of this kind, or of an unknown one.
    pub(super) fn bars_on_first_turn(self, kind: Option<TrainerKind>) -> bool {
        self == Self::Dp || kind == Some(TrainerKind::Supporter)
    }
}

/// The choices that a Pokémon match makes when it opens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = PokemonOptions)]
pub struct Options {
    /// The Prizes that each player sets aside, from 1 to 6.
    pub prizes: u8,
    pub knock_out: KnockOutRule,
    /// Whether a Fossil counts as a Basic Pokémon at set-up. By default it does in `pokemon-dp` only.
    pub fossils_at_setup: Option<bool>,
    /// By default it is `prize_lead` in `pokemon-standard` and `sudden_death` in `pokemon-dp`.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiebreak: Option<Tiebreak>,
    pub consequences: Consequences,
    /// Only a tournament and the deck check use it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legality: Option<Overrides>,
    #[serde(skip_serializing_if = "CardText::is_declared")]
    pub card_text: CardText,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            prizes: 6,
            knock_out: KnockOutRule::default(),
            fossils_at_setup: None,
            tiebreak: None,
            consequences: Consequences::default(),
            legality: None,
            card_text: CardText::default(),
        }
    }
}

impl Options {
    pub(crate) fn derives(&self) -> bool {
        self.consequences == Consequences::Derived
    }

    pub(crate) fn reads_text(&self) -> bool {
        self.card_text == CardText::Read
    }

    pub(crate) fn fossils_start(&self, edition: Edition) -> bool {
        self.fossils_at_setup.unwrap_or(edition == Edition::Dp)
    }

    pub(crate) fn tiebreak(&self, edition: Edition) -> Tiebreak {
        self.tiebreak.unwrap_or(match edition {
            Edition::Dp => Tiebreak::SuddenDeath,
            Edition::Standard => Tiebreak::PrizeLead,
        })
    }
}

/// How much damage is a Knock Out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonKnockOutRule)]
pub enum KnockOutRule {
    /// Damage equal to the HP is enough, as in the official game.
    #[default]
    AtHp,
    /// It takes more damage than HP, as the reference rules word it.
    AboveHp,
}

/// What is played when both players win at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonTiebreak)]
pub enum Tiebreak {
    /// A new game with one Prize each.
    SuddenDeath,
    /// A new game with all the Prizes, won by the first lead in them, as at tournaments.
    PrizeLead,
}

/// Who works out what an action leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonConsequences)]
pub enum Consequences {
    /// The service derives Knock Outs, the checkup and the win, as far as it knows the cards.
    #[default]
    Derived,
    /// The sender states them, as a game client's log does. Unless `card_text` is `read`, HP,
    /// damage and retreat costs then go unchecked. The limits of a turn, attack costs and Prizes
    /// still hold.
    Stated,
}

/// Who says what a card's text does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonCardText)]
pub enum CardText {
    /// The sender declares the effects, and the service checks only that they can be done.
    #[default]
    Declared,
    /// The service reads the printed text. It asks for the players' choices, derives the rest, and
    /// checks any effects that are stated. A text that it cannot read is declared.
    Read,
}

impl CardText {
    fn is_declared(&self) -> bool {
        *self == Self::Declared
    }
}
