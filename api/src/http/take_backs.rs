//! A match's plays, and a seat's request to take back its last one.

use actix_web::web::{Data, Json, Path};
use actix_web::{get, post};
use matchbook_domain::{Mending, PlayView, Viewer};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::page::{Limit, Page};
use super::query::Query;
use super::write::{Asked, DryRun, IdempotencyKey, Mended, Writing};
use crate::access::Caller;
use crate::problem::Result;
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_scoresheet).service(ask_take_back).service(answer_take_back);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct ScoresheetQuery {
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// Only plays that begin after this event, such as the `next` of the page before.
    after: Option<u32>,
}

/// The plays that made the table
///
/// A play is an action together with the answers to its questions. Those that were struck or
/// rewound are left out, and so are a judge's repairs.
#[utoipa::path(tag = "matches", params(ScoresheetQuery), responses(
    (status = 200, description = "In order, as far as the caller may see.", body = Page<PlayView>),
))]
#[get("/v1/matches/{id}/scoresheet")]
async fn get_scoresheet(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<ScoresheetQuery>,
) -> Result<Json<Page<PlayView>>> {
    let limit = Limit::new(query.limit)?;
    let reading = service.reading(caller, *id, Some(Viewer::Public)).await?;
    let after = query.after.unwrap_or(0);
    let plays = service.study(&reading, move |log, _| log.plays(after)).await?;
    Ok(Json(limit.page(plays, |play| play.seq)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"seq": 12}))]
struct NewTakeBack {
    /// Any event of the play, which must be the last on the table.
    seq: u32,
}

/// Ask to take back the last play
///
/// For the seat that made it, and for staff on its behalf. The request lapses when play goes on.
#[utoipa::path(tag = "judging", request_body = NewTakeBack, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The request.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/take-backs")]
async fn ask_take_back(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    caller.grant()?;
    let needs_staff = service.match_header(*id).await?.tournament.is_some();
    let ask =
        |NewTakeBack { seq }| Asked::mending(Mending::TakeBack { seq, needs_staff }, None, None);
    writing.mend(*id, query, ask).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"agree": true}))]
struct NewTakeBackAnswer {
    /// False declines the request or, from the seat that asked, withdraws it.
    agree: bool,
}

/// Answer a request to take back a play
///
/// For seats and staff. It is granted when staff agree or, outside a tournament, all other seats.
#[utoipa::path(tag = "judging", request_body = NewTakeBackAnswer, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The answer, and the table before and after if it grants the request.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/take-backs/{request}/answers")]
async fn answer_take_back(
    path: Path<(Uuid, u32)>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let (id, request) = *path;
    let ask = |NewTakeBackAnswer { agree }| {
        Asked::mending(Mending::TakeBackAnswer { request, agree }, None, None)
    };
    writing.mend(id, query, ask).await
}
