use actix_web::get;
use actix_web::web::{Data, Json};
use chrono::{DateTime, Utc};
use matchbook_domain::PublicKey;
use matchbook_domain::export::Fingerprint;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::page::{Limit, Page};
use super::query::Query;
use crate::access::Caller;
use crate::problem::Result;
use crate::service::Service;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_keys);
}

/// A key that has signed receipts and exports.
#[derive(Serialize, ToSchema)]
struct SigningKey {
    key: PublicKey,
    /// Its short name, which a case file shows for people to compare.
    fingerprint: String,
    first_used_at: DateTime<Utc>,
    /// Whether the node that answered signs with it now.
    current: bool,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct KeyQuery {
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<PublicKey>,
}

/// List public keys
///
/// Every key that the service has signed with, for `matchbook verify --key`.
#[utoipa::path(tag = "proof", params(KeyQuery), responses(
    (status = 200, description = "Newest first.", body = Page<SigningKey>),
))]
#[get("/v1/keys")]
async fn list_keys(
    service: Data<Service>,
    _caller: Caller,
    query: Query<KeyQuery>,
) -> Result<Json<Page<SigningKey>>> {
    let (limit, current) = (Limit::new(query.limit)?, service.key());
    let found = service.keys(query.after, limit.to_fetch()).await?;
    let show = |(key, first_used_at)| SigningKey {
        key,
        fingerprint: Fingerprint::of(key).to_string(),
        first_used_at,
        current: key == current,
    };
    Ok(Json(limit.page(found, |(key, _)| *key).map(show)))
}
