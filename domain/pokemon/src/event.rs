use std::ops::Not;

use matchbook_core::{CardId, Coin, Mentions, Seat};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, VariantNames};
use utoipa::ToSchema;

use super::facts::Adjustment;
use super::{
    Attachment, Condition, Lasts, Modifier, PokemonId, PokemonRef, Step, TrainerKind, Zone,
};

/// The hidden cards of an event: those that were drawn, placed, moved or looked at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonSecret)]
pub struct Secret {
    pub cards: Vec<CardId>,
}

/// One fact of a Pokémon game. `seat` is the player whose cards or Pokémon it concerns.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions, AsRefStr, VariantNames,
)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = PokemonEvent)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// A hidden zone was shuffled.
    Shuffled {
        seat: Seat,
        /// The deck, when absent.
        #[serde(skip_serializing_if = "Option::is_none")]
        zone: Option<Zone>,
    },
    /// `seat` cut the opponent's deck. One pile is no cut.
    Cut {
        seat: Seat,
        piles: u8,
        #[serde(default, skip_serializing_if = "Not::not")]
        shuffled: bool,
    },
    /// `seat` cut their own deck again.
    Recut { seat: Seat, piles: u8 },
    /// Cards went from the deck to the hand.
    Drew { seat: Seat, count: u16, reason: DrawReason },
    /// A hand was shown and went back into the deck.
    Mulligan {
        seat: Seat,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardId>,
    },
    /// Pokémon were placed face down.
    Placed {
        seat: Seat,
        #[serde(default, skip_serializing_if = "Not::not")]
        active: bool,
        benched: u8,
    },
    /// Prizes were set aside.
    PrizesSet { seat: Seat, count: u16 },
    /// `seat` called the opening flip, and the opponent flipped.
    Tossed { seat: Seat, call: Coin, result: Coin },
    /// It was settled that `seat` goes first.
    FirstChosen { seat: Seat },
    /// The face-down Pokémon were turned up, the Active one first.
    TurnedUp { seat: Seat, pokemon: Vec<Arrival> },
    /// A turn began. `turn` counts both players' turns from 1.
    TurnBegan { seat: Seat, turn: u16 },
    /// A Pokémon or Fossil came into play on the Bench.
    Benched {
        seat: Seat,
        pokemon: PokemonId,
        card: CardId,
        /// Where card text took it from. Absent for a play from the hand.
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<Zone>,
    },
    /// The turn's Energy was attached from the hand.
    EnergyAttached { seat: Seat, pokemon: PokemonId, card: CardId },
    /// A Tool, or another Trainer that attaches, was attached from the hand.
    ToolAttached { seat: Seat, pokemon: PokemonId, card: CardId },
    /// A Pokémon evolved or levelled up.
    Evolved {
        seat: Seat,
        pokemon: PokemonId,
        card: CardId,
        /// Where card text took the card from. Absent for a play from the hand.
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<Zone>,
    },
    /// A Pokémon lost its top stage.
    Devolved { seat: Seat, pokemon: PokemonId, to: Zone },
    /// A Pokémon's top card was swapped for another.
    Exchanged { seat: Seat, pokemon: PokemonId, card: CardId, from: Zone, to: Zone },
    /// A Trainer was played from the hand.
    TrainerPlayed {
        seat: Seat,
        card: CardId,
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<TrainerKind>,
        /// It lies beside the Active Pokémon until the turn ends.
        #[serde(default, skip_serializing_if = "Not::not")]
        stays: bool,
    },
    /// The Stadium in play was used.
    StadiumUsed { seat: Seat, card: CardId },
    /// An Ability, Poké-Power or Poké-Body was used.
    AbilityUsed {
        seat: Seat,
        card: CardId,
        #[serde(skip_serializing_if = "Option::is_none")]
        pokemon: Option<PokemonId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        /// It may have been an attack that did no damage.
        #[serde(default, skip_serializing_if = "Not::not")]
        or_attack: bool,
    },
    /// The Active Pokémon retreated, and `to` took its place.
    Retreated {
        seat: Seat,
        to: PokemonId,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        discarded: Vec<CardId>,
    },
    /// The Active Pokémon attacked.
    Attacked { seat: Seat, pokemon: PokemonId, name: String },
    /// The player ended the turn without attacking.
    Passed { seat: Seat },
    /// The turn ended.
    TurnEnded {
        seat: Seat,
        /// The flips that the step between turns is waiting for.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[mentions(in_passing)]
        flips: Vec<OwedFlip>,
    },
    /// A coin was flipped.
    Flipped {
        seat: Seat,
        result: Coin,
        /// The Special Condition that it was for.
        #[serde(skip_serializing_if = "Option::is_none")]
        condition: Option<Condition>,
    },
    /// A Pokémon took damage.
    Damaged {
        seat: Seat,
        pokemon: PokemonId,
        amount: u16,
        #[schema(value_type = Option<String>)]
        #[serde(skip_serializing_if = "Option::is_none")]
        weakness: Option<Adjustment>,
        #[schema(value_type = Option<String>)]
        #[serde(skip_serializing_if = "Option::is_none")]
        resistance: Option<Adjustment>,
        /// What the cards give, when the sender stated another amount.
        #[serde(skip_serializing_if = "Option::is_none")]
        computed: Option<u16>,
        /// How card text came to the amount, such as `120 + 50 for Maximum Belt`.
        #[serde(skip_serializing_if = "Option::is_none")]
        sum: Option<String>,
    },
    /// Damage counters were put on a Pokémon.
    CountersPut {
        seat: Seat,
        pokemon: PokemonId,
        count: u16,
        /// The Special Condition that put them.
        #[serde(skip_serializing_if = "Option::is_none")]
        condition: Option<Condition>,
    },
    /// Damage was healed, or its counters were moved away.
    Healed { seat: Seat, pokemon: PokemonId, amount: u16 },
    /// The Active Pokémon got a Special Condition.
    ConditionGiven {
        seat: Seat,
        condition: Condition,
        /// The strength of Poison, when not 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        counters: Option<u8>,
    },
    /// A Special Condition of the Active Pokémon ended.
    Recovered {
        seat: Seat,
        /// All of them, when absent.
        #[serde(skip_serializing_if = "Option::is_none")]
        condition: Option<Condition>,
    },
    /// A Pokémon was Knocked Out, and discarded with all its cards.
    KnockedOut {
        seat: Seat,
        pokemon: PokemonId,
        /// The Prizes that it gives. Absent when that is unknown.
        #[serde(skip_serializing_if = "Option::is_none")]
        prizes: Option<u8>,
    },
    /// The Prizes owed to a player changed.
    PrizesOwed { seat: Seat, change: i8 },
    /// Prizes went into the hand.
    PrizesTaken { seat: Seat, count: u16 },
    /// A penalty on the opponent changed the Prizes that `seat` needs. No card moved.
    PrizesWaived { seat: Seat, count: i8 },
    /// A Benched Pokémon filled the empty Active Spot.
    Promoted { seat: Seat, pokemon: PokemonId },
    /// Card text made a Benched Pokémon the Active one.
    Switched { seat: Seat, pokemon: PokemonId },
    /// `seat` declared a card's text. The action's other events are its effects.
    TextDeclared {
        seat: Seat,
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<CardId>,
    },
    /// Card text began to act by itself. The events that follow are its effects.
    Triggered(Box<Trigger>),
    /// Card text waits for `seat` to answer.
    Asked { seat: Seat },
    /// `seat` made a choice that card text gives. With neither field, they declined.
    Chose {
        seat: Seat,
        #[serde(skip_serializing_if = "Option::is_none")]
        choice: Option<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[mentions(in_passing)]
        pokemon: Vec<PokemonRef>,
    },
    /// A sentence of card text goes on holding after its play.
    TextLasts(Box<LastingText>),
    /// Cards moved between zones.
    Moved(Movement),
    /// A Pokémon left play without a Knock Out.
    Returned { seat: Seat, pokemon: PokemonId, to: Zone, attached_to: Zone },
    /// Cards were shown, or looked at by one player.
    Revealed {
        seat: Seat,
        zone: Zone,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[mentions(in_passing)]
        only_to: Option<Seat>,
    },
    /// A modifier came into force.
    Modified {
        seat: Seat,
        #[serde(skip_serializing_if = "Option::is_none")]
        pokemon: Option<PokemonId>,
        modifier: Modifier,
        lasts: Lasts,
        /// Absent for a judge's repair.
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<CardId>,
    },
    /// Modifiers ended early.
    Lifted {
        seat: Seat,
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<CardId>,
    },
    /// A step that the player owed was left out.
    Skipped { seat: Seat, step: Duty },
    /// An import had to choose, so later checks allow for the other choices.
    Guessed {
        seat: Seat,
        /// The Pokémon that may have been mixed up. Absent when it chose where a card came from.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pokemon: Vec<PokemonId>,
        /// How many cards it chose the place of, in a match whose `card_text` is `read`.
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<u16>,
    },
    /// Both players won at once. All cards go back, and a new game decides this one.
    TiebreakBegan {
        prizes: u8,
        /// The first lead in Prizes wins it.
        #[serde(default, skip_serializing_if = "Not::not")]
        by_lead: bool,
    },
    /// The turn was restated.
    TurnRestated { seat: Seat, turn: u16, step: Step },
    /// A player's side was restated.
    SideRestated(Box<SideState>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonDrawReason)]
