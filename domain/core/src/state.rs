//! A match as one viewer knows it, and how events change it.

use std::sync::Arc;

use smol_str::SmolStr;

use super::envelope::Origin;
use super::limits::Added;
use super::mending::Record;
use super::series::Series;
use super::{
    Cards, DeckEntry, DeckList, Digest, Enforcement, Game, GameRecord, Head, MatchEvent,
    MatchSecret, Mentioned, Narrator, PerSeat, Prompt, Rules, Ruleset, Scope, Seat, Setup, Sight,
    Tally, Viewer,
};

pub(super) struct State<G: Game> {
    pub rules: &'static Rules<G>,
    pub setup: Arc<Setup<G>>,
    pub catalogue: Digest,
    pub viewer: Viewer,
    pub head: Head,
    /// The last event that changed the table.
    pub table_seq: u32,
    /// The latest action: its first event and its sender.
    pub origin: Option<(u32, Origin)>,
    pub cards: Cards<G::Facts>,
    pub released: bool,
    pub record: Arc<Record>,
    pub play: Play<G>,
    /// Counted only when the viewer is a seat.
    pub added_by_viewer: Added,
}

/// The part of a match that a rewind restores.
pub(super) struct Play<G: Game> {
    pub series: Series,
    /// The game in progress, or else the last one played.
    pub table: G::Table,
    pub decks: PerSeat<Option<Arc<DeckList<G::Facts>>>>,
    pub deck_sizes: PerSeat<Option<u16>>,
    pub tallies: PerSeat<Tally>,
    /// The penalties that have taken effect and have not been lifted.
    pub enforced: Vec<Enforcement>,
    /// Those of them that changed the Prizes on this table.
    pub prize_penalties: Vec<Enforcement>,
}

/// An event with its secret, if that is open.
pub(super) enum Fact<'a, G: Game> {
    Play(&'a G::Event, Option<&'a G::Secret>),
    Record(&'a MatchEvent, Option<&'a MatchSecret>),
}

impl<G: Game> Fact<'_, G> {
    /// The event's `type`.
    pub fn kind(&self) -> SmolStr {
        match self {
            Self::Play(event, _) => event.as_ref().into(),
            Self::Record(event, _) => event.as_ref().into(),
        }
    }

    /// What the event names in public.
    pub fn mentions(&self) -> Mentioned {
        match *self {
            Self::Play(event, _) => Mentioned::by(event),
            Self::Record(event, _) => Mentioned::by(event),
        }
    }

    pub fn record(&self) -> Option<Box<MatchEvent>> {
        match *self {
            Self::Play(..) => None,
            Self::Record(event, _) => Some(Box::new(event.clone())),
        }
    }
}

impl<G: Game> State<G> {
    pub fn new(
        rules: &'static Rules<G>,
        setup: Setup<G>,
        catalogue: Digest,
        viewer: Viewer,
        head: Head,
    ) -> Self {
        let deck_sizes = PerSeat::new(setup.seats, |_| None);
        let play = Play {
            series: Series::default(),
            table: G::new_table(&setup, &deck_sizes, &[]),
            decks: PerSeat::new(setup.seats, |_| None),
            deck_sizes,
            tallies: PerSeat::new(setup.seats, |_| Tally::default()),
            enforced: Vec::new(),
            prize_penalties: Vec::new(),
        };
        let (setup, cards, record) = (Arc::new(setup), Cards::new(), Arc::default());
        let (table_seq, origin, released) = (0, None, false);
        Self {
            rules,
            setup,
            catalogue,
            viewer,
            head,
            table_seq,
            origin,
            cards,
            released,
            record,
            play,
            added_by_viewer: Added::default(),
        }
    }

    pub fn sight<'a>(&'a self, table: &'a G::Table) -> Sight<'a, G> {
        Sight { setup: &self.setup, table, cards: &self.cards, decks: &self.play.decks }
    }

    /// Looks at the table that the next action will meet, which between games is a new one.
    pub fn looking_ahead<T>(&self, look: impl FnOnce(&Sight<G>) -> T) -> T {
        if self.play.series.playing {
            look(&self.sight(&self.play.table))
        } else {
            look(&self.sight(&self.new_table()))
        }
    }

    pub fn prompt(&self) -> Prompt {
        match self.play.series.result {
            Some(_) => Prompt::new("The match has ended.", Vec::new()),
            None => self.looking_ahead(G::prompt),
        }
    }

    pub fn describe(&self, fact: &Fact<G>, names: &[String]) -> String {
        let narrator = Narrator { names, cards: &self.cards };
        match fact {
            Fact::Play(event, secret) => G::describe(&self.play.table, event, *secret, &narrator),
            Fact::Record(event, secret) => {
                event.describe(*secret, self.rules.name(), self.viewer, &narrator)
            }
        }
    }

