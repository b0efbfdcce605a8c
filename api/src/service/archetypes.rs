//! The rules that give decks their archetypes.

use std::sync::Arc;

use matchbook_domain::Ruleset;
use matchbook_domain::decks::{ArchetypeRules, Archetypes};

use super::{Service, outliving};
use crate::problem::{INVALID_REQUEST, Result};
use crate::store::{self, archetypes};

impl Service {
    pub async fn archetype_rules(&self, game: &str) -> Result<Arc<ArchetypeRules>> {
        Ok(Arc::new(archetypes::rules(&self.pool, game).await?))
    }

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
            archetypes::set(&mut *transaction, ruleset.id(), rules.as_ref()).await?;
            Ok(store::commit(transaction).await?)
        })
        .await
    }
}
