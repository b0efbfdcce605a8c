//! Merging two records of one person, and erasing a person.

use matchbook_domain::{Signer, people};
use sqlx::PgConnection;
use uuid::Uuid;

use super::Result;
use super::{histories, merges, players};

/// Locks the players against new seats and aliases, and gives each one's `erased` flag. Merged and
/// unknown players are left out.
pub async fn lock(db: &mut PgConnection, ids: &[Uuid]) -> Result<Vec<bool>> {
    players::lock(db).await?;
    let select = "SELECT erased FROM players WHERE id = ANY($1) AND merged_into IS NULL
                  ORDER BY id FOR UPDATE";
    Ok(sqlx::query_scalar(select).bind(ids).fetch_all(db).await?)
}

/// A match or tournament that both played in, which shows them to be two people.
pub async fn shared(db: &mut PgConnection, ids: [Uuid; 2]) -> Result<Option<Uuid>> {
    let found = sqlx::query_scalar(
        "SELECT place FROM (
             SELECT match AS place, player FROM seats UNION ALL SELECT tournament, player FROM entrants
         ) places
         WHERE player = ANY($1) GROUP BY place HAVING count(DISTINCT player) = 2 LIMIT 1",
    )
    .bind(ids)
    .fetch_optional(db)
    .await?;
    Ok(found)
}

/// Moves everything of the `duplicate` to `kept`. The caller has locked both.
pub async fn merge(
    db: &mut PgConnection,
    signer: &Signer,
    kept: Uuid,
    duplicate: Uuid,
) -> Result<()> {
    merges::record(db, signer, kept, duplicate).await?;
    let merge = sqlx::query_scalar(include_str!("merge.sql")).bind(kept).bind(duplicate);
    for id in merge.fetch_all(&mut *db).await? {
        histories::refresh(db, id).await?;
    }
    Ok(())
}

/// Removes all that says who the player is. The caller has locked them.
pub async fn erase(db: &mut PgConnection, player: Uuid) -> Result<()> {
    let name = sqlx::query_scalar("SELECT name FROM players WHERE id = $1");
    let mut names: Vec<String> = name.bind(player).fetch_all(&mut *db).await?;
    // Judges often write a surname alone. An initial or a number would match too much.
    let surname = names.first().and_then(|name| people::surname(name)).map(str::to_owned);
    names.extend(surname.filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1));
    let delete = sqlx::query_as("DELETE FROM aliases WHERE player = $1 RETURNING kind, key");
    let aliases: Vec<(String, String)> = delete.bind(player).fetch_all(&mut *db).await?;
    for (kind, id) in aliases {
        let mac = players::alias_mac(db, &kind, &id).await?;
        let insert = sqlx::query("INSERT INTO erased_aliases (mac, player) VALUES ($1, $2)");
        insert.bind(mac).bind(player).execute(&mut *db).await?;
        names.push(id);
    }
    let mentions = mentions(db, player, &names).await?;
    sqlx::query(include_str!("erase.sql")).bind(player).bind(mentions).execute(db).await?;
    Ok(())
}

/// The notes and tokens, anywhere in the player's matches and tournaments, whose text has every
/// word of one of `names`.
async fn mentions(db: &mut PgConnection, player: Uuid, names: &[String]) -> Result<Vec<Uuid>> {
    let select = sqlx::query_as(
        "WITH entered AS (SELECT tournament FROM entrants WHERE player = $1), near AS (
             SELECT match AS id FROM seats WHERE player = $1
             UNION SELECT tournament FROM entered
             UNION SELECT id FROM matches JOIN entered USING (tournament)
         )
         SELECT notes.id, text FROM notes JOIN near ON near.id = stream WHERE player IS NULL
         UNION ALL
         SELECT tokens.id, label FROM tokens JOIN near ON near.id = coalesce(match, tournament)
         WHERE label IS NOT NULL",
    );
    let texts: Vec<(Uuid, String)> = select.bind(player).fetch_all(db).await?;
    let mentioning = texts.into_iter().filter(|(_, text)| people::is_named_in(text, names));
    Ok(mentioning.map(|(id, _)| id).collect())
}
