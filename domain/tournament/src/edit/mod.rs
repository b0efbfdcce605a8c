//! Decides a tournament's next events. A refused edit may be half done, and must be dropped.

mod bracket;
mod clock;
mod damage;
mod entrants;
mod latecomers;
mod manual;
mod mirror;
mod rounds;

use std::collections::HashSet;
use std::ops::Deref;

use chrono::{DateTime, Utc};
use uuid::Uuid;

pub use self::manual::Seating;
pub use self::mirror::{FileChanges, Mirrored, PlaceDifference};
use matchbook_core::{Head, Stored, Verdict};

use super::rules::{self, ensure};
use super::{
    EntrantId, Envelope, Event, Format, Pairings, Participation, Recorded, Round, SetAside,
    Settings, Signatory, Stage, Table, Tournament,
};

/// A tournament with the events that are about to be appended.
pub struct TournamentEdit {
    tournament: Tournament,
    at: DateTime<Utc>,
    by: Option<Signatory>,
    new_match: Box<dyn FnMut() -> Uuid + Send>,
    stored: Vec<Stored>,
    changes: TableChanges,
}

/// The matches that must be opened and closed along with an edit's events.
#[derive(Debug, Default)]
pub struct TableChanges {
    pub opened: HashSet<Uuid>,
    pub set_aside: Vec<Uuid>,
}

impl Deref for TournamentEdit {
    type Target = Tournament;

    fn deref(&self) -> &Tournament {
        &self.tournament
    }
}

impl TournamentEdit {
    /// `new_match` gives the id for each table's match.
    pub fn new(
        tournament: Tournament,
        at: DateTime<Utc>,
        by: Option<Signatory>,
        new_match: impl FnMut() -> Uuid + Send + 'static,
    ) -> Self {
        let (new_match, changes) = (Box::new(new_match), TableChanges::default());
        Self { tournament, at, by, new_match, stored: Vec::new(), changes }
    }

    /// Starts a new tournament with its first event.
    pub fn open(
        stream: Uuid,
        settings: Settings,
        at: DateTime<Utc>,
        by: Option<Signatory>,
        new_match: impl FnMut() -> Uuid + Send + 'static,
    ) -> Verdict<Self> {
        settings.check()?;
        let empty = Tournament::new(Head::genesis(stream), at, settings.clone());
        let mut edit = Self::new(empty, at, by, new_match);
        edit.emit(Event::TournamentOpened { settings });
        Ok(edit)
    }

    /// The tournament after the events, and the events.
    pub fn seal(self) -> (Tournament, Vec<Stored>) {
        (self.tournament, self.stored)
    }

    /// Sets the author of the next events, and gives the one before.
    pub fn sign_as(&mut self, by: Option<Signatory>) -> Option<Signatory> {
        std::mem::replace(&mut self.by, by)
    }

    /// The changes since the last call.
    pub fn take_changes(&mut self) -> TableChanges {
        std::mem::take(&mut self.changes)
    }

    /// Records a match's result with its position and hash, if the result has changed.
    pub fn record(&mut self, recorded: Recorded) {
        if self.is_news(&recorded) {
            self.emit(Event::MatchRecorded(recorded));
        }
    }

    /// Changes the plan for the rounds to come.
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) -> Verdict {
        self.run_here()?;
        let mut settings = self.settings.clone();
        change(&mut settings);
        settings.check()?;
        self.emit(Event::SettingsChanged { settings });
        Ok(())
    }

    pub fn release_decks(&mut self) {
        if !self.are_decks_released {
            self.emit(Event::DecksReleased {});
        }
    }

    pub fn finish(&mut self) -> Verdict {
        self.run_here()?;
        self.rounds.iter().try_for_each(|round| self.all_reported(round))?;
        for pod in self.pods() {
            let cut = self.round(pod.pod, pod.round).filter(|it| it.pairings.stage == Stage::Cut);
            cut.map_or(Ok(()), |round| self.all_decided(round))?;
            self.bracket_agrees(&pod)?;
        }
        self.emit(Event::TournamentFinished {});
        Ok(())
    }

    pub fn reopen(&mut self) -> Verdict {
        self.not_imported()?;
        if self.is_finished {
            self.emit(Event::TournamentReopened {});
        }
        Ok(())
    }

    fn emit(&mut self, data: Event) {
        let by = self.by.filter(|_| !matches!(data, Event::MatchRecorded(_)));
        let envelope =
            Envelope { seq: self.head.seq + 1, at: self.at, by, data: data.for_public() };
        let body = serde_json::json!(envelope).to_string();
        let head = self.head.then(&body);
        self.stored.push(Stored {
            seq: head.seq,
            hash: head.hash,
            body,
            action: None,
            secret: None,
        });
        self.tournament.head = head;
        self.tournament.evolve(envelope);
    }

    fn set_status(&mut self, entrant: EntrantId, to: Participation) {
        self.emit(Event::StatusChanged { entrant, to, after_round: None });
    }

    fn new_table(&mut self, number: u32, seats: Vec<EntrantId>) -> Table {
        let id = (self.new_match)();
        self.changes.opened.insert(id);
        Table { number, r#match: id, seats }
    }

    fn set_aside(&mut self, round: &Round, table: &Table) {
        self.changes.set_aside.push(table.r#match);
        let (pod, round, table) = (round.pod, round.number, table.clone());
        self.emit(Event::TableSetAside(SetAside { pod, round, table }));
    }

    /// Gives a round these pairings, and sets aside the tables that they leave out.
    fn put_round(&mut self, pod: u8, number: u8, pairings: Pairings) {
        if let Some(before) = self.round(pod, number).cloned() {
            let kept: HashSet<_> = pairings.tables.iter().map(|table| table.r#match).collect();
            for table in before.pairings.tables.iter().filter(|t| !kept.contains(&t.r#match)) {
                self.set_aside(&before, table);
            }
        }
        self.emit(Event::RoundPaired { pod, round: number, pairings });
    }

    fn all_reported(&self, round: &Round) -> Verdict {
        let open = round.pairings.tables.iter().filter(|table| self.result(table).is_none());
        let numbers: Vec<_> = open.map(|table| table.number.to_string()).collect();
        ensure(numbers.is_empty(), rules::RESULTS_OWED, || {
            let more = if numbers.len() > 20 { " and more" } else { "" };
            let tables = numbers[..numbers.len().min(20)].join(", ");
            format!("Round {} has no result at these tables: {tables}{more}.", round.number)
        })
    }
}

impl Tournament {
    fn not_imported(&self) -> Verdict {
        ensure(self.settings.format != Format::Tom, rules::PAIRED_BY_TOM, || {
            "This tournament is run in TOM. Make the change there, and import its file again."
                .into()
        })
    }

    fn still_running(&self) -> Verdict {
        ensure(!self.is_finished, rules::FINISHED, || "The tournament has finished.".into())
    }

    pub fn run_here(&self) -> Verdict {
        self.not_imported().and_then(|()| self.still_running())
    }
}
