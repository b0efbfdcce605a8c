use matchbook_core::{CardFacts, Catalogue};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::components::{ComponentSet, MovementDice};

const MAX_TEAM_SIZE: u8 = 12;

/// The choices that an S.S. Anne match makes when it opens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = SsAnneOptions)]
pub struct Options {
    /// The mini cards that each player starts with, from 1 to 12.
    pub team_size: u8,
    /// The faces of the red and the white die. By default the component set's.
    pub movement_dice: Option<MovementDice>,
    /// Whether a pawn may stay where it is, which counts as stopping there again.
    pub zero_move: bool,
    pub battles_on_start: bool,
    pub chooses_first: ChoosesFirst,
    /// Whether the winner of a round may put down another Pokémon for the next.
    pub winner_may_switch: bool,
    pub full_hand: FullHand,
    pub battle_cards: BattleCards,
    /// The board, dice and cards: `demo` by default, which is invented. With null, the players
    /// declare each space and card as it comes up.
    pub components: Option<Components>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            team_size: 3,
            movement_dice: None,
            zero_move: false,
            battles_on_start: false,
            chooses_first: ChoosesFirst::Challenger,
            winner_may_switch: true,
            full_hand: FullHand::DiscardDown,
            battle_cards: BattleCards::BeforeAndAfter,
            components: Some(Components::Named(ComponentSet::demo().name.clone())),
        }
    }
}

impl Options {
    pub fn set(&self) -> Option<&ComponentSet> {
        match &self.components {
            Some(Components::Given(set)) => Some(set),
            _ => None,
        }
    }

    /// Puts the whole set in place of its name, so that the log needs no catalogue.
    pub fn pinned(mut self, seats: u8, sets: &Catalogue<ComponentSet>) -> Result<Self, String> {
        if !(1..=MAX_TEAM_SIZE).contains(&self.team_size) {
            return Err(format!("`team_size` is a number from 1 to {MAX_TEAM_SIZE}"));
        }
        if let Some(Components::Named(name)) = &self.components {
            let entry = sets.get(name).or_else(|| sets.printings(name).first());
            let set = entry.and_then(|entry| entry.facts()).ok_or_else(|| {
                let known: Vec<_> = sets.iter().map(|entry| entry.id().as_str()).collect();
                format!("`components` is null, a component set, or one of: {}", known.join(", "))
            })?;
            self.components = Some(Components::Given(Box::new(set.clone())));
        }
        if let Some(set) = self.set() {
            set.check().map_err(|cause| format!("`components`: {cause}"))?;
            let (held, needed) = (set.mini_count(), u16::from(seats) * u16::from(self.team_size));
            if held < needed {
                return Err(format!("the teams need {needed} mini cards, and the set has {held}"));
            }
            let of_the_set = set.movement_dice.clone();
            self.movement_dice.get_or_insert(of_the_set);
        }
        self.movement_dice.as_ref().map_or(Ok(()), MovementDice::check)?;
        Ok(self)
    }
}

/// The name of an imported component set, or the set itself. An open match shows the set.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = SsAnneComponents)]
pub enum Components {
    Named(String),
    Given(Box<ComponentSet>),
}

// An untagged enum would answer every mistake with "did not match any variant".
impl<'de> Deserialize<'de> for Components {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(name) => Ok(Self::Named(name)),
            set => serde_path_to_error::deserialize(set).map(Self::Given).map_err(D::Error::custom),
        }
    }
}

/// Who puts down a Pokémon first, in each round between players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneChoosesFirst)]
pub enum ChoosesFirst {
    Challenger,
    Defender,
    /// Both choose at once, so either may be entered first.
    Either,
}

/// What happens to Trainer cards beyond the eighth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneFullHand)]
pub enum FullHand {
    /// They are drawn, and the player then discards down to eight.
    DiscardDown,
    StopDrawing,
}

/// When in a round battle cards are played. One may always be played against a defeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneBattleCards)]
pub enum BattleCards {
    BeforeAndAfter,
    BeforeThrows,
    AfterThrows,
}
