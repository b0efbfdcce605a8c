//! One entrant's view of their tournament. Everyone asks at once when a round is paired, so what
//! takes work is done once for each head of the chain, and once for each deck list.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::NaiveDate;
use matchbook_domain::tournament::{Deck, Division, EntrantId, Pod, Scores, Standing, Tournament};
use matchbook_domain::{DeckProblem, Digest};
use quick_cache::sync::Cache;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::position::Position;
use super::reports::is_current;
use crate::problem::{Problem, Result};
use crate::service::tournaments::SaltedList;
use crate::service::tournaments::decks::{List, problems_of};
use crate::service::{Service, blocking};
use crate::store;
use crate::store::self_service::{self, OwnRows};
use crate::store::tournaments::Listing;

const CACHED_HEADS: usize = 64;
const CACHED_LISTS: usize = 16_384;

pub struct Overviews {
    by_head: Cache<(Uuid, Digest), Arc<Overview>>,
    /// By all that a check depends on: the list's note, the options and the date.
    checked: Cache<(Uuid, Digest, NaiveDate), Vec<DeckProblem>>,
}

impl Default for Overviews {
    fn default() -> Self {
        Self { by_head: Cache::new(CACHED_HEADS), checked: Cache::new(CACHED_LISTS) }
    }
}

/// What is the same for every entrant.
pub struct Overview {
    pub state: Arc<Tournament>,
    pub pods: Vec<Pod>,
    pub standings: HashMap<EntrantId, Standing>,
    /// How many have a place in each division.
    pub ranked: HashMap<Division, u32>,
    options: Digest,
}

impl Overview {
    fn new(state: Arc<Tournament>) -> Self {
        let all = Scores::new(&state, None).standings();
        let mut ranked = HashMap::new();
        all.iter().for_each(|standing| *ranked.entry(standing.division).or_default() += 1);
        let standings = all.into_iter().map(|standing| (standing.entrant, standing)).collect();
        let options = Digest::of(state.settings.options.to_string().as_bytes());
        Self { pods: state.pods(), standings, ranked, options, state }
    }
}

#[derive(Serialize, ToSchema)]
pub struct OwnList {
    /// In a game with sides, which one it is for.
    side: Option<String>,
    text: String,
    /// What the deck check finds, although the list was taken.
    problems: Vec<DeckProblem>,
}

pub struct OwnView {
    pub listing: Listing,
    pub overview: Arc<Overview>,
    pub rows: OwnRows,
    pub extension_minutes: u32,
    pub lists: Vec<OwnList>,
}

impl Service {
    /// Unlike [`Self::tournament`], this replays no queued match. A result that staff enter shows
    /// a moment later, when the tournament's chain has it and its stream tells of it.
    pub async fn own_view(&self, id: Uuid, entrant: EntrantId) -> Result<OwnView> {
        let listing = self.listing(id).await?;
        let overview = self.overview(&listing).await?;
        let position = Position::of(&overview.state, entrant)?;
        let playing = position.table.map(|(table, _)| table.r#match);
        let notes: Vec<_> = position.entrant.decks.iter().map(|deck| deck.note).collect();
        let mut rows = self_service::own_rows(&self.pool, id, entrant, playing, &notes).await?;
        rows.reports.retain(|report| is_current(&overview.state, report));
        let mut extension_minutes = 0;
        if let Some(id) = playing.filter(|_| rows.has_ruling) {
            extension_minutes = self.extensions(&[id]).await?.remove(&id).unwrap_or(0);
        }
        let mut lists = Vec::new();
        for deck in &position.entrant.decks {
            let note = rows.notes.get(&deck.note).and_then(|note| serde_json::from_str(note).ok());
            if let Some(SaltedList { text, .. }) = note {
                lists.push(self.own_list(&listing, &overview, entrant, deck, text).await?);
            }
        }
        Ok(OwnView { listing, overview, rows, extension_minutes, lists })
    }

    /// Of the requests that miss the cache together, one does the work and the rest wait for it.
    async fn overview(&self, listing: &Listing) -> Result<Arc<Overview>> {
        let make = async {
            let mut db = store::acquire(&self.pool).await?;
            let state = self.replay_tournament(&mut db, listing).await?;
            drop(db);
            blocking(move || Ok(Arc::new(Overview::new(state)))).await
        };
        self.overviews.by_head.get_or_insert_async(&(listing.id, listing.head.hash), make).await
    }

    async fn own_list(
        &self,
        listing: &Listing,
        overview: &Overview,
        entrant: EntrantId,
        deck: &Deck,
        text: String,
    ) -> Result<OwnList> {
        let settings = &overview.state.settings;
        let check = async {
            let catalogue = self.catalogue(listing.ruleset, Some(settings.catalogue)).await?;
            let list = List { entrant, seat: deck.seat, text: text.clone() };
            let (listing, state) = (listing.clone(), overview.state.clone());
            let found =
                blocking(move || Ok(problems_of(&[list], &listing, &state.settings, &*catalogue)));
            Ok::<Vec<_>, Problem>(found.await?.into_iter().map(|found| found.problem).collect())
        };
        let key = (deck.note, overview.options, listing.date);
        let problems = self.overviews.checked.get_or_insert_async(&key, check).await?;
        let side = deck.seat.and_then(|seat| settings.sides.get(seat.index()).cloned());
        Ok(OwnList { side, text, problems })
    }
}
