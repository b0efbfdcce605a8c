use std::collections::{BTreeMap, HashSet};

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, post};
use chrono::{DateTime, Utc};
use matchbook_domain::notation::{Heading, Seated};
use matchbook_domain::{Opening, tournament};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::{self, Body, MAX_BODY, Upload};
use super::matches::{check_opened_at, deck_name};
use super::notation::read_lines;
use super::query::Query;
use crate::access::{Caller, Visibility};
use crate::names;
use crate::problem::{INVALID_REQUEST, Problem, Result};
use crate::service::{
    self, LogDetails, LogImport, LogPlayer, MatchRequest, NewSeat, Service, TdfImport,
};

const MAX_TDF: usize = 32 << 20;

pub fn routes(config: &mut ServiceConfig) {
    config.service(import_live_log).service(import_notation).service(import_tdf);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct LogQuery {
    /// When the game was played. Now when left out.
    opened_at: Option<DateTime<Utc>>,
    /// A JSON object that gives each handle the id of its `player`, its `deck_name`, or both. A
    /// handle stays with its player for later logs.
    #[param(example = r#"{"Moss": {"deck_name": "Kiln"}}"#)]
    players: Option<String>,
    /// Answers 200 and not 409 for a log that was imported before with other details.
    #[serde(default)]
    #[param(required = false)]
    skip_known: bool,
}

impl LogQuery {
    fn check(self) -> Result<LogDetails> {
        let Self { opened_at, players, skip_known } = self;
        check_opened_at(opened_at)?;
        let in_players = |problem: Problem| {
            let detail = problem.detail.replace("The body", "It").replace("In the body: ", "");
            INVALID_REQUEST.because(format!("The query's `players` is malformed. {detail}"))
        };
        let mut players: BTreeMap<String, LogPlayer> =
            input::parse(players.as_deref().unwrap_or("{}").as_bytes()).map_err(in_players)?;
        let mut handles = HashSet::new();
        for (handle, told) in &mut players {
            told.deck_name = deck_name(told.deck_name.as_deref())?;
            if !handles.insert(handle.trim().to_lowercase()) {
                return Err(INVALID_REQUEST.because(format!("`players` has {handle} twice.")));
            }
        }
        Ok(LogDetails { opened_at, players, skip_known })
    }
}

/// Import a Pokémon TCG Live battle log
///
/// For the admin. The log is in English, French, German, Italian, Portuguese or Spanish. A play
/// that breaks a rule is flagged, never refused.
#[utoipa::path(tag = "imports", params(LogQuery),
    request_body(content = Upload, content_type = "application/octet-stream", description = "The log, as the client copies it."),
    responses(
        (status = 201, description = "The new match.", body = LogImport),
        (status = 200, description = "The match that this log gave before.", body = LogImport),
        (status = 409),
        (status = 422),
    ),
)]
#[post("/v1/imports/live-log")]
async fn import_live_log(
    service: Data<Service>,
    caller: Caller,
    query: Query<LogQuery>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let grant = caller.needs_admin()?;
    let details = query.into_inner().check()?;
    let source = body.bytes(MAX_BODY).await?;
    let key =
        input::key_for_path(&request, &[request.query_string().as_bytes(), &source].concat())?;
    let import = |details| service.clone().into_inner().import_log(grant, source.to_vec(), details);
    // The report quotes the log, so it is not kept with the key. A retry reads it by importing
    // again, which finds the match.
    let mut report = None;
    let first_try = async { Ok(report.insert(import(details.clone()).await?).created) };
    let created = service.write_once(grant, key, first_try).await?;
    let report = match report {
        Some(report) => report,
        None => LogImport { created, ..import(LogDetails { skip_known: true, ..details }).await? },
    };
    Ok(answer(created, report))
}

/// The match that a scoresheet gave.
#[derive(Serialize, ToSchema)]
struct NotationImport {
    r#match: Uuid,
}

/// Import a match in notation
///
/// For the admin. The remarks at the top of the file say how to open the match. If a line is
/// refused, no match is opened.
#[utoipa::path(tag = "imports",
    request_body(content = Upload, content_type = "application/octet-stream", description = "The lines, as text."),
    responses((status = 201, description = "The new match.", body = NotationImport), (status = 422)),
)]
#[post("/v1/imports/notation")]
async fn import_notation(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let grant = caller.needs_admin()?;
    let bytes = body.bytes(MAX_BODY).await?;
    let plays = read_lines(&bytes)?;
    let Heading { ruleset, players, best_of, options, date } = Heading::read(&plays)?;
    let opened_at = date.map(|day| tournament::opening_time(day, service::now()));
    check_opened_at(opened_at)?;
    let seat = |Seated { name, id }| match id {
        Some(id) => Ok(NewSeat::Player(id)),
        None => names::clean("name", &name).map(NewSeat::Named),
    };
    let (seats, best_of) = (u8::try_from(players.len()).unwrap_or(u8::MAX), best_of.unwrap_or(1));
    let sent = MatchRequest {
        ruleset: service::ruleset(&ruleset)?,
        opening: Opening { seats, best_of, options, higher_seed: None, binding: None },
        decks: vec![None; players.len()],
        seats: players.into_iter().map(seat).collect::<Result<_>>()?,
        opened_at,
        catalogue: None,
        visibility: Visibility::default(),
        plays: Some(plays),
        key: input::idempotency_key(&request, &bytes)?,
    };
    Ok(answer(true, NotationImport { r#match: service.into_inner().open(grant, sent).await? }))
}

/// Import a TOM file
///
/// For the admin and hosts, and for an organiser to bring their own tournament up to date. Importing the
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
    let grant = caller.needs_organiser()?;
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
