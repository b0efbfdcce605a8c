//! An entrant's own routes. Of other people they give only what is public.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, get, post};
use chrono::{DateTime, NaiveDate, Utc};
use matchbook_domain::tournament::{
    Division, EntrantId, Participation, Round, Stage, Standing, Table, TimeCall,
};
use matchbook_domain::{MatchResult, Seat, Status};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::entrants::{Named, Names};
use crate::access::{Caller, Grant};
use crate::http::input::{self, Body, MAX_BODY};
use crate::problem::Result;
use crate::service::{
    self, ClaimedResult, EntrantAction, May, OwnList, OwnPenalty, OwnView, Position, Service,
};

pub fn routes(config: &mut ServiceConfig) {
    config.service(get_own_entry).service(act_as_entrant).service(take_own_seat);
}

#[derive(Serialize, ToSchema)]
struct OwnEntry {
    tournament: OwnTournament,
    /// The server's time, for counting down by.
    now: DateTime<Utc>,
    entrant: EntrantId,
    /// As the pairings show it.
    name: String,
    division: Division,
    #[serde(flatten)]
    participation: Participation,
    /// The latest of their pod. Null until one is paired.
    round: Option<OwnRound>,
    /// Null if they are not in the standings.
    standing: Option<Standing>,
    /// How many have a place in their division.
    ranked: u32,
    /// Oldest first.
    penalties: Vec<OwnPenalty>,
    decks: Vec<OwnList>,
    deck_deadline: Option<DateTime<Utc>>,
    /// When they called a judge who has yet to close the call.
    called_at: Option<DateTime<Utc>>,
    may: May,
}

#[derive(Serialize, ToSchema)]
struct OwnTournament {
    name: String,
    date: NaiveDate,
    ruleset: &'static str,
    status: Status,
    /// In a game with sides, each seat's.
    sides: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct OwnRound {
    round: u8,
    /// How many are to be played before any cut.
    rounds: u8,
    stage: Stage,
    has_bye: bool,
    /// Null with a bye, and for someone who is not in this round.
    table: Option<OwnTable>,
}

#[derive(Serialize, ToSchema)]
struct OwnTable {
    table: u32,
    r#match: Uuid,
    /// Their own.
    seat: Seat,
    seats: Vec<Named>,
    best_of: u8,
    result: Option<MatchResult>,
    extension_minutes: u32,
    /// With the extension. Null until the clock is started.
    ends_at: Option<DateTime<Utc>>,
    overtime: Option<TimeCall>,
    /// What they have reported, until there is a result. The others' reports are not shown, so that
    /// each is made on its own.
    report: Option<ClaimedResult>,
    /// The seats that have reported.
    reported: Vec<Seat>,
    /// Whether the reports so far differ.
    disagree: bool,
}

impl OwnTable {
    fn new(view: &OwnView, names: &Names, round: &Round, (table, seat): (&Table, Seat)) -> Self {
        let state = &view.overview.state;
        let result = state.result(table).cloned();
        let reports: &[_] = if result.is_none() { &view.rows.reports } else { &[] };
        Self {
            table: table.number,
            r#match: table.r#match,
            seat,
            seats: names.all(&table.seats),
            best_of: state.best_of(round.pairings.stage, table.r#match),
            result,
            extension_minutes: view.extension_minutes,
            ends_at: round.ends_at(view.extension_minutes),
            overtime: state.time_calls.get(&table.r#match).copied(),
            report: reports.iter().find(|it| it.seat == seat).map(|it| it.claim.clone()),
            reported: reports.iter().map(|report| report.seat).collect(),
            disagree: service::disagree(reports),
        }
    }
}

/// An entrant's own table, standing, penalties and lists
///
/// For the role `entrant`. Read it again when the tournament's stream tells of a change.
#[utoipa::path(tag = "tournaments", security(("token" = [])), responses(
    (status = 200, description = "All that is theirs, and what they may do now.", body = OwnEntry),
))]
#[get("/v1/tournaments/{id}/me")]
async fn get_own_entry(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
) -> Result<Json<OwnEntry>> {
    let (_, entrant) = caller.needs_entrant(*id)?;
    let view = service.own_view(*id, entrant).await?;
    let (overview, now) = (view.overview.clone(), service::now());
    let position = Position::of(&overview.state, entrant)?;
    let seated = position.table.map_or(vec![entrant], |(table, _)| table.seats.clone());
    let names = Names::of(&service, Caller(None), &view.listing, seated).await?;
    let round = position.round.map(|round| OwnRound {
        round: round.number,
        rounds: overview.pods.iter().find(|pod| pod.pod == round.pod).map_or(0, |pod| pod.rounds),
        stage: round.pairings.stage,
        has_bye: round.pairings.byes.contains(&entrant)
            || round.pairings.earned_byes.contains(&entrant),
        table: position.table.map(|table| OwnTable::new(&view, &names, round, table)),
    });
    let OwnView { listing, rows, lists, .. } = view;
    let division = position.entrant.entry.division;
    Ok(Json(OwnEntry {
        tournament: OwnTournament {
            date: listing.date,
            ruleset: listing.ruleset.id(),
            status: listing.status(),
            sides: overview.state.settings.sides.clone(),
            name: listing.name,
        },
        now,
        entrant,
        name: names.who(entrant).name,
        division,
        participation: position.entrant.participation,
        round,
        standing: overview.standings.get(&entrant).cloned(),
        ranked: overview.ranked.get(&division).copied().unwrap_or(0),
        penalties: rows.penalties,
        decks: lists,
        deck_deadline: rows.allowed.deck_deadline,
        called_at: rows.called_at,
        may: position.may(rows.allowed, now),
    }))
}

/// Hand in a list, report a result, call a judge or drop
///
/// For the role `entrant`.
#[utoipa::path(tag = "tournaments", request_body = EntrantAction, responses(
    (status = 204, description = "It is done."),
    (status = 409),
    (status = 422),
))]
#[post("/v1/tournaments/{id}/me/actions")]
async fn act_as_entrant(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<HttpResponse> {
    let player = caller.needs_entrant(*id)?;
    let (action, key) = body.json_with_key().await?;
    service.into_inner().act_as_entrant(player, *id, action, key).await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Serialize, ToSchema)]
struct OwnSeatToken {
    /// The secret. It is shown only now, and to a retry with the same `Idempotency-Key`.
    token: String,
    #[serde(flatten)]
    grant: Grant,
}

/// Take the token of one's own seat, to keep score
///
/// For the role `entrant`, where the tournament allows it. The token is for their current match. It
/// is revoked with theirs, and when score keeping is turned off.
#[utoipa::path(tag = "tournaments", responses(
    (status = 201, description = "The token.", body = OwnSeatToken),
    (status = 409),
))]
#[post("/v1/tournaments/{id}/me/seat-token")]
async fn take_own_seat(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    body: Body,
) -> Result<HttpResponse> {
    let player = caller.needs_entrant(*id)?;
    let (_, key) = body.bytes_with_key(MAX_BODY).await?;
    let secret = input::bearer_secret(&request)?.unwrap_or_default();
    let (token, details) = service.take_seat(player, secret, *id, key).await?;
    Ok(HttpResponse::Created().json(OwnSeatToken { token, grant: details.grant }))
}
