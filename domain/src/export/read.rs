//! Reads sections, and checks their layout, chain and signatures.

use std::borrow::Cow;
use std::fmt::Write;
use std::str::Lines;

use encoding_rs::UTF_8;
use matchbook_core::{Digest, Head, Receipt, Stored};
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest as _, Sha256};

use super::layout::{
    self, EventLine, Header, LAST_LINE_START, LastLine, Line, SIGNATURE_END, SIGNATURE_START,
    VERSION,
};
use super::{CheckedChain, Flaw};

/// UTF-8, or what a byte order mark says. Unlike other files, an export is not tidied, since its
/// bytes are signed. A damaged character is left for the hashes to find, so that its event is named.
pub fn decode(file: &[u8]) -> Cow<'_, str> {
    let text = UTF_8.decode(file).0;
    if text.contains('\n') { text } else { text.replace('\r', "\n").into() }
}

/// One stream, whose events are as its signer wrote them.
#[derive(Clone, Debug)]
pub struct Section {
    pub header: Header,
    pub events: Vec<Stored>,
    /// What the signer says that a replay gives.
    pub result: Value,
    pub receipt: Receipt,
}

impl Section {
    pub fn log(&self) -> CheckedChain<'_> {
        CheckedChain { stream: self.header.stream, events: &self.events, epoch: self.receipt.epoch }
    }
}

pub struct Reader<'a> {
    lines: Lines<'a>,
    /// The number of the line last read, from 1.
    number: usize,
    /// The section so far.
    signed: Sha256,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines(), number: 0, signed: Sha256::new() }
    }

    /// Starts the next section.
    pub fn header(&mut self) -> Result<Header, Flaw> {
        let line = self.next().ok_or_else(|| Flaw::new("the file ends where a header is due"))?;
        self.signed = Sha256::new().chain_update(line).chain_update("\n");
        parse_header(line).map_err(|flaw| flaw.on_line(self.number))
    }

    /// Reads the rest of the section. `examine` checks each event's openings as it comes, so that
    /// the first bad event is the one named.
    pub fn section(
        &mut self,
        header: Header,
        examine: impl Fn(&Stored) -> Result<(), String>,
    ) -> Result<Section, Flaw> {
        let mut head = Head::genesis(header.stream);
        let (mut events, mut scratch) = (Vec::new(), String::new());
        let last_line = loop {
            let Some(line) = self.next() else {
                let cause = format!("it was cut short: no signed head follows event {}", head.seq);
                return Err(Flaw::new(cause).on_line(self.number));
            };
            if line.starts_with(LAST_LINE_START) {
                break line;
            }
            let event = parse_event(line, head, &mut scratch)
                .and_then(|event| examine(&event).map(|()| event))
                .map_err(|cause| Flaw::in_event(head.seq + 1, cause).on_line(self.number))?;
            self.signed.update(line);
            self.signed.update("\n");
            head = event.head();
            events.push(event);
        };
        let LastLine { result, receipt, .. } =
            self.close(last_line, &header, head).map_err(|flaw| flaw.on_line(self.number))?;
        Ok(Section { header, events, result, receipt })
    }

    /// Requires the end of the file.
    pub fn finish(mut self) -> Result<(), Flaw> {
        match self.next() {
            Some(_) => Err(Flaw::new("it stands after the signed head").on_line(self.number)),
            None => Ok(()),
        }
    }

    fn close(&mut self, line: &str, header: &Header, head: Head) -> Result<LastLine, Flaw> {
        let last: LastLine = serde_json::from_str(line)
            .map_err(|cause| Flaw::new(format!("the signed head cannot be read: {cause}")))?;
        let LastLine { receipt, signature, .. } = &last;
        if !receipt.is_genuine() || receipt.stream != header.stream {
            return Err(Flaw::new("the signed head's receipt is not genuine"));
        }
        if receipt.seq != head.seq {
            let cause = format!("the signed head is for {} events, not {}", receipt.seq, head.seq);
            return Err(Flaw::in_event(receipt.seq.min(head.seq) + 1, cause));
        }
        if receipt.hash != head.hash {
            return Err(Flaw::new("the events were rewritten: the signed head has another hash"));
        }
        // The signature's hex is not itself signed, so accept lower case only.
        let digits = const_hex::decode(signature).map(const_hex::encode).unwrap_or_default();
        let ending = [SIGNATURE_START, &digits, SIGNATURE_END].concat();
        let is_signed = line.strip_suffix(&ending).is_some_and(|start| {
            let digest = std::mem::take(&mut self.signed).chain_update(start).finalize();
            receipt.key.signed(&layout::message(Digest(digest.into())), signature)
        });
        if !is_signed {
            return Err(Flaw::new("the signature is bad: the header or this line was changed"));
        }
        Ok(last)
    }

    fn next(&mut self) -> Option<&'a str> {
        self.lines.find_map(|line| {
            self.number += 1;
            Some(line.trim_matches([' ', '\t', '\r'])).filter(|line| !line.is_empty())
        })
    }
}

fn parse_header(line: &str) -> Result<Header, Flaw> {
    #[derive(Deserialize)]
    struct Versioned {
        matchbook_export: u64,
    }
    match serde_json::from_str(line).map(|Versioned { matchbook_export }| matchbook_export) {
        Ok(VERSION) => serde_json::from_str(line)
            .map_err(|cause| Flaw::new(format!("the header cannot be read: {cause}"))),
        Ok(version) if version > VERSION => Err(Flaw::new(format!(
            "export format {version} needs a newer Matchbook: this one reads format {VERSION}"
        ))),
        _ => Err(Flaw::new("this is not the header of a Matchbook export")),
    }
}

fn parse_event(line: &str, before: Head, scratch: &mut String) -> Result<Stored, String> {
    let event: EventLine =
        serde_json::from_str(line).map_err(|cause| format!("it cannot be read: {cause}"))?;
    let event = Stored::from(event);
    let head = before.then(&event.body);
    if event.seq != head.seq {
        return Err(format!("event {} stands in its place", event.seq));
    }
    if event.hash != head.hash {
        return Err("its hash does not follow from the events up to it".into());
    }
    scratch.clear();
    if write!(scratch, "{}", Line(&event)).is_err() || scratch != line {
        return Err("its line was reformatted".into());
    }
    Ok(event)
}
