use std::collections::HashMap;
use std::sync::Arc;

use actix_web::get;
use actix_web::web::{Data, Json, Path};
use chrono::{DateTime, Utc};
use matchbook_domain::MatchResult;
use matchbook_domain::tournament::{
    Division, EntrantId, Round, Stage, Table, TimeCall, Tournament,
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::entrants::{Named, Names};
use crate::access::Caller;
use crate::http::page::{Limit, Page, Positions};
use crate::http::query::Query;
use crate::problem::{Problem, Result};
use crate::service::{self, Current, Service};

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_rounds).service(get_round).service(get_bracket);
}

/// One round of one pod.
#[derive(Serialize, ToSchema)]
struct RoundSummary {
    round: u8,
    pod: u8,
    divisions: Vec<Division>,
    stage: Stage,
    paired_at: DateTime<Utc>,
    /// What its random choices were drawn from.
    seed: Option<u32>,
    /// Null until it is started.
    clock: Option<RoundClock>,
    /// How many tables have no result.
    tables_playing: usize,
}

#[derive(Serialize, ToSchema)]
struct RoundClock {
    started_at: DateTime<Utc>,
    ends_at: DateTime<Utc>,
    /// By the server's clock. Negative once time is up.
    seconds_left: i64,
}

impl RoundSummary {
    fn new(state: &Tournament, round: &Round) -> Self {
        let clock =
            round.clock.zip(round.ends_at(0)).map(|((started_at, _), ends_at)| RoundClock {
                started_at,
                ends_at,
                seconds_left: (ends_at - service::now()).num_seconds(),
            });
        let tables = round.pairings.tables.iter();
        Self {
            round: round.number,
            pod: round.pod,
            divisions: state.divisions_of(round.pod).to_vec(),
            stage: round.pairings.stage,
            paired_at: round.paired_at,
            seed: round.pairings.seed,
            clock,
            tables_playing: tables.filter(|table| state.result(table).is_none()).count(),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct SeatedTable {
    table: u32,
    r#match: Uuid,
    /// In seat order, which in a game with sides is that of the tournament's `sides`.
    seats: Vec<Named>,
    result: Option<MatchResult>,
    /// The time that rulings have added.
    extension_minutes: u32,
    /// When time runs out at this table, with its extension. Null until the clock is started.
    ends_at: Option<DateTime<Utc>>,
    /// Null until time is called.
    overtime: Option<TimeCall>,
}

/// The extra minutes at the tables of these rounds, by match.
async fn extensions(service: &Service, rounds: &[&Arc<Round>]) -> Result<HashMap<Uuid, u32>> {
    let tables = rounds.iter().flat_map(|round| &round.pairings.tables);
    service.extensions(&tables.map(|table| table.r#match).collect::<Vec<_>>()).await
}

impl SeatedTable {
    fn with_clock(self, round: &Round, extensions: &HashMap<Uuid, u32>) -> Self {
        let extension_minutes = extensions.get(&self.r#match).copied().unwrap_or(0);
        Self { extension_minutes, ends_at: round.ends_at(extension_minutes), ..self }
    }

    fn new(state: &Tournament, names: &Names, table: &Table) -> Self {
        Self {
            extension_minutes: 0,
            ends_at: None,
            table: table.number,
            r#match: table.r#match,
            seats: names.all(&table.seats),
            result: state.result(table).cloned(),
            overtime: state.time_calls.get(&table.r#match).copied(),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct PodRound {
    #[serde(flatten)]
    summary: RoundSummary,
    tables: Vec<SeatedTable>,
    byes: Vec<Named>,
    earned_byes: Vec<Named>,
    /// Those who take a loss for missing it.
    missed: Vec<Named>,
    /// The tables of earlier pairings. Their matches are kept, and count for nothing.
    set_aside: Vec<SeatedTable>,
}

#[derive(Serialize, ToSchema)]
struct RoundPairings {
    round: u8,
    pods: Vec<PodRound>,
}

/// A tournament's rounds
#[utoipa::path(tag = "tournaments", params(Positions), responses(
    (status = 200, description = "By number, then by pod.", body = Page<RoundSummary>),
))]
#[get("/v1/tournaments/{id}/rounds")]
async fn list_rounds(
    service: Data<Service>,
    _caller: Caller,
    id: Path<Uuid>,
    query: Query<Positions>,
) -> Result<Json<Page<RoundSummary>>> {
    let state = service.tournament(*id).await?.state;
    let page = Limit::new(query.limit)?.slice(&state.rounds, query.after);
    Ok(Json(page.map(|round| RoundSummary::new(&state, round))))
}

/// A round's tables, results and clock
#[utoipa::path(tag = "tournaments", responses(
    (status = 200, description = "The round, in each pod that has it.", body = RoundPairings),
))]
#[get("/v1/tournaments/{id}/rounds/{round}")]
async fn get_round(
    service: Data<Service>,
    caller: Caller,
    path: Path<(Uuid, u8)>,
) -> Result<Json<RoundPairings>> {
    let (Current { listing, state }, number) = (service.tournament(path.0).await?, path.1);
    let rounds: Vec<_> = state.rounds.iter().filter(|round| round.number == number).collect();
    if rounds.is_empty() {
        return Err(Problem::not_found("round"));
    }
    let aside = state.set_aside.iter().filter(|aside| aside.round == number);
    let everyone = rounds.iter().flat_map(|round| round.pairings.everyone());
    let everyone = everyone.chain(aside.clone().flat_map(|aside| aside.table.seats.clone()));
    let names = Names::of(&service, caller, &listing, everyone).await?;
    let extensions = extensions(&service, &rounds).await?;
    let pods = rounds.iter().map(|round| {
        let seated = |table| SeatedTable::new(&state, &names, table).with_clock(round, &extensions);
        let pairings = &round.pairings;
        let aside = aside.clone().filter(|aside| aside.pod == round.pod);
        PodRound {
            summary: RoundSummary::new(&state, round),
            tables: pairings.tables.iter().map(seated).collect(),
            byes: names.all(&pairings.byes),
            earned_byes: names.all(&pairings.earned_byes),
            missed: names.all(&pairings.missed),
            set_aside: aside.map(|aside| SeatedTable::new(&state, &names, &aside.table)).collect(),
        }
    });
    Ok(Json(RoundPairings { round: number, pods: pods.collect() }))
}

#[derive(Serialize, ToSchema)]
struct Brackets {
    /// Those whose cut has been made.
    divisions: Vec<Bracket>,
}

#[derive(Serialize, ToSchema)]
struct Bracket {
    division: Division,
    /// Best first.
    seeds: Vec<Named>,
    /// Those paired so far.
    rounds: Vec<BracketRound>,
}

#[derive(Serialize, ToSchema)]
struct BracketRound {
    round: u8,
    tables: Vec<SeatedTable>,
    byes: Vec<Named>,
}

/// The top cut
#[utoipa::path(tag = "tournaments", responses(
    (status = 200, description = "Each division's bracket.", body = Brackets),
))]
#[get("/v1/tournaments/{id}/bracket")]
async fn get_bracket(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
) -> Result<Json<Brackets>> {
    let Current { listing, state } = service.tournament(*id).await?;
    let cut: Vec<_> = state.rounds.iter().filter(|r| r.pairings.stage == Stage::Cut).collect();
    let everyone = cut.iter().flat_map(|round| round.pairings.everyone());
    let names = Names::of(&service, caller, &listing, everyone).await?;
    let extensions = extensions(&service, &cut).await?;
    let brackets = Division::ALL.into_iter().map(|division| {
        let is_here = |id: &EntrantId| state.division(*id) == Some(division);
        let rounds = cut.iter().map(|round| {
            let tables = round.pairings.tables.iter().filter(|t| t.seats.iter().any(is_here));
            let byes = round.pairings.byes.iter().filter(|id| is_here(id));
            BracketRound {
                round: round.number,
                tables: tables
                    .map(|table| {
                        SeatedTable::new(&state, &names, table).with_clock(round, &extensions)
                    })
                    .collect(),
                byes: byes.map(|&id| names.named(id)).collect(),
            }
        });
        let rounds = rounds.filter(|round| round.tables.len() + round.byes.len() > 0).collect();
        Bracket { division, seeds: names.all(&state.seeds(division)), rounds }
    });
    Ok(Json(Brackets { divisions: brackets.filter(|b| !b.rounds.is_empty()).collect() }))
}
