//! Works out the score that a match would have had without its overturned penalties.
//!
//! The match's actions are gone through again on a scratch copy. Concessions, reports and the
//! penalties that stand are decided afresh. Plays are not, since they were legal on the table that
//! the players had: only the games that they ended are counted. A game that an overturned penalty
//! ended stays open, so the next game that was begun takes its place.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::mender::Order;
use super::{Enforcement, Record, Result};
use crate::envelope::Source;
use crate::log::{Kind, LoggedAction};
use crate::series::{self, Series};
use crate::state::State;
use crate::{
    Action, AnyCatalogue, Decision, Game, GameRecord, Log, MatchAction, Refusal, Scope, Sender,
    Verdict, Viewer, json,
};

/// What an action is to the score.
enum Step<G: Game> {
    Match(MatchAction),
    Order(Order<G::Effect>),
    Play,
}

pub(super) fn recount<G: Game>(
    log: Log,
    record: &Record,
    catalogue: &dyn AnyCatalogue,
) -> Result<Series> {
    let history = log.history()?;
    let mut steps = BTreeMap::new();
    for entry in history.entries().iter().filter(|entry| entry.counts()) {
        let action = log.action(entry)?;
        let step = match entry.kind {
            Kind::Play => match Action::<G>::parse(&action)? {
                Action::Match(MatchAction::RegisterDeck { .. }) => continue,
                Action::Match(action) => Step::Match(action),
                Action::Play(_) => Step::Play,
            },
            _ => Step::Order(json::parse(&action).map_err(Refusal::malformed)?),
        };
        steps.insert(entry.last, (entry, step));
    }
    // Nothing that is decided here is stored, so its salts need not be secret.
    let entropy = &mut ChaCha8Rng::seed_from_u64(0);
    let mut counter = Counter { record, sender: Sender::offline(catalogue, entropy) };
    let mut scratch: Option<State<G>> = None;
    log.walk(Viewer::Judge, |actual| {
        let Some(actual) = actual.typed::<G>() else { return };
        let scratch = scratch.get_or_insert_with(|| actual.clone());
        let Some((entry, step)) = steps.get(&actual.head.seq) else { return };
        let mut next = scratch.clone();
        // An action is refused here if the match would have been over before it.
        if counter.count(&mut next, entry, step, actual).is_ok() {
            *scratch = next;
        }
    })?;
    Ok(scratch.map(|scratch| scratch.play.series).unwrap_or_default())
}

struct Counter<'a> {
    record: &'a Record,
    sender: Sender<'a>,
}

impl Counter<'_> {
    /// Adds one action to the scratch match. `actual` is the real match just after it.
    fn count<G: Game>(
        &mut self,
        scratch: &mut State<G>,
        entry: &LoggedAction,
        step: &Step<G>,
        actual: &State<G>,
    ) -> Verdict {
        if entry.starts_game && scratch.play.series.playing {
            scratch.play.series.conceded.retain(|(_, scope)| *scope == Scope::Match);
            scratch.play.table = scratch.new_table();
        }
        match step {
            Step::Match(action) => {
                let action = Action::Match(action.clone());
                scratch.act(&action, Source::default(), &mut self.sender).map(drop)
            }
            Step::Order(Order::Enforce(penalty) | Order::EnforceInNextGame(penalty))
                if self.record.is_overturned(penalty.ruling) =>
            {
                // Where the others played on without the seat, it cannot come back into that game.
                if penalty.sanction.forfeits().is_some() && actual.play.series.playing {
                    let out = penalty.seats.iter().map(|&seat| (seat, Scope::Game));
                    scratch.play.series.conceded.extend(out);
                    return self.count_play(scratch, entry, actual);
                }
                Ok(())
            }
            Step::Order(Order::Lift(_) | Order::Restate { .. }) => Ok(()),
            Step::Order(Order::Enforce(penalty)) if penalty.sanction.forfeits().is_none() => {
                self.count_play(scratch, entry, actual)
            }
            Step::Play | Step::Order(Order::Repair { .. }) => {
                self.count_play(scratch, entry, actual)
            }
            Step::Order(order) => {
                scratch.carry_out(order, Source::default(), &mut self.sender).map(drop)
            }
        }
    }

    fn count_play<G: Game>(
        &mut self,
        scratch: &mut State<G>,
        entry: &LoggedAction,
        actual: &State<G>,
    ) -> Verdict {
        if scratch.play.series.result.is_some() {
            return Ok(());
        }
        scratch.play.series.playing = true;
        scratch.play.table = actual.play.table.clone();
        let ending = entry.is_ending.then(|| self.ending(actual)).flatten();
        let Some(GameRecord { winner, reason: Some(reason), .. }) = ending else { return Ok(()) };
        self.decide(scratch, |d| {
            series::end_game(d, winner, &reason);
            Ok(())
        })
    }

    /// How the game that has just ended would have ended without its overturned Prize penalties.
    /// `None` if it would have gone on.
    fn ending<G: Game>(&mut self, actual: &State<G>) -> Option<GameRecord> {
        let mut overturned = actual.play.prize_penalties.clone();
        overturned.retain(|penalty| self.record.is_overturned(penalty.ruling));
        // If the table alone does not show the win, then Prizes did not decide it.
        if overturned.is_empty() || self.ending_without(actual, &[]).is_none() {
            return actual.play.series.finished.last().cloned();
        }
        self.ending_without(actual, &overturned)
    }

    fn ending_without<G: Game>(
        &mut self,
        actual: &State<G>,
        penalties: &[Enforcement],
    ) -> Option<GameRecord> {
        let mut trial = actual.clone();
        for penalty in penalties {
            self.decide(&mut trial, |d| series::lift(d, penalty)).ok()?;
        }
        let series = &mut trial.play.series;
        series.finished.pop();
        (series.playing, series.result) = (true, None);
        // A penalty for nobody makes the game look for a winner.
        self.decide(&mut trial, |d| G::prize_penalty(d, &[], 0)).ok()?;
        let series = &mut trial.play.series;
        if series.playing { None } else { series.finished.pop() }
    }

    fn decide<G: Game>(
        &mut self,
        state: &mut State<G>,
        decide: impl FnOnce(&mut Decision<G>) -> Verdict,
    ) -> Verdict {
        state.deciding(&json::raw(&()), Source::default(), &mut self.sender, decide).map(drop)
    }
}
