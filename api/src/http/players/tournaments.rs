//! A player's tournaments and places.

use actix_web::get;
use actix_web::web::{Data, Json, Path};
use chrono::NaiveDate;
use matchbook_domain::Status;
use matchbook_domain::tournament::{EntrantId, Scores, Standing};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::Caller;
use crate::http::page::{Limit, Page, Paging};
use crate::http::query::Query;
use crate::problem::Result;
use crate::service::{Current, Service, blocking};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_player_tournaments);
}

/// A tournament from one entrant's side.
#[derive(Serialize, ToSchema)]
struct PlayerTournament {
    id: Uuid,
    name: String,
    date: NaiveDate,
    game: String,
    ruleset: &'static str,
    /// While it is open, the standing can change with each result.
    status: Status,
    /// How many are placed in the player's division.
    field: usize,
    /// Null after a disqualification, or for a player who left before being paired.
    standing: Option<Standing>,
}

impl PlayerTournament {
    fn new(Current { listing, state }: Current, entrant: EntrantId) -> Self {
        let mut all = Scores::new(&state, None).standings();
        let own = all.iter().position(|standing| standing.entrant == entrant);
        let division = own.map(|own| all[own].division);
        Self {
            id: listing.id,
            date: listing.date,
            game: listing.game().to_owned(),
            ruleset: listing.ruleset.id(),
            status: listing.status(),
            name: listing.name,
            field: all.iter().filter(|standing| Some(standing.division) == division).count(),
            standing: own.map(|own| all.swap_remove(own)),
        }
    }
}

/// A player's tournaments and places
#[utoipa::path(tag = "players", params(Paging), responses(
    (status = 200, description = "Latest date first.", body = Page<PlayerTournament>),
))]
#[get("/v1/players/{id}/tournaments")]
async fn list_player_tournaments(
    service: Data<Service>,
    _caller: Caller,
    id: Path<Uuid>,
    query: Query<Paging>,
) -> Result<Json<Page<PlayerTournament>>> {
    let (player, limit) = (service.player(*id).await?.id, Limit::new(query.limit)?);
    let found = service.tournaments_entered(player, query.after, limit.to_fetch());
    let Page { items: entries, next } = limit.page(found.await?, |(id, _)| *id);
    let mut items = Vec::new();
    for (id, entrant) in entries {
        let current = service.tournament(id).await?;
        items.push(blocking(move || Ok(PlayerTournament::new(current, entrant))).await?);
    }
    Ok(Json(Page { items, next }))
}
