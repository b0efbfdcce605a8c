use actix_web::http::header::{self, ContentType};
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpResponse, get};
use matchbook_domain::{Basis, EventView, Ruleset, Seat, Viewer, transcript};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::page::{Limit, Page};
use super::query::Query;
use crate::access::Caller;
use crate::problem::{Result, UNKNOWN_REFERENCE};
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_events).service(get_transcript);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct EventQuery {
    viewer: Option<Viewer>,
    /// Only events about this seat or its cards, whoever entered them.
    seat: Option<u8>,
    /// One type, or several with commas between them.
    #[serde(rename = "type")]
    kinds: Option<String>,
    game: Option<u8>,
    turn: Option<u32>,
    #[param(inline)]
    verdict: Option<Verdict>,
    #[param(inline)]
    basis: Option<Basis>,
    undone: Option<bool>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// A `seq`, such as the `next` of the page before.
    after: Option<u32>,
}

/// An impossible action is never stored.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Legal,
    Irregular,
}

impl EventQuery {
    fn filters(&self) -> bool {
        let Self { seat, kinds, game, turn, verdict, basis, undone, .. } = self;
        let numbers = seat.is_some() || game.is_some() || turn.is_some();
        numbers || kinds.is_some() || verdict.is_some() || basis.is_some() || undone.is_some()
    }

    fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().flat_map(|kinds| kinds.split(',')).map(str::trim)
    }

    /// Refuses an unknown `type`. An empty list would wrongly suggest that no such event happened.
    fn check_kinds(&self, ruleset: &dyn Ruleset) -> Result<()> {
        let known = ruleset.event_types();
        let Some(kind) = self.kinds().find(|kind| !known.contains(kind)) else { return Ok(()) };
        let known = known.join(", ");
        Err(UNKNOWN_REFERENCE.because(format!("No event has `type` `{kind}`. Use: {known}.")))
    }

    fn admits(&self, event: &EventView) -> bool {
        let verdict = if event.violations.is_empty() { Verdict::Legal } else { Verdict::Irregular };
        (self.kinds.is_none() || self.kinds().any(|kind| kind == event.kind))
            && self.game.is_none_or(|game| game == event.game)
            && self.turn.is_none_or(|turn| turn == event.turn)
            && self.verdict.is_none_or(|wanted| wanted == verdict)
            && self.basis.is_none_or(|basis| basis == event.basis)
            && self.undone.is_none_or(|undone| undone == event.undone)
            && self.seat.is_none_or(|seat| event.concerns(Seat(seat)))
    }
}

/// A match's events
#[utoipa::path(tag = "matches", params(EventQuery), responses(
    (status = 200, description = "In order, as far as the caller may see.", body = Page<EventView>),
    (status = 422),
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
    query.check_kinds(reading.header.ruleset)?;
    let most = if query.filters() { u32::MAX } else { limit.to_fetch() };
    let mut events = service.narrate(&reading, after, most).await?;
    events.retain(|event| query.admits(event));
    Ok(Json(limit.page(events, |event| event.seq)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct TranscriptQuery {
    viewer: Option<Viewer>,
}

/// A match as plain text
#[utoipa::path(tag = "matches", params(TranscriptQuery), responses(
    (status = 200, description = "A line for each event that the caller may see. Times are UTC.", body = String, content_type = "text/plain"),
))]
#[get("/v1/matches/{id}/transcript")]
async fn get_transcript(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<TranscriptQuery>,
) -> Result<HttpResponse> {
    let reading = service.reading(caller, *id, query.viewer).await?;
    let events = service.narrate(&reading, 0, u32::MAX).await?;
    let (players, day) = (reading.names().join(" v "), reading.header.opened_at.date_naive());
    Ok(HttpResponse::Ok()
        .content_type(ContentType::plaintext())
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .body(format!("{players}, {day}\n{}", transcript(&events))))
}
