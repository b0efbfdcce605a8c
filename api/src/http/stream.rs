//! A match's events as server-sent events.

use actix_web::web::{Bytes, Data, Path};
use actix_web::{HttpRequest, HttpResponse, get};
use matchbook_domain::Viewer;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input;
use super::live::{self, Source};
use super::query::Query;
use super::throttle::Throttle;
use crate::problem::Result;
use crate::service::{Service, Spectator, Subscription, Wish};

pub fn routes(config: &mut ServiceConfig) {
    config.service(stream_events);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct StreamQuery {
    viewer: Option<Viewer>,
    /// Start after this `seq`.
    after: Option<u32>,
    /// Add to each event the `table` as it stood just after it.
    #[serde(default)]
    table: bool,
}

/// Follow a match live
///
/// Each message's `id` is the event's `seq`, and its `data` is an `Event`. The stream stays open
/// after the match has ended, since a ruling can still follow.
#[utoipa::path(tag = "matches",
    params(
        StreamQuery,
        ("Last-Event-ID" = Option<u32>, Header, nullable = false, description = "Resume after this `seq`. It outranks `after`."),
    ),
    responses((status = 200, description = "The events so far, then each new one.", body = String, content_type = "text/event-stream")),
)]
#[get("/v1/matches/{id}/stream")]
async fn stream_events(
    service: Data<Service>,
    throttle: Data<Throttle>,
    request: HttpRequest,
    id: Path<Uuid>,
    query: Query<StreamQuery>,
) -> Result<HttpResponse> {
    let after = live::last_event_id(&request)?.or(query.after).unwrap_or(0);
    let (place, token) = (throttle.open_stream()?, input::bearer(&request)?);
    let wish = Wish { r#match: *id, viewer: query.viewer, has_table: query.table };
    let spectator = service.spectate(token, wish, after).await?;
    live::respond(service, place, spectator).await
}

impl Source for Spectator {
    async fn read(&mut self, service: &Service) -> Result<Bytes> {
        let events = self.news(service).await?;
        Ok(live::messages(&events).into())
    }

    fn subscription(&mut self) -> &mut Subscription {
        &mut self.subscription
    }

    fn has_backlog(&self) -> bool {
        self.has_backlog
    }
}
