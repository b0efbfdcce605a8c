use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use matchbook_domain::tournament::EntrantId;
use matchbook_domain::{Role, Seat};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::{self, Body};
use super::page::{Limit, Page, Positions};
use super::query::Query;
use crate::access::{Caller, Grant, Scope};
use crate::names;
use crate::problem::{INVALID_REQUEST, Result, UNKNOWN_REFERENCE};
use crate::service::{MatchHeader, Service, Token, TokenRequest};

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(create_token)
        .service(list_tokens)
        .service(get_grant)
        .service(list_hosted)
        .service(revoke_token);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewToken {
    role: Role,
    /// The match that it is for.
    r#match: Option<Uuid>,
    /// The tournament that it is for, with all its matches. An admin's or a host's token has
    /// neither.
    tournament: Option<Uuid>,
    /// For the role `seat`.
    seat: Option<Seat>,
    /// For the role `entrant`: their number in the `tournament`.
    entrant: Option<EntrantId>,
    /// For the role `host`: the `host` of an earlier token, whose events the new one is to reach.
    host: Option<Uuid>,
    /// A reminder of who holds it, for organisers.
    label: Option<String>,
    /// For a tournament's judge: their id in organised play, which the penalty report gives. The
    /// `label` is then their name.
    external_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct IssuedToken {
    /// The secret. It is shown only now, and to a retry with the same `Idempotency-Key`.
    token: String,
    #[serde(flatten)]
    details: Token,
}

/// Issue a token
///
/// For the admin, and for organisers within their own scope.
#[utoipa::path(tag = "access", request_body = NewToken, responses(
    (status = 201, description = "The token.", body = IssuedToken),
    (status = 409),
    (status = 422),
))]
#[post("/v1/tokens")]
async fn create_token(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    // The body names the scope, so only the role can be checked before it is read.
    let issuer = caller.grant()?;
    caller.needs(Role::Organiser, issuer.scope())?;
    let (NewToken { role, r#match, tournament, seat, entrant, host, label, external_id }, key) =
        body.json_with_key().await?;
    let header = header_of(&service, r#match).await?;
    let scope = scope_of(&service, header.as_ref(), tournament).await?;
    let is_unbound = role >= Role::Host;
    caller.needs(if is_unbound { Role::Admin } else { Role::Organiser }, scope)?;
    if r#match.into_iter().chain(tournament).count() != usize::from(!is_unbound) {
        let rule = "Every role but `admin` and `host` takes a `match` or else a `tournament`.";
        return Err(INVALID_REQUEST.because(rule));
    }
    if role != Role::Host && host.is_some() {
        return Err(INVALID_REQUEST.because("Only the role `host` takes a `host`."));
    }
    let host = if role == Role::Host { Some(service.host(host).await?) } else { None };
    let game = game_of(&service, tournament).await?;
    check_entrant(&service, role, tournament, entrant).await?;
    let seats = header.map_or(0, |header| header.seats.len());
    if (role == Role::Seat) != seat.is_some() || seat.is_some_and(|seat| seat.index() >= seats) {
        return Err(INVALID_REQUEST
            .because("The role `seat`, and no other, takes a `seat` that the match has."));
    }
    let label = label.map(|label| names::clean("label", &label)).transpose()?;
    let holder = match (external_id, game.zip(label.clone())) {
        (None, _) => None,
        (Some(id), Some((game, name))) => {
            Some(service.player_by_alias(game, names::clean("external_id", &id)?, name).await?)
        }
        _ => {
            return Err(
                INVALID_REQUEST.because("`external_id` takes a `tournament` and a `label`.")
            );
        }
    };
    let grant = Grant { id: Uuid::now_v7(), role, r#match, tournament, seat, entrant, host };
    let secret = input::bearer_secret(&request)?.unwrap_or_default();
    let sent = TokenRequest { grant, label, holder, key };
    let (token, details) = service.issue_token(issuer, secret, sent).await?;
    Ok(HttpResponse::Created().json(IssuedToken { token, details }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct TokenQuery {
    /// Only this match's. Without it, all that the caller manages.
    r#match: Option<Uuid>,
    /// Only this tournament's.
    tournament: Option<Uuid>,
    /// Only this role's.
    role: Option<Role>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<Uuid>,
}

/// List tokens
///
/// For the admin, and for organisers within their own scope.
#[utoipa::path(tag = "access", params(TokenQuery), security(("token" = [])), responses(
    (status = 200, description = "Oldest first.", body = Page<Token>),
    (status = 422),
))]
#[get("/v1/tokens")]
async fn list_tokens(
    service: Data<Service>,
    caller: Caller,
    query: Query<TokenQuery>,
) -> Result<Json<Page<Token>>> {
    let grant = caller.grant()?;
    let scope = match (header_of(&service, query.r#match).await?, query.tournament) {
        (None, None) => grant.scope(),
        (header, tournament) => scope_of(&service, header.as_ref(), tournament).await?,
    };
    caller.needs(Role::Organiser, scope)?;
    let limit = Limit::new(query.limit)?;
    let found = service.tokens(scope, query.role, query.after, limit.to_fetch()).await?;
    Ok(Json(limit.page(found, |token| token.grant.id)))
}

/// What the caller's token allows
#[utoipa::path(tag = "access", security(("token" = [])), responses(
    (status = 200, description = "Its role and scope.", body = Grant),
))]
#[get("/v1/me")]
async fn get_grant(caller: Caller) -> Result<Json<Grant>> {
    caller.grant().map(Json)
}

/// The tournaments that the caller has opened as a host
#[utoipa::path(tag = "access", params(Positions), security(("token" = [])), responses(
    (status = 200, description = "Their ids, oldest first.", body = Page<Hosted>),
))]
#[get("/v1/me/tournaments")]
async fn list_hosted(
    service: Data<Service>,
    caller: Caller,
    query: Query<Positions>,
) -> Result<Json<Page<Hosted>>> {
    let ids = service.hosted(caller.grant()?).await?;
    Ok(Json(Limit::new(query.limit)?.slice(ids, query.after).map(|id| Hosted { id })))
}

