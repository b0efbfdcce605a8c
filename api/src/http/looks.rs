use actix_web::get;
use actix_web::web::{Data, Json};
use matchbook_domain::Role;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::page::{Limit, Page};
use super::query::Query;
use crate::access::Caller;
use crate::problem::Result;
use crate::service::{Look, Service};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_looks);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct LookQuery {
    /// Only this match's.
    r#match: Option<Uuid>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<Uuid>,
}

/// Who has looked at live secrets
///
/// For the admin, and for organisers within their own scope. A look is logged whenever a judge,
/// organiser or admin reads a match in play as any viewer but `public`.
#[utoipa::path(tag = "proof", params(LookQuery), security(("token" = [])), responses(
    (status = 200, description = "Newest first.", body = Page<Look>),
    (status = 422),
))]
#[get("/v1/looks")]
async fn list_looks(
    service: Data<Service>,
    caller: Caller,
    query: Query<LookQuery>,
) -> Result<Json<Page<Look>>> {
    let grant = caller.grant()?;
    let scope = match query.r#match {
        Some(id) => service.named_match_header(id).await?.scope(),
        None => grant.scope(),
    };
    caller.needs(Role::Organiser, scope)?;
    let limit = Limit::new(query.limit)?;
    let found = service.looks(scope, query.after, limit.to_fetch()).await?;
    Ok(Json(limit.page(found, |look| look.id)))
}
