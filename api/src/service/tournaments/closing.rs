//! Closes a table to its seats and scorers once the tournament has moved on from it.

use matchbook_domain::Role;
use matchbook_domain::tournament::Tournament;
use uuid::Uuid;

use crate::access::Grant;
use crate::problem::{FORBIDDEN, Result};
use crate::service::Service;
use crate::store;

impl Service {
    /// Refuses a change to the match `id` if it takes a judge and the sender is none. If the answer
    /// depended on the tournament, it gives that tournament and the position that was checked.
    pub(in crate::service) async fn check_table_is_open(
        &self,
        grant: Grant,
        tournament: Option<Uuid>,
        id: Uuid,
    ) -> Result<Option<(Uuid, u32)>> {
        let Some(tournament) = tournament.filter(|_| grant.role < Role::Judge) else {
            return Ok(None);
        };
        let listing = self.listing(tournament).await?;
        let mut db = store::acquire(&self.pool).await?;
        let state = self.replay_tournament(&mut db, &listing).await?;
        check_open(grant, &state, id)?;
        Ok(Some((tournament, state.head.seq)))
    }
}

/// Only a judge changes a match of a finished tournament, or one that is two rounds back
/// (Tournament Rules Handbook 5.3.1.1).
pub(super) fn check_open(grant: Grant, tournament: &Tournament, id: Uuid) -> Result<()> {
    let is_two_rounds_back = || {
        tournament.tables().find(|(_, table)| table.r#match == id).is_some_and(|(round, _)| {
            let latest = tournament.rounds_of(round.pod).next_back();
            latest.is_some_and(|latest| latest.number.saturating_sub(round.number) >= 2)
        })
    };
    let cause = match grant.role {
        Role::Judge | Role::Organiser | Role::Host | Role::Admin => return Ok(()),
        _ if tournament.is_finished => "The tournament has finished",
        _ if is_two_rounds_back() => "Two more rounds have been paired since this match",
        _ => return Ok(()),
    };
    Err(FORBIDDEN.because(format!("{cause}, so only a judge can change its play or result.")))
}
