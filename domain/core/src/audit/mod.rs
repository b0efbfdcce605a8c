//! Ways of looking at a match. None of them knows a game.

mod briefing;
mod changes;
mod hindsight;
mod leads;
mod luck;
mod penalties_and_calls;
mod reader;
mod remarks;
mod transcript;

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

pub use self::briefing::Briefing;
pub use self::changes::TableChange;
use self::changes::{Change, changes};
pub(super) use self::hindsight::reconsider;
pub use self::leads::Lead;
use self::luck::Luck;
pub use self::penalties_and_calls::{Call, CallKind, GivenPenalty, PenaltiesAndCalls};
pub use self::reader::Reader;
use self::remarks::{DisputeView, Remark, RulingView};
pub use self::transcript::transcript;
use super::log::{Fate, History};
use super::{
    AnyCatalogue, Basis, EventView, Log, Match, MatchEvent, ReplayError, Seat, Viewer, Violation,
};

type Result<T> = std::result::Result<T, ReplayError>;

/// All that was out of the ordinary in a match, as far as one viewer may know.
#[derive(Debug, Serialize, ToSchema)]
pub struct Audit {
    /// Without those that a correction showed to be errors of the record.
    violations: Vec<Finding>,
    corrections: Vec<Remark>,
    disputes: Vec<DisputeView>,
    rulings: Vec<RulingView>,
    amendments: Vec<Remark>,
    gaps: Vec<Resync>,
    coverage: Coverage,
    /// One for each seat.
    luck: Vec<Luck>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Finding {
    seq: u32,
    /// The line of the imported file that the event came from.
    line: Option<u32>,
    #[serde(flatten)]
    violation: Violation,
    /// It shows only with cards or a deck list that the sender did not have. For judges.
    hindsight: bool,
    /// The play has been taken back.
    undone: bool,
    /// The play was in order until an earlier one was corrected.
    after_correction: bool,
}

/// A gap in the record, and what the resync after it changed.
#[derive(Debug, Serialize, ToSchema)]
struct Resync {
    #[serde(flatten)]
    remark: Remark,
    /// The line of the imported file that could not have happened.
    line: Option<u32>,
    changes: Vec<Change>,
}

impl Audit {
    pub fn has_imported_gaps(&self) -> bool {
        self.gaps.iter().any(|gap| gap.line.is_some())
    }

    /// Gives an import's gaps their reasons, by line. Those are kept outside the log.
    pub fn explain_gaps(&mut self, causes: &BTreeMap<u32, String>) {
        for gap in self.gaps.iter_mut().filter(|gap| gap.remark.reason.is_none()) {
            gap.remark.reason = gap.line.and_then(|line| causes.get(&line)).cloned();
        }
    }
}

/// The game's events that are on the table, by how far the service vouches for them.
#[derive(Debug, Serialize, ToSchema)]
struct Coverage {
    checked: usize,
    declared: usize,
    unchecked: usize,
    inferred: usize,
    resynced: usize,
}

/// A match that has been read through once.
struct Story<'a> {
    log: Log<'a>,
    history: History,
    now: Box<dyn Match>,
    events: Vec<EventView>,
}

impl Log<'_> {
    /// `catalogue` is the one that the match pins.
    pub fn audit(self, reader: &Reader, catalogue: &dyn AnyCatalogue) -> Result<Audit> {
        let story = Story::new(self, reader)?;
        let remarks = |wanted: fn(&MatchEvent) -> bool| {
            story.records().filter(|(_, it)| wanted(it)).map(|(event, _)| event.into()).collect()
        };
        let count = |basis| {
            let plays = story.events.iter().filter(|it| it.record.is_none() && !it.undone);
            plays.filter(|event| event.basis == basis).count()
        };
        let tallies = story.now.gauges().tallies;
        Ok(Audit {
            violations: story.findings(catalogue)?,
            corrections: remarks(|event| matches!(event, MatchEvent::Corrected { .. })),
            disputes: story.disputes(),
            rulings: story.rulings(),
            amendments: remarks(|event| matches!(event, MatchEvent::ResultAmended { .. })),
            gaps: story.gaps()?,
            coverage: Coverage {
                checked: count(Basis::Checked),
                declared: count(Basis::Declared),
                unchecked: count(Basis::Unchecked),
                inferred: count(Basis::Inferred),
                resynced: count(Basis::Resynced),
            },
            luck: (0..).map(Seat).zip(tallies).map(|(seat, it)| Luck::new(seat, it)).collect(),
        })
    }
}

