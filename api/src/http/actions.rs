use actix_web::post;
use actix_web::web::{Json, Path};
use matchbook_domain::{AnyAction, Submission};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::query::Query;
use super::write::{Asked, DryRun, IdempotencyKey, OnViolation, Writing};
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{Appended, WriteKind};

pub const MAX_ACTIONS: usize = 1000;

pub fn routes(config: &mut ServiceConfig) {
    config.service(record_actions);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewActions {
    /// Stored all together, or not at all.
    #[schema(value_type = Vec<AnyAction>, min_items = 1, max_items = 1000)]
    actions: Vec<Value>,
    /// The `seq` that the sender last saw. If the table has changed since, the answer is 409.
    expected_seq: Option<u32>,
    #[serde(default)]
    on_violation: OnViolation,
}

/// Record actions
///
/// For the match's staff, and for a seat acting for itself. An answer means that the events are
/// committed.
#[utoipa::path(tag = "matches", request_body = NewActions, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The events, what is owed next, and the receipt.", body = Appended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/actions")]
async fn record_actions(
    id: Path<Uuid>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Appended>> {
    let ask = |NewActions { actions, expected_seq, on_violation }| {
        if !(1..=MAX_ACTIONS).contains(&actions.len()) {
            let rule = format!("`actions` holds 1 to {MAX_ACTIONS} actions.");
            return Err(INVALID_REQUEST.because(rule));
        }
        let kind = WriteKind::Actions(actions.into_iter().map(Submission::from).collect());
        Ok(Asked { kind, expected_seq, on_violation })
    };
    writing.append(*id, query, ask).await.map(Json)
}
