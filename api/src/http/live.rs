//! What all streams of server-sent events share. Messages are read only when the client can take
//! them, so nothing piles up for a slow client.

use std::convert::Infallible;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout_at};

use crate::meters::{Counted, METERS};
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{Service, Subscription, while_up};

/// How often a quiet stream wakes. It sends a comment so that proxies keep it open, and checks
/// whether delayed moves have become public.
const PULSE: Duration = Duration::from_secs(10);
const COMMENT: Bytes = Bytes::from_static(b":\n\n");

pub trait Source: 'static {
    /// The next messages, which may be none.
    async fn read(&mut self, service: &Service) -> Result<Bytes>;
    fn subscription(&mut self) -> &mut Subscription;
    /// Whether the last read left messages behind.
    fn has_backlog(&self) -> bool;
}

/// A fault in the first read is the answer. A later one ends the stream; the client then
/// reconnects, and gets the fault as the answer to that request.
pub async fn respond(
    service: Data<Service>,
    place: OwnedSemaphorePermit,
    mut source: impl Source,
) -> Result<HttpResponse> {
    let first = Some(source.read(&service).await?).filter(|it| !it.is_empty()).unwrap_or(COMMENT);
    let open =
        Open { service, source, _place: place, _count: Counted::among(&METERS.open_streams) };
    let rest = stream::unfold(open, async |mut open| Some((open.next().await?, open)));
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header(("X-Accel-Buffering", "no"))
        .streaming(stream::iter([first]).chain(rest).map(Ok::<_, Infallible>)))
}

struct Open<S> {
    service: Data<Service>,
    source: S,
    _place: OwnedSemaphorePermit,
    _count: Counted,
}

impl<S: Source> Open<S> {
    async fn next(&mut self) -> Option<Bytes> {
        let pulse = Instant::now() + PULSE;
        loop {
            let mut is_quiet = false;
            if !self.source.has_backlog() {
                match timeout_at(pulse, self.source.subscription().changed()).await {
                    Ok(changed) => changed?,
                    Err(_) => is_quiet = true,
                }
            }
            let messages = while_up(self.source.read(&self.service)).await.ok()?;
            if !messages.is_empty() {
                return Some(messages);
            }
            if is_quiet {
                return Some(COMMENT);
            }
        }
    }
}

/// A message for each `seq` with its JSON.
pub fn messages(events: &[(u32, Arc<str>)]) -> String {
    let mut text = String::new();
    for (seq, json) in events {
        _ = write!(text, "id: {seq}\ndata: {json}\n\n");
    }
    text
}

pub fn last_event_id(request: &HttpRequest) -> Result<Option<u32>> {
    let Some(value) = request.headers().get("last-event-id") else { return Ok(None) };
    let seq = value.to_str().ok().and_then(|seq| seq.parse().ok());
    seq.map(Some).ok_or_else(|| INVALID_REQUEST.because("`Last-Event-ID` is an event's `seq`."))
}
