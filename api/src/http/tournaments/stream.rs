//! A tournament's events as server-sent events. Every listener gets what the public may see.

use actix_web::web::{Bytes, Data, Path};
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::stream;
use serde::Deserialize;
use tokio::sync::OwnedSemaphorePermit;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::Caller;
use crate::http::query::Query;
use crate::http::stream::{COMMENT, PULSE, last_event_id, respond};
use crate::http::throttle::Throttle;
use crate::meters::{Counted, METERS};
use crate::problem::Result;
use crate::service::{Listener, Service, while_up};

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
    let after = last_event_id(&request)?.or(query.after).or((!is_brief).then_some(0));
    let mut subscriber = Subscriber {
        _place: throttle.open_stream()?,
        listener: service.listen(*id, after, is_brief),
        service,
        _open: Counted::among(&METERS.open_streams),
    };
    let first = subscriber.read().await?.unwrap_or(COMMENT);
    let rest = stream::unfold(subscriber, async |mut subscriber| {
        Some((subscriber.next().await?, subscriber))
    });
    Ok(respond(first, rest))
}

struct Subscriber {
    _place: OwnedSemaphorePermit,
    service: Data<Service>,
    listener: Listener,
    _open: Counted,
}

impl Subscriber {
    /// The next messages. An error ends the stream with `None`, and the client then reconnects.
    async fn next(&mut self) -> Option<Bytes> {
        let pulse = tokio::time::Instant::now() + PULSE;
        loop {
            if let Some(messages) = while_up(self.read()).await.ok()? {
                return Some(messages);
            }
            match tokio::time::timeout_at(pulse, self.listener.changed()).await {
                Ok(changed) => changed?,
                Err(_) => return Some(COMMENT),
            }
        }
    }

    async fn read(&mut self) -> Result<Option<Bytes>> {
        let news = self.listener.news(&self.service).await?;
        let events = news.events.iter().map(|(seq, json)| format!("id: {seq}\ndata: {json}\n\n"));
        let text: String = events.chain(news.is_nudged.then(|| NUDGE.to_owned())).collect();
        Ok((!text.is_empty()).then(|| text.into()))
    }
}
