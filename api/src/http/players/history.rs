//! A player's matches, as pages and as files.

use actix_web::web::{Bytes, Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, get};
use chrono::{DateTime, SecondsFormat, Utc};
use futures_util::{Stream, StreamExt, stream};
use matchbook_domain::Seat;
use matchbook_domain::people::SeatOutcome;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::filter::Filter;
use crate::access::Caller;
use crate::http::matches::MatchSummary;
use crate::http::page::{Limit, Page, Paging};
use crate::http::query::Query;
use crate::http::{csv, filters};
use crate::problem::Result;
use crate::service::{MatchHeader, Selection, Service};

/// How many matches an export reads at once. Between reads it holds no connection.
const CHUNK: u32 = 500;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_player_matches).service(export_history_ndjson).service(export_history_csv);
}

/// A match from one player's side.
#[derive(Serialize, ToSchema)]
struct PlayerMatch {
    #[serde(flatten)]
    summary: MatchSummary,
    /// Where the player sat.
    seat: Seat,
    /// Null while the match is open.
    outcome: Option<SeatOutcome>,
}

impl PlayerMatch {
    const COLUMNS: [&str; 12] = [
        "date",
        "match",
        "game",
        "ruleset",
        "tournament",
        "opponents",
        "outcome",
        "reason",
        "games_won",
        "games_lost",
        "deck_name",
        "opponent_deck_names",
    ];

    fn new(player: Uuid, header: MatchHeader) -> Option<Self> {
        let summary = MatchSummary::from(header);
        let (seat, _) =
            (0..).map(Seat).zip(&summary.seats).find(|(_, s)| s.player == Some(player))?;
        let outcome = summary.result.as_ref().map(|result| SeatOutcome::of(result, seat));
        Some(Self { summary, seat, outcome })
    }

    fn csv(&self) -> String {
        let MatchSummary { id, game, ruleset, opened_at, tournament, seats, result, .. } =
            &self.summary;
        let own = &seats[self.seat.index()];
        let others = || seats.iter().filter(|seat| seat.player != own.player);
        let games = result.as_ref().map(|result| {
            let won = u32::from(result.games_won.get(self.seat.index()).copied().unwrap_or(0));
            [won, result.games_won.iter().copied().map(u32::from).sum::<u32>() - won]
        });
        let [won, lost] = games.map(|games| games.map(|n| n.to_string())).unwrap_or_default();
        csv::row([
            &opened_at.to_rfc3339_opts(SecondsFormat::Secs, true),
            &id.to_string(),
            game,
            *ruleset,
            &tournament.map(|id| id.to_string()).unwrap_or_default(),
            &others().filter_map(|seat| seat.name.clone()).collect::<Vec<_>>().join(" / "),
            json!(self.outcome).as_str().unwrap_or_default(),
            result.as_ref().map_or("", |result| &result.reason),
            &won,
            &lost,
            own.deck_name.as_deref().unwrap_or_default(),
            &others().filter_map(|seat| seat.deck_name.clone()).collect::<Vec<_>>().join(" / "),
        ] as [&str; Self::COLUMNS.len()])
    }
}

async fn read(
    service: &Service,
    caller: Caller,
    player: Uuid,
    found: &[(DateTime<Utc>, Uuid)],
) -> Result<Vec<PlayerMatch>> {
    let ids: Vec<_> = found.iter().map(|(_, id)| *id).collect();
    let mut headers = service.match_headers(&ids).await?;
    service.add_archetypes(caller, &mut headers).await?;
    let shown = headers.into_iter().map(|header| header.shown_to(caller));
    Ok(shown.filter_map(|header| PlayerMatch::new(player, header)).collect())
}

/// A player's matches
#[utoipa::path(tag = "players", params(Filter, Paging), responses(
    (status = 200, description = "Newest first.", body = Page<PlayerMatch>),
    (status = 422),
))]
#[get("/v1/players/{id}/matches")]
async fn list_player_matches(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    request: HttpRequest,
) -> Result<Json<Page<PlayerMatch>>> {
    let (filter, paging) = filters::with_paging::<Filter, Paging>(&request)?;
    let (selection, limit) = (filter.of(&service, *id).await?, Limit::new(paging.limit)?);
    let before = filters::position(&service, paging.after).await?;
    let found = service.history(&selection, before, limit.to_fetch());
    let Page { items, next } = limit.page(found.await?, |(_, id)| *id);
    Ok(Json(Page { items: read(&service, caller, selection.player, &items).await?, next }))
}

/// Streams each selected match as a line. An error aborts the transfer, so that a partial file
/// cannot pass for a complete one.
fn lines(
    service: Data<Service>,
    caller: Caller,
    selection: Selection,
    line: fn(&PlayerMatch) -> String,
) -> impl Stream<Item = Result<Bytes>> {
    stream::try_unfold((service, selection, None), move |(service, selection, before)| async move {
        let found = service.history(&selection, before, CHUNK).await?;
        let Some(&last) = found.last() else { return Ok(None) };
        let items = read(&service, caller, selection.player, &found).await?;
        let text: String = items.iter().map(line).collect();
        Ok(Some((text.into(), (service, selection, Some(last)))))
    })
}

/// All of a player's matches, as NDJSON
#[utoipa::path(tag = "players", params(Filter), responses(
    (status = 200, description = "A `PlayerMatch` on each line, newest first.", body = String, content_type = "application/x-ndjson"),
    (status = 422),
))]
#[get("/v1/players/{id}/matches.ndjson")]
async fn export_history_ndjson(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    filter: Query<Filter>,
) -> Result<HttpResponse> {
    let selection = filter.into_inner().of(&service, *id).await?;
    let lines = lines(service, caller, selection, |item| format!("{}\n", json!(item)));
    Ok(HttpResponse::Ok().content_type("application/x-ndjson").streaming(lines))
}

/// All of a player's matches, as CSV
#[utoipa::path(tag = "players", params(Filter), responses(
    (status = 200, description = "A row for each match, newest first.", body = String, content_type = "text/csv"),
    (status = 422),
))]
#[get("/v1/players/{id}/matches.csv")]
async fn export_history_csv(
    service: Data<Service>,
    caller: Caller,
    id: Path<Uuid>,
    filter: Query<Filter>,
) -> Result<HttpResponse> {
    let selection = filter.into_inner().of(&service, *id).await?;
    let heading = Bytes::from(format!("{}{}", csv::BOM, csv::row(PlayerMatch::COLUMNS)));
    let rows = lines(service, caller, selection, PlayerMatch::csv);
    Ok(csv::attachment("matches.csv").streaming(stream::iter([Ok(heading)]).chain(rows)))
}
