//! Tournaments. A change locks the tournament's head, and commits in one transaction with the
//! matches that it opens or closes.

mod action;
mod clock;
mod closing;
mod consequences;
mod correction;
mod decks;
mod entrants;
mod feed;
mod import;
mod recognition;
mod registration;
mod results;
pub(super) mod roster;
pub(super) mod self_service;
pub(super) mod sign_ups;
mod tables;
mod transaction;

use std::sync::Arc;

use matchbook_domain::tournament::{Envelope, Settings, Tournament};
use matchbook_domain::{Digest, Head, Receipt, Role, Stored};
use serde::Serialize;
use serde_json::Value;
use sqlx::PgConnection;
use utoipa::ToSchema;
use uuid::Uuid;

pub use self::action::TournamentAction;
pub use self::decks::SaltedList;
pub(super) use self::feed::Feeds;
pub use self::feed::Listener;
pub use self::import::TdfImport;
use self::transaction::TournamentTransaction;
use super::{Service, apart, blocking_for, outliving};
use crate::access::{Caller, Grant, Scope};
use crate::problem::{ListProblem, Problem, Result, UNAUTHENTICATED, UNKNOWN_REFERENCE};
use crate::store;
use crate::store::idempotency::{Key, Used};
use crate::store::streams;
use crate::store::tournaments::{self, Listing, ListingChange};

/// A tournament with every result that has been acknowledged.
pub struct Current {
    pub listing: Listing,
    pub state: Arc<Tournament>,
}

/// A request to change a tournament.
pub struct TournamentActions {
    pub actions: Vec<TournamentAction>,
    pub expected_seq: Option<u32>,
    pub key: Option<Key>,
}

/// One stored fact about a tournament.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TournamentEventView)]
pub struct TournamentEvent {
    /// That of `data`.
    #[serde(rename = "type")]
    kind: String,
    #[serde(flatten)]
    pub envelope: Envelope,
    pub hash: Digest,
}

/// What a tournament's actions gave.
#[derive(Debug, Serialize, ToSchema)]
pub struct TournamentAppended {
    pub seq: u32,
    /// With any results that the stream noted on the way.
    pub events: Vec<TournamentEvent>,
    pub receipt: Receipt,
    /// All that the deck check finds in the lists that were registered.
    pub deck_problems: Vec<ListProblem>,
}

impl Service {
    pub async fn listing(&self, id: Uuid) -> Result<Listing> {
        tournaments::find(&self.pool, id).await?.ok_or_else(|| Problem::not_found("tournament"))
    }

