//! What requests do. `http` calls this layer, and this layer calls `store`.
//!
//! A node holds only caches, and checks them against the database before it refuses or shows
//! anything.

mod append;
mod archetypes;
mod case_file;
mod catalogues;
mod check;
mod export;
mod follow_ups;
mod health;
mod histories;
mod imports;
mod judging;
mod leagues;
mod load;
mod looks;
mod matches;
mod named_decks;
mod notation;
mod open;
mod passages;
mod people;
mod ratings;
mod reading;
mod rebuild;
mod retries;
mod right_of_way;
mod search;
mod shared;
mod signing;
mod spectating;
mod tokens;
mod tournaments;
mod watch;

use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use chrono::{DateTime, SubsecRound, Utc};
use matchbook_domain::tournament::Tournament;
use matchbook_domain::{AnyCatalogue, Digest, Sender, Signer, Viewer};
use quick_cache::sync::Cache;
use rand::Rng;
use sqlx::PgPool;
use tokio::sync::Semaphore;
use tracing::Instrument;
use uuid::Uuid;

pub use self::append::{Appended, Write, WriteKind};
pub use self::case_file::{Case, Source};
use self::catalogues::Catalogues;
pub use self::catalogues::ruleset;
pub use self::check::{Report, Unbound, check_database};
pub use self::health::while_up;
pub use self::imports::{LogDetails, LogImport, LogPlayer};
pub use self::leagues::{Counting, LeagueTable};
use self::load::Live;
use self::looks::RecentLooks;
pub use self::open::{MatchRequest, NewSeat};
pub use self::reading::Reading;
pub use self::rebuild::Rebuilder;
pub use self::right_of_way::give_way;
use self::search::Indexer;
pub use self::search::{CardUse, FieldShare, Matchup, WinRate};
pub use self::spectating::{Spectator, Wish};
pub use self::tokens::TokenRequest;
pub use self::tournaments::roster::RosterReport;
use self::tournaments::self_service::Overviews;
pub use self::tournaments::self_service::{
    EntrantAction, May, OwnList, OwnView, Position, Waiting, disagree,
};
pub use self::tournaments::sign_ups::{
    NewSignUp, SignUpDecision, SignUpLink, SignUpProblem, SignedUp, WaitingSignUp,
};
pub use self::tournaments::{
    Current, Listener, SaltedList, TdfImport, TournamentAction, TournamentActions,
    TournamentAppended, TournamentEvent,
};
pub use self::watch::{Subscription, Watch};
use crate::access::Grant;
use crate::problem::{KEY_REUSED, Problem, Result};
use crate::store::idempotency::{self, Used};
use crate::store::{self, epochs, keys, link};
// The store's types that the service takes and gives, so that its callers need not name the store.
pub use crate::store::sign_ups::SignUpStatus;
pub use crate::store::{
    appender::Appender,
    entrants::Person,
    idempotency::Key,
    leagues::League,
    looks::Look,
    matches::MatchHeader,
    penalties_and_calls::{Call, Elsewhere, PenaltyRecord},
    players::{Particulars, Player},
    ratings::Rated,
    records::{HeadToHead, Selection, Stats},
    search::finding::Search,
    self_service::{ClaimedResult, OwnPenalty, SelfService},
    tokens::Token,
    tournaments::{Listing, ListingChange},
};

const CACHED_MATCHES: usize = 4096;
const BOOKMARKS: usize = 256;
const CACHED_TOURNAMENTS: usize = 256;
const RECENT_LOOKS: usize = 16_384;
const CACHED_GRANTS: usize = 16_384;
const FEW_EVENTS: usize = 200;

pub struct Service {
    pool: PgPool,
    pub watch: Arc<Watch>,
    signer: Arc<Signer>,
    epoch: u32,
    admin_token: Digest,
    grants: Cache<Digest, Grant>,
    matches: Cache<(Uuid, Viewer), Live>,
    bookmarks: passages::Bookmarks,
    tournaments: Cache<Uuid, Arc<Tournament>>,
    feeds: tournaments::Feeds,
    match_feeds: spectating::Feeds,
    /// A turn for each core but one, for replays by those who have no part in the match.
    onlookers: Arc<Semaphore>,
    overviews: Overviews,
    recent_looks: RecentLooks,
    catalogues: Catalogues,
    indexer: Arc<Indexer>,
}

