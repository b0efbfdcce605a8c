//! Correcting, merging and erasing people.

use matchbook_domain::{Signer, people};
use sqlx::PgConnection;
use uuid::Uuid;

use super::Result;
use super::{aliases, histories, merges, players, sign_ups};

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

/// Whether this tournament added the player, and they appear nowhere else.
pub async fn is_only_in(db: &mut PgConnection, player: Uuid, tournament: Uuid) -> Result<bool> {
    let select = sqlx::query_scalar(
        "SELECT added_by IS NOT DISTINCT FROM $2::uuid
             AND NOT EXISTS (SELECT FROM entrants WHERE player = $1 AND tournament <> $2)
             AND NOT EXISTS (SELECT FROM tokens WHERE holder = $1 AND tournament <> $2)
             AND NOT EXISTS (
                 SELECT FROM seats JOIN matches m ON m.id = match
                 WHERE player = $1 AND m.tournament IS DISTINCT FROM $2
             )
         FROM players WHERE id = $1",
    );
    Ok(select.bind(player).bind(tournament).fetch_one(db).await?)
}

/// Changes what is given. The caller has locked the player.
pub async fn correct(
    db: &mut PgConnection,
    player: Uuid,
    name: Option<&str>,
    birth_year: Option<Option<i16>>,
) -> Result<()> {
    if let Some(name) = name {
        rename_entries(db, player, name).await?;
    }
    players::update(db, player, name, birth_year).await
}

/// Renames the entries that are under the player's present name. A tournament that was given
/// another name keeps that one, and one that was given none still has none.
async fn rename_entries(db: &mut PgConnection, player: Uuid, name: &str) -> Result<()> {
    let update = sqlx::query(
        "UPDATE entrants SET name = CASE WHEN name IS NOT NULL THEN $2 END, masked_words = $3
         WHERE player = $1 AND (name IS NULL OR name = (SELECT p.name FROM players p WHERE id = $1))",
    );
    update.bind(player).bind(name).bind(players::masked_words(name)).execute(db).await?;
    Ok(())
}

/// Moves everything of the `duplicate` to `kept`. The caller has locked both.
pub async fn merge(
    db: &mut PgConnection,
    signer: &Signer,
    kept: Uuid,
    duplicate: Uuid,
) -> Result<()> {
    merges::record(db, signer, kept, duplicate).await?;
    if let Some(kept) = players::find(&mut *db, kept).await? {
        rename_entries(db, duplicate, &kept.full_name).await?;
    }
    let merge = sqlx::query_scalar(include_str!("merge.sql")).bind(kept).bind(duplicate);
    let matches = merge.fetch_all(&mut *db).await?;
    follow_seats(db, &matches).await
}

/// Gives one tournament's entry, with its seats and deck lists, to another player. The caller has
/// locked both, and binds the entrant anew.
pub async fn move_entry(
    db: &mut PgConnection,
    tournament: Uuid,
    from: Uuid,
    to: Uuid,
) -> Result<()> {
    let update = sqlx::query_scalar(
        "WITH entered AS (
             UPDATE entrants SET player = $3 WHERE tournament = $1 AND player = $2
         ), noted AS (
             UPDATE notes SET player = $3 WHERE stream = $1 AND player = $2
         ), seated AS (
             UPDATE seats SET player = $3 FROM matches m
             WHERE m.id = match AND tournament = $1 AND player = $2 RETURNING match
         )
         SELECT match FROM seated ORDER BY match",
    );
    let matches = update.bind(tournament).bind(from).bind(to).fetch_all(&mut *db).await?;
    follow_seats(db, &matches).await
}

/// Updates the projections of matches whose seats have changed. The penalties come last, when the
/// matches are locked, so that a ruling made meanwhile is not missed.
async fn follow_seats(db: &mut PgConnection, matches: &[Uuid]) -> Result<()> {
    for &id in matches {
        histories::refresh(db, id).await?;
    }
    let update = sqlx::query(
        "UPDATE penalties p SET player = s.player FROM seats s
         WHERE p.match = ANY($1) AND s.match = p.match AND s.seat = p.seat",
    );
    update.bind(matches).execute(db).await?;
    Ok(())
}

/// Removes all that says who the player is. The caller has locked them.
pub async fn erase(db: &mut PgConnection, player: Uuid) -> Result<()> {
    sign_ups::erase(db, player).await?;
    let select = sqlx::query_as(
        "SELECT name, NULL FROM players WHERE id = $1
         UNION SELECT name, external_id FROM entrants WHERE player = $1",
    );
    let known: Vec<(Option<String>, Option<String>)> =
        select.bind(player).fetch_all(&mut *db).await?;
    let mut names = Vec::new();
    for (name, id) in known {
        // Judges often write a surname alone. An initial or a number would match too much.
        let surname = name.as_deref().and_then(people::surname).map(str::to_owned);
        names.extend(surname.filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1));
        names.extend(name.into_iter().chain(id));
    }
    let delete = sqlx::query_as("DELETE FROM aliases WHERE player = $1 RETURNING kind, key");
    let aliases: Vec<(String, String)> = delete.bind(player).fetch_all(&mut *db).await?;
    for (kind, id) in aliases {
        let mac = aliases::mac(db, &kind, &id).await?;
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
