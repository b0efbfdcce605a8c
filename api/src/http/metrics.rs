//! Prometheus metrics.

use std::time::Duration;

use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::meters::{self, METERS};
use crate::problem::{Problem, Result};
use crate::service::Service;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_metrics);
}

pub struct Metrics {
    requests: Family<Labels, Histogram>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    /// The handler's name. With the path as a label, a client could create any number of series.
    operation: String,
    status: u16,
}

impl Metrics {
    pub fn new() -> Self {
        Self { requests: Family::<_, _>::new_with_constructor(meters::seconds) }
    }

    pub fn observe(&self, operation: &str, status: u16, time: Duration) {
        let labels = Labels { operation: operation.to_owned(), status };
        self.requests.get_or_create(&labels).observe(time.as_secs_f64());
    }

    fn registry(&self, service: &Service) -> Registry {
        let (m, usage) = (&*METERS, service.usage());
        let mut all = Registry::with_prefix("matchbook");
        all.register("request_seconds", "Time to answer a request", self.requests.clone());
        all.register("open_requests", "Requests being answered", m.open_requests.clone());
        all.register("open_streams", "Live event streams", m.open_streams.clone());
        all.register("appends", "Writes stored in a match", m.appends.clone());
        all.register("append_conflicts", "Writes to decide again", m.append_conflicts.clone());
        all.register("batch_size", "Appends in one commit", m.batch_size.clone());
        all.register("batch_seconds", "Time to commit a batch", m.batch_seconds.clone());
        all.register("cache_hits", "Matches taken from the cache", m.cache_hits.clone());
        all.register("cache_misses", "Matches read from their events", m.cache_misses.clone());
        all.register("cached_matches", "Views of matches held", gauge(usage.cached_matches));
        all.register("pool_connections", "Connections in the pool", gauge(usage.connections));
        all.register("pool_idle_connections", "Those not in use", gauge(usage.idle_connections));
        all.register(
            "database_up",
            "1 while the database answers",
            gauge(usage.is_database_up.into()),
        );
        all
    }
}

fn gauge(value: usize) -> impl Metric {
    ConstGauge::new(value as i64)
}

/// This node's metrics, for Prometheus
#[utoipa::path(tag = "service", responses(
    (status = 200, description = "OpenMetrics text.", body = String, content_type = "application/openmetrics-text"),
))]
#[get("/metrics")]
async fn get_metrics(metrics: Data<Metrics>, service: Data<Service>) -> Result<HttpResponse> {
    let mut body = String::new();
    text::encode(&mut body, &metrics.registry(&service)).map_err(Problem::internal)?;
    Ok(HttpResponse::Ok().content_type(OPEN_METRICS).body(body))
}