impl Service {
    /// Migrates the database at `url`. `patience` bounds the wait for a connection, and for a lock.
    /// `new_epoch` is for a database that may have been put back from a copy.
    pub async fn start(
        url: &str,
        patience: Duration,
        signer: Signer,
        admin_token: &str,
        new_epoch: bool,
    ) -> anyhow::Result<Self> {
        let pool = store::connect(url, patience).await?;
        if new_epoch {
            epochs::begin(&pool).await?;
        }
        if keys::register(&pool, signer.key()).await? {
            tracing::warn!(
                "this signing key is new to the database: unless it was rotated, stop this node \
                 and give it the others' signing-key and admin-token"
            );
        }
        archetypes::adopt_built_in(&pool).await?;
        link::start_pulse(&pool);
        Ok(Self {
            watch: Watch::start(&pool),
            signer: Arc::new(signer),
            epoch: store::epoch(&pool).await?,
            admin_token: Digest::of(admin_token.as_bytes()),
            grants: Cache::new(CACHED_GRANTS),
            matches: Cache::new(CACHED_MATCHES),
            bookmarks: Cache::new(BOOKMARKS),
            tournaments: Cache::new(CACHED_TOURNAMENTS),
            feeds: tournaments::Feeds::default(),
            match_feeds: spectating::Feeds::default(),
            onlookers: Arc::new(Semaphore::new((available_parallelism()?.get() - 1).max(1))),
            overviews: Overviews::default(),
            recent_looks: Cache::new(RECENT_LOOKS),
            catalogues: Catalogues::start(&pool).await?,
            indexer: Indexer::new(&pool),
            pool,
        })
    }

    /// If this request is a retry, the write that its first try made.
    async fn earlier(&self, grant: Grant, key: Option<&Key>) -> Result<Option<Used>> {
        let Some(key) = key else { return Ok(None) };
        match idempotency::find(&self.pool, grant.id, &key.key).await? {
            Some(used) if used.request != key.request => {
                Err(KEY_REUSED.because("This `Idempotency-Key` was used for another request."))
            }
            used => Ok(used),
        }
    }
}

/// Runs a write to its end even if its request is dropped. A future that is cancelled while it
/// begins a transaction can return its connection to the pool with that transaction open.
pub async fn outliving<T: 'static>(write: impl Future<Output = Result<T>> + 'static) -> Result<T> {
    tokio::task::spawn_local(link::while_up(write).in_current_span())
        .await
        .map_err(Problem::internal)?
}

/// Runs long computation off the threads that serve requests.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Problem::internal)?
}

/// Like [`blocking`] if `events` are many. For a few, changing threads costs more than the work.
async fn blocking_for<T: Send + 'static>(
    events: usize,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if events > FEW_EVENTS { blocking(work).await } else { work() }
}

/// Like [`outliving`], for work that computes at length between its queries. It gets a thread
/// of its own, on which [`outliving`] cannot be used.
async fn apart<T: Send + 'static, F: Future<Output = Result<T>>>(
    write: impl FnOnce() -> F + Send + 'static,
) -> Result<T> {
    let (runtime, span) = (tokio::runtime::Handle::current(), tracing::Span::current());
    blocking(move || runtime.block_on(link::while_up(write()).instrument(span))).await
}

/// The time, cut to the millisecond so that PostgreSQL and JSON keep the same value.
pub fn now() -> DateTime<Utc> {
    Utc::now().trunc_subsecs(3)
}

fn sender<'a>(
    grant: Grant,
    at: DateTime<Utc>,
    catalogue: &'a dyn AnyCatalogue,
    entropy: &'a mut dyn Rng,
) -> Sender<'a> {
    let Grant { role, seat, id: token, .. } = grant;
    Sender { role, seat, token, at, flag: false, catalogue, entropy }
}
