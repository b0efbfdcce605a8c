//! How archetypes fare, as lists and as CSV.

use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::csv;
use super::filters::{self, MatchFilter};
use super::page::{Limit, Page, Positions};
use super::query::Query;
use crate::access::Caller;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{CardUse, FieldShare, Matchup, Search, Service, WinRate};

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(list_matchups)
        .service(export_matchups_csv)
        .service(list_field)
        .service(export_field_csv)
        .service(list_card_uses)
        .service(export_card_uses_csv);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct DeckFilter {
    #[param(example = "pokemon-standard")]
    ruleset: String,
    /// Only the decks of this archetype. The table of cards needs it.
    archetype: Option<String>,
    /// Only this player's decks.
    player: Option<Uuid>,
    /// Only this counts the matches of an unlisted tournament or a test.
    tournament: Option<Uuid>,
    league: Option<Uuid>,
    /// The first day (`2026-03-01`) or moment (RFC 3339) to include.
    from: Option<String>,
    /// The last day or moment to include.
    to: Option<String>,
    /// Where the days of `from` and `to` begin and end, as an IANA name. UTC when left out.
    #[param(example = "America/Los_Angeles")]
    time_zone: Option<String>,
}

impl DeckFilter {
    async fn check(self, service: &Service) -> Result<Search> {
        let Self { ruleset, archetype, player, tournament, league, from, to, time_zone } = self;
        let ruleset = Some(ruleset);
        let filter = MatchFilter {
            ruleset,
            archetype,
            player,
            tournament,
            league,
            from,
            to,
            time_zone,
            ..MatchFilter::default()
        };
        filter.check(service).await
    }

    async fn matchups(self, service: &Service, caller: Caller) -> Result<Vec<Matchup>> {
        service.matchups(caller, &self.check(service).await?).await
    }

    async fn field(self, service: &Service, caller: Caller) -> Result<Vec<FieldShare>> {
        service.field(caller, &self.check(service).await?).await
    }

    async fn card_uses(self, service: &Service, caller: Caller) -> Result<Vec<CardUse>> {
        if self.archetype.is_none() {
            return Err(INVALID_REQUEST.because("The table of cards needs an `archetype`."));
        }
        service.card_uses(caller, &self.check(service).await?).await
    }
}

fn paged(request: &HttpRequest) -> Result<(DeckFilter, Limit, Option<u32>)> {
    let (filter, Positions { limit, after }) = filters::with_paging(request)?;
    Ok((filter, Limit::new(limit)?, after))
}

/// The columns of a win rate follow each of `rates`, which are their prefixes.
fn table(
    file_name: &str,
    columns: &[&str],
    rates: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> HttpResponse {
    let of_rate = ["wins", "losses", "draws", "win_pct", "low_pct", "high_pct", "small_sample"];
    let rates = rates.iter().flat_map(|prefix| of_rate.map(|column| format!("{prefix}{column}")));
    let heading = csv::row(columns.iter().map(|&column| column.to_owned()).chain(rates));
    let rows: String = rows.map(csv::row).collect();
    csv::attachment(file_name).body(format!("{}{heading}{rows}", csv::BOM))
}

fn cells(own: &[&dyn ToString], rates: &[&WinRate]) -> Vec<String> {
    let number = |number: Option<f64>| number.map(|it| it.to_string()).unwrap_or_default();
    let rates = rates.iter().flat_map(|rate| {
        [
            rate.wins.to_string(),
            rate.losses.to_string(),
            rate.draws.to_string(),
            number(rate.win_pct),
            number(rate.interval.map(|interval| interval.low)),
            number(rate.interval.map(|interval| interval.high)),
            rate.small_sample.to_string(),
        ]
    });
    own.iter().map(|cell| cell.to_string()).chain(rates).collect()
}

/// Archetype against archetype
///
/// It counts the finished matches of two seats whose moves the caller may read.
#[utoipa::path(tag = "matchups", params(DeckFilter, Positions), responses(
    (status = 200, description = "Commonest first, with each pair in both orders.", body = Page<Matchup>),
    (status = 422),
))]
#[get("/v1/matchups")]
async fn list_matchups(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
) -> Result<Json<Page<Matchup>>> {
    let (filter, limit, after) = paged(&request)?;
    Ok(Json(limit.slice(filter.matchups(&service, caller).await?, after)))
}

