use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, get, post};
use matchbook_domain::Role;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::Caller;
use crate::http::input::{self, Body, MAX_BODY};
use crate::http::page::{Limit, Page, Positions};
use crate::http::query::Query;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{
    Service, TournamentAction, TournamentActions, TournamentAppended, TournamentEvent,
};

const MAX_ACTIONS: usize = 1000;

pub fn routes(config: &mut ServiceConfig) {
    config.service(record_tournament_actions).service(list_tournament_events);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"actions": [
    {"type": "register", "name": "Ash"}, {"type": "register", "name": "Gary"}, {"type": "pair_round"},
]}))]
struct NewTournamentActions {
    /// Applied in order, all together or not at all.
    #[schema(min_items = 1, max_items = 1000)]
    actions: Vec<TournamentAction>,
    /// The `seq` that the sender last saw. If more than results came since, the answer is 409.
    expected_seq: Option<u32>,
}

/// Register, pair, drop and finish
///
/// For the tournament's staff. Scorers may `drop` and keep time. Judges may also `register_deck`,
/// `disqualify` and `reinstate`. The rest is for organisers. Results are recorded on the matches.
#[utoipa::path(tag = "tournaments", request_body = NewTournamentActions,
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "A retry with the same key and body gets the first answer.")),
    responses(
        (status = 200, description = "The events, and the receipt.", body = TournamentAppended),
        (status = 409),
        (status = 422),
    ),
)]
#[post("/v1/tournaments/{id}/actions")]
async fn record_tournament_actions(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    body: Body,
) -> Result<Json<TournamentAppended>> {
    caller.grant()?;
    caller.needs(Role::Scorer, service.scope_of(*id).await?)?;
    let bytes = body.bytes(MAX_BODY).await?;
    let NewTournamentActions { actions, expected_seq } = input::parse(&bytes)?;
    if !(1..=MAX_ACTIONS).contains(&actions.len()) {
        return Err(INVALID_REQUEST.because(format!("`actions` holds 1 to {MAX_ACTIONS} actions.")));
    }
    let key = input::idempotency_key(&request, &bytes)?;
    let sent = TournamentActions { actions, expected_seq, key };
    service.into_inner().act(caller, *id, sent).await.map(Json)
}

/// A tournament's events
///
/// They hold no name and no deck list, so anyone may read them.
#[utoipa::path(tag = "tournaments", params(Positions), responses(
    (status = 200, description = "In order. `after` is a `seq`.", body = Page<TournamentEvent>),
))]
#[get("/v1/tournaments/{id}/events")]
async fn list_tournament_events(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<Positions>,
) -> Result<Json<Page<TournamentEvent>>> {
    let (limit, after) = (Limit::new(query.limit)?, query.after.unwrap_or(0));
    let shown = after.saturating_add(1)..=after.saturating_add(limit.to_fetch());
    let listing = service.listing(*id).await?;
    let mut events = service.tournament_events(listing.id, shown).await?;
    if caller.within(listing.scope()).is_none() {
        for event in &mut events {
            event.envelope.data = event.envelope.data.clone().for_public();
        }
    }
    Ok(Json(limit.page(events, |event| event.envelope.seq)))
}
