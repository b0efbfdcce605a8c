//! Players enter themselves by a link, and an organiser accepts them.
//!
//! A player is given their token when they sign up, and accepting them makes it work. Signing up
//! looks nobody up, so its answer is the same whoever's name or id was typed.

use std::sync::Arc;
use std::time::Duration;

use matchbook_domain::{Digest, Role};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Current;
use super::recognition::{Familiarity, Recognised, objection, recognise};
use super::registration::Details;
use super::transaction::TournamentTransaction;
use crate::access::Grant;
use crate::problem::{ALREADY_ENTERED, Problem, Result, SIGN_UP_CLOSED, UNAUTHENTICATED};
use crate::service::tokens::derive_secret;
use crate::service::{Key, Service, apart};
use crate::store::sign_ups::{self, Link, SignUp, SignUpStatus};
use crate::store::{self, link, players, tokens};

const MAX_WAITING: u16 = 500;
const SWEEP: Duration = Duration::from_secs(60);

#[derive(Serialize, ToSchema)]
pub struct SignUpLink {
    /// Whether the tournament has a link, open or closed.
    exists: bool,
    open: bool,
    /// Only for the token that made the link. The page is `/tournaments/{id}/sign-up#link=SECRET`.
    secret: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSignUp {
    /// The secret of the sign-up link.
    link: String,
    name: String,
    /// Their id in the game's organised play.
    external_id: Option<String>,
    birth_year: Option<i16>,
}

#[derive(Serialize, ToSchema)]
pub struct SignedUp {
    id: Uuid,
    /// An entrant's token, which works once the sign-up is accepted.
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct WaitingSignUp {
    pub id: Uuid,
    name: String,
    external_id: Option<String>,
    birth_year: Option<i16>,
    /// Who they say they are. Null if there is a `problem`.
    status: Option<Familiarity>,
    problem: Option<String>,
}

/// `accept` takes only someone new. `accept_returning` also takes someone known: the organiser
/// vouches that they are that person. `accept_as_new` adds a person, and leaves out the id.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SignUpVerdict {
    Accept,
    AcceptReturning,
    AcceptAsNew,
    Decline,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignUpDecision {
    sign_up: Uuid,
    decision: SignUpVerdict,
}

/// Why a sign-up still waits.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct SignUpProblem {
    sign_up: Uuid,
    message: String,
}

fn details(sign_up: &SignUp) -> Details {
    let SignUp { name, external_id, birth_year, .. } = sign_up;
    Details { name: Some(name.clone()), birth_year: *birth_year, external_id: external_id.clone() }
}

/// A token's grant within a tournament, before it is given an entrant.
fn entrant_grant(id: Uuid, tournament: Uuid) -> Grant {
    Grant { id, role: Role::Entrant, tournament: Some(tournament), ..Grant::ADMIN }
}

impl Service {
    /// `bearer` is the caller's own secret, from which the link's can be made again.
    pub async fn sign_up_link(&self, id: Uuid, bearer: Option<&str>) -> Result<SignUpLink> {
        let listing = self.listing(id).await?;
        let Some(link) = sign_ups::link(&self.pool, id).await? else {
            return Ok(SignUpLink { exists: false, open: false, secret: None });
        };
        let secret = bearer.map(|bearer| derive_secret(bearer, link.salt)).transpose()?;
        let secret = secret.filter(|secret| Digest::of(secret.as_bytes()) == link.hash);
        Ok(SignUpLink { exists: true, open: link.is_open && !listing.is_finished, secret })
    }

