//! Reads part of a match: a page of events, or the table at an earlier position. A replay leaves a
//! bookmark just before that part, so the next reader need not start from the first event.

use std::sync::Arc;

use matchbook_domain::{EventView, Log, Match, ReplayError, Stored, Viewer};
use quick_cache::sync::Cache;
use uuid::Uuid;

use super::{Reading, Service};
use crate::problem::Result;

/// How many events lie between two places that can have a bookmark.
const SPACING: u32 = 100;

/// Matches by id, viewer and position. The next event's hash shows whether one is still valid.
pub(super) type Bookmarks = Cache<(Uuid, Viewer, u32), Arc<dyn Match>>;

/// The events that come after `after`, up to `last`.
#[derive(Clone)]
struct Passage {
    after: u32,
    last: u32,
    viewer: Viewer,
    names: Vec<String>,
}

/// The match at the end of a passage, and the passage's events.
type Read = (Box<dyn Match>, Vec<EventView>);

impl Service {
    /// At most `limit` events after `after`, as far as the horizon.
    pub async fn narrate(
        &self,
        reading: &Reading,
        after: u32,
        limit: u32,
    ) -> Result<Vec<EventView>> {
        let last = after.saturating_add(limit).min(reading.horizon);
        if after >= last {
            return Ok(Vec::new());
        }
        // Any event up to the horizon may have undone one of these.
        let (_, mut events) = self.read_passage(reading, after, last, reading.horizon).await?;
        self.add_reasons(reading, &mut events).await?;
        Ok(events)
    }

    /// The match just after event `seq`, as this reader knows it.
    pub async fn state_at(&self, reading: &Reading, seq: u32) -> Result<Arc<dyn Match>> {
        if seq == reading.header.head.seq {
            return self.load(&reading.header, reading.viewer).await;
        }
        Ok(self.read_passage(reading, seq, seq, seq).await?.0.into())
    }

    /// Rewinds count up to event `known`.
    async fn read_passage(
        &self,
        reading: &Reading,
        after: u32,
        last: u32,
        known: u32,
    ) -> Result<Read> {
        let passage = Passage { after, last, viewer: reading.viewer, names: reading.names() };
        let key = (reading.header.id, reading.viewer, passage.bookmark_seq());
        if let Some(bookmark) = self.bookmarks.get(&key)
            && (known == last || !self.is_rewound_after(reading, last).await?)
        {
            let (passage, rest) = (passage.clone(), passage.bookmark_seq() + 1..=last);
            let read = move |events: Vec<_>| Ok(passage.read_after(&*bookmark, &events));
            if let Some(read) = self.with_events(reading, rest, read).await? {
                return Ok(read);
            }
        }
        let (read, bookmark) = self.with_log(reading, known, move |log| passage.read(log)).await?;
        if let Some(bookmark) = bookmark {
            self.bookmarks.insert(key, bookmark.into());
        }
        Ok(read)
    }

    async fn is_rewound_after(&self, reading: &Reading, seq: u32) -> Result<bool> {
        Ok(self.load(&reading.header, reading.viewer).await?.last_rewind() > Some(seq))
    }
}

impl Passage {
    /// It is always before `last`, so that at least one event's hash vouches for the bookmark.
    fn bookmark_seq(&self) -> u32 {
        self.after.min(self.last.saturating_sub(1)) / SPACING * SPACING
    }

    /// `None` if the events do not follow the bookmark, or if one is a rewind, which needs them all.
    fn read_after(&self, bookmark: &dyn Match, events: &[Stored]) -> Option<Read> {
        let (before, shown) = events.split_at(events.partition_point(|it| it.seq <= self.after));
        bookmark.follow(before, None).ok()?.0.follow(shown, Some(&self.names)).ok()
    }

    /// Replays from the first event, and also gives the bookmark.
    fn read(&self, log: Log) -> Result<(Read, Option<Box<dyn Match>>), ReplayError> {
        let mut replay = log.ruleset.start_replay(log.stream, self.viewer, log.events)?;
        let (mut events, mut bookmark) = (Vec::new(), None);
        for event in log.events.iter().take_while(|event| event.seq <= self.last) {
            events.extend(replay.step(event, (event.seq > self.after).then_some(&self.names))?);
            if event.seq == self.bookmark_seq() {
                bookmark = Some(replay.state().copy());
            }
        }
        Ok(((replay.state().copy(), events), bookmark))
    }
}
