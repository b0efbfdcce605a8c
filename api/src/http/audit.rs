use actix_web::get;
use actix_web::web::{Data, Json, Path};
use matchbook_domain::record::Violation;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::Caller;
use crate::problem::Result;
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_audit);
}

#[derive(Serialize, ToSchema)]
struct Audit {
    violations: Vec<Finding>,
}

#[derive(Serialize, ToSchema)]
struct Finding {
    seq: u32,
    /// The line of the imported file that the event came from.
    line: Option<u32>,
    #[serde(flatten)]
    violation: Violation,
}

/// The rules that were broken in a match
#[utoipa::path(tag = "matches", responses(
    (status = 200, description = "As far as the caller may see.", body = Audit),
))]
#[get("/v1/matches/{id}/audit")]
async fn get_audit(service: Data<Service>, caller: Caller, id: Path<Uuid>) -> Result<Json<Audit>> {
    let reading = service.reading(caller, *id, None).await?;
    let (_, events) = service.narrate(&reading, 1..=reading.horizon).await?;
    let violations = events.into_iter().flat_map(|event| {
        let (seq, line) = (event.seq, event.line);
        event.violations.into_iter().map(move |violation| Finding { seq, line, violation })
    });
    Ok(Json(Audit { violations: violations.collect() }))
}
