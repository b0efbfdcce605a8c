//! Prometheus metrics.

use std::time::Instant;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::problem::{Problem, Result};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_metrics);
}

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels, Histogram>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    /// The handler's name, never the path, so that a client cannot add series.
    operation: String,
    status: u16,
}

impl Metrics {
    pub fn new() -> Self {
        let requests = Family::<_, _>::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.0005, 2.0, 14))
        });
        let mut registry = Registry::with_prefix("matchbook");
        registry.register("request_seconds", "Time to answer a request", requests.clone());
        Self { registry, requests }
    }
}

pub async fn measure(
    metrics: Data<Metrics>,
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let started = Instant::now();
    let response = next.call(request).await?;
    let operation = response.request().match_name().unwrap_or("other").to_owned();
    let labels = Labels { operation, status: response.status().as_u16() };
    metrics.requests.get_or_create(&labels).observe(started.elapsed().as_secs_f64());
    Ok(response)
}

/// This node's metrics, for Prometheus
#[utoipa::path(tag = "service", responses(
    (status = 200, description = "OpenMetrics text.", body = String, content_type = "application/openmetrics-text"),
))]
#[get("/metrics")]
async fn get_metrics(metrics: Data<Metrics>) -> Result<HttpResponse> {
    let mut body = String::new();
    text::encode(&mut body, &metrics.registry).map_err(Problem::internal)?;
    Ok(HttpResponse::Ok().content_type(OPEN_METRICS).body(body))
}
