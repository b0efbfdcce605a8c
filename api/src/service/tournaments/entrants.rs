//! Reads the names and deck lists that are kept outside a tournament's events.

use std::collections::HashMap;

use matchbook_domain::tournament::EntrantId;
use uuid::Uuid;

use crate::problem::Result;
use crate::service::Service;
use crate::store::entrants::{self, Person};
use crate::store::tournaments::Listing;

impl Service {
    /// Who the `wanted` entrants are. Children's names are still masked.
    pub async fn entrants(
        &self,
        listing: &Listing,
        wanted: &[EntrantId],
    ) -> Result<HashMap<EntrantId, Person>> {
        Ok(entrants::people(&self.pool, listing.id, Some(wanted)).await?)
    }

    /// The text of those of the `notes` that have not been erased.
    pub async fn deck_lists(&self, notes: &[Uuid]) -> Result<HashMap<Uuid, String>> {
        Ok(entrants::deck_lists(&self.pool, notes).await?)
    }
}
