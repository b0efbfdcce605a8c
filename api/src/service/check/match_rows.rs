//! Holds a match's rows of `matches` and `seats` to its first event.

use matchbook_domain::Stored;
use matchbook_domain::export::{self, Flaw};
use uuid::Uuid;

use super::{Check, Stop, require};
use crate::store::bindings::{self, MatchFacts};
use crate::store::matches::MatchHeader;
use crate::store::tournaments;

impl Check<'_> {
    pub(super) async fn match_rows(
        &mut self,
        header: &MatchHeader,
        events: &[Stored],
    ) -> Result<(), Stop> {
        match export::binding_of(events) {
            Some(binding) => {
                let facts = bindings::facts(&mut self.snapshot.db, binding).await?;
                let lost = || Flaw::new("the binding of its seats is missing or altered");
                self.compare_match(header, &facts.ok_or_else(lost)?)?;
            }
            None => self.report.unbound.matches += 1,
        }
        // The rest of a tournament's match is compared with that tournament's log.
        if let Some(id) = header.tournament {
            let is_listed = tournaments::find(&mut self.snapshot.db, id).await?.is_some();
            return require(is_listed, || format!("its tournament {id} does not exist"));
        }
        require(!header.void, || "it is void, but no tournament set it aside".into())?;
        require(header.game == header.ruleset.game(), || {
            format!("its row has the game {}, which is not its ruleset's", header.game)
        })
    }

    fn compare_match(&self, header: &MatchHeader, bound: &MatchFacts) -> Result<(), Stop> {
        // A tournament's seats follow its entrants, who can be reassigned, and are compared with them.
        if bound.tournament.is_none() {
            for (seat, (row, player)) in header.seats.iter().zip(&bound.players).enumerate() {
                let due = player.map(|player| self.merges.follow_signed(player)).transpose()?;
                let found = row.as_ref().map(|player| player.id);
                require(found == due, || {
                    format!("seat {seat} has {}, but was opened for {}", name(found), name(due))
                })?;
            }
        }
        require(header.tournament == bound.tournament, || {
            "its row has another tournament than it was opened in".into()
        })?;
        require(header.opened_at == bound.opened_at, || {
            format!("its row has the date {}, in place of {}", header.opened_at, bound.opened_at)
        })?;
        require(header.game == bound.game, || {
            format!("its row has the game {}, in place of {}", header.game, bound.game)
        })
    }
}

fn name(player: Option<Uuid>) -> String {
    player.map_or("nobody".into(), |id| format!("player {id}"))
}
