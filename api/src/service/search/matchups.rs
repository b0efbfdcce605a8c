//! How archetypes fare: against each other, in the whole field, and with each card.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use matchbook_domain::decks::card_key;
use matchbook_domain::name_key;
use serde::Serialize;
use utoipa::ToSchema;

use super::Wanted;
use super::win_rate::{Outcomes, WinRate, percent, two_decimals};
use crate::access::Caller;
use crate::problem::Result;
use crate::service::Service;
use crate::store::search::finding::Search;
use crate::store::search::totals::{self, Count, Topic};

/// How one archetype has fared against another. A match counts once, by its result.
#[derive(Serialize, ToSchema)]
#[schema(as = ArchetypeMatchup)]
pub struct Matchup {
    pub archetype: String,
    pub opponent: String,
    /// In a mirror both decks count, so each match has two outcomes unless `player` is given.
    pub matches: u64,
    #[serde(flatten)]
    pub rate: WinRate,
    /// The games in which `archetype` took the first turn.
    pub going_first: WinRate,
    pub going_second: WinRate,
}

/// An archetype's part of the field, and how it has fared against all of it.
#[derive(Serialize, ToSchema)]
pub struct FieldShare {
    pub archetype: String,
    /// Each seat of each finished match is one.
    pub decks: u64,
    /// Of the decks that have an archetype.
    pub share_pct: f64,
    #[serde(flatten)]
    pub rate: WinRate,
}

/// How one archetype has used a card.
#[derive(Serialize, ToSchema)]
pub struct CardUse {
    pub card: String,
    /// The decks that played it at least once in their match.
    pub decks: u64,
    /// Those as a share of the archetype's decks.
    pub played_pct: f64,
    pub plays: u64,
    /// The mean, over those decks, of the earliest turn on which each played it.
    pub mean_first_turn: f64,
    pub turns: Vec<TurnPlays>,
    /// The matches in which it was played.
    pub with: WinRate,
    pub without: WinRate,
}

#[derive(Serialize, ToSchema)]
pub struct TurnPlays {
    /// The seat's own turn in its game, from 1, or 0 for the set-up.
    pub turn: u32,
    pub plays: u64,
}

fn outcomes(&Count { wins, losses, draws, .. }: &Count) -> Outcomes {
    Outcomes { wins, losses, draws }
}

impl Service {
    async fn counts(
        &self,
        caller: Caller,
        search: &Search,
        topics: &[Topic],
    ) -> Result<Vec<Count>> {
        self.indexer.help(Wanted::Finished).await?;
        Ok(totals::counts(&self.pool, caller, search, topics).await?)
    }

    /// Commonest first.
    pub async fn matchups(&self, caller: Caller, search: &Search) -> Result<Vec<Matchup>> {
        const TOPICS: [Topic; 3] = [Topic::Matches, Topic::First, Topic::Second];
        let counts = self.counts(caller, search, &TOPICS).await?;
        let mut cells = BTreeMap::<_, [Outcomes; 3]>::new();
        for count in counts.iter().filter(|count| !count.name.is_empty()) {
            let cell = cells.entry((&count.archetype, &count.name)).or_default();
            for (sum, _) in cell.iter_mut().zip(TOPICS).filter(|(_, topic)| *topic == count.topic) {
                *sum += outcomes(count);
            }
        }
        let cells = cells.into_iter().map(|((archetype, opponent), [all, first, second])| {
            let (matches, rate) = if archetype == opponent && search.player.is_none() {
                (all.total() / 2, WinRate::of_both_sides(all))
            } else {
                (all.total(), WinRate::new(all))
            };
            Matchup {
                archetype: archetype.clone(),
                opponent: opponent.clone(),
                matches,
                rate,
                going_first: WinRate::new(first),
                going_second: WinRate::new(second),
            }
        });
        Ok(commonest_first(cells, |cell| cell.matches))
    }

    /// Commonest first.
    pub async fn field(&self, caller: Caller, search: &Search) -> Result<Vec<FieldShare>> {
        let mut field = BTreeMap::<_, Outcomes>::new();
        let whole = Search { archetype: None, ..search.clone() };
        for count in self.counts(caller, &whole, &[Topic::Matches]).await? {
            let added = outcomes(&count);
            *field.entry(count.archetype).or_default() += added;
        }
        let all = field.values().map(|own| own.total()).sum();
        if let Some(asked) = search.archetype.as_deref().map(name_key) {
            field.retain(|archetype, _| name_key(archetype) == asked);
        }
        let shares = field.into_iter().map(|(archetype, own)| FieldShare {
            archetype,
            decks: own.total(),
            share_pct: percent(own.total(), all),
            rate: WinRate::new(own),
        });
        Ok(commonest_first(shares, |share| share.decks))
    }

    /// The cards that the search's archetype has played, commonest first.
    pub async fn card_uses(&self, caller: Caller, search: &Search) -> Result<Vec<CardUse>> {
        let counts = self.counts(caller, search, &[Topic::Matches, Topic::Cards]).await?;
        let (mut all, mut cards) = (Outcomes::default(), BTreeMap::<_, Vec<_>>::new());
        for count in &counts {
            match count.topic {
                Topic::Cards => cards.entry(card_key(&count.name)).or_default().push(count),
                _ => all += outcomes(count),
            }
        }
        let uses = cards.values().map(|counts| card_use(counts, all));
        Ok(commonest_first(uses, |card| card.decks))
    }
}

/// `counts` are of one card, and `all` is how the whole archetype has fared.
fn card_use(counts: &[&Count], all: Outcomes) -> CardUse {
    let (mut with, mut first_turns) = (Outcomes::default(), 0);
    let mut turns = BTreeMap::<_, u64>::new();
    for count in counts {
        with += outcomes(count);
        first_turns += u64::from(count.turn) * outcomes(count).total();
        *turns.entry(count.turn).or_default() += count.plays;
    }
    CardUse {
        card: counts.iter().map(|count| &count.name).min().cloned().unwrap_or_default(),
        decks: with.total(),
        played_pct: percent(with.total(), all.total()),
        plays: turns.values().sum(),
        mean_first_turn: two_decimals(first_turns as f64 / with.total().max(1) as f64),
        turns: turns.into_iter().map(|(turn, plays)| TurnPlays { turn, plays }).collect(),
        with: WinRate::new(with),
        without: WinRate::new(all - with),
    }
}

/// Equally common items stay in their order.
fn commonest_first<T>(items: impl Iterator<Item = T>, count: impl Fn(&T) -> u64) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_by_key(|item| Reverse(count(item)));
    items
}
