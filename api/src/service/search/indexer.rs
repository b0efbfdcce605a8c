//! Brings the search projection up to date, a batch of matches at a time. A worker on each node does
//! so, and so does a reader who would otherwise miss something.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use matchbook_domain::decks::{self, ArchetypeRules};
use matchbook_domain::{Log, Viewer};
use sqlx::{PgConnection, PgPool};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use crate::problem::Result;
use crate::service::{Watch, blocking, outliving};
use crate::store::search::rows::{self, Audience, Known, Rows, Standing};
use crate::store::search::{self, totals};
use crate::store::{self, archetypes, link, streams};

const BATCH: i64 = 32;
/// The most batches that a reader waits for, whoever on this node does them.
const HELPINGS: u64 = 6;
const POLL: Duration = Duration::from_millis(200);
/// How often the worker looks for delays that have run out. Readers always do.
const DELAY_POLL: Duration = Duration::from_secs(60);

/// Which matches to bring up to date.
pub enum Wanted {
    /// Those in the queue. An open one is only noted, until someone searches its moves.
    Queued,
    /// Also the finished ones whose delay is running out.
    Finished,
    /// Also the open ones.
    All,
    /// Only these finished ones.
    These(Vec<Uuid>),
}

pub struct Indexer {
    pool: PgPool,
    /// Keeps a node's readers from each holding a connection while they wait for the lock.
    turn: Mutex<()>,
    batches: AtomicU64,
}

impl Indexer {
    pub fn new(pool: &PgPool) -> Arc<Self> {
        Arc::new(Self { pool: pool.clone(), turn: Mutex::new(()), batches: AtomicU64::new(0) })
    }

    /// Empties the queue until the node shuts down.
    pub async fn work(self: Arc<Self>, watch: Arc<Watch>) {
        let mut looked = Instant::now();
        while !watch.is_closed() {
            let wanted =
                if looked.elapsed() > DELAY_POLL { Wanted::Finished } else { Wanted::Queued };
            let batch = async {
                let _turn = self.turn.lock().await;
                self.follow_batch(&wanted).await
            };
            // An error is already logged and its matches stay queued, so just try again.
            if !link::while_up(batch).await.unwrap_or(false) {
                if matches!(wanted, Wanted::Finished) {
                    looked = Instant::now();
                }
                sleep(POLL).await;
            }
        }
    }

    /// Does a bounded part of what is waiting. Unless only some matches are wanted, no row that was
    /// withdrawn before this call is left.
    pub async fn help(self: &Arc<Self>, wanted: Wanted) -> Result<()> {
        let enough = self.batches.load(Ordering::SeqCst) + HELPINGS;
        if self.is_done(&wanted).await? {
            return Ok(());
        }
        let indexer = self.clone();
        outliving(async move {
            loop {
                let _turn = indexer.turn.lock().await;
                if indexer.batches.load(Ordering::SeqCst) >= enough
                    || !indexer.follow_batch(&wanted).await?
                {
                    return Ok(());
                }
            }
        })
        .await
    }

    /// Says whether more may be waiting. The rows, the totals and the queue change in one
    /// transaction, so a crash loses nothing and counts nothing twice.
    pub async fn follow_batch(&self, wanted: &Wanted) -> Result<bool> {
        if self.is_done(wanted).await? {
            return Ok(false);
        }
        let mut db = store::begin(&self.pool).await?;
        search::lock(&mut db).await?;
        search::remove_withdrawn(&mut db).await?;
        let matches = next(&mut db, wanted).await?;
        search::take(&mut db, &matches).await?;
        let rows = rows_of(&mut db, &matches, matches!(wanted, Wanted::All)).await?;
        rows::remove(&mut db, &matches).await?;
        rows.insert(&mut db).await?;
        totals::add(&mut db, &matches, 1).await?;
        store::commit(db).await?;
        self.batches.fetch_add(1, Ordering::SeqCst);
        Ok(matches.len() >= BATCH as usize)
    }

    /// A batch that another writer is working on does not yet count as done.
    async fn is_done(&self, wanted: &Wanted) -> Result<bool> {
        let mut db = store::acquire(&self.pool).await?;
        Ok(next(&mut db, wanted).await?.is_empty())
    }
}

/// A batch, in which a match may be named more than once.
async fn next(db: &mut PgConnection, wanted: &Wanted) -> store::Result<Vec<Uuid>> {
    let open_too = match wanted {
        Wanted::These(matches) => return search::behind(db, matches, BATCH).await,
        Wanted::Queued => return search::queued(db, BATCH).await,
        Wanted::Finished => false,
        Wanted::All => true,
    };
    // Each kind has its share, so that a backlog in one does not starve the other.
    let mut matches = search::queued(&mut *db, BATCH).await?;
    matches.extend(search::outdated(db, open_too, BATCH).await?);
    Ok(matches)
}

/// The rows that the matches should have. Open ones are replayed only if `open_too`.
pub async fn rows_of(db: &mut PgConnection, ids: &[Uuid], open_too: bool) -> store::Result<Rows> {
    let (mut rows, mut rules_of_games) = (Rows::default(), HashMap::new());
    for standing in rows::standings(&mut *db, ids).await? {
        if standing.summary.result.is_none() && !open_too {
            rows.watch(&standing, 0);
            continue;
        }
        let game = standing.ruleset.game();
        let rules = match rules_of_games.entry(game) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(archetypes::rules(&mut *db, game).await?),
        };
        rows.watch(&standing, standing.seq);
        let Some(whole) = known_at(db, &standing, rules, standing.seq).await? else { continue };
        let is_withheld = standing.horizon < standing.seq;
        let mut public = None;
        if is_withheld && standing.horizon > 1 {
            public = known_at(db, &standing, rules, standing.horizon).await?;
        }
        if !is_withheld || public.as_ref() == Some(&whole) {
            rows.add(&standing, Audience::Everyone, &whole);
            continue;
        }
        rows.add(&standing, Audience::Staff, &whole);
        if let Some(public) = public {
            rows.add(&standing, Audience::Public, &public);
        }
    }
    Ok(rows)
}

/// What the public events up to `seq` tell. A damaged match tells nothing, so that it does not hold
/// up the others; `check` names it.
async fn known_at(
    db: &mut PgConnection,
    standing: &Standing,
    rules: &ArchetypeRules,
    seq: u32,
) -> store::Result<Option<Known>> {
    let (ruleset, stream, is_whole) = (standing.ruleset, standing.id, seq == standing.seq);
    let has_result = standing.summary.result.is_some();
    let events = match streams::events(db, stream, 1..=seq).await {
        Err(error) if error.is_unreadable_row() => return Ok(None),
        events => events?,
    };
    let replayed = blocking(move || {
        let log = Log { ruleset, stream, events: &events };
        let has_ended =
            has_result && (is_whole || log.at(Viewer::Public, seq)?.summary().result.is_some());
        Ok((has_ended, decks::shown(log)?))
    });
    let Ok((has_ended, shown)) = replayed.await else { return Ok(None) };
    let decks = shown.into_iter().map(|seat| (rules.archetype(&seat.evidence), seat.plays));
    Ok(Some(Known { has_ended, decks: decks.collect() }))
}