pub enum DrawReason {
    OpeningHand,
    /// For the opponent's mulligans.
    Bonus,
    Turn,
    /// A draw to which the player had no right.
    Extra,
    Effect,
}

/// A step that players can forget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonDuty)]
pub enum Duty {
    Cut,
    Draw,
    ConfusionFlip,
    CheckupFlip,
    Prizes,
    /// The rest of a card's text.
    Text,
}

/// Card text that acts by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonTrigger)]
pub struct Trigger {
    /// The player whose text it is.
    pub seat: Seat,
    pub card: CardId,
    /// The Ability or attack. Absent for the card's own text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The first sentence of what it does, as printed.
    pub sentence: String,
    /// That player's Pokémon that has the text or the card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pokemon: Option<PokemonId>,
    /// The Pokémon whose move, damage or Knock Out set it off.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[mentions(in_passing)]
    pub on: Option<PokemonRef>,
}

/// A sentence of card text that goes on holding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonLastingText)]
pub struct LastingText {
    /// The player whose text it is.
    pub seat: Seat,
    pub card: CardId,
    /// The Ability or attack. Absent for the card's own text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// As printed.
    pub sentence: String,
    /// Which of the sentence's lasting effects it is, from 0.
    #[serde(default, skip_serializing_if = "is_first")]
    pub part: u8,
    /// The Pokémon that it is on. It ends when that one leaves the Active Spot or evolves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[mentions(in_passing)]
    pub on: Option<PokemonRef>,
    pub first_turn: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_turn: Option<u16>,
    /// The attack that the player named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<String>,
    /// The record does not show for certain that it began, so it supports no violation.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub perhaps: bool,
}

