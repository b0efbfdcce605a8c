//! Card catalogues, which never change, and the one that each game's new matches pin.

use matchbook_domain::{AnyCatalogue, Digest};
use sqlx::postgres::PgRow;
use sqlx::{PgConnection, PgExecutor};

use super::Result;
use super::columns::Columns;

pub async fn insert(
    db: impl PgExecutor<'_>,
    game: &str,
    catalogue: &dyn AnyCatalogue,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO catalogues (hash, game, size, cards) VALUES ($1, $2, $3, $4)
         ON CONFLICT DO NOTHING",
    )
    .bind(catalogue.hash().0)
    .bind(game)
    .bind(i32::try_from(catalogue.size()).unwrap_or(i32::MAX))
    .bind(catalogue.to_json().into_bytes())
    .execute(db)
    .await?;
    Ok(())
}

/// The catalogue's cards, as the JSON that its hash covers.
pub async fn cards(db: impl PgExecutor<'_>, game: &str, hash: Digest) -> Result<Option<String>> {
    let select = sqlx::query("SELECT cards FROM catalogues WHERE hash = $1 AND game = $2");
    let select = select.bind(hash.0).bind(game).try_map(|row: PgRow| row.utf8("cards"));
    Ok(select.fetch_optional(db).await?.flatten())
}

pub async fn current(db: impl PgExecutor<'_>, game: &str) -> Result<Option<Digest>> {
    let select = sqlx::query_scalar("SELECT hash FROM current_catalogues WHERE game = $1");
    Ok(select.bind(game).fetch_optional(db).await?.map(Digest))
}

/// Makes other imports of this game wait for the transaction, so that none loses its cards.
pub async fn lock(db: &mut PgConnection, game: &str) -> Result<()> {
    let lock = sqlx::query("SELECT pg_advisory_xact_lock(hashtext('catalogue'), hashtext($1))");
    lock.bind(game).execute(db).await?;
    Ok(())
}

pub async fn make_current(db: &mut PgConnection, game: &str, hash: Digest) -> Result<()> {
    sqlx::query(
        "INSERT INTO current_catalogues (game, hash) VALUES ($1, $2)
         ON CONFLICT (game) DO UPDATE SET hash = excluded.hash",
    )
    .bind(game)
    .bind(hash.0)
    .execute(db)
    .await?;
    Ok(())
}
