use matchbook_core::Seat;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::facts::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// The reference rules, which follow the rulebook of 2002.
    Early,
    /// The last Wizards rulebook, of 2005, with its FAQ.
    Last,
}

/// What a match does with the text of its cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = StarWarsCardText)]
pub enum TextUse {
    /// Keywords are computed, and senders declare the effects of all other text.
    #[default]
    Declared,
    /// Every text that is read whole is computed and checked.
    Read,
}

impl TextUse {
    fn is_declared(&self) -> bool {
        *self == Self::Declared
    }
}

/// The choices that a Star Wars match makes when it opens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = StarWarsOptions)]
pub struct Options {
    /// The seat that plays the Dark Side, unless `choose_sides` says otherwise for a game.
    pub dark: Seat,
    /// Each seat's build points for the set-up.
    #[schema(value_type = Vec<u8>, min_items = 2, max_items = 2)]
    pub setup_points: [u8; 2],
    /// Applies the bans and restrictions that the card data gives for this format.
    pub ban_list: Option<Format>,
    /// Names of further cards that no deck may hold.
    pub banned: Vec<String>,
    /// Names of further cards that a deck may hold once.
    pub restricted: Vec<String>,
    #[serde(skip_serializing_if = "TextUse::is_declared")]
    pub card_text: TextUse,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            dark: Seat(0),
            setup_points: [30, 30],
            ban_list: None,
            banned: Vec::new(),
            restricted: Vec::new(),
            card_text: TextUse::Declared,
        }
    }
}
