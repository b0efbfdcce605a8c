//! Leagues. Anyone may read one, and the admin and hosts open them.

mod standings;

use actix_web::http::header;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use chrono::{Datelike, NaiveDate};
use matchbook_domain::Role;
use matchbook_domain::tournament::league::Scoring;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::{self, Body};
use super::page::{Limit, Page};
use super::query::Query;
use super::write::at_most;
use crate::access::Caller;
use crate::names;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{Counting, League, Listing, Service};

/// Reading the table takes every event's standings, so these must fit in a node's cache.
const MAX_EVENTS: usize = 200;
const MAX_PAID_PLACES: usize = 256;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(open_league)
        .service(list_leagues)
        .service(get_league)
        .service(update_league)
        .service(delete_league)
        .configure(standings::routes);
}

/// A league, as a list shows it.
#[derive(Serialize, ToSchema)]
struct LeagueSummary {
    id: Uuid,
    name: String,
    /// An earlier event gives no points.
    #[schema(required)]
    starts: Option<NaiveDate>,
    /// A later event gives no points.
    #[schema(required)]
    ends: Option<NaiveDate>,
    event_count: usize,
    /// Whether the caller may change it.
    may_change: bool,
}

impl LeagueSummary {
    fn new(league: &League, caller: Caller) -> Self {
        Self {
            id: league.id,
            name: league.name.clone(),
            starts: league.starts,
            ends: league.ends,
            event_count: league.tournaments.len(),
            may_change: caller.within(league.scope()).is_some(),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = League)]
struct LeagueView {
    #[serde(flatten)]
    summary: LeagueSummary,
    scoring: Scoring,
    /// Earliest first.
    events: Vec<LeagueEvent>,
}

/// One of a league's tournaments.
#[derive(Clone, Serialize, ToSchema)]
struct LeagueEvent {
    /// Null for an unlisted one, except to its staff and the league's owner.
    #[schema(required)]
    tournament: Option<Uuid>,
    name: String,
    date: NaiveDate,
    status: Counting,
}

impl LeagueEvent {
    fn new(event: &Listing, league: &League, caller: Caller) -> Self {
        let is_staff =
            [event.scope(), league.scope()].iter().any(|&it| caller.within(it).is_some());
        let is_shown = is_staff || !event.is_unlisted;
        Self {
            tournament: is_shown.then_some(event.id),
            name: if is_shown { event.name.clone() } else { "Unlisted event".into() },
            date: event.date,
            status: Counting::of(event, league),
        }
    }
}

async fn show(service: &Service, caller: Caller, id: Uuid) -> Result<LeagueView> {
    let league = service.league(id).await?;
    let events = service.league_events(&league).await?;
    Ok(LeagueView {
        summary: LeagueSummary::new(&league, caller),
        events: events.iter().map(|event| LeagueEvent::new(event, &league, caller)).collect(),
        scoring: league.scoring,
    })
}

fn checked(mut league: League) -> Result<League> {
    league.name = names::clean("name", &league.name)?;
    league.scoring.places = at_most("places", MAX_PAID_PLACES, league.scoring.places)?;
    let mut dates = league.starts.into_iter().chain(league.ends);
    let rule = if dates.any(|date| !(1970..=2200).contains(&date.year())) {
        "A league's dates are between 1970 and 2200."
    } else if league.starts.zip(league.ends).is_some_and(|(starts, ends)| ends < starts) {
        "The league cannot end before it starts."
    } else if league.scoring.best == Some(0) {
        "At least one event must count."
    } else {
        return Ok(league);
    };
    Err(INVALID_REQUEST.because(rule))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Autumn league", "tournaments": []}))]
struct NewLeague {
    name: String,
    /// At most 200, in any order. A host names only their own.
    #[serde(default)]
    tournaments: Vec<Uuid>,
    starts: Option<NaiveDate>,
    ends: Option<NaiveDate>,
    #[serde(default)]
    scoring: Scoring,
}

/// Open a league
///
/// For hosts and the admin.
#[utoipa::path(tag = "leagues", request_body = NewLeague, responses(
    (status = 201, description = "The league.", body = LeagueView),
))]
#[post("/v1/leagues")]
async fn open_league(service: Data<Service>, caller: Caller, body: Body) -> Result<HttpResponse> {
    let grant = caller.needs_host()?;
    let (NewLeague { name, tournaments, starts, ends, scoring }, key) =
        body.json_with_key().await?;
    let tournaments = at_most("tournaments", MAX_EVENTS, tournaments)?;
    let (id, host) = (Uuid::now_v7(), grant.host);
    let league = checked(League { id, name, host, starts, ends, scoring, tournaments })?;
    service.check_own_events(grant, &league.tournaments).await?;
    let id = service.open_league(grant, key, league).await?;
    let location = (header::LOCATION, format!("/v1/leagues/{id}"));
    Ok(HttpResponse::Created().insert_header(location).json(show(&service, caller, id).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct LeagueQuery {
    /// Only those that hold this tournament.
    tournament: Option<Uuid>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<Uuid>,
}

/// List leagues
#[utoipa::path(tag = "leagues", params(LeagueQuery), responses(
    (status = 200, description = "Newest first.", body = Page<LeagueSummary>),
))]
#[get("/v1/leagues")]
async fn list_leagues(
    service: Data<Service>,
    caller: Caller,
    query: Query<LeagueQuery>,
) -> Result<Json<Page<LeagueSummary>>> {
    let limit = Limit::new(query.limit)?;
    let found = service.latest_leagues(query.tournament, query.after, limit.to_fetch()).await?;
    Ok(Json(limit.page(found, |league| league.id).map(|it| LeagueSummary::new(&it, caller))))
}