    /// Makes an open link, in place of any earlier one.
    pub async fn make_sign_up_link(
        &self,
        grant: Grant,
        bearer: &str,
        id: Uuid,
        key: Option<Key>,
    ) -> Result<()> {
        let Current { state, .. } = self.tournament(id).await?;
        state.run_here()?;
        let salt = Digest(rand::random());
        let hash = Digest::of(derive_secret(bearer, salt)?.as_bytes());
        let link = Link { id: Uuid::now_v7(), hash, salt, is_open: true };
        self.create_once(grant, key, async move |db| {
            Ok(sign_ups::set_link(db, id, &link, grant.id).await?)
        })
        .await?;
        self.nudge_tournament(id).await;
        Ok(())
    }

    pub async fn set_sign_up_open(&self, id: Uuid, is_open: bool) -> Result<()> {
        let link = sign_ups::link(&self.pool, id).await?;
        link.ok_or_else(|| Problem::not_found("sign-up link"))?;
        sign_ups::set_open(&self.pool, id, is_open).await?;
        self.nudge_tournament(id).await;
        Ok(())
    }

    pub async fn sign_up(&self, id: Uuid, sent: NewSignUp, key: Option<Key>) -> Result<SignedUp> {
        let NewSignUp { link: secret, name, external_id, birth_year } = sent;
        let is_finished = self.listing(id).await?.is_finished;
        let shown = Digest::of(secret.as_bytes());
        let link = sign_ups::link(&self.pool, id).await?.filter(|link| link.hash == shown);
        let link = link.ok_or_else(|| {
            SIGN_UP_CLOSED.because("This sign-up link no longer works. Ask for the new one.")
        })?;
        let Details { name, birth_year, external_id } =
            Details { name: Some(name), birth_year, external_id }.checked()?;

        // Everyone in the room has the link. So a retry's token is made from the sender's key too,
        // of which only the hash is kept, and without a key nothing is kept to make it from.
        let own = format!("{secret}\n{}", key.as_ref().map_or("", |key| &key.key));
        let key = key.map(|key| Key { key: Digest::of(key.key.as_bytes()).to_string(), ..key });
        let salt = Digest(rand::random());
        let hash = Digest::of(derive_secret(&own, salt)?.as_bytes());
        let name = name.unwrap_or_default();
        let new = SignUp { id: Uuid::now_v7(), hash, name, external_id, birth_year };
        let sender = entrant_grant(link.id, id);
        let added = self.create_once(sender, key.clone(), async move |db| {
            sign_ups::lock_link(db, id).await?;
            let link = sign_ups::link(&mut *db, id).await?;
            if is_finished || !link.is_some_and(|link| link.is_open && link.hash == shown) {
                return Err(SIGN_UP_CLOSED.because("Sign-up is closed. Ask the organiser."));
            }
            if !sign_ups::add(db, id, &new, MAX_WAITING).await? {
                return Err(SIGN_UP_CLOSED.because("Too many are waiting. Ask the organiser."));
            }
            Ok((new.id, salt))
        });
        // A retry gets its first answer, although the link has been closed since.
        let (sign_up, salt) = match self.earlier_outcome(sender, key.as_ref()).await? {
            Some(earlier) => earlier,
            None => added.await?,
        };
        self.nudge_tournament(id).await;
        Ok(SignedUp { id: sign_up, token: derive_secret(&own, salt)? })
    }

    pub async fn sign_up_status(&self, id: Uuid, sign_up: Uuid) -> Result<SignUpStatus> {
        let status = sign_ups::status(&self.pool, id, sign_up).await?;
        status.ok_or_else(|| Problem::not_found("sign-up"))
    }

