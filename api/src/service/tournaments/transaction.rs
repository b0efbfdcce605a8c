//! One change to a tournament: a transaction that locks its head and collects its next events.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use matchbook_domain::tournament::{Envelope, Event, Settings, Signatory, Stage, TournamentEdit};
use matchbook_domain::{AnyCatalogue, Decided, Digest, Head, Opening, Seat, Sender, Verdict};
use sqlx::{Postgres, Transaction};
use uuid::Uuid;

use super::{Seqs, results};
use crate::access::Grant;
use crate::problem::{Problem, Result, STALE};
use crate::service::{Service, now, sender};
use crate::store;
use crate::store::idempotency::Key;
use crate::store::streams::{self, Append};
use crate::store::tournaments::{self, Listing};

pub(super) struct TournamentTransaction<'a> {
    pub service: &'a Service,
    pub db: Transaction<'static, Postgres>,
    pub grant: Grant,
    pub at: DateTime<Utc>,
    /// The tournament's row as it was before this change.
    pub listing: Listing,
    pub draft: TournamentEdit,
    pub catalogue: Arc<dyn AnyCatalogue>,
    /// The new position of each match that was appended to, for waking live streams after commit.
    pub moved: Vec<(Uuid, u32)>,
    /// The matches whose latest result is unknown, because their record is damaged.
    pub damaged: Vec<Uuid>,
}

fn signatory(grant: Grant) -> Option<Signatory> {
    Some(Signatory { role: grant.role, token: grant.id })
}

impl<'a> TournamentTransaction<'a> {
    pub async fn create(
        service: &'a Service,
        grant: Grant,
        listing: Listing,
        settings: Settings,
    ) -> Result<Self> {
        let catalogue = service.catalogue(listing.ruleset, Some(settings.catalogue)).await?;
        let at = now();
        let draft = TournamentEdit::open(listing.id, settings, at, signatory(grant), Uuid::now_v7)?;
        let mut db = store::begin(&service.pool).await?;
        tournaments::create(&mut db, &listing).await?;
        let (moved, damaged) = Default::default();
        let transaction =
            Self { service, db, grant, at, listing, draft, catalogue, moved, damaged };
        transaction.check_settings()?;
        Ok(transaction)
    }

    /// Locks the tournament's head, records the match results that its stream still lacks, and
    /// acts on them.
    pub async fn open(service: &'a Service, grant: Grant, id: Uuid) -> Result<Self> {
        // Load the catalogue first. A transaction that waits for a second connection could deadlock
        // the pool.
        let listing = service.listing(id).await?;
        let state =
            service.replay_tournament(&mut *store::acquire(&service.pool).await?, &listing).await?;
        let catalogue = service.catalogue(listing.ruleset, Some(state.settings.catalogue)).await?;

        let mut db = store::begin(&service.pool).await?;
        streams::lock(&mut db, id).await?;
        let listing = tournaments::find(&mut *db, id).await?.unwrap_or(listing);
        let state = (*service.replay_tournament(&mut db, &listing).await?).clone();
        let at = now();
        let draft = TournamentEdit::new(state, at, signatory(grant), Uuid::now_v7);
        let (moved, damaged) = Default::default();
        let mut transaction =
            Self { service, db, grant, at, listing, draft, catalogue, moved, damaged };
        transaction.record_results().await?;
        transaction.follow_results().await?;
        Ok(transaction)
    }

    pub async fn record_results(&mut self) -> Result<()> {
        let queued = tournaments::queued_matches(&mut *self.db, self.listing.id).await?;
        let replayed = results::replay(&mut self.db, &self.draft, queued).await?;
        for recorded in replayed.results {
            self.draft.record(recorded);
        }
        self.damaged = replayed.damaged;
        Ok(())
    }

    /// Refuses the change if staff have acted since `expected`. Match results arrive all the time,
    /// so they do not count.
    pub async fn check_expected(&mut self, expected: u32) -> Result<()> {
        let Listing { id, head: Head { seq, .. }, .. } = self.listing;
        let since = streams::events(&mut *self.db, id, expected.saturating_add(1)..=seq).await?;
        let is_result = |body| {
            serde_json::from_str(body)
                .is_ok_and(|e: Envelope| matches!(e.data, Event::MatchRecorded(_)))
        };
        if expected <= seq && since.iter().all(|event| is_result(&event.body)) {
            return Ok(());
        }
        let stale = STALE.because(format!("The tournament is at event {seq}, not {expected}."));
        Err(Problem { seq: Some(seq), ..stale })
    }

    /// Tries to open each kind of match, so that bad settings are refused now and not at pairing.
    pub fn check_settings(&self) -> Verdict {
        let sizes = (2..=self.draft.settings.table_size).rev();
        let mut kinds = sizes.flat_map(|seats| [(seats, Stage::Swiss), (seats, Stage::Cut)]);
        kinds.try_for_each(|(seats, stage)| self.opening(Uuid::nil(), seats, stage, None).map(drop))
    }

    /// A match's first event, not yet stored.
    pub fn opening(
        &self,
        id: Uuid,
        seats: u8,
        stage: Stage,
        binding: Option<Digest>,
    ) -> Verdict<Decided> {
        let settings = &self.draft.settings;
        let opening = Opening {
            seats,
            best_of: settings.best_of(stage),
            options: settings.options.clone(),
            higher_seed: (stage == Stage::Cut)
                .then(|| self.draft.higher_seed(id).unwrap_or(Seat(0))),
            binding,
        };
        self.sending(false, |sender| self.listing.ruleset.open(id, &opening, sender))
    }

    pub fn sending<T>(&self, flag: bool, send: impl FnOnce(&mut Sender) -> T) -> T {
        let entropy = &mut rand::rng();
        send(&mut Sender { flag, ..sender(self.grant, self.at, &*self.catalogue, entropy) })
    }

    /// The events that were stored. `None` if the token is revoked or the key used.
    pub async fn commit(self, key: Option<Key>) -> Result<Option<Seqs>> {
        let Self { service, mut db, grant, at, listing, draft, moved, .. } = self;
        let (stream, from) = (listing.id, listing.head);
        let (state, events) = draft.seal();
        let append = Append { stream, from, events, at, token: grant.id, key };
        if !streams::append_one(&mut *db, &append).await? {
            return Ok(None);
        }
        if state.is_finished != listing.is_finished {
            tournaments::set_finished(&mut db, stream, state.is_finished).await?;
        }
        store::commit(db).await?;
        service.tournaments.insert(stream, Arc::new(state));
        service.watch.wake(stream);
        moved.into_iter().for_each(|(id, seq)| service.watch.moved(id, seq));
        Ok(Some(from.seq + 1..=append.to().seq))
    }
}
