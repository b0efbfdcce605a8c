use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use matchbook_domain::{Role, Seat};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::{self, Body};
use super::page::{Limit, Page};
use super::query::Query;
use crate::access::{Caller, Grant, Scope};
use crate::names;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{MatchHeader, Service, Token, TokenRequest};

pub fn routes(config: &mut ServiceConfig) {
    config.service(create_token).service(list_tokens).service(get_grant).service(revoke_token);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewToken {
    role: Role,
    /// The match that it is for.
    r#match: Option<Uuid>,
    /// The tournament that it is for, with all its matches. An admin's token has neither.
    tournament: Option<Uuid>,
    /// For the role `seat`.
    seat: Option<Seat>,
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
    caller
        .needs(Role::Organiser, Scope { r#match: issuer.r#match, tournament: issuer.tournament })?;
    let (NewToken { role, r#match, tournament, seat, label, external_id }, key) =
        body.json_with_key().await?;
    let header = header_of(&service, r#match).await?;
    let scope = header.as_ref().map_or(Scope { r#match, tournament }, MatchHeader::scope);
    caller.needs(role.max(Role::Organiser), scope)?;
    if r#match.into_iter().chain(tournament).count() != usize::from(role != Role::Admin) {
        let rule = "Every role but `admin` takes a `match` or else a `tournament`.";
        return Err(INVALID_REQUEST.because(rule));
    }
    let game = game_of(&service, tournament).await?;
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
    let grant = Grant { id: Uuid::now_v7(), role, r#match, tournament, seat };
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
    let Grant { r#match, tournament, .. } = caller.grant()?;
    let header = header_of(&service, query.r#match).await?;
    let asked = query.tournament.map(|id| Scope { r#match: None, tournament: Some(id) });
    let scope =
        header.map(|header| header.scope()).or(asked).unwrap_or(Scope { r#match, tournament });
    caller.needs(Role::Organiser, scope)?;
    let limit = Limit::new(query.limit)?;
    let found = service.tokens(scope, query.after, limit.to_fetch()).await?;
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
    caller.needs(Role::Organiser, header.map_or(Scope { r#match, tournament }, |s| s.scope()))?;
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
