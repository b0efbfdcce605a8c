//! Card data. The editions of one game share it.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpResponse, get, post};
use matchbook_domain::{CardDescription, Digest};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::input::{self, Body};
use super::page::{Limit, Page};
use super::query::Query;
use super::rulesets;
use crate::access::Caller;
use crate::problem::Result;
use crate::service::{Service, blocking};

const MAX_CARDS_BODY: usize = 64 << 20;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_cards).service(add_cards).service(get_catalogue);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewCards {
    #[schema(value_type = Vec<CardDescription>)]
    cards: Vec<Value>,
}

/// An immutable set of one game's cards.
#[derive(Serialize, ToSchema)]
struct Catalogue {
    game: &'static str,
    /// What matches pin.
    hash: Digest,
    size: usize,
}

/// Add cards to the game's catalogue
///
/// For the admin. A card replaces one with the same id. Matches that are already open keep the
/// catalogue that they pinned.
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-dp")), request_body = NewCards, responses(
    (status = 201, description = "The catalogue that new matches pin.", body = Catalogue),
))]
#[post("/v1/rulesets/{id}/cards")]
async fn add_cards(
    service: Data<Service>,
    caller: Caller,
    id: Path<String>,
    body: Body,
) -> Result<HttpResponse> {
    let grant = caller.needs_admin()?;
    let ruleset = rulesets::named(&id)?;
    let (bytes, key) = body.bytes_with_key(MAX_CARDS_BODY).await?;
    let add = async {
        let NewCards { cards } = blocking(move || input::parse(&bytes)).await?;
        let catalogue = service.clone().into_inner().add_cards(ruleset, cards).await?;
        Ok((catalogue.hash(), catalogue.size()))
    };
    let (hash, size) = service.write_once(grant, key, add).await?;
    Ok(HttpResponse::Created().json(Catalogue { game: ruleset.game(), hash, size }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct CardQuery {
    /// Part of a name. Case, accents and punctuation are ignored.
    name: Option<String>,
    /// The hash of the catalogue to search, if not the current one.
    catalogue: Option<Digest>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<String>,
}

/// Search the game's cards
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-dp"), CardQuery), responses(
    (status = 200, description = "In order of id.", body = Page<CardDescription>),
    (status = 422),
))]
#[get("/v1/rulesets/{id}/cards")]
async fn list_cards(
    service: Data<Service>,
    _caller: Caller,
    id: Path<String>,
    query: Query<CardQuery>,
) -> Result<Json<Page<Value>>> {
    let limit = Limit::new(query.limit)?;
    let catalogue = service.catalogue(rulesets::named(&id)?, query.catalogue).await?;
    let [name, after] = [&query.name, &query.after].map(|text| text.as_deref().unwrap_or_default());
    let found = catalogue.search(name, after, limit.to_fetch() as usize);
    Ok(Json(limit.page(found, |(id, _)| id.clone()).map(|(_, card)| card)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct CatalogueQuery {
    /// The catalogue's hash, if not the current one.
    catalogue: Option<Digest>,
}

/// Download a whole catalogue
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-dp"), CatalogueQuery), responses(
    (status = 200, description = "The bytes whose SHA-256 is the catalogue's hash.", body = Vec<CardDescription>),
))]
#[get("/v1/rulesets/{id}/catalogue")]
async fn get_catalogue(
    service: Data<Service>,
    _caller: Caller,
    id: Path<String>,
    query: Query<CatalogueQuery>,
) -> Result<HttpResponse> {
    let ruleset = rulesets::named(&id)?;
    let hash = match query.catalogue {
        Some(hash) => hash,
        None => service.catalogue(ruleset, None).await?.hash(),
    };
    let cards = service.catalogue_json(ruleset.game(), hash).await?;
    Ok(HttpResponse::Ok().content_type("application/json").body(cards))
}
