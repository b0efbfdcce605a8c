//! Bindings tie rows that are kept outside a chain to that chain.
//!
//! An event holds the hash of some salted facts, and the facts are kept here. The salt never leaves
//! the database, so an export does not show who played, or that two matches share a player.

use chrono::{DateTime, Utc};
use matchbook_domain::Digest;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use uuid::Uuid;

use super::Result;
use super::columns::{column, undecodable};
use super::matches::NewMatch;

/// What a match's first event binds.
#[derive(Serialize, Deserialize)]
pub struct MatchFacts {
    pub game: String,
    pub opened_at: DateTime<Utc>,
    pub tournament: Option<Uuid>,
    pub players: Vec<Option<Uuid>>,
}

/// What an entrant's registration binds.
#[derive(Serialize, Deserialize)]
pub struct EntrantFacts {
    pub player: Uuid,
}

#[derive(Serialize, Deserialize)]
struct Salted<T> {
    salt: String,
    facts: T,
}

/// Salted facts that are not stored yet.
pub struct Binding {
    pub digest: Digest,
    bytes: Vec<u8>,
}

impl Binding {
    /// The binding for the match's first event.
    pub fn of_match(new: &NewMatch) -> Result<Self> {
        Self::new(MatchFacts {
            game: new.game().unwrap_or_default().to_owned(),
            opened_at: new.date(),
            tournament: new.tournament,
            players: new.players.clone(),
        })
    }

    fn new(facts: impl Serialize) -> Result<Self> {
        let salt = const_hex::encode(rand::random::<[u8; 16]>());
        let bytes = serde_json::to_vec(&Salted { salt, facts }).map_err(undecodable)?;
        Ok(Self { digest: Digest::of(&bytes), bytes })
    }
}

/// Gives the binding for the event that enters this player.
pub async fn bind_entrant(db: &mut PgConnection, player: Uuid) -> Result<Digest> {
    let binding = Binding::new(EntrantFacts { player })?;
    insert(db, &[&binding]).await.map(|()| binding.digest)
}

pub async fn insert(db: &mut PgConnection, bindings: &[&Binding]) -> Result<()> {
    sqlx::query(
        "INSERT INTO bindings (digest, facts) SELECT unnest($1::bytea[]), unnest($2::bytea[])",
    )
    .bind(column(bindings, |it| it.digest.0))
    .bind(column(bindings, |it| it.bytes.as_slice()))
    .execute(db)
    .await?;
    Ok(())
}

/// The facts behind a binding. `None` if they are missing or have been altered.
pub async fn facts<T: DeserializeOwned>(
    db: &mut PgConnection,
    digest: Digest,
) -> Result<Option<T>> {
    let select = sqlx::query_scalar("SELECT facts FROM bindings WHERE digest = $1");
    let bytes: Option<Vec<u8>> = select.bind(digest.0).fetch_optional(db).await?;
    let genuine = bytes.filter(|bytes| Digest::of(bytes) == digest);
    let salted = genuine.and_then(|bytes| serde_json::from_slice::<Salted<T>>(&bytes).ok());
    Ok(salted.map(|salted| salted.facts))
}
