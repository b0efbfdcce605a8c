//! The query that chooses among a player's matches.

use actix_web::HttpRequest;
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, TimeDelta, Utc};
use chrono_tz::Tz;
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
    /// The first day (`2026-03-01`) or moment (RFC 3339) to include.
    from: Option<String>,
    /// The last day or moment to include.
    to: Option<String>,
    /// Where the days of `from` and `to` begin and end, as an IANA name. UTC when left out.
    #[param(example = "America/Los_Angeles")]
    time_zone: Option<String>,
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
        let zone = self.time_zone.map_or(Ok(Tz::UTC), |name| name.parse()).map_err(|_| {
            INVALID_REQUEST.because("`time_zone` is an IANA name, such as America/Los_Angeles.")
        })?;
        let start = |day| start_of(day, zone);
        let end = |day: NaiveDate| Some(start(day.succ_opt()?)? - TimeDelta::microseconds(1));
        Ok(Selection {
            player,
            game: self.game.map(|game| names::clean("game", &game)).transpose()?,
            ruleset: self.ruleset.map(|id| service::ruleset(&id)).transpose()?.map(|r| r.id()),
            opponent,
            tournament: self.tournament,
            outcome: self.outcome,
            from: self.from.map(|from| moment("from", &from, start)).transpose()?,
            to: self.to.map(|to| moment("to", &to, end)).transpose()?,
        })
    }
}

/// A change of the clocks can skip midnight or a whole day, so this looks for the first quarter of
/// an hour that exists.
fn start_of(day: NaiveDate, zone: Tz) -> Option<DateTime<Utc>> {
    let midnight = day.and_time(NaiveTime::MIN);
    let times = (0..=24 * 4).map(|quarter| midnight + TimeDelta::minutes(15 * quarter));
    times.filter_map(|time| time.and_local_timezone(zone).earliest()).map(|it| it.to_utc()).next()
}

fn moment(
    field: &str,
    typed: &str,
    of_day: impl Fn(NaiveDate) -> Option<DateTime<Utc>>,
) -> Result<DateTime<Utc>> {
    let is_plausible = |year| (1..=9999).contains(&year);
    let moment = match typed.parse::<NaiveDate>() {
        Ok(day) => Some(day).filter(|day| is_plausible(day.year())).and_then(of_day),
        // An offset's `+` arrives as a space unless it was escaped.
        Err(_) => (typed.parse().or_else(|_| typed.replace(' ', "+").parse()).ok())
            .filter(|moment: &DateTime<Utc>| is_plausible(moment.year())),
    };
    moment.ok_or_else(|| {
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
