//! A scorer's ways of putting the record right.

use actix_web::post;
use actix_web::web::{Json, Path};
use matchbook_domain::{AnyAction, Correction, CorrectionKind, Mending, Role};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::actions::MAX_ACTIONS;
use super::query::Query;
use super::write::{Asked, DryRun, IdempotencyKey, Mended, OnViolation, Writing, at_most};
use crate::problem::Result;

pub fn routes(config: &mut ServiceConfig) {
    config.service(correct_play).service(resync_table);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"type": "undo"}))]
struct NewCorrection {
    #[serde(rename = "type")]
    kind: CorrectionKind,
    /// Any event of the action to undo, to replace, or to insert before. The last play, when left
    /// out.
    seq: Option<u32>,
    /// Any event of a later action. `undo` and `replace` then drop every play from `seq` to it.
    to: Option<u32>,
    /// For `replace` and `insert`.
    #[serde(default)]
    #[schema(value_type = Vec<AnyAction>, max_items = 1000)]
    actions: Vec<Value>,
    reason: Option<String>,
    expected_seq: Option<u32>,
    /// For the new actions. The later ones are always flagged.
    #[serde(default)]
    on_violation: OnViolation,
}

/// Correct the record
///
/// For scorers. One append rewinds, enters the new actions, and decides the later ones again. If
/// one of those becomes impossible, the answer is 422 `match.correction`, with its `seq`.
#[utoipa::path(tag = "judging", request_body = NewCorrection, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The events, and the table before and after.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/corrections")]
async fn correct_play(
    id: Path<Uuid>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let ask = |NewCorrection { kind, seq, to, actions, reason, expected_seq, on_violation }| {
        let actions = at_most("actions", MAX_ACTIONS, actions)?;
        let mending = Mending::Correction(Correction { kind, seq, to, actions });
        Ok(Asked { on_violation, ..Asked::mending(mending, reason.as_deref(), expected_seq)? })
    };
    writing.for_role(Role::Scorer).mend(*id, query, ask).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"action": {"type": "resync", "sides": [{"seat": 0, "hand": 5}]}}))]
struct NewResync {
    /// The game's `resync` action.
    #[schema(value_type = AnyAction)]
    action: Value,
    reason: Option<String>,
    expected_seq: Option<u32>,
}

/// Restate the table after a gap
///
/// For scorers. It can also start a recording in mid-game.
#[utoipa::path(tag = "judging", request_body = NewResync, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The events, and what differs from the record.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/resyncs")]
async fn resync_table(
    id: Path<Uuid>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let ask = |NewResync { action, reason, expected_seq }| {
        Asked::mending(Mending::Resync(action), reason.as_deref(), expected_seq)
    };
    writing.for_role(Role::Scorer).mend(*id, query, ask).await
}
