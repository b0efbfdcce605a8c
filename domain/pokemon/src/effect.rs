use std::ops::Not;

use matchbook_core::{CardRef, Coin, DeserializeTagged, Mentions, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Attachment, Condition, Target, TrainerKind, Zone};

/// One primitive of card text, or of a judge's repair. `seat` is the player whose cards or Pokémon
/// it touches, and `pokemon` is that player's Active Pokémon when left out.
#[derive(Clone, Debug, PartialEq, Serialize, DeserializeTagged, ToSchema, Mentions)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = PokemonEffect)]
pub enum Effect {
    /// Draws cards, or as many as the deck has left.
    Draw {
        seat: Seat,
        /// The number of `cards`, or 1, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<u16>,
        /// They stay secret.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardRef>,
    },
    /// Moves cards between zones. Use `return` for a Pokémon in play.
    Move {
        seat: Seat,
        from: Zone,
        to: Zone,
        /// The number of `cards`, or 1, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<u16>,
        /// Moves all that are there.
        #[serde(default, skip_serializing_if = "Not::not")]
        all: bool,
        /// Those of the cards that the sender knows. Cards that go into play must be named.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardRef>,
        /// The cards were shown. Otherwise they stay secret between two hidden zones.
        #[serde(default, skip_serializing_if = "Not::not")]
        shown: bool,
        /// The Pokémon that they were attached to.
        #[serde(skip_serializing_if = "Option::is_none")]
        from_pokemon: Option<Target>,
        /// The Pokémon that they are attached to.
        #[serde(skip_serializing_if = "Option::is_none")]
        to_pokemon: Option<Target>,
        /// What they are attached as, when their facts are unknown. Energy, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        attach_as: Option<Attachment>,
    },
    /// Shuffles a hidden zone.
    Shuffle {
        seat: Seat,
        /// The deck, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        zone: Option<Zone>,
    },
    /// Flips coins.
    Flip { seat: Seat, results: Vec<Coin> },
    /// Shows cards that stay where they are.
    Reveal {
        seat: Seat,
        zone: Zone,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<CardRef>,
        /// The one player who looks at them. Everyone sees them, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        only_to: Option<Seat>,
    },
    /// Does damage, as stated.
    Damage {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        amount: u16,
    },
    /// Puts damage counters, of 10 damage each.
    Counters {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        count: u16,
    },
    /// Heals damage, or as much as there is.
    Heal {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        amount: u16,
    },
    /// Moves damage counters from one Pokémon to another.
    MoveCounters {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        count: u16,
        /// The same player, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        to_seat: Option<Seat>,
        to_pokemon: Target,
    },
    /// Gives the Active Pokémon a Special Condition.
    Condition {
        seat: Seat,
        condition: Condition,
        /// The counters that Poison puts between turns, when not 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        counters: Option<u8>,
    },
    /// Ends a Special Condition of the Active Pokémon.
    Recover {
        seat: Seat,
        /// All of them, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        condition: Option<Condition>,
    },
    /// Makes a Benched Pokémon the Active one. It is not the turn's retreat.
    Switch { seat: Seat, pokemon: Target },
    /// Evolves a Pokémon, whatever its stage and however new it is.
    Evolve {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        card: CardRef,
        /// The hand, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<Zone>,
    },
    /// Takes the top stage off a Pokémon.
    Devolve {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        /// The hand, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<Zone>,
    },
    /// Swaps a Pokémon's top card for another. Everything on the Pokémon stays.
    Exchange {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        card: CardRef,
        from: Zone,
        /// Where the old card goes.
        to: Zone,
    },
    /// Takes a Pokémon out of play without a Knock Out.
    Return {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        to: Zone,
        /// Where its Energy and Tools go, when not with it.
        #[serde(skip_serializing_if = "Option::is_none")]
        attached_to: Option<Zone>,
    },
    /// Knocks a Pokémon Out, whatever its damage.
    KnockOut {
        seat: Seat,
        #[serde(default)]
        pokemon: Target,
        /// The Prizes that it gives, when not as printed.
        #[serde(skip_serializing_if = "Option::is_none")]
        prizes: Option<u8>,
    },
    /// Changes the Prizes that a player is now owed.
    Prizes { seat: Seat, change: i8 },
    /// Ends the turn.
    EndTurn {},
    /// The record of the play breaks off, so its text finds no fault with it. Staff only.
    BreakOff {},
    /// Changes a rule for a while.
    Modify {
        seat: Seat,
        /// The player and all their Pokémon, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        pokemon: Option<Target>,
        modifier: Modifier,
        #[serde(default)]
        lasts: Lasts,
    },
    /// Ends the modifiers that a card put on a player and their Pokémon.
    Lift {
        seat: Seat,
        /// Every card's, when left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<CardRef>,
    },
}

impl Effect {
    /// The Pokémon that it names.
    pub(crate) fn targets(&self) -> Vec<&Target> {
        match self {
            Self::Move { from_pokemon, to_pokemon, .. } => {
                from_pokemon.iter().chain(to_pokemon).collect()
            }
            Self::MoveCounters { pokemon, to_pokemon, .. } => vec![pokemon, to_pokemon],
            Self::Damage { pokemon, .. }
            | Self::Counters { pokemon, .. }
            | Self::Heal { pokemon, .. }
            | Self::Switch { pokemon, .. }
            | Self::Evolve { pokemon, .. }
            | Self::Devolve { pokemon, .. }
            | Self::Exchange { pokemon, .. }
            | Self::Return { pokemon, .. }
            | Self::KnockOut { pokemon, .. } => vec![pokemon],
            _ => Vec::new(),
        }
    }
}

/// A change to the rules for one player or Pokémon: a name, or an object of a name and a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonModifier)]
pub enum Modifier {
    /// One more Energy from the hand in a turn.
    ExtraEnergy,
    ExtraSupporter,
    ExtraStadium,
    ExtraRetreat,
    ExtraAttack,
    ExtraTool,
    /// The player takes the next turn too.
    ExtraTurn,
    /// The starting player may play any Trainer in the first turn.
    FirstTurnTrainer,
    FirstTurnAttack,
    /// A Pokémon may evolve in the first turn, and in the turn that it came into play or evolved.
    EarlyEvolution,
    /// A Pokémon may use attacks that are not printed on it.
    AnyAttack,
    /// A Pokémon may attack and retreat though it is Asleep or Paralyzed.
    DespiteConditions,
    /// The Bench holds this many. The smallest size in force counts.
    BenchSize(u8),
    Hp(i16),
    RetreatCost(i8),
    /// More or fewer Energy for each attack.
    AttackCost(i8),
    /// Added to an attack's damage before Weakness and Resistance.
    DamageDealt(i16),
    /// Added to an attack's damage after Weakness and Resistance.
    DamageTaken(i16),
    NoWeakness,
    NoResistance,
    /// Attacks do no damage to it.
    PreventDamage,
    CannotAttack,
    CannotRetreat,
    CannotPlay(TrainerKind),
}

/// When a modifier ends. One that counts turns also ends when its Pokémon leaves the Active Spot
/// or evolves.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions,
)]
#[serde(rename_all = "snake_case")]
#[schema(as = PokemonLasts)]
pub enum Lasts {
    #[default]
    ThisTurn,
    /// To the end of the next turn, which is the other player's.
    NextTurn,
    /// To the end of the current player's next turn.
    OwnNextTurn,
    /// While the source card stays in play.
    InPlay,
    Game,
}
