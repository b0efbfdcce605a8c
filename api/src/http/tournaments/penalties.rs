use std::collections::HashMap;

use actix_web::web::{Data, Path};
use actix_web::{HttpResponse, get};
use matchbook_domain::{PenaltyKind, Role};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::access::Caller;
use crate::http::csv;
use crate::problem::Result;
use crate::service::{Current, Service};

/// As section 6.1 of the Play! Pokémon Penalty Guidelines has them.
const COLUMNS: [&str; 8] = [
    "Tournament ID",
    "Round of Issue",
    "Judge Player ID",
    "Competitor's Player ID",
    "Category",
    "Severity",
    "Penalty",
    "Notes",
];

pub fn routes(config: &mut ServiceConfig) {
    config.service(export_penalties_csv);
}

/// The penalty report
///
/// For the tournament's judges. Cautions and overturned penalties are left out.
#[utoipa::path(tag = "tournaments", security(("token" = [])), responses(
    (status = 200, description = "The official eight columns, safe to open in a spreadsheet.", body = String, content_type = "text/csv"),
))]
#[get("/v1/tournaments/{id}/penalties.csv")]
async fn export_penalties_csv(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
) -> Result<HttpResponse> {
    caller.grant()?;
    let Current { listing, state } = service.tournament(*id).await?;
    caller.needs(Role::Judge, listing.scope())?;
    let aside = state.set_aside.iter().map(|aside| (aside.table.r#match, aside.round));
    let rounds: HashMap<_, _> =
        state.tables().map(|(round, table)| (table.r#match, round.number)).chain(aside).collect();
    let given = service.penalty_report(&listing).await?;
    let mut text = [csv::BOM, &csv::row(COLUMNS)].concat();
    for line in given.into_iter().filter(|line| line.penalty != PenaltyKind::Caution) {
        let cells: [String; COLUMNS.len()] = [
            listing.tom_id.clone().unwrap_or_else(|| listing.id.to_string()),
            rounds.get(&line.r#match).map(u8::to_string).unwrap_or_default(),
            line.judge.unwrap_or_default(),
            line.competitor.unwrap_or_default(),
            line.category.to_string(),
            line.severity.to_string(),
            line.penalty.to_string(),
            line.note.unwrap_or_default(),
        ];
        text += &csv::row(cells);
    }
    Ok(csv::attachment(&format!("penalties-{id}.csv")).body(text))
}
