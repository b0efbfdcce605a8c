//! Leagues. The table is worked out at each read, so it follows whatever changes a tournament's
//! standings or its people.

use std::collections::{BTreeSet, HashMap};

use matchbook_domain::people::search_words;
use matchbook_domain::tournament::league::Total;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Key, Service, blocking, outliving};
use crate::access::{Caller, Grant};
use crate::problem::{FORBIDDEN, Problem, Result, UNKNOWN_REFERENCE};
use crate::store::leagues::{self, League};
use crate::store::players::Player;
use crate::store::tournaments::Listing;
use crate::store::{self, entrants};

/// What a tournament gives its league.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = LeagueEventStatus)]
pub enum Counting {
    /// All its points.
    Finished,
    /// Attendance, wins and draws so far, and nothing for places yet.
    Open,
    /// Nothing, since it is marked as a test.
    Test,
    /// Nothing, since it is before the league starts or after it ends.
    OutsideDates,
}

impl Counting {
    pub fn of(event: &Listing, league: &League) -> Self {
        match event {
            Listing { is_test: true, .. } => Self::Test,
            _ if !league.spans(event.date) => Self::OutsideDates,
            Listing { is_finished: true, .. } => Self::Finished,
            _ => Self::Open,
        }
    }
}

pub struct LeagueTable {
    pub league: League,
    /// Those that give points, as the totals' scores index them.
    pub events: Vec<Listing>,
    pub totals: Vec<Total<Uuid>>,
    /// What the caller may call each player.
    pub names: HashMap<Uuid, String>,
}

impl Service {
    pub async fn league(&self, id: Uuid) -> Result<League> {
        leagues::find(&self.pool, id).await?.ok_or_else(|| Problem::not_found("league"))
    }

    /// For a league that a query names, rather than the path.
    pub async fn named_league(&self, id: Uuid) -> Result<League> {
        let league = leagues::find(&self.pool, id).await?;
        league.ok_or_else(|| UNKNOWN_REFERENCE.because(format!("There is no league {id}.")))
    }

    pub async fn latest_leagues(
        &self,
        tournament: Option<Uuid>,
        after: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<League>> {
        Ok(leagues::latest(&self.pool, tournament, after, limit.into()).await?)
    }

    /// Earliest first.
    pub async fn league_events(&self, league: &League) -> Result<Vec<Listing>> {
        let mut events = Vec::new();
        for &id in &league.tournaments {
            events.push(self.listing(id).await?);
        }
        Ok(events)
    }

    /// Refuses tournaments that do not exist, and another host's.
    pub async fn check_own_events(&self, grant: Grant, tournaments: &[Uuid]) -> Result<()> {
        for &id in tournaments {
            let event = self.named_listing(id).await?;
            if !grant.covers(event.scope()) {
                let rule = format!("{} is someone else's event, so you cannot add it.", event.name);
                return Err(FORBIDDEN.because(rule));
            }
        }
        Ok(())
    }

    /// Opens a league, and gives its id.
    pub async fn open_league(
        &self,
        grant: Grant,
        key: Option<Key>,
        league: League,
    ) -> Result<Uuid> {
        self.create_once(grant, key, async move |db| {
            leagues::save(db, &league).await?;
            Ok(league.id)
        })
        .await
    }

    pub async fn update_league(
        &self,
        id: Uuid,
        change: impl FnOnce(League) -> Result<League> + 'static,
    ) -> Result<()> {
        let pool = self.pool.clone();
        outliving(async move {
            let mut db = store::begin(&pool).await?;
            let league = leagues::lock(&mut db, id).await?;
            let league = change(league.ok_or_else(|| Problem::not_found("league"))?)?;
            leagues::save(&mut db, &league).await?;
            Ok(store::commit(db).await?)
        })
        .await
    }

    pub async fn delete_league(&self, id: Uuid) -> Result<()> {
        Ok(leagues::delete(&self.pool, id).await?)
    }

    pub async fn league_table(&self, caller: Caller, id: Uuid) -> Result<LeagueTable> {
        let league = self.league(id).await?;
        let (mut events, mut finishes, mut unmasked) = (Vec::new(), Vec::new(), HashMap::new());
        for &id in &league.tournaments {
            let current = self.tournament(id).await?;
            let (event, state) = (current.listing, current.state);
            if !matches!(Counting::of(&event, &league), Counting::Finished | Counting::Open) {
                continue;
            }
            let mut people = entrants::people(&self.pool, id, None).await?;
            let mut of_players = Vec::new();
            for (entrant, finish) in blocking(move || Ok(state.finishes())).await? {
                let Some(mut player) = people.remove(&entrant).map(|it| it.player) else {
                    continue;
                };
                of_players.push((player.id, finish));
                // Staff see the surnames that their own tournaments show them, and no others.
                let public = player.name.clone();
                player.show_to(caller, event.scope());
                if player.name != public {
                    unmasked.insert(player.id, player.name);
                }
            }
            events.push(event);
            finishes.push(of_players);
        }
        let scoring = league.scoring.clone();
        let totals = blocking(move || Ok(scoring.table(&finishes))).await?;
        let ids = Vec::from_iter(totals.iter().map(|it| it.player).collect::<BTreeSet<_>>());
        let mut names = public_names(&ids, self.players(&ids).await?);
        names.extend(unmasked);
        Ok(LeagueTable { league, events, totals, names })
    }
}

/// Children whose masked names are the same are numbered in the order of their ids, which is that
/// in which they were first entered, so a number does not move with the results.
fn public_names(ids: &[Uuid], players: Vec<Player>) -> HashMap<Uuid, String> {
    let mut namesakes = HashMap::<_, Vec<_>>::new();
    for (&id, player) in ids.iter().zip(players) {
        namesakes.entry(search_words(&player.name)).or_default().push((id, player));
    }
    let named = namesakes.into_values().flat_map(|alike| {
        let is_shared = alike.len() > 1;
        (1_u32..).zip(alike).map(move |(number, (id, player))| {
            match is_shared && player.is_child() {
                true => (id, format!("{} #{number}", player.name)),
                false => (id, player.name),
            }
        })
    });
    named.collect()
}
