//! Gathers what a case file shows, and seals it.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use matchbook_domain::case_file::{self, TableStep};
use matchbook_domain::{
    AnyCatalogue, Audit, CardDescription, EventView, Head, Log, MatchState, Penalty, PublicKey,
    Reader, Ruleset, Viewer,
};
use serde_json::{Value, json};

use super::{Elsewhere, MatchHeader, Reading, Service, blocking, now};
use crate::problem::{Problem, Result};
use crate::store::{notes, streams};

/// Drawing a table costs far more than replaying an event, so a longer match skips some.
const MAX_TABLES: usize = 5000;

/// A match as one viewer knows it, up to their horizon.
pub struct Case {
    /// With the names that the viewer may read.
    pub header: MatchHeader,
    pub tournament: Option<String>,
    pub viewer: Viewer,
    /// The last event that is shown.
    pub head: Head,
    pub is_withheld: bool,
    pub state: MatchState,
    pub events: Vec<EventView>,
    pub audit: Audit,
    /// A seat's own penalties, by ruling. Staff read everyone's in the rulings' sentences.
    pub own_penalties: Vec<(u32, Penalty)>,
    /// The cards that the viewer has met, with their texts, by id.
    pub cards: BTreeMap<String, CardDescription>,
    pub tables: Vec<TableStep>,
    /// How many events lie between two of `tables`, at the least.
    pub stride: usize,
    pub key: PublicKey,
    pub made_at: DateTime<Utc>,
}

impl Service {
    /// `draw` gives the page, as [`case_file::seal`] takes it.
    pub async fn case_file(
        &self,
        reading: Reading,
        draw: fn(&Case) -> Result<String>,
    ) -> Result<String> {
        let export = self.export_match(&reading).await?;
        let Reading { mut header, viewer, horizon, .. } = reading;
        let (id, ruleset, is_withheld) = (header.id, header.ruleset, horizon < header.head.seq);
        // Staff ask for another viewer's file in order to pass it on, so it names children as that
        // viewer's own would.
        if !matches!(viewer, Viewer::Judge | Viewer::Scorer) {
            header.seats = self.match_header(id).await?.seats;
        }
        let tournament = match header.tournament {
            Some(id) => Some(self.listing(id).await?.name),
            None => None,
        };
        let own_penalties = self.own_penalties(&header, viewer).await?;
        let catalogue = self.pinned_catalogue(&header).await?;
        let stored = streams::events(&self.pool, id, 1..=horizon).await?;
        let notes = notes::of(&self.pool, id).await?;
        let signer = self.signer.clone();
        blocking(move || {
            let log = Log { ruleset, stream: id, events: &stored };
            let reader = Reader { viewer, names: header.names(), notes };
            let (latest, events) = log.narrate(&reader)?;
            let (state, head) = (latest.state(), latest.head());
            let stride = stored.len().div_ceil(MAX_TABLES);
            let page = draw(&Case {
                cards: cards_with_texts(ruleset, &state, &*catalogue)?,
                audit: log.audit(&reader, &*catalogue)?,
                tables: case_file::tables(log, viewer, stride)?,
                key: signer.key(),
                made_at: now(),
                header,
                tournament,
                viewer,
                head,
                is_withheld,
                state,
                events,
                own_penalties,
                stride,
            })?;
            Ok(case_file::seal(&signer, id, head, &page, &export))
        })
        .await
    }

    async fn own_penalties(
        &self,
        header: &MatchHeader,
        viewer: Viewer,
    ) -> Result<Vec<(u32, Penalty)>> {
        let Viewer::Seat(seat) = viewer else { return Ok(Vec::new()) };
        let given = self.penalties(header.id, Elsewhere::None).await?;
        let own = given.into_iter().filter(|it| it.seat == seat).map(|it| {
            let (category, severity, penalty) = (it.category, it.severity, it.penalty);
            (it.seq, Penalty { seat, category, severity, penalty })
        });
        Ok(own.collect())
    }
}

/// A card's texts are those that the log holds for it. Where it holds none, as for a name that
/// several printings share, they are the pinned catalogue's.
fn cards_with_texts(
    ruleset: &dyn Ruleset,
    state: &MatchState,
    pinned: &dyn AnyCatalogue,
) -> Result<BTreeMap<String, CardDescription>> {
    let search = |catalogue: &dyn AnyCatalogue, name: &str| {
        let read = |(id, card): (String, Value)| -> Result<(String, CardDescription)> {
            Ok((id, serde_json::from_value(card).map_err(Problem::internal)?))
        };
        let found = ruleset.search_cards(catalogue, name, "", usize::MAX)?;
        found.into_iter().map(read).collect::<Result<BTreeMap<_, _>>>()
    };
    let met = json!(state.cards.values().collect::<Vec<_>>()).to_string();
    let mut cards = search(&*ruleset.load_catalogue(&met).map_err(Problem::internal)?, "")?;
    for (id, card) in cards.iter_mut().filter(|(_, card)| card.texts.is_empty()) {
        let mut printings = search(pinned, &card.name)?;
        let is_exact = printings.contains_key(id);
        printings.retain(|other, it| if is_exact { other == id } else { it.name == card.name });
        for text in printings.into_values().flat_map(|it| it.texts) {
            if !card.texts.contains(&text) {
                card.texts.push(text);
            }
        }
    }
    Ok(cards)
}
