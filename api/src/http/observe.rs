//! Gives each request an id, times it and logs how it ended.

use std::time::{Duration, Instant};

use actix_web::HttpResponse;
use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::InternalError;
use actix_web::http::Method;
use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use tracing::Instrument;
use uuid::Uuid;

use super::metrics::Metrics;
use crate::problem::Problem;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_ID: usize = 64;

pub async fn observe(
    metrics: Data<Metrics>,
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let (started, method, id) = (Instant::now(), request.method().clone(), request_id(&request));
    // The span has the error level, so that every log filter keeps the request id.
    let span = tracing::error_span!("request", id = id.to_str().unwrap_or_default());
    let answer = next.call(request).instrument(span.clone()).await;
    let end = |end: End| {
        metrics.observe(end.operation, end.status, end.time);
        span.in_scope(|| end.log(&method));
    };
    match answer {
        Ok(mut response) => {
            let request = response.request();
            end(End {
                operation: request.match_name().unwrap_or("other"),
                subject: request.match_info().get("id"),
                ..End::of(response.response(), response.response().error(), started)
            });
            response.headers_mut().insert(REQUEST_ID, id);
            Ok(response)
        }
        Err(error) => {
            let mut response = error.error_response();
            end(End::of(&response, Some(&error), started));
            response.headers_mut().insert(REQUEST_ID, id);
            Err(InternalError::from_response(error, response).into())
        }
    }
}

/// The sender's own id, if it is plain enough for a log, or else a new one.
fn request_id(request: &ServiceRequest) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte);
        (1..=LONGEST_ID).contains(&id.len()) && id.as_bytes().iter().all(plain)
    };
    let sent = request.headers().get(REQUEST_ID).filter(is_plain).cloned();
    sent.unwrap_or_else(|| rand::random::<u64>().into())
}

/// All that is logged about a request. The path, query, headers, body and a problem's detail are
/// left out, since they may hold a token, a name or a hidden card.
struct End<'a> {
    operation: &'a str,
    subject: Option<&'a str>,
    status: u16,
    code: Option<&'static str>,
    time: Duration,
}

impl End<'_> {
    fn of<B>(response: &HttpResponse<B>, error: Option<&actix_web::Error>, at: Instant) -> Self {
        Self {
            operation: "turned_away",
            subject: None,
            status: response.status().as_u16(),
            code: error.and_then(|error| error.as_error::<Problem>()).map(|problem| problem.code),
            time: at.elapsed(),
        }
    }

    fn log(&self, method: &Method) {
        let Self { operation, subject, status, code, time } = *self;
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    %method,
                    operation,
                    subject = subject.filter(|id| Uuid::try_parse(id).is_ok()),
                    status,
                    code,
                    ms = time.as_micros() as f64 / 1e3,
                    "answered"
                )
            };
        }
        match status {
            500.. => log!(warn),
            400.. => log!(info),
            _ => log!(debug),
        }
    }
}
