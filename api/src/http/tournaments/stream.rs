//! A tournament's events as server-sent events. Every listener gets what the public may see.

use actix_web::web::{Bytes, Data, Path};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::Caller;
use crate::http::live::{self, Source};
use crate::http::query::Query;
use crate::http::throttle::Throttle;
use crate::problem::Result;
use crate::service::{Listener, Service, Subscription};

const NUDGE: &str = "event: nudge\ndata: {}\n\n";

pub fn routes(config: &mut ServiceConfig) {
    config.service(stream_tournament_events);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StreamQuery {
    /// Start after this `seq`.
    after: Option<u32>,
    /// Send only each event's `seq`, `type` and any `match`, and by default only new events.
    brief: Option<bool>,
}

/// Follow a tournament live
///
/// Each message's `id` is the event's `seq`, and its `data` is the event as the public reads it. A
/// message named `nudge` has no content. It says that something else may have changed, such as a
/// table's extra time, and one always follows the events that a listener had missed.
#[utoipa::path(tag = "tournaments",
    params(
        StreamQuery,
        ("Last-Event-ID" = Option<u32>, Header, nullable = false, description = "Resume after this `seq`. It outranks `after`."),
    ),
    responses((status = 200, description = "The events so far, then each new one.", body = String, content_type = "text/event-stream")),
)]
#[get("/v1/tournaments/{id}/stream")]
async fn stream_tournament_events(
    service: Data<Service>,
    throttle: Data<Throttle>,
    _caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    query: Query<StreamQuery>,
) -> Result<HttpResponse> {
    let is_brief = query.brief.unwrap_or(false);
    let after = live::last_event_id(&request)?.or(query.after).or((!is_brief).then_some(0));
    let (place, listener) = (throttle.open_stream()?, service.listen(*id, after, is_brief));
    live::respond(service, place, listener).await
}

impl Source for Listener {
    async fn read(&mut self, service: &Service) -> Result<Bytes> {
        let news = self.news(service).await?;
        let nudge = if news.is_nudged { NUDGE } else { "" };
        Ok((live::messages(&news.events) + nudge).into())
    }

    fn subscription(&mut self) -> &mut Subscription {
        &mut self.subscription
    }

    fn has_backlog(&self) -> bool {
        self.has_backlog
    }
}