/// Archetype against archetype, as CSV
#[utoipa::path(tag = "matchups", params(DeckFilter), responses(
    (status = 200, description = "A row for each `ArchetypeMatchup`.", body = String, content_type = "text/csv"),
    (status = 422),
))]
#[get("/v1/matchups.csv")]
async fn export_matchups_csv(
    service: Data<Service>,
    caller: Caller,
    filter: Query<DeckFilter>,
) -> Result<HttpResponse> {
    let rows = filter.into_inner().matchups(&service, caller).await?.into_iter().map(|it| {
        let rates = [&it.rate, &it.going_first, &it.going_second];
        cells(&[&it.archetype, &it.opponent, &it.matches], &rates)
    });
    let columns = ["archetype", "opponent", "matches"];
    Ok(table("matchups.csv", &columns, &["", "first_", "second_"], rows))
}

/// Each archetype's share of the field
#[utoipa::path(tag = "matchups", params(DeckFilter, Positions), responses(
    (status = 200, description = "Commonest first.", body = Page<FieldShare>),
    (status = 422),
))]
#[get("/v1/matchups/field")]
async fn list_field(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
) -> Result<Json<Page<FieldShare>>> {
    let (filter, limit, after) = paged(&request)?;
    Ok(Json(limit.slice(filter.field(&service, caller).await?, after)))
}

/// Each archetype's share of the field, as CSV
#[utoipa::path(tag = "matchups", params(DeckFilter), responses(
    (status = 200, description = "A row for each `FieldShare`.", body = String, content_type = "text/csv"),
    (status = 422),
))]
#[get("/v1/matchups/field.csv")]
async fn export_field_csv(
    service: Data<Service>,
    caller: Caller,
    filter: Query<DeckFilter>,
) -> Result<HttpResponse> {
    let field = filter.into_inner().field(&service, caller).await?.into_iter();
    let rows = field.map(|it| cells(&[&it.archetype, &it.decks, &it.share_pct], &[&it.rate]));
    Ok(table("field.csv", &["archetype", "decks", "share_pct"], &[""], rows))
}

/// The cards that an archetype plays
#[utoipa::path(tag = "matchups", params(DeckFilter, Positions), responses(
    (status = 200, description = "Commonest first.", body = Page<CardUse>),
    (status = 422),
))]
#[get("/v1/matchups/cards")]
async fn list_card_uses(
    service: Data<Service>,
    caller: Caller,
    request: HttpRequest,
) -> Result<Json<Page<CardUse>>> {
    let (filter, limit, after) = paged(&request)?;
    Ok(Json(limit.slice(filter.card_uses(&service, caller).await?, after)))
}

/// The cards that an archetype plays, as CSV
#[utoipa::path(tag = "matchups", params(DeckFilter), responses(
    (status = 200, description = "A row for each `CardUse`.", body = String, content_type = "text/csv"),
    (status = 422),
))]
#[get("/v1/matchups/cards.csv")]
async fn export_card_uses_csv(
    service: Data<Service>,
    caller: Caller,
    filter: Query<DeckFilter>,
) -> Result<HttpResponse> {
    let rows = filter.into_inner().card_uses(&service, caller).await?.into_iter().map(|it| {
        let turns = it.turns.iter().map(|on| format!("T{}: {}", on.turn, on.plays));
        let turns = turns.collect::<Vec<_>>().join(" / ");
        cells(
            &[&it.card, &it.decks, &it.played_pct, &it.plays, &it.mean_first_turn, &turns],
            &[&it.with, &it.without],
        )
    });
    let columns = ["card", "decks", "played_pct", "plays", "mean_first_turn", "plays_by_turn"];
    Ok(table("cards.csv", &columns, &["with_", "without_"], rows))
}
