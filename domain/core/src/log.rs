//! A match's stored events, read as the actions that they came from.

use serde::de::IgnoredAny;
use serde_json::Value;
use uuid::Uuid;

use super::envelope::{ActionOpening, Envelope, Origin, SecretOpening};
use super::{
    EventView, Match, MatchEvent, MatchSecret, Penalty, Reader, ReplayError, Ruleset, Stored,
    Viewer,
};

/// A match's events, from the first.
#[derive(Clone, Copy)]
pub struct Log<'a> {
    pub ruleset: &'static dyn Ruleset,
    pub stream: Uuid,
    pub events: &'a [Stored],
}

impl Log<'_> {
    /// The match just after event `seq`.
    pub fn at(self, viewer: Viewer, seq: u32) -> Result<Box<dyn Match>, ReplayError> {
        let events = self.events.get(..seq as usize).unwrap_or(self.events);
        self.ruleset.replay(self.stream, viewer, events)
    }

    pub fn narrate(self, reader: &Reader) -> Result<(Box<dyn Match>, Vec<EventView>), ReplayError> {
        let Self { ruleset, stream, events } = self;
        let (state, mut events) =
            ruleset.narrate(stream, reader.viewer, events, 1..=u32::MAX, &reader.names)?;
        reader.add_reasons(&mut events);
        Ok((state, events))
    }

    pub(super) fn walk(
        self,
        viewer: Viewer,
        mut visit: impl FnMut(&dyn Match),
    ) -> Result<(), ReplayError> {
        self.ruleset.walk(self.stream, viewer, self.events, &mut visit)
    }

    /// The action as it was sent.
    pub(super) fn action(self, entry: &LoggedAction) -> Result<Value, ReplayError> {
        let stored = self.events.get(entry.first as usize - 1);
        let text = stored.and_then(|stored| stored.action.as_deref()).unwrap_or_default();
        let opening: ActionOpening<Value> = serde_json::from_str(text)
            .map_err(|cause| ReplayError::Broken { seq: entry.first, cause: cause.to_string() })?;
        Ok(opening.action)
    }

    /// The penalties of the ruling at event `seq`, which only staff may be told.
    pub(super) fn penalties(self, seq: u32) -> Vec<Penalty> {
        let secret = self.events.get(seq as usize - 1).and_then(|stored| stored.secret.as_deref());
        let read = serde_json::from_str::<SecretOpening<MatchSecret, IgnoredAny>>;
        match secret.and_then(|text| read(text).ok()).map(|opening| opening.value) {
            Some(MatchSecret::Penalties { penalties }) => penalties,
            _ => Vec::new(),
        }
    }

    pub(super) fn history(self) -> Result<History, ReplayError> {
        let mut history = History(Vec::new());
        for (seq, stored) in (1..).zip(self.events) {
            let envelope: Envelope<IgnoredAny, MatchEvent, IgnoredAny> =
                serde_json::from_str(&stored.body)
                    .map_err(|cause| ReplayError::Broken { seq, cause: cause.to_string() })?;
            history.push(seq, envelope.action, envelope.record.as_ref());
        }
        let on_table: Vec<_> = history.line(history.0.len().checked_sub(1)).collect();
        for index in on_table {
            history.0[index].fate = Fate::OnTable;
        }
        Ok(history)
    }
}

/// One action.
pub(super) struct LoggedAction {
    pub first: u32,
    pub last: u32,
    pub origin: Origin,
    pub kind: Kind,
    pub fate: Fate,
    /// Whether it ended a game or the match.
    pub is_ending: bool,
    pub starts_game: bool,
    /// Its first event, if that is one that any game can have.
    pub heading: Option<MatchEvent>,
    /// The action whose table it was decided on, or that it rewound to.
    parent: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It leaves the table alone, or opens the match.
    Record,
    Rewind,
    /// An ordinary action, which seats and scorers enter.
    Play,
    /// A ruling's repair or penalty.
    Repair,
    Amendment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    OnTable,
    /// It happened, and a ruling or a take-back rewound it.
    Rewound,
    /// A correction dropped it, or entered it again.
    Struck,
}

