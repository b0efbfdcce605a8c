use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, put};
use matchbook_domain::decks::Archetypes;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::input::{self, Body};
use super::rulesets;
use crate::access::Caller;
use crate::problem::Result;
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_archetypes).service(correct_archetypes).service(reset_archetypes);
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ArchetypesInForce {
    /// False once the admin has replaced them. It is ignored in a request.
    #[serde(default)]
    built_in: bool,
    archetypes: Archetypes,
}

/// The rules that give decks their archetypes
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-standard")), responses(
    (status = 200, description = "They can be edited and sent back.", body = ArchetypesInForce),
))]
#[get("/v1/rulesets/{id}/archetypes")]
async fn get_archetypes(
    service: Data<Service>,
    _caller: Caller,
    id: Path<String>,
) -> Result<Json<ArchetypesInForce>> {
    let ruleset = rulesets::named(&id)?;
    let corrected = service.corrected_archetypes(ruleset).await?;
    Ok(Json(ArchetypesInForce {
        built_in: corrected.is_none(),
        archetypes: corrected.unwrap_or_else(|| Archetypes::built_in(ruleset)),
    }))
}

/// Replace the rules that give decks their archetypes
///
/// For the admin. The stored matches are named again in the background.
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-standard")), request_body = ArchetypesInForce, responses(
    (status = 204, description = "The rules are in force."),
))]
#[put("/v1/rulesets/{id}/archetypes")]
async fn correct_archetypes(
    service: Data<Service>,
    caller: Caller,
    id: Path<String>,
    body: Body,
) -> Result<HttpResponse> {
    let grant = caller.needs_admin()?;
    let ruleset = rulesets::named(&id)?;
    let (ArchetypesInForce { archetypes, .. }, key) = body.json_with_key().await?;
    service.write_once(grant, key, service.correct_archetypes(ruleset, Some(archetypes))).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Go back to the built-in rules for archetypes
///
/// For the admin. The stored matches are named again in the background.
#[utoipa::path(tag = "cards", params(("id", example = "pokemon-standard")), responses(
    (status = 204, description = "The built-in rules are in force."),
))]
#[delete("/v1/rulesets/{id}/archetypes")]
async fn reset_archetypes(
    service: Data<Service>,
    caller: Caller,
    id: Path<String>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (grant, key) = (caller.needs_admin()?, input::key_for_path(&request, &[])?);
    let ruleset = rulesets::named(&id)?;
    service.write_once(grant, key, service.correct_archetypes(ruleset, None)).await?;
    Ok(HttpResponse::NoContent().finish())
}
