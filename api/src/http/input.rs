//! Reads a request's token, body and idempotency key.

use std::future::{Ready, ready};

use actix_web::http::header;
use actix_web::web::{Bytes, Data};
use actix_web::{FromRequest, HttpMessage, HttpRequest, dev};
use futures_util::future::LocalBoxFuture;
use matchbook_domain::Digest;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::{unique_keys, uploads};
use crate::access::{Caller, Grant};
use crate::problem::{INVALID_REQUEST, Problem, Result, UNAUTHENTICATED};
use crate::service::{Key, Service};

pub const MAX_BODY: usize = 1 << 20;
const MAX_DEPTH: usize = 32;
const MAX_KEY: usize = 255;

/// A request's token as it was first looked up.
#[derive(Clone, Copy)]
struct Bearer {
    hash: Digest,
    /// What this node last knew of it. It may have been revoked since.
    cached: Option<Grant>,
}

/// The request's bearer token, which is hashed and looked up only once.
fn look_up(request: &HttpRequest) -> Result<Option<Bearer>> {
    if let Some(&bearer) = request.extensions().get() {
        return Ok(Some(bearer));
    }
    let Some(secret) = bearer_secret(request)? else { return Ok(None) };
    let hash = Digest::of(secret.as_bytes());
    let cached = request.app_data::<Data<Service>>().and_then(|it| it.cached_grant(hash));
    request.extensions_mut().insert(Bearer { hash, cached });
    Ok(Some(Bearer { hash, cached }))
}

/// The grant that this node had cached for the request's token when the request arrived.
pub fn cached_grant(request: &HttpRequest) -> Option<Grant> {
    look_up(request).ok()??.cached
}

/// The hash of the request's bearer token.
pub fn bearer(request: &HttpRequest) -> Result<Option<Digest>> {
    Ok(look_up(request)?.map(|bearer| bearer.hash))
}

/// The request's bearer token itself.
pub fn bearer_secret(request: &HttpRequest) -> Result<Option<&str>> {
    let Some(value) = request.headers().get(header::AUTHORIZATION) else { return Ok(None) };
    match str::from_utf8(value.as_bytes()).ok().and_then(|value| value.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(UNAUTHENTICATED.because("`Authorization` must read `Bearer TOKEN`.")),
    }
}

impl FromRequest for Caller {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut dev::Payload) -> Self::Future {
        let (token, service) = (bearer(request), request.app_data::<Data<Service>>().cloned());
        Box::pin(async move {
            service.ok_or_else(|| Problem::internal("no service"))?.authenticate(token?).await
        })
    }
}

/// A file as it was saved, or its text. Any `Content-Type` will do.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Upload(#[expect(dead_code)] Vec<u8>);

/// A body that has not been read yet, so that a handler can authorise first.
///
/// `Content-Type` is ignored. That is safe from forms on other sites, because tokens are sent in a
/// header and never in a cookie.
pub struct Body {
    request: HttpRequest,
    payload: dev::Payload,
}

impl FromRequest for Body {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        ready(Ok(Self { request: request.clone(), payload: payload.take() }))
    }
}

impl Body {
    pub async fn bytes(self, limit: usize) -> Result<Bytes> {
        uploads::read(&self.request, self.payload, limit).await
    }

    /// The body of a write that appends no events, with the request's idempotency key.
    pub async fn bytes_with_key(self, limit: usize) -> Result<(Bytes, Option<Key>)> {
        let bytes = uploads::read(&self.request, self.payload, limit).await?;
        let key = key_for_path(&self.request, &bytes)?;
        Ok((bytes, key))
    }

    pub async fn json<T: DeserializeOwned>(self) -> Result<T> {
        parse(&self.bytes(MAX_BODY).await?)
    }

    pub async fn json_with_key<T: DeserializeOwned>(self) -> Result<(T, Option<Key>)> {
        let (bytes, key) = self.bytes_with_key(MAX_BODY).await?;
        Ok((parse(&bytes)?, key))
    }
}

/// Reads JSON, naming the field at fault.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    screen(bytes)?;
    // Serde would also read a struct from an array.
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(INVALID_REQUEST.because("The body must be a JSON object."));
    }
    unique_keys::check(bytes)?;
    serde_json::from_slice(bytes).map_err(|cause| {
        let again = &mut serde_json::Deserializer::from_slice(bytes);
        let path = serde_path_to_error::deserialize::<_, T>(again).err().map(|e| e.path().clone());
        INVALID_REQUEST.because(
            match path.filter(|path| path.iter().len() > 0 && cause.is_data()) {
                Some(path) => format!("In `{path}`: {cause}."),
                None => format!("In the body: {cause}."),
            },
        )
    })
}

/// Refuses JSON that parses now but would fail later: PostgreSQL cannot store a NUL, and deep
/// nesting could pass the parser's limit once an event wraps it.
fn screen(json: &[u8]) -> Result<()> {
    let (mut depth, mut in_text, mut rest) = (0_usize, false, json.iter());
    while let Some(byte) = rest.next() {
        match byte {
            b'"' => in_text = !in_text,
            b'\\' if rest.as_slice().starts_with(b"u0000") => {
                return Err(INVALID_REQUEST.because("Text cannot hold a NUL character."));
            }
            b'\\' => _ = rest.next(),
            b'[' | b'{' if !in_text && depth == MAX_DEPTH => {
                let rule = format!("JSON is nested at most {MAX_DEPTH} deep.");
                return Err(INVALID_REQUEST.because(rule));
            }
            b'[' | b'{' if !in_text => depth += 1,
            b']' | b'}' if !in_text => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

pub fn idempotency_key(request: &HttpRequest, body: &[u8]) -> Result<Option<Key>> {
    let Some(value) = request.headers().get("idempotency-key") else { return Ok(None) };
    let key = value.to_str().ok().filter(|key| (1..=MAX_KEY).contains(&key.len()));
    let key = key.ok_or_else(|| {
        INVALID_REQUEST.because(format!("`Idempotency-Key` is 1 to {MAX_KEY} ASCII characters."))
    })?;
    let request = Digest::of(&[request.path().as_bytes(), b"\n", body].concat());
    Ok(Some(Key { key: key.to_owned(), request }))
}

/// The key of a write that appends no events, which counts only for this method and path.
///
/// Release 0.1 ignored the header on these routes, so a client may send one key both to open a
/// match and to issue its token. No header holds a line break, so this cannot be an append's key.
pub fn key_for_path(request: &HttpRequest, body: &[u8]) -> Result<Option<Key>> {
    let within_path = |key| format!("{} {}\n{key}", request.method(), request.path());
    Ok(idempotency_key(request, body)?.map(|sent| Key { key: within_path(sent.key), ..sent }))
}

#[cfg(test)]
mod tests {
    use super::screen;

    #[test]
    fn an_escaped_backslash_starts_no_escape() {
        assert!(screen(br#"{"a": "\\\u0000"}"#).is_err());
        assert!(screen(br#"{"a": "\\u0000\"#).is_ok());
    }

    #[test]
    fn brackets_in_text_and_side_by_side_are_no_nesting() {
        let deep = "[".repeat(33);
        assert!(screen(format!(r#"{{"a": "\"{deep}"}}"#).as_bytes()).is_ok());
        assert!(screen(format!(r#"{{"a": "\\", "b": {deep}"#).as_bytes()).is_err());
        assert!(screen("[]".repeat(33).as_bytes()).is_ok());
    }
}
