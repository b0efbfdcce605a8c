//! Gathers what a case file shows, and seals it.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use matchbook_domain::case_file::{self, TableStep};
use matchbook_domain::{
    AnyCatalogue, Audit, CardDescription, EventView, Head, Log, MatchState, Penalty, PublicKey,
    Reader, Ruleset, Viewer,
};
use serde_json::{Value, json};

use super::{Elsewhere, MatchHeader, Reading, Service, now};
use crate::problem::{Problem, Result};
use crate::store::{imports, notes};

/// Drawing a table costs far more than replaying an event, so a longer match skips some.
const MAX_TABLES: usize = 5000;

/// The file that a match was imported from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    BattleLog,
    Notation,
    Tom,
}

/// A match as one viewer knows it, up to their horizon.
pub struct Case {
    /// With the names that the viewer may read.
    pub header: MatchHeader,
    pub tournament: Option<String>,
    pub source: Option<Source>,
    pub viewer: Viewer,
    /// The last event that is shown.
    pub head: Head,
    pub is_withheld: bool,
    pub state: MatchState,
    pub events: Vec<EventView>,
    pub audit: Audit,
    /// A seat's own penalties, by ruling. Staff read everyone's in the rulings' sentences.
    pub own_penalties: Vec<(u32, Penalty)>,
    /// The cards that the viewer has met, by id.
    pub cards: BTreeMap<String, CardDescription>,
    /// For each of them, the printings that it may be, with their texts.
    pub printings: BTreeMap<String, Vec<CardDescription>>,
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
        let (mut header, viewer, horizon) =
            (reading.header.clone(), reading.viewer, reading.horizon);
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
        let notes = notes::of(&self.pool, id).await?;
        let (is_log, is_tom) = imports::files_of(&self.pool, id).await?;
        let signer = self.signer.clone();
        self.with_events(&reading, 1..=horizon, move |stored| {
            let log = Log { ruleset, stream: id, events: &stored };
            let reader = Reader { viewer, names: header.names(), notes };
            let (latest, events) = log.narrate(&reader)?;
            let (state, head) = (latest.state(), latest.head());
            let stride = stored.len().div_ceil(MAX_TABLES);
            let is_notation = header.tournament.is_none() && opens_with_plays(&events);
            let sources = [
                (is_log, Source::BattleLog),
                (is_tom, Source::Tom),
                (is_notation, Source::Notation),
            ];
            let met = json!(state.cards.values().collect::<Vec<_>>()).to_string();
            let met = ruleset.load_catalogue(&met).map_err(Problem::internal)?;
            let cards = search(ruleset, &*met, "")?;
            let printings = cards
                .iter()
                .map(|(id, card)| Ok((id.clone(), printings(ruleset, id, card, &*catalogue)?)));
            let page = draw(&Case {
                source: sources.into_iter().find_map(|(is_so, source)| is_so.then_some(source)),
                printings: printings.collect::<Result<_>>()?,
                cards,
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

/// Only an import sends actions in the request that opens a match, and so at the same moment.
fn opens_with_plays(events: &[EventView]) -> bool {
    let first_play = events.iter().find(|event| event.action_seq > 1);
    events.first().zip(first_play).is_some_and(|(one, next)| (one.at, one.by) == (next.at, next.by))
}

/// A card is as the log describes it. Where the log holds no text for it, as for a name that
/// several printings share, it is one of the pinned catalogue's.
fn printings(
    ruleset: &dyn Ruleset,
    id: &str,
    card: &CardDescription,
    pinned: &dyn AnyCatalogue,
) -> Result<Vec<CardDescription>> {
    let mut found = BTreeMap::new();
    if card.texts.is_empty() {
        found = search(ruleset, pinned, &card.name)?;
        let is_exact = found.contains_key(id);
        found.retain(|other, it| if is_exact { other == id } else { it.name == card.name });
    }
    if found.is_empty() && card.facts.is_some() {
        return Ok(vec![card.clone()]);
    }
    Ok(found.into_values().collect())
}

fn search(
    ruleset: &dyn Ruleset,
    catalogue: &dyn AnyCatalogue,
    name: &str,
) -> Result<BTreeMap<String, CardDescription>> {
    let read = |(id, card): (String, Value)| {
        Ok((id, serde_json::from_value(card).map_err(Problem::internal)?))
    };
    ruleset.search_cards(catalogue, name, "", usize::MAX)?.into_iter().map(read).collect()
}
