//! Confirming and amending a match's result.

use actix_web::post;
use actix_web::web::{Json, Path};
use matchbook_domain::{Amendment, Mending, Role, Seat};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::query::Query;
use super::write::{Asked, DryRun, IdempotencyKey, Mended, Writing};
use crate::problem::Result;

pub fn routes(config: &mut ServiceConfig) {
    config.service(confirm_result).service(amend_result);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewConfirmation {
    /// The sender's own, when left out.
    seat: Option<Seat>,
    expected_seq: Option<u32>,
}

/// Confirm the result
///
/// For a seat, and for staff on behalf of one that has signed the slip. It holds only as long as
/// the result stays the same.
#[utoipa::path(tag = "judging", request_body = NewConfirmation, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The confirmation.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/confirmations")]
async fn confirm_result(
    id: Path<Uuid>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let ask = |NewConfirmation { seat, expected_seq }| {
        Asked::mending(Mending::Confirmation { seat }, None, expected_seq)
    };
    writing.mend(*id, query, ask).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"result": {"winner": 1}, "reason": "The slip was entered reversed."}))]
struct NewAmendment {
    result: Amendment,
    reason: String,
    expected_seq: Option<u32>,
}

/// Amend the official result
///
/// For judges. Histories and standings follow it; `played_result` and the games stay as they were.
#[utoipa::path(tag = "judging", request_body = NewAmendment, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The amendment.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/amendments")]
async fn amend_result(
    id: Path<Uuid>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let ask = |NewAmendment { result, reason, expected_seq }| {
        Asked::mending(Mending::Amendment(result), Some(&reason), expected_seq)
    };
    writing.for_role(Role::Judge).mend(*id, query, ask).await
}
