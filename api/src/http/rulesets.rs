use actix_web::get;
use actix_web::web::{Json, Path};
use matchbook_domain::games::{self, RULESETS};
use matchbook_domain::{Ruleset, RulesetView};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::page::{Limit, Page};
use super::query::Query;
use crate::access::Caller;
use crate::problem::{Problem, Result};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_rulesets).service(get_ruleset);
}

/// The ruleset that a path names.
pub fn named(id: &str) -> Result<&'static dyn Ruleset> {
    games::ruleset(id).ok_or_else(|| Problem::not_found("ruleset"))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct RulesetQuery {
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<String>,
}

/// The games and editions that can be recorded
#[utoipa::path(tag = "rulesets", params(RulesetQuery), responses(
    (status = 200, description = "In order of id.", body = Page<RulesetView>),
))]
#[get("/v1/rulesets")]
async fn list_rulesets(
    _caller: Caller,
    query: Query<RulesetQuery>,
) -> Result<Json<Page<RulesetView>>> {
    let later = RULESETS.iter().filter(|ruleset| Some(ruleset.id()) > query.after.as_deref());
    let mut views: Vec<_> = later.map(|ruleset| ruleset.view()).collect();
    views.sort_by_key(|view| view.id);
    Ok(Json(Limit::new(query.limit)?.page(views, |view| view.id)))
}

/// A ruleset's options and rule codes
#[utoipa::path(tag = "rulesets", params(("id", example = "pokemon-dp")), responses(
    (status = 200, description = "The ruleset.", body = RulesetView),
))]
#[get("/v1/rulesets/{id}")]
async fn get_ruleset(_caller: Caller, id: Path<String>) -> Result<Json<RulesetView>> {
    Ok(Json(named(&id)?.view()))
}
