use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, get, patch, post};
use matchbook_domain::Role;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::{Caller, Grant};
use crate::http::input::{self, Body};
use crate::http::page::{Limit, Page, Paging};
use crate::http::query::Query;
use crate::http::uploads::SMALL;
use crate::http::write::at_most;
use crate::problem::Result;
use crate::service::{
    NewSignUp, Service, SignUpDecision, SignUpLink, SignUpProblem, SignUpStatus, SignedUp,
    WaitingSignUp,
};

const MAX_DECISIONS: usize = 1000;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(get_sign_up_link)
        .service(make_sign_up_link)
        .service(update_sign_up_link)
        .service(sign_up)
        .service(list_sign_ups)
        .service(get_sign_up)
        .service(decide_sign_ups);
}

async fn organiser(service: &Service, caller: Caller, id: Uuid) -> Result<Grant> {
    caller.grant()?;
    caller.needs(Role::Organiser, service.scope_of(id).await?)
}

/// Whether players can sign up
#[utoipa::path(tag = "tournaments", responses(
    (status = 200, description = "The state of the link.", body = SignUpLink),
))]
#[get("/v1/tournaments/{id}/sign-up-link")]
async fn get_sign_up_link(
    service: Data<Service>,
    _: Caller,
    id: Path<Uuid>,
    request: HttpRequest,
) -> Result<Json<SignUpLink>> {
    service.sign_up_link(*id, input::bearer_secret(&request)?).await.map(Json)
}

/// Make or replace the sign-up link
///
/// For the tournament's organisers. An earlier link stops working, and those who signed up by it
/// still wait. A link also stops when the token that made it is revoked.
#[utoipa::path(tag = "tournaments", responses(
    (status = 201, description = "The link, which is open.", body = SignUpLink),
    (status = 422),
))]
#[post("/v1/tournaments/{id}/sign-up-link")]
async fn make_sign_up_link(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let grant = organiser(&service, caller, *id).await?;
    let (_, key) = body.bytes_with_key(SMALL).await?;
    let bearer = input::bearer_secret(&request)?;
    service.make_sign_up_link(grant, bearer.unwrap_or_default(), *id, key).await?;
    Ok(HttpResponse::Created().json(service.sign_up_link(*id, bearer).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SignUpLinkChange {
    open: bool,
}

/// Close or reopen the sign-up link
///
/// For the tournament's organisers.
#[utoipa::path(tag = "tournaments", request_body = SignUpLinkChange, responses(
    (status = 200, description = "The link.", body = SignUpLink),
    (status = 422),
))]
#[patch("/v1/tournaments/{id}/sign-up-link")]
async fn update_sign_up_link(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<SignUpLink>> {
    let grant = organiser(&service, caller, *id).await?;
    let (SignUpLinkChange { open }, key) = body.json_with_key().await?;
    service.write_once(grant, key, service.set_sign_up_open(*id, open)).await?;
    service.sign_up_link(*id, input::bearer_secret(&request)?).await.map(Json)
}

/// Sign up
///
/// For anyone who has the link, whose secret stands in for a token. Send a random
/// `Idempotency-Key`, since whoever repeats the key and the body gets the same token.
#[utoipa::path(tag = "tournaments", request_body = NewSignUp, security((), ("token" = [])), responses(
    (status = 201, description = "The sign-up, which waits for an organiser.", body = SignedUp),
    (status = 409),
    (status = 422),
))]
#[post("/v1/tournaments/{id}/sign-ups")]
async fn sign_up(
    service: Data<Service>,
    _: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<HttpResponse> {
    let (bytes, key) = body.bytes_with_key(SMALL).await?;
    let signed_up = service.sign_up(*id, input::parse::<NewSignUp>(&bytes)?, key).await?;
    Ok(HttpResponse::Created().json(signed_up))
}

/// Who waits to be accepted
///
/// For the tournament's organisers.
#[utoipa::path(tag = "tournaments", params(Paging), security(("token" = [])), responses(
    (status = 200, description = "Oldest first.", body = Page<WaitingSignUp>),
))]
#[get("/v1/tournaments/{id}/sign-ups")]
async fn list_sign_ups(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<Paging>,
) -> Result<Json<Page<WaitingSignUp>>> {
    let (grant, limit) = (organiser(&service, caller, *id).await?, Limit::new(query.limit)?);
    let waiting = service.waiting_sign_ups(grant, *id, query.after, limit.to_fetch()).await?;
    Ok(Json(limit.page(waiting, |it| it.id)))
}

#[derive(Serialize, ToSchema)]
struct SignUpProgress {
    status: SignUpStatus,
}

/// What became of a sign-up
///
/// It says nothing of who signed up, so anyone may ask.
#[utoipa::path(tag = "tournaments", responses(
    (status = 200, description = "Its status.", body = SignUpProgress),
))]
#[get("/v1/tournaments/{id}/sign-ups/{sign_up}")]
async fn get_sign_up(
    service: Data<Service>,
    _: Caller,
    path: Path<(Uuid, Uuid)>,
) -> Result<Json<SignUpProgress>> {
    Ok(Json(SignUpProgress { status: service.sign_up_status(path.0, path.1).await? }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SignUpDecisions {
    #[schema(max_items = 1000)]
    decisions: Vec<SignUpDecision>,
}

#[derive(Serialize, ToSchema)]
struct SignUpsDecided {
    problems: Vec<SignUpProblem>,
}

/// Accept or decline sign-ups
///
/// For the tournament's organisers. One that cannot be accepted goes on waiting, and does not hold
/// up the others. None is ever given an entry that exists already.
#[utoipa::path(tag = "tournaments", request_body = SignUpDecisions, responses(
    (status = 200, description = "Those that still wait, and why.", body = SignUpsDecided),
    (status = 422),
))]
#[post("/v1/tournaments/{id}/sign-up-decisions")]
async fn decide_sign_ups(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<Json<SignUpsDecided>> {
    let grant = organiser(&service, caller, *id).await?;
    let (SignUpDecisions { decisions }, key) = body.json_with_key().await?;
    let decisions = at_most("decisions", MAX_DECISIONS, decisions)?;
    let decide = service.clone().into_inner().decide_sign_ups(grant, *id, decisions);
    Ok(Json(SignUpsDecided { problems: service.write_once(grant, key, decide).await? }))
}
