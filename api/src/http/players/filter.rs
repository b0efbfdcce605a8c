//! The query that chooses among a player's matches.

use actix_web::HttpRequest;
use chrono::{DateTime, Datelike, NaiveDate, Utc};
use matchbook_domain::people::SeatOutcome;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::http::query;
use crate::names;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{self, Selection, Service};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// Such as `pokemon`, which has several rulesets.
    game: Option<String>,
    ruleset: Option<String>,
    /// A player who sat in another seat.
    opponent: Option<Uuid>,
    tournament: Option<Uuid>,
    #[param(inline)]
    outcome: Option<SeatOutcome>,
    /// The first day (`2026-03-01`, in UTC) or moment (RFC 3339) to include.
    from: Option<String>,
    /// The last day or moment to include.
    to: Option<String>,
}

impl Filter {
    /// Reads a query that also pages. Serde cannot both flatten a struct and refuse unknown fields.
    pub fn with_paging<P: DeserializeOwned>(request: &HttpRequest) -> Result<(Self, P)> {
        let is_paging = |pair: &&str| matches!(pair.split('=').next(), Some("limit" | "after"));
        let (paging, filter): (Vec<_>, Vec<_>) =
            request.query_string().split('&').partition(is_paging);
        Ok((query::parse(&filter.join("&"))?, query::parse(&paging.join("&"))?))
    }

    pub async fn of(self, service: &Service, player: Uuid) -> Result<Selection> {
        let player = service.player(player).await?.id;
        let mut opponent = None;
        if let Some(id) = self.opponent {
            opponent = Some(service.named_player(id).await?.id);
        }
        if let Some(id) = self.tournament {
            service.named_listing(id).await?;
        }
        Ok(Selection {
            player,
            game: self.game.map(|game| names::clean("game", &game)).transpose()?,
            ruleset: self.ruleset.map(|id| service::ruleset(&id)).transpose()?.map(|r| r.id()),
            opponent,
            tournament: self.tournament,
            outcome: self.outcome,
            from: self.from.map(|from| moment("from", &from, "00:00:00")).transpose()?,
            to: self.to.map(|to| moment("to", &to, "23:59:59.999999")).transpose()?,
        })
    }
}

fn moment(field: &str, typed: &str, time_of_day: &str) -> Result<DateTime<Utc>> {
    // An offset's `+` arrives as a space unless it was escaped.
    let moment = match typed.parse::<NaiveDate>() {
        Ok(day) => format!("{day}T{time_of_day}Z").parse().ok(),
        Err(_) => typed.parse().or_else(|_| typed.replace(' ', "+").parse()).ok(),
    };
    moment.filter(|moment: &DateTime<Utc>| (1..=9999).contains(&moment.year())).ok_or_else(|| {
        INVALID_REQUEST
            .because(format!("`{field}` is a day such as 2026-03-01, or an RFC 3339 time."))
    })
}

/// The date and id of the match `after`, from which the next page starts. A match's date never
/// changes, so no page skips or repeats a match.
pub async fn position(
    service: &Service,
    after: Option<Uuid>,
) -> Result<Option<(DateTime<Utc>, Uuid)>> {
    let Some(id) = after else { return Ok(None) };
    match service.find_match_header(id).await? {
        Some(header) => Ok(Some((header.opened_at, id))),
        None => Err(INVALID_REQUEST.because("`after` is not the `next` of any page.")),
    }
}
