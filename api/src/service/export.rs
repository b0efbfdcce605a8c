//! Signs exports.

use std::sync::Arc;

use matchbook_domain::Viewer;
use matchbook_domain::export::{self, CheckedChain, Flaw, Writer};
use matchbook_domain::tournament::Recorded;
use uuid::Uuid;

use super::{Reading, Service, blocking_for, outliving};
use crate::access::Caller;
use crate::problem::{MOVES_NOT_PUBLIC, Problem, Result};
use crate::store::streams;

impl Service {
    pub async fn export_match(&self, reading: &Reading) -> Result<String> {
        self.match_section(reading, None).await
    }

    /// Signs a match's section, unless its replay contradicts what its tournament has `recorded`.
    async fn match_section(
        &self,
        reading: &Reading,
        recorded: Option<Arc<Recorded>>,
    ) -> Result<String> {
        let Reading { ref header, viewer, horizon, .. } = *reading;
        let (id, is_cut) = (header.id, horizon < header.head.seq);
        let (signer, epoch) = (self.signer.clone(), self.epoch);
        self.with_events(reading, 1..=horizon, move |events| {
            // If events are missing, signing the rest would make a shortened log look genuine.
            if events.len() != horizon as usize {
                return Err(Problem::internal(format!("match {id} has lost events")));
            }
            let unsound = |flaw: Flaw| Problem::internal(format!("match {id}: {flaw}"));
            if let Some(recorded) = recorded {
                let log = CheckedChain { stream: id, events: &events, epoch };
                export::check_recorded(log, Viewer::Public, &recorded).map_err(unsound)?;
            }
            export::write_match(Writer { signer: &signer, epoch }, id, viewer, events, is_cut)
                .map_err(unsound)
        })
        .await
    }

    /// The tournament's section, and then each match as the caller may see it.
    pub async fn export_tournament(
        self: Arc<Self>,
        caller: Caller,
        id: Uuid,
        viewer: Option<Viewer>,
    ) -> Result<String> {
        let service = self.clone();
        outliving(async move { service.record_queued(id).await }).await?;
        let head = self.listing(id).await?.head;
        let events = streams::events(&self.pool, id, 1..=head.seq).await?;
        let service = self.clone();
        let (mut text, tournament) = blocking_for(events.len(), move || {
            export::write_tournament(service.writer(), id, &events)
                .map_err(|flaw| Problem::internal(format!("tournament {id}: {flaw}")))
        })
        .await?;
        if tournament.head != head {
            return Err(Problem::internal(format!("tournament {id} has lost events")));
        }
        for id in tournament.matches() {
            let reading = self.reading(caller, id, viewer).await?;
            let recorded = tournament.recorded.get(&id);
            if recorded.is_some_and(|recorded| recorded.seq > reading.horizon) {
                let cause = format!("An export holds every match's log, and {id} is not public.");
                return Err(MOVES_NOT_PUBLIC.because(cause));
            }
            text += &self.match_section(&reading, recorded.cloned()).await?;
        }
        Ok(text)
    }

    pub(super) fn writer(&self) -> Writer<'_> {
        Writer { signer: &self.signer, epoch: self.epoch }
    }
}
