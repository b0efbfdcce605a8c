//! Checks a whole database: every chain, opening and replay, the rows that the chains bind, and
//! every projection.

mod match_rows;
mod merges;
mod tournament_rows;

use std::collections::HashSet;

use anyhow::Result;
use matchbook_domain::export::{self, Evidence, Flaw};
use matchbook_domain::{Head, PublicKey, Receipt, Stored};
use uuid::Uuid;

use self::merges::Merges;
use super::search::rows_of;
use crate::store::matches::{self, MatchHeader};
use crate::store::search::{self, totals};
use crate::store::snapshot::{LEADERBOARD, PROJECTIONS, Projection, RATINGS, SEARCHED, Snapshot};
use crate::store::{self, StoreError, histories, penalties_and_calls, ratings, streams};

#[derive(Default)]
pub struct Report {
    pub matches: usize,
    pub events: usize,
    /// What is wrong with primary data, which only a backup can mend.
    pub damage: Vec<String>,
    /// Projections that differ from a fresh replay.
    pub stale: Vec<String>,
    /// What could not be compared, and why.
    pub skipped: Option<String>,
    pub unbound: Unbound,
    /// The keys that have signed merges.
    pub merge_keys: Vec<PublicKey>,
}

/// How much was stored without a binding or a signature, as release 0.1 stored everything.
#[derive(Default, PartialEq, Eq)]
pub struct Unbound {
    pub matches: usize,
    pub entrants: usize,
    pub merges: usize,
}

/// Why a stream was not replayed.
enum Stop {
    Flaw(Flaw),
    Database(StoreError),
}

/// Stops with the flaw that `cause` describes, unless all is sound.
fn require(is_sound: bool, cause: impl FnOnce() -> String) -> Result<(), Stop> {
    if is_sound { Ok(()) } else { Err(Flaw::new(cause()).into()) }
}

impl From<Flaw> for Stop {
    fn from(flaw: Flaw) -> Self {
        Self::Flaw(flaw)
    }
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Self {
        if error.is_unreadable_row() {
            Self::Flaw(Flaw::new(format!("a row cannot be read: {error}")))
        } else {
            Self::Database(error)
        }
    }
}

struct Check<'a> {
    snapshot: Snapshot,
    receipts: &'a [Receipt],
    epoch: u32,
    merges: Merges,
    /// The matches that are queued for their tournaments.
    unrecorded: HashSet<Uuid>,
    /// The matches whose rows for searches may rightly be behind.
    unsettled: HashSet<Uuid>,
    report: Report,
}

/// `progress` is told how many streams are done, and of how many.
pub async fn check_database(
    url: &str,
    Evidence { keys, receipts, .. }: &Evidence,
    progress: impl Fn(usize, usize),
) -> Result<Report> {
    let mut snapshot = Snapshot::take(url).await?;
    let (streams, epoch) = (snapshot.streams().await?, store::epoch(&mut snapshot.db).await?);
    let mut report = Report::default();
    let merges = Merges::check(&mut snapshot.db, keys, &mut report).await?;
    let unrecorded = HashSet::from_iter(snapshot.unrecorded_matches().await?);
    let unsettled = HashSet::from_iter(search::unsettled(&mut snapshot.db).await?);
    let mut check = Check { snapshot, receipts, epoch, merges, unrecorded, unsettled, report };
    check.surroundings(&streams).await?;
    let mut broken = HashSet::new();
    for (done, &(id, head)) in streams.iter().enumerate() {
        progress(done, streams.len());
        match check.stream(id, head).await {
            Ok(()) => {}
            Err(Stop::Database(error)) => return Err(error.into()),
            Err(Stop::Flaw(flaw)) => {
                check.report.damage.push(format!("stream {id}: {flaw}"));
                broken.insert(id);
            }
        }
    }
    for projection in PROJECTIONS {
        check.compare(projection, &broken).await?;
    }
    check.searches(&broken).await?;
    if broken.is_empty() {
        check.ratings().await?;
    } else {
        check.report.skipped = Some("ratings, since they rest on a damaged stream".into());
    }
    Ok(check.report)
}

