//! A seat's request to take back its last play. The play did happen, so it is rewound and not
//! struck: its violations stay in the audit, and what it showed stays noted as seen.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::mender::Mender;
use super::{Result, refuse};
use crate::log::{Kind, LoggedAction};
use crate::series::rules;
use crate::state::State;
use crate::{Game, MatchEvent, Mentions, PlayView, Refusal, Seat};

/// A request to take back a play, while it waits for an answer.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct TakeBack {
    /// The event that asks for it.
    pub id: u32,
    /// Whose play it is.
    pub seat: Seat,
    /// The play's first event.
    pub from: u32,
    /// The play's last event.
    pub to: u32,
    /// Whether only staff can grant it, as in a tournament.
    pub needs_staff: bool,
    /// The other seats that have agreed so far.
    pub agreed_by: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Mentions)]
#[serde(rename_all = "snake_case")]
pub enum TakeBackOutcome {
    /// The request still waits for another seat, or for staff.
    Agreed,
    /// A rewind follows.
    Granted,
    Declined,
    Withdrawn,
}

impl<G: Game> State<G> {
    /// A request lapses once the table changes.
    pub(crate) fn open_take_back(&self) -> Option<&TakeBack> {
        self.record.take_back.as_ref().filter(|request| request.id > self.table_seq)
    }
}

impl<G: Game> Mender<'_, '_, G> {
    pub(super) fn ask_take_back(&mut self, seq: u32, needs_staff: bool) -> Result {
        let plays = self.log.plays_in(self.history, 0)?;
        let Some(play) = plays.last().filter(|play| (play.seq..=play.to).contains(&seq)) else {
            return refuse(rules::TAKE_BACK, "Only the last play can be taken back. Call a judge.");
        };
        let is_own = |seat: &Seat| self.sender.seat.is_none_or(|own| own == *seat);
        let Some(seat) = play.seat.filter(is_own) else {
            return Err(Refusal::forbidden("A player takes back only their own play.").into());
        };
        if let Some(fault) = self.obstacle(play) {
            return refuse(rules::TAKE_BACK, fault);
        }
        self.record(MatchEvent::TakeBackAsked { seat, from: play.seq, to: play.to, needs_staff })
    }

    pub(super) fn answer_take_back(&mut self, id: u32, agrees: bool) -> Result {
        let Some(request) = self.state.open_take_back().filter(|it| it.id == id).cloned() else {
            return refuse(rules::TAKE_BACK, "The request has been answered, or has lapsed.");
        };
        let seat = self.sender.seat;
        let is_waited_for = |other: Seat| {
            other != request.seat
                && Some(other) != seat
                && !request.agreed_by.contains(&other)
                && !self.state.play.series.has_conceded(other)
        };
        let must_wait = request.needs_staff || Seat::all(self.state.setup.seats).any(is_waited_for);
        let outcome = match (seat, agrees) {
            (Some(own), false) if own == request.seat => TakeBackOutcome::Withdrawn,
            (Some(own), true) if own == request.seat => {
                return Err(Refusal::forbidden("A player cannot grant their own request.").into());
            }
            (Some(own), true) if request.agreed_by.contains(&own) => {
                return refuse(rules::TAKE_BACK, format!("{own} has agreed already."));
            }
            (Some(_), true) if must_wait => TakeBackOutcome::Agreed,
            (_, true) => TakeBackOutcome::Granted,
            (_, false) => TakeBackOutcome::Declined,
        };
        let rewind_to = (outcome == TakeBackOutcome::Granted).then(|| request.from - 1);
        let event = MatchEvent::TakeBackAnswered { request: id, seat, outcome };
        self.record_and_rewind(rewind_to, |d| d.emit_match_event(event))
    }

    fn obstacle(&self, play: &PlayView) -> Option<&'static str> {
        let since = self.history.after(play.seq - 1);
        let is_judges = |entry: &LoggedAction| {
            matches!(entry.kind, Kind::Repair | Kind::Amendment)
                || matches!(
                    entry.heading,
                    Some(MatchEvent::Ruled { .. } | MatchEvent::Reviewed { .. })
                )
        };
        let is_declined = |entry: &LoggedAction| {
            matches!(
                entry.heading,
                Some(MatchEvent::TakeBackAnswered { request, outcome: TakeBackOutcome::Declined, .. })
                    if self.asked_from(request) == Some(play.seq)
            )
        };
        let is_deck =
            |entry: &LoggedAction| matches!(entry.heading, Some(MatchEvent::DeckRegistered { .. }));
        let disputes = self.history.disputes();
        if self.state.open_take_back().is_some() {
            Some("A request is waiting for its answer.")
        } else if self.is_final() {
            Some("The players have confirmed the result. Ask a judge.")
        } else if since.first().is_some_and(is_deck) {
            Some("Only staff can change a deck list.")
        } else if since.iter().any(is_judges) {
            Some("A judge has ruled since that play, so only a judge can take it back.")
        } else if disputes.iter().any(|it| it.is_open && it.to >= play.seq && it.from <= play.to) {
            Some("A judge has been called about that play.")
        } else if since.iter().any(is_declined) {
            Some("The request has been declined. Call a judge.")
        } else {
            None
        }
    }

    fn asked_from(&self, request: u32) -> Option<u32> {
        match self.history.of(request)?.heading {
            Some(MatchEvent::TakeBackAsked { from, .. }) => Some(from),
            _ => None,
        }
    }
}
