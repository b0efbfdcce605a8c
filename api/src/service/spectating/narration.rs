//! Turns a match's events into the JSON that live streams send, a stride at a time.

use std::sync::Arc;

use matchbook_domain::{EventView, Log, Replay, ReplayError, Stored};

use crate::problem::{Problem, Result};
use crate::service::{Reading, Service};
use crate::store::streams;

/// The most events that are read at once. A table is about ten times as large as an event.
const STRIDE: u32 = 250;
const STRIDE_WITH_TABLES: u32 = 25;

/// An event's `seq` and JSON.
pub(super) type Rendered = (u32, Arc<str>);

/// Keeps its place between strides, so that a long match is replayed only once.
pub(super) struct Narration {
    has_table: bool,
    replay: Option<Box<dyn Replay>>,
}

pub(super) struct Stride {
    pub events: Vec<Rendered>,
    /// Whether one of them is a rewind, which changes the `undone` of earlier events.
    pub has_rewind: bool,
}

impl Narration {
    pub fn new(has_table: bool) -> Self {
        Self { has_table, replay: None }
    }

    /// Frees the replay's memory.
    pub fn pause(&mut self) {
        self.replay = None;
    }

    /// The next events after `after`, up to `last` at most.
    pub async fn stride(
        &mut self,
        service: &Service,
        reading: &Reading,
        after: u32,
        last: u32,
    ) -> Result<Stride> {
        let last = last.min(after + if self.has_table { STRIDE_WITH_TABLES } else { STRIDE });
        let mut events = match self.go_on(service, reading, after, last).await? {
            Some(events) => events,
            None => self.start(service, reading, after, last).await?,
        };
        if events.last().map(|event| event.seq) != Some(last) {
            return Err(Problem::internal("a match lacks events below its head"));
        }
        service.add_reasons(reading, &mut events).await?;
        let render = |event: &EventView| Ok((event.seq, serde_json::to_string(event)?.into()));
        let rendered: serde_json::Result<_> = events.iter().map(render).collect();
        let has_rewind = events.iter().any(|event| event.kind == "rewound");
        Ok(Stride { events: rendered.map_err(Problem::internal)?, has_rewind })
    }

    /// `None` if the replay is elsewhere, or meets a rewind that is newer than itself.
    async fn go_on(
        &mut self,
        service: &Service,
        reading: &Reading,
        after: u32,
        last: u32,
    ) -> Result<Option<Vec<EventView>>> {
        let is_there = |replay: &dyn Replay| {
            (replay.state().head().seq, replay.state().viewer()) == (after, reading.viewer)
        };
        let Some(mut replay) = self.replay.take().filter(|it| is_there(&**it)) else {
            return Ok(None);
        };
        let stored = streams::events(&service.pool, reading.header.id, after + 1..=last).await?;
        let events = narrate(&mut *replay, &stored, &reading.names(), self.has_table).ok();
        self.replay = events.is_some().then_some(replay);
        Ok(events)
    }

    /// It reads up to the horizon, to find out which events were undone later.
    async fn start(
        &mut self,
        service: &Service,
        reading: &Reading,
        after: u32,
        last: u32,
    ) -> Result<Vec<EventView>> {
        let (viewer, names, has_table) = (reading.viewer, reading.names(), self.has_table);
        let start = move |Log { ruleset, stream, events: stored }: Log| {
            let mut replay = ruleset.start_replay(stream, viewer, stored)?;
            let up_to = |seq| stored.partition_point(|event| event.seq <= seq);
            for event in &stored[..up_to(after)] {
                replay.step(event, None)?;
            }
            let shown = &stored[up_to(after)..up_to(last)];
            let events = narrate(&mut *replay, shown, &names, has_table)?;
            Ok((replay, events))
        };
        let (replay, events) = service.with_log(reading, reading.horizon, start).await?;
        self.replay = Some(replay);
        Ok(events)
    }
}

fn narrate(
    replay: &mut dyn Replay,
    stored: &[Stored],
    names: &[String],
    has_table: bool,
) -> Result<Vec<EventView>, ReplayError> {
    let mut events = Vec::new();
    for event in stored {
        let view = replay.step(event, Some(names))?;
        let table = has_table.then(|| replay.state().table_view());
        events.extend(view.map(|view| EventView { table, ..view }));
    }
    Ok(events)
}
