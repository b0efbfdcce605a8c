//! The rules that give decks their archetypes.

use matchbook_domain::Ruleset;
use matchbook_domain::decks::Archetypes;
use matchbook_domain::games::RULESETS;
use sqlx::PgPool;

use super::{Service, outliving};
use crate::problem::{INVALID_REQUEST, Result};
use crate::store::{self, archetypes, search};

/// Puts this release's built-in rules in force, and has the matches named again where they differ
/// from the last release's.
pub(super) async fn adopt_built_in(pool: &PgPool) -> store::Result<()> {
    for &ruleset in RULESETS.iter() {
        let (id, rules) = (ruleset.id(), Archetypes::built_in(ruleset));
        let mut transaction = store::begin(pool).await?;
        if archetypes::set_built_in(&mut *transaction, id, &rules).await?
            && archetypes::corrected(&mut *transaction, id).await?.is_none()
        {
            search::queue_ruleset(&mut transaction, id).await?;
        }
        store::commit(transaction).await?;
    }
    Ok(())
}

impl Service {
    /// `None` while the ruleset has the built-in rules.
    pub async fn corrected_archetypes(&self, ruleset: &dyn Ruleset) -> Result<Option<Archetypes>> {
        Ok(archetypes::corrected(&self.pool, ruleset.id()).await?)
    }

    /// With no rules, the ruleset goes back to the built-in ones.
    pub async fn correct_archetypes(
        &self,
        ruleset: &'static dyn Ruleset,
        rules: Option<Archetypes>,
    ) -> Result<()> {
        if let Some(rules) = &rules {
            rules.check(ruleset).map_err(|fault| INVALID_REQUEST.because(fault))?;
        }
        let pool = self.pool.clone();
        outliving(async move {
            let mut transaction = store::begin(&pool).await?;
            if archetypes::set(&mut *transaction, ruleset.id(), rules.as_ref()).await? {
                search::queue_ruleset(&mut transaction, ruleset.id()).await?;
            }
            Ok(store::commit(transaction).await?)
        })
        .await
    }
}
