//! The table as a viewer is shown it.

use matchbook_core::{CardId, HiddenZoneView, Seat};
use serde::Serialize;
use utoipa::ToSchema;

use super::battle::{Battle, Foe, Side};
use super::components::{Space, Wild};
use super::table::{Deck, Due, Pokemon, Step, Table};

/// An S.S. Anne game.
#[derive(Serialize, ToSchema)]
#[schema(as = SsAnneTable)]
pub struct View {
    turn: u16,
    /// Whose turn it is. Null during set-up.
    current: Option<Seat>,
    step: Step,
    roll: Option<Roll>,
    /// The track from Start. Without a component set it goes as far as a pawn has been, and a
    /// space where none has stopped is null.
    board: Vec<Option<Space>>,
    /// For each seat.
    sides: Vec<SideView>,
    battle: Option<BattleView>,
    /// Cards that must be drawn before play goes on.
    due: Vec<Due>,
    /// Empty without a component set, and after a resync.
    decks: Vec<DeckView>,
    /// Gary's Pokémon. Empty until they are known.
    gary: Vec<Wild>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SsAnneRoll)]
struct Roll {
    red: u8,
    white: u8,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SsAnneSideView)]
struct SideView {
    /// The pawn's place in `board`. Null once the seat has conceded.
    space: Option<u16>,
    team: Vec<Pokemon>,
    /// Trainer cards.
    hand: HiddenZoneView,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SsAnneDeckView)]
struct DeckView {
    deck: Deck,
    count: u16,
    discard: HiddenZoneView,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SsAnneBattle)]
struct BattleView {
    foe: Foe,
    /// How many Pokémon of a wild foe, or of Gary, have fainted.
    beaten: usize,
    challenger: CornerView,
    defender: CornerView,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SsAnneCorner)]
struct CornerView {
    /// Whose team fights. Null for wild Pokémon and Gary.
    seat: Option<Seat>,
    thrower: Option<Seat>,
    pokemon: Option<CardId>,
    /// Empty when they are unknown.
    dice: Vec<String>,
    /// The Poké Balls on each die, once they are thrown.
    balls: Option<Vec<u8>>,
    /// With what cards have added.
    total: Option<u16>,
}

pub(super) fn view(table: &Table) -> View {
    let pawns = table.players.iter().map(|player| player.space);
    let known = table.declared.keys().copied().chain(table.cabin());
    let sides = table.players.iter().map(|player| SideView {
        space: (!player.withdrawn).then_some(player.space),
        team: player.team.clone(),
        hand: player.hand.view(),
    });
    let decks = [Deck::Minis, Deck::Trainers, Deck::SsAnne].map(|deck| {
        let pile = table.pile(deck);
        DeckView { deck, count: pile.deck, discard: pile.discard.view() }
    });
    View {
        turn: table.turn,
        current: (table.step != Step::SetUp).then_some(table.current),
        step: table.step,
        roll: table.roll.map(|(red, white)| Roll { red, white }),
        board: (0..=pawns.chain(known).max().unwrap_or(0)).map(|at| table.space(at)).collect(),
        sides: sides.collect(),
        battle: table.battle.as_ref().map(|it| battle(table, it)),
        due: table.due.clone(),
        decks: if table.tracks_discards { decks.into() } else { Vec::new() },
        gary: table.gary.clone(),
    }
}

fn battle(table: &Table, battle: &Battle) -> BattleView {
    let [challenger, defender] = Side::BOTH.map(|side| CornerView {
        seat: battle.fighter(side),
        thrower: battle.thrower(side),
        pokemon: battle.pokemon(side),
        dice: battle.dice(table, side).to_vec(),
        balls: battle[side].balls.clone(),
        total: battle[side].total(),
    });
    BattleView { foe: battle.foe.clone(), beaten: battle.beaten, challenger, defender }
}