impl<'a> Story<'a> {
    fn new(log: Log<'a>, reader: &Reader) -> Result<Self> {
        let (now, events) = log.narrate(reader)?;
        Ok(Self { log, history: log.history()?, now, events })
    }

    /// The events from `first` to `last`.
    fn span(&self, first: u32, last: u32) -> &[EventView] {
        self.events.get((first as usize).saturating_sub(1)..last as usize).unwrap_or_default()
    }

    /// The events of the action that gave this one.
    fn action(&self, seq: u32) -> &[EventView] {
        self.history.of(seq).map_or(&[], |entry| self.span(entry.first, entry.last))
    }

    fn records(&self) -> impl Iterator<Item = (&EventView, &MatchEvent)> {
        self.events.iter().filter_map(|event| Some((event, event.record.as_deref()?)))
    }

    /// The events that happened at the table, whether or not a ruling took them back.
    fn happened(&self) -> impl Iterator<Item = &EventView> {
        let entries = self.history.entries().iter().filter(|entry| entry.fate != Fate::Struck);
        entries.flat_map(|entry| self.span(entry.first, entry.last))
    }

    fn findings(&self, catalogue: &dyn AnyCatalogue) -> Result<Vec<Finding>> {
        let finding = |event: &EventView, violation: Violation, hindsight: bool| {
            let first = self.history.first_entered(event.seq);
            let mut at_first = self.action(first).iter().flat_map(|event| &event.violations);
            Finding {
                seq: event.seq,
                line: event.line,
                hindsight,
                undone: event.undone,
                after_correction: !hindsight && at_first.all(|it| it.code != violation.code),
                violation,
            }
        };
        let mut findings = Vec::new();
        for event in self.happened() {
            findings.extend(event.violations.iter().map(|it| finding(event, it.clone(), false)));
        }
        if self.now.viewer() == Viewer::Judge {
            let late = self.hindsight(catalogue)?.into_iter();
            findings.extend(late.map(|(event, violation)| finding(event, violation, true)));
        }
        findings.sort_by_key(|finding| finding.seq);
        Ok(findings)
    }

    fn gaps(&self) -> Result<Vec<Resync>> {
        let is_resync = |events: &[EventView]| events.iter().any(|it| it.basis == Basis::Resynced);
        let entries = self.history.entries().iter().filter(|entry| entry.counts());
        let resyncs: Vec<_> = entries.filter(|it| is_resync(self.action(it.first))).collect();
        let ends = resyncs.iter().flat_map(|entry| [entry.first - 1, entry.last]);
        let mut tables: BTreeMap<_, _> = ends.map(|seq| (seq, serde_json::Value::Null)).collect();
        if !tables.is_empty() {
            self.log.walk(self.now.viewer(), |state| {
                if let Some(table) = tables.get_mut(&state.head().seq) {
                    *table = changes::table(state);
                }
            })?;
        }
        let gaps = resyncs.iter().filter_map(|entry| {
            let event = self.action(entry.first).iter().find(|it| it.basis == Basis::Resynced)?;
            let noted = self.action(self.history.first_entered(entry.first) - 1).first();
            let noted = noted.filter(|event| event.kind == "gap_noted");
            Some(Resync {
                remark: Remark { reason: noted.and_then(|it| it.reason.clone()), ..event.into() },
                line: event.line,
                changes: changes(&tables[&(entry.first - 1)], &tables[&entry.last]),
            })
        });
        Ok(gaps.collect())
    }
}
