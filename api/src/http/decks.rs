use actix_web::web::{Data, Json, Path};
use actix_web::{HttpResponse, get, post};
use chrono::NaiveDate;
use matchbook_domain::{DeckReport, Digest, NamedDeck};
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::input::{self, Body, Upload};
use super::page::{Limit, Page};
use super::query::Query;
use super::rulesets;
use crate::access::Caller;
use crate::problem::Result;
use crate::service::{self, Service, blocking};

/// Anyone may send a list, so the limit is only a little above the longest that can be read.
const MAX_DECK_LIST: usize = 64 << 10;

pub fn routes(config: &mut ServiceConfig) {
    config.service(check_deck).service(list_decks).service(add_decks);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct DeckQuery {
    #[param(example = "pokemon-dp")]
    ruleset: String,
    /// The ruleset's options as a JSON object, if not the defaults.
    options: Option<String>,
    /// The hash of a catalogue, if not the current one.
    catalogue: Option<Digest>,
    /// The day on which the cards must be legal. Without it, their legality is not checked.
    on: Option<NaiveDate>,
}

/// Check a deck list
///
/// Nothing is stored, so no token is needed.
#[utoipa::path(tag = "cards", params(DeckQuery), security((), ("token" = [])),
    request_body(content = Upload, content_type = "application/octet-stream", description = "The list as typed or exported, or the name of a named list."),
    responses(
        (status = 200, description = "What is wrong with the list, if anything.", body = DeckReport),
        (status = 422),
    ),
)]
#[post("/v1/decks/check")]
async fn check_deck(
    service: Data<Service>,
    _caller: Caller,
    query: Query<DeckQuery>,
    body: Body,
) -> Result<Json<DeckReport>> {
    let ruleset = service::ruleset(&query.ruleset)?;
    let options = query.options.as_deref().map(|json| input::parse::<Value>(json.as_bytes()));
    let options = options.transpose()?.unwrap_or_default();
    let text = body.bytes(MAX_DECK_LIST).await?;
    let text = service.list_named(ruleset.game(), &text).await?.map_or(text, Into::into);
    let catalogue = service.catalogue(ruleset, query.catalogue).await?;
    let on = query.on;
    blocking(move || {
        let mut report = ruleset.check_deck(&text, &options, &*catalogue)?;
        if let Some(on) = on {
            report
                .problems
                .extend(ruleset.check_legality(&text, &options, &*catalogue, on)?.problems);
        }
        Ok(Json(report))
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct NamedDeckQuery {
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<String>,
}

/// List the game's named deck lists
///
/// Such as theme decks. To check or register one, send its name alone in place of a list.
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-dp"), NamedDeckQuery), responses(
    (status = 200, description = "In order of name.", body = Page<NamedDeck>),
))]
#[get("/v1/rulesets/{id}/decks")]
async fn list_decks(
    service: Data<Service>,
    _caller: Caller,
    id: Path<String>,
    query: Query<NamedDeckQuery>,
) -> Result<Json<Page<NamedDeck>>> {
    let (limit, game) = (Limit::new(query.limit)?, rulesets::named(&id)?.game());
    let after = query.after.as_deref().unwrap_or_default();
    let decks = service.named_decks(game, after, limit.to_fetch()).await?;
    Ok(Json(limit.page(decks, |deck| deck.name.clone())))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewDecks {
    decks: Vec<NamedDeck>,
}

/// Add named deck lists to the game
///
/// For the admin. A list replaces one with the same name. Those who registered that one keep it.
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-dp")), request_body = NewDecks, responses(
    (status = 204, description = "The lists are kept."),
))]
#[post("/v1/rulesets/{id}/decks")]
async fn add_decks(
    service: Data<Service>,
    caller: Caller,
    id: Path<String>,
    body: Body,
) -> Result<HttpResponse> {
    let grant = caller.needs_admin()?;
    let game = rulesets::named(&id)?.game();
    let (NewDecks { decks }, key) = body.json_with_key().await?;
    service.write_once(grant, key, service.add_named_decks(game, decks)).await?;
    Ok(HttpResponse::NoContent().finish())
}
