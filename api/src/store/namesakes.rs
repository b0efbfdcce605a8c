//! The entries that an organiser has made under a name.

use matchbook_domain::people;
use matchbook_domain::tournament::EntrantId;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{PgExecutor, Row};

use super::Result;
use super::columns::Columns;
use super::players::{self, Player};
use super::tournaments::Listing;

pub struct Namesake {
    pub player: Player,
    /// Their number, if the entry is in the tournament that was asked about.
    pub entrant: Option<EntrantId>,
    pub external_id: Option<String>,
}

/// The entries under this name in the tournament, and with `in_series` in the others of its host.
/// A name that a tournament was not given is compared only as far as it is public.
pub async fn find(
    db: impl PgExecutor<'_>,
    listing: &Listing,
    in_series: bool,
    name: &str,
) -> Result<Vec<Namesake>> {
    let select = sqlx::query(
        "SELECT to_jsonb(p) AS player, e.name, e.number, t.id = $2 AS is_here,
             CASE WHEN starts_with(t.ruleset, $5) THEN e.external_id END AS external_id
         FROM entrants e JOIN tournaments t ON t.id = e.tournament
         JOIN players entered ON entered.id = e.player
         JOIN players p ON p.id = coalesce(entered.merged_into, entered.id)
         WHERE e.masked_words = $1 AND NOT p.erased
             AND (t.id = $2 OR $3 AND t.host IS NOT DISTINCT FROM $4 AND e.name IS NOT NULL)",
    );
    let select = select.bind(players::masked_words(name)).bind(listing.id).bind(in_series);
    let read = |row: PgRow| {
        let Json::<Player>(player) = row.try_get("player")?;
        let is_same = match row.try_get::<Option<&str>, _>("name")? {
            Some(given) => people::comparable(given) == people::comparable(name),
            None => player.could_be(name),
        };
        let is_here: bool = row.try_get("is_here")?;
        let entrant = is_here.then_some(EntrantId(row.unsigned("number")?));
        Ok(is_same.then_some(Namesake {
            player,
            entrant,
            external_id: row.try_get("external_id")?,
        }))
    };
    let found =
        select.bind(listing.host).bind(listing.ruleset.game()).try_map(read).fetch_all(db).await?;
    Ok(found.into_iter().flatten().collect())
}
