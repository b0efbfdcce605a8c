use actix_web::get;
use actix_web::web::{Data, Json};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::problem::Result;
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(check_health).service(check_readiness);
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// This node's version of Matchbook.
    version: &'static str,
}

const HEALTH: Health = Health { version: env!("CARGO_PKG_VERSION") };

/// Answers while the process runs
#[utoipa::path(tag = "service", responses((status = 200, description = "It runs.", body = Health)))]
#[get("/healthz")]
async fn check_health() -> Json<Health> {
    Json(HEALTH)
}

/// Answers while the database does
#[utoipa::path(tag = "service", responses((status = 200, description = "Ready.", body = Health)))]
#[get("/readyz")]
async fn check_readiness(service: Data<Service>) -> Result<Json<Health>> {
    service.check_database_answers().await?;
    Ok(Json(HEALTH))
}
