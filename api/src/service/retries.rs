//! Honours `Idempotency-Key` for the writes that append no events. The key is stored with the
//! write's outcome, from which a retry's answer is made. An outcome must hold no name, since
//! erasing a person does not reach it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use sqlx::PgConnection;

use super::{Key, Service, outliving};
use crate::access::Grant;
use crate::problem::{Problem, Result};
use crate::store::{self, idempotency};

impl Service {
    /// Runs a write, unless the request is a retry of one that succeeded.
    ///
    /// The key is used up after the write has committed, so a crash between the two lets a retry
    /// run it again. The write must therefore be one that changes nothing when it is repeated.
    pub async fn write_once<T: Serialize + DeserializeOwned>(
        &self,
        grant: Grant,
        key: Option<Key>,
        write: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        if let Some(outcome) = self.earlier_outcome(grant, key.as_ref()).await? {
            return Ok(outcome);
        }
        let outcome = write.await?;
        if let Some(key) = &key {
            idempotency::claim(&self.pool, grant.id, key, &json!(outcome)).await?;
        }
        Ok(outcome)
    }

    /// For a write that would add a duplicate if it were repeated. It commits together with its
    /// key, so of several tries that race, only one is stored.
    pub(super) async fn create_once<T: Serialize + DeserializeOwned + 'static>(
        &self,
        grant: Grant,
        key: Option<Key>,
        create: impl AsyncFnOnce(&mut PgConnection) -> Result<T> + 'static,
    ) -> Result<T> {
        let (pool, claimed) = (self.pool.clone(), key.clone());
        let created = outliving(async move {
            let mut db = store::begin(&pool).await?;
            let outcome = create(&mut db).await?;
            if let Some(key) = &claimed
                && !idempotency::claim(&mut *db, grant.id, key, &json!(outcome)).await?
            {
                return Ok(None);
            }
            store::commit(db).await?;
            Ok(Some(outcome))
        });
        match created.await? {
            Some(outcome) => Ok(outcome),
            None => (self.earlier_outcome(grant, key.as_ref()).await?)
                .ok_or_else(|| Problem::internal("a used key is lost")),
        }
    }

    pub(super) async fn earlier_outcome<T: DeserializeOwned>(
        &self,
        grant: Grant,
        key: Option<&Key>,
    ) -> Result<Option<T>> {
        let used = self.earlier(grant, key).await?;
        used.map(|used| serde_json::from_value(used.outcome).map_err(Problem::internal)).transpose()
    }
}
