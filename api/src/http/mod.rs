//! The REST API. A file per resource; each handler parses, authorises, calls and answers.

mod actions;
mod audit;
mod calls;
mod catalogues;
mod corrections;
mod csv;
mod decks;
mod disputes;
mod errors;
mod events;
mod export;
mod gate;
mod health;
mod imports;
mod input;
mod keys;
mod looks;
mod matches;
mod metrics;
mod observe;
mod openapi;
mod page;
mod players;
mod qr_codes;
mod query;
mod results;
mod rulesets;
mod rulings;
mod stream;
mod throttle;
mod tokens;
mod tournaments;
mod write;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use actix_web::dev::Server;
use actix_web::middleware::from_fn;
use actix_web::web::{self, Data};
use actix_web::{App, HttpServer};
use utoipa_actix_web::AppExt;
use utoipa_actix_web::service_config::ServiceConfig;

use self::gate::Gate;
use self::metrics::Metrics;
pub use self::throttle::Limits;
use self::throttle::Throttle;
use crate::service::Service;

/// At shutdown, the seconds allowed for sending the last answers after every handler has finished.
const LAST_WRITES: u64 = 5;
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
        .configure(tokens::routes)
        .configure(qr_codes::routes)
        .configure(players::routes)
        .configure(matches::routes)
        .configure(events::routes)
        .configure(stream::routes)
        .configure(export::routes)
        .configure(keys::routes)
        .configure(looks::routes)
        .configure(audit::routes)
        .configure(corrections::routes)
        .configure(disputes::routes)
        .configure(rulings::routes)
        .configure(results::routes)
        .configure(calls::routes)
        .configure(tournaments::routes)
        .configure(imports::routes);
}

/// The server, which runs when it is awaited. After `stop`, it finishes the requests in progress.
pub fn server(
    service: Arc<Service>,
    listener: TcpListener,
    limits: Limits,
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
    let app = move || {
        App::new()
            .app_data(service.clone())
            .app_data(service.start_appender())
            .app_data(gate.clone())
            .app_data(metrics.clone())
            .app_data(document.clone())
            .app_data(throttle.clone())
            .configure(errors::extractors)
            .into_utoipa_app()
            .configure(routes)
            .into_app()
            .configure(openapi::routes)
            .configure(crate::web::routes)
            .default_service(web::to(errors::no_route))
            .wrap(from_fn(errors::as_problems))
            .wrap(from_fn(gate::admit))
            .wrap(from_fn(throttle::limit_rate))
            .wrap(from_fn(observe::observe))
    };
    let server = HttpServer::new(app).shutdown_signal(drained).shutdown_timeout(LAST_WRITES);
    let threads = std::thread::available_parallelism()?.get().min(MAX_THREADS);
    Ok(server.workers(threads).tcp_nodelay(true).listen(listener)?.run())
}
