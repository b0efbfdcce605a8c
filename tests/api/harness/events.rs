//! Reads server-sent events.

use std::io::{BufRead, BufReader, Lines};

use serde_json::Value;
use ureq::BodyReader;

#[derive(Debug, Default)]
pub struct Event {
    pub id: Option<String>,
    /// The `event` field.
    pub name: Option<String>,
    pub data: String,
    /// Null when the data is not JSON.
    pub json: Value,
}

/// Blocks for each event, passes over keep-alive comments, and ends when the server closes it.
pub struct EventStream {
    lines: Lines<BufReader<BodyReader<'static>>>,
}

impl EventStream {
    pub(super) fn new(body: BodyReader<'static>) -> Self {
        Self { lines: BufReader::new(body).lines() }
    }
}

impl Iterator for EventStream {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let mut event = Event::default();
        let mut data = Vec::new();
        loop {
            let line = self.lines.next()?.expect("the stream goes on, or ends cleanly");
            if line.is_empty() && !data.is_empty() {
                event.data = data.join("\n");
                event.json = serde_json::from_str(&event.data).unwrap_or_default();
                return Some(event);
            }
            let (field, value) = line.split_once(':').unwrap_or((&line, ""));
            let value = value.strip_prefix(' ').unwrap_or(value).to_owned();
            match field {
                "id" => event.id = Some(value),
                "event" => event.name = Some(value),
                "data" => data.push(value),
                _ => {}
            }
        }
    }
}
