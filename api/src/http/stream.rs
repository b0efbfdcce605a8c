//! A match's events as server-sent events. They are read only when the client can take them, so
//! nothing piles up for a slow client.

use std::convert::Infallible;
use std::time::Duration;

use actix_web::http::header;
use actix_web::web::{Bytes, Data, Path};
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::{Stream, StreamExt, stream};
use matchbook_domain::{Digest, EventView, Viewer};
use serde::Deserialize;
use tokio::sync::{OwnedSemaphorePermit, watch};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input;
use super::query::Query;
use super::throttle::Throttle;
use crate::meters::{Counted, METERS};
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{Cursor, Service, while_up};

/// How often a quiet stream wakes. It sends a comment so that proxies keep it open, and checks
/// whether delayed moves have become public.
pub(super) const PULSE: Duration = Duration::from_secs(10);
pub(super) const COMMENT: Bytes = Bytes::from_static(b":\n\n");

pub fn routes(config: &mut ServiceConfig) {
    config.service(stream_events);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct StreamQuery {
    viewer: Option<Viewer>,
    /// Start after this `seq`.
    after: Option<u32>,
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
    let after = last_event_id(&request)?.or(query.after).unwrap_or(0);
    let mut subscriber = Subscriber {
        _place: throttle.open_stream()?,
        changes: service.watch.subscribe(*id),
        service,
        token: input::bearer(&request)?,
        id: *id,
        viewer: query.viewer,
        cursor: Cursor::after(after),
        _open: Counted::among(&METERS.open_streams),
    };
    let first = subscriber.read().await?.unwrap_or(COMMENT);
    let rest = stream::unfold(subscriber, async |mut subscriber| {
        Some((subscriber.next().await?, subscriber))
    });
    Ok(respond(first, rest))
}

pub(super) fn respond(first: Bytes, rest: impl Stream<Item = Bytes> + 'static) -> HttpResponse {
    HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-store"))
        .insert_header(("X-Accel-Buffering", "no"))
        .streaming(stream::iter([first]).chain(rest).map(Ok::<_, Infallible>))
}

pub(super) fn last_event_id(request: &HttpRequest) -> Result<Option<u32>> {
    let Some(value) = request.headers().get("last-event-id") else { return Ok(None) };
    let seq = value.to_str().ok().and_then(|seq| seq.parse().ok());
    seq.map(Some).ok_or_else(|| INVALID_REQUEST.because("`Last-Event-ID` is an event's `seq`."))
}

struct Subscriber {
    _place: OwnedSemaphorePermit,
    service: Data<Service>,
    changes: watch::Receiver<u32>,
    token: Option<Digest>,
    id: Uuid,
    viewer: Option<Viewer>,
    cursor: Cursor,
    _open: Counted,
}

impl Subscriber {
    /// The next messages. An error ends the stream with `None`; the client then reconnects, and
    /// gets the error as the answer to that request.
    async fn next(&mut self) -> Option<Bytes> {
        loop {
            if let Some(messages) = while_up(self.read()).await.ok()? {
                return Some(messages);
            }
            match tokio::time::timeout(PULSE, self.changes.changed()).await {
                Ok(changed) => changed.ok()?,
                Err(_) => return Some(COMMENT),
            }
        }
    }

    /// Access is checked each time, so that revoking a token closes its streams.
    async fn read(&mut self) -> Result<Option<Bytes>> {
        self.changes.mark_unchanged();
        let caller = self.service.authenticate(self.token).await?;
        let reading = self.service.following(caller, self.id, self.viewer).await?;
        let events = self.service.advance(&reading, &mut self.cursor).await?;
        Ok((!events.is_empty()).then(|| events.iter().map(message).collect::<String>().into()))
    }
}

fn message(event: &EventView) -> String {
    let data = serde_json::to_string(event).unwrap_or_default();
    format!("id: {}\ndata: {data}\n\n", event.seq)
}
