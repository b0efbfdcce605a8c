use actix_web::web::{Data, Json, Path};
use actix_web::{get, post};
use matchbook_domain::{Briefing, Mending, Role};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::query::Query;
use super::write::{Asked, DryRun, IdempotencyKey, Mended, Writing};
use crate::access::Caller;
use crate::problem::{Problem, Result};
use crate::service::{Elsewhere, PenaltyRecord, Service};

pub fn routes(config: &mut ServiceConfig) {
    config.service(open_dispute).service(get_dispute);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"from": 1, "reason": "Was that a second Supporter?"}))]
struct NewDispute {
    /// The `seq` of the disputed event, or of the first of them.
    from: u32,
    /// The last of them. `from`, when left out.
    to: Option<u32>,
    reason: Option<String>,
    expected_seq: Option<u32>,
}

/// Call a judge
///
/// For the match's seats and staff. Play can go on meanwhile.
#[utoipa::path(tag = "judging", request_body = NewDispute, params(DryRun, IdempotencyKey), responses(
    (status = 200, description = "`id` names the dispute.", body = Mended),
    (status = 409),
    (status = 422),
))]
#[post("/v1/matches/{id}/disputes")]
async fn open_dispute(
    id: Path<Uuid>,
    query: Query<DryRun>,
    writing: Writing,
) -> Result<Json<Mended>> {
    let ask = |NewDispute { from, to, reason, expected_seq }| {
        let mending = Mending::Dispute { from, to: to.unwrap_or(from) };
        Asked::mending(mending, reason.as_deref(), expected_seq)
    };
    writing.mend(*id, query, ask).await
}

#[derive(Serialize, ToSchema)]
struct DisputeFile {
    /// The match's last event, for a ruling's `expected_seq`.
    seq: u32,
    #[serde(flatten)]
    briefing: Briefing,
    /// The players' penalties, oldest first: in this match, and in the others of its tournament
    /// or, outside one, in other matches outside one. The admin sees all.
    penalties: Vec<PenaltyRecord>,
}

/// All that a judge needs to rule on a dispute
///
/// For judges.
#[utoipa::path(tag = "judging", security(("token" = [])), responses(
    (status = 200, description = "The dispute and its surroundings.", body = DisputeFile),
))]
#[get("/v1/matches/{id}/disputes/{dispute}")]
async fn get_dispute(
    service: Data<Service>,
    caller: Caller,
    path: Path<(Uuid, u32)>,
) -> Result<Json<DisputeFile>> {
    let (id, dispute) = path.into_inner();
    caller.grant()?;
    let grant = caller.needs(Role::Judge, service.match_header(id).await?.scope())?;
    let reading = service.reading(caller, id, None).await?;
    let catalogue = service.pinned_catalogue(&reading.header).await?;
    let briefing =
        service.study(&reading, move |log, reader| log.briefing(dispute, reader, &*catalogue));
    let briefing = briefing.await?.ok_or_else(|| Problem::not_found("dispute"))?;
    let elsewhere = if grant.role == Role::Admin { Elsewhere::All } else { Elsewhere::SameEvent };
    let penalties = service.penalties(id, elsewhere).await?;
    Ok(Json(DisputeFile { seq: reading.horizon, briefing, penalties }))
}
