//! Lists penalties, and the calls for a judge.

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::Service;
use crate::access::Scope;
use crate::problem::Result;
use crate::store::penalties_and_calls::{self, Call, Elsewhere, PenaltyRecord};
use crate::store::tournaments::{self, Listing, ReportedPenalty};

impl Service {
    /// The open or the settled calls within `scope`, newest first. `after` is a call's time, match
    /// and position.
    pub async fn calls(
        &self,
        scope: Scope,
        open: bool,
        after: Option<(DateTime<Utc>, Uuid, u32)>,
        limit: u32,
    ) -> Result<Vec<Call>> {
        Ok(penalties_and_calls::calls(&self.pool, scope, open, after, limit.into()).await?)
    }

    /// The penalties of a match, and those that its players were given `elsewhere`, oldest first.
    pub async fn penalties(&self, id: Uuid, elsewhere: Elsewhere) -> Result<Vec<PenaltyRecord>> {
        Ok(penalties_and_calls::penalties(&self.pool, id, elsewhere).await?)
    }

    /// A tournament's penalties that have not been overturned, oldest first.
    pub async fn penalty_report(&self, listing: &Listing) -> Result<Vec<ReportedPenalty>> {
        Ok(tournaments::penalties(&self.pool, listing.id, listing.ruleset.game()).await?)
    }
}
