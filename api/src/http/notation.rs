//! Plays as lines of text, and the plays that a prompt leaves out.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpResponse, get, post};
use matchbook_domain::notation::Completions;
use matchbook_domain::{Choice, Role, Viewer, text};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::Upload;
use super::page::Page;
use super::query::Query;
use super::unique_keys;
use super::write::{Asked, DryRun, IdempotencyKey, OnViolation, Writing};
use crate::access::Caller;
use crate::problem::{Problem, Result};
use crate::service::{Appended, Service, WriteKind};

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(record_notation)
        .service(get_notation)
        .service(complete_line)
        .service(list_plays);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct LinesQuery {
    /// Give the answer and store nothing.
    #[serde(default)]
    dry_run: bool,
    /// Add the match's `state` to the answer.
    #[serde(default)]
    state: bool,
    /// Add to the prompt's choices what the play is expected to ask next.
    #[serde(default)]
    ahead: bool,
    /// With false, the answer's `prompt` is left empty, which is quicker.
    #[param(nullable = false, default = true)]
    prompt: Option<bool>,
    /// The `seq` that the sender last saw. If the table has changed since, the answer is 409.
    expected_seq: Option<u32>,
}

/// Record plays in notation
///
/// For the same senders as actions. One line is one play, and the lines are stored all together or
/// not at all. A refusal has the `line` at fault. Staff end a line with `!` to flag its play.
#[utoipa::path(tag = "matches", params(LinesQuery, IdempotencyKey),
    request_body(content = Upload, content_type = "application/octet-stream", description = "The lines, as text."),
    responses(
        (status = 200, description = "The events, what is owed next, and the receipt.", body = Appended),
        (status = 409),
        (status = 422),
    ),
)]
#[post("/v1/matches/{id}/notation")]
async fn record_notation(
    id: Path<Uuid>,
    query: Query<LinesQuery>,
    writing: Writing,
) -> Result<Json<Appended>> {
    let LinesQuery { dry_run, state, ahead, prompt, expected_seq } = *query;
    let ask = |bytes: &[u8]| {
        let kind = WriteKind::Notation(read_lines(bytes)?.into());
        Ok(Asked { kind, expected_seq, on_violation: OnViolation::Refuse })
    };
    writing.append_bytes(*id, &DryRun { dry_run, state, ahead, prompt }, ask).await.map(Json)
}

/// The JSON in a line is held to the same rule as any other body.
pub(super) fn read_lines(bytes: &[u8]) -> Result<String> {
    let lines = text::decode(bytes)?;
    for (number, line) in text::numbered(&lines) {
        let json = line.find(['{', '[']).map_or("", |start| &line[start..]);
        unique_keys::check(json.as_bytes()).map_err(|it| Problem { line: Some(number), ..it })?;
    }
    Ok(lines)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct ViewerQuery {
    viewer: Option<Viewer>,
}

/// A match in notation
///
/// The plays that stand, with the hidden cards that the viewer may see and no others.
#[utoipa::path(tag = "matches", params(ViewerQuery), responses(
    (status = 200, description = "Lines that can be recorded in a match opened in the same way.", body = String, content_type = "text/plain"),
))]
#[get("/v1/matches/{id}/notation")]
async fn get_notation(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<ViewerQuery>,
) -> Result<HttpResponse> {
    let reading = service.reading(caller, *id, query.viewer).await?;
    let text = service.write_notation(&reading).await?;
    Ok(HttpResponse::Ok().content_type("text/plain; charset=utf-8").body(text))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct LineQuery {
    /// The line as far as it has been typed.
    #[serde(default)]
    line: String,
}

/// Complete a line of notation
///
/// For whoever may record plays.
#[utoipa::path(tag = "matches", params(LineQuery), security(("token" = [])), responses(
    (status = 200, description = "How the line can go on.", body = Completions),
))]
#[get("/v1/matches/{id}/completions")]
async fn complete_line(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<LineQuery>,
) -> Result<Json<Completions>> {
    caller.grant()?;
    let grant = caller.needs(Role::Seat, service.match_header(*id).await?.scope())?;
    let reading = service.reading(caller, *id, Some(grant.viewer())).await?;
    service.complete_line(&reading, grant.seat, query.line.clone()).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct PlaysQuery {
    /// A card's id or name. Only the plays of that card are given.
    card: Option<String>,
}

/// Any play, legal or not
///
/// For whoever may record plays. It has the choices that the prompt leaves out, so that a play that
/// breaks a rule can be entered as easily as a legal one.
#[utoipa::path(tag = "matches", params(PlaysQuery), security(("token" = [])), responses(
    (status = 200, description = "The choices, on one page.", body = Page<Choice>),
))]
#[get("/v1/matches/{id}/plays")]
async fn list_plays(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<PlaysQuery>,
) -> Result<Json<Page<Choice>>> {
    caller.grant()?;
    let grant = caller.needs(Role::Seat, service.match_header(*id).await?.scope())?;
    let reading = service.reading(caller, *id, Some(grant.viewer())).await?;
    let items = service.any_plays(&reading, query.card.as_deref()).await?;
    Ok(Json(Page { items, next: None }))
}
