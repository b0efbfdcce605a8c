use actix_web::post;
use actix_web::web::{Data, Json, Path};
use matchbook_domain::Role;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::Caller;
use crate::http::input::{Body, MAX_BODY, Upload};
use crate::http::query::Query;
use crate::problem::Result;
use crate::service::{RosterReport, Service};

pub fn routes(config: &mut ServiceConfig) {
    config.service(enter_roster);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct RosterQuery {
    /// Give the answer and store nothing.
    #[serde(default)]
    #[param(required = false)]
    dry_run: bool,
}

/// Enter a roster
///
/// For the tournament's organisers. The lines without a problem are entered, and whoever is entered
/// already is left as they are, so a mended roster can be sent again whole.
#[utoipa::path(tag = "tournaments", params(RosterQuery),
    request_body(content = Upload, content_type = "application/octet-stream", description = "One name a line, or CSV or a spreadsheet's cells."),
    responses((status = 200, description = "What became of each line.", body = RosterReport), (status = 422)),
)]
#[post("/v1/tournaments/{id}/roster")]
async fn enter_roster(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<RosterQuery>,
    body: Body,
) -> Result<Json<RosterReport>> {
    caller.grant()?;
    let grant = caller.needs(Role::Organiser, service.scope_of(*id).await?)?;
    let (source, key) = body.bytes_with_key(MAX_BODY).await?;
    service
        .into_inner()
        .enter_roster(grant, *id, source.to_vec(), query.dry_run, key)
        .await
        .map(Json)
}
