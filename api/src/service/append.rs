//! Records a write to a match: authorise, load, decide, append, sign.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use matchbook_domain::{
    Decided, Digest, EventView, Log, Match, MatchState, Mending, Prompt, Receipt, Role, Ruleset,
    Sender, Submission, Summary, TableChange, notation,
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::load::Live;
use super::looks::Manner;
use super::right_of_way::RightOfWay;
use super::{Service, blocking, blocking_for, now, outliving, sender};
use crate::access::{Caller, Grant, Scope};
use crate::meters::METERS;
use crate::problem::{Problem, Result, STALE, UNAVAILABLE, VOID};
use crate::store::appender::Appender;
use crate::store::idempotency::{Key, Used};
use crate::store::notes::{self, Note};
use crate::store::streams::{self, Append};
use crate::store::{self, histories, penalties_and_calls, search};

/// How often a write is decided again. It loses a race only when another write wins, so this many
/// writers can all succeed at once.
const ATTEMPTS: usize = 64;

/// A request to add to a match.
pub struct Write {
    pub kind: WriteKind,
    pub expected_seq: Option<u32>,
    pub flag: bool,
    pub dry_run: bool,
    /// Whether the answer is to have the match's state.
    pub state: bool,
    pub prompt: bool,
    /// Whether its prompt is to have the questions that are expected next.
    pub ahead: bool,
    pub key: Option<Key>,
    /// Whether the request is so large that deciding it would hold up others.
    pub is_large: bool,
}

impl Write {
    fn prompt_of(&self, state: &dyn Match) -> Prompt {
        if self.prompt { state.prompt() } else { Prompt::default() }
    }
}

pub enum WriteKind {
    Actions(Arc<[Submission]>),
    Notation(Arc<str>),
    Mending { mending: Mending, reason: Option<String> },
}

impl WriteKind {
    fn bears_on_result(&self) -> bool {
        match self {
            Self::Actions(actions) => {
                actions.iter().any(|it| it.action["type"] != "release_secrets")
            }
            Self::Notation(_) => true,
            Self::Mending { mending, .. } => mending.bears_on_result(),
        }
    }

    fn shows_table(&self) -> bool {
        matches!(self, Self::Mending { mending, .. } if mending.shows_table())
    }
}

/// What must be stored in the same transaction as the events. Most appends have none of it.
struct Extras {
    note: Option<Note>,
    summary: Option<Summary>,
    /// Whether a finished match was mended or released and kept its summary. Searches watch the
    /// head of an open match, and must be told of this.
    is_revised: bool,
    /// A tournament, and the position at which it allowed this write. It must still be there.
    tournament_head: Option<(Uuid, u32)>,
    /// The match's ruleset, if its penalties or calls have changed.
    penalties_and_calls: Option<&'static dyn Ruleset>,
}

/// What a write gave.
#[derive(Debug, Serialize, ToSchema)]
pub struct Appended {
    /// The last of `events`.
    pub seq: u32,
    /// As their sender may see them, with seats called by number.
    pub events: Vec<EventView>,
    pub prompt: Prompt,
    /// Present when a correction, resync, ruling or review changes the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<TableChange>,
    /// With `state=true`: the match after the write, as its sender knows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Box<MatchState>>,
    /// Null for a dry run.
    pub receipt: Option<Receipt>,
}

impl Service {
    /// Starts the group commit for the thread that calls it.
    pub fn start_appender(&self) -> Appender {
        Appender::start(&self.pool)
    }

