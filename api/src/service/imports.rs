//! Turns a battle log into a match.

use std::collections::BTreeMap;
use std::sync::Arc;

use matchbook_domain::ReadError;
use matchbook_domain::live_log::{Gap, Imported, LiveLog, Unread};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;
use uuid::Uuid;

use super::open::store_match;
use super::{Service, blocking, now, outliving, ruleset, sender};
use crate::access::{Grant, Visibility};
use crate::problem::{Result, UNAUTHENTICATED};
use crate::store::matches::NewMatch;
use crate::store::{self, aliases, bindings, imports};

/// What became of a battle log.
#[derive(Debug, Serialize, ToSchema)]
pub struct LogImport {
    pub r#match: Uuid,
    /// False when the log had been imported before, and `match` is that import's.
    pub created: bool,
    #[schema(value_type = Vec<Unread>)]
    pub unread: Value,
    #[schema(value_type = Vec<Gap>)]
    pub gaps: Value,
}

impl LogImport {
    fn new(id: Uuid, created: bool, report: Option<&Value>) -> Self {
        let list = |name| report.and_then(|report| report.get(name)).cloned().unwrap_or(json!([]));
        Self { r#match: id, created, unread: list("unread"), gaps: list("gaps") }
    }
}

impl Service {
    /// For an imported match, the cause of each gap by its line in the battle log.
    pub async fn import_gaps(&self, id: Uuid) -> Result<BTreeMap<u32, String>> {
        Ok(imports::gaps(&self.pool, id).await?)
    }

    pub async fn import_log(self: Arc<Self>, grant: Grant, source: Vec<u8>) -> Result<LogImport> {
        let ruleset = ruleset("pokemon-standard")?;
        let catalogue = self.catalogue(ruleset, None).await?;
        let (id, at) = (Uuid::now_v7(), now());
        let (log, source) = blocking(move || Ok((LiveLog::parse(&source)?, source))).await?;
        let fingerprint = log.fingerprint();

        outliving(async move {
            let mut transaction = store::begin(&self.pool).await?;
            imports::lock(&mut transaction).await?;
            if let Some((id, report)) = imports::find(&mut *transaction, fingerprint).await? {
                return Ok(LogImport::new(id, false, report.as_ref()));
            }
            let mut seated = Vec::new();
            for handle in log.handles() {
                seated.push(match handle {
                    Some(handle) => Some(aliases::by_handle(&mut transaction, &handle).await?),
                    None => None,
                });
            }
            if let [Some(first), Some(second)] = seated[..]
                && first == second
            {
                return Err(ReadError::new("its two handles were merged into one player").into());
            }
            let new = NewMatch {
                id,
                ruleset: ruleset.id(),
                opened_at: at,
                tournament: None,
                visibility: Visibility::Live,
                players: &seated,
                decks: &[],
                other_game: None,
            };
            let binding = Some(bindings::bind_match(&mut transaction, &new).await?);
            let Imported { outcome, unread, gaps } = blocking(move || {
                Ok(log.import(
                    id,
                    binding,
                    &mut sender(grant, at, &*catalogue, &mut rand::rng()),
                )?)
            })
            .await?;
            if !store_match(&mut transaction, &new, outcome, grant, None).await? {
                return Err(UNAUTHENTICATED.because("The token has been revoked."));
            }
            let report = json!({"unread": unread, "gaps": gaps});
            imports::insert(&mut transaction, fingerprint, id, &source, &report).await?;
            store::commit(transaction).await?;
            Ok(LogImport::new(id, true, Some(&report)))
        })
        .await
    }
}
