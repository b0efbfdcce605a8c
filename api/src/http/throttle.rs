//! What one node allows: how fast a client may ask, and how many streams may be open.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;

use actix_web::body::{EitherBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::web::Data;
use clap::Args;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use quick_cache::sync::Cache;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use uuid::Uuid;

use super::input;
use crate::problem::{RATE_LIMITED, Result, TOO_MANY_STREAMS};

/// A client that has been quiet may send this many seconds' worth at once.
const BURST: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// How many clients are tracked, to bound memory. A forgotten client starts with a full allowance.
const CLIENTS: usize = 65_536;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits of this node")]
pub struct Limits {
    /// Requests a second with one token
    #[arg(long, value_name = "N", env = "MATCHBOOK_TOKEN_RATE", default_value = "100000")]
    token_rate: NonZeroU32,
    /// Requests a second from one address, without a valid token
    #[arg(long, value_name = "N", env = "MATCHBOOK_ADDRESS_RATE", default_value = "20000")]
    address_rate: NonZeroU32,
    /// Live streams that are open at once
    #[arg(long, value_name = "N", env = "MATCHBOOK_MAX_STREAMS", default_value = "10000")]
    max_streams: u32,
    /// Seconds for which a request's body may stall
    #[arg(long, value_name = "N", env = "MATCHBOOK_UPLOAD_TIMEOUT", default_value = "10")]
    pub(super) upload_timeout: NonZeroU32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Client {
    Token(Uuid),
    Address(Option<IpAddr>),
}

impl Client {
    /// An IPv6 client is its /64 network, since one host can use any address in it.
    fn at(address: Option<IpAddr>) -> Self {
        Self::Address(address.map(|address| match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            v4 => v4,
        }))
    }
}

pub struct Throttle {
    limits: Limits,
    clients: Cache<Client, Arc<DefaultDirectRateLimiter>>,
    streams: Arc<Semaphore>,
}

impl Throttle {
    pub fn new(limits: Limits) -> Self {
        let streams = Arc::new(Semaphore::new(limits.max_streams as usize));
        Self { limits, clients: Cache::new(CLIENTS), streams }
    }

    /// A stream holds this for as long as it is open.
    pub fn open_stream(&self) -> Result<OwnedSemaphorePermit> {
        self.streams.clone().try_acquire_owned().map_err(|_| {
            let most = self.limits.max_streams;
            TOO_MANY_STREAMS.because(format!("This node's limit is {most} open streams."))
        })
    }

    fn count(&self, client: Client) -> Result<()> {
        let (rate, whose) = match client {
            Client::Token(_) => (self.limits.token_rate, "with one token"),
            Client::Address(_) => (self.limits.address_rate, "from one address"),
        };
        let Ok(limiter) = self.clients.get_or_insert_with(&client, || {
            let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST));
            Ok::<_, Infallible>(Arc::new(RateLimiter::direct(quota)))
        });
        limiter.check().map_err(|_| {
            RATE_LIMITED.because(format!("The limit is {rate} requests a second {whose}."))
        })
    }
}

pub async fn limit_rate<B: MessageBody>(
    throttle: Data<Throttle>,
    request: ServiceRequest,
    next: Next<B>,
) -> actix_web::Result<ServiceResponse<EitherBody<B>>> {
    // Health checks are never limited, or one busy client could get the node taken out of service.
    if !matches!(request.path(), "/healthz" | "/readyz" | "/metrics") {
        // A token gets its own limit only after this node has accepted it. Otherwise each made-up
        // token would get a fresh limit.
        let client = match input::cached_grant(request.request()) {
            Some(grant) => Client::Token(grant.id),
            None => Client::at(request.peer_addr().map(|peer| peer.ip())),
        };
        if let Err(problem) = throttle.count(client) {
            return Ok(request.error_response(problem).map_into_right_body());
        }
    }
    Ok(next.call(request).await?.map_into_left_body())
}

#[cfg(test)]
mod tests {
    use super::Client;

    #[test]
    fn a_host_is_one_client_however_its_address_is_written() {
        let at = |address: &str| Client::at(Some(address.parse().unwrap()));
        assert_eq!(at("2001:db8::1"), at("2001:db8::ffff:2"));
        assert_ne!(at("2001:db8::1"), at("2001:db8:0:1::1"));
        assert_eq!(at("::ffff:192.0.2.1"), at("192.0.2.1"));
        assert_ne!(at("::ffff:192.0.2.1"), at("::ffff:192.0.2.2"));
    }
}
