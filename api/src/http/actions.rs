use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, post};
use matchbook_domain::record::{AnyAction, Submission};
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::{self, Body, MAX_BODY};
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{Actions, Appended, Service};

const MAX_ACTIONS: usize = 1000;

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

/// What to do with an irregular action.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum OnViolation {
    #[default]
    Refuse,
    /// Store it with its violations, because it did happen. For staff.
    Flag,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct ActionQuery {
    /// Judge the actions and store nothing.
    #[serde(default)]
    dry_run: bool,
}

/// Record actions
///
/// For the match's staff, and for a seat acting for itself. An answer means that the events are
/// committed.
#[utoipa::path(tag = "matches", request_body = NewActions,
    params(
        ActionQuery,
        ("Idempotency-Key" = Option<String>, Header, nullable = false, description = "A retry with the same key and body gets the first answer."),
    ),
    responses(
        (status = 200, description = "The events, what is owed next, and the receipt.", body = Appended),
        (status = 409),
        (status = 422),
    ),
)]
#[post("/v1/matches/{id}/actions")]
async fn record_actions(
    service: Data<Service>,
    request: HttpRequest,
    id: Path<Uuid>,
    query: Query<ActionQuery>,
    body: Body,
) -> Result<Json<Appended>> {
    let token = input::bearer(&request)?;
    match read(&request, query.dry_run, body).await {
        Ok(sent) => service.append(token, *id, &sent).await.map(Json),
        // The append authenticates. A bad token outranks a bad body here too.
        Err(problem) => service.authenticate(token).await?.grant().and(Err(problem)),
    }
}

async fn read(request: &HttpRequest, dry_run: bool, body: Body) -> Result<Actions> {
    let bytes = body.bytes(MAX_BODY).await?;
    let NewActions { actions, expected_seq, on_violation } = input::parse(&bytes)?;
    if !(1..=MAX_ACTIONS).contains(&actions.len()) {
        return Err(INVALID_REQUEST.because(format!("`actions` holds 1 to {MAX_ACTIONS} actions.")));
    }
    Ok(Actions {
        actions: actions.into_iter().map(Submission::from).collect(),
        expected_seq,
        flag: on_violation == OnViolation::Flag,
        dry_run,
        key: input::idempotency_key(request, &bytes)?.filter(|_| !dry_run),
    })
}
