//! Checks a stream against earlier receipts and recorded heads.

use matchbook_core::{Head, Receipt, Stored};
use uuid::Uuid;

use super::Flaw;

/// A stream's events from the first, whose chain has been checked.
#[derive(Clone, Copy)]
pub struct CheckedChain<'a> {
    pub stream: Uuid,
    pub events: &'a [Stored],
    /// The epoch of the database that the events were read from.
    pub epoch: u32,
}

impl CheckedChain<'_> {
    /// Requires the stream to have had this hash at this position. `witness` names who says so.
    pub fn holds(&self, head: Head, witness: &str) -> Result<(), Flaw> {
        let seq = head.seq;
        let reached = self.events[..self.events.len().min(seq as usize)].last();
        let reached = reached.map_or(Head::genesis(self.stream), Stored::head);
        if reached.seq < seq {
            let cause = format!("the log was cut short: {witness} is for event {seq}");
            return Err(Flaw::in_event(reached.seq + 1, cause));
        }
        if reached != head {
            let cause = format!("it or an earlier event was rewritten: {witness} has another hash");
            return Err(Flaw::in_event(seq, cause));
        }
        Ok(())
    }

    pub fn honours(&self, receipt: &Receipt) -> Result<(), Flaw> {
        let Receipt { seq, hash, epoch, .. } = *receipt;
        self.holds(Head { seq, hash }, "the receipt").map_err(|mut flaw| {
            if epoch < self.epoch {
                flaw.cause +=
                    ", and is of an earlier epoch, so a copy may have been put back since";
            }
            flaw
        })
    }
}
