use actix_web::get;
use actix_web::web::{Data, Json, Path};
use matchbook_domain::{Audit, Lead, Viewer};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::page::{Limit, Page};
use super::query::Query;
use crate::access::Caller;
use crate::problem::Result;
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_audit).service(list_leads);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct AuditQuery {
    viewer: Option<Viewer>,
}

/// A match's violations, corrections, rulings, gaps and luck
#[utoipa::path(tag = "judging", params(AuditQuery), responses(
    (status = 200, description = "As far as the caller may see.", body = Audit),
))]
#[get("/v1/matches/{id}/audit")]
async fn get_audit(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<AuditQuery>,
) -> Result<Json<Audit>> {
    let reading = service.reading(caller, *id, query.viewer).await?;
    let catalogue = service.pinned_catalogue(&reading.header).await?;
    let mut audit = service.study(&reading, move |log, by| log.audit(by, &*catalogue)).await?;
    if reading.viewer == Viewer::Judge && audit.has_imported_gaps() {
        audit.explain_gaps(&service.import_gaps(*id).await?);
    }
    Ok(Json(audit))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct LeadQuery {
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// A `seq`, such as the `next` of the page before.
    after: Option<u32>,
}

/// How near each seat was to winning, turn by turn
#[utoipa::path(tag = "matches", params(LeadQuery), responses(
    (status = 200, description = "In order, as far as the caller may see.", body = Page<Lead>),
))]
#[get("/v1/matches/{id}/leads")]
async fn list_leads(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<LeadQuery>,
) -> Result<Json<Page<Lead>>> {
    let limit = Limit::new(query.limit)?;
    let reading = service.reading(caller, *id, Some(Viewer::Public)).await?;
    let mut leads = service.study(&reading, |log, _| log.leads()).await?;
    leads.retain(|lead| Some(lead.seq) > query.after);
    Ok(Json(limit.page(leads, |lead| lead.seq)))
}
