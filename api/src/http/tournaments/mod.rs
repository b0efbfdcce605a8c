//! Tournaments. Anyone may read one; its staff also see full names and outside ids.

mod actions;
mod downloads;
mod entrants;
mod me;
mod penalties;
mod roster;
mod rounds;
mod self_service;
mod sign_ups;
mod standings;
mod stream;

use actix_web::http::header;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, get, patch, post};
use chrono::{Datelike, NaiveDate};
use matchbook_domain::tournament::{
    Division, Format, Plan, Pod, Points, Settings, Stage, Structure, Unsettled,
};
use matchbook_domain::{AnyOptions, Digest, Head, Receipt, Role, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::input::{self, Body, MAX_BODY};
use super::page::{Limit, Page, Paging};
use crate::access::{Caller, Visibility};
use crate::http::query::Query;
use crate::names;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{self, Current, Listing, ListingChange, Service};

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(open_tournament)
        .service(list_tournaments)
        .service(get_tournament)
        .service(update_tournament)
        .configure(actions::routes)
        .configure(downloads::routes)
        .configure(stream::routes)
        .configure(entrants::routes)
        .configure(me::routes)
        .configure(self_service::routes)
        .configure(penalties::routes)
        .configure(roster::routes)
        .configure(rounds::routes)
        .configure(sign_ups::routes)
        .configure(standings::routes);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Friday league", "ruleset": "pokemon-dp"}))]
struct NewTournament {
    name: String,
    ruleset: String,
    /// Today when left out. It decides the age divisions.
    date: Option<NaiveDate>,
    /// When its matches' moves become public. `after_event` when left out.
    visibility: Option<Visibility>,
    /// Keeps it out of lists, except for its staff.
    #[serde(default)]
    unlisted: bool,
    /// Keeps it out of lists, histories and ratings.
    #[serde(default)]
    test: bool,
    #[serde(default)]
    #[schema(value_type = Option<AnyOptions>)]
    options: Value,
    /// The hash of the card catalogue to pin, if not the current one.
    catalogue: Option<Digest>,
    /// `swiss` or `round_robin`.
    #[serde(default)]
    format: Format,
    /// The most seats at a table. In Swiss, 4 when left out if the game has as many; else 2.
    table_size: Option<u8>,
    /// 1 when left out.
    best_of: Option<u8>,
    /// `best_of` when left out.
    cut_best_of: Option<u8>,
    /// When left out, 30 for single games and otherwise 50.
    round_minutes: Option<u16>,
    cut_minutes: Option<u16>,
    #[serde(default)]
    points: Points,
    #[serde(default)]
    structure: Structure,
    /// Swiss rounds, if not those that attendance suggests.
    rounds: Option<u8>,
    /// The size of each division's cut or 0 for none, if not what attendance suggests.
    cut: Option<u16>,
    /// Which divisions are paired together, if not as attendance suggests.
    pods: Option<Vec<Vec<Division>>>,
}

/// A tournament, as a list shows it.
#[derive(Serialize, ToSchema)]
pub struct TournamentSummary {
    id: Uuid,
    name: String,
    date: NaiveDate,
    ruleset: &'static str,
    /// The ruleset's game, or another one of which only results are kept.
    game: String,
    status: Status,
    visibility: Visibility,
    /// Only its staff find it in lists.
    unlisted: bool,
    /// It is not listed either, and counts in no history or rating.
    test: bool,
    /// The sanctioning id, when it was imported from TOM.
    tom_id: Option<String>,
    seq: u32,
}

impl From<Listing> for TournamentSummary {
    fn from(listing: Listing) -> Self {
        let (game, ruleset, status) =
            (listing.game().to_owned(), listing.ruleset.id(), listing.status());
        let (unlisted, test, seq) = (listing.is_unlisted, listing.is_test, listing.head.seq);
        let Listing { id, name, date, visibility, tom_id, .. } = listing;
        Self { id, name, date, ruleset, game, status, visibility, unlisted, test, tom_id, seq }
    }
}

#[derive(Serialize, ToSchema)]
struct Tournament {
    #[serde(flatten)]
    summary: TournamentSummary,
    settings: Settings,
    /// Those that have entrants.
    divisions: Vec<DivisionPlan>,
    /// Until round 1 is paired, those that pairing would form.
    pods: Vec<Pod>,
    /// What a changed result has left for staff to put right.
    unsettled: Vec<Unsettled>,
    /// The tables whose latest result cannot be read. Pairing and `finish` wait for them.
    damaged: Vec<DamagedTable>,
    decks_released: bool,
    receipt: Receipt,
}

#[derive(Serialize, ToSchema)]
struct DamagedTable {
    round: u8,
    table: u32,
    r#match: Uuid,
}

#[derive(Serialize, ToSchema)]
struct DivisionPlan {
    division: Division,
    /// With latecomers and those who have left.
    entrants: usize,
    /// By attendance, whatever the settings ask.
    suggested: Plan,
    /// The size of the cut, or 0.
    cut: usize,
}

async fn show(service: &Service, id: Uuid) -> Result<Tournament> {
    let (Current { listing, state }, damaged) = service.tournament_with_damage(id).await?;
    let damaged = damaged.into_iter().filter_map(|id| state.table_of(id)).map(|(round, table)| {
        DamagedTable { round: round.number, table: table.number, r#match: table.r#match }
    });
    let shared = state.clone();
    let unsettled = service::blocking(move || Ok(shared.unsettled())).await?;
    let plans = Division::ALL.into_iter().map(|division| DivisionPlan {
        division,
        entrants: state.members(division).count(),
        suggested: state.suggested(division),
        cut: match state.seeds(division).len() {
            0 => state.cut(division).into(),
            made => made,
        },
    });
    Ok(Tournament {
        receipt: service.receipt(id, listing.head),
        summary: listing.into(),
        settings: state.settings.clone(),
        divisions: plans.filter(|plan| plan.entrants > 0).collect(),
        pods: state.pods(),
        unsettled,
        damaged: damaged.collect(),
        decks_released: state.are_decks_released,
    })
}

fn checked_date(date: Option<NaiveDate>) -> Result<Option<NaiveDate>> {
    if date.is_some_and(|date| !(1970..=2200).contains(&date.year())) {
        return Err(INVALID_REQUEST.because("`date` is between 1970 and 2200."));
    }
    Ok(date)
}

/// Open a tournament
///
/// For hosts, and for the admin, who then issues its organiser a token.
#[utoipa::path(tag = "tournaments", request_body = NewTournament,
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "Makes a retry safe.")),
    responses((status = 201, description = "The tournament.", body = Tournament), (status = 422)),
)]
#[post("/v1/tournaments")]
async fn open_tournament(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let grant = caller.needs_host()?;
    let bytes = body.bytes(MAX_BODY).await?;
    let sent: NewTournament = input::parse(&bytes)?;
    if sent.format == Format::Tom {
        return Err(
            INVALID_REQUEST.because("A tournament of `format` `tom` is made by importing it.")
        );
    }
    let (id, ruleset) = (Uuid::now_v7(), service::ruleset(&sent.ruleset)?);
    let listing = Listing {
        id,
        name: names::clean("name", &sent.name)?,
        date: checked_date(sent.date)?.unwrap_or_else(|| service::now().date_naive()),
        ruleset,
        other_game: None,
        visibility: sent.visibility.unwrap_or(Visibility::AfterEvent),
        is_finished: false,
        is_unlisted: sent.unlisted,
        is_test: sent.test,
        tom_id: None,
        host: grant.host,
        head: Head::genesis(id),
    };
    let most_seats = ruleset.view().max_seats;
    if sent.table_size.is_some_and(|size| size > most_seats) {
        let rule = format!("`table_size` is at most {most_seats} in {}.", ruleset.id());
        return Err(INVALID_REQUEST.because(rule));
    }
    let usual_size = if sent.format == Format::Swiss { most_seats.min(4) } else { 2 };
    let catalogue = service.catalogue(ruleset, sent.catalogue).await?.hash();
    let mut settings = Settings {
        options: sent.options,
        format: sent.format,
        table_size: sent.table_size.unwrap_or(usual_size),
        sides: ruleset.sides().iter().map(|&side| side.into()).collect(),
        points: sent.points,
        structure: sent.structure,
        rounds: sent.rounds,
        cut: sent.cut,
        pods: sent.pods,
        ..Settings::new(&sent.ruleset, catalogue)
    };
    settings.set_length(Stage::Swiss, sent.best_of, sent.round_minutes);
    settings.set_length(Stage::Cut, sent.cut_best_of.or(sent.best_of), sent.cut_minutes);
    let key = input::idempotency_key(&request, &bytes)?;
    let id = service.clone().into_inner().open_tournament(grant, listing, settings, key).await?;
    let location = (header::LOCATION, format!("/v1/tournaments/{id}"));
    Ok(HttpResponse::Created().insert_header(location).json(show(&service, id).await?))
}

