use matchbook_core::{Digest, Head, Signer, Stored};
use serde::Serialize;
use serde_json::json;

use super::layout::{self, Header, LAST_LINE_START, Line, SIGNATURE_END, SIGNATURE_START};

/// Signs sections. It checks nothing, so replay the events first.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub signer: &'a Signer,
    pub epoch: u32,
}

impl Writer<'_> {
    /// `events` start at the first, and hold only the openings that the viewer may see.
    pub fn section(&self, header: &Header, events: &[Stored], result: &impl Serialize) -> String {
        let head = events.last().map_or(Head::genesis(header.stream), Stored::head);
        let receipt = self.signer.receipt(header.stream, head, self.epoch);
        let mut text = format!("{}\n", json!(header));
        text.extend(events.iter().map(|event| format!("{}\n", Line(event))));
        text += &format!(r#"{LAST_LINE_START}{},"receipt":{}"#, json!(result), json!(receipt));
        let signature = self.signer.sign(&layout::message(Digest::of(text.as_bytes())));
        text.extend([SIGNATURE_START, &signature, SIGNATURE_END, "\n"]);
        text
    }
}
