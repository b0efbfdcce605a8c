//! Finds matches, and changes what is kept about them outside their events.

use matchbook_domain::record::Seat;
use uuid::Uuid;

use super::Service;
use crate::access::Visibility;
use crate::problem::{ERASED, Problem, Result, UNKNOWN_REFERENCE};
use crate::store::matches::{self, Sheet};

impl Service {
    pub async fn sheet(&self, id: Uuid) -> Result<Sheet> {
        self.find_sheet(id).await?.ok_or_else(|| Problem::not_found("match"))
    }

    /// For a match that a body or a query names, rather than the path.
    pub async fn named_sheet(&self, id: Uuid) -> Result<Sheet> {
        let sheet = self.find_sheet(id).await?;
        sheet.ok_or_else(|| UNKNOWN_REFERENCE.because(format!("There is no match {id}.")))
    }

    pub async fn find_sheet(&self, id: Uuid) -> Result<Option<Sheet>> {
        Ok(matches::sheet(&self.pool, id).await?)
    }

    /// The sheets of those matches that exist, in the order given.
    pub async fn sheets(&self, ids: &[Uuid]) -> Result<Vec<Sheet>> {
        Ok(matches::sheets(&self.pool, ids).await?)
    }

    pub async fn newest_matches(&self, after: Option<Uuid>, limit: u32) -> Result<Vec<Sheet>> {
        self.sheets(&matches::newest(&self.pool, after, limit.into()).await?).await
    }

    pub async fn set_visibility(&self, id: Uuid, visibility: Visibility) -> Result<()> {
        Ok(matches::set_visibility(&self.pool, id, visibility).await?)
    }

    /// Names a seat's deck, or with `None` removes the name.
    pub async fn name_deck(&self, id: Uuid, seat: Seat, name: Option<&str>) -> Result<()> {
        if !matches::set_deck(&self.pool, id, seat, name).await? {
            return Err(ERASED.because("This seat's player has been erased."));
        }
        Ok(())
    }
}
