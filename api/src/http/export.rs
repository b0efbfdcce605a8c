use actix_web::http::header::{ContentDisposition, X_CONTENT_TYPE_OPTIONS};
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
use crate::web;

pub fn routes(config: &mut ServiceConfig) {
    config.service(export_match).service(get_case_file).service(export_tournament);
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

/// A match's case file
///
/// One signed page with the replay, the transcript, disputes, rulings, the cards' texts and the
/// export. It opens from disk and checks itself, and `matchbook verify` reads it. Unlike an export
/// it has names. Ask for a seat or `public` as the `viewer` to get one that can be passed on.
#[utoipa::path(tag = "proof", params(ExportQuery), responses(
    (status = 200, description = "The file, as far as the caller may see the match.", body = String, content_type = "text/html"),
))]
#[get("/v1/matches/{id}/case-file")]
async fn get_case_file(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<ExportQuery>,
) -> Result<HttpResponse> {
    let reading = service.reading(caller, *id, query.viewer).await?;
    let name = format!("case-{id}-{}.html", reading.viewer);
    Ok(HttpResponse::Ok()
        .content_type(web::HTML)
        .insert_header((X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .insert_header(ContentDisposition::attachment(name))
        .body(service.case_file(reading, web::case_file::draw).await?))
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
