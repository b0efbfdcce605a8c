//! Where an entrant stands in the current round, and what that lets them do. The page's buttons and
//! the refusals both come from here, so they cannot differ.

use chrono::{DateTime, Utc};
use matchbook_domain::Seat;
use matchbook_domain::tournament::{Entrant, EntrantId, Format, Round, Stage, Table, Tournament};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::problem::{CLOSED, INVALID_REQUEST, Problem, Result};
use crate::store::self_service::{ClaimedResult, SelfService};

pub(super) const HAS_RESULT: &str = "Your match has a result. If it is wrong, call a judge.";

pub struct Position<'a> {
    state: &'a Tournament,
    pub entrant: &'a Entrant,
    /// The latest of their pod.
    pub round: Option<&'a Round>,
    pub table: Option<(&'a Table, Seat)>,
}

/// What an entrant may do now.
#[derive(Serialize, ToSchema)]
#[schema(as = EntrantMay)]
pub struct May {
    register_deck: bool,
    drop: bool,
    call_judge: bool,
    keep_score: bool,
    report_result: bool,
}

fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(CLOSED.because(otherwise)) }
}

impl<'a> Position<'a> {
    pub fn of(state: &'a Tournament, id: EntrantId) -> Result<Self> {
        let entrant = state.entrant(id).ok_or_else(|| Problem::not_found("entrant"))?;
        let round = state.rounds.iter().map(|round| &**round).rfind(|round| {
            state.divisions_of(round.pod).contains(&entrant.entry.division)
                || round.pairings.everyone().any(|other| other == id)
        });
        let table = round.into_iter().flat_map(|round| &round.pairings.tables).find_map(|table| {
            let (_, seat) = table.seats.iter().zip(0..).find(|(other, _)| **other == id)?;
            Some((table, Seat(seat)))
        });
        Ok(Self { state, entrant, round, table })
    }

    pub fn may(&self, allowed: SelfService, now: DateTime<Utc>) -> May {
        May {
            register_deck: self.check_deck(allowed, now).is_ok(),
            drop: self.check_drop().is_ok(),
            call_judge: self.check_call().is_ok(),
            keep_score: self.check_score_keeping(allowed).is_ok(),
            report_result: self.check_report(allowed).is_ok(),
        }
    }

    pub(super) fn check_deck(&self, allowed: SelfService, now: DateTime<Utc>) -> Result<()> {
        self.check_still_in()?;
        let mut present = self.state.rounds.iter().flat_map(|round| round.pairings.present());
        let is_paired = present.any(|other| other == self.entrant.id);
        ensure(!is_paired, "You have been paired, so it is too late for a list. Ask a judge.")?;
        let is_in_time = allowed.deck_deadline.is_none_or(|deadline| now < deadline);
        ensure(is_in_time, "The deadline for deck lists has passed. Ask a judge.")
    }

    pub(super) fn check_drop(&self) -> Result<()> {
        self.check_still_in()?;
        ensure(!self.is_run_in_tom(), "To leave this event, tell the organiser.")
    }

    pub(super) fn check_call(&self) -> Result<&'a Table> {
        self.seated().map(|(table, _)| table)
    }

    pub(super) fn check_score_keeping(&self, allowed: SelfService) -> Result<(&'a Table, Seat)> {
        ensure(allowed.score_keeping, "Players do not keep score at this event.")?;
        self.playing()
    }

    fn check_report(&self, allowed: SelfService) -> Result<(&'a Table, Seat)> {
        let is_on = allowed.reports && !self.is_run_in_tom();
        ensure(is_on, "At this event, you give your result to the staff.")?;
        self.playing()
    }

    /// Gives the reporter's seat, and their report in the form in which reports are compared.
    pub(super) fn check_claim(
        &self,
        allowed: SelfService,
        id: Uuid,
        winner: Option<Seat>,
        games_won: Option<Vec<u8>>,
    ) -> Result<(Seat, ClaimedResult)> {
        let (table, seat) = self.check_report(allowed)?;
        ensure(table.r#match == id, "That is not your match in this round. Look at your table.")?;
        let stage = self.round.map_or(Stage::Swiss, |round| round.pairings.stage);
        if winner.is_none() && stage == Stage::Cut {
            return Err(CLOSED.because("A match of the top cut needs a winner. Call a judge."));
        }
        let games_won = match games_won {
            Some(games_won) => games_won,
            None if self.state.best_of(stage, id) == 1 => {
                let seats = (0..).map(Seat).take(table.seats.len());
                seats.map(|seat| u8::from(winner == Some(seat))).collect()
            }
            None => return Err(INVALID_REQUEST.because("Say how many games each player won.")),
        };
        Ok((seat, ClaimedResult { winner, games_won }))
    }

    fn is_run_in_tom(&self) -> bool {
        self.state.settings.format == Format::Tom
    }

    fn check_running(&self) -> Result<()> {
        ensure(!self.state.is_finished, "The event has finished.")
    }

    fn check_still_in(&self) -> Result<()> {
        self.check_running()?;
        ensure(self.entrant.is_active(), "You have left this event.")
    }

    /// Someone who has dropped still finishes the match that they are in.
    fn seated(&self) -> Result<(&'a Table, Seat)> {
        self.check_running()?;
        ensure(!self.entrant.participation.is_disqualified(), "You have left this event.")?;
        self.table.ok_or_else(|| CLOSED.because("You have no table in this round."))
    }

    fn playing(&self) -> Result<(&'a Table, Seat)> {
        let (table, seat) = self.seated()?;
        ensure(self.state.result(table).is_none(), HAS_RESULT)?;
        Ok((table, seat))
    }
}
