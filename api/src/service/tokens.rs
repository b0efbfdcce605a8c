//! Bearer tokens: who holds one, and issuing and revoking them.

use matchbook_domain::Digest;
use uuid::Uuid;

use super::Service;
use crate::access::{Caller, Grant, Scope, new_token};
use crate::problem::{Problem, Result, UNAUTHENTICATED};
use crate::store::tokens::{self, Token};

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
    pub async fn issue_token(
        &self,
        grant: Grant,
        label: Option<&str>,
        holder: Option<Uuid>,
    ) -> Result<(String, Token)> {
        let secret = new_token();
        let hash = Digest::of(secret.as_bytes());
        Ok((secret, tokens::create(&self.pool, hash, grant, label, holder).await?))
    }

    pub async fn token(&self, id: Uuid) -> Result<Token> {
        tokens::find(&self.pool, id).await?.ok_or_else(|| Problem::not_found("token"))
    }

    /// The tokens within `scope`, oldest first.
    pub async fn tokens(
        &self,
        scope: Scope,
        after: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<Token>> {
        Ok(tokens::list(&self.pool, scope, after, limit.into()).await?)
    }

    pub async fn revoke_token(&self, id: Uuid) -> Result<()> {
        Ok(tokens::revoke(&self.pool, id).await?)
    }
}
