//! Bearer tokens: who holds one, and issuing and revoking them.

use hmac::{Hmac, KeyInit, Mac};
use matchbook_domain::{Digest, Role};
use sha2::Sha256;
use uuid::Uuid;

use super::{Key, Service, outliving};
use crate::access::{Caller, Grant, Scope, token_from};
use crate::problem::{KEY_REUSED, Problem, Result, UNAUTHENTICATED, UNKNOWN_REFERENCE};
use crate::store;
use crate::store::tokens::{self, Token};

/// A request to issue a token.
pub struct TokenRequest {
    pub grant: Grant,
    pub label: Option<String>,
    /// The member of staff, for the penalty report.
    pub holder: Option<Uuid>,
    pub key: Option<Key>,
}

impl Service {
    /// Finds who holds the token with this hash. A bad token is refused even where none is needed.
    pub async fn authenticate(&self, token: Option<Digest>) -> Result<Caller> {
        let Some(token) = token else { return Ok(Caller(None)) };
        if token == self.admin_token {
            return Ok(Caller(Some(Grant::ADMIN)));
        }
        let Some(grant) = tokens::grant(&self.pool, token).await? else {
            self.grants.remove(&token);
            return Err(UNAUTHENTICATED.because("The token is unknown or has been revoked."));
        };
        self.grants.insert(token, grant);
        Ok(Caller(Some(grant)))
    }

    /// A grant that may have been revoked since it was last checked.
    pub fn cached_grant(&self, token: Digest) -> Option<Grant> {
        if token == self.admin_token { Some(Grant::ADMIN) } else { self.grants.get(&token) }
    }

    /// Makes a token and gives its secret, of which only the hash is stored.
    ///
    /// The secret is made from the issuer's own secret and a random salt, and the salt is kept with
    /// the idempotency key. So the issuer's retry gets the same secret, though the database alone
    /// cannot give it.
    pub async fn issue_token(
        &self,
        issuer: Grant,
        issuer_secret: &str,
        TokenRequest { grant, label, holder, key }: TokenRequest,
    ) -> Result<(String, Token)> {
        let salt = Digest(rand::random());
        let hash = Digest::of(derive_secret(issuer_secret, salt)?.as_bytes());
        let created = self.create_once(issuer, key, async move |db| {
            if !tokens::create(db, hash, grant, label.as_deref(), holder, issuer.id).await? {
                return Err(UNAUTHENTICATED.because("The token has been revoked."));
            }
            Ok((grant.id, salt, hash))
        });
        let (id, salt, hash) = created.await?;
        let secret = derive_secret(issuer_secret, salt)?;
        if Digest::of(secret.as_bytes()) != hash {
            let cause = "This `Idempotency-Key` was used before the admin token was changed.";
            return Err(KEY_REUSED.because(cause));
        }
        Ok((secret, self.token(id).await?))
    }

    /// The id of a host who has had a token, or else of a new one.
    pub async fn host(&self, named: Option<Uuid>) -> Result<Uuid> {
        match named {
            Some(id) if !store::hosts::exists(&self.pool, id).await? => {
                Err(UNKNOWN_REFERENCE.because(format!("There is no host {id}.")))
            }
            _ => Ok(named.unwrap_or_else(Uuid::now_v7)),
        }
    }

    pub async fn token(&self, id: Uuid) -> Result<Token> {
        tokens::find(&self.pool, id).await?.ok_or_else(|| Problem::not_found("token"))
    }

    /// The tokens within `scope`, oldest first.
    pub async fn tokens(
        &self,
        scope: Scope,
        role: Option<Role>,
        after: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<Token>> {
        Ok(tokens::list(&self.pool, scope, role, after, limit.into()).await?)
    }

    /// Revokes a token, with every token that descends from it.
    pub async fn revoke_token(&self, id: Uuid) -> Result<()> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = store::begin(&pool).await?;
            tokens::revoke(&mut db, id).await?;
            Ok(store::commit(db).await?)
        })
        .await
    }
}

pub(super) fn derive_secret(issuer_secret: &str, salt: Digest) -> Result<String> {
    let mac =
        Hmac::<Sha256>::new_from_slice(issuer_secret.as_bytes()).map_err(Problem::internal)?;
    Ok(token_from(&mac.chain_update(salt.0).finalize().into_bytes()))
}
