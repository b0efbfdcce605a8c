//! Reads a request's body within bounds: on its size, on its time, and on the memory that all
//! bodies hold together.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::dev::Payload;
use actix_web::http::header;
use actix_web::web::{Bytes, Data};
use futures_util::StreamExt;
use matchbook_domain::Role;
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::gate::Gate;
use super::input;
use crate::access::Grant;
use crate::problem::{INVALID_REQUEST, Problem, Result, TIMED_OUT, TOO_LARGE, UNAVAILABLE};
use crate::service::Service;

/// A body up to this size costs less than its connection does, so it is never turned away. A
/// scorekeeper's actions and a real deck list are this small.
pub const SMALL: usize = 8 << 10;
/// The bytes that larger bodies may hold: of everyone without a token together, of one seat's
/// token, of any other token, and of all tokens together.
const FOR_STRANGERS: usize = 8 << 20;
const FOR_A_SEAT: usize = 2 << 20;
const FOR_A_TOKEN: usize = 32 << 20;
const FOR_ALL_TOKENS: usize = 256 << 20;
/// In bytes a second. Without it, a byte now and then would keep an upload open for days.
const SLOWEST: u64 = 8 << 10;

pub struct Uploads {
    /// The longest pause in a body.
    patience: Duration,
    /// The bytes reserved for each token, and under `None` for strangers.
    reserved: Mutex<HashMap<Option<Uuid>, usize>>,
}

impl Uploads {
    pub fn new(patience: Duration) -> Self {
        Self { patience, reserved: Mutex::default() }
    }

    fn reserved(&self) -> MutexGuard<'_, HashMap<Option<Uuid>, usize>> {
        self.reserved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Room for one body, which is given back when this is dropped.
struct Reservation {
    uploads: Data<Uploads>,
    token: Option<Uuid>,
    size: usize,
}

impl Reservation {
    /// A sender who is below their share may go past it with one body, so the largest file fits.
    fn new(uploads: &Data<Uploads>, grant: Option<Grant>, size: usize) -> Result<Self> {
        let (token, mut reserved) = (grant.map(|grant| grant.id), uploads.reserved());
        let (share, whose) = match grant.map(|grant| grant.role) {
            None => (FOR_STRANGERS, "without a token"),
            Some(Role::Entrant | Role::Viewer | Role::Seat) => (FOR_A_SEAT, "with this token"),
            Some(_) => (FOR_A_TOKEN, "with this token"),
        };
        let busy = |whose| {
            UNAVAILABLE.because(format!("Too much is being uploaded {whose}. Try again shortly."))
        };
        if reserved.get(&token).is_some_and(|&own| own >= share) {
            return Err(busy(whose));
        }
        let of_tokens = reserved.iter().filter_map(|(token, size)| token.and(Some(size)));
        if token.is_some() && of_tokens.sum::<usize>() >= FOR_ALL_TOKENS {
            return Err(busy("to this node"));
        }
        *reserved.entry(token).or_default() += size;
        Ok(Self { uploads: uploads.clone(), token, size })
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut reserved = self.uploads.reserved();
        let left = reserved.remove(&self.token).unwrap_or_default().saturating_sub(self.size);
        if left > 0 {
            reserved.insert(self.token, left);
        }
    }
}

/// A body, which keeps its reservation for as long as the handler keeps its bytes.
struct Received {
    bytes: Vec<u8>,
    reservation: Option<Reservation>,
}

impl AsRef<[u8]> for Received {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Reads a body of at most `limit` bytes. The caller has authorised its sender.
pub async fn read(request: &HttpRequest, mut payload: Payload, limit: usize) -> Result<Bytes> {
    let (uploads, gate) = (shared::<Uploads>(request)?, shared::<Gate>(request)?);
    let mut body = Received { bytes: Vec::new(), reservation: None };
    let (started, mut closed) = (Instant::now(), pin!(gate.closed_to_uploads()));
    loop {
        let earned = Duration::from_secs(body.bytes.len() as u64 / SLOWEST);
        let deadline = Instant::now().min(started + earned) + uploads.patience;
        let chunk = tokio::select! {
            biased;
            chunk = timeout_at(deadline, payload.next()) => chunk.map_err(|_| too_slow(uploads))?,
            problem = &mut closed => return Err(problem),
        };
        let Some(chunk) = chunk else { return Ok(Bytes::from_owner(body)) };
        let chunk = chunk
            .map_err(|cause| INVALID_REQUEST.because(format!("The body broke off: {cause}.")))?;
        let size = body.bytes.len() + chunk.len();
        if size > limit {
            return Err(too_large(limit));
        }
        if size > SMALL && body.reservation.is_none() {
            let whole = declared_length(request).unwrap_or(limit).min(limit);
            body.reservation = Some(Reservation::new(uploads, sender(request)?, whole)?);
            body.bytes.reserve_exact(whole.saturating_sub(body.bytes.len()));
        }
        body.bytes.extend_from_slice(&chunk);
    }
}

fn shared<T: 'static>(request: &HttpRequest) -> Result<&Data<T>> {
    request.app_data().ok_or_else(|| Problem::internal("the app lacks some of its data"))
}

/// Authorising the sender has put their grant in the cache.
fn sender(request: &HttpRequest) -> Result<Option<Grant>> {
    let service = shared::<Service>(request)?;
    Ok(input::bearer(request)?.and_then(|token| service.cached_grant(token)))
}

pub fn declared_length(request: &HttpRequest) -> Option<usize> {
    request.headers().get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}

fn too_large(limit: usize) -> Problem {
    let (count, unit) = if limit < 1 << 20 { (limit >> 10, "KiB") } else { (limit >> 20, "MiB") };
    TOO_LARGE.because(format!("This body's limit is {count} {unit}."))
}

fn too_slow(uploads: &Uploads) -> Problem {
    let (seconds, rate) = (uploads.patience.as_secs(), SLOWEST >> 10);
    TIMED_OUT.because(format!(
        "A body may pause for at most {seconds} s, and must average {rate} KiB a second."
    ))
}
