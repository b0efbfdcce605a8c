//! Finds matches, and changes what is kept about them outside their events.

use matchbook_domain::Seat;
use uuid::Uuid;

use super::Service;
use crate::access::Visibility;
use crate::problem::{ERASED, Problem, Result, UNKNOWN_REFERENCE};
use crate::store::matches::{self, MatchHeader};

impl Service {
    pub async fn match_header(&self, id: Uuid) -> Result<MatchHeader> {
        self.find_match_header(id).await?.ok_or_else(|| Problem::not_found("match"))
    }

    /// For a match that a body or a query names, rather than the path.
    pub async fn named_match_header(&self, id: Uuid) -> Result<MatchHeader> {
        let header = self.find_match_header(id).await?;
        header.ok_or_else(|| UNKNOWN_REFERENCE.because(format!("There is no match {id}.")))
    }

    pub async fn find_match_header(&self, id: Uuid) -> Result<Option<MatchHeader>> {
        Ok(matches::header(&self.pool, id).await?)
    }

    /// The headers of those matches that exist, in the order given.
    pub async fn match_headers(&self, ids: &[Uuid]) -> Result<Vec<MatchHeader>> {
        Ok(matches::headers(&self.pool, ids).await?)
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
