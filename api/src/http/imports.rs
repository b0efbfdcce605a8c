use actix_web::web::Data;
use actix_web::{HttpResponse, post};
use matchbook_domain::Role;
use serde::Serialize;
use serde_json::json;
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
    let (source, key) = body.bytes_with_key(MAX_BODY).await?;
    let import = || service.clone().into_inner().import_log(grant, source.to_vec());
    // The report quotes the log, so it is not kept with the key. A retry reads it by importing
    // again, which finds the match.
    let mut report = None;
    let first_try = async { Ok(report.insert(import().await?).created) };
    let created = service.write_once(grant, key, first_try).await?;
    let report = match report {
        Some(report) => report,
        None => LogImport { created, ..import().await? },
    };
    Ok(answer(created, report))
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
    let grant = caller
        .needs(Role::Organiser, Scope { r#match: None, tournament: caller.grant()?.tournament })?;
    let (source, key) = body.bytes_with_key(MAX_TDF).await?;
    // What a file changed cannot be worked out later, so the report is kept with the key. It has
    // only ids and numbers.
    let import = async {
        let report = service.clone().into_inner().import_tdf(caller, source.to_vec()).await?;
        Ok((report.created, json!(report)))
    };
    let (created, report) = service.write_once(grant, key, import).await?;
    Ok(answer(created, report))
}

fn answer(created: bool, report: impl Serialize) -> HttpResponse {
    if created { HttpResponse::Created() } else { HttpResponse::Ok() }.json(report)
}
