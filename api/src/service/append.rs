//! An action's way into the log: authorise, load, decide, append, sign.

use std::sync::Arc;

use matchbook_domain::record::{
    Digest, EventView, Match, Outcome, Prompt, Receipt, Role, Sender, Submission, Summary,
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::load::Live;
use super::looks::Manner;
use super::{Service, now, outliving, sender};
use crate::access::Grant;
use crate::problem::{Problem, Result, STALE, UNAVAILABLE};
use crate::store::histories;
use crate::store::idempotency::{Key, Used};
use crate::store::streams::{self, Append};

/// Each lost race is another writer's success, so this many can write to one match at once.
const ATTEMPTS: usize = 64;

/// A request to record actions.
pub struct Actions {
    pub actions: Vec<Submission>,
    pub expected_seq: Option<u32>,
    pub flag: bool,
    pub dry_run: bool,
    pub key: Option<Key>,
}

/// What recorded actions gave.
#[derive(Debug, Serialize, ToSchema)]
pub struct Appended {
    /// The last of `events`.
    pub seq: u32,
    /// As their sender may see them, with seats called by number.
    pub events: Vec<EventView>,
    pub prompt: Prompt,
    /// Null for a dry run.
    pub receipt: Option<Receipt>,
}

impl Service {
    /// Records actions for the holder of the token with this hash.
    pub async fn append(
        &self,
        token: Option<Digest>,
        id: Uuid,
        sent: &Actions,
    ) -> Result<Appended> {
        // The append checks the head, the token and the key itself, so success needs no reads.
        // Nothing is refused on the word of a cache.
        if let Some((grant, live)) = token.and_then(|token| self.cached(token, id))
            && !sent.dry_run
        {
            match self.attempt(id, grant, live, sent).await {
                Ok(Some(appended)) => return Ok(appended),
                Err(problem) if problem.status >= 500 => return Err(problem),
                _ => {}
            }
        }
        for _ in 0..ATTEMPTS {
            let caller = self.authenticate(token).await?;
            caller.grant()?;
            let sheet = self.sheet(id).await?;
            let grant = caller.needs(Role::Seat, sheet.scope())?;
            // Read after the head, so that a retry never meets its own events without their key.
            if let Some(used) = self.earlier(grant, sent.key.as_ref()).await? {
                return self.answer_again(grant, used).await;
            }
            if sent.dry_run {
                // Its prompt can name hidden cards, and it leaves no event behind.
                self.log_look(Some(grant), &sheet, grant.viewer(), Manner::Once).await?;
            }
            let state = self.load(&sheet, grant.viewer(), sheet.head.seq).await?;
            let live = Live { scope: sheet.scope(), state };
            if let Some(appended) = self.attempt(id, grant, live, sent).await? {
                return Ok(appended);
            }
        }
        Err(UNAVAILABLE.because("Too many requests are writing to this match. Try again."))
    }

    fn cached(&self, token: Digest, id: Uuid) -> Option<(Grant, Live)> {
        let grant = self.cached_grant(token)?;
        let live = self.matches.get(&(id, grant.viewer()))?;
        grant.covers(live.scope).then_some((grant, live))
    }

    /// `None` when the database has moved on from what the actions were decided on.
    async fn attempt(
        &self,
        id: Uuid,
        grant: Grant,
        Live { scope, state }: Live,
        sent: &Actions,
    ) -> Result<Option<Appended>> {
        check_expected(&*state, sent.expected_seq)?;
        let catalogue = self.catalogue(state.ruleset(), Some(state.catalogue())).await?;
        let at = now();
        let Outcome { after, stored, events } = {
            let entropy = &mut rand::rng();
            let sender = &mut Sender { flag: sent.flag, ..sender(grant, at, &*catalogue, entropy) };
            state.decide(&sent.actions, sender)?
        };
        let (head, prompt) = (after.head(), after.prompt());
        if sent.dry_run {
            return Ok(Some(Appended { seq: head.seq, events, prompt, receipt: None }));
        }
        let (token, key) = (grant.id, sent.key.clone());
        let append = Append { stream: id, from: state.head(), events: stored, at, token, key };
        let summary = after.summary();
        let is_stored = if summary == state.summary() {
            self.appender.append(append).await?
        } else {
            self.append_and_project(append, summary).await?
        };
        if !is_stored {
            return Ok(None);
        }
        self.remember(id, Live { scope, state: Arc::from(after) });
        self.watch.moved(id, head.seq);
        Ok(Some(Appended { seq: head.seq, events, prompt, receipt: Some(self.receipt(id, head)) }))
    }

    async fn append_and_project(&self, append: Append, summary: Summary) -> Result<bool> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut transaction = pool.begin().await?;
            if !streams::append_one(&mut *transaction, &append).await? {
                return Ok(false);
            }
            histories::project(&mut transaction, append.stream, append.to().seq, &summary).await?;
            transaction.commit().await?;
            Ok(true)
        })
        .await
    }

    async fn answer_again(&self, grant: Grant, used: Used) -> Result<Appended> {
        let Used { stream, events: range, .. } = used;
        let ruleset = self.sheet(stream).await?.ruleset;
        let stored = streams::events(&self.pool, stream, 1..=*range.end()).await?;
        let (state, events) = ruleset.narrate(stream, grant.viewer(), &stored, range, &[])?;
        let receipt = Some(self.receipt(stream, state.head()));
        Ok(Appended { seq: state.head().seq, events, prompt: state.prompt(), receipt })
    }
}

/// Events that only add to the record do not make a sender's view of the table stale.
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
