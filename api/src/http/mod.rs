//! The REST API. A file per resource; each handler parses, authorises, calls and answers.

mod actions;
mod archetypes;
mod audit;
mod calls;
mod catalogues;
mod connection;
mod corrections;
mod csv;
mod decks;
mod disputes;
mod errors;
mod events;
mod export;
mod filters;
mod gate;
mod head;
mod health;
mod imports;
mod input;
mod keys;
mod leagues;
mod live;
mod looks;
mod matches;
mod matchups;
mod metrics;
mod notation;
mod observe;
mod openapi;
mod origins;
mod page;
mod players;
mod qr_codes;
mod query;
mod results;
mod rulesets;
mod rulings;
mod shares;
mod stream;
mod take_backs;
mod throttle;
mod tokens;
mod tournaments;
mod unique_keys;
mod uploads;
mod write;

use std::future::ready;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_http::HttpService;
use actix_server::Server;
use actix_service::{ServiceFactoryExt, fn_service, map_config};
use actix_web::App;
use actix_web::dev::AppConfig;
use actix_web::http::header::CACHE_CONTROL;
use actix_web::middleware::{DefaultHeaders, from_fn};
use actix_web::web::{self, Data};
use tokio::net::TcpStream;
use utoipa_actix_web::AppExt;
use utoipa_actix_web::service_config::ServiceConfig;

use self::gate::Gate;
use self::metrics::Metrics;
pub use self::origins::Origins;
pub use self::throttle::Limits;
use self::throttle::Throttle;
use self::uploads::Uploads;
use crate::service::Service;

/// At shutdown, the seconds allowed for sending the last answers after every handler has finished.
const LAST_WRITES: u64 = 5;
/// How long an unread body is discarded before hanging up, so that its sender can read the refusal.
const LINGER: Duration = Duration::from_secs(1);
/// Each thread opens its own connections for appends, and PostgreSQL allows 100 by default.
const MAX_THREADS: usize = 8;

/// A route that is registered here is also in the OpenAPI document.
fn routes(config: &mut ServiceConfig) {
    config
        // Routes are tried in order, and this one is asked for most.
        .configure(actions::routes)
        .configure(health::routes)
        .configure(metrics::routes)
        .configure(rulesets::routes)
        .configure(catalogues::routes)
        .configure(decks::routes)
        .configure(archetypes::routes)
        .configure(tokens::routes)
        .configure(qr_codes::routes)
        .configure(players::routes)
        .configure(matches::routes)
        .configure(matchups::routes)
        .configure(notation::routes)
        .configure(events::routes)
        .configure(stream::routes)
        .configure(export::routes)
        .configure(keys::routes)
        .configure(looks::routes)
        .configure(audit::routes)
        .configure(corrections::routes)
        .configure(take_backs::routes)
        .configure(disputes::routes)
        .configure(rulings::routes)
        .configure(results::routes)
        .configure(calls::routes)
        .configure(tournaments::routes)
        .configure(leagues::routes)
        .configure(imports::routes);
}

/// The server, which runs when it is awaited. After `stop`, it finishes the requests in progress.
pub fn server(
    service: Arc<Service>,
    listener: TcpListener,
    limits: Limits,
    origins: Origins,
    stop: impl Future<Output = ()> + Send + 'static,
) -> io::Result<Server> {
    let gate = Data::new(Gate::default());
    let drained = {
        let (gate, watch) = (gate.clone(), service.watch.clone());
        async move {
            stop.await;
            watch.close();
            gate.drain().await;
        }
    };
    let (service, metrics) = (Data::from(service), Data::new(Metrics::new()));
    let document = Data::new(openapi::Document::new());
    let throttle = Data::new(Throttle::new(limits));
    let uploads = Data::new(Uploads::new(Duration::from_secs(limits.upload_timeout.get().into())));
    let app = move || {
        App::new()
            .app_data(service.clone())
            .app_data(service.start_appender())
            .app_data(gate.clone())
            .app_data(metrics.clone())
            .app_data(document.clone())
            .app_data(throttle.clone())
            .app_data(uploads.clone())
            .configure(errors::extractors)
            .into_utoipa_app()
            .configure(routes)
            .into_app()
            .configure(openapi::routes)
            .configure(crate::web::routes)
            .default_service(web::to(errors::no_route))
            .wrap(from_fn(query::check))
            .wrap(from_fn(gate::admit))
            .wrap(from_fn(throttle::limit_rate))
            .wrap(origins.cors())
            .wrap(from_fn(errors::as_problems))
            // An answer depends on the token, so a browser must not keep it for the next holder.
            .wrap(DefaultHeaders::new().add((CACHE_CONTROL, "no-store")))
            .wrap(from_fn(head::as_get))
            .wrap(from_fn(observe::observe))
            .wrap(from_fn(connection::hold_body))
    };
    // This is what `HttpServer` builds, except that it has no way to wrap the socket.
    let server = Server::build();
    let stopping = server.graceful_shutdown_signal();
    let connections = move || {
        let stopping = stopping.clone();
        let http = HttpService::build()
            .graceful_shutdown_signal(move || {
                let stopping = stopping.clone();
                async move { stopping.notified().await }
            })
            .client_disconnect_timeout(LINGER)
            .on_connect_ext(connection::share_pause)
            .h1(map_config(app(), |()| AppConfig::default()));
        let accept = |stream: TcpStream| {
            let peer = stream.peer_addr().ok();
            ready(Ok((connection::socket(stream), peer)))
        };
        fn_service(accept).and_then(http)
    };
    let threads = std::thread::available_parallelism()?.get().min(MAX_THREADS);
    let server = server.workers(threads).shutdown_signal(drained).shutdown_timeout(LAST_WRITES);
    Ok(server.listen("matchbook", listener, connections)?.run())
}
