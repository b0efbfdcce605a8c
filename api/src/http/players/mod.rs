//! Players, and questions about their histories.

mod filter;
mod history;
mod ratings;
mod stats;
mod tournaments;

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use chrono::Datelike;
use matchbook_domain::people;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::{self, Body};
use super::page::{Limit, Page};
use crate::access::{Caller, Scope};
use crate::http::query::Query;
use crate::names;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{self, Particulars, Player, Service};

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(create_player)
        .service(list_players)
        .service(get_player)
        .service(update_player)
        .service(merge_player)
        .service(erase_player)
        .configure(history::routes)
        .configure(stats::routes)
        .configure(tournaments::routes)
        .configure(ratings::routes);
}

/// Unmasks the name for the admin only, since other staff are tied to a match or tournament.
fn shown(mut player: Player, caller: Caller) -> Player {
    player.show_to(caller, Scope::default());
    player
}

/// A player, with their particulars for the admin.
#[derive(Serialize, ToSchema)]
struct Profile {
    #[serde(flatten)]
    player: Player,
    #[serde(skip_serializing_if = "Option::is_none")]
    particulars: Option<Particulars>,
}

async fn profile(service: &Service, caller: Caller, id: Uuid) -> Result<Profile> {
    let player = shown(service.player(id).await?, caller);
    let particulars = match caller.needs_admin() {
        Ok(_) => Some(service.particulars(player.id).await?),
        Err(_) => None,
    };
    Ok(Profile { player, particulars })
}

fn check_birth_year(year: Option<i16>) -> Result<()> {
    let years = 1900..=service::now().year();
    if year.is_some_and(|year| !years.contains(&year.into())) {
        return Err(
            INVALID_REQUEST.because(format!("`birth_year` is from 1900 to {}.", years.end()))
        );
    }
    Ok(())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPlayer {
    #[schema(example = "Ash")]
    name: String,
    /// Decides whether the public sees the surname.
    birth_year: Option<i16>,
}

/// Add a player
///
/// For the admin, and for the organiser of a tournament.
#[utoipa::path(tag = "players", request_body = NewPlayer, responses(
    (status = 201, description = "The player.", body = Profile),
))]
#[post("/v1/players")]
async fn create_player(service: Data<Service>, caller: Caller, body: Body) -> Result<HttpResponse> {
    let grant = caller.needs_organiser()?;
    let (NewPlayer { name, birth_year }, key) = body.json_with_key().await?;
    check_birth_year(birth_year)?;
    let id = service.create_player(grant, key, names::clean("name", &name)?, birth_year).await?;
    Ok(HttpResponse::Created().json(profile(&service, caller, id).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct Search {
    /// Each word must begin a word of the name. Case and accents are ignored.
    name: Option<String>,
    /// For organisers: only those whom their own tournaments have entered, by the names given there.
    #[serde(default)]
    #[param(required = false)]
    entered_by_me: bool,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<Uuid>,
}

/// Find players
///
/// Only the admin can find a child by their surname.
#[utoipa::path(tag = "players", params(Search), responses(
    (status = 200, description = "By first name.", body = Page<Player>),
))]
#[get("/v1/players")]
async fn list_players(
    service: Data<Service>,
    caller: Caller,
    query: Query<Search>,
) -> Result<Json<Page<Player>>> {
    let Search { name, entered_by_me, limit, after } = query.into_inner();
    let name = name.filter(|name| !name.trim().is_empty());
    let name = name.map(|name| names::clean("name", &name)).transpose()?;
    let words = name.as_deref().map(people::search_words);
    let (limit, unmasked) = (Limit::new(limit)?, caller.needs_admin().is_ok());
    let count = limit.to_fetch();
    if entered_by_me {
        let found = service.own_people(caller, &words.unwrap_or_default(), after).await?;
        return Ok(Json(limit.page(found, |player| player.id)));
    }
    let found = service.search_players(words.as_deref(), unmasked, after, count).await?;
    Ok(Json(limit.page(found, |player| player.id).map(|player| shown(player, caller))))
}

/// A player
///
/// The id of a merged duplicate leads to the player who was kept, here and in every other route.
#[utoipa::path(tag = "players", responses((status = 200, description = "The player.", body = Profile)))]
#[get("/v1/players/{id}")]
async fn get_player(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
) -> Result<Json<Profile>> {
    profile(&service, caller, *id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayerChange {
    name: Option<String>,
    /// Null removes it.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<i16>)]
    birth_year: Option<Option<i16>>,
}

fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<i16>>, D::Error> {
    Option::deserialize(field).map(Some)
}

/// Correct a player's name or birth year
///
/// For the admin.
#[utoipa::path(tag = "players", request_body = PlayerChange, responses(
    (status = 200, description = "The player.", body = Profile),
    (status = 409),
))]
#[patch("/v1/players/{id}")]
async fn update_player(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<Json<Profile>> {
    let grant = caller.needs_admin()?;
    let (PlayerChange { name, birth_year }, key) = body.json_with_key().await?;
    check_birth_year(birth_year.flatten())?;
    let name = name.map(|name| names::clean("name", &name)).transpose()?;
    let id = service.player(*id).await?.id;
    service.write_once(grant, key, service.update_player(id, name, birth_year)).await?;
    profile(&service, caller, id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Merge {
    /// Another record of the same person.
    duplicate: Uuid,
}

/// Merge a duplicate into a player
///
/// For the admin. The duplicate's matches and outside ids become this player's. It cannot be undone.
#[utoipa::path(tag = "players", request_body = Merge, responses(
    (status = 200, description = "The player who was kept.", body = Profile),
    (status = 409),
    (status = 422),
))]
#[post("/v1/players/{id}/merge")]
async fn merge_player(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<Json<Profile>> {
    let grant = caller.needs_admin()?;
    let (Merge { duplicate }, key) = body.json_with_key().await?;
    let kept = service.player(*id).await?.id;
    let duplicate = service.named_player(duplicate).await?;
    let merge = async {
        if duplicate.id == kept { Ok(()) } else { service.merge_players(kept, duplicate.id).await }
    };
    service.write_once(grant, key, merge).await?;
    profile(&service, caller, kept).await.map(Json)
}

/// Erase a person
///
/// For the admin. Their name, outside ids, birth year, deck names and the free text about them go
/// for good. Their matches stay, under "Erased player", and still verify.
#[utoipa::path(tag = "players", responses((status = 204, description = "They are erased.")))]
#[delete("/v1/players/{id}")]
async fn erase_player(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (grant, key) = (caller.needs_admin()?, input::key_for_path(&request, &[])?);
    service.write_once(grant, key, service.erase_player(service.player(*id).await?.id)).await?;
    Ok(HttpResponse::NoContent().finish())
}
