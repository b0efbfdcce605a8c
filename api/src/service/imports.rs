//! Turns a battle log into a match.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use matchbook_domain::ReadError;
use matchbook_domain::live_log::{Gap, Imported, LiveLog, Unread};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sqlx::PgConnection;
use utoipa::ToSchema;
use uuid::Uuid;

use super::open::{Opened, store_matches};
use super::{Service, blocking, now, outliving, ruleset, sender};
use crate::access::{Grant, Visibility};
use crate::problem::{
    ALREADY_IMPORTED, ERASED, ID_MISMATCH, Result, UNAUTHENTICATED, UNKNOWN_REFERENCE,
};
use crate::store::bindings::Binding;
use crate::store::matches::NewMatch;
use crate::store::{self, aliases, imports, players};

/// What the sender knows of a game that its log does not say.
#[derive(Clone, Debug)]
pub struct LogDetails {
    pub opened_at: Option<DateTime<Utc>>,
    /// By handle, as it was sent.
    pub players: BTreeMap<String, LogPlayer>,
    pub skip_known: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LogPlayer {
    pub player: Option<Uuid>,
    pub deck_name: Option<String>,
}

type Handles = [Option<String>; 2];

fn is_handle(sent: &str, handle: &Option<String>) -> bool {
    handle.as_ref().is_some_and(|handle| handle.to_lowercase() == sent.trim().to_lowercase())
}

impl LogDetails {
    fn by_seat(&self, handles: &Handles) -> [LogPlayer; 2] {
        handles.each_ref().map(|handle| {
            let told = self.players.iter().find(|(sent, _)| is_handle(sent, handle));
            told.map(|(_, told)| told.clone()).unwrap_or_default()
        })
    }

    fn absent_from(&self, handles: &Handles) -> Vec<String> {
        let is_absent = |sent: &&String| !handles.iter().any(|handle| is_handle(sent, handle));
        self.players.keys().filter(is_absent).cloned().collect()
    }
}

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
    /// The handles in `players` that the log does not have. Left out when there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absent_handles: Vec<String>,
}

impl LogImport {
    fn new(id: Uuid, created: bool, report: Option<&Value>, absent_handles: Vec<String>) -> Self {
        let list = |name| report.and_then(|report| report.get(name)).cloned().unwrap_or(json!([]));
        Self { r#match: id, created, unread: list("unread"), gaps: list("gaps"), absent_handles }
    }
}

impl Service {
    /// For an imported match, the cause of each gap by its line in the battle log.
    pub async fn import_gaps(&self, id: Uuid) -> Result<BTreeMap<u32, String>> {
        Ok(imports::gaps(&self.pool, id).await?)
    }

    pub async fn import_log(
        self: Arc<Self>,
        grant: Grant,
        source: Vec<u8>,
        details: LogDetails,
    ) -> Result<LogImport> {
        let ruleset = ruleset("pokemon-standard")?;
        let catalogue = self.catalogue(ruleset, None).await?;
        let (id, at) = (Uuid::now_v7(), now());
        let (log, source) = blocking(move || Ok((LiveLog::parse(&source)?, source))).await?;
        let (fingerprint, handles) = (log.fingerprint(), log.handles());
        let (told, absent) = (details.by_seat(&handles), details.absent_from(&handles));

        outliving(async move {
            let mut transaction = store::begin(&self.pool).await?;
            imports::lock(&mut transaction).await?;
            if let Some((id, report)) = imports::find(&mut *transaction, fingerprint).await? {
                if !details.skip_known {
                    check_agrees(&mut transaction, id, details.opened_at, &told).await?;
                }
                return Ok(LogImport::new(id, false, report.as_ref(), absent));
            }
            let mut seated = Vec::new();
            for (handle, told) in handles.iter().zip(&told) {
                seated.push(match handle {
                    Some(handle) => Some(player_of(&mut transaction, handle, told.player).await?),
                    None => None,
                });
            }
            if let [Some(first), Some(second)] = seated[..]
                && first == second
            {
                let is_told = told.iter().any(|told| told.player.is_some());
                let how = if is_told { "would be" } else { "were merged into" };
                return Err(ReadError::new(format!("its two handles {how} one player")).into());
            }
            let new = NewMatch {
                id,
                ruleset: ruleset.id(),
                opened_at: details.opened_at.unwrap_or(at),
                tournament: None,
                visibility: Visibility::Live,
                players: seated.to_vec(),
                decks: told.map(|told| told.deck_name).into(),
                other_game: None,
            };
            let binding = Binding::of_match(&new)?;
            let Imported { outcome, unread, gaps } = blocking(move || {
                let entropy = &mut rand::rng();
                let sender = &mut sender(grant, at, &*catalogue, entropy);
                Ok(log.import(id, Some(binding.digest), sender)?)
            })
            .await?;
            let opened = Opened { new, binding, outcome, key: None };
            if !store_matches(&mut transaction, vec![opened], grant).await? {
                return Err(UNAUTHENTICATED.because("The token has been revoked."));
            }
            let report = json!({"unread": unread, "gaps": gaps});
            imports::insert(&mut transaction, fingerprint, id, &source, &report).await?;
            store::commit(transaction).await?;
            Ok(LogImport::new(id, true, Some(&report), absent))
        })
        .await
    }
}

/// The player who has this handle. A new handle becomes that of `told`, or else of a new player.
async fn player_of(db: &mut PgConnection, handle: &str, told: Option<Uuid>) -> Result<Uuid> {
    let Some(id) = told else { return Ok(aliases::by_handle(db, handle).await?) };
    let owner = aliases::find_handle(db, handle).await?;
    let player = (players::find(&mut *db, id).await?)
        .ok_or_else(|| UNKNOWN_REFERENCE.because(format!("There is no player {id}.")))?;
    match owner {
        Some(owner) if owner.id == player.id => {}
        // Erasing either of two players who shared a handle would leave it with the other.
        Some(owner) => {
            return Err(ID_MISMATCH.because(format!(
                "The handle {handle} belongs to the player {}. If that is the same person, merge \
                 the two players first.",
                owner.id
            )));
        }
        None if player.erased => return Err(ERASED.because("This player has been erased.")),
        None => aliases::add_handle(db, handle, player.id).await?,
    }
    Ok(player.id)
}

/// Refuses details that the log's match does not have, since they would be lost without a word.
async fn check_agrees(
    db: &mut PgConnection,
    id: Uuid,
    opened_at: Option<DateTime<Utc>>,
    told: &[LogPlayer],
) -> Result<()> {
    let differs = |what| {
        Err(ALREADY_IMPORTED.because(format!(
            "This log is the match {id}, which has another {what}. To leave it as it is, send \
             `skip_known=true`, or give the command `--skip-known`."
        )))
    };
    for (seated, told) in imports::seats(&mut *db, id).await?.into_iter().zip(told) {
        let (date, player, deck_name) = seated;
        if opened_at.is_some_and(|at| at.timestamp_micros() != date.timestamp_micros()) {
            return differs("date");
        }
        if let Some(told) = told.player
            && players::find(&mut *db, told).await?.is_none_or(|told| Some(told.id) != player)
        {
            return differs("player");
        }
        if told.deck_name.is_some() && told.deck_name != deck_name {
            return differs("deck name");
        }
    }
    Ok(())
}
