//! Bounds the size of a match, so that replaying it stays cheap. Each role has room that the roles
//! below it cannot use up.

use super::series::rules;
use super::state::State;
use super::{Game, Refusal, Role, Verdict, Viewer};

/// Play stops at this many events.
const MAX_EVENTS: usize = 100_000;
/// Room beyond that for a scorer's results and corrections, and as much again for a judge's.
const RESERVE: usize = 10_000;
/// A name that is no card's id is compared with each of the match's cards.
const MAX_CARDS: usize = 2000;

/// The events and the different cards that have been added to a match.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Added {
    pub events: usize,
    pub cards: usize,
}

impl<G: Game> State<G> {
    /// Counts what the latest action added against the viewer's share, if the viewer is the seat
    /// that sent it. What a correction enters again is not counted twice.
    pub(super) fn charge(&mut self, added: Added) {
        if let (Viewer::Seat(_), Some((_, origin))) = (self.viewer, self.origin)
            && origin.viewer() == self.viewer
            && origin.replaces.is_none()
        {
            self.added_by_viewer.events += added.events;
            self.added_by_viewer.cards += added.cards;
        }
    }

    /// Refuses an action whose events, which are already applied, leave the match too large.
    pub(super) fn check_limits(&self, role: Role, is_play: bool, added: Added) -> Verdict {
        let most_events = match role {
            _ if is_play => MAX_EVENTS,
            Role::Entrant | Role::Viewer | Role::Seat => MAX_EVENTS,
            Role::Scorer => MAX_EVENTS + RESERVE,
            Role::Judge | Role::Organiser | Role::Host | Role::Admin => MAX_EVENTS + 2 * RESERVE,
        };
        // The seats together get half of each limit.
        let shares = 2 * usize::from(self.setup.seats);
        let Added { events, cards } = self.added_by_viewer;
        let fault = if self.head.seq as usize > most_events {
            "The match has reached 100,000 events."
        } else if added.cards > 0 && self.cards.count() > MAX_CARDS {
            "The match has reached 2,000 different cards."
        } else if is_play && events > MAX_EVENTS / shares {
            "This seat has used its share of the match's events. Staff can go on recording."
        } else if events > MAX_EVENTS / shares + RESERVE / shares {
            "This seat has used its share of the match's events."
        } else if added.cards > 0 && cards > MAX_CARDS / shares {
            "This seat has named its share of different cards. Staff can go on recording."
        } else {
            return Ok(());
        };
        Err(Refusal::impossible(rules::LENGTH, fault))
    }
}