#[derive(Serialize, ToSchema)]
struct Hosted {
    id: Uuid,
}

/// Revoke a token
///
/// For the admin, and for organisers within their own scope. It holds at once, on every node.
/// The tokens that it issued are revoked with it, and so are theirs.
#[utoipa::path(tag = "access", responses((status = 204, description = "It is revoked.")))]
#[delete("/v1/tokens/{id}")]
async fn revoke_token(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (revoker, key) = (caller.grant()?, input::key_for_path(&request, &[])?);
    let Grant { r#match, tournament, .. } = service.token(*id).await?.grant;
    let header = header_of(&service, r#match).await?;
    caller.needs(Role::Organiser, scope_of(&service, header.as_ref(), tournament).await?)?;
    service.write_once(revoker, key, service.revoke_token(*id)).await?;
    Ok(HttpResponse::NoContent().finish())
}

async fn header_of(service: &Service, id: Option<Uuid>) -> Result<Option<MatchHeader>> {
    let Some(id) = id else { return Ok(None) };
    service.named_match_header(id).await.map(Some)
}

async fn game_of(service: &Service, tournament: Option<Uuid>) -> Result<Option<&'static str>> {
    let Some(id) = tournament else { return Ok(None) };
    Ok(Some(service.named_listing(id).await?.ruleset.game()))
}

/// With neither a match nor a tournament, it is the whole service.
async fn scope_of(
    service: &Service,
    header: Option<&MatchHeader>,
    tournament: Option<Uuid>,
) -> Result<Scope> {
    match (header, tournament) {
        (Some(header), _) => Ok(header.scope()),
        (None, Some(id)) => service.scope_of(id).await,
        (None, None) => Ok(Scope::default()),
    }
}

async fn check_entrant(
    service: &Service,
    role: Role,
    tournament: Option<Uuid>,
    entrant: Option<EntrantId>,
) -> Result<()> {
    match (role, tournament, entrant) {
        (Role::Entrant, Some(id), Some(entrant)) => {
            let unknown =
                || UNKNOWN_REFERENCE.because(format!("There is no entrant {}.", entrant.0));
            service.tournament(id).await?.state.entrant(entrant).map(drop).ok_or_else(unknown)
        }
        (Role::Entrant, ..) | (.., Some(_)) => Err(INVALID_REQUEST
            .because("The role `entrant`, and no other, takes a `tournament` and an `entrant`.")),
        _ => Ok(()),
    }
}
