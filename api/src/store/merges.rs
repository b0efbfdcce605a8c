//! The signed record of merges. A merge moves seats to another player, so without a signature it
//! would be a way to change who played.

use std::collections::HashMap;

use matchbook_domain::{PublicKey, Signer};
use sqlx::{FromRow, PgConnection};
use uuid::Uuid;

use super::Result;

#[derive(FromRow)]
pub struct Merge {
    pub duplicate: Uuid,
    pub kept: Uuid,
    key: Option<Vec<u8>>,
    /// Release 0.1 signed no merge.
    pub signature: Option<String>,
}

impl Merge {
    /// The key that signed this merge, if the signature is good.
    pub fn signer(&self) -> Option<PublicKey> {
        let key = PublicKey(self.key.as_deref()?.try_into().ok()?);
        key.signed(&message(self.duplicate, self.kept), self.signature.as_deref()?).then_some(key)
    }
}

fn message(duplicate: Uuid, kept: Uuid) -> String {
    format!("matchbook-merge-1 {duplicate} {kept}")
}

pub(super) async fn record(
    db: &mut PgConnection,
    signer: &Signer,
    kept: Uuid,
    duplicate: Uuid,
) -> Result<()> {
    let insert = "INSERT INTO merges (duplicate, kept, key, signature) VALUES ($1, $2, $3, $4)";
    let insert = sqlx::query(insert).bind(duplicate).bind(kept).bind(signer.key().0);
    insert.bind(signer.sign(&message(duplicate, kept))).execute(db).await?;
    Ok(())
}

pub async fn all(db: &mut PgConnection) -> Result<Vec<Merge>> {
    let select = "SELECT duplicate, kept, key, signature FROM merges ORDER BY duplicate";
    Ok(sqlx::query_as(select).fetch_all(db).await?)
}

/// Whom each merged player's row leads to.
pub async fn redirections(db: &mut PgConnection) -> Result<HashMap<Uuid, Uuid>> {
    let select = "SELECT id, merged_into FROM players WHERE merged_into IS NOT NULL";
    Ok(sqlx::query_as(select).fetch_all(db).await?.into_iter().collect())
}