    /// Refuses a sender who lacks `role` in the match, so that their body need not be read. A cached
    /// grant is enough to pass, since [`Self::append`] checks the token again.
    pub async fn authorise_write(
        &self,
        token: Option<Digest>,
        cached: Option<Grant>,
        id: Uuid,
        role: Role,
    ) -> Result<Grant> {
        let is_allowed = |grant: Grant| {
            let cached = || self.matches.get(&(id, grant.viewer())).map(|live| live.scope);
            let is_covered = grant.covers(Scope { r#match: Some(id), ..Scope::default() })
                || cached().is_some_and(|scope| grant.covers(scope));
            grant.role >= role && is_covered
        };
        if let Some(grant) = cached.filter(|&grant| is_allowed(grant)) {
            return Ok(grant);
        }
        Box::pin(async {
            let caller = self.authenticate(token).await?;
            caller.grant()?;
            caller.needs(role, self.match_header(id).await?.scope())
        })
        .await
    }

    /// Records a write for the holder of the token with this hash, who has been authorised with
    /// `grant`.
    pub async fn append(
        &self,
        appender: &Appender,
        token: Option<Digest>,
        grant: Grant,
        id: Uuid,
        sent: &Write,
    ) -> Result<Appended> {
        let _first = RightOfWay::take();
        // Try with the cached grant and match first. The append itself checks the head, the token
        // and the key, so a success needs no reads. The cache may be stale, so check the database
        // before refusing.
        if let Some(live) = self.cached(grant, id)
            && matches!(sent.kind, WriteKind::Actions(_))
            && !sent.dry_run
            && !(sent.state && grant.role >= Role::Judge)
            && self.may_write_unlogged(grant, id, live.state.head().seq)
        {
            match self.attempt(appender, id, grant, live, sent).await {
                Ok(Some(appended)) => return Ok(appended),
                Err(problem) if problem.status >= 500 => return Err(problem),
                _ => {}
            }
        }
        // Rare paths are boxed here and below, or every append's future would have room for them.
        Box::pin(self.append_from_database(appender, token, id, sent)).await
    }

    async fn append_from_database(
        &self,
        appender: &Appender,
        token: Option<Digest>,
        id: Uuid,
        sent: &Write,
    ) -> Result<Appended> {
        for _ in 0..ATTEMPTS {
            let caller = self.authenticate(token).await?;
            caller.grant()?;
            let header = self.match_header(id).await?;
            let grant = caller.needs(Role::Seat, header.scope())?;
            // Any answer from here on can depend on hidden cards, even a refusal or a retry's.
            let is_read = sent.dry_run || sent.state || sent.kind.shows_table();
            let manner = if is_read { Manner::Once } else { Manner::Writing };
            self.log_look(Some(grant), &header, grant.viewer(), manner).await?;
            // The key is looked up after the head is read. In the other order, a retry could miss
            // the key, see its first try's events, and be decided a second time.
            if let Some(used) = self.earlier(grant, sent.key.as_ref()).await? {
                return self.answer_again(grant, used, sent).await;
            }
            if header.void && sent.kind.bears_on_result() {
                let advice = "This table was broken up. The round's pairings have the new match.";
                return Err(VOID.because(advice));
            }
            let state = self.load(&header, grant.viewer()).await?;
            let live = Live { scope: header.scope(), state };
            if let Some(appended) = self.attempt(appender, id, grant, live, sent).await? {
                return Ok(appended);
            }
        }
        Err(UNAVAILABLE.because("Too many requests are writing to this match. Try again."))
    }

    fn cached(&self, grant: Grant, id: Uuid) -> Option<Live> {
        let live = self.matches.get(&(id, grant.viewer()))?;
        METERS.cache_hits.inc();
        grant.covers(live.scope).then_some(live)
    }

    /// Decides and stores the write once. `None` means that the head, the token or the key changed
    /// in the meantime, and nothing was stored.
    async fn attempt(
        &self,
        appender: &Appender,
        id: Uuid,
        grant: Grant,
        Live { scope, state }: Live,
        sent: &Write,
    ) -> Result<Option<Appended>> {
        check_expected(&*state, sent.expected_seq)?;
        let at = now();
        let (outcome, note) = self.decide(id, grant, at, &state, sent).await?;
        let Decided { after, stored, events } = outcome;
        let after = Arc::<dyn Match>::from(after);
        let is_mending = matches!(sent.kind, WriteKind::Mending { .. });
        let table = is_mending.then(|| table_change(&*state, &*after)).flatten();
        let (head, seq) = (after.head(), after.head().seq);
        let (old_summary, summary) = (state.summary(), after.summary());
        let mut tournament_head = None;
        if summary != old_summary || (is_mending && sent.kind.bears_on_result()) {
            // A tournament cannot move on while a result is missing, so only a change to a result
            // that is already given can race with it.
            let checked = Box::pin(self.check_table_is_open(grant, scope.tournament, id)).await?;
            tournament_head = checked.filter(|_| old_summary.result.is_some());
        }
        if sent.dry_run {
            let prompt = sent.prompt_of(&*after);
            let appended = Appended { seq, events, prompt, table, state: None, receipt: None };
            return self.with_wishes(appended, after, sent).await.map(Some);
        }
        let (token, key) = (grant.id, sent.key.clone());
        let append = Append { stream: id, from: state.head(), events: stored, at, token, key };
        let is_revised = summary.result.is_some()
            && summary == old_summary
            && (state.table_seq(), state.is_released()) != (after.table_seq(), after.is_released());
        let extras = Extras {
            note,
            is_revised,
            summary: (summary != old_summary).then_some(summary),
            tournament_head,
            penalties_and_calls: (is_mending || penalties_and_calls::is_changed_by(&events))
                .then(|| state.ruleset()),
        };
        let store = async {
            match extras {
                Extras {
                    note: None,
                    summary: None,
                    is_revised: false,
                    penalties_and_calls: None,
                    ..
                } => Ok(appender.append(append).await?),
                extras => Box::pin(self.append_with(append, extras)).await,
            }
        };
        // The prompt and receipt are made while the database works, and are sent only if the events
        // are committed.
        let answer = async {
            tokio::task::yield_now().await;
            (sent.prompt_of(&*after), Some(self.receipt(id, head)))
        };
        let (is_stored, (prompt, receipt)) = tokio::join!(store, answer);
        if !is_stored? {
            METERS.append_conflicts.inc();
            return Ok(None);
        }
        METERS.appends.inc();
        self.note_own_write(grant, id, seq);
        self.remember(id, Live { scope, state: after.clone() });
        self.watch.moved(id, seq);
        let appended = Appended { seq, events, prompt, table, state: None, receipt };
        self.with_wishes(appended, after, sent).await.map(Some)
    }

    /// Adds what the sender asked to have in the answer.
    async fn with_wishes(
        &self,
        mut appended: Appended,
        after: Arc<dyn Match>,
        sent: &Write,
    ) -> Result<Appended> {
        if sent.ahead {
            appended.prompt = Box::pin(self.look_ahead(after.clone(), appended.prompt)).await?;
        }
        let state = || Box::new(after.state_with(appended.prompt.clone()));
        Ok(Appended { state: sent.state.then(state), ..appended })
    }

    async fn decide(
        &self,
        id: Uuid,
        grant: Grant,
        at: DateTime<Utc>,
        state: &Arc<dyn Match>,
        &Write { ref kind, flag, is_large, .. }: &Write,
    ) -> Result<(Decided, Option<Note>)> {
        let catalogue = self.catalogue_of(&**state).await?;
        let (mending, note) = match kind {
            WriteKind::Actions(actions) => {
                let (state, actions) = (state.clone(), actions.clone());
                let decide = move || {
                    let entropy = &mut rand::rng();
                    let sender = &mut Sender { flag, ..sender(grant, at, &*catalogue, entropy) };
                    Ok((state.decide(&actions, sender)?, None))
                };
                return if is_large { blocking(decide).await } else { decide() };
            }
            WriteKind::Notation(text) => {
                let players =
                    Box::pin(self.match_header(id)).await?.shown_to(Caller(Some(grant))).names();
                let (state, text) = (state.clone(), text.clone());
                return blocking(move || {
                    let entropy = &mut rand::rng();
                    let sender = &mut sender(grant, at, &*catalogue, entropy);
                    Ok((notation::record(&*state, &text, &players, sender)?, None))
                })
                .await;
            }
            WriteKind::Mending { mending, reason } => {
                (mending.clone(), reason.clone().map(Note::new))
            }
        };
        let events = Box::pin(streams::events(&self.pool, id, 1..=state.head().seq)).await?;
        let state = state.clone();
        blocking(move || {
            let (log, entropy) =
                (Log { ruleset: state.ruleset(), stream: id, events: &events }, &mut rand::rng());
            let sender = &mut Sender { flag, ..sender(grant, at, &*catalogue, entropy) };
            Ok((state.mend(log, &mending, note.as_ref().map(|note| note.id), sender)?, note))
        })
        .await
    }

    async fn append_with(&self, append: Append, extras: Extras) -> Result<bool> {
        let (pool, id) = (self.pool.clone(), append.stream);
        let concerns_judges = extras.penalties_and_calls.is_some();
        let is_stored = outliving(async move {
            let mut transaction = store::begin(&pool).await?;
            if let Some(head @ (tournament, _)) = extras.tournament_head
                && streams::lock_all(&mut transaction, &[tournament]).await? != [head]
            {
                return Ok(false);
            }
            if !streams::append_one(&mut *transaction, &append).await? {
                return Ok(false);
            }
            if let Some(note) = &extras.note {
                notes::insert(&mut *transaction, id, note).await?;
            }
            if let Some(summary) = &extras.summary {
                histories::project(&mut transaction, id, append.to().seq, summary).await?;
            }
            if extras.is_revised {
                search::withdraw(&mut *transaction, id).await?;
            }
            if let Some(ruleset) = extras.penalties_and_calls {
                penalties_and_calls::project(&mut transaction, ruleset, id).await?;
            }
            store::commit(transaction).await?;
            Ok(true)
        })
        .await?;
        // Extra time, calls and penalties are shown with the round, but are not in its chain.
        if is_stored && concerns_judges {
            self.nudge_tournament_of(id).await;
        }
        Ok(is_stored)
    }

    async fn answer_again(&self, grant: Grant, used: Used, sent: &Write) -> Result<Appended> {
        let Used { stream, events: range, .. } = used;
        let (ruleset, viewer) = (self.match_header(stream).await?.ruleset, grant.viewer());
        let stored = streams::events(&self.pool, stream, 1..=*range.end()).await?;
        let is_mending = matches!(sent.kind, WriteKind::Mending { .. });
        let (state, events, table) = blocking_for(stored.len(), move || {
            let (state, events) = ruleset.narrate(stream, viewer, &stored, range.clone(), &[])?;
            let log = Log { ruleset, stream, events: &stored };
            let before = is_mending.then(|| log.at(viewer, range.start() - 1)).transpose()?;
            let table = before.and_then(|before| table_change(&*before, &*state));
            Ok((state, events, table))
        })
        .await?;
        let receipt = Some(self.receipt(stream, state.head()));
        let (seq, prompt) = (state.head().seq, sent.prompt_of(&*state));
        let appended = Appended { seq, events, prompt, table, state: None, receipt };
        self.with_wishes(appended, state.into(), sent).await
    }
}

fn table_change(before: &dyn Match, after: &dyn Match) -> Option<TableChange> {
    (after.table_seq() != before.table_seq()).then(|| TableChange::new(before, after))
}

/// Refuses the write if the table has changed since `expected`. Events that leave the table as it
/// was, such as a dispute, do not count.
fn check_expected(state: &dyn Match, expected: Option<u32>) -> Result<()> {
    let seq = state.head().seq;
    match expected.filter(|expected| !(state.table_seq()..=seq).contains(expected)) {
        None => Ok(()),
        Some(expected) => Err(Problem {
            seq: Some(seq),
            expected: Some(state.prompt().text.into()),
            ..STALE.because(format!("The match is at event {seq}, not {expected}."))
        }),
    }
}
