//! Answers `HEAD` wherever `GET` works.

use actix_web::body::{self, BodySize, EitherBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::middleware::Next;

/// Routes a `HEAD` as a `GET`. The connection knows the real method, and sends only the headers.
pub async fn as_get<B: MessageBody>(
    mut request: ServiceRequest,
    next: Next<B>,
) -> actix_web::Result<ServiceResponse<EitherBody<B, body::None>>> {
    let is_head = request.method() == Method::HEAD;
    if is_head {
        request.head_mut().method = Method::GET;
    }
    Ok(next.call(request).await?.map_body(|_, body| {
        // The connection would still read a stream to its end, and a live stream has none.
        if is_head && body.size() == BodySize::Stream {
            EitherBody::Right { body: body::None::new() }
        } else {
            EitherBody::Left { body }
        }
    }))
}
