//! What pages on other origins may do (CORS): any may read what is public, and the allowed ones
//! may also write and send a token.

use actix_cors::{Cors, CorsError};
use actix_web::dev::RequestHead;
use actix_web::http::Method;
use actix_web::http::header::{
    ACCESS_CONTROL_REQUEST_HEADERS, ACCESS_CONTROL_REQUEST_METHOD, AUTHORIZATION, HeaderName,
};
use clap::Args;
use url::Url;

use super::openapi::STORE_NOTHING;
use crate::problem::{FORBIDDEN, Problem};

/// For how many seconds a browser may keep a preflight's answer.
const PREFLIGHT_AGE: usize = 600;
const EXPOSED: [&str; 5] =
    ["Content-Disposition", "Date", "Location", "Retry-After", "X-Request-Id"];

#[derive(Args, Clone)]
pub struct Origins {
    /// Let pages from this origin, such as https://example.org, write and send tokens
    #[arg(
        long = "allow-origin",
        value_name = "ORIGIN",
        env = "MATCHBOOK_ALLOW_ORIGIN",
        value_delimiter = ',',
        value_parser = origin
    )]
    allowed: Vec<String>,
}

/// The origin as a browser sends it, with a host in lower case and no default port.
fn origin(typed: &str) -> Result<String, &'static str> {
    let advice = "an origin is a scheme, a host and perhaps a port, such as https://example.org";
    let url = Url::parse(typed).map_err(|_| advice)?;
    let origin = url.origin().ascii_serialization();
    let is_whole = url.as_str().strip_suffix('/') == Some(&origin) && !origin.contains('*');
    is_whole.then_some(origin).ok_or(advice)
}

impl Origins {
    pub(super) fn cors(&self) -> Cors {
        let allowed = self.allowed.clone();
        Cors::default()
            .allowed_origin_fn(move |origin, request| {
                let path = request.uri.path();
                (path.starts_with("/v1/") || path == "/openapi.json")
                    && (allowed.iter().any(|it| origin == it) || is_public_read(request))
            })
            .allow_any_method()
            .allow_any_header()
            .expose_headers(EXPOSED)
            .max_age(PREFLIGHT_AGE)
    }
}

/// Whether the request, or the one that a preflight asks about, only reads and has no token.
fn is_public_read(request: &RequestHead) -> bool {
    let text = |name: HeaderName| request.headers.get(name).and_then(|value| value.to_str().ok());
    let asked = text(ACCESS_CONTROL_REQUEST_METHOD).filter(|_| request.method == Method::OPTIONS);
    let is_read = matches!(asked.unwrap_or(request.method.as_str()), "GET" | "HEAD")
        || STORE_NOTHING.contains(&request.uri.path());
    let mut announced = text(ACCESS_CONTROL_REQUEST_HEADERS).unwrap_or_default().split(',');
    is_read
        && !request.headers.contains_key(AUTHORIZATION)
        && !announced.any(|name| name.trim().eq_ignore_ascii_case(AUTHORIZATION.as_str()))
}

/// The answer to a preflight that was refused for its origin.
pub(super) fn refusal(error: &actix_web::Error) -> Option<Problem> {
    let advice = "A page on this origin may only read what is public, without a token. \
        `matchbook serve --allow-origin ORIGIN` allows more.";
    matches!(error.as_error()?, CorsError::OriginNotAllowed).then(|| FORBIDDEN.because(advice))
}
