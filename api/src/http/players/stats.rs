//! Win rates, luck and head to head.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, get};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::filter::Filter;
use super::shown;
use crate::access::Caller;
use crate::http::filters;
use crate::http::page::{Limit, Page, Paging, Positions};
use crate::http::query::Query;
use crate::problem::{Problem, Result};
use crate::service::{HeadToHead, Player, Service, Stats};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_stats).service(list_opponents).service(get_opponent);
}

/// A player's win rates and luck
#[utoipa::path(tag = "players", params(Filter, Positions), responses(
    (status = 200, description = "An item for each game.", body = Page<Stats>),
    (status = 422),
))]
#[get("/v1/players/{id}/stats")]
async fn list_stats(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    request: HttpRequest,
) -> Result<Json<Page<Stats>>> {
    let (filter, paging) = filters::with_paging::<Filter, Positions>(&request)?;
    let selection = filter.of(&service, *id).await?;
    let items = service.stats(&selection, caller.needs_admin().is_ok()).await?;
    Ok(Json(Limit::new(paging.limit)?.slice(items, paging.after)))
}

/// A player's record against one opponent.
#[derive(Serialize, ToSchema)]
struct Rivalry {
    /// The opponent.
    player: Uuid,
    name: String,
    /// One for each game in which they have finished a match.
    records: Vec<HeadToHead>,
}

async fn rivalries(
    service: &Service,
    caller: Caller,
    player: Uuid,
    opponents: &[Uuid],
) -> Result<Vec<Rivalry>> {
    let opponents = service.players(opponents).await?;
    let ids: Vec<_> = opponents.iter().map(|opponent| opponent.id).collect();
    let records = service.head_to_head(player, &ids).await?;
    let rivalry = |(opponent, records)| {
        let Player { id, name, .. } = shown(opponent, caller);
        Rivalry { player: id, name, records }
    };
    Ok(opponents.into_iter().zip(records).map(rivalry).collect())
}

/// A player's record against each opponent
#[utoipa::path(tag = "players", params(Paging), responses(
    (status = 200, description = "In the order of the opponents' ids.", body = Page<Rivalry>),
))]
#[get("/v1/players/{id}/opponents")]
async fn list_opponents(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<Paging>,
) -> Result<Json<Page<Rivalry>>> {
    let (player, limit) = (service.player(*id).await?.id, Limit::new(query.limit)?);
    let found = service.opponents(player, query.after, limit.to_fetch());
    let Page { items, next } = limit.page(found.await?, |id| *id);
    Ok(Json(Page { items: rivalries(&service, caller, player, &items).await?, next }))
}

/// Head to head
#[utoipa::path(tag = "players", responses((status = 200, description = "The record.", body = Rivalry)))]
#[get("/v1/players/{id}/opponents/{opponent}")]
async fn get_opponent(
    service: Data<Service>,
    caller: Caller,
    path: Path<(Uuid, Uuid)>,
) -> Result<Json<Rivalry>> {
    let (id, opponent) = *path;
    let player = service.player(id).await?.id;
    let rivalry = rivalries(&service, caller, player, &[opponent]).await?.pop();
    rivalry.map(Json).ok_or_else(|| Problem::not_found("opponent"))
}
