use actix_web::http::header::ContentDisposition;
use actix_web::web::{Data, Path};
use actix_web::{HttpResponse, get};
use matchbook_domain::Viewer;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::query::Query;
use crate::access::Caller;
use crate::problem::Result;
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(export_match).service(export_tournament);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct ExportQuery {
    viewer: Option<Viewer>,
}

/// Export a match
///
/// A signed file for `matchbook verify`, with the events and secrets that the caller may see and
/// no names. Ask for `viewer=public` to get one that is safe to pass on.
#[utoipa::path(tag = "proof", params(ExportQuery), responses(
    (status = 200, description = "A header line, one line per event, and the signed head.", body = String, content_type = "application/x-ndjson"),
))]
#[get("/v1/matches/{id}/export")]
async fn export_match(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<ExportQuery>,
) -> Result<HttpResponse> {
    let reading = service.reading(caller, *id, query.viewer).await?;
    Ok(download(&format!("match-{id}"), service.export_match(&reading).await?))
}

/// Export a tournament
///
/// A signed file for `matchbook verify`: the tournament's log, and then that of each match. The
/// public can have it once the matches' moves are public.
#[utoipa::path(tag = "proof", params(ExportQuery), responses(
    (status = 200, description = "A section for the tournament, and one for each match.", body = String, content_type = "application/x-ndjson"),
))]
#[get("/v1/tournaments/{id}/export")]
async fn export_tournament(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<ExportQuery>,
) -> Result<HttpResponse> {
    let export = service.into_inner().export_tournament(caller, *id, query.viewer).await?;
    Ok(download(&format!("tournament-{id}"), export))
}

fn download(name: &str, export: String) -> HttpResponse {
    HttpResponse::Ok()
        .content_type("application/x-ndjson")
        .insert_header(ContentDisposition::attachment(format!("{name}.ndjson")))
        .body(export)
}
