//! What players do for themselves. Each change locks the tournament's head, as one by staff does,
//! so it cannot cross a pairing, a change of settings or the other players' reports.

mod overview;
mod position;
mod reports;

use std::collections::BTreeMap;
use std::sync::Arc;

use matchbook_domain::tournament::EntrantId;
use matchbook_domain::{Role, Seat};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

pub use self::overview::{Overviews, OwnList, OwnView};
pub use self::position::{May, Position};
pub use self::reports::disagree;
use super::Current;
use super::decks::{DeckRegistration, DecksBySide};
use super::transaction::TournamentTransaction;
use crate::access::Grant;
use crate::problem::{CLOSED, Result};
use crate::service::{Key, Service, Token, TokenRequest, apart, outliving};
use crate::store::self_service::{self, PlayerReport, SelfService, TableCall};
use crate::store::{self, streams};

/// Every list adds to the tournament's chain for good, so one player cannot add without end.
const MOST_LISTS: i64 = 40;

/// What a player can do.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum EntrantAction {
    /// Hands in a list, or replaces it. An illegal one is refused with its `deck_problems`.
    RegisterDeck {
        deck: Option<String>,
        #[serde(default)]
        #[schema(value_type = DecksBySide)]
        decks: BTreeMap<String, String>,
        deck_name: Option<String>,
    },
    /// They are paired no more. Their table in the current round still needs a result.
    Drop {},
    /// Asks for a judge at their table. A second call adds nothing to the first.
    CallJudge {},
    CancelCall {},
    /// Replaces their earlier report. The result counts once every seat has reported the same.
    ReportResult {
        /// Their current match, so that a report that arrives late is not taken for the next.
        r#match: Uuid,
        /// Null for a draw.
        winner: Option<Seat>,
        /// For each seat. It may be left out of a match of one game.
        games_won: Option<Vec<u8>>,
    },
}

/// What players are waiting for staff to see.
pub struct Waiting {
    pub calls: Vec<TableCall>,
    /// At the tables that have no result.
    pub reports: Vec<PlayerReport>,
}

impl Service {
    pub async fn self_service(&self, id: Uuid) -> Result<SelfService> {
        Ok(self_service::settings(&self.pool, id).await?)
    }

    pub async fn set_self_service(&self, id: Uuid, to: SelfService) -> Result<()> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = store::begin(&pool).await?;
            streams::lock(&mut db, id).await?;
            self_service::configure(&mut db, id, to).await?;
            Ok(store::commit(db).await?)
        })
        .await?;
        self.nudge_tournament(id).await;
        Ok(())
    }

    pub async fn act_as_entrant(
        self: Arc<Self>,
        (grant, entrant): (Grant, EntrantId),
        id: Uuid,
        action: EntrantAction,
        key: Option<Key>,
    ) -> Result<()> {
        apart(move || async move {
            if self.earlier(grant, key.as_ref()).await?.is_some() {
                return Ok(());
            }
            let decided = async {
                let mut transaction = TournamentTransaction::open(&self, grant, id).await?;
                transaction.act_as(entrant, action).await?;
                transaction.commit(key.clone()).await
            };
            match decided.await {
                Ok(Some(_)) => {}
                Ok(None) => drop(self.won_by_retry(grant, key.as_ref()).await?),
                // A retry that races its first try fails once that try commits.
                Err(problem) => drop(self.earlier(grant, key.as_ref()).await?.ok_or(problem)?),
            }
            self.nudge_tournament(id).await;
            Ok(())
        })
        .await
    }

    /// Issues a token for the entrant's seat in their current match. It is revoked with their own.
    pub async fn take_seat(
        &self,
        (issuer, entrant): (Grant, EntrantId),
        secret: &str,
        id: Uuid,
        key: Option<Key>,
    ) -> Result<(String, Token)> {
        let Current { state, .. } = self.tournament(id).await?;
        let position = Position::of(&state, entrant)?;
        let (table, seat) = position.check_score_keeping(self.self_service(id).await?)?;
        let grant = Grant {
            id: Uuid::now_v7(),
            role: Role::Seat,
            r#match: Some(table.r#match),
            seat: Some(seat),
            ..Grant::ADMIN
        };
        let request = TokenRequest { grant, label: None, holder: None, key };
        let (secret, token) = self.issue_token(issuer, secret, request).await?;
        // Turning score keeping off meanwhile would have missed this token.
        if let Err(problem) = position.check_score_keeping(self.self_service(id).await?) {
            self.revoke_token(token.grant.id).await?;
            return Err(problem);
        }
        Ok((secret, token))
    }

    pub async fn waiting(&self, Current { listing, state }: &Current) -> Result<Waiting> {
        let open = state.tables().filter(|(_, table)| state.result(table).is_none());
        let open: Vec<_> = open.map(|(_, table)| table.r#match).collect();
        let mut reports = self_service::reports(&self.pool, &open).await?;
        reports.retain(|report| reports::is_current(state, report));
        Ok(Waiting { calls: self_service::calls(&self.pool, listing.id).await?, reports })
    }

    /// A call that is closed already stays so, since two judges may answer the same one.
    pub async fn close_call(&self, id: Uuid, call: Uuid) -> Result<()> {
        self_service::close_call(&self.pool, id, call).await?;
        self.nudge_tournament(id).await;
        Ok(())
    }
}

impl TournamentTransaction<'_> {
    async fn act_as(&mut self, entrant: EntrantId, action: EntrantAction) -> Result<()> {
        let id = self.listing.id;
        let allowed = self_service::settings(&mut *self.db, id).await?;
        let position = Position::of(&self.draft, entrant)?;
        match action {
            EntrantAction::RegisterDeck { deck, decks, deck_name } => {
                position.check_deck(allowed, self.at)?;
                if self_service::lists_kept(&mut self.db, id, entrant).await? >= MOST_LISTS {
                    let advice = "You have changed your list too often. Give it to a judge.";
                    return Err(CLOSED.because(advice));
                }
                let allow_illegal_deck = false;
                let sent = DeckRegistration { entrant, deck, decks, deck_name, allow_illegal_deck };
                // The list is tried in a match, where an entrant has no seat. The tournament's
                // event is still signed as theirs.
                let player = std::mem::replace(&mut self.grant, Grant::ADMIN);
                self.register_deck(sent).await?;
                self.grant = player;
            }
            EntrantAction::Drop {} => {
                position.check_drop()?;
                self.draft.drop_entrant(entrant)?;
            }
            EntrantAction::CallJudge {} => {
                let r#match = position.check_call()?.r#match;
                let call = TableCall { id: Uuid::now_v7(), entrant, r#match, at: self.at };
                self_service::call(&mut self.db, id, call).await?;
            }
            EntrantAction::CancelCall {} => {
                self_service::cancel_call(&mut self.db, id, entrant).await?;
            }
            EntrantAction::ReportResult { r#match, winner, games_won } => {
                let (seat, claim) = position.check_claim(allowed, r#match, winner, games_won)?;
                self.report(r#match, seat, claim).await?;
            }
        }
        Ok(())
    }
}
