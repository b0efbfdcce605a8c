//! The query that chooses among a player's matches.

use matchbook_domain::people::SeatOutcome;
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::http::filters;
use crate::names;
use crate::problem::Result;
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
    pub async fn of(self, service: &Service, player: Uuid) -> Result<Selection> {
        let player = service.player(player).await?.id;
        let mut opponent = None;
        if let Some(id) = self.opponent {
            opponent = Some(service.named_player(id).await?.id);
        }
        if let Some(id) = self.tournament {
            service.named_listing(id).await?;
        }
        let (from, to) = filters::dates(self.from, self.to, self.time_zone)?;
        Ok(Selection {
            player,
            game: self.game.map(|game| names::clean("game", &game)).transpose()?,
            ruleset: self.ruleset.map(|id| service::ruleset(&id)).transpose()?.map(|r| r.id()),
            opponent,
            tournament: self.tournament,
            outcome: self.outcome,
            from,
            to,
        })
    }
}
