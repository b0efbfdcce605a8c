//! Who a tournament's entrants are, and their deck lists.

use std::collections::HashMap;

use matchbook_domain::PenaltyKind;
use matchbook_domain::tournament::EntrantId;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, Row};
use uuid::Uuid;

use super::Result;
use super::columns::{Columns, integer, word};
use super::players::Player;

#[derive(Clone, Debug)]
pub struct Person {
    pub player: Player,
    /// What the game's organised play calls them.
    pub external_id: Option<String>,
    pub deck_name: Option<String>,
}

pub async fn add(
    db: &mut PgConnection,
    tournament: Uuid,
    entrant: EntrantId,
    player: Uuid,
) -> Result<()> {
    let insert =
        sqlx::query("INSERT INTO entrants (tournament, number, player) VALUES ($1, $2, $3)");
    insert.bind(tournament).bind(integer(entrant.0)).bind(player).execute(db).await?;
    Ok(())
}

/// The entrants with the numbers in `only`, or else all. Their outside id is their alias of the
/// kind `game`.
pub async fn people(
    db: impl PgExecutor<'_>,
    tournament: Uuid,
    game: &str,
    only: Option<&[EntrantId]>,
) -> Result<HashMap<EntrantId, Person>> {
    let people = sqlx::query(
        "SELECT number, deck, to_jsonb(players) AS player,
             (SELECT min(key) FROM aliases WHERE player = players.id AND kind = $2) AS external_id
         FROM entrants JOIN players asked ON asked.id = entrants.player
         JOIN players ON players.id = coalesce(asked.merged_into, asked.id)
         WHERE tournament = $1 AND ($3::integer[] IS NULL OR number = ANY($3))",
    )
    .bind(tournament)
    .bind(game)
    .bind(only.map(|ids| ids.iter().map(|id| integer(id.0)).collect::<Vec<_>>()))
    .try_map(|row: PgRow| {
        let person = Person {
            player: row.try_get::<Json<_>, _>("player")?.0,
            external_id: row.try_get("external_id")?,
            deck_name: row.try_get("deck")?,
        };
        Ok((EntrantId(row.unsigned("number")?), person))
    });
    Ok(people.fetch_all(db).await?.into_iter().collect())
}

/// The player's number in the tournament, if they have entered.
pub async fn number_of(
    db: impl PgExecutor<'_>,
    tournament: Uuid,
    player: Uuid,
) -> Result<Option<EntrantId>> {
    let select = sqlx::query("SELECT number FROM entrants WHERE tournament = $1 AND player = $2");
    let select = select.bind(tournament).bind(player);
    Ok(select
        .try_map(|row: PgRow| row.unsigned("number").map(EntrantId))
        .fetch_optional(db)
        .await?)
}

/// Those with a Disqualification penalty that has not been overturned.
pub async fn disqualified_by_ruling(
    db: impl PgExecutor<'_>,
    tournament: Uuid,
) -> Result<Vec<EntrantId>> {
    let found = sqlx::query(
        "SELECT DISTINCT number FROM entrants e JOIN penalties p USING (player)
         JOIN matches m ON m.id = p.match AND m.tournament = e.tournament
         WHERE e.tournament = $1 AND penalty = $2 AND NOT overturned ORDER BY number",
    )
    .bind(tournament)
    .bind(word(PenaltyKind::Disqualification))
    .try_map(|row: PgRow| row.unsigned("number").map(EntrantId))
    .fetch_all(db)
    .await?;
    Ok(found)
}

pub async fn birth_year(db: impl PgExecutor<'_>, player: Uuid) -> Result<Option<i16>> {
    let select = sqlx::query_scalar("SELECT birth_year FROM players WHERE id = $1");
    Ok(select.bind(player).fetch_one(db).await?)
}

pub async fn name_deck(
    db: &mut PgConnection,
    tournament: Uuid,
    entrant: EntrantId,
    name: &str,
) -> Result<()> {
    let update = sqlx::query(
        "UPDATE entrants SET deck = $3 WHERE tournament = $1 AND number = $2
         AND NOT (SELECT erased FROM players WHERE id = player FOR KEY SHARE)",
    );
    update.bind(tournament).bind(integer(entrant.0)).bind(name).execute(db).await?;
    Ok(())
}

/// Keeps a list as a note, which is erased with its player. False if they have been erased.
pub async fn add_deck_list(
    db: &mut PgConnection,
    tournament: Uuid,
    entrant: EntrantId,
    note: Uuid,
    text: &str,
) -> Result<bool> {
    let insert = sqlx::query(
        "INSERT INTO notes (id, stream, player, text)
         SELECT $3, $1, player, $4 FROM entrants WHERE tournament = $1 AND number = $2
         AND NOT (SELECT erased FROM players WHERE id = player FOR KEY SHARE)",
    );
    let insert = insert.bind(tournament).bind(integer(entrant.0)).bind(note).bind(text);
    Ok(insert.execute(db).await?.rows_affected() == 1)
}

/// The notes that have not been erased.
pub async fn deck_lists(db: impl PgExecutor<'_>, notes: &[Uuid]) -> Result<HashMap<Uuid, String>> {
    let select = sqlx::query_as("SELECT id, text FROM notes WHERE id = ANY($1)");
    Ok(select.bind(notes).fetch_all(db).await?.into_iter().collect())
}