fn is_first(part: &u8) -> bool {
    *part == 0
}

/// A card that becomes a Pokémon in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonArrival)]
pub struct Arrival {
    pub id: PokemonId,
    pub card: CardId,
}

/// A flip that is owed between turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonOwedFlip)]
pub struct OwedFlip {
    pub seat: Seat,
    pub condition: Condition,
}

/// Cards that moved from one of a player's zones to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonMovement)]
pub struct Movement {
    pub seat: Seat,
    pub from: Zone,
    pub to: Zone,
    pub count: u16,
    /// Those of them that everyone saw.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_pokemon: Option<PokemonId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_pokemon: Option<PokemonId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attach_as: Option<Attachment>,
}

/// All that is public of one player's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonSideState)]
pub struct SideState {
    pub seat: Seat,
    pub hand: u16,
    pub deck: u16,
    pub prizes: u16,
    pub discard: u16,
    /// The cards that were stated to be in the discard pile.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub discard_cards: Vec<CardId>,
    pub lost_zone: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active: Option<PokemonState>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bench: Vec<PokemonState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stadium: Option<CardId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prizes_owed: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy_attached: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supporter_played: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retreated: Option<bool>,
}

/// A Pokémon in play, with all that is on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[schema(as = PokemonInPlayState)]
pub struct PokemonState {
    pub id: PokemonId,
    /// Its stages, the Basic first.
    pub cards: Vec<CardId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub energy: Vec<CardId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<CardId>,
    pub damage: u16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
}
