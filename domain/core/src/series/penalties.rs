//! What penalties and amendments do to a series.

use uuid::Uuid;

use super::decide::{begin_game, check_result, end_game, end_match, result};
use super::{MatchEvent, MatchResult, ResultKind, Scope, Series, rules};
use crate::{Basis, Decision, Enforcement, Game, Refusal, Sanction, Seat, Verdict};

const REASON: &str = "penalty";

impl Series {
    /// After the end, the record must be able to tell who would have won instead.
    pub(crate) fn can_forfeit(&self, scope: Scope, seats: u8) -> bool {
        let Some(result) = &self.result else { return true };
        let was_played = self.game() > 0 && result.games_won == self.games_won(seats);
        seats == 2 && (scope == Scope::Match || was_played)
    }

    /// Takes penalised seats out. If the match had ended, its end is decided again.
    pub(crate) fn forfeit(&mut self, enforcement: &Enforcement) {
        let Some(scope) = enforcement.sanction.forfeits() else { return };
        self.amended = None;
        if self.result.take().is_some() && scope == Scope::Game {
            self.playing = self.finished.pop().is_some();
        }
        self.conceded.extend(enforcement.seats.iter().map(|&seat| (seat, scope)));
    }
}

pub(crate) fn enforce<G: Game>(d: &mut Decision<G>, penalty: &Enforcement) -> Verdict {
    if let Some(scope) = penalty.sanction.forfeits() {
        return forfeit(d, penalty, scope);
    }
    if d.series().result.is_some() {
        let fault = "The match has ended. Rewind into the game to give a Prize penalty.";
        return Err(Refusal::impossible(rules::PRIZE_PENALTY, fault));
    }
    begin_game(d)?;
    d.emit_match_event(MatchEvent::PenaltyEnforced(penalty.clone()));
    waive_prizes(d, penalty, 1)
}

pub(crate) fn lift<G: Game>(d: &mut Decision<G>, penalty: &Enforcement) -> Verdict {
    d.emit_match_event(MatchEvent::PenaltyLifted(penalty.clone()));
    waive_prizes(d, penalty, -1)
}

fn waive_prizes<G: Game>(d: &mut Decision<G>, penalty: &Enforcement, sign: i8) -> Verdict {
    let prizes = if penalty.sanction == Sanction::QuadruplePrize { 4 } else { 2 };
    for &seat in &penalty.seats {
        if !d.is_game_over() {
            G::prize_penalty(d, seat, sign * prizes)?;
        }
    }
    Ok(())
}

/// A loss falls on the game in progress, on the next between games, and on the last once the
/// match has ended.
fn forfeit<G: Game>(d: &mut Decision<G>, penalty: &Enforcement, scope: Scope) -> Verdict {
    if !d.series().can_forfeit(scope, d.setup().seats) {
        return Err(Refusal::impossible(rules::FINISHED, "The match has ended."));
    }
    if d.series().result.is_none() && (scope == Scope::Game || d.series().game() == 0) {
        begin_game(d)?;
    }
    let mut leaving = penalty.seats.clone();
    leaving.retain(|&seat| !d.series().has_conceded(seat));
    d.emit_match_event(MatchEvent::PenaltyEnforced(penalty.clone()));
    let seats = Seat::all(d.setup().seats);
    let rest: Vec<_> = seats.filter(|&seat| !d.series().has_conceded(seat)).collect();
    match (&rest[..], d.series().playing) {
        (&[], _) if scope == Scope::Match || d.setup().best_of == 1 => {
            let (outcome, losers) = (ResultKind::DoubleLoss, Vec::new());
            end_match(d, MatchResult { outcome, losers, ..result(d, None, REASON) }, REASON);
        }
        (&[], _) => end_game(d, None, REASON),
        (&[last], true) => end_game(d, Some(last), REASON),
        (&[last], false) => end_match(d, result(d, Some(last), REASON), REASON),
        (_, true) => {
            for seat in leaving {
                if !d.is_game_over() {
                    G::withdraw(d, seat)?;
                }
            }
        }
        (_, false) => {}
    }
    Ok(())
}

pub(crate) fn amend<G: Game>(
    d: &mut Decision<G>,
    result: &MatchResult,
    note: Option<Uuid>,
) -> Verdict {
    if d.series().result.is_none() {
        return Err(Refusal::impossible(rules::NO_RESULT, "The match has no result to amend."));
    }
    check_result(d, result)?;
    d.set_basis(Basis::Declared);
    d.emit_match_event(MatchEvent::ResultAmended { result: result.clone(), note });
    Ok(())
}
