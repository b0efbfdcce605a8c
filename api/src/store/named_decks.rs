//! Deck lists that can be given by their name.

use std::collections::BTreeMap;

use matchbook_domain::{NamedDeck, name_key};
use sqlx::PgExecutor;

use super::Result;

/// Of two decks with one name, the later is kept.
pub async fn put(db: impl PgExecutor<'_>, game: &str, decks: &[NamedDeck]) -> Result<()> {
    let by_key: BTreeMap<_, _> = decks.iter().map(|deck| (name_key(&deck.name), deck)).collect();
    sqlx::query(
        "INSERT INTO named_decks (game, key, name, list)
         SELECT $1, * FROM unnest($2::text[], $3::text[], $4::text[])
         ON CONFLICT (game, key) DO UPDATE SET name = excluded.name, list = excluded.list",
    )
    .bind(game)
    .bind(Vec::from_iter(by_key.keys().map(|key| key.as_str())))
    .bind(Vec::from_iter(by_key.values().map(|deck| deck.name.as_str())))
    .bind(Vec::from_iter(by_key.values().map(|deck| deck.list.as_str())))
    .execute(db)
    .await?;
    Ok(())
}

pub async fn list_of(db: impl PgExecutor<'_>, game: &str, name: &str) -> Result<Option<String>> {
    let select = sqlx::query_scalar("SELECT list FROM named_decks WHERE game = $1 AND key = $2");
    Ok(select.bind(game).bind(name_key(name).as_str()).fetch_optional(db).await?)
}

/// In order of name, starting after the name `after`.
pub async fn page(
    db: impl PgExecutor<'_>,
    game: &str,
    after: &str,
    limit: i64,
) -> Result<Vec<NamedDeck>> {
    let select = sqlx::query_as(
        "SELECT name, list FROM named_decks WHERE game = $1 AND key > $2 ORDER BY key LIMIT $3",
    );
    let rows = select.bind(game).bind(name_key(after).as_str()).bind(limit).fetch_all(db).await?;
    Ok(rows.into_iter().map(|(name, list)| NamedDeck { name, list }).collect())
}
