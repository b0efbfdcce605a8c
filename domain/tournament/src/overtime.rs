//! What happens when a round's time runs out, as the Pokémon TCG Tournament Handbook has it.

use chrono::{DateTime, TimeDelta, Utc};
use matchbook_core::{GameRecord, Refusal, Seat, Verdict};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Stage, rules};

const EXTRA_TURNS: u32 = 3;
const OVERTIME: TimeDelta = TimeDelta::minutes(15);

/// Time, called at one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TimeCall {
    /// When the overtime ends, whatever turns are left.
    pub ends_at: DateTime<Utc>,
    /// The game being recorded, from 1. Null when none is.
    pub game: Option<u8>,
    /// The last of that game's extra turns.
    pub last_turn: Option<u32>,
}

impl TimeCall {
    /// The turn in progress is finished first, so the extra turns follow the last one begun.
    pub(super) fn new(at: DateTime<Utc>, games: &[GameRecord]) -> Self {
        let playing = games.last().filter(|game| game.reason.is_none());
        Self {
            ends_at: at + OVERTIME,
            game: playing.and_then(|_| u8::try_from(games.len()).ok()),
            last_turn: playing.map(|game| game.turns.saturating_add(EXTRA_TURNS)),
        }
    }

    /// The extra turns that the record has not begun.
    pub(super) fn turns_left(&self, at: DateTime<Utc>, games: &[GameRecord]) -> u32 {
        let game = self.game.and_then(|game| games.get(usize::from(game).wrapping_sub(1)));
        let playing = game.filter(|game| game.reason.is_none() && at < self.ends_at);
        playing.zip(self.last_turn).map_or(0, |(game, last)| last.saturating_sub(game.turns))
    }
}

/// How a match stood when play stopped.
#[derive(Clone, Debug)]
pub struct Stoppage {
    /// For each seat.
    pub games_won: Vec<u8>,
    /// Who leads the unfinished game: in Pokémon, who has fewer Prizes left.
    pub leader: Option<Seat>,
    /// The one player who came late or left without permission.
    pub absent: Option<Seat>,
}

impl Stoppage {
    /// The winner, or `None` for a draw.
    pub(super) fn winner(&self, stage: Stage) -> Verdict<Option<Seat>> {
        let seats = (0..).map(Seat).zip(&self.games_won);
        let present: Vec<_> = seats.filter(|&(seat, _)| Some(seat) != self.absent).collect();
        let most = present.iter().map(|&(_, games)| games).max();
        let ahead = present.iter().filter(|&&(_, games)| Some(games) == most);
        match ahead.map(|&(seat, _)| seat).collect::<Vec<_>>()[..] {
            [winner] => Ok(Some(winner)),
            _ if stage == Stage::Swiss => Ok(None),
            ref level => match self.leader.filter(|leader| level.contains(leader)) {
                Some(leader) => Ok(Some(leader)),
                None => Err(Refusal::impossible(
                    rules::PLAY_ON,
                    "Games are level. Play on, or play a tiebreaker game, until there is a `leader`.",
                )),
            },
        }
    }
}