    /// Oldest first, from after the sign-up `after`.
    pub async fn waiting_sign_ups(
        &self,
        grant: Grant,
        id: Uuid,
        after: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<WaitingSignUp>> {
        let listing = self.listing(id).await?;
        let mut db = store::acquire(&self.pool).await?;
        sign_ups::lapse_stale(&mut db).await?;
        let waiting = sign_ups::waiting(&mut *db, Some(id)).await?.into_iter();
        let mut shown = Vec::new();
        for sign_up in waiting.filter(|it| Some(it.id) > after).take(limit as usize) {
            let (status, problem) =
                match recognise(&mut db, &listing, grant, &details(&sign_up)).await {
                    Ok(who) => (Some(who.familiarity()), None),
                    Err(problem) => (None, Some(objection(problem)?)),
                };
            let SignUp { id, name, external_id, birth_year, .. } = sign_up;
            shown.push(WaitingSignUp { id, name, external_id, birth_year, status, problem });
        }
        Ok(shown)
    }

    /// A decision on a sign-up that no longer waits changes nothing, so this can be repeated.
    pub async fn decide_sign_ups(
        self: Arc<Self>,
        grant: Grant,
        id: Uuid,
        decisions: Vec<SignUpDecision>,
    ) -> Result<Vec<SignUpProblem>> {
        apart(move || async move {
            let mut transaction = TournamentTransaction::open(&self, grant, id).await?;
            // An erasure must come wholly before a name is read, or after it is entered.
            players::lock(&mut transaction.db).await?;
            let mut waiting = sign_ups::waiting(&mut *transaction.db, Some(id)).await?;
            let mut problems = Vec::new();
            for SignUpDecision { sign_up, decision } in decisions {
                let Some(at) = waiting.iter().position(|it| it.id == sign_up) else {
                    sign_ups::status(&mut *transaction.db, id, sign_up)
                        .await?
                        .ok_or_else(|| Problem::not_found("sign-up"))?;
                    continue;
                };
                if let Err(problem) = transaction.decide(waiting.remove(at), decision).await {
                    problems.push(SignUpProblem { sign_up, message: objection(problem)? });
                }
            }
            let stored = transaction.commit(None).await?;
            stored.ok_or_else(|| UNAUTHENTICATED.because("The token has been revoked."))?;
            self.nudge_tournament(id).await;
            Ok(problems)
        })
        .await
    }

    /// Clears the names of stale sign-ups, also where no organiser looks at them again.
    pub(in crate::service) async fn sweep_sign_ups(self: Arc<Self>) {
        while !self.watch.is_closed() {
            tokio::time::sleep(SWEEP).await;
            let sweep = async {
                let mut db = store::acquire(&self.pool).await?;
                Ok::<_, Problem>(sign_ups::lapse_stale(&mut db).await?)
            };
            if let Err(problem) = link::while_up(sweep).await {
                tracing::warn!(%problem, "stale sign-ups will be cleared later");
            }
        }
    }
}

impl TournamentTransaction<'_> {
    async fn decide(&mut self, sign_up: SignUp, verdict: SignUpVerdict) -> Result<()> {
        let mut details = details(&sign_up);
        let who = match verdict {
            SignUpVerdict::Decline => {
                let ids = [sign_up.id];
                return Ok(sign_ups::settle(&mut *self.db, &ids, SignUpStatus::Declined).await?);
            }
            SignUpVerdict::AcceptAsNew => {
                details.external_id = None;
                Recognised::New
            }
            _ => recognise(&mut self.db, &self.listing, self.grant, &details).await?,
        };
        match who.familiarity() {
            Familiarity::Entered => {
                let cause = "Someone with this name or player ID is entered already.";
                return Err(ALREADY_ENTERED.because(cause));
            }
            Familiarity::Known if verdict != SignUpVerdict::AcceptReturning => {
                let cause = "This is the name or ID of a returning player. Check that it is them.";
                return Err(ALREADY_ENTERED.because(cause));
            }
            _ => {}
        }
        let entrant = Some(self.enter_recognised(who, details, None).await?);
        let grant = Grant { entrant, ..entrant_grant(Uuid::now_v7(), self.listing.id) };
        // If the organiser's token has been revoked, the commit fails too.
        tokens::create(&mut self.db, sign_up.hash, grant, None, None, self.grant.id).await?;
        Ok(sign_ups::settle(&mut *self.db, &[sign_up.id], SignUpStatus::Accepted).await?)
    }
}
