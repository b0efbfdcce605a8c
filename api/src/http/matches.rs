use std::sync::Arc;

use actix_web::http::header::LOCATION;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, get, patch, post};
use chrono::{DateTime, TimeDelta, Utc};
use matchbook_domain::tournament::TimeCall;
use matchbook_domain::{
    AnyOptions, Digest, GameRecord, MatchResult, MatchState, Opening, Prompt, Receipt, Role, Seat,
    Status, Viewer,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::filters::{self, MatchFilter};
use super::input::{self, Body, MAX_BODY};
use super::page::{Limit, Page, Paging};
use super::query::Query;
use crate::access::{Caller, Visibility};
use crate::names;
use crate::problem::{FORBIDDEN, INVALID_REQUEST, MOVES_NOT_PUBLIC, Problem, Result};
use crate::service::{self, MatchHeader, MatchRequest, NewSeat, Reading, Service};

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(open_match)
        .service(list_matches)
        .service(get_match)
        .service(update_match)
        .service(update_seat);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"ruleset": "pokemon-dp", "seats": [{"name": "Ash"}, {"name": "Gary"}]}))]
struct NewMatch {
    ruleset: String,
    seats: Vec<SeatRequest>,
    /// 1 when left out.
    best_of: Option<u8>,
    #[serde(default)]
    #[schema(value_type = Option<AnyOptions>)]
    options: Value,
    /// The hash of the card catalogue to pin, if not the current one.
    catalogue: Option<Digest>,
    #[serde(default)]
    visibility: Visibility,
    /// When it was played, for a match that is entered afterwards. Now when left out.
    opened_at: Option<DateTime<Utc>>,
}

/// Either a `name`, which adds a player, or the id of a `player`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatRequest {
    name: Option<String>,
    player: Option<Uuid>,
    /// What the deck is called, for win rates by deck.
    deck_name: Option<String>,
}

pub(super) fn check_opened_at(opened_at: Option<DateTime<Utc>>) -> Result<()> {
    // Allow for a client whose clock is a little fast.
    let latest = service::now() + TimeDelta::minutes(5);
    if opened_at.is_some_and(|at| at < DateTime::UNIX_EPOCH || at > latest) {
        return Err(INVALID_REQUEST.because("`opened_at` is between 1970 and now."));
    }
    Ok(())
}

pub(super) fn deck_name(typed: Option<&str>) -> Result<Option<String>> {
    typed.map(|deck| names::clean("deck_name", deck)).transpose()
}

impl SeatRequest {
    fn check(self) -> Result<NewSeat> {
        match (self.name, self.player) {
            (Some(name), None) => names::clean("name", &name).map(NewSeat::Named),
            (None, Some(player)) => Ok(NewSeat::Player(player)),
            _ => Err(INVALID_REQUEST.because("Each of `seats` has either `name` or `player`.")),
        }
    }
}

/// Who sits in a seat. Both are null when that is not known.
#[derive(Serialize, ToSchema)]
pub struct SeatView {
    pub name: Option<String>,
    pub player: Option<Uuid>,
    /// The deck's name. The public sees it once the match has ended and its moves are public.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck_name: Option<String>,
    /// What the deck is, by the moves that the caller may read. An open match has it only in a
    /// list that is filtered by card or archetype.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archetype: Option<String>,
}

fn seats(header: &MatchHeader) -> Vec<SeatView> {
    let seats = header.seats.iter().zip(&header.decks).enumerate();
    let seats = seats.map(|(seat, (player, deck))| SeatView {
        name: player.as_ref().map(|player| player.name.clone()),
        player: player.as_ref().map(|player| player.id),
        deck_name: deck.clone(),
        archetype: header.archetypes.get(seat).cloned().flatten(),
    });
    seats.collect()
}

/// A match at one position, as one viewer knows it.
#[derive(Serialize, ToSchema)]
struct Match {
    id: Uuid,
    /// The ruleset's game, or another one of which the match only holds the result.
    game: String,
    /// Whether a new pairing replaced the match, which then counts nowhere.
    void: bool,
    opened_at: DateTime<Utc>,
    tournament: Option<Uuid>,
    /// When its time runs out: the end of its round plus `extension_minutes`. Null without a
    /// round's clock, and with `at`.
    ends_at: Option<DateTime<Utc>>,
    /// Null until time is called at its table, and with `at`.
    overtime: Option<TimeCall>,
    visibility: Visibility,
    seats: Vec<SeatView>,
    #[serde(flatten)]
    state: MatchState,
    /// For the position shown.
    receipt: Receipt,
}