/// A league, with its scoring and its events
#[utoipa::path(tag = "leagues", responses(
    (status = 200, description = "The league.", body = LeagueView),
))]
#[get("/v1/leagues/{id}")]
async fn get_league(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
) -> Result<Json<LeagueView>> {
    show(&service, caller, *id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LeagueChange {
    name: Option<String>,
    /// Replaces the whole list.
    tournaments: Option<Vec<Uuid>>,
    /// Null removes it.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<NaiveDate>)]
    starts: Option<Option<NaiveDate>>,
    /// Null removes it.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<NaiveDate>)]
    ends: Option<Option<NaiveDate>>,
    /// Replaces the whole scoring.
    scoring: Option<Scoring>,
}

fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<NaiveDate>>, D::Error> {
    Option::deserialize(field).map(Some)
}

/// Change a league
///
/// For the host who opened it, and the admin.
#[utoipa::path(tag = "leagues", request_body = LeagueChange, responses(
    (status = 200, description = "The league.", body = LeagueView),
))]
#[patch("/v1/leagues/{id}")]
async fn update_league(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<Json<LeagueView>> {
    caller.needs_host()?;
    let league = service.league(*id).await?;
    let grant = caller.needs(Role::Host, league.scope())?;
    let (LeagueChange { name, tournaments, starts, ends, scoring }, key) =
        body.json_with_key().await?;
    // A host may keep an event that the admin has added.
    let mut added = at_most("tournaments", MAX_EVENTS, tournaments.clone().unwrap_or_default())?;
    added.retain(|id| !league.tournaments.contains(id));
    let change = move |old: League| {
        checked(League {
            name: name.unwrap_or(old.name),
            starts: starts.unwrap_or(old.starts),
            ends: ends.unwrap_or(old.ends),
            scoring: scoring.unwrap_or(old.scoring),
            tournaments: tournaments.unwrap_or(old.tournaments),
            ..old
        })
    };
    let update = async {
        service.check_own_events(grant, &added).await?;
        service.update_league(*id, change).await
    };
    service.write_once(grant, key, update).await?;
    show(&service, caller, *id).await.map(Json)
}

/// Delete a league
///
/// For the host who opened it, and the admin. Its tournaments stay as they are.
#[utoipa::path(tag = "leagues", responses((status = 204, description = "It is deleted.")))]
#[delete("/v1/leagues/{id}")]
async fn delete_league(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (grant, key) = (caller.needs_host()?, input::key_for_path(&request, &[])?);
    // A retry finds no league, so its key is looked up first.
    let delete = async {
        caller.needs(Role::Host, service.league(*id).await?.scope())?;
        service.delete_league(*id).await
    };
    service.write_once(grant, key, delete).await?;
    Ok(HttpResponse::NoContent().finish())
}
