use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpResponse, get, post};
use matchbook_domain::record::Seat;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::{self, Body};
use super::matches::MatchSummary;
use super::page::{Limit, Page, Paging};
use crate::access::Caller;
use crate::problem::{Problem, Result};
use crate::service::Service;
use crate::store::histories::{self, SeatOutcome};
use crate::store::matches::{self, Sheet};
use crate::store::players::{self, Player};

pub fn routes(config: &mut ServiceConfig) {
    config.service(create_player).service(get_player).service(list_player_matches);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPlayer {
    #[schema(example = "Ash")]
    name: String,
}

/// Add a player
///
/// For the admin.
#[utoipa::path(tag = "players", request_body = NewPlayer, responses(
    (status = 201, description = "The player.", body = Player),
))]
#[post("/v1/players")]
async fn create_player(service: Data<Service>, caller: Caller, body: Body) -> Result<HttpResponse> {
    caller.needs_admin()?;
    let NewPlayer { name } = body.json().await?;
    let player = players::create(&service.pool, &input::name("name", &name)?, None).await?;
    Ok(HttpResponse::Created().json(player))
}

/// A player
#[utoipa::path(tag = "players", responses((status = 200, description = "The player.", body = Player)))]
#[get("/v1/players/{id}")]
async fn get_player(
    service: Data<Service>,
    _caller: Caller,
    id: Path<Uuid>,
) -> Result<Json<Player>> {
    find(&service, *id).await.map(Json)
}

/// A match from one player's side.
#[derive(Serialize, ToSchema)]
struct PlayerMatch {
    #[serde(flatten)]
    summary: MatchSummary,
    /// Where the player sat.
    seat: Seat,
    /// Null while the match is open.
    outcome: Option<SeatOutcome>,
}

impl PlayerMatch {
    fn new(player: Uuid, sheet: Sheet) -> Option<Self> {
        let summary = MatchSummary::from(sheet);
        let (seat, _) =
            (0..).map(Seat).zip(&summary.seats).find(|(_, s)| s.player == Some(player))?;
        let outcome = summary.result.as_ref().map(|result| SeatOutcome::of(result, seat));
        Some(Self { summary, seat, outcome })
    }
}

/// A player's matches
#[utoipa::path(tag = "players", params(Paging), responses(
    (status = 200, description = "Newest first.", body = Page<PlayerMatch>),
))]
#[get("/v1/players/{id}/matches")]
async fn list_player_matches(
    service: Data<Service>,
    _caller: Caller,
    id: Path<Uuid>,
    query: Query<Paging>,
) -> Result<Json<Page<PlayerMatch>>> {
    let (player, limit) = (find(&service, *id).await?.id, Limit::new(query.limit)?);
    let ids = histories::matches_of(&service.pool, player, query.after, limit.to_fetch().into());
    let sheets = matches::sheets(&service.pool, &ids.await?).await?;
    let items = sheets.into_iter().filter_map(|sheet| PlayerMatch::new(player, sheet)).collect();
    Ok(Json(limit.page(items, |item| item.summary.id)))
}

async fn find(service: &Service, id: Uuid) -> Result<Player> {
    players::find(&service.pool, id).await?.ok_or_else(|| Problem::not_found("player"))
}