    /// The scope of a tournament. One that does not exist has no host.
    pub async fn scope_of(&self, id: Uuid) -> Result<Scope> {
        let host = tournaments::find(&self.pool, id).await?.and_then(|listing| listing.host);
        Ok(Scope { r#match: None, tournament: Some(id), host })
    }

    /// The tournaments that a host has opened.
    pub async fn hosted(&self, grant: Grant) -> Result<Vec<Uuid>> {
        Ok(store::hosts::tournaments(&self.pool, grant.host).await?)
    }

    /// For a tournament that a body or a query names, rather than the path.
    pub async fn named_listing(&self, id: Uuid) -> Result<Listing> {
        let listing = tournaments::find(&self.pool, id).await?;
        listing.ok_or_else(|| UNKNOWN_REFERENCE.because(format!("There is no tournament {id}.")))
    }

    pub async fn latest_tournaments(
        &self,
        caller: Caller,
        after: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<Listing>> {
        Ok(tournaments::latest(&self.pool, caller, after, limit.into()).await?)
    }

    pub async fn tournament(&self, id: Uuid) -> Result<Current> {
        Ok(self.tournament_with_damage(id).await?.0)
    }

    /// Also gives the matches whose latest result is unknown, because their record is damaged.
    pub async fn tournament_with_damage(&self, id: Uuid) -> Result<(Current, Vec<Uuid>)> {
        let mut db = store::acquire(&self.pool).await?;
        let queued = tournaments::queued_matches(&mut *db, id).await?;
        let listing = tournaments::find(&mut *db, id).await?;
        let listing = listing.ok_or_else(|| Problem::not_found("tournament"))?;
        let mut state = self.replay_tournament(&mut db, &listing).await?;
        let replayed = results::replay(&mut db, &state, queued).await?;
        for recorded in replayed.results {
            Arc::make_mut(&mut state).learn(recorded);
        }
        Ok((Current { listing, state }, replayed.damaged))
    }

    /// The tournament at the listing's head or later. It starts from the cached state, if that is
    /// part of the stored chain.
    async fn replay_tournament(
        &self,
        db: &mut PgConnection,
        listing: &Listing,
    ) -> Result<Arc<Tournament>> {
        let Listing { id, head, .. } = *listing;
        let mut followed = None;
        if let Some(cached) = self.tournaments.get(&id) {
            if cached.head == head {
                return Ok(cached);
            }
            // Another request has cached a later state since the head was read.
            if cached.head.seq > head.seq {
                let since = streams::events(&mut *db, id, head.seq..=cached.head.seq).await?;
                let reached = since.iter().skip(1).fold(head, |head, event| head.then(&event.body));
                if reached == cached.head {
                    return Ok(cached);
                }
            }
            let missed = streams::events(&mut *db, id, cached.head.seq + 1..=head.seq).await?;
            followed = (*cached).clone().follow(&missed).ok().filter(|state| state.head == head);
        }
        let state = Arc::new(match followed {
            Some(state) => state,
            None => {
                let events = streams::events(db, id, 1..=head.seq).await?;
                let replay = move || Tournament::replay(id, &events).map_err(Problem::internal);
                blocking_for(head.seq as usize, replay).await?
            }
        });
        // The head row goes into receipts, so it must be what the events give.
        if state.head != head {
            return Err(Problem::internal(format!("tournament {id} does not end at its head row")));
        }
        self.tournaments.insert(id, state.clone());
        Ok(state)
    }

    /// Opens a tournament, and gives its id.
    pub async fn open_tournament(
        self: Arc<Self>,
        grant: Grant,
        listing: Listing,
        settings: Settings,
        key: Option<Key>,
    ) -> Result<Uuid> {
        outliving(async move {
            if let Some(used) = self.earlier(grant, key.as_ref()).await? {
                return Ok(used.stream);
            }
            let id = listing.id;
            let transaction =
                TournamentTransaction::create(&self, grant, listing, settings).await?;
            match transaction.commit(key.clone()).await? {
                Some(_) => Ok(id),
                None => Ok(self.won_by_retry(grant, key.as_ref()).await?.stream),
            }
        })
        .await
    }

    /// Locks the tournament's head, so that no match is opened with the old visibility meanwhile.
    pub async fn update_tournament(&self, id: Uuid, change: ListingChange) -> Result<()> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = store::begin(&pool).await?;
            streams::lock(&mut db, id).await?;
            tournaments::update(&mut db, id, &change).await?;
            Ok(store::commit(db).await?)
        })
        .await?;
        self.nudge_tournament(id).await;
        Ok(())
    }

    /// Applies actions in order, all or nothing.
    pub async fn act(
        self: Arc<Self>,
        caller: Caller,
        id: Uuid,
        sent: TournamentActions,
    ) -> Result<TournamentAppended> {
        let TournamentActions { actions, expected_seq, key } = sent;
        let listing = self.listing(id).await?;
        let role = actions.iter().map(TournamentAction::role).max().unwrap_or(Role::Organiser);
        let grant = caller.needs(role, listing.scope())?;
        apart(move || async move {
            let decided = async {
                let mut transaction = TournamentTransaction::open(&self, grant, id).await?;
                if let Some(expected) = expected_seq {
                    transaction.check_expected(expected).await?;
                }
                for (index, action) in (0..).zip(actions) {
                    let placed = |problem: Problem| Problem { action: Some(index), ..problem };
                    transaction.act(action).await.map_err(placed)?;
                }
                transaction.follow_results().await?;
                transaction.commit(key.clone()).await
            };
            // A retry that races its first try fails once that try commits. So after a failure the
            // key is looked up again, and the first try's answer is given.
            let used = match self.earlier(grant, key.as_ref()).await? {
                Some(used) => used,
                None => match decided.await {
                    Ok(Some(range)) => {
                        // Correcting a name gives no event.
                        if range.is_empty() {
                            self.nudge_tournament(id).await;
                        }
                        return self.tournament_answer(id, range).await;
                    }
                    Ok(None) => self.won_by_retry(grant, key.as_ref()).await?,
                    Err(problem) => self.earlier(grant, key.as_ref()).await?.ok_or(problem)?,
                },
            };
            // These events were not made by this request, so replay them before signing for them.
            let stored = streams::events(&self.pool, used.stream, 1..=*used.events.end()).await?;
            Tournament::replay(used.stream, &stored).map_err(Problem::internal)?;
            self.tournament_answer(used.stream, used.events).await
        })
        .await
    }

