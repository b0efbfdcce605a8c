//! Receipts, and the keys that sign them.

use chrono::{DateTime, Utc};
use matchbook_domain::{Head, PublicKey, Receipt};
use uuid::Uuid;

use super::Service;
use crate::problem::Result;
use crate::store::keys;

impl Service {
    /// The key that this node signs with.
    pub fn key(&self) -> PublicKey {
        self.signer.key()
    }

    pub fn receipt(&self, stream: Uuid, head: Head) -> Receipt {
        self.signer.receipt(stream, head, self.epoch)
    }

    /// Every key that has signed for this database, with the time of its first use, newest first.
    pub async fn keys(
        &self,
        after: Option<PublicKey>,
        limit: u32,
    ) -> Result<Vec<(PublicKey, DateTime<Utc>)>> {
        Ok(keys::newest(&self.pool, after, limit.into()).await?)
    }
}
