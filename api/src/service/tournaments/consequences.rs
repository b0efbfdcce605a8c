//! Takes back what followed from a result or a ruling that no longer stands.

use std::collections::HashSet;

use chrono::{DateTime, Utc};
use matchbook_domain::tournament::{EntrantId, Format, Round};
use matchbook_domain::{
    Correction, CorrectionKind, EventView, MatchEvent, Mending, ReviewOutcome, Scope, Viewer,
};
use uuid::Uuid;

use super::results;
use super::transaction::TournamentTransaction;
use crate::access::Grant;
use crate::problem::Result;
use crate::store::{entrants, rulings};

impl TournamentTransaction<'_> {
    /// The service does this itself, so it is not held to the sender's role or signed by them.
    pub async fn follow_results(&mut self) -> Result<()> {
        if self.draft.settings.format == Format::Tom {
            return Ok(());
        }
        let grant = std::mem::replace(&mut self.grant, Grant::ADMIN);
        let by = self.draft.sign_as(None);
        self.lift_disqualifications().await?;
        for round in self.draft.conflicting_rounds() {
            let in_play = self.in_play_in([&*round]).await?;
            self.draft.redraw_if_unstarted(&round, &in_play);
        }
        self.settle_tables(&mut Default::default()).await?;
        self.grant = grant;
        self.draft.sign_as(by);
        Ok(())
    }

    /// Locks the matches of these rounds, and gives those in which moves have been recorded.
    pub async fn in_play_in(
        &mut self,
        rounds: impl IntoIterator<Item = &Round>,
    ) -> Result<HashSet<Uuid>> {
        let tables = rounds.into_iter().flat_map(|round| &round.pairings.tables);
        let matches = tables.map(|table| table.r#match).collect();
        self.in_play(matches).await
    }

    /// Brings back each entrant whose last Disqualification penalty was overturned after they were
    /// disqualified. Someone disqualified after the review is out for another reason.
    async fn lift_disqualifications(&mut self) -> Result<()> {
        if !self.draft.entrants.iter().any(|entrant| entrant.participation.is_disqualified()) {
            return Ok(());
        }
        let id = self.listing.id;
        let overturned = rulings::overturned_disqualifications(&mut *self.db, id).await?;
        let standing = entrants::disqualified_by_ruling(&mut *self.db, id).await?;
        for (entrant, ruled_in, seq) in overturned {
            let since = self.draft.disqualified_at(entrant);
            let Some(since) = since.filter(|_| !standing.contains(&entrant)) else { continue };
            let overturns = |event: &EventView| {
                matches!(
                    event.record.as_deref(),
                    Some(&MatchEvent::Reviewed { ruling, outcome: ReviewOutcome::Overturned, .. })
                        if ruling == seq
                )
            };
            if self.events_of(ruled_in).await?.iter().any(|it| it.at > since && overturns(it)) {
                self.undo_forfeit(entrant, since).await?;
                self.draft.lift_disqualification(entrant);
            }
        }
        Ok(())
    }

    /// Strikes the loss that `disqualify` entered at this time, unless the match has moved on.
    async fn undo_forfeit(&mut self, entrant: EntrantId, at: DateTime<Utc>) -> Result<()> {
        let theirs = self.draft.tables().filter(|(_, table)| table.seats.contains(&entrant));
        for id in theirs.map(|(_, table)| table.r#match).collect::<Vec<_>>() {
            let Some(state) = self.hold_if_sound(id).await? else { continue };
            let events = self.events_of(id).await?;
            let last = events.iter().find(|it| it.seq == state.table_seq() && it.at == at);
            let Some(seq) = last.map(|event| event.action_seq) else { continue };
            let is_forfeit = |event: &EventView| match event.record.as_deref() {
                Some(MatchEvent::MatchEnded { result }) => result.reason == "penalty",
                Some(MatchEvent::Conceded { scope, .. }) => *scope == Scope::Match,
                _ => false,
            };
            let summary = state.summary();
            let is_amended = summary.result != summary.played_result;
            if !is_amended && events.iter().any(|it| it.action_seq == seq && is_forfeit(it)) {
                let kind = CorrectionKind::Undo;
                let undo = Correction { kind, seq: Some(seq), to: None, actions: vec![] };
                let why = "The ruling that this loss followed from was overturned.";
                match self.mend(id, &*state, Mending::Correction(undo), why).await {
                    // A refusal must not stop the tournament. A judge can still amend the result.
                    Err(problem) if problem.status == 422 => {
                        tracing::warn!(%id, %problem, "a disqualified player's loss stays");
                    }
                    other => other?,
                }
            }
        }
        self.record_results().await
    }

    /// A damaged match has none, since every change to its tournament comes this way.
    async fn events_of(&mut self, id: Uuid) -> Result<Vec<EventView>> {
        let stored = results::readable_logs(&mut self.db, &[id]).await?.remove(&id);
        let narrate = |stored: Vec<_>| {
            self.listing.ruleset.narrate(id, Viewer::Public, &stored, 1..=u32::MAX, &[]).ok()
        };
        Ok(stored.and_then(narrate).map(|(_, events)| events).unwrap_or_default())
    }
}
