//! This process's link to its database: the pool, and a pulse that notices when the database stops
//! answering.
//!
//! Some requests are slow for good reasons, so none has a deadline. Instead, when the pulse fails,
//! all work in progress is given up and all open connections are closed.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use chrono::{DateTime, Utc};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, Connection, PgConnection, PgPool};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::StoreError;

const CONNECTIONS: u32 = 12;
const BEAT: Duration = Duration::from_millis(200);
/// A connection that has been idle for longer is pinged before use. Pinging on every use would cost
/// a round trip.
const TRUSTED_IDLE: Duration = Duration::from_secs(1);

static IS_UP: LazyLock<watch::Sender<bool>> = LazyLock::new(|| watch::Sender::new(true));
static RETIRED_AT: Mutex<Option<Instant>> = Mutex::new(None);

/// `patience` bounds the wait for a connection, and for a lock.
pub(super) fn pool(options: PgConnectOptions, patience: Duration) -> PgPool {
    PgPoolOptions::new()
        .max_connections(CONNECTIONS)
        .acquire_timeout(patience)
        .test_before_acquire(false)
        .after_connect(move |db, _| Box::pin(prepare(db, patience)))
        .before_acquire(move |db, about| {
            Box::pin(async move { Ok(is_usable(db, about.age, about.idle_for, patience).await) })
        })
        .after_release(|_, about| Box::pin(async move { Ok(is_up() && is_current(about.age)) }))
        .connect_lazy_with(options)
}

/// A connection like the pool's, but outside it.
pub(super) async fn connect(pool: &PgPool) -> sqlx::Result<PgConnection> {
    let connect = async {
        let mut db = PgConnection::connect_with(&pool.connect_options()).await?;
        prepare(&mut db, patience(pool)).await.map(|()| db)
    };
    timeout(patience(pool), connect).await.unwrap_or(Err(sqlx::Error::PoolTimedOut))
}

async fn prepare(db: &mut PgConnection, patience: Duration) -> sqlx::Result<()> {
    // JIT is off because compiling a query over a long history takes many times as long as running
    // it. Keep-alives let the server free the locks of a node whose machine has vanished.
    let settings = format!(
        "SET jit = off; SET lock_timeout = {}; SET tcp_keepalives_idle = 10;
         SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; SET extra_float_digits = 2",
        patience.as_millis()
    );
    sqlx::raw_sql(AssertSqlSafe(settings)).execute(&mut *db).await?;
    refuse_standby(db).await
}

/// Around a failover an address can lead to a standby, whose reads may be stale.
async fn refuse_standby(db: &mut PgConnection) -> sqlx::Result<()> {
    let is_standby: bool = sqlx::query_scalar("SELECT pg_is_in_recovery()").fetch_one(db).await?;
    if is_standby { Err(std::io::Error::other("the server is a standby").into()) } else { Ok(()) }
}

/// Marks every connection that is open now to be closed instead of used again.
pub(super) fn retire_connections() {
    *RETIRED_AT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
}

/// Whether a connection of this age, unused for this long, may be used again.
pub(super) async fn is_usable(
    db: &mut PgConnection,
    age: Duration,
    idle: Duration,
    patience: Duration,
) -> bool {
    is_current(age)
        && (idle < TRUSTED_IDLE || matches!(timeout(patience / 2, db.ping()).await, Ok(Ok(()))))
}

fn is_current(age: Duration) -> bool {
    let retired_at = *RETIRED_AT.lock().unwrap_or_else(PoisonError::into_inner);
    retired_at.is_none_or(|at| age < at.elapsed())
}

pub fn is_up() -> bool {
    *IS_UP.borrow()
}

/// Gives up on `work` when the database is found to be away. A write may have been committed even
/// so. Dropping it inside a transaction is safe here, since its connection is never used again.
pub async fn while_up<T, E: From<StoreError>>(
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    let mut is_up = IS_UP.subscribe();
    if !*is_up.borrow_and_update() {
        return Err(StoreError::Away.into());
    }
    tokio::select! {
        biased;
        done = work => done,
        _ = is_up.changed() => Err(StoreError::Away.into()),
    }
}

/// Asks the database for a sign of life again and again, on a connection outside the pool.
pub fn start_pulse(pool: &PgPool) {
    let (options, patience) = (PgConnectOptions::clone(&pool.connect_options()), patience(pool));
    let mut pulse = Pulse { options, patience, connection: None, oldest_commit: None };
    tokio::spawn(async move {
        loop {
            let beat = timeout(patience, pulse.beat()).await.context("it does not answer");
            let beat = beat.flatten();
            if beat.is_ok() != is_up() {
                retire_connections();
                IS_UP.send_replace(beat.is_ok());
                match beat {
                    Ok(()) => tracing::info!("the database is back"),
                    Err(cause) => tracing::warn!(%cause, "the database is away"),
                }
            }
            sleep(BEAT).await;
        }
    });
}

/// How long this pool's users wait for the database.
pub fn patience(pool: &PgPool) -> Duration {
    pool.options().get_acquire_timeout()
}

struct Pulse {
    options: PgConnectOptions,
    patience: Duration,
    connection: Option<PgConnection>,
    /// When the oldest waiting commit started, and when this pulse first saw it waiting.
    oldest_commit: Option<(DateTime<Utc>, Instant)>,
}

impl Pulse {
    /// A server whose disk or synchronous standby has stalled still answers reads, so this also
    /// looks for a commit that does not end.
    async fn beat(&mut self) -> anyhow::Result<()> {
        let was_connected = self.connection.is_some();
        let oldest = match self.ask().await {
            Err(_) if was_connected => {
                retire_connections();
                self.ask().await?
            }
            answer => answer?,
        };
        let seen = self.oldest_commit.filter(|(start, _)| Some(*start) == oldest);
        self.oldest_commit = seen.or(oldest.map(|start| (start, Instant::now())));
        let is_stalled = seen.is_some_and(|(_, since)| since.elapsed() > self.patience);
        ensure!(!is_stalled, "a commit is waiting for the disk or the synchronous standby");
        Ok(())
    }

    async fn ask(&mut self) -> sqlx::Result<Option<DateTime<Utc>>> {
        // The connection is put back only on success, so one that fails or hangs is dropped.
        let mut db = match self.connection.take() {
            Some(db) => db,
            None => {
                let mut db = PgConnection::connect_with(&self.options).await?;
                refuse_standby(&mut db).await?;
                db
            }
        };
        let select = sqlx::query_scalar(
            "SELECT min(query_start) FROM pg_stat_activity
             WHERE datname = current_database() AND backend_type = 'client backend'
                 AND lower(wait_event) IN ('syncrep', 'walsync', 'walwrite')",
        );
        let oldest = select.fetch_one(&mut db).await?;
        self.connection = Some(db);
        Ok(oldest)
    }
}