/// What anyone may know of a match.
#[derive(Serialize, ToSchema)]
pub struct MatchSummary {
    pub id: Uuid,
    pub ruleset: &'static str,
    pub game: String,
    pub opened_at: DateTime<Utc>,
    pub tournament: Option<Uuid>,
    pub seats: Vec<SeatView>,
    status: Status,
    /// The finished games.
    games: Vec<GameRecord>,
    pub result: Option<MatchResult>,
}

impl From<MatchHeader> for MatchSummary {
    fn from(header: MatchHeader) -> Self {
        let (seats, MatchHeader { id, ruleset, game, opened_at, tournament, summary, .. }) =
            (seats(&header), header);
        let status = summary.as_ref().map_or(Status::Open, |summary| summary.status());
        let (games, result) = summary.map(|s| (s.games, s.result)).unwrap_or_default();
        Self {
            id,
            ruleset: ruleset.id(),
            game,
            opened_at,
            tournament,
            seats,
            status,
            games,
            result,
        }
    }
}

/// Open a match
///
/// For the admin.
#[utoipa::path(tag = "matches", request_body = NewMatch,
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "Makes a retry safe.")),
    responses((status = 201, description = "The match.", body = Match), (status = 422)),
)]
#[post("/v1/matches")]
async fn open_match(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let grant = caller.needs_admin()?;
    let bytes = body.bytes(MAX_BODY).await?;
    let NewMatch { ruleset, seats, best_of, options, catalogue, visibility, opened_at } =
        input::parse(&bytes)?;
    check_opened_at(opened_at)?;
    let count = u8::try_from(seats.len()).unwrap_or(u8::MAX);
    let sent = MatchRequest {
        ruleset: service::ruleset(&ruleset)?,
        opening: Opening {
            seats: count,
            best_of: best_of.unwrap_or(1),
            options,
            higher_seed: None,
            binding: None,
        },
        opened_at,
        decks: seats
            .iter()
            .map(|seat| deck_name(seat.deck_name.as_deref()))
            .collect::<Result<_>>()?,
        seats: seats.into_iter().map(SeatRequest::check).collect::<Result<_>>()?,
        catalogue,
        visibility,
        plays: None,
        key: input::idempotency_key(&request, &bytes)?,
    };
    let id = service.clone().into_inner().open(grant, sent).await?;
    let opened = show(&service, service.reading(caller, id, None).await?, Some(1)).await?;
    let location = (LOCATION, format!("/v1/matches/{id}"));
    Ok(HttpResponse::Created().insert_header(location).json(opened))
}

