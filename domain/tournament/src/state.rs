//! A tournament, as the replay of its events.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use matchbook_core::{Digest, Head, MatchResult, Stored};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::tdf::Save;
use super::{
    BracketConflict, Division, Entrant, EntrantId, Envelope, Event, Participation, Round, SetAside,
    Settings, Stage, Table, TimeCall,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    pub head: Head,
    pub(super) opened_at: DateTime<Utc>,
    pub settings: Settings,
    pub entrants: Vec<Entrant>,
    /// By number, then by pod. The `Arc`s make a copy of the tournament cheap.
    pub rounds: Vec<Arc<Round>>,
    pub set_aside: Vec<SetAside>,
    pub recorded: HashMap<Uuid, Arc<Recorded>>,
    pub time_calls: HashMap<Uuid, TimeCall>,
    pub are_decks_released: bool,
    pub is_finished: bool,
    /// The divisions of each pod. Empty until the first round is paired.
    pub(super) formed: Vec<Vec<Division>>,
    /// When each disqualified entrant was disqualified, and their status until then.
    pub(super) disqualified: HashMap<EntrantId, (DateTime<Utc>, Participation)>,
    /// The conflicts that staff have let stand.
    pub(super) kept: Vec<BracketConflict>,
    /// The `best_of` of each match that was opened before the settings last changed.
    pub(super) earlier_best_of: HashMap<Uuid, u8>,
    /// The last of TOM's saves to be imported.
    pub(super) save: Option<Save>,
}

/// A match's result, and the position and hash at which it had that result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RecordedMatch)]
pub struct Recorded {
    pub r#match: Uuid,
    pub seq: u32,
    pub hash: Digest,
    /// Null when the match has been reopened.
    pub result: Option<MatchResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tournament event {seq}: {cause}")]
pub struct BrokenLog {
    pub seq: u32,
    pub cause: String,
}

impl Tournament {
    pub(super) fn new(head: Head, opened_at: DateTime<Utc>, settings: Settings) -> Self {
        Self {
            head,
            opened_at,
            settings,
            entrants: Vec::new(),
            rounds: Vec::new(),
            set_aside: Vec::new(),
            recorded: HashMap::new(),
            time_calls: HashMap::new(),
            are_decks_released: false,
            is_finished: false,
            formed: Vec::new(),
            disqualified: HashMap::new(),
            kept: Vec::new(),
            earlier_best_of: HashMap::new(),
            save: None,
        }
    }

    /// Rebuilds a tournament from its first events, and checks their chain.
    pub fn replay(stream: Uuid, events: &[Stored]) -> Result<Self, BrokenLog> {
        let unopened = || BrokenLog { seq: 1, cause: "it does not open a tournament".into() };
        let (first, rest) = events.split_first().ok_or_else(unopened)?;
        let Envelope { at, data, .. } = read(Head::genesis(stream), first)?;
        let Event::TournamentOpened { settings } = data else {
            return Err(unopened());
        };
        Self::new(first.head(), at, settings).follow(rest)
    }

    pub fn follow(mut self, events: &[Stored]) -> Result<Self, BrokenLog> {
        for stored in events {
            self.evolve(read(self.head, stored)?);
            self.head = stored.head();
        }
        Ok(self)
    }

