use actix_web::web::{Data, Json, Path};
use actix_web::{HttpResponse, get};
use matchbook_domain::tournament::Division;
use matchbook_domain::tournament::league::{Score, Total};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::LeagueEvent;
use crate::access::Caller;
use crate::http::csv;
use crate::http::page::{Limit, Page};
use crate::http::query::Query;
use crate::problem::Result;
use crate::service::{LeagueTable, Service};

const COLUMNS: [&str; 6] = ["Division", "Place", "Name", "Points", "Events", "Events Counted"];

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_league_standings).service(export_league_standings_csv);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct TableQuery {
    division: Option<Division>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<u32>,
}

#[derive(Serialize, ToSchema)]
struct LeagueStanding {
    /// Null in a league with one table.
    #[schema(required)]
    division: Option<Division>,
    /// Within the table, from 1. Equal totals share a place.
    place: u32,
    player: Uuid,
    /// For the public, a child's surname is cut to its initial.
    name: String,
    /// The sum of the events that count.
    points: u32,
    /// Each that they played, earliest first.
    events: Vec<LeagueResult>,
}

#[derive(Serialize, ToSchema)]
struct LeagueResult {
    #[serde(flatten)]
    event: LeagueEvent,
    #[serde(flatten)]
    score: Score,
}

fn events(table: &LeagueTable, caller: Caller) -> Vec<LeagueEvent> {
    table.events.iter().map(|event| LeagueEvent::new(event, &table.league, caller)).collect()
}

fn name(table: &LeagueTable, total: &Total<Uuid>) -> String {
    table.names.get(&total.player).cloned().unwrap_or_default()
}

/// A league's table
///
/// It is worked out from the tournaments as they stand, so it follows an amended result.
#[utoipa::path(tag = "leagues", params(TableQuery), responses(
    (status = 200, description = "By division, youngest first, then by place.", body = Page<LeagueStanding>),
))]
#[get("/v1/leagues/{id}/standings")]
async fn list_league_standings(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<TableQuery>,
) -> Result<Json<Page<LeagueStanding>>> {
    let limit = Limit::new(query.limit)?;
    let table = service.league_table(caller, *id).await?;
    let events = events(&table, caller);
    let result = |&(at, score): &(usize, Score)| LeagueResult { event: events[at].clone(), score };
    let is_wanted = |it: &&Total<Uuid>| query.division.is_none() || query.division == it.division;
    let page = limit.slice(table.totals.iter().filter(is_wanted), query.after);
    Ok(Json(page.map(|total| LeagueStanding {
        division: total.division,
        place: total.place,
        player: total.player,
        name: name(&table, total),
        points: total.points,
        events: total.scores.iter().map(result).collect(),
    })))
}

/// A league's table as CSV
#[utoipa::path(tag = "leagues", responses(
    (status = 200, description = "Every division, with a column of points for each event.", body = String, content_type = "text/csv"),
))]
#[get("/v1/leagues/{id}/standings.csv")]
async fn export_league_standings_csv(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
) -> Result<HttpResponse> {
    let table = service.league_table(caller, *id).await?;
    let headings = events(&table, caller).into_iter().map(|it| format!("{} {}", it.date, it.name));
    let mut text = csv::BOM.to_owned();
    text += &csv::row(COLUMNS.map(String::from).into_iter().chain(headings));
    for total in &table.totals {
        let mut by_event = vec![String::new(); table.events.len()];
        for (at, score) in &total.scores {
            by_event[*at] = score.points.to_string();
        }
        let cells: [String; COLUMNS.len()] = [
            json!(total.division).as_str().unwrap_or_default().to_owned(),
            total.place.to_string(),
            name(&table, total),
            total.points.to_string(),
            total.scores.len().to_string(),
            total.scores.iter().filter(|(_, score)| score.counts).count().to_string(),
        ];
        text += &csv::row(cells.into_iter().chain(by_event));
    }
    Ok(csv::attachment(&format!("league-{id}.csv")).body(text))
}
