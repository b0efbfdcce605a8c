//! What happens when a round's time runs out, as the Pokémon TCG Tournament Handbook has it.

use chrono::{DateTime, TimeDelta, Utc};
use matchbook_core::{GameRecord, Refusal, Seat, Verdict};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Stage;
use super::rules::{self, ensure};

const EXTRA_TURNS: u32 = 3;
const OVERTIME: TimeDelta = TimeDelta::minutes(15);

/// The overtime of a table at which time has been called.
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

    /// How many of the extra turns have yet to begin.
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
    /// For each seat, if the record holds the unfinished game.
    pub prizes_left: Option<Vec<u16>>,
    /// Who staff say leads the unfinished game.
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
            ref level => self.leader_among(level).map(Some),
        }
    }

    /// Who leads the unfinished game, of the seats that are level on games.
    fn leader_among(&self, level: &[Seat]) -> Verdict<Seat> {
        let play_on = |fault: &str| Refusal::impossible(rules::PLAY_ON, fault.to_owned());
        let Some(prizes) = &self.prizes_left else {
            let advice =
                "Games are level. Play on, or play a tiebreaker game, until there is a `leader`.";
            return self.leader.filter(|it| level.contains(it)).ok_or_else(|| play_on(advice));
        };
        let left = |seat: &Seat| prizes.get(seat.index());
        let fewest = level.iter().map(left).min().flatten();
        let leaders: Vec<_> = level.iter().copied().filter(|seat| left(seat) == fewest).collect();
        ensure(self.leader.is_none_or(|stated| leaders == [stated]), rules::LEADER, || {
            format!(
                "That `leader` does not lead. By seat, the record has {prizes:?} Prizes left, \
                 with penalties counted. If that is wrong, correct the record first."
            )
        })?;
        match leaders[..] {
            [leader] => Ok(leader),
            _ => Err(play_on("Games and Prizes are level. Play on until someone leads.")),
        }
    }
}
