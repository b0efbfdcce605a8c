//! The judges' queue.

use actix_web::get;
use actix_web::web::{Data, Json};
use chrono::{DateTime, Utc};
use matchbook_domain::Role;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::page::{Limit, Page};
use super::query::Query;
use crate::access::Caller;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{Call, Service};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_calls);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct CallQuery {
    tournament: Option<Uuid>,
    /// In place of `tournament`. With neither, all that the token covers.
    #[serde(rename = "match")]
    match_id: Option<Uuid>,
    /// False lists those that have been settled.
    #[param(default = true)]
    open: Option<bool>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<String>,
}

/// Disputes, flagged violations and appeals that wait for a judge
///
/// For judges.
#[utoipa::path(tag = "judging", params(CallQuery), security(("token" = [])), responses(
    (status = 200, description = "Newest first.", body = Page<Call>),
    (status = 422),
))]
#[get("/v1/calls")]
async fn list_calls(
    service: Data<Service>,
    caller: Caller,
    query: Query<CallQuery>,
) -> Result<Json<Page<Call>>> {
    let grant = caller.grant()?;
    let scope = match (query.match_id, query.tournament) {
        (Some(_), Some(_)) => {
            return Err(INVALID_REQUEST.because("Give either `match` or `tournament`."));
        }
        (Some(id), None) => service.named_match_header(id).await?.scope(),
        (None, Some(id)) => service.scope_of(id).await?,
        (None, None) => grant.scope(),
    };
    caller.needs(Role::Judge, scope)?;
    let (limit, open) = (Limit::new(query.limit)?, query.open.unwrap_or(true));
    let not_a_cursor = || INVALID_REQUEST.because("`after` is the `next` of the page before.");
    let after =
        query.after.as_deref().map(|it| position(it).ok_or_else(not_a_cursor)).transpose()?;
    let calls = service.calls(scope, open, after, limit.to_fetch()).await?;
    Ok(Json(limit.page(calls, cursor)))
}

/// The cursor holds the whole sort key and not a row's id, since a correction can remove the row.
fn cursor(call: &Call) -> String {
    format!("{}_{}_{}", call.at.timestamp_millis(), call.r#match, call.seq)
}

fn position(cursor: &str) -> Option<(DateTime<Utc>, Uuid, u32)> {
    let [at, id, seq] = cursor.split('_').collect::<Vec<_>>()[..] else { return None };
    let at = DateTime::from_timestamp_millis(at.parse().ok().filter(|&at| at >= 0)?)?;
    Some((at, id.parse().ok()?, seq.parse().ok()?))
}
