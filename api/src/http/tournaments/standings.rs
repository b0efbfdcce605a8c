use std::sync::Arc;

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpResponse, get};
use matchbook_domain::tournament::{
    Division, EntrantId, Explanation, Scores, Standing, Tournament,
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::entrants::{Named, Names, Who};
use crate::access::Caller;
use crate::http::csv;
use crate::http::page::{Limit, Page};
use crate::http::query::Query;
use crate::problem::{Problem, Result, UNKNOWN_REFERENCE};
use crate::service::{Current, Service, blocking};

const COLUMNS: [&str; 11] = [
    "Division",
    "Place",
    "Name",
    "Player ID",
    "Points",
    "Wins",
    "Losses",
    "Draws",
    "Opponents' Win %",
    "Opponents' Opponents' Win %",
    "Dropped After Round",
];

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_standings).service(export_standings_csv).service(explain_standing);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StandingsQuery {
    /// As of this round, not with every result so far.
    round: Option<u8>,
    division: Option<Division>,
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<u32>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct AsOf {
    /// As of this round, not with every result so far.
    round: Option<u8>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Standing)]
struct NamedStanding {
    #[serde(flatten)]
    standing: Standing,
    #[serde(flatten)]
    who: Who,
}

impl NamedStanding {
    fn new(standing: Standing, names: &Names) -> Self {
        Self { who: names.who(standing.entrant), standing }
    }

    fn csv(&self) -> String {
        let Self { standing: s, who } = self;
        let division = json!(s.division);
        let cells: [&str; COLUMNS.len()] = [
            division.as_str().unwrap_or_default(),
            &s.place.to_string(),
            &who.name,
            who.external_id.as_deref().unwrap_or_default(),
            &s.points.to_string(),
            &s.record.wins.to_string(),
            &s.record.losses.to_string(),
            &s.record.draws.to_string(),
            &s.opponents_win_pct.to_string(),
            &s.opponents_opponents_win_pct.to_string(),
            &s.dropped_after.map(|round| round.to_string()).unwrap_or_default(),
        ];
        csv::row(cells)
    }
}

pub(super) fn check_paired(state: &Tournament, round: Option<u8>) -> Result<()> {
    let last = state.rounds.last().map_or(0, |round| round.number);
    match round.filter(|&number| number > last) {
        Some(number) => Err(UNKNOWN_REFERENCE.because(format!("Round {number} is not paired."))),
        None => Ok(()),
    }
}

async fn standings(state: Arc<Tournament>, round: Option<u8>) -> Result<Vec<Standing>> {
    check_paired(&state, round)?;
    blocking(move || Ok(Scores::new(&state, round).standings())).await
}

/// Standings
///
/// A result counts as soon as it has been acknowledged.
#[utoipa::path(tag = "tournaments", params(StandingsQuery), responses(
    (status = 200, description = "By division, youngest first, then by place.", body = Page<NamedStanding>),
    (status = 422),
))]
#[get("/v1/tournaments/{id}/standings")]
async fn list_standings(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<StandingsQuery>,
) -> Result<Json<Page<NamedStanding>>> {
    let limit = Limit::new(query.limit)?;
    let Current { listing, state } = service.tournament(*id).await?;
    let mut all = standings(state, query.round).await?;
    all.retain(|standing| query.division.is_none_or(|division| division == standing.division));
    let page = limit.slice(all, query.after);
    let names = Names::of(&service, caller, &listing, page.items.iter().map(|s| s.entrant)).await?;
    Ok(Json(page.map(|standing| NamedStanding::new(standing, &names))))
}

/// Standings as CSV
#[utoipa::path(tag = "tournaments", params(AsOf), responses(
    (status = 200, description = "Every division, safe to open in a spreadsheet.", body = String, content_type = "text/csv"),
    (status = 422),
))]
#[get("/v1/tournaments/{id}/standings.csv")]
async fn export_standings_csv(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<AsOf>,
) -> Result<HttpResponse> {
    let Current { listing, state } = service.tournament(*id).await?;
    let all = standings(state, query.round).await?;
    let names = Names::of(&service, caller, &listing, all.iter().map(|s| s.entrant)).await?;
    let mut text = [csv::BOM, &csv::row(COLUMNS)].concat();
    text.extend(all.into_iter().map(|standing| NamedStanding::new(standing, &names).csv()));
    Ok(csv::attachment(&format!("standings-{id}.csv")).body(text))
}

#[derive(Serialize, ToSchema)]
struct ExplainedStanding {
    #[serde(flatten)]
    standing: NamedStanding,
    /// The place above, which `behind_on` compares with.
    above: Option<NamedStanding>,
    #[serde(flatten)]
    explanation: Explanation,
    /// Who the opponents in `lines` are.
    opponents: Vec<Named>,
}

/// Why an entrant has their place
#[utoipa::path(tag = "tournaments", params(AsOf), responses(
    (status = 200, description = "Their tiebreaks, opponent by opponent.", body = ExplainedStanding),
    (status = 422),
))]
#[get("/v1/tournaments/{id}/standings/{entrant}")]
async fn explain_standing(
    service: Data<Service>,
    caller: Caller,
    path: Path<(Uuid, u32)>,
    query: Query<AsOf>,
) -> Result<Json<ExplainedStanding>> {
    let (Current { listing, state }, id) = (service.tournament(path.0).await?, EntrantId(path.1));
    let round = query.round;
    check_paired(&state, round)?;
    let (standing, above, explanation) = blocking(move || {
        let scores = Scores::new(&state, round);
        let mut all = scores.standings();
        all.truncate(all.iter().position(|standing| standing.entrant == id).map_or(0, |at| at + 1));
        let standing = all.pop().ok_or_else(|| Problem::not_found("entrant in the standings"))?;
        let above = all.pop().filter(|above| above.division == standing.division);
        Ok((standing, above, scores.explain(id)))
    })
    .await?;
    let opponents: Vec<_> = explanation.lines.iter().filter_map(|line| line.opponent).collect();
    let wanted = opponents.iter().copied().chain([id]).chain(above.as_ref().map(|s| s.entrant));
    let names = Names::of(&service, caller, &listing, wanted).await?;
    Ok(Json(ExplainedStanding {
        standing: NamedStanding::new(standing, &names),
        above: above.map(|above| NamedStanding::new(above, &names)),
        explanation,
        opponents: names.all(&opponents),
    }))
}
