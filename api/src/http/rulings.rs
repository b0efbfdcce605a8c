use actix_web::web::{Data, Json, Path};
use actix_web::{get, post};
use matchbook_domain::{
    AnyEffect, MAX_SEATS, Mending, Penalty, Review, ReviewOutcome, Role, Ruling,
};
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::page::{Limit, Page};
use super::query::Query;
use super::write::{Asked, DryRun, IdempotencyKey, Mended, OnViolation, Writing, at_most};
use crate::access::Caller;
use crate::problem::Result;
use crate::service::{Elsewhere, PenaltyRecord, Service};

const MAX_ITEMS: usize = 100;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(give_ruling)
        .service(appeal_ruling)
        .service(review_ruling)
        .service(list_penalties);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"reason": "Slow play.", "extension_minutes": 3, "penalties": [
    {"seat": 0, "category": "pace_of_play", "severity": "minor", "penalty": "warning"},
]}))]
struct NewRuling {
    reason: String,
    /// The dispute that this settles, with the flags on its events.
    dispute: Option<u32>,
    /// Other flagged events that this settles.
    #[serde(default)]
    flags: Vec<u32>,
    /// The table goes back to how it was just after this event, the last of an action.
    rewind_to: Option<u32>,
    /// Applied in order, after the rewind.
    #[serde(default)]
    #[schema(value_type = Vec<AnyEffect>, max_items = 100)]
    repairs: Vec<Value>,
    /// At most one for each seat.
    #[serde(default)]
    penalties: Vec<Penalty>,
    #[serde(default)]
    extension_minutes: u8,
    expected_seq: Option<u32>,
    /// For the repairs.
    #[serde(default)]
    on_violation: OnViolation,
}

/// Give a ruling
///
/// For judges. With `dry_run=true` it is a preview.
#[utoipa::path(tag = "judging", request_body = NewRuling, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "`id` names the ruling, and `table` has the table before and after.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/rulings")]
async fn give_ruling(
    id: Path<Uuid>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let ask = |sent: NewRuling| {
        let mending = Mending::Ruling(Ruling {
            dispute: sent.dispute,
            flags: at_most("flags", MAX_ITEMS, sent.flags)?,
            rewind_to: sent.rewind_to,
            repairs: at_most("repairs", MAX_ITEMS, sent.repairs)?,
            penalties: at_most("penalties", MAX_SEATS.into(), sent.penalties)?,
            extension_minutes: sent.extension_minutes,
        });
        let asked = Asked::mending(mending, Some(&sent.reason), sent.expected_seq)?;
        Ok(Asked { on_violation: sent.on_violation, ..asked })
    };
    writing.for_role(Role::Judge).mend(*id, query, ask).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewAppeal {
    reason: Option<String>,
    expected_seq: Option<u32>,
}

/// Appeal a ruling
///
/// For the match's seats and staff. The ruling holds until it is reviewed.
#[utoipa::path(tag = "judging", request_body = NewAppeal, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The appeal.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/rulings/{ruling}/appeal")]
async fn appeal_ruling(
    path: Path<(Uuid, u32)>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let (id, ruling) = path.into_inner();
    let ask = |NewAppeal { reason, expected_seq }| {
        Asked::mending(Mending::Appeal { ruling }, reason.as_deref(), expected_seq)
    };
    writing.mend(id, query, ask).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewReview {
    outcome: ReviewOutcome,
    reason: String,
    /// Whether overturning takes the table back to just before the ruling. When left out, it does
    /// if nothing has been played since.
    restore_table: Option<bool>,
    #[serde(default)]
    extension_minutes: u8,
    expected_seq: Option<u32>,
}

/// Uphold or overturn a ruling
///
/// For judges. Overturning needs no appeal, and lifts the ruling's penalties.
#[utoipa::path(tag = "judging", request_body = NewReview, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "The review.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/rulings/{ruling}/review")]
async fn review_ruling(
    path: Path<(Uuid, u32)>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let (id, ruling) = path.into_inner();
    let ask = |NewReview { outcome, reason, restore_table, extension_minutes, expected_seq }| {
        let review = Review { ruling, outcome, restore_table, extension_minutes };
        Asked::mending(Mending::Review(review), Some(&reason), expected_seq)
    };
    writing.for_role(Role::Judge).mend(id, query, ask).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct PenaltyQuery {
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<usize>,
}

/// A match's penalties
///
/// Staff see all, and a seat its own.
#[utoipa::path(tag = "judging", params(PenaltyQuery), security(("token" = [])), responses(
    (status = 200, description = "Oldest first.", body = Page<PenaltyRecord>),
))]
#[get("/v1/matches/{id}/penalties")]
async fn list_penalties(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<PenaltyQuery>,
) -> Result<Json<Page<PenaltyRecord>>> {
    caller.grant()?;
    let grant = caller.needs(Role::Seat, service.match_header(*id).await?.scope())?;
    let all = service.penalties(*id, Elsewhere::None).await?.into_iter();
    let shown = all.filter(|it| grant.role > Role::Seat || grant.seat == Some(it.seat)).map(|it| {
        // Only judges see the reason, since it covers the whole ruling and may mention the other
        // player.
        PenaltyRecord { reason: it.reason.filter(|_| grant.role >= Role::Judge), ..it }
    });
    let numbered = (1_usize..).zip(shown).skip(query.after.unwrap_or(0)).collect();
    Ok(Json(Limit::new(query.limit)?.page(numbered, |(number, _)| *number).map(|(_, it)| it)))
}
