//! Turns requests away while the database is away and while the node shuts down, and makes reads
//! wait for their share of the database.

use std::time::{Duration, Instant};

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::middleware::Next;
use actix_web::web::Data;
use tokio::sync::SetOnce;

use super::input;
use super::shares::Shares;
use crate::meters::{Counted, METERS};
use crate::problem::{Problem, UNAVAILABLE};
use crate::service::while_up;

const LONGEST_DRAIN: Duration = Duration::from_secs(30);
/// How long a shutdown waits for bodies that are still arriving.
const LAST_UPLOADS: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Gate {
    closed: SetOnce<()>,
    shares: Shares,
}

impl Gate {
    /// Refuses new requests and waits for those in progress. Without this, actix would stop each
    /// idle worker at once, closing pooled connections that other workers still need.
    pub async fn drain(&self) {
        _ = self.closed.set(());
        tracing::info!(requests = METERS.open_requests.get(), "shutting down");
        let started = Instant::now();
        while METERS.open_requests.get() > 0 && started.elapsed() < LONGEST_DRAIN {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    /// Waits until a shutdown gives up on unfinished bodies, and gives the answer to them.
    pub async fn closed_to_uploads(&self) -> Problem {
        self.closed.wait().await;
        tokio::time::sleep(LAST_UPLOADS).await;
        shutting_down()
    }
}

fn shutting_down() -> Problem {
    UNAVAILABLE.because("This node is shutting down. Try again shortly.")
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
    if gate.closed.initialized() {
        return Err(shutting_down().into());
    }
    let is_read = request.method() == Method::GET && request.path() != "/readyz";
    while_up(async {
        let _turn = match is_read {
            true => Some(gate.shares.turn(input::cached_grant(request.request())).await?),
            false => None,
        };
        Ok(next.call(request).await)
    })
    .await?
}