/// List and search matches
///
/// A match must pass every filter. `archetype` and `card` go by the moves that the caller may read.
#[utoipa::path(tag = "matches", params(MatchFilter, Paging), responses(
    (status = 200, description = "Newest first.", body = Page<MatchSummary>),
    (status = 422),
))]
#[get("/v1/matches")]
async fn list_matches(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
) -> Result<Json<Page<MatchSummary>>> {
    let (filter, paging) = filters::with_paging::<MatchFilter, Paging>(&request)?;
    let (search, limit) = (filter.check(&service).await?, Limit::new(paging.limit)?);
    // As in release 0.1, an `after` that names no match starts from the newest.
    let before = match paging.after {
        Some(id) => service.find_match_header(id).await?.map(|header| (header.opened_at, id)),
        None => None,
    };
    let headers = service.search_matches(caller, &search, before, limit.to_fetch()).await?;
    Ok(Json(limit.page(headers, |header| header.id).map(|header| header.shown_to(caller).into())))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
struct MatchQuery {
    /// Show the match just after this event, not at the latest.
    #[param(minimum = 1)]
    at: Option<u32>,
    viewer: Option<Viewer>,
    /// Add to the prompt's choices what the play is expected to ask next. It needs a token.
    #[serde(default)]
    ahead: bool,
}

/// A match, with its table and prompt
#[utoipa::path(tag = "matches", params(MatchQuery), responses(
    (status = 200, description = "The match.", body = Match),
))]
#[get("/v1/matches/{id}")]
async fn get_match(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<MatchQuery>,
) -> Result<Json<Match>> {
    let mut reading = service.reading(caller, *id, query.viewer).await?;
    if query.at.is_none() {
        service.add_archetypes(caller, std::slice::from_mut(&mut reading.header)).await?;
    }
    if query.ahead {
        caller.needs(Role::Seat, reading.header.scope())?;
    }
    let (mut shown, state) = show_with_state(&service, reading, query.at).await?;
    if query.ahead {
        shown.state.prompt = service.look_ahead(state, shown.state.prompt).await?;
    }
    Ok(Json(shown))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MatchChange {
    visibility: Visibility,
}

/// Change when a match's moves become public
///
/// For organisers.
#[utoipa::path(tag = "matches", request_body = MatchChange, responses(
    (status = 200, description = "The match.", body = Match),
))]
#[patch("/v1/matches/{id}")]
async fn update_match(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<Json<Match>> {
    caller.grant()?;
    let grant = caller.needs(Role::Organiser, service.match_header(*id).await?.scope())?;
    let (MatchChange { visibility }, key) = body.json_with_key().await?;
    service.write_once(grant, key, service.set_visibility(*id, visibility)).await?;
    show(&service, service.reading(caller, *id, Some(Viewer::Public)).await?, None).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatChange {
    /// What the deck is called. Null removes the name.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    deck_name: Option<String>,
}

/// Name a seat's deck
///
/// For that seat, and for staff. The name is outside the record, and can be given at any time.
#[utoipa::path(tag = "matches", request_body = SeatChange, responses(
    (status = 200, description = "The match.", body = MatchSummary),
    (status = 409),
))]
#[patch("/v1/matches/{id}/seats/{seat}")]
async fn update_seat(
    service: Data<Service>,
    caller: Caller,
    path: Path<(Uuid, u8)>,
    body: Body,
) -> Result<Json<MatchSummary>> {
    caller.grant()?;
    let (header, seat) = (service.match_header(path.0).await?, Seat(path.1));
    let grant = caller.needs(Role::Seat, header.scope())?;
    if grant.seat.is_some_and(|own| own != seat) {
        return Err(FORBIDDEN.because("A seat names only its own deck."));
    }
    if seat.index() >= header.seats.len() {
        return Err(Problem::not_found("seat"));
    }
    let (SeatChange { deck_name: typed }, key) = body.json_with_key().await?;
    let deck = deck_name(typed.as_deref())?;
    service.write_once(grant, key, service.name_deck(header.id, seat, deck.as_deref())).await?;
    Ok(Json(service.match_header(header.id).await?.shown_to(caller).into()))
}

async fn show(service: &Service, reading: Reading, at: Option<u32>) -> Result<Match> {
    Ok(show_with_state(service, reading, at).await?.0)
}

async fn show_with_state(
    service: &Service,
    reading: Reading,
    at: Option<u32>,
) -> Result<(Match, Arc<dyn matchbook_domain::Match>)> {
    let horizon = reading.horizon;
    let seq = at.unwrap_or(horizon);
    let is_withheld = horizon < reading.header.head.seq;
    if seq > horizon && is_withheld {
        return Err(MOVES_NOT_PUBLIC.because(format!("Only events up to {horizon} are public.")));
    }
    if !(1..=horizon).contains(&seq) {
        return Err(INVALID_REQUEST.because(format!("`at` is from 1 to {horizon}.")));
    }
    let (loaded, header) = (service.state_at(&reading, seq).await?, reading.header);
    let (mut state, seats) = (loaded.state(), seats(&header));
    let (mut ends_at, mut overtime) = (None, None);
    if at.is_none()
        && let Some(clock) = service.table_clock(&header).await?
    {
        state.extension_minutes = clock.extension_minutes;
        (ends_at, overtime) = (clock.ends_at, clock.overtime);
    }
    if let Some(summary) = header.summary.filter(|_| is_withheld && at.is_none()) {
        // Results are public even while the moves are not.
        (state.status, state.games, state.result) =
            (summary.status(), summary.games, summary.result);
        state.played_result = summary.played_result;
        if horizon == 1 {
            (state.table, state.prompt) = (None, Prompt::new("The moves are not public.", vec![]));
        }
    }
    let MatchHeader { id, game, void, opened_at, tournament, visibility, .. } = header;
    let receipt = service.receipt(id, loaded.head());
    let shown = Match {
        id,
        game,
        void,
        opened_at,
        tournament,
        ends_at,
        overtime,
        visibility,
        seats,
        state,
        receipt,
    };
    Ok((shown, loaded))
}
