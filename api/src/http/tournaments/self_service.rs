//! Staff's side of what players do for themselves: the settings, the calls and the reports.

use std::collections::HashMap;

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, put};
use chrono::{DateTime, Datelike, Utc};
use matchbook_domain::tournament::Tournament;
use matchbook_domain::{Role, Seat};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::entrants::{Named, Names};
use crate::access::Caller;
use crate::http::input::{self, Body};
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{self, ClaimedResult, Current, SelfService, Service, Waiting};

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(get_self_service)
        .service(set_self_service)
        .service(get_attention)
        .service(close_table_call);
}

/// What a tournament lets its players do
#[utoipa::path(tag = "tournaments", responses(
    (status = 200, description = "The settings.", body = SelfService),
))]
#[get("/v1/tournaments/{id}/self-service")]
async fn get_self_service(
    service: Data<Service>,
    _caller: Caller,
    id: Path<Uuid>,
) -> Result<Json<SelfService>> {
    service.self_service(service.listing(*id).await?.id).await.map(Json)
}

/// Set what a tournament lets its players do
///
/// For organisers. Turning reports off discards those that are waiting, and turning score keeping
/// off revokes the seats' tokens that players took.
#[utoipa::path(tag = "tournaments", request_body = SelfService, responses(
    (status = 200, description = "The settings.", body = SelfService),
))]
#[put("/v1/tournaments/{id}/self-service")]
async fn set_self_service(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<Json<SelfService>> {
    caller.grant()?;
    let grant = caller.needs(Role::Organiser, service.listing(*id).await?.scope())?;
    let (sent, key) = body.json_with_key::<SelfService>().await?;
    if sent.deck_deadline.is_some_and(|time| !(1970..=2200).contains(&time.year())) {
        return Err(INVALID_REQUEST.because("The deadline must be between 1970 and 2200."));
    }
    service.write_once(grant, key, service.set_self_service(*id, sent)).await?;
    service.self_service(*id).await.map(Json)
}

#[derive(Serialize, ToSchema)]
struct Attention {
    /// Oldest first.
    calls: Vec<OpenTableCall>,
    /// The tables without a result at which someone has reported one.
    reports: Vec<ReportedTable>,
}

#[derive(Serialize, ToSchema)]
struct OpenTableCall {
    id: Uuid,
    at: DateTime<Utc>,
    by: Named,
    r#match: Uuid,
    /// Null if the table has been broken up since.
    table: Option<u32>,
}

#[derive(Serialize, ToSchema)]
struct ReportedTable {
    round: u8,
    table: u32,
    r#match: Uuid,
    seats: Vec<Named>,
    reports: Vec<SeatReport>,
    disagree: bool,
}

#[derive(Serialize, ToSchema)]
struct SeatReport {
    seat: Seat,
    #[serde(flatten)]
    claim: ClaimedResult,
}

fn table_number(state: &Tournament, id: Uuid) -> Option<u32> {
    state.table_of(id).map(|(_, table)| table.number)
}

/// Players' calls for a judge, and their reports that do not count yet
///
/// For the tournament's staff. A result that staff enter settles a disagreement.
#[utoipa::path(tag = "tournaments", security(("token" = [])), responses(
    (status = 200, description = "All that is waiting.", body = Attention),
))]
#[get("/v1/tournaments/{id}/attention")]
async fn get_attention(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
) -> Result<Json<Attention>> {
    caller.grant()?;
    let current = service.tournament(*id).await?;
    let Current { listing, state } = &current;
    caller.needs(Role::Scorer, listing.scope())?;
    let Waiting { calls, reports } = service.waiting(&current).await?;
    let mut by_match: HashMap<_, Vec<_>> = HashMap::new();
    reports.into_iter().for_each(|report| by_match.entry(report.r#match).or_default().push(report));
    let tables: Vec<_> = (state.tables())
        .filter_map(|(round, table)| Some((round, table, by_match.remove(&table.r#match)?)))
        .collect();
    let seated = tables.iter().flat_map(|(_, table, _)| table.seats.iter().copied());
    let everyone = seated.chain(calls.iter().map(|call| call.entrant));
    let names = Names::of(&service, caller, listing, everyone).await?;
    let calls = calls.into_iter().map(|call| OpenTableCall {
        id: call.id,
        at: call.at,
        by: names.named(call.entrant),
        r#match: call.r#match,
        table: table_number(state, call.r#match),
    });
    let reports = tables.into_iter().map(|(round, table, reports)| ReportedTable {
        round: round.number,
        table: table.number,
        r#match: table.r#match,
        seats: names.all(&table.seats),
        disagree: service::disagree(&reports),
        reports: (reports.into_iter())
            .map(|report| SeatReport { seat: report.seat, claim: report.claim })
            .collect(),
    });
    Ok(Json(Attention { calls: calls.collect(), reports: reports.collect() }))
}

/// Close a player's call for a judge
///
/// For the tournament's staff.
#[utoipa::path(tag = "tournaments", responses((status = 204, description = "It is closed.")))]
#[delete("/v1/tournaments/{id}/calls/{call}")]
async fn close_table_call(
    service: Data<Service>,
    caller: Caller,
    path: Path<(Uuid, Uuid)>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    caller.grant()?;
    let (id, call) = *path;
    let grant = caller.needs(Role::Scorer, service.listing(id).await?.scope())?;
    let key = input::key_for_path(&request, &[])?;
    service.write_once(grant, key, service.close_call(id, call)).await?;
    Ok(HttpResponse::NoContent().finish())
}