    /// Applies a match's result, whether or not an event has recorded it yet.
    pub fn learn(&mut self, recorded: Recorded) {
        self.recorded.insert(recorded.r#match, Arc::new(recorded));
    }

    pub(super) fn evolve(&mut self, Envelope { at, data, .. }: Envelope) {
        match data.for_staff() {
            Event::TournamentOpened { settings } | Event::SettingsChanged { settings } => {
                for pairings in self.rounds.iter().map(|round| &round.pairings) {
                    let best_of = self.settings.best_of(pairings.stage);
                    for table in &pairings.tables {
                        self.earlier_best_of.entry(table.r#match).or_insert(best_of);
                    }
                }
                self.settings = settings;
            }
            Event::Registered { entry, .. } => {
                let (id, participation) =
                    (EntrantId::at(self.entrants.len()), Participation::Active);
                self.entrants.push(Entrant { id, entry, participation, decks: Vec::new() });
            }
            Event::EntryChanged { entrant, entry } => self.change(entrant, |e| e.entry = entry),
            // Who an entrant is does not bear on pairings or standings.
            Event::EntryReassigned { .. } => {}
            Event::DeckRegistered { entrant, deck } => self.change(entrant, |entrant| {
                entrant.decks.retain(|earlier| earlier.seat != deck.seat);
                entrant.decks.push(deck);
            }),
            Event::StatusChanged { entrant, to, .. } => self.change_status(entrant, to, at),
            Event::RoundsMissed { entrant, pod, rounds } => {
                for number in rounds {
                    if let Ok(place) = self.find(pod, number) {
                        Arc::make_mut(&mut self.rounds[place]).pairings.missed.push(entrant);
                    }
                }
            }
            Event::PodsFormed { pods } => self.formed = pods,
            Event::RoundPaired { pod, round: number, pairings } => {
                let round = |clock| Arc::new(Round { pod, number, pairings, paired_at: at, clock });
                match self.find(pod, number) {
                    Ok(place) => self.rounds[place] = round(self.rounds[place].clock),
                    Err(place) => self.rounds.insert(place, round(None)),
                }
            }
            Event::RoundRemoved { pod, round } => {
                self.rounds.retain(|other| (other.pod, other.number) != (pod, round));
            }
            Event::TableSetAside(table) => self.set_aside.push(table),
            Event::ClockStarted { pod, round, minutes } => {
                if let Ok(place) = self.find(pod, round) {
                    Arc::make_mut(&mut self.rounds[place]).clock = Some((at, minutes));
                }
            }
            Event::TimeCalled { r#match, call } => drop(self.time_calls.insert(r#match, call)),
            Event::MatchRecorded(recorded) => self.learn(recorded),
            Event::BracketKept { conflicts } => self.kept.extend(conflicts),
            Event::SaveImported { save } => self.save = Some(save),
            Event::DecksReleased {} => self.are_decks_released = true,
            Event::TournamentFinished {} => self.is_finished = true,
            Event::TournamentReopened {} => self.is_finished = false,
        }
    }

    fn change(&mut self, id: EntrantId, change: impl FnOnce(&mut Entrant)) {
        if let Some(entrant) = self.entrants.get_mut(id.index()) {
            change(entrant);
        }
    }

    fn change_status(&mut self, id: EntrantId, to: Participation, at: DateTime<Utc>) {
        let Some(entrant) = self.entrants.get_mut(id.index()) else { return };
        let before = std::mem::replace(&mut entrant.participation, to);
        if to.is_disqualified() {
            self.disqualified.entry(id).or_insert((at, before));
        } else {
            self.disqualified.remove(&id);
        }
    }

    fn find(&self, pod: u8, number: u8) -> Result<usize, usize> {
        self.rounds.binary_search_by_key(&(number, pod), |round| (round.number, round.pod))
    }

    pub fn entrant(&self, id: EntrantId) -> Option<&Entrant> {
        self.entrants.get(id.index())
    }

    pub fn round(&self, pod: u8, number: u8) -> Option<&Arc<Round>> {
        self.find(pod, number).ok().map(|place| &self.rounds[place])
    }

    pub fn rounds_of(&self, pod: u8) -> impl DoubleEndedIterator<Item = &Arc<Round>> {
        self.rounds.iter().filter(move |round| round.pod == pod)
    }

    pub fn tables(&self) -> impl Iterator<Item = (&Round, &Table)> {
        self.rounds.iter().flat_map(|round| round.pairings.tables.iter().map(|t| (&**round, t)))
    }

    pub fn table_of(&self, id: Uuid) -> Option<(&Round, &Table)> {
        self.tables().find(|(_, table)| table.r#match == id)
    }

    /// When the entrant was disqualified, if they are.
    pub fn disqualified_at(&self, id: EntrantId) -> Option<DateTime<Utc>> {
        self.disqualified.get(&id).map(|&(at, _)| at)
    }

    /// How many games a match was opened for, whatever the settings have become.
    pub fn best_of(&self, stage: Stage, id: Uuid) -> u8 {
        self.earlier_best_of.get(&id).copied().unwrap_or_else(|| self.settings.best_of(stage))
    }

    pub fn result(&self, table: &Table) -> Option<&MatchResult> {
        self.recorded.get(&table.r#match)?.result.as_ref()
    }

    pub fn winner(&self, table: &Table) -> Option<EntrantId> {
        table.seats.get(self.result(table)?.winner?.index()).copied()
    }

    /// Every match that was opened for it: those at its tables, then those set aside.
    pub fn matches(&self) -> impl Iterator<Item = Uuid> {
        let aside = self.set_aside.iter().map(|aside| &aside.table);
        self.tables().map(|(_, table)| table).chain(aside).map(|table| table.r#match)
    }

    /// Whether a match has a later and different result than the one known.
    pub fn is_news(&self, recorded: &Recorded) -> bool {
        match self.recorded.get(&recorded.r#match) {
            Some(known) => known.seq < recorded.seq && known.result != recorded.result,
            None => recorded.result.is_some(),
        }
    }
}

fn read(before: Head, stored: &Stored) -> Result<Envelope, BrokenLog> {
    let head = before.then(&stored.body);
    let broken = |cause: String| BrokenLog { seq: head.seq, cause };
    if head != stored.head() {
        return Err(broken("its hash does not follow from the event before".into()));
    }
    let envelope: Envelope =
        serde_json::from_str(&stored.body).map_err(|cause| broken(cause.to_string()))?;
    if envelope.seq != head.seq {
        return Err(broken(format!("it calls itself event {}", envelope.seq)));
    }
    Ok(envelope)
}