    /// Explains an append that was not stored although the head was locked: either another try used
    /// its key, or its token was revoked.
    async fn won_by_retry(&self, grant: Grant, key: Option<&Key>) -> Result<Used> {
        let used = self.earlier(grant, key).await?;
        used.ok_or_else(|| UNAUTHENTICATED.because("The token has been revoked."))
    }

    async fn tournament_answer(&self, id: Uuid, range: Seqs) -> Result<TournamentAppended> {
        let (first, seq) = range.into_inner();
        // With no new event, the receipt is for the last one before.
        let mut events = self.tournament_events(id, first.min(seq)..=seq).await?;
        let hash = events.last().ok_or_else(|| Problem::internal("an event is lost"))?.hash;
        events.retain(|event| event.envelope.seq >= first);
        let deck_problems = self.deck_problems(id, &events).await?;
        let receipt = self.receipt(id, Head { seq, hash });
        Ok(TournamentAppended { seq, events, receipt, deck_problems })
    }

    pub async fn tournament_events(&self, id: Uuid, range: Seqs) -> Result<Vec<TournamentEvent>> {
        let read = |stored: Stored| {
            let body: Value = serde_json::from_str(&stored.body).map_err(Problem::internal)?;
            let kind = body["data"]["type"].as_str().unwrap_or_default().to_owned();
            let envelope: Envelope = serde_json::from_value(body).map_err(Problem::internal)?;
            let envelope = Envelope { data: envelope.data.for_staff(), ..envelope };
            Ok(TournamentEvent { kind, envelope, hash: stored.hash })
        };
        streams::events(&self.pool, id, range).await?.into_iter().map(read).collect()
    }

    /// Brings a mended match's tournament up to date at once, so that the next read shows all that
    /// follows. If this fails, the queued follow-up does it.
    pub async fn follow_mending(self: Arc<Self>, id: Uuid) {
        if let Err(problem) = outliving(async move { self.record_matches(&[id]).await }).await {
            tracing::warn!(%id, %problem, "the tournament will follow later");
        }
    }

    /// Records the queued results in the tournament of each of these matches. It then fails if one
    /// of them is damaged, so that this one stays queued and counts once it is restored.
    pub(super) async fn record_matches(&self, matches: &[Uuid]) -> Result<()> {
        let mut damaged = Vec::new();
        for id in tournaments::of_matches(&self.pool, matches).await? {
            damaged.extend(self.record_queued(id).await?);
        }
        match damaged.iter().find(|id| matches.contains(id)) {
            Some(id) => Err(Problem::internal(format!("match {id} is damaged"))),
            None => Ok(()),
        }
    }

    /// Gives the queued matches that are damaged.
    pub(super) async fn record_queued(&self, id: Uuid) -> Result<Vec<Uuid>> {
        if tournaments::queued_matches(&self.pool, id).await?.is_empty() {
            return Ok(Vec::new());
        }
        let transaction = TournamentTransaction::open(self, Grant::ADMIN, id).await?;
        let damaged = transaction.damaged.clone();
        transaction.commit(None).await?;
        Ok(damaged)
    }
}

type Seqs = std::ops::RangeInclusive<u32>;
