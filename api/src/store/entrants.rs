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
use super::players::{self, Player};

#[derive(Clone, Debug)]
pub struct Person {
    pub player: Player,
    /// Their id in the game's organised play, if the tournament was given it.
    pub external_id: Option<String>,
    pub deck_name: Option<String>,
}

/// What a tournament was given for an entrant. Its staff see no more than this.
pub struct EnteredAs {
    pub name: Option<String>,
    pub external_id: Option<String>,
}

/// Nothing is kept of what is given for an erased player.
pub async fn add(
    db: &mut PgConnection,
    tournament: Uuid,
    entrant: EntrantId,
    player: &Player,
    given: &EnteredAs,
) -> Result<()> {
    let given = Some(given).filter(|_| !player.erased);
    let name = given.map(|given| given.name.as_ref().unwrap_or(&player.full_name));
    sqlx::query(
        "INSERT INTO entrants (tournament, number, player, name, masked_words, external_id)
         VALUES ($1, $2, $3, $4, $5, $6)",
    )
    .bind(tournament)
    .bind(integer(entrant.0))
    .bind(player.id)
    .bind(given.and_then(|given| given.name.as_ref()))
    .bind(name.map(|name| players::masked_words(name)).unwrap_or_default())
    .bind(given.and_then(|given| given.external_id.as_ref()))
    .execute(db)
    .await?;
    Ok(())
}

pub async fn set_entered_as(
    db: &mut PgConnection,
    tournament: Uuid,
    entrant: EntrantId,
    EnteredAs { name, external_id }: &EnteredAs,
) -> Result<()> {
    let update = sqlx::query(
        "UPDATE entrants SET name = $3, masked_words = coalesce($4, masked_words), external_id = $5
         WHERE tournament = $1 AND number = $2",
    );
    let update = update.bind(tournament).bind(integer(entrant.0)).bind(name);
    update.bind(name.as_deref().map(players::masked_words)).bind(external_id).execute(db).await?;
    Ok(())
}

/// An entrant's own record, and what the tournament was given for them.
pub async fn find(
    db: impl PgExecutor<'_>,
    tournament: Uuid,
    entrant: EntrantId,
) -> Result<(Player, EnteredAs)> {
    let select = sqlx::query_as(
        "SELECT person - 'entry', person #>> '{entry,name}', external_id FROM entered_people
         WHERE tournament = $1 AND number = $2",
    );
    let (Json(player), name, external_id) =
        select.bind(tournament).bind(integer(entrant.0)).fetch_one(db).await?;
    Ok((player, EnteredAs { name, external_id }))
}

/// The entrants with the numbers in `only`, or else all.
pub async fn people(
    db: impl PgExecutor<'_>,
    tournament: Uuid,
    only: Option<&[EntrantId]>,
) -> Result<HashMap<EntrantId, Person>> {
    let people = sqlx::query(
        "SELECT number, deck, person, external_id FROM entered_people
         WHERE tournament = $1 AND ($2::integer[] IS NULL OR number = ANY($2))",
    )
    .bind(tournament)
    .bind(only.map(|ids| ids.iter().map(|id| integer(id.0)).collect::<Vec<_>>()))
    .try_map(|row: PgRow| {
        let person = Person {
            player: row.try_get::<Json<_>, _>("person")?.0,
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
