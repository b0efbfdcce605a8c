//! Players' reports of a result. They wait outside the match's record until every seat agrees.

use matchbook_domain::tournament::Tournament;
use matchbook_domain::{Log, Match, Mending, Role, Seat};
use serde_json::{Value, json};
use uuid::Uuid;

use super::position::HAS_RESULT;
use crate::access::Grant;
use crate::problem::{CLOSED, INVALID_REQUEST, Problem, Result};
use crate::service::tournaments::transaction::TournamentTransaction;
use crate::store::self_service::{self, ClaimedResult, PlayerReport};
use crate::store::streams;

/// The match's position when it last lost a result, if it is without one now.
fn since(state: &Tournament, id: Uuid) -> u32 {
    state.recorded.get(&id).map_or(0, |recorded| recorded.seq)
}

/// A result from staff ends the reports made until then, even if it is taken away again.
pub(super) fn is_current(state: &Tournament, report: &PlayerReport) -> bool {
    report.since == since(state, report.r#match)
}

pub fn disagree<'a>(reports: impl IntoIterator<Item = &'a PlayerReport>) -> bool {
    let mut claims = reports.into_iter().map(|report| &report.claim);
    claims.next().is_some_and(|first| claims.any(|other| other != first))
}

fn action(ClaimedResult { winner, games_won }: &ClaimedResult) -> Value {
    let outcome = if winner.is_some() { "win" } else { "draw" };
    json!({"type": "report_result", "outcome": outcome, "winner": winner, "games_won": games_won})
}

impl TournamentTransaction<'_> {
    pub(super) async fn report(
        &mut self,
        id: Uuid,
        seat: Seat,
        claim: ClaimedResult,
    ) -> Result<()> {
        let player = self.grant;
        // The result is no one player's word, so the service enters it, and each seat signs it.
        self.grant = Grant::ADMIN;
        let state = self.hold_match(id).await?;
        self.check_against_record(&*state, &claim)?;
        self.record_results().await?;
        let since = since(&self.draft, id);
        let report = PlayerReport { r#match: id, seat, since, token: player.id, claim };
        self_service::report(&mut self.db, &report).await?;
        let mut reports = self_service::reports(&mut *self.db, &[id]).await?;
        reports.retain(|report| is_current(&self.draft, report));
        let seats = self.draft.table_of(id).map(|(_, table)| table.seats.len());
        if seats == Some(reports.len()) && !disagree(&reports) {
            self.play(id, &*state, action(&report.claim)).await?;
            for report in &reports {
                self.sign(report).await?;
            }
            self_service::clear_reports(&mut self.db, id).await?;
            self.record_results().await?;
        }
        self.grant = player;
        Ok(())
    }

    /// Refuses now what could not be entered once the others agree.
    fn check_against_record(&self, state: &dyn Match, claim: &ClaimedResult) -> Result<()> {
        // Staff's result does not wait for the tournament's lock, so it may have come just now.
        if state.summary().result.is_some() {
            return Err(CLOSED.because(HAS_RESULT));
        }
        let trial = self.sending(false, |sender| state.decide(&[action(claim).into()], sender));
        if trial.is_err() {
            return Err(
                INVALID_REQUEST.because("This match cannot end with that result and score.")
            );
        }
        // Players cannot agree to leave out a recorded game, such as a Game Loss.
        let games = state.state().games;
        let recorded = |seat| games.iter().filter(|game| game.winner == Some(Seat(seat))).count();
        if claim.games_won.iter().zip(0..).any(|(&won, seat)| usize::from(won) < recorded(seat)) {
            let advice =
                "That score leaves out a game that is on record. Count it, or call a judge.";
            return Err(CLOSED.because(advice));
        }
        Ok(())
    }

    /// Confirms the result for a seat, under the token that its player reported with.
    async fn sign(&mut self, report: &PlayerReport) -> Result<()> {
        let (id, seat) = (report.r#match, Some(report.seat));
        self.grant =
            Grant { id: report.token, role: Role::Seat, r#match: Some(id), seat, ..Grant::ADMIN };
        let state = self.hold_match(id).await?;
        let events = streams::events(&mut *self.db, id, 1..=state.head().seq).await?;
        let log = Log { ruleset: state.ruleset(), stream: id, events: &events };
        let confirmation = Mending::Confirmation { seat };
        let signed = self.sending(false, |sender| state.mend(log, &confirmation, None, sender));
        match signed.map_err(Problem::from) {
            Ok(outcome) => self.append(id, &*state, outcome).await,
            // The seat signed this same result before a judge took it away.
            Err(problem) if problem.status == 422 => Ok(()),
            Err(problem) => Err(problem),
        }
    }
}
