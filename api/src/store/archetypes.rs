//! The admin's rules for naming decks.

use std::collections::HashMap;

use matchbook_domain::decks::{ArchetypeRules, Archetypes};
use sqlx::PgExecutor;
use sqlx::types::Json;

use super::Result;

/// The rules in force for all of a game's rulesets.
pub async fn rules(db: impl PgExecutor<'_>, game: &str) -> Result<ArchetypeRules> {
    let select = sqlx::query_as("SELECT ruleset, rules FROM archetype_rules");
    let rows: Vec<(String, Json<Archetypes>)> = select.fetch_all(db).await?;
    let mut corrected: HashMap<_, _> = rows.into_iter().collect();
    Ok(ArchetypeRules::new(game, |ruleset| Some(corrected.remove(ruleset)?.0)))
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
