//! What penalties and amendments do to a series.

use uuid::Uuid;

use super::decide::{begin_game, check_result, end_game, end_match, result};
use super::{MatchEvent, MatchResult, ResultKind, Scope, Score, Series, rules};
use crate::{Basis, Decision, Enforcement, Game, Refusal, Sanction, Seat, Setup, Verdict};

pub(super) const REASON: &str = "penalty";

impl Series {
    /// Once the match has ended, a loss can only be applied if the record can tell who would have
    /// won instead.
    pub(crate) fn can_forfeit(&self, scope: Scope, setup: &Setup<impl Game>) -> bool {
        let result = if setup.follows_handbook() { self.official() } else { self.result.as_ref() };
        let Some(result) = result else { return true };
        let was_played = self.game() > 0 && result.games_won == self.games_won(setup.seats);
        let is_single_game = setup.follows_handbook() && setup.best_of == 1;
        setup.seats == 2 && (scope == Scope::Match || was_played || is_single_game)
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

    /// The series with its last game open again, if that is the game on which a Game Loss for these
    /// seats falls. Between games it does (Penalty Guidelines of January 2026, 4.1.1.3), unless they
    /// have had a Game Loss for that game already.
    fn reopened_for(&self, offenders: &[Seat]) -> Option<Self> {
        let mut reopened = Self { playing: true, result: None, amended: None, ..self.clone() };
        let last = reopened.finished.pop();
        let forfeited = last.as_ref().filter(|game| game.reason.as_deref() == Some(REASON));
        let has_forfeited = |seat: &Seat| forfeited.is_some_and(|game| game.winner != Some(*seat));
        reopened
            .conceded
            .extend(Seat::all(2).filter(has_forfeited).map(|seat| (seat, Scope::Game)));
        let is_between_games = last.is_some() && !offenders.iter().all(has_forfeited);
        (!self.playing && (self.result.is_some() || is_between_games)).then_some(reopened)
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

/// Takes an overturned penalty off the table. The score is worked out again separately.
pub(crate) fn lift<G: Game>(d: &mut Decision<G>, penalty: &Enforcement) -> Verdict {
    let is_on_this_table = d.prize_penalties().contains(penalty);
    d.emit_match_event(MatchEvent::PenaltyLifted(penalty.clone()));
    if is_on_this_table { waive_prizes(d, penalty, -1) } else { Ok(()) }
}

fn waive_prizes<G: Game>(d: &mut Decision<G>, penalty: &Enforcement, sign: i8) -> Verdict {
    let prizes = if penalty.sanction == Sanction::QuadruplePrize { 4 } else { 2 };
    G::prize_penalty(d, &penalty.seats, sign * prizes)
}

/// Puts another score in the place of the match's.
pub(crate) fn restate<G: Game>(d: &mut Decision<G>, score: Score, result: Option<MatchResult>) {
    d.emit_match_event(MatchEvent::ScoreRestated(score));
    if let Some(result) = result {
        d.emit_match_event(MatchEvent::MatchEnded { result });
    }
}

fn forfeit<G: Game>(d: &mut Decision<G>, penalty: &Enforcement, scope: Scope) -> Verdict {
    if !d.series().can_forfeit(scope, d.setup()) {
        return Err(Refusal::impossible(rules::FINISHED, "The match has ended."));
    }
    // With more than two seats, the record cannot tell who would have won a finished game instead.
    let can_reopen = scope == Scope::Game && d.setup().follows_handbook() && d.setup().seats == 2;
    let Some(reopened) = d.series().reopened_for(&penalty.seats).filter(|_| can_reopen) else {
        if d.series().result.is_none() && (scope == Scope::Game || d.series().game() == 0) {
            begin_game(d)?;
        }
        return take_out(d, penalty, scope);
    };
    let former = d.series().official().and_then(|it| Some((it.winner?, it.reason.clone())));
    restate(d, reopened.score(), None);
    take_out(d, penalty, scope)?;
    // A match that was won on time or by concession stays won when it is the loser who is penalised.
    if let Some((winner, reason)) = former
        && !penalty.seats.contains(&winner)
        && d.series().result.is_none()
    {
        end_match(d, result(d, Some(winner), &reason), REASON);
    }
    Ok(())
}

/// Takes the penalised seats out of the game or match, and ends whatever that decides.
fn take_out<G: Game>(d: &mut Decision<G>, penalty: &Enforcement, scope: Scope) -> Verdict {
    let mut leaving = penalty.seats.clone();
    leaving.retain(|&seat| !d.series().has_conceded(seat));
    d.emit_match_event(MatchEvent::PenaltyEnforced(penalty.clone()));
    let seats = Seat::all(d.setup().seats);
    let rest: Vec<_> = seats.filter(|&seat| !d.series().has_conceded(seat)).collect();
    let is_only_game = d.setup().best_of == 1 && !d.setup().needs_winner();
    match (&rest[..], d.series().playing) {
        (&[], _) if scope == Scope::Match || is_only_game => {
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
