//! Corrects an entry, and who the entrant is.
//!
//! A correction always changes what this tournament calls the entrant. It changes the person's own
//! record only if this tournament added them and they have played nowhere else.

use matchbook_domain::tournament::{Division, EntrantId, Entry};

use super::registration::Details;
use super::transaction::TournamentTransaction;
use crate::problem::{ERASED, Problem, Result};
use crate::service::people::{self, Newcomer};
use crate::store::entrants::{self, EnteredAs};
use crate::store::players::{self, Player};
use crate::store::{aliases, bindings, identity};

/// What `change_entry` was sent.
pub(super) struct EntryChange {
    pub details: Details,
    pub division: Option<Division>,
    pub late: Option<bool>,
    pub earned_byes: Option<u8>,
}

impl TournamentTransaction<'_> {
    pub async fn change_entry(&mut self, id: EntrantId, sent: EntryChange) -> Result<()> {
        let before = self.draft.known(id)?.entry;
        let details = sent.details.checked()?;
        players::lock(&mut self.db).await?;
        let (mut player, entered_as) = entrants::find(&mut *self.db, self.listing.id, id).await?;
        let has_details = details != Details::default();
        if has_details {
            player = self.correct_person(id, player, entered_as, &details).await?;
        }

        let by_age = details.birth_year.map(|year| Division::of(year.into(), self.listing.date));
        let after = Entry {
            division: sent.division.or(by_age).unwrap_or(before.division),
            late: sent.late.unwrap_or(before.late),
            earned_byes: sent.earned_byes.unwrap_or(before.earned_byes),
            ..before
        };
        let moves = after.division != before.division;
        if moves && !player.erased {
            self.division_for(&player, Some(after.division), details.birth_year)?;
        }
        // Names are outside the chain, so a finished or imported event can still correct them.
        if has_details && after == before && self.draft.run_here().is_err() {
            return Ok(());
        }
        self.draft.change_entry(id, |entry| *entry = after).map_err(|refusal| {
            let mut problem = Problem::from(refusal);
            if moves && sent.division.is_none() {
                problem.detail += " To correct only the birth year, keep their present division.";
            }
            problem
        })
    }

    /// Gives the person who the entrant now is.
    async fn correct_person(
        &mut self,
        entrant: EntrantId,
        mut player: Player,
        before: EnteredAs,
        details: &Details,
    ) -> Result<Player> {
        let Details { name, birth_year, external_id } = details.clone();
        if identity::lock(&mut self.db, &[player.id]).await? != [false] {
            return Err(ERASED.because("This entrant has been erased."));
        }
        let is_own = identity::is_only_in(&mut self.db, player.id, self.listing.id).await?;
        if is_own {
            identity::correct(&mut self.db, player.id, name.as_deref(), birth_year.map(Some))
                .await?;
        }
        let after = EnteredAs {
            name: name.or(before.name),
            external_id: external_id.or(before.external_id.clone()),
        };
        if let Some(id) = &after.external_id
            && after.external_id != before.external_id
        {
            self.draft.run_here()?;
            let name = after.name.clone().unwrap_or_else(|| player.name.clone());
            // If the entry moves to a new record, a child must stay masked there.
            let birth_year = birth_year.or(player.birth_year.filter(|_| player.is_child()));
            let newcomer = Newcomer { name: &name, birth_year, added_by: Some(self.listing.id) };
            let old_id = before.external_id.as_ref();
            player = self.change_id(entrant, player, is_own, old_id, id, newcomer).await?;
        }
        players::raise_birth_year(&mut self.db, player.id, birth_year).await?;
        entrants::set_entered_as(&mut self.db, self.listing.id, entrant, &after).await?;
        Ok(player)
    }

    /// Gives the entry, with its matches, to the person whom `id` names.
    async fn change_id(
        &mut self,
        entrant: EntrantId,
        player: Player,
        is_own: bool,
        old_id: Option<&String>,
        id: &str,
        newcomer: Newcomer<'_>,
    ) -> Result<Player> {
        let (tournament, kind) = (self.listing.id, self.listing.ruleset.game());
        let ids = aliases::of(&mut self.db, kind, player.id).await?;
        if ids.iter().any(|known| known == id) {
            return Ok(player);
        }
        if is_own {
            aliases::remove(&mut self.db, kind, player.id).await?;
        }
        if aliases::find(&mut self.db, kind, id).await?.is_none() {
            if is_own {
                aliases::add(&mut self.db, kind, id, player.id).await?;
            }
            // Only someone who was found by the wrong id can be the wrong person.
            if is_own || !old_id.is_some_and(|old| ids.contains(old)) {
                return Ok(player);
            }
        }
        let right = people::by_id(&mut self.db, kind, id, newcomer).await?;
        if identity::lock(&mut self.db, &[right.id]).await? != [false] {
            return Err(ERASED.because("That id is of a player who has been erased."));
        }
        self.check_not_entered(right.id).await?;
        if is_own {
            identity::merge(&mut self.db, &self.service.signer, right.id, player.id).await?;
        } else {
            identity::move_entry(&mut self.db, tournament, player.id, right.id).await?;
            let binding = bindings::bind_entrant(&mut self.db, right.id).await?;
            self.draft.reassign(entrant, binding)?;
        }
        Ok(right)
    }
}
