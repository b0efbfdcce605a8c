use actix_web::web::Data;
use actix_web::{HttpResponse, post};
use matchbook_domain::Role;
use utoipa_actix_web::service_config::ServiceConfig;

use super::input::{Body, MAX_BODY, Upload};
use crate::access::{Caller, Scope};
use crate::problem::Result;
use crate::service::{LogImport, Service, TdfImport};

const MAX_TDF: usize = 32 << 20;

pub fn routes(config: &mut ServiceConfig) {
    config.service(import_live_log).service(import_tdf);
}

/// Import a Pokémon TCG Live battle log
///
/// For the admin. The log is in English, French, German, Italian, Portuguese or Spanish. A play
/// that breaks a rule is flagged, never refused.
#[utoipa::path(tag = "imports",
    request_body(content = Upload, content_type = "application/octet-stream", description = "The log, as the client copies it."),
    responses(
        (status = 201, description = "The new match.", body = LogImport),
        (status = 200, description = "The match that this log gave before.", body = LogImport),
        (status = 422),
    ),
)]
#[post("/v1/imports/live-log")]
async fn import_live_log(
    service: Data<Service>,
    caller: Caller,
    body: Body,
) -> Result<HttpResponse> {
    let grant = caller.needs_admin()?;
    let source = body.bytes(MAX_BODY).await?.to_vec();
    let import = service.into_inner().import_log(grant, source).await?;
    Ok(if import.created { HttpResponse::Created() } else { HttpResponse::Ok() }.json(import))
}

/// Import a TOM file
///
/// For the admin, and for an organiser to bring their own tournament up to date. Importing the
/// same file again changes nothing, so a retry is safe.
#[utoipa::path(tag = "imports",
    request_body(content = Upload, content_type = "application/octet-stream", description = "The `.tdf` file, at any stage of the event."),
    responses(
        (status = 201, description = "The new tournament.", body = TdfImport),
        (status = 200, description = "What changed in a tournament that was imported before.", body = TdfImport),
        (status = 409),
        (status = 422),
    ),
)]
#[post("/v1/imports/tdf")]
async fn import_tdf(service: Data<Service>, caller: Caller, body: Body) -> Result<HttpResponse> {
    // The tournament is known only after the file is read, so only the role is checked here.
    caller
        .needs(Role::Organiser, Scope { r#match: None, tournament: caller.grant()?.tournament })?;
    let source = body.bytes(MAX_TDF).await?.to_vec();
    let import = service.into_inner().import_tdf(caller, source).await?;
    Ok(if import.created { HttpResponse::Created() } else { HttpResponse::Ok() }.json(import))
}
