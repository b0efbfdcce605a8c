//! A battle in progress, and what it is waiting for.

use std::ops::{Index, IndexMut};

use matchbook_core::{CardId, Mentions, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::components::{Wild, find};
use super::options::{BattleCards, ChoosesFirst};
use super::table::Table;

/// The challenger is the player whose turn it is. Wild Pokémon and Gary defend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
#[schema(as = SsAnneSide)]
pub enum Side {
    Challenger,
    Defender,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Challenger, Self::Defender];

    pub fn other(self) -> Self {
        if self == Self::Challenger { Self::Defender } else { Self::Challenger }
    }
}

/// Whom the challenger fights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = SsAnneFoe)]
pub enum Foe {
    Player { seat: Seat },
    Wild { team: Vec<Wild>, reward: u8 },
    Gary { team: Vec<Wild> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    pub challenger: Seat,
    pub foe: Foe,
    /// Who throws for a foe that is no player.
    pub roller: Option<Seat>,
    /// How many of such a foe's Pokémon have fainted.
    pub beaten: usize,
    pub corners: [Corner; 2],
}

/// One side's part in the round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Corner {
    /// The mini card that a player has put down.
    pub pokemon: Option<CardId>,
    pub balls: Option<Vec<u8>>,
    pub extra_balls: i16,
    pub extra_dice: i16,
    pub has_passed: bool,
}

impl Corner {
    pub fn total(&self) -> Option<u16> {
        let thrown = self.balls.as_ref()?.iter();
        let thrown = thrown.fold(0, |sum: u16, &balls| sum.saturating_add(balls.into()));
        Some(thrown.saturating_add_signed(self.extra_balls))
    }
}

/// What a battle is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Roller,
    SendOut(Side),
    /// This fighter plays a battle card or passes.
    Card(Seat, Window),
    Throws,
    /// This stage and the next need no input. A battle waits at them only while cards are due.
    Compare,
    Lost(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    BeforeThrows,
    AfterThrows,
    BeforeDefeat,
}

impl Index<Side> for Battle {
    type Output = Corner;

    fn index(&self, side: Side) -> &Corner {
        &self.corners[side as usize]
    }
}

impl IndexMut<Side> for Battle {
    fn index_mut(&mut self, side: Side) -> &mut Corner {
        &mut self.corners[side as usize]
    }
}

impl Battle {
    pub fn new(challenger: Seat, foe: Foe) -> Self {
        Self { challenger, foe, roller: None, beaten: 0, corners: Default::default() }
    }

    /// The player whose team fights on this side.
    pub fn fighter(&self, side: Side) -> Option<Seat> {
        match (side, &self.foe) {
            (Side::Challenger, _) => Some(self.challenger),
            (Side::Defender, Foe::Player { seat }) => Some(*seat),
            (Side::Defender, _) => None,
        }
    }

    pub fn side_of(&self, seat: Seat) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.fighter(side) == Some(seat))
    }

    pub fn thrower(&self, side: Side) -> Option<Seat> {
        self.fighter(side).or(self.roller)
    }

    /// The foe's Pokémon that is up, if the foe is no player.
    pub fn wild(&self) -> Option<&Wild> {
        match &self.foe {
            Foe::Player { .. } => None,
            Foe::Wild { team, .. } | Foe::Gary { team } => team.get(self.beaten),
        }
    }

    pub fn pokemon(&self, side: Side) -> Option<CardId> {
        match self.fighter(side) {
            Some(_) => self[side].pokemon.clone(),
            None => self.wild().map(|wild| CardId::new(&wild.name)),
        }
    }

    /// The names of the dice that this side's Pokémon lists. Empty when they are unknown.
    pub fn dice<'a>(&'a self, table: &'a Table, side: Side) -> &'a [String] {
        let listed = match self.fighter(side) {
            Some(_) => (table.set().zip(self[side].pokemon.as_ref()))
                .and_then(|(set, name)| find(&set.minis, name.as_str()))
                .map(|mini| &mini.dice),
            None => self.wild().map(|wild| &wild.dice),
        };
        listed.map_or(&[], Vec::as_slice)
    }

    pub fn stage(&self, table: &Table) -> Stage {
        let options = &table.options;
        // Who holds a battle card is secret, so everyone with a Trainer card is asked.
        let to_play = |side| {
            let seat = self.fighter(side)?;
            (!self[side].has_passed && table.players[seat].hand.count() > 0).then_some(seat)
        };
        let is_out = |&side: &Side| match self.fighter(side) {
            Some(seat) => table.players[seat].team.iter().all(|it| it.fainted),
            None => self.wild().is_none(),
        };
        if self.thrower(Side::Defender).is_none() {
            return Stage::Roller;
        }
        if let Some(side) = Side::BOTH.into_iter().find(is_out) {
            let last_chance = to_play(side).map(|seat| Stage::Card(seat, Window::BeforeDefeat));
            return last_chance.unwrap_or(Stage::Lost(side));
        }
        let first = match options.chooses_first {
            ChoosesFirst::Defender => Side::Defender,
            ChoosesFirst::Challenger | ChoosesFirst::Either => Side::Challenger,
        };
        if let Some(side) = [first, first.other()].into_iter().find(|&s| self.pokemon(s).is_none())
        {
            return Stage::SendOut(side);
        }
        let (window, closed_by, otherwise) = match self.corners.each_ref().map(Corner::total) {
            [None, None] => (Window::BeforeThrows, BattleCards::AfterThrows, Stage::Throws),
            [Some(_), Some(_)] => (Window::AfterThrows, BattleCards::BeforeThrows, Stage::Compare),
            _ => return Stage::Throws,
        };
        let asked = Side::BOTH.into_iter().find_map(to_play);
        let asked = asked.filter(|_| options.battle_cards != closed_by);
        asked.map_or(otherwise, |seat| Stage::Card(seat, window))
    }
}

impl Table {
    pub fn stage(&self) -> Option<Stage> {
        self.battle.as_ref().map(|battle| battle.stage(self))
    }
}
