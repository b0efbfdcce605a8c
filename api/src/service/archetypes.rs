//! The rules that give decks their archetypes.

use matchbook_domain::Ruleset;
use matchbook_domain::decks::Archetypes;

use super::{Service, outliving};
use crate::problem::{INVALID_REQUEST, Result};
use crate::store::{self, archetypes, search};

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
                search::queue_ruleset(&mut *transaction, ruleset.id()).await?;
            }
            Ok(store::commit(transaction).await?)
        })
        .await
    }
}
