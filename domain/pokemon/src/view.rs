//! The table as the API shows it.

use std::ops::Not;

use matchbook_core::{CardId, HiddenZoneView, Seat, Sight};
use serde::Serialize;
use utoipa::ToSchema;

use super::event::{LastingText, OwedFlip};
use super::facts::HpRange;
use super::table::{InForce, InPlay, Side, Until};
use super::{Condition, Modifier, Pokemon, PokemonId, Step, hp};

/// A Pokémon game as one viewer knows it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = PokemonTable)]
pub struct View {
    step: Step,
    /// Counts both players' turns from 1, and is 0 during set-up.
    turn: u16,
    /// Whose turn it is or last was.
    current: Option<Seat>,
    /// Who goes first, once that is settled.
    first: Option<Seat>,
    /// This game breaks a tie: both players won at once, or a match in a cut is still level.
    tiebreak: bool,
    stadium: Option<StadiumView>,
    /// The flips that the step between turns is waiting for, in order.
    flips_owed: Vec<OwedFlip>,
    /// The declared card text that is still in force.
    modifiers: Vec<ModifierView>,
    /// The sentences of read card text that still hold, or will.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lasting: Vec<LastingText>,
    /// One for each seat.
    sides: Vec<SideView>,
}

/// One player's cards.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = PokemonSide)]
struct SideView {
    seat: Seat,
    active: Option<InPlayView>,
    bench: Vec<InPlayView>,
    /// The Pokémon placed at set-up and not yet turned up, the Active one first. Null stands for
    /// a card that the viewer does not know.
    face_down: Vec<Option<CardId>>,
    hand: HiddenZoneView,
    deck: HiddenZoneView,
    prizes: HiddenZoneView,
    discard: HiddenZoneView,
    lost_zone: HiddenZoneView,
    /// The Supporters that lie beside the Active Pokémon until the turn ends.
    supporters: Vec<CardId>,
    /// The Prizes that the player must still take to win, after any penalty on the opponent.
    prizes_needed: u16,
    /// The Prizes that the player has earned and not yet taken.
    prizes_owed: u16,
    mulligans: u16,
    /// Whether this turn's Energy has been attached.
    energy_attached: bool,
    supporter_played: bool,
    stadium_played: bool,
    retreated: bool,
}

/// A Pokémon in play.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = PokemonInPlay)]
struct InPlayView {
    id: PokemonId,
    /// The top card.
    card: CardId,
    name: String,
    /// The lower stages, the Basic first.
    beneath: Vec<CardId>,
    energy: Vec<CardId>,
    /// Its Tools, and the other Trainers that are attached to it.
    tools: Vec<CardId>,
    damage: u16,
    /// With its modifiers. Null when the card's facts are unknown, or its printings differ in HP.
    hp: Option<u16>,
    hp_left: Option<u16>,
    /// What the HP may be, when `hp` is null because the printings differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    hp_range: Option<HpRange>,
    conditions: Vec<Condition>,
    /// An import could not tell it from another Pokémon, whose damage or cards these may be.
    #[serde(default, skip_serializing_if = "Not::not")]
    guessed: bool,
}

/// The Stadium in play, and who played it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = PokemonStadium)]
struct StadiumView {
    seat: Seat,
    card: CardId,
}

/// A change to the rules for one player or Pokémon.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = PokemonModifierInForce)]
struct ModifierView {
    seat: Seat,
    /// Null for the player and all their Pokémon.
    pokemon: Option<PokemonId>,
    modifier: Modifier,
    /// Null for a judge's repair.
    source: Option<CardId>,
    /// The last turn in which it holds. Null when it does not count turns.
    last_turn: Option<u16>,
}

pub fn view(sight: &Sight<Pokemon>) -> View {
    let table = sight.table;
    View {
        step: table.step,
        turn: table.turn,
        current: (table.turn > 0).then_some(table.current),
        first: table.first,
        tiebreak: table.tiebreak,
        stadium: table.stadium().map(|(seat, card)| StadiumView { seat, card: card.clone() }),
        flips_owed: table.flips_owed.clone(),
        modifiers: table.modifiers.iter().map(modifier_view).collect(),
        lasting: table.history.lasting.clone(),
        sides: table.sides.each().map(|(seat, side)| side_view(sight, seat, side)).collect(),
    }
}

fn side_view(sight: &Sight<Pokemon>, seat: Seat, side: &Side) -> SideView {
    let in_play = |pokemon| in_play_view(sight, seat, pokemon);
    SideView {
        seat,
        active: side.active.as_ref().map(in_play),
        bench: side.bench.iter().map(in_play).collect(),
        face_down: side.face_down.clone(),
        hand: side.hand.view(),
        deck: side.deck.view(),
        prizes: side.prizes.view(),
        discard: side.discard.view(),
        lost_zone: side.lost_zone.view(),
        supporters: side.supporters.clone(),
        prizes_needed: side.prizes_needed(),
        prizes_owed: side.prizes_due(),
        mulligans: side.mulligans,
        energy_attached: side.used.energy > 0,
        supporter_played: side.used.supporters > 0,
        stadium_played: side.used.stadiums > 0,
        retreated: side.used.retreats > 0,
    }
}

fn in_play_view(sight: &Sight<Pokemon>, seat: Seat, pokemon: &InPlay) -> InPlayView {
    let hp = hp::exact(sight, seat, pokemon);
    InPlayView {
        id: pokemon.id.clone(),
        card: pokemon.card.clone(),
        name: sight.cards.name(&pokemon.card).to_owned(),
        beneath: pokemon.beneath.clone(),
        energy: pokemon.energy.clone(),
        tools: pokemon.tools.clone(),
        damage: pokemon.damage,
        hp,
        hp_left: hp.map(|hp| hp.saturating_sub(pokemon.damage)),
        hp_range: hp::range(sight, seat, pokemon).filter(|_| hp.is_none()),
        conditions: pokemon.conditions.clone(),
        guessed: pokemon.guessed,
    }
}

fn modifier_view(in_force: &InForce) -> ModifierView {
    ModifierView {
        seat: in_force.seat,
        pokemon: in_force.pokemon.clone(),
        modifier: in_force.modifier,
        source: in_force.source.clone(),
        last_turn: match in_force.until {
            Until::EndOfTurn(turn) => Some(turn),
            Until::SourceLeavesPlay | Until::SourceLeavesPokemon | Until::GameEnds => None,
        },
    }
}