impl Check<'_> {
    async fn surroundings(&mut self, streams: &[(Uuid, Option<Head>)]) -> store::Result<()> {
        let damage = &mut self.report.damage;
        for table in self.snapshot.unguarded_tables().await? {
            damage.push(format!("table {table}: its append-only trigger is missing or disabled"));
        }
        for hash in self.snapshot.altered_catalogues().await? {
            damage.push(format!("catalogue {hash}: its cards do not match its hash"));
        }
        for id in self.snapshot.misnumbered_matches().await? {
            damage.push(format!("match {id}: its seats have been given other numbers"));
        }
        for Receipt { stream, seq, .. } in self.receipts {
            if streams.binary_search_by_key(stream, |(id, _)| *id).is_err() {
                damage.push(format!("stream {stream}: it is missing, but had an event {seq}"));
            }
        }
        Ok(())
    }

    async fn stream(&mut self, id: Uuid, head: Option<Head>) -> Result<(), Stop> {
        let head = head.ok_or_else(|| Flaw::new("its head row is missing or unreadable"))?;
        let events = streams::events(&mut self.snapshot.db, id, 0..=u32::MAX).await?;
        self.report.events += events.len();
        match matches::header(&mut self.snapshot.db, id).await? {
            Some(header) => self.replay_match(&header, &events).await?,
            None => self.tournament_rows(id, &events).await?,
        }
        let log = export::CheckedChain { stream: id, events: &events, epoch: self.epoch };
        log.holds(head, "the head row")?;
        if events.len() > head.seq as usize {
            return Err(Flaw::in_event(head.seq + 1, "it stands after the head row").into());
        }
        let mut receipts = self.receipts.iter().filter(|receipt| receipt.stream == id);
        Ok(receipts.try_for_each(|receipt| log.honours(receipt))?)
    }

    async fn replay_match(&mut self, header: &MatchHeader, events: &[Stored]) -> Result<(), Stop> {
        self.report.matches += 1;
        let replayed = export::replay_whole_match(header.id, events)?;
        let summary = replayed.summary();
        if (replayed.ruleset().id(), summary.seats.len())
            != (header.ruleset.id(), header.seats.len())
        {
            return Err(Flaw::in_event(1, "the match's row has another ruleset or seats").into());
        }
        self.match_rows(header, events).await?;
        penalties_and_calls::project(&mut self.snapshot.db, header.ruleset, header.id).await?;
        let db = &mut self.snapshot.db;
        histories::project(db, header.id, header.head.seq, &summary).await?;
        if !self.unsettled.contains(&header.id) {
            rows_of(db, &[header.id], true).await?.insert(db).await?;
        }
        Ok(())
    }

    async fn searches(&mut self, broken: &HashSet<Uuid>) -> store::Result<()> {
        let except = broken | &self.unsettled;
        for projection in SEARCHED {
            self.compare(projection, &except).await?;
        }
        for ruleset in totals::miscounted(&mut self.snapshot.db).await? {
            let fault = format!("ruleset {ruleset}: the rows of deck_totals differ from a recount");
            self.report.stale.push(fault);
        }
        Ok(())
    }

    async fn ratings(&mut self) -> store::Result<()> {
        ratings::rate_all(&mut self.snapshot.db).await?;
        let unsettled = HashSet::from_iter(self.snapshot.unsettled_matches().await?);
        self.compare(&RATINGS, &unsettled).await?;
        if unsettled.is_empty() {
            return self.compare(&LEADERBOARD, &unsettled).await;
        }
        self.report.skipped = Some(format!(
            "the leaderboard and the last {} matches' ratings, which are still catching up",
            unsettled.len()
        ));
        Ok(())
    }

    async fn compare(
        &mut self,
        projection: &Projection,
        except: &HashSet<Uuid>,
    ) -> store::Result<()> {
        let Projection { table, subject, .. } = projection;
        let differing = self.snapshot.differences(projection).await?;
        for id in differing.iter().filter(|id| !except.contains(id)) {
            let fault = format!("{subject} {id}: the rows of {table} differ from a fresh replay");
            self.report.stale.push(fault);
        }
        Ok(())
    }
}