/// List tournaments
///
/// One that is unlisted or a test is listed only for its staff.
#[utoipa::path(tag = "tournaments", params(Paging), responses(
    (status = 200, description = "Latest date first.", body = Page<TournamentSummary>),
))]
#[get("/v1/tournaments")]
async fn list_tournaments(
    service: Data<Service>,
    caller: Caller,
    query: Query<Paging>,
) -> Result<Json<Page<TournamentSummary>>> {
    let limit = Limit::new(query.limit)?;
    let found = service.latest_tournaments(caller, query.after, limit.to_fetch()).await?;
    Ok(Json(limit.page(found, |listing| listing.id).map(Into::into)))
}

/// A tournament, with its settings and its plan
#[utoipa::path(tag = "tournaments", responses(
    (status = 200, description = "The tournament.", body = Tournament),
))]
#[get("/v1/tournaments/{id}")]
async fn get_tournament(
    service: Data<Service>,
    _caller: Caller,
    id: Path<Uuid>,
) -> Result<Json<Tournament>> {
    show(&service, *id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TournamentChange {
    name: Option<String>,
    date: Option<NaiveDate>,
    /// Also for the matches that have been opened.
    visibility: Option<Visibility>,
    unlisted: Option<bool>,
    /// Histories change at once, and ratings follow.
    test: Option<bool>,
}

/// Change a tournament's name, date, visibility or listing
///
/// For organisers.
#[utoipa::path(tag = "tournaments", request_body = TournamentChange, responses(
    (status = 200, description = "The tournament.", body = Tournament),
))]
#[patch("/v1/tournaments/{id}")]
async fn update_tournament(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    body: Body,
) -> Result<Json<Tournament>> {
    caller.grant()?;
    let grant = caller.needs(Role::Organiser, service.listing(*id).await?.scope())?;
    let (TournamentChange { name, date, visibility, unlisted, test }, key) =
        body.json_with_key().await?;
    let name = name.map(|name| names::clean("name", &name)).transpose()?;
    let date = checked_date(date)?;
    let change = ListingChange { name, date, visibility, is_unlisted: unlisted, is_test: test };
    let update = service.update_tournament(*id, change);
    service.write_once(grant, key, update).await?;
    show(&service, *id).await.map(Json)
}