    pub fn evolve(&mut self, seq: u32, fact: &Fact<G>) {
        match *fact {
            Fact::Play(event, secret) => {
                G::evolve(&mut self.play.table, event, secret, &self.cards);
                G::tally(event, &mut self.play.tallies);
                self.table_seq = seq;
            }
            Fact::Record(event, secret) => {
                self.evolve_match(event, secret);
                Record::evolve(
                    &mut self.record,
                    seq,
                    event,
                    self.play.series.upcoming(),
                    &self.setup,
                );
                if event.changes_table() {
                    self.table_seq = seq;
                }
            }
        }
    }

    fn evolve_match(&mut self, event: &MatchEvent, secret: Option<&MatchSecret>) {
        match event {
            MatchEvent::DeckRegistered { seat, size } => {
                self.play.deck_sizes[*seat] = Some(*size);
                self.play.decks[*seat] = secret.and_then(MatchSecret::deck).map(|cards| {
                    let entries = cards.iter().map(|copies| DeckEntry {
                        card: self.cards.get(&copies.card),
                        count: copies.count,
                        line: None,
                    });
                    Arc::new(DeckList { entries: entries.collect() })
                });
                if self.play.series.game() == 0 {
                    self.play.table = self.new_table();
                }
            }
            MatchEvent::GameStarted { .. } => {
                self.play.table = self.new_table();
                self.play.series.playing = true;
                self.play.prize_penalties.clear();
            }
            MatchEvent::Conceded { seat, scope } => self.play.series.conceded.push((*seat, *scope)),
            MatchEvent::GameEnded { winner, reason } => {
                let game = GameRecord::unfinished(G::progress(&self.play.table));
                let series = &mut self.play.series;
                let has_lost = |&seat: &Seat| winner.is_none() && series.has_conceded(seat);
                let losers = Seat::all(self.setup.seats).filter(has_lost).collect();
                series.finished.push(GameRecord {
                    losers,
                    winner: *winner,
                    reason: Some(reason.clone()),
                    ..game
                });
                series.playing = false;
                series.conceded.retain(|(_, scope)| *scope == Scope::Match);
            }
            MatchEvent::MatchEnded { result } => self.play.series.result = Some(result.clone()),
            MatchEvent::SecretsReleased {} => self.released = true,
            MatchEvent::ResultAmended { result, .. } => {
                self.play.series.amended = Some(result.clone());
            }
            MatchEvent::PenaltyEnforced(enforcement) => {
                self.play.series.forfeit(enforcement);
                self.play.enforced.push(enforcement.clone());
                if enforcement.sanction.forfeits().is_none() {
                    self.play.prize_penalties.push(enforcement.clone());
                }
            }
            MatchEvent::PenaltyLifted(lifted) => {
                self.play.enforced.retain(|other| other != lifted);
                self.play.prize_penalties.retain(|other| other != lifted);
            }
            MatchEvent::ScoreRestated(score) => self.play.series = score.clone().into(),
            // These leave the table alone, apart from a rewind. That needs earlier tables, so
            // `step` in `replay.rs` applies it.
            MatchEvent::MatchOpened { .. }
            | MatchEvent::DrawAgreed { .. }
            | MatchEvent::Rewound { .. }
            | MatchEvent::Corrected { .. }
            | MatchEvent::GapNoted { .. }
            | MatchEvent::DisputeOpened { .. }
            | MatchEvent::Ruled { .. }
            | MatchEvent::Repaired { .. }
            | MatchEvent::Appealed { .. }
            | MatchEvent::Reviewed { .. }
            | MatchEvent::ResultConfirmed { .. }
            | MatchEvent::TakeBackAsked { .. }
            | MatchEvent::TakeBackAnswered { .. } => {}
        }
    }

    pub fn new_table(&self) -> G::Table {
        G::new_table(&self.setup, &self.play.deck_sizes, &self.play.series.finished)
    }
}

// Deriving `Clone` would require `G: Clone`, although no `G` is stored.
impl<G: Game> Clone for State<G> {
    fn clone(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            cards: self.cards.clone(),
            record: self.record.clone(),
            play: self.play.clone(),
            ..*self
        }
    }
}

impl<G: Game> Clone for Play<G> {
    fn clone(&self) -> Self {
        Self {
            series: self.series.clone(),
            table: self.table.clone(),
            decks: self.decks.clone(),
            deck_sizes: self.deck_sizes.clone(),
            tallies: self.tallies.clone(),
            enforced: self.enforced.clone(),
            prize_penalties: self.prize_penalties.clone(),
        }
    }
}
