//! What the queries that choose among matches share, and the one that chooses among them all.

use actix_web::HttpRequest;
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, TimeDelta, Utc};
use chrono_tz::Tz;
use matchbook_domain::Status;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;
use uuid::Uuid;

use super::query;
use crate::names;
use crate::problem::{INVALID_REQUEST, Result};
use crate::service::{self, Search, Service};

#[derive(Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct MatchFilter {
    /// Such as `pokemon`, which has several rulesets.
    pub game: Option<String>,
    pub ruleset: Option<String>,
    /// Only this finds the matches of an unlisted tournament or a test.
    pub tournament: Option<Uuid>,
    pub league: Option<Uuid>,
    pub player: Option<Uuid>,
    #[param(inline)]
    pub status: Option<Status>,
    /// The first day (`2026-03-01`) or moment (RFC 3339) to include.
    pub from: Option<String>,
    /// The last day or moment to include.
    pub to: Option<String>,
    /// Where the days of `from` and `to` begin and end, as an IANA name. UTC when left out.
    #[param(example = "America/Los_Angeles")]
    pub time_zone: Option<String>,
    /// The archetype of any seat's deck.
    pub archetype: Option<String>,
    /// With `archetype`: the opposing one. It gives the matches that this cell of the matchups
    /// counts, and `player` is then the one who played `archetype`.
    pub against: Option<String>,
    /// The name of a card that any seat played.
    pub card: Option<String>,
}

impl MatchFilter {
    pub async fn check(self, service: &Service) -> Result<Search> {
        if self.against.is_some() && self.archetype.is_none() {
            return Err(INVALID_REQUEST.because("`against` needs `archetype`."));
        }
        let (from, to) = dates(self.from, self.to, self.time_zone)?;
        if from.zip(to).is_some_and(|(from, to)| from > to) {
            return Err(INVALID_REQUEST.because("`from` is after `to`."));
        }
        let name = |field: &str, typed: Option<String>| {
            typed.map(|typed| names::clean(field, &typed)).transpose()
        };
        let mut search = Search {
            game: name("game", self.game)?,
            ruleset: self.ruleset.map(|id| service::ruleset(&id)).transpose()?.map(|r| r.id()),
            tournament: self.tournament,
            league: self.league,
            player: None,
            status: self.status,
            from,
            to,
            archetype: name("archetype", self.archetype)?,
            against: name("against", self.against)?,
            card: name("card", self.card)?,
        };
        if let Some(game) = &search.game {
            service.check_game(game).await?;
        }
        if let Some(id) = self.tournament {
            service.named_listing(id).await?;
        }
        if let Some(id) = self.league {
            service.named_league(id).await?;
        }
        if let Some(id) = self.player {
            search.player = Some(service.named_player(id).await?.id);
        }
        Ok(search)
    }
}

/// Reads a query that also pages. Serde cannot both flatten a struct and refuse unknown fields.
pub fn with_paging<F: DeserializeOwned, P: DeserializeOwned>(
    request: &HttpRequest,
) -> Result<(F, P)> {
    let is_paging = |pair: &&str| matches!(pair.split('=').next(), Some("limit" | "after"));
    let (paging, filter): (Vec<_>, Vec<_>) = request.query_string().split('&').partition(is_paging);
    Ok((query::parse(&filter.join("&"))?, query::parse(&paging.join("&"))?))
}

/// The first and the last moment to include.
type Dates = (Option<DateTime<Utc>>, Option<DateTime<Utc>>);

pub fn dates(from: Option<String>, to: Option<String>, time_zone: Option<String>) -> Result<Dates> {
    let zone = time_zone.map_or(Ok(Tz::UTC), |name| name.parse()).map_err(|_| {
        INVALID_REQUEST.because("`time_zone` is an IANA name, such as America/Los_Angeles.")
    })?;
    let start = |day| start_of(day, zone);
    let end = |day: NaiveDate| Some(start(day.succ_opt()?)? - TimeDelta::microseconds(1));
    Ok((
        from.map(|from| moment("from", &from, start)).transpose()?,
        to.map(|to| moment("to", &to, end)).transpose()?,
    ))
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