impl LoggedAction {
    /// Whether this action changed the table and has not been struck or rewound.
    pub fn counts(&self) -> bool {
        self.fate == Fate::OnTable && !matches!(self.kind, Kind::Record | Kind::Rewind)
    }
}

/// All of a match's actions, in order. Rewinds make them a tree, and the table is the result of one
/// path through it, called a line.
pub(super) struct History(Vec<LoggedAction>);

impl History {
    pub fn entries(&self) -> &[LoggedAction] {
        &self.0
    }

    /// The same as [`Setup::follows_handbook`](crate::Setup::follows_handbook).
    pub fn follows_handbook(&self) -> bool {
        let opening = self.0.first().and_then(|entry| entry.heading.as_ref());
        matches!(opening, Some(MatchEvent::MatchOpened { series_version: Some(2..), .. }))
    }

    /// The actions that made the table at this event, the latest first.
    pub fn line_at(&self, seq: u32) -> impl Iterator<Item = &LoggedAction> {
        self.line(self.index(seq)).map(|index| &self.0[index])
    }

    /// The action that gave this event.
    pub fn of(&self, seq: u32) -> Option<&LoggedAction> {
        self.index(seq).map(|index| &self.0[index])
    }

    /// The actions that began after this event.
    pub fn after(&self, seq: u32) -> &[LoggedAction] {
        &self.0[self.0.partition_point(|entry| entry.first <= seq)..]
    }

    /// Where the action that gave this event was first entered, before any correction.
    pub fn first_entered(&self, mut seq: u32) -> u32 {
        while let Some(entry) = self.of(seq) {
            match entry.origin.replaces.filter(|&earlier| earlier < entry.first) {
                Some(earlier) => seq = earlier,
                None => return entry.first,
            }
        }
        seq
    }

    /// Whether the table at this event held a play that a correction has since struck.
    pub fn is_corrected(&self, seq: u32) -> bool {
        self.line_at(seq).any(|entry| entry.fate == Fate::Struck)
    }

    fn index(&self, seq: u32) -> Option<usize> {
        let index = self.0.partition_point(|entry| entry.last < seq);
        self.0.get(index).filter(|entry| entry.first <= seq).map(|_| index)
    }

    fn line(&self, tip: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(tip, |&index| self.0[index].parent)
    }

    fn push(&mut self, seq: u32, origin: Option<Origin>, event: Option<&MatchEvent>) {
        if let Some(origin) = origin {
            self.0.push(LoggedAction {
                first: seq,
                last: seq,
                origin,
                kind: Kind::Record,
                fate: Fate::Rewound,
                is_ending: false,
                parent: self.0.len().checked_sub(1),
                starts_game: false,
                heading: event.cloned(),
            });
        }
        if let Some(&MatchEvent::Rewound { to }) = event {
            self.rewind(to);
        }
        let Some(entry) = self.0.last_mut() else { return };
        entry.last = seq;
        entry.starts_game |= matches!(event, Some(MatchEvent::GameStarted { .. }));
        entry.is_ending |=
            matches!(event, Some(MatchEvent::GameEnded { .. } | MatchEvent::MatchEnded { .. }));
        entry.kind = match event {
            Some(MatchEvent::Rewound { .. }) => Kind::Rewind,
            Some(
                MatchEvent::Repaired { .. }
                | MatchEvent::PenaltyEnforced(_)
                | MatchEvent::PenaltyLifted(_)
                | MatchEvent::ScoreRestated(_),
            ) => Kind::Repair,
            Some(MatchEvent::ResultAmended { .. }) => Kind::Amendment,
            Some(MatchEvent::MatchOpened { .. }) => Kind::Record,
            _ if entry.kind == Kind::Record && event.is_none_or(MatchEvent::changes_table) => {
                Kind::Play
            }
            _ => entry.kind,
        };
    }

    fn rewind(&mut self, to: u32) {
        let Some(this) = self.0.len().checked_sub(1) else { return };
        let target = self.index(to).filter(|&target| target < this);
        if matches!(self.0[this].heading, Some(MatchEvent::Corrected { .. })) {
            let dropped = self.line(self.0[this].parent).take_while(|&index| Some(index) > target);
            for index in dropped.collect::<Vec<_>>() {
                self.0[index].fate = Fate::Struck;
            }
        }
        self.0[this].parent = target;
    }
}
