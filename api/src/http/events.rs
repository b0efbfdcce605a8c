use actix_web::get;
use actix_web::web::{Data, Json, Path, Query};
use matchbook_domain::record::{EventView, Viewer};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::page::{Limit, Page};
use crate::access::Caller;
use crate::problem::Result;
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_events);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct EventQuery {
    viewer: Option<Viewer>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// A `seq`, such as the `next` of the page before.
    after: Option<u32>,
}

/// A match's events
#[utoipa::path(tag = "matches", params(EventQuery), responses(
    (status = 200, description = "In order, as far as the caller may see.", body = Page<EventView>),
))]
#[get("/v1/matches/{id}/events")]
async fn list_events(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<EventQuery>,
) -> Result<Json<Page<EventView>>> {
    let (limit, after) = (Limit::new(query.limit)?, query.after.unwrap_or(0));
    let reading = service.reading(caller, *id, query.viewer).await?;
    let shown = after.saturating_add(1)..=after.saturating_add(limit.to_fetch());
    let (_, events) = service.narrate(&reading, shown).await?;
    Ok(Json(limit.page(events, |event| event.seq)))
}
