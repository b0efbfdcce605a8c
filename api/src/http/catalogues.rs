//! Card data. The editions of one game share it.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpResponse, get, post};
use matchbook_domain::{CardDescription, Digest, SetTexts};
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
    config.service(list_cards).service(add_cards).service(count_card_text).service(get_catalogue);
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
    /// Part of a name. Case, accents and punctuation are ignored. A whole translated name also finds a card.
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
    (status = 200, description = "In order of id, each with its texts.", body = Page<CardDescription>),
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
    let ruleset = rulesets::named(&id)?;
    let catalogue = service.catalogue(ruleset, query.catalogue).await?;
    let [name, after] = [&query.name, &query.after].map(|text| text.clone().unwrap_or_default());
    let most = limit.to_fetch() as usize;
    let found =
        blocking(move || Ok(ruleset.search_cards(&*catalogue, &name, &after, most)?)).await?;
    Ok(Json(limit.page(found, |(id, _)| id.clone()).map(|(_, card)| card)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct SetQuery {
    /// The catalogue's hash, if not the current one.
    catalogue: Option<Digest>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<String>,
}

/// Count each set's card texts, and those that are read
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-dp"), SetQuery), responses(
    (status = 200, description = "In order of set.", body = Page<SetTexts>),
    (status = 422),
))]
#[get("/v1/rulesets/{id}/card-text")]
async fn count_card_text(
    service: Data<Service>,
    _caller: Caller,
    id: Path<String>,
    query: Query<SetQuery>,
) -> Result<Json<Page<SetTexts>>> {
    let (limit, ruleset) = (Limit::new(query.limit)?, rulesets::named(&id)?);
    let catalogue = service.catalogue(ruleset, query.catalogue).await?;
    let mut sets = blocking(move || Ok(ruleset.texts_by_set(&*catalogue)?)).await?;
    sets.retain(|it| query.after.as_ref().is_none_or(|after| it.set > *after));
    Ok(Json(limit.page(sets, |it| it.set.clone())))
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
