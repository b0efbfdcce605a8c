//! Turns requests away while the database is away, and while the node shuts down.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::web::Data;

use crate::meters::{Counted, METERS};
use crate::problem::UNAVAILABLE;
use crate::service::while_up;

const LONGEST_DRAIN: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Gate {
    is_closed: AtomicBool,
}

impl Gate {
    /// Refuses new requests and waits for those in progress. Without this, actix would stop each
    /// idle worker at once, closing pooled connections that other workers still need.
    pub async fn drain(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        tracing::info!(requests = METERS.open_requests.get(), "shutting down");
        let started = Instant::now();
        while METERS.open_requests.get() > 0 && started.elapsed() < LONGEST_DRAIN {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
}

/// Refuses with an `Err` and not a response, because a response needs the request, which an
/// abandoned handler has consumed.
pub async fn admit(
    gate: Data<Gate>,
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    if !request.path().starts_with("/v1/") && request.path() != "/readyz" {
        return next.call(request).await;
    }
    let _open = Counted::among(&METERS.open_requests);
    if gate.is_closed.load(Ordering::SeqCst) {
        return Err(UNAVAILABLE.because("This node is shutting down. Try again shortly.").into());
    }
    while_up(async { Ok(next.call(request).await) }).await?
}
