//! Signs exports.

use matchbook_domain::record::export::{self, Writer};

use super::{Reading, Service};
use crate::problem::{Problem, Result};
use crate::store::streams;

impl Service {
    pub async fn export_match(&self, reading: &Reading) -> Result<String> {
        let Reading { sheet, viewer, horizon, .. } = reading;
        let events = streams::events(&self.pool, sheet.id, 1..=*horizon).await?;
        // Signing what is left would vouch for a log that has lost its end.
        if events.len() != *horizon as usize {
            return Err(Problem::internal(format!("match {} has lost events", sheet.id)));
        }
        export::write_match(self.writer(), sheet.id, *viewer, events, *horizon < sheet.head.seq)
            .map_err(|flaw| Problem::internal(format!("match {}: {flaw}", sheet.id)))
    }

    pub(super) fn writer(&self) -> Writer<'_> {
        Writer { signer: &self.signer, epoch: self.epoch }
    }
}
