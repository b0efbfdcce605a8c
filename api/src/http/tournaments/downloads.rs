//! A tournament's entrants and pairings as CSV, with the names that the caller may know.

use actix_web::web::{Data, Path};
use actix_web::{HttpResponse, get};
use matchbook_domain::people::SeatOutcome;
use matchbook_domain::tournament::{EntrantId, Round, Tournament};
use matchbook_domain::{MatchResult, Seat};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::entrants::Names;
use super::standings::check_paired;
use crate::access::Caller;
use crate::http::csv;
use crate::http::query::Query;
use crate::problem::Result;
use crate::service::{Current, Service};

const ENTRANT_COLUMNS: [&str; 6] =
    ["Entrant", "Name", "Player ID", "Division", "Status", "Deck List"];
const PAIRING_COLUMNS: [&str; 7] =
    ["Round", "Table", "Name", "Player ID", "Division", "Opponents", "Result"];

pub fn routes(config: &mut ServiceConfig) {
    config.service(export_entrants_csv).service(export_pairings_csv);
}

fn text(word: &Value) -> &str {
    word.as_str().unwrap_or_default()
}

/// Entrants as CSV
#[utoipa::path(tag = "tournaments", responses(
    (status = 200, description = "In order of entry, safe to open in a spreadsheet.", body = String, content_type = "text/csv"),
))]
#[get("/v1/tournaments/{id}/entrants.csv")]
async fn export_entrants_csv(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
) -> Result<HttpResponse> {
    let Current { listing, state } = service.tournament(*id).await?;
    let names = Names::of(&service, caller, &listing, state.entrants.iter().map(|e| e.id)).await?;
    let is_staff = caller.within(listing.scope()).is_some();
    let mut file = [csv::BOM, &csv::row(ENTRANT_COLUMNS)].concat();
    for entrant in &state.entrants {
        let who = names.who(entrant.id);
        let status = if is_staff { entrant.participation } else { entrant.participation.public() };
        file += &csv::row([
            entrant.id.0.to_string().as_str(),
            &who.name,
            who.external_id.as_deref().unwrap_or_default(),
            text(&json!(entrant.entry.division)),
            text(&json!(status)["status"]),
            if entrant.decks.is_empty() { "no" } else { "yes" },
        ]);
    }
    Ok(csv::attachment(&format!("entrants-{id}.csv")).body(file))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct PairingsQuery {
    /// Only this round.
    round: Option<u8>,
}

/// Pairings as CSV
#[utoipa::path(tag = "tournaments", params(PairingsQuery), responses(
    (status = 200, description = "A line for each player in each round, safe to open in a spreadsheet.", body = String, content_type = "text/csv"),
    (status = 422),
))]
#[get("/v1/tournaments/{id}/pairings.csv")]
async fn export_pairings_csv(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<PairingsQuery>,
) -> Result<HttpResponse> {
    let Current { listing, state } = service.tournament(*id).await?;
    check_paired(&state, query.round)?;
    let names = Names::of(&service, caller, &listing, state.entrants.iter().map(|e| e.id)).await?;
    let rounds = state.rounds.iter().filter(|r| query.round.is_none_or(|only| only == r.number));
    let mut file = [csv::BOM, &csv::row(PAIRING_COLUMNS)].concat();
    file.extend(rounds.flat_map(|round| pairing_lines(&state, &names, round)));
    Ok(csv::attachment(&format!("pairings-{id}.csv")).body(file))
}

fn pairing_lines(state: &Tournament, names: &Names, round: &Round) -> Vec<String> {
    let line = |id: EntrantId, table: &str, opponents: &str, result: &str| {
        let who = names.who(id);
        csv::row([
            round.number.to_string().as_str(),
            table,
            &who.name,
            who.external_id.as_deref().unwrap_or_default(),
            text(&json!(state.division(id))),
            opponents,
            result,
        ])
    };
    let (pairings, mut lines) = (&round.pairings, Vec::new());
    for table in &pairings.tables {
        for (seat, &id) in table.seats.iter().enumerate() {
            let others = table.seats.iter().filter(|other| **other != id);
            let opponents: Vec<_> = others.map(|&other| names.who(other).name).collect();
            let result = state.result(table).map_or("", |result| outcome(result, seat));
            lines.push(line(id, &table.number.to_string(), &opponents.join(", "), result));
        }
    }
    let byes = pairings.byes.iter().chain(&pairings.earned_byes);
    lines.extend(byes.map(|&id| line(id, "", "", "bye")));
    lines.extend(pairings.missed.iter().map(|&id| line(id, "", "", "missed")));
    lines
}

/// It gives no reason, since that could be a penalty.
fn outcome(result: &MatchResult, seat: usize) -> &'static str {
    match SeatOutcome::of(result, Seat(seat as u8)) {
        SeatOutcome::Win => "win",
        SeatOutcome::Draw => "draw",
        SeatOutcome::Loss => "loss",
    }
}
