//! The rules for naming decks: the admin's, and the built-in ones that the stored names follow.

use std::collections::HashMap;

use matchbook_domain::decks::{ArchetypeRules, Archetypes};
use matchbook_domain::games::RULESETS;
use sqlx::PgExecutor;
use sqlx::types::Json;

use super::Result;

/// The rules in force for all of a game's rulesets.
pub async fn rules(db: impl PgExecutor<'_>, game: &str) -> Result<ArchetypeRules> {
    let rulesets = RULESETS.iter().filter(|it| it.game() == game).map(|it| it.id());
    let select = sqlx::query_as(
        "SELECT ruleset, coalesce(corrected.rules, built_in.rules)
         FROM archetype_rules corrected FULL JOIN built_in_archetypes built_in USING (ruleset)
         WHERE ruleset = ANY($1)",
    );
    let rows: Vec<(String, Json<Archetypes>)> =
        select.bind(rulesets.collect::<Vec<_>>()).fetch_all(db).await?;
    let mut stored: HashMap<_, _> = rows.into_iter().collect();
    Ok(ArchetypeRules::new(game, |ruleset| Some(stored.remove(ruleset)?.0)))
}

/// Says whether they differ from those that were kept.
pub async fn set_built_in(
    db: impl PgExecutor<'_>,
    ruleset: &str,
    rules: &Archetypes,
) -> Result<bool> {
    let write = sqlx::query(
        "INSERT INTO built_in_archetypes AS old VALUES ($1, $2)
         ON CONFLICT (ruleset) DO UPDATE SET rules = $2 WHERE old.rules <> $2",
    );
    Ok(write.bind(ruleset).bind(Json(rules)).execute(db).await?.rows_affected() > 0)
}

pub async fn corrected(db: impl PgExecutor<'_>, ruleset: &str) -> Result<Option<Archetypes>> {
    let select = sqlx::query_scalar("SELECT rules FROM archetype_rules WHERE ruleset = $1");
    let rules: Option<Json<Archetypes>> = select.bind(ruleset).fetch_optional(db).await?;
    Ok(rules.map(|rules| rules.0))
}

/// With no rules, the ruleset goes back to the built-in ones. Says whether anything changed.
pub async fn set(
    db: impl PgExecutor<'_>,
    ruleset: &str,
    rules: Option<&Archetypes>,
) -> Result<bool> {
    let write = match rules {
        Some(rules) => sqlx::query(
            "INSERT INTO archetype_rules AS old VALUES ($1, $2)
             ON CONFLICT (ruleset) DO UPDATE SET rules = $2 WHERE old.rules <> $2",
        )
        .bind(ruleset)
        .bind(Json(rules)),
        None => sqlx::query("DELETE FROM archetype_rules WHERE ruleset = $1").bind(ruleset),
    };
    Ok(write.execute(db).await?.rows_affected() > 0)
}
