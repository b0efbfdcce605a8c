//! Works out who a name and a player id are, and enters them. Rosters and sign-ups share this.
//!
//! An id is looked up as `register` does. A name alone is looked up only in the organiser's own
//! events, so nothing is told of anyone else's people.

use matchbook_domain::Role;
use matchbook_domain::tournament::roster::is_same_id;
use matchbook_domain::tournament::{Division, EntrantId};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;
use uuid::Uuid;

use super::registration::Details;
use super::transaction::TournamentTransaction;
use crate::access::Grant;
use crate::problem::{ERASED, ID_MISMATCH, Problem, Result};
use crate::store::namesakes::{self, Namesake};
use crate::store::tournaments::Listing;
use crate::store::{self, aliases, entrants, players};

/// Whether someone is new to the organiser, known from before, or in the tournament already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Familiarity {
    New,
    Known,
    Entered,
}

#[derive(Clone, Copy)]
pub(super) enum Recognised {
    New,
    ById,
    ByName(Uuid),
    Entered(EntrantId),
}

impl Recognised {
    pub fn familiarity(self) -> Familiarity {
        match self {
            Self::New => Familiarity::New,
            Self::ById | Self::ByName(_) => Familiarity::Known,
            Self::Entered(_) => Familiarity::Entered,
        }
    }
}

/// What is said of a refusal that is about one person. Any other fails the whole request.
pub(super) fn objection(problem: Problem) -> Result<String> {
    if problem.status < 500 { Ok(problem.detail) } else { Err(problem) }
}

/// Its refusals hold no name or id, because they are kept with idempotency keys.
pub(super) async fn recognise(
    db: &mut PgConnection,
    listing: &Listing,
    grant: Grant,
    Details { name, birth_year, external_id }: &Details,
) -> Result<Recognised> {
    let name = name.as_deref().unwrap_or_default();
    let by_id = match external_id {
        Some(id) => aliases::find(db, listing.ruleset.game(), id).await?,
        None => None,
    };
    if let Some(player) = &by_id {
        if player.erased {
            return Err(ERASED.because("The player ID is of someone who has been erased."));
        }
        if !player.could_be(name) {
            return Err(ID_MISMATCH.because("The player ID belongs to someone of another name."));
        }
        if let Some(entrant) = entrants::number_of(&mut *db, listing.id, player.id).await? {
            return Ok(Recognised::Entered(entrant));
        }
    }

    let mut same = namesakes::find(&mut *db, listing, grant.role >= Role::Host, name).await?;
    let has_same_id = |it: &Namesake| {
        it.external_id.as_ref().zip(external_id.as_ref()).map(|(a, b)| is_same_id(a, b))
    };
    same.retain(|it| has_same_id(it) != Some(false));
    if let Some(entrant) = same.iter().find_map(|it| it.entrant) {
        return Ok(Recognised::Entered(entrant));
    }
    if by_id.is_some() {
        return Ok(Recognised::ById);
    }
    same.retain(|it| match external_id {
        Some(_) => has_same_id(it).is_some(),
        None => birth_year.zip(it.player.birth_year).is_none_or(|(a, b)| a == b),
    });
    let Some(player) = same.first().map(|it| it.player.id) else { return Ok(Recognised::New) };
    if same.iter().any(|it| it.player.id != player) {
        return Err(ID_MISMATCH.because(
            "Several of your earlier players have this name. Give a player ID, or pick the \
             returning player.",
        ));
    }
    let entered = entrants::number_of(db, listing.id, player).await?;
    Ok(entered.map_or(Recognised::ByName(player), Recognised::Entered))
}

impl TournamentTransaction<'_> {
    /// Enters someone, unless they are entered. A refusal leaves nothing of them behind, so the
    /// transaction can go on.
    pub async fn enter_recognised(
        &mut self,
        who: Recognised,
        details: Details,
        division: Option<Division>,
    ) -> Result<EntrantId> {
        let birth_year = details.birth_year;
        let (player, details) = match who {
            Recognised::Entered(entrant) => return Ok(entrant),
            Recognised::ByName(player) => (Some(player), Details::default()),
            Recognised::New | Recognised::ById => (None, details),
        };
        store::savepoint(&mut self.db).await?;
        if let Some(player) = player {
            players::raise_birth_year(&mut self.db, player, birth_year).await?;
        }
        let is_late = self.draft.tables().next().is_some();
        let entered = self.enter(player, details, division, (is_late, 0)).await;
        store::end_savepoint(&mut self.db, entered.is_ok()).await?;
        entered
    }
}
