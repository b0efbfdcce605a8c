use actix_web::post;
use actix_web::web::{Data, Json};
use chrono::NaiveDate;
use matchbook_domain::{DeckReport, Digest};
use serde::Deserialize;
use serde_json::Value;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::input::{self, Body, Upload};
use super::query::Query;
use crate::access::Caller;
use crate::problem::Result;
use crate::service::{self, Service, blocking};

/// Anyone may send a list, so the limit is only a little above the longest that can be read.
const MAX_DECK_LIST: usize = 64 << 10;

pub fn routes(config: &mut ServiceConfig) {
    config.service(check_deck);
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
    request_body(content = Upload, content_type = "application/octet-stream", description = "The list, as typed or exported."),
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
