//! Ratings, their history, and leaderboards.

use actix_web::get;
use actix_web::web::{Data, Json, Path};
use chrono::{DateTime, Utc};
use matchbook_domain::games::RULESETS;
use matchbook_domain::people::Rating;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::shown;
use crate::access::Caller;
use crate::http::filters;
use crate::http::page::{Limit, Page, Paging, Positions};
use crate::http::query::Query;
use crate::names;
use crate::problem::{INVALID_REQUEST, NOT_FOUND, Result};
use crate::service::{Rated, Service};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_ratings).service(list_rating_history).service(get_leaderboard);
}

/// A rating just after a match.
#[derive(Serialize, ToSchema)]
struct RatingAfter {
    game: String,
    #[serde(flatten)]
    rating: Rating,
    /// The player's rated matches of this game, up to this one.
    matches: u32,
    r#match: Uuid,
    opened_at: DateTime<Utc>,
}

impl From<Rated> for RatingAfter {
    fn from(Rated { r#match, game, opened_at, rating, matches, .. }: Rated) -> Self {
        Self { game, rating, matches, r#match, opened_at }
    }
}

/// A misspelt game is an error, and not an empty list.
async fn known_game(service: &Service, game: &str) -> Result<String> {
    let game = names::clean("game", game)?;
    let is_known = RULESETS.iter().any(|ruleset| ruleset.game() == game)
        || !service.leaderboard(&game, 0, None, 1).await?.is_empty();
    let fault = "There is no such rated game. Use a ruleset's `game`, such as `pokemon`.";
    if is_known { Ok(game) } else { Err(NOT_FOUND.because(fault)) }
}

/// A player's ratings
#[utoipa::path(tag = "players", params(Positions), responses(
    (status = 200, description = "An item for each game.", body = Page<RatingAfter>),
))]
#[get("/v1/players/{id}/ratings")]
async fn list_ratings(
    service: Data<Service>,
    _caller: Caller,
    id: Path<Uuid>,
    query: Query<Positions>,
) -> Result<Json<Page<RatingAfter>>> {
    let items = service.ratings(service.player(*id).await?.id).await?;
    Ok(Json(Limit::new(query.limit)?.slice(items, query.after).map(Into::into)))
}

/// A player's rating in one game, match by match
#[utoipa::path(tag = "players", params(Paging), responses(
    (status = 200, description = "Newest first.", body = Page<RatingAfter>),
))]
#[get("/v1/players/{id}/ratings/{game}")]
async fn list_rating_history(
    service: Data<Service>,
    _caller: Caller,
    path: Path<(Uuid, String)>,
    query: Query<Paging>,
) -> Result<Json<Page<RatingAfter>>> {
    let (player, game) = (service.player(path.0).await?.id, known_game(&service, &path.1).await?);
    let (limit, before) =
        (Limit::new(query.limit)?, filters::position(&service, query.after).await?);
    let found = service.rating_history(player, &game, before, limit.to_fetch());
    Ok(Json(limit.page(found.await?, |rated| rated.r#match).map(Into::into)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct LeaderQuery {
    /// Leave out players with fewer rated matches.
    min_matches: Option<u32>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<String>,
}

/// A line of a leaderboard.
#[derive(Serialize, ToSchema)]
struct Leader {
    /// Equal ratings share one.
    place: i64,
    player: Uuid,
    name: String,
    #[serde(flatten)]
    rating: RatingAfter,
}

fn read_cursor(after: &str) -> Result<(f64, Uuid)> {
    let parts = after.split_once('_');
    (parts.and_then(|(rating, player)| rating.parse().ok().zip(player.parse().ok())))
        .ok_or_else(|| INVALID_REQUEST.because("`after` is not the `next` of any page."))
}

/// A game's players by rating
#[utoipa::path(tag = "players", params(LeaderQuery), responses(
    (status = 200, description = "The best first.", body = Page<Leader>),
))]
#[get("/v1/leaderboards/{game}")]
async fn get_leaderboard(
    service: Data<Service>,
    caller: Caller,
    game: Path<String>,
    query: Query<LeaderQuery>,
) -> Result<Json<Page<Leader>>> {
    let (game, limit) = (known_game(&service, &game).await?, Limit::new(query.limit)?);
    let below = query.after.as_deref().map(read_cursor).transpose()?;
    let least = query.min_matches.unwrap_or(0);
    let found = service.leaderboard(&game, least, below, limit.to_fetch());
    let Page { items, next } =
        limit.page(found.await?, |(_, last)| format!("{}_{}", last.rating.rating, last.player));
    let ids: Vec<_> = items.iter().map(|(_, rated)| rated.player).collect();
    let players = service.players(&ids).await?;
    let leaders = items.into_iter().zip(players).map(|((place, rated), player)| Leader {
        place,
        player: player.id,
        name: shown(player, caller).name,
        rating: rated.into(),
    });
    Ok(Json(Page { items: leaders.collect(), next }))
}
